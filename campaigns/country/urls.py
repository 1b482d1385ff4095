from django.urls import path

from campaigns.country import drafting, pages, ruling
from sheets.routing import every_game

urlpatterns = [
    path("", every_game(pages.overview), name="country"),
    path("forces/", every_game(pages.forces), name="country_forces"),
    path("post/", every_game(pages.forum_post), name="country_post"),
    path("json/", every_game(pages.download), name="country_json"),
    path("switch/", every_game(drafting.switch), name="country_switch"),
    path("edit/", every_game(drafting.edit), name="country_edit"),
    path("check/", every_game(drafting.live_check), name="country_check"),
    path("submit/", every_game(drafting.submit), name="country_submit"),
    path("withdraw/", every_game(drafting.withdraw), name="country_withdraw"),
    path("answer/", every_game(drafting.answer), name="country_answer"),
    path("rank/", every_game(ruling.rank), name="country_rank"),
    path("grow/", every_game(ruling.grow), name="country_grow"),
    path("refresh/", every_game(ruling.refresh), name="country_refresh"),
    path("use/", every_game(ruling.use), name="country_use"),
    path("carry/", every_game(ruling.carry), name="country_carry"),
    path("exchange/", every_game(ruling.exchange), name="country_exchange"),
    path("command/", every_game(ruling.command), name="country_command"),
]
