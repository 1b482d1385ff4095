from django.urls import include, path

from campaigns.views import campaign, chapters, home, log, members, review

app_name = "campaigns"

of_a_campaign = [
    path("", campaign.campaign_page, name="campaign"),
    path("roster/", campaign.roster, name="roster"),
    path("details/", campaign.details, name="details"),
    path("members/", members.members, name="members"),
    path("members/invite/", members.invite, name="invite"),
    path("members/role/", members.role, name="role"),
    path("chapters/new/", chapters.new, name="new_chapter"),
    path("chapters/<int:number>/", chapters.chapter_page, name="chapter"),
    path("chapters/<int:number>/edit/", chapters.edit, name="edit_chapter"),
    path("chapters/<int:number>/turn/", chapters.turn, name="turn_chapter"),
    path("chapters/<int:number>/grid/", chapters.grid_page, name="grid"),
    path("log/", log.log, name="log"),
    path("log/undo/", log.undo, name="undo"),
    path("log/redo/", log.redo, name="redo"),
]

of_a_sheet = [
    path("submit/", review.submit, name="submit"),
    path("withdraw/", review.withdraw, name="withdraw"),
    path("sent-back/", review.sent_back, name="sent_back"),
    path("review/", review.review, name="review"),
    path("history/", log.history, name="history"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", members.join, name="join"),
    path("campaigns/new/", campaign.new, name="new"),
    path("campaigns/<int:pk>/", include(of_a_campaign)),
    path("sheets/<int:pk>/", include(of_a_sheet)),
]
