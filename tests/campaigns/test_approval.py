from uuid import uuid4

import pytest
from django.urls import reverse

from tests.characters import GERICHT, gear
from tests.company import draft, fresh, press


@pytest.fixture
def submit(browse, player, campaign):
    def send(sheet, **fields):
        return press(
            browse(player), reverse("campaigns:submit", args=[sheet.pk]), campaign=campaign.pk, **fields
        )

    return send


@pytest.fixture
def answer(browse, gm):
    def send(sheet, **fields):
        return press(
            browse(gm), reverse("campaigns:review", args=[sheet.pk]), version=sheet.version, **fields
        )

    return send


@pytest.fixture
def waiting(submit, player):
    sheet = draft(player, GERICHT)
    submit(sheet)
    return fresh(sheet)


def rebuild(browse, sheet, **fields):
    page = {"version": fresh(sheet).version, "tab": uuid4(), "traits": GERICHT["traits"]}
    press(browse(sheet.owner), reverse("sheets:builder", args=[sheet.pk]), **page, **fields)


def test_a_submitted_sheet_waits_on_the_gms_home_page(browse, gm, waiting):
    assert "Gericht asks to join The Hellions of Gir." in browse(gm).get("/").text


def test_approval_pays_for_the_gear_and_puts_the_character_in_play(answer, waiting):
    answer(waiting, approve="1")
    assert (fresh(waiting).status, fresh(waiting).character.aurums) == ("active", 25)


def test_an_illegal_sheet_needs_an_exception_with_a_reason(submit, player):
    sheet = draft(player, GERICHT, stats={"MGT": 5})
    assert "Take back 1 stat point" in submit(sheet).text
    assert "why" in submit(sheet, exception="1").text
    submit(sheet, exception="1", comment="He is a smith.")
    assert fresh(sheet).status == "submitted"


def test_a_sheet_needs_a_name(submit, player):
    assert "name" in submit(draft(player, GERICHT, name="")).text


def test_a_waiver_needs_a_reason_that_stays_on_the_record(browse, submit, answer, player, teammate):
    sheet = draft(player, GERICHT, gear=gear("Iron Sickle Sword*"))
    submit(sheet, exception="1", comment="His father's sword.")
    assert "Give a reason" in answer(sheet, approve="1").text
    answer(sheet, approve="1", **{"waiver-0": "An heirloom.", "waiver-1": "He grew up with it."})
    approved = fresh(sheet).character
    assert (approved.aurums, approved.gear[0].equipped) == (0, True)
    assert "Reason: An heirloom." in browse(teammate).get(reverse("campaigns:history", args=[sheet.pk])).text


def test_two_weapons_in_hand_cannot_be_waived(submit, player):
    sheet = draft(player, GERICHT, gear=gear("Seep*", "Flame*"))
    assert submit(sheet, exception="1", comment="Please.").status_code == 409


def test_the_gm_is_told_when_the_player_edited_after_submitting(browse, answer, waiting):
    rebuild(browse, waiting, stat_MGT="5", stat_SKI="6")
    assert "has changed Gericht" in answer(waiting, approve="1").text
    assert fresh(waiting).status == "submitted"


def test_the_second_review_shows_what_changed_since_the_first(browse, gm, player, submit, answer, waiting):
    assert "Write a comment" in answer(waiting).text
    answer(waiting, comment="More muscle, please.")
    assert "More muscle" in browse(player).get(reverse("campaigns:sent_back", args=[waiting.pk])).text
    rebuild(browse, waiting, stat_MGT="5", stat_SKI="6", remove="2")
    submit(waiting)
    page = browse(gm).get(reverse("campaigns:review", args=[waiting.pk]))
    assert page.context["changes"] == ["MGT: 4 → 5", "SKI: 7 → 6", "Removed Flame"]


def test_a_withdrawn_sheet_is_private_again_and_cannot_be_approved(browse, gm, player, answer, waiting):
    press(browse(player), reverse("campaigns:withdraw", args=[waiting.pk]))
    assert browse(gm).get(waiting.get_absolute_url()).status_code == 404
    assert "no longer waiting" in answer(waiting, approve="1").text


def test_undoing_an_approval_puts_the_sheet_back_under_review(browse, gm, campaign, gericht):
    press(browse(gm), reverse("campaigns:undo", args=[campaign.pk]), act=campaign.party.acts.last().pk)
    assert fresh(gericht).status == "submitted"
