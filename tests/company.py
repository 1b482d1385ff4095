"""A campaign with the fixed cast, built through the real operations."""

from uuid import uuid4

import pytest

from akkad.rules.results import Result
from campaigns.chapters import lifecycle
from campaigns.chapters.results import Row, log_results
from campaigns.country.keeping import switch_on
from campaigns.gm_tools.awards import Award, give_award
from campaigns.members import membership
from campaigns.notices.acts import writing
from campaigns.review import approval
from sheets.builder.judging import judge
from sheets.models import Member, Sheet
from tests.characters import ALICIA, GERICHT, character


def seat(user, campaign):
    return Member.objects.get(user=user, party=campaign.pk)


def acting(user, campaign):
    """with acting(gm, campaign) as ledger: ..."""
    return writing(seat(user, campaign), uuid4())


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def once(**fields):
    return {"once": str(uuid4()), **fields}


def press(client, url, **fields):
    """Send a form as the page does. A refusal comes back as a 409 with its sentence."""
    return client.post(url, once(**fields), headers={"HX-Request": "true"})


def draft(owner, base, campaign=None, **changes):
    sheet = Sheet(
        owner=owner, party=campaign and fresh(campaign.party), name=changes.get("name", base["name"])
    )
    sheet.character = character(base, sheet.book, **changes)
    sheet.save()
    return sheet


def enlist(owner, base, campaign, **changes):
    """An approved character. Whatever rule it breaks is waived."""
    sheet = draft(owner, base, campaign, **changes)
    approval.submit(seat(owner, campaign), sheet.pk, "Please.", asks_exception=True)
    gm = campaign.party.members.filter(role="gm").first()
    waivers = {problem.message: "For the test." for problem in judge(sheet, sheet.book).problems}
    with writing(gm, uuid4()) as ledger:
        approval.approve(ledger, sheet.pk, sheet.version, waivers=waivers)
    return fresh(sheet)


def log(gm, chapter, sheet, died=False, **result):
    with acting(gm, chapter.campaign) as ledger:
        [act] = log_results(ledger, chapter.number, {sheet.pk: Row(Result(**result), died)})
    return act


@pytest.fixture
def campaign(gm, player, teammate):
    founded = membership.found(gm, uuid4(), "The Hellions of Gir")
    for user in (player, teammate):
        membership.seat_at(user, founded.pk)
    return founded


@pytest.fixture
def gericht(player, campaign):
    return enlist(player, GERICHT, campaign)


@pytest.fixture
def alicia(teammate, campaign):
    return enlist(teammate, ALICIA, campaign)


@pytest.fixture
def country(gm, campaign):
    """A blank barony's row."""
    with acting(gm, campaign) as ledger:
        switch_on(ledger, "Baron")
    return campaign.party.sheets.country()


@pytest.fixture
def chapter(gm, campaign):
    with acting(gm, campaign) as ledger:
        return lifecycle.open_chapter(ledger, "The Zagros Road")


def award(gm, campaign, sheet, **prize):
    with acting(gm, campaign) as ledger:
        return give_award(ledger, [sheet.pk], Award(**prize))[0]


def store_of(campaign):
    return campaign.party.sheets.store()


def carrying(sheet):
    return [piece.name for piece in fresh(sheet).character.gear]


@pytest.fixture
def intermission(gm, campaign, chapter, gericht, alicia):
    """After the first chapter, with 300 Aurums of pay each: Gericht has 325, and Alicia 510."""
    for sheet in (gericht, alicia):
        log(gm, chapter, sheet, aurums=300)
    with acting(gm, campaign) as ledger:
        return lifecycle.close_chapter(ledger, 1)
