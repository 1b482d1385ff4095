"""What the turn of a chapter does in the other games."""

from uuid import uuid4

import pytest

from akkad.rules.refusal import Refusal
from campaigns.members.membership import set_archived
from sheets.ledger.audit import faults
from sheets.ledger.writer import writing
from sheets.models import Party
from tests.company import acting, fresh, press, seat
from tests.systems.pages.test_tracker_page import muster

DODGED = "Has dodged this turn"


def turn(table, to):
    return press(table.gm, table.url("campaigns:turn_chapter", 1), to=to)


def open_the_next(table):
    press(table.gm, table.url("campaigns:new_chapter"), title="Onward")
    assert table.last.sentence == "Chapter 2 opens: Onward"


@pytest.mark.parametrize("to", ["close", "cancel"])
def test_a_chapter_stays_open_while_the_tracker_runs(table_of, to):
    realm = table_of("highrealm")
    muster(realm, to=realm.rukia.pk)
    assert turn(realm, to).text == "A battle is under way. End it first."
    muster(realm, end="1")
    turn(realm, "close")
    assert not realm.campaign.chapters.get().is_open


def test_a_campaign_is_not_archived_in_mid_battle_but_can_come_back(table_of, gm):
    realm = table_of("highrealm")
    muster(realm, to=realm.rukia.pk)
    with pytest.raises(Refusal, match="under way"), acting(gm, realm.campaign) as ledger:
        set_archived(ledger, True)
    Party.objects.update(archived=True)
    with writing(seat(gm, realm.campaign), uuid4(), even_archived=True) as ledger:
        set_archived(ledger, False)
    assert not fresh(realm.campaign.party).archived


def test_a_dodge_lapses_as_the_chapter_closes_and_that_can_be_undone(table_of):
    kidou = table_of("kidou")
    kidou.enlist(kidou.teammate, "Renji")
    kidou.roll("dodge")
    assert DODGED in kidou.gm.get(kidou.url("campaigns:roster")).text
    turn(kidou, "close")
    for url in (kidou.url("campaigns:roster"), kidou.rukia.get_absolute_url()):
        assert DODGED not in kidou.player.get(url).text
    lapse = kidou.campaign.party.acts.get(sentence__contains="lapses")
    assert lapse.sentence == "Rukia's dodge lapses between chapters."
    assert "dodge lapses" in kidou.teammate.get(kidou.url("campaigns:log")).text
    assert "lapses" not in kidou.teammate.get(kidou.url("chronicle:chapter", 1)).text
    press(kidou.gm, kidou.url("campaigns:undo"), act=lapse.pk)
    assert kidou.state["dodged"]
    assert list(faults(fresh(kidou.campaign.party))) == []


def test_a_dodge_in_the_intermission_does_not_block_the_next_chapters_first(table_of):
    kidou = table_of("kidou")
    turn(kidou, "close")
    kidou.roll("dodge")
    open_the_next(kidou)
    assert kidou.roll("dodge").status_code == 302
    kidou.undo()
    press(kidou.gm, kidou.url("campaigns:turn_chapter", 2), to="cancel")
    assert kidou.campaign.chapters.count() == 1
