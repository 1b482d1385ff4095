"""What the builder says of a sheet's way to approval, in every game."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.chapters import lifecycle
from campaigns.review import approval
from sheets.fields import WholeNumberField
from sheets.systems.games import GAMES
from tests.characters import ALICIA, GERICHT
from tests.company import acting, draft, fresh, press, seat
from tests.systems.pages.tables import BUILDS, build, found

TOO_MUCH = {"stat_MGT": "9", "stats-0": "0", "stats-1": "99", "max_hp": "0"}


@pytest.fixture(params=["akkad", *GAMES])
def sheet(request, browse, gm, player):
    campaign = found(gm, request.param, player)
    return draft(player, GERICHT, campaign) if request.param == "akkad" else build(browse(player), campaign)


@pytest.fixture
def edit(browse, player, sheet):
    page = {"tab": uuid4(), **BUILDS.get(sheet.system, {"traits": GERICHT["traits"]})}
    url = reverse("sheets:builder", args=[sheet.pk])
    return lambda **fields: press(browse(player), url, version=fresh(sheet).version, **page | fields).text


def submit(sheet, **more):
    approval.submit(seat(sheet.owner, sheet.party), sheet.pk, **more)


def last_word(client, sheet):
    return client.get(reverse("campaigns:sent_back", args=[sheet.pk])).text.strip()


def test_only_a_named_sheet_that_is_not_yet_submitted_is_ready_to_submit(edit, sheet):
    assert "Ready to submit" not in edit(name="")
    assert "Ready to submit" in edit(name="Naram")
    submit(sheet)
    assert "Submitted, and waiting" in edit(title="Guard")


def test_an_open_builder_learns_that_its_sheet_was_sent_back(edit, gm, sheet):
    submit(sheet)
    approval.send_back(seat(gm, sheet.party), sheet.pk, fresh(sheet).version, "Why?")
    answer = edit(standing="submitted")
    assert ("waiting for the GM" in answer, "sent this sheet back" in answer) == (False, True)


@pytest.mark.parametrize("change", [TOO_MUCH, {"name": ""}])
def test_a_waiting_sheet_that_is_made_illegal_leaves_the_queue_and_says_so(edit, sheet, change):
    submit(sheet)
    assert "has left the GM's queue" in edit(standing="submitted", **change)
    assert fresh(sheet).status == "draft"
    assert "No longer with the GM" in edit(standing="lapsed")


def test_an_exception_that_was_asked_for_keeps_its_place(browse, player, campaign):
    sheet = draft(player, GERICHT, campaign, stats={"MGT": 9})
    submit(sheet, comment="Please.", asks_exception=True)
    form = {"version": sheet.version, "tab": uuid4(), "traits": GERICHT["traits"], "title": "Guard"}
    press(browse(player), reverse("sheets:builder", args=[sheet.pk]), **form)
    assert (fresh(sheet).status, fresh(sheet).title) == ("submitted", "Guard")


def test_a_sent_back_comment_outlasts_discarding_and_goes_with_the_next_submission(
    browse, gm, player, campaign
):
    client, sheet = browse(player), draft(player, GERICHT, campaign)
    submit(sheet)
    approval.send_back(seat(gm, campaign), sheet.pk, sheet.version, "Where is he from?")
    for fields in ({}, {"restore": "1"}):
        press(client, reverse("sheets:discard", args=[sheet.pk]), **fields)
    builder = client.get(reverse("sheets:builder", args=[sheet.pk])).text
    assert reverse("campaigns:sent_back", args=[sheet.pk]) in builder
    assert "Where is he from?" in last_word(client, sheet)
    submit(sheet)
    assert last_word(client, sheet) == ""


def test_the_approval_comment_heads_the_sheet_until_a_chapter_has_closed(
    browse, gm, player, campaign, chapter
):
    client, sheet = browse(player), draft(player, GERICHT, campaign)
    submit(sheet)
    with acting(gm, campaign) as ledger:
        approval.approve(ledger, sheet.pk, sheet.version, "Welcome aboard.")
    page = client.get(sheet.get_absolute_url()).text
    assert page.index(reverse("campaigns:sent_back", args=[sheet.pk])) < page.index("Inventory")
    assert "Welcome aboard." in last_word(client, sheet)
    with acting(gm, campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)
    assert last_word(client, sheet) == ""


@pytest.mark.parametrize(
    ("trait", "school"), [("Divine Speaker", "Theurgy"), ("Arcane Wordsmith", "Mysticism")]
)
def test_a_school_that_a_trait_gives_is_to_be_cleared_not_paid_for(browse, player, trait, school):
    sheet = draft(player, ALICIA, traits=[trait, "Bargain"], ranks=ALICIA["ranks"] | {school.lower(): "E"})
    page = browse(player).get(reverse("sheets:builder", args=[sheet.pk])).text
    assert f"Clear {school}: {trait} gives it rank E" in page
    assert "exactly one weapon to D" not in page


@pytest.mark.parametrize(("lowest", "keypad"), [(0, "numeric"), (-5, "text")])
def test_a_box_that_takes_a_minus_gets_a_keypad_with_one(lowest, keypad):
    assert WholeNumberField(min_value=lowest).widget.attrs["inputmode"] == keypad
