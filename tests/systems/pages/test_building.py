from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from sheets.models import Sheet
from tests.characters import ENHEDU
from tests.company import draft, fresh, once, press
from tests.systems.pages.tables import BUILDS, approve, build, found, submit, type_into

KIDOU = BUILDS["kidou"]


@pytest.fixture
def kidou(table_of):
    return table_of("kidou")


@pytest.mark.parametrize(("sent", "system"), [({}, "akkad"), ({"system": "highrealm"}, "highrealm")])
def test_a_campaign_chooses_its_game_when_it_is_founded(browse, gm, sent, system):
    browse(gm).post(reverse("campaigns:new"), once(name="The Realm", **sent))
    assert Campaign.objects.get().party.system == system


def test_an_unknown_game_founds_nothing(browse, gm):
    response = browse(gm).post(reverse("campaigns:new"), once(name="The Realm", system="chess"))
    assert "Select a valid choice" in response.text
    assert not Campaign.objects.exists()


def test_the_builder_saves_an_illegal_draft_and_says_what_is_wrong(kidou):
    sheet = build(kidou.player, kidou.campaign)
    response = type_into(kidou.player, sheet, **KIDOU | {"stats-0": " +10 "})
    assert "Take back 2 level points: you have spent 22 of 20." in response.text
    assert fresh(sheet).state["stats"] == {"Strength": 10, "Endurance": 7, "Mind": 5}


def test_a_box_that_cannot_be_read_keeps_its_value_and_the_rest_are_saved(kidou):
    sheet = build(kidou.player, kidou.campaign)
    response = type_into(kidou.player, sheet, **KIDOU | {"stats-0": "lots", "stats-1": "6"})
    assert "Strength: “lots” is not a whole number." in response.text
    assert fresh(sheet).state["stats"] == {"Strength": 8, "Endurance": 6, "Mind": 5}


def test_rows_are_saved_in_order_and_an_empty_one_is_dropped(kidou):
    rows = {"techniques-9-name": "Bind", "techniques-9-cost": "2", "techniques-5-name": ""}
    sheet = build(kidou.player, kidou.campaign, **rows, **{"techniques-1-name": "Flash"})
    assert [(row["name"], row["cost"]) for row in sheet.state["techniques"]] == [("Bind", 2), ("Flash", 0)]


def test_too_many_rows_are_refused(kidou):
    sheet = build(kidou.player, kidou.campaign)
    response = type_into(kidou.player, sheet, **{f"techniques-{row}-name": "Bind" for row in range(41)})
    assert (response.status_code, "keep to 40 rows" in response.text) == (409, True)


def test_the_builder_takes_no_level_or_experience(kidou):
    sheet = build(kidou.player, kidou.campaign, level="9", xp="50")
    assert (sheet.state["level"], sheet.state["xp"]) == (1, 0)


def test_a_stale_tab_overwrites_nothing(kidou):
    sheet = build(kidou.player, kidou.campaign)
    response = type_into(kidou.player, sheet, version=1, tab=uuid4(), name="Other")
    assert "changed in another tab" in response.text
    assert fresh(sheet).name == "Rukia"


def test_an_approved_sheet_is_locked_against_the_builder(table):
    before = table.state
    assert type_into(table.player, table.rukia, **{"stats-0": "19"}).status_code == 409
    assert table.state == before


def test_a_broken_rule_needs_an_exception_and_a_waiver(kidou):
    sheet = build(kidou.player, kidou.campaign, **{"stats-0": "10"})
    assert "breaks a rule. Take back 2 level points" in submit(kidou.player, sheet).text
    submit(kidou.player, sheet, exception="1", comment="A prodigy.")
    assert "Give a reason to waive this" in approve(kidou.gm, sheet).text
    approve(kidou.gm, sheet, **{"waiver-0": "Agreed."})
    assert fresh(sheet).status == "active"
    assert kidou.last.details[0].endswith("Reason: Agreed.")


def test_the_gm_sees_what_changed_after_submission(kidou):
    sheet = build(kidou.player, kidou.campaign)
    submit(kidou.player, sheet)
    type_into(kidou.player, sheet, **KIDOU | {"stats-0": "7", "hollow": "on"})
    page = kidou.gm.get(reverse("campaigns:review", args=[sheet.pk])).text
    assert "Strength: 8 → 7" in page
    assert "Hollow: no → yes" in page


def test_a_sheet_goes_only_to_a_campaign_of_its_own_game(kidou, gm, player):
    akkad = found(gm, "akkad", player)
    ours, theirs = build(kidou.player, kidou.campaign), draft(player, ENHEDU)
    assert "That sheet is for Kidou" in submit(kidou.player, ours, campaign=akkad.pk).text
    assert "plays Kidou" in submit(kidou.player, theirs, campaign=kidou.campaign.pk).text
    type_into(kidou.player, theirs, campaign=kidou.campaign.pk)
    assert fresh(theirs).party is None


def test_a_copy_starts_from_the_sheet_as_it_was_submitted(kidou):
    kidou.award(xp="250")
    press(kidou.player, kidou.sheet_url("sheets:duplicate"))
    copy = Sheet.objects.latest("pk")
    assert (copy.name, copy.system, copy.state["level"], copy.status) == ("Rukia (copy)", "kidou", 1, "draft")


def test_home_and_the_start_page_list_every_game(table_of, gm, player):
    kidou, _, _ = table_of("kidou"), table_of("roll-under"), table_of("highrealm")
    draft(player, ENHEDU, found(gm, "akkad", player))
    kidou.award(xp="100")
    home = kidou.player.get(reverse("campaigns:home")).text
    assert "Rukia has 2 level points and 1 skill point to spend." in home
    assert "Level 1, of the Giants" in home
    assert "plays Roll-under." in kidou.player.get(reverse("sheets:start")).text
