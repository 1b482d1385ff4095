from django.urls import URLPattern, URLResolver, include, path

from campaigns.chapters import views as chapters
from campaigns.dice import views as dice
from campaigns.gm_tools import views as gm_tools
from campaigns.house_rules import views as house_rules
from campaigns.intermission import milestone_views
from campaigns.intermission import views as intermission
from campaigns.log import undoing
from campaigns.log import views as log
from campaigns.members import views as members
from campaigns.review import views as review
from campaigns.systems.views import company
from campaigns.systems.views import gm_tools as game_tools
from campaigns.views import campaign, home, sharing, spreadsheets
from sheets.routing import by_game, campaign_game, every_game, sheet_game

app_name = "campaigns"

of_a_campaign: list[URLPattern | URLResolver] = [
    path("", every_game(campaign.campaign_page), name="campaign"),
    path("roster/", by_game(campaign_game, akkad=campaign.roster, others=company.roster), name="roster"),
    path(
        "roster.csv",
        by_game(campaign_game, akkad=spreadsheets.roster, others=company.roster_csv),
        name="roster_csv",
    ),
    path("log.csv", every_game(spreadsheets.log), name="log_csv"),
    path("share/", every_game(sharing.share), name="share"),
    path("details/", every_game(campaign.details), name="details"),
    path("manage/", every_game(campaign.manage), name="manage"),
    path("award/", by_game(campaign_game, akkad=gm_tools.award, others=game_tools.award), name="award"),
    path("intermission/", intermission.checklist, name="intermission"),
    path("intermission/finds/", intermission.finds, name="finds"),
    path("rules/", house_rules.rules, name="rules"),
    path("rules/house/", house_rules.house_rules, name="house_rules"),
    path("rules/homebrew/new/", house_rules.new_homebrew, name="new_homebrew"),
    path("rules/homebrew/edit/", house_rules.edit_homebrew, name="edit_homebrew"),
    path("rules/homebrew/turn-down/", house_rules.turn_down, name="turn_down"),
    path("dice/", every_game(dice.dice), name="dice"),
    path("dice/seals/<slug:seal>/", every_game(dice.rolls), name="rolls"),
    path("dice/rolls/<slug:ref>/", every_game(dice.roll), name="roll"),
    path("members/leave/", every_game(members.leave), name="leave"),
    path("members/", every_game(members.members), name="members"),
    path("members/invite/", every_game(members.invite), name="invite"),
    path("members/role/", every_game(members.role), name="role"),
    path("chapters/new/", every_game(chapters.new), name="new_chapter"),
    path("chapters/<int:number>/", every_game(chapters.chapter_page), name="chapter"),
    path("chapters/<int:number>/edit/", every_game(chapters.edit), name="edit_chapter"),
    path("chapters/<int:number>/turn/", every_game(chapters.turn), name="turn_chapter"),
    path(
        "chapters/<int:number>/grid/",
        by_game(campaign_game, akkad=chapters.grid_page, others=company.grid_page),
        name="grid",
    ),
    path("country/", include("campaigns.country.urls")),
    path("log/", every_game(log.log), name="log"),
    path("log/undo/", every_game(undoing.undo), name="undo"),  # redo is in akkad.urls
]

of_a_sheet = [
    path("submit/", every_game(review.submit), name="submit"),
    path("withdraw/", every_game(review.withdraw), name="withdraw"),
    path("sent-back/", every_game(review.sent_back), name="sent_back"),
    path("review/", every_game(review.review), name="review"),
    path("history/", every_game(log.history), name="history"),
    path("news/", every_game(undoing.news), name="news"),
    path("tools/", by_game(sheet_game, akkad=gm_tools.tools, others=game_tools.tools), name="tools"),
    path("correct/", by_game(sheet_game, akkad=gm_tools.correct, others=game_tools.correct), name="correct"),
    path("pick/<int:level>/", milestone_views.pick, name="pick"),
    path("swap/<int:level>/", milestone_views.swap, name="swap"),
    path("scavenge/", intermission.scavenge, name="scavenge"),
]

of_a_link = [
    path("", sharing.shared, name="shared"),
    path("<int:companion_id>/", sharing.companion, name="shared_sheet"),
    path("<int:companion_id>/portrait.webp", sharing.portrait, name="shared_portrait"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("join/<slug:token>/", members.join, name="join"),
    path("shared/campaign/<slug:campaign_token>/", include(of_a_link)),
    path("campaigns/new/", campaign.new, name="new"),
    path("campaigns/<int:pk>/", include(of_a_campaign)),
    path("sheets/<int:pk>/", include(of_a_sheet)),
]
