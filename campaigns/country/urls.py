from django.urls import path

from campaigns.country import drafting, pages, ruling

urlpatterns = [
    path("", pages.overview, name="country"),
    path("forces/", pages.forces, name="country_forces"),
    path("post/", pages.forum_post, name="country_post"),
    path("json/", pages.download, name="country_json"),
    path("switch/", drafting.switch, name="country_switch"),
    path("edit/", drafting.edit, name="country_edit"),
    path("check/", drafting.live_check, name="country_check"),
    path("submit/", drafting.submit, name="country_submit"),
    path("withdraw/", drafting.withdraw, name="country_withdraw"),
    path("answer/", drafting.answer, name="country_answer"),
    path("rank/", ruling.rank, name="country_rank"),
    path("grow/", ruling.grow, name="country_grow"),
    path("refresh/", ruling.refresh, name="country_refresh"),
    path("use/", ruling.use, name="country_use"),
    path("carry/", ruling.carry, name="country_carry"),
    path("exchange/", ruling.exchange, name="country_exchange"),
    path("command/", ruling.command, name="country_command"),
]
