"""A company of 22, any number of chapters in, among any number of other campaigns."""

from uuid import uuid4

from akkad.rules.results import Result
from akkad.rules.terms import Mastery
from campaigns.chapters import lifecycle
from campaigns.chapters.results import Row, log_results
from campaigns.members import membership
from tests.cast import account
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import acting, enlist

COMPANY = 22
LEVELLING_CHAPTERS = 20  # later ones give no XP, so that a longer history is all that differs


def muster(player, campaign, size=COMPANY):
    bases = [GERICHT, ALICIA, ENHEDU]
    return [enlist(player, bases[number % 3], campaign, name=f"Hellion {number}") for number in range(size)]


def play(gm, campaign, company, count):
    """Leaves the last chapter open."""
    for number in range(1, count + 1):
        xp = 70 if number <= LEVELLING_CHAPTERS else 0
        row = Row(Result(xp=xp, weapon_xp={Mastery.BLADES: xp // 10}, aurums=50))
        with acting(gm, campaign) as ledger:
            lifecycle.open_chapter(ledger, f"The road, part {number}")
            log_results(ledger, number, {sheet.pk: row for sheet in company})
            if number < count:
                lifecycle.close_chapter(ledger, number)


def crowd(count):
    for number in range(count):
        gm = account(f"other {number}")
        campaign = membership.found(gm, uuid4(), f"Another {number}")
        play(gm, campaign, muster(gm, campaign, size=3), 3)
