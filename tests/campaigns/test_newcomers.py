import re

import pytest
from django.urls import reverse
from django.utils.html import escape, strip_tags

from akkad.rules.builds import BUILDS
from akkad.rules.creation.verdict import check
from akkad.rules.homebrew import Amendments
from akkad.rules.house_rules import HouseRules
from campaigns.models import Campaign, Invitation
from campaigns.review import approval
from sheets.models import Sheet
from sheets.sprites.costume import Costume
from tests.characters import GERICHT
from tests.company import draft, enlist, log, once, seat

START, GUIDE = "/build/", "/how-to-play/"


def ready(key):
    return BUILDS[key].sheet.model_dump(mode="json") | {"name": f"Our {key}"}


def card(page, key):
    return re.search(rf'id="build-{key}".*?</li>', page, re.DOTALL)[0]


@pytest.mark.parametrize("key", BUILDS)
def test_a_ready_build_starts_with_its_sprite_and_can_lead_a_practice(browse, player, key):
    client = browse(player)
    client.post(START, once(build=key))
    sheet = Sheet.objects.get()
    assert (sheet.character, Costume.read(sheet.costume).figure) == (
        BUILDS[key].character,
        BUILDS[key].figure,
    )
    client.post(reverse("battles:practice"), once(who=key, map="ford", companions=1, level=1))
    assert BUILDS[key].label in client.get(player.practices.get().battle.get_absolute_url()).text


def test_the_start_page_marks_gaps_and_clones_and_keeps_drafts_private(browse, player, teammate, campaign):
    enlist(teammate, ready("swordsman"), campaign)
    approval.submit(seat(teammate, campaign), draft(teammate, ready("knight"), campaign).pk)
    draft(teammate, ready("thief"), campaign)
    page = browse(player).get(START).text
    lacks = re.search('<p id="lacks">.*?</p>', page)[0]
    assert "a healer, magic against armour, an archer, a thief for locks and a rider." in strip_tags(lacks)
    assert '<a href="#build-thief">a thief for locks</a>' in lacks
    assert "Already in the company: Our swordsman" in card(page, "swordsman")
    assert "one not yet approved" in card(page, "knight")
    assert "Our knight" not in page
    assert "Needed: a thief for locks" in card(page, "thief")
    assert "Already" not in card(page, "thief")
    assert page.index("build-spearmaiden") < page.index("build-swordsman")


def test_the_builder_tells_of_a_twin_who_was_approved_meanwhile(browse, player, teammate, campaign):
    url = reverse("sheets:builder", args=[draft(player, ready("sage"), campaign).pk])
    assert "much like this" not in browse(player).get(url).text
    enlist(teammate, ready("sage"), campaign)
    assert "much like this: Our sage." in browse(player).get(url).text


def test_a_stranger_learns_nothing_of_a_company(browse, stranger, campaign, gericht):
    assert "company lacks" not in browse(stranger).get(START, {"campaign": campaign.pk}).text


def test_surprise_me_sent_twice_gives_one_draft_within_the_house_rules(browse, player, campaign):
    campaign.party.amendments = Amendments(house=HouseRules(stat_points=41, starting_traits=3, purse=300))
    campaign.party.save()
    client, form = browse(player), once(build="surprise")
    assert client.post(START, form).url == client.post(START, form).url
    sheet = player.sheets.get()
    assert check(sheet.character, sheet.book).legal
    assert (sum(sheet.character.stats.values()), len(sheet.character.traits)) == (15 + 41, 3)
    news = re.search("You start as a kind of .*", client.get(f"/sheets/{sheet.pk}/build/").text)[0]
    assert all(escape(name) in news for name in sheet.character.trait_names)


def test_the_builder_lists_each_trait_once_with_the_held_and_the_suited_first(browse, player):
    page = browse(player).get(reverse("sheets:builder", args=[draft(player, ready("thief")).pk])).text
    names = re.findall(r'name="traits" value="([^"]+)"', page)
    assert len(names) == len(set(names)) == 69
    assert names[:3] == ["Burglary", "Locksmith", "Clean Getaway"]


def test_how_to_play_is_linked_where_newcomers_land_and_ends_in_a_fight(browse, player, campaign):
    invitation = Invitation.objects.get().get_absolute_url()
    for user, url in ((None, "/"), (None, invitation), (player, "/"), (player, campaign.get_absolute_url())):
        assert GUIDE in browse(user).get(url).text
    assert "Sign up to try a first fight" in browse().get(GUIDE).text
    page = browse(player).get(GUIDE).text
    assert (page.count('class="board-art"'), reverse("battles:first_fight") in page) == (3, True)


def test_the_gms_checklist_ticks_itself_and_goes_with_the_first_chapter(
    browse, gm, player, campaign, request
):
    def ticks(user=gm):
        return [step.is_done for step in browse(user).get(campaign.get_absolute_url()).context["first_steps"]]

    Campaign.objects.update(description="", thread_url="")
    assert (ticks(), ticks(player)) == ([False, True, False, False, False, False], [])
    Campaign.objects.update(description="Sellswords.")
    sheet = enlist(player, GERICHT, campaign)
    assert ticks() == [True] * 3 + [False] * 3
    chapter = request.getfixturevalue("chapter")
    assert ticks() == [True] * 4 + [False] * 2
    log(gm, chapter, sheet, xp=10)
    assert ticks() == [True] * 5 + [False]
    request.getfixturevalue("intermission")
    assert "Your first campaign" not in browse(gm).get(campaign.get_absolute_url()).text


def test_the_checklist_leads_to_the_openings_that_it_speaks_of(browse, gm, campaign):
    client = browse(gm)
    url = client.get(campaign.get_absolute_url()).context["first_steps"][3].url
    first = re.search(r'href="(\?ready=\w+)"', client.get(url).text)[1]
    assert client.get(url + first).context["form"]["title"].value() == "The ford of Diyala"


@pytest.mark.parametrize(("host", "is_warned"), [("127.0.0.1:8000", True), ("akkad.example.org", False)])
def test_a_gm_is_told_of_a_local_invitation(browse, gm, campaign, settings, host, is_warned):
    settings.ALLOWED_HOSTS = ["*"]
    page = browse(gm).get(campaign.get_absolute_url(), headers={"host": host}).text
    assert f"//{host}/join/" in page
    assert ("opens only on your own machine" in page) == is_warned


def test_the_discord_page_lights_the_tab_that_leads_to_it(browse, gm, player, campaign):
    for user, tab in ((gm, "Manage"), (player, "Company")):
        page = browse(user).get(reverse("channels:discord", args=[campaign.pk])).text
        assert re.findall(r'aria-current="true">(\w+)', page) == [tab]
