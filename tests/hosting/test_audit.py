from io import BytesIO
from uuid import uuid4

import pytest
from django.core.management import CommandError
from django.db.models import F

from campaigns.demo import play_demo
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import unpack
from sheets.ledger.audit import faults
from sheets.ledger.undo import redo, undo
from sheets.models import Sheet
from tests.characters import ENHEDU
from tests.company import acting, award, draft, fresh, store_of
from tests.hosting.host import akkad


def found(campaign):
    return " ".join(faults(fresh(campaign.party)))


def enrich(sheet):
    Sheet.objects.filter(pk=sheet.pk).update(state=fresh(sheet).state | {"aurums": 9000})


def test_the_demo_campaign_has_no_fault(db):
    play_demo()
    assert akkad("audit").startswith("No fault")


def test_a_campaign_restored_from_its_file_has_no_fault(gm, campaign, gericht, intermission):
    award(gm, campaign, gericht, xp=100)
    pack(campaign.pk, file := BytesIO())
    file.seek(0)
    assert found(unpack(gm, uuid4(), file)) == ""


def test_undoing_redoing_and_editing_a_sheet_whose_approval_was_undone_are_no_fault(gm, campaign, gericht):
    act = award(gm, campaign, gericht, xp=300)
    with acting(gm, campaign) as ledger:
        undo(ledger, [act.pk])
    with acting(gm, campaign) as ledger:
        redo(ledger, act.pk)
    with acting(gm, campaign) as ledger:
        undo(ledger, [act.pk, gericht.reviews.get(step="approved").act_id])
    enrich(gericht)
    assert found(campaign) == ""


def test_a_sheet_changed_behind_the_log_is_named_even_after_later_play(gm, campaign, gericht):
    enrich(gericht)
    assert f"Gericht (sheet {gericht.pk}) is not as its last entry" in found(campaign)
    award(gm, campaign, gericht, xp=5)
    assert "changed outside the log, between entries" in found(campaign)
    with pytest.raises(CommandError, match="1 fault in 1 campaign, 2 sheets"):
        akkad("audit")


def test_a_character_or_a_treasure_from_nowhere_is_named(player, campaign):
    Sheet.objects.filter(pk=draft(player, ENHEDU, campaign).pk).update(status="active")
    enrich(store_of(campaign))
    assert found(campaign).count("has no entry in the log") == 2


@pytest.mark.parametrize("is_revealed", [True, False])
def test_a_changed_roll_is_named(request, gm, campaign, gericht, is_revealed):
    award(gm, campaign, gericht, xp=100)
    if is_revealed:
        request.getfixturevalue("intermission")
    roll = campaign.party.rolls.first()
    campaign.party.rolls.filter(pk=roll.pk).update(result=F("result") + 1)
    assert f"Roll {roll.ref} is not what its secret gives" in found(campaign)
    assert "shows a roll that the dice log does not" in found(campaign)


def test_a_swapped_secret_is_named(campaign, intermission):
    campaign.party.revealed_secrets.update(secret="another")
    assert "does not match its seal" in found(campaign)
