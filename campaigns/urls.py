from django.urls import URLPattern, URLResolver, include, path

from campaigns.chapters import views as chapters
from campaigns.dice import views as dice
from campaigns.gm_tools import views as gm_tools
from campaigns.house_rules import views as house_rules
from campaigns.intermission import milestone_views
from campaigns.intermission import views as intermission
from campaigns.log import views as log
from campaigns.members import views as members
from campaigns.review import views as review
from campaigns.views import campaign, home, sharing, spreadsheets

app_name = "campaigns"

of_a_campaign: list[URLPattern | URLResolver] = [
    path("", campaign.campaign_page, name="campaign"),
    path("roster/", campaign.roster, name="roster"),
    path("roster.csv", spreadsheets.roster, name="roster_csv"),
    path("log.csv", spreadsheets.log, name="log_csv"),
    path("share/", sharing.share, name="share"),
    path("details/", campaign.details, name="details"),
    path("manage/", campaign.manage, name="manage"),
    path("award/", gm_tools.award, name="award"),
    path("intermission/", intermission.checklist, name="intermission"),
    path("intermission/finds/", intermission.finds, name="finds"),
    path("rules/", house_rules.rules, name="rules"),
    path("rules/house/", house_rules.house_rules, name="house_rules"),
    path("rules/homebrew/new/", house_rules.new_homebrew, name="new_homebrew"),
    path("rules/homebrew/edit/", house_rules.edit_homebrew, name="edit_homebrew"),
    path("rules/homebrew/turn-down/", house_rules.turn_down, name="turn_down"),
    path("dice/", dice.dice, name="dice"),
    path("dice/seals/<slug:seal>/", dice.rolls, name="rolls"),
    path("dice/rolls/<slug:ref>/", dice.roll, name="roll"),
    path("members/leave/", members.leave, name="leave"),
    path("members/", members.members, name="members"),
    path("members/invite/", members.invite, name="invite"),
    path("members/role/", members.role, name="role"),
    path("chapters/new/", chapters.new, name="new_chapter"),
    path("chapters/<int:number>/", chapters.chapter_page, name="chapter"),
    path("chapters/<int:number>/edit/", chapters.edit, name="edit_chapter"),
    path("chapters/<int:number>/turn/", chapters.turn, name="turn_chapter"),
    path("chapters/<int:number>/grid/", chapters.grid_page, name="grid"),
    path("country/", include("campaigns.country.urls")),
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
    path("tools/", gm_tools.tools, name="tools"),
    path("correct/", gm_tools.correct, name="correct"),
    path("pick/<int:level>/", milestone_views.pick, name="pick"),
    path("swap/<int:level>/", milestone_views.swap, name="swap"),
    path("grindstone/", intermission.grind, name="grind"),
    path("musing/", intermission.muse, name="muse"),
    path("scavenge/", intermission.scavenge, name="scavenge"),
]

of_a_link = [
    path("", sharing.shared, name="shared"),
    path("<int:companion_id>/", sharing.companion, name="shared_sheet"),
    path("<int:companion_id>/portrait.webp", sharing.portrait, name="shared_portrait"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", members.join, name="join"),
    path("shared/campaign/<slug:campaign_token>/", include(of_a_link)),
    path("campaigns/new/", campaign.new, name="new"),
    path("campaigns/<int:pk>/", include(of_a_campaign)),
    path("sheets/<int:pk>/", include(of_a_sheet)),
]
