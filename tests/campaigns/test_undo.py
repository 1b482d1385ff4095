import hashlib
import hmac

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from akkad.rules.results import Result
from akkad.rules.terms import Mastery
from campaigns.chapters.results import Row, log_results
from sheets.models import Roll
from sheets.operations import set_equipped
from tests.company import acting, fresh, log, press


@pytest.fixture
def undo(browse, gm, campaign):
    return lambda *acts: press(
        browse(gm), reverse("campaigns:undo", args=[campaign.pk]), act=[act.pk for act in acts]
    )


@pytest.fixture
def redo(browse, gm, campaign):
    return lambda *acts: press(
        browse(gm), reverse("campaigns:redo", args=[campaign.pk]), act=[act.pk for act in acts]
    )


def equip_flame(player, campaign, gericht):
    with acting(player, campaign) as ledger:
        return set_equipped(ledger, gericht.pk, gericht.character.gear[1].id, True)


def test_undo_reverses_xp_level_stats_and_rank_together(gm, chapter, gericht, undo):
    log(gm, chapter, gericht, xp=90, weapon_xp={Mastery.AXES: 29})
    before = fresh(gericht).character
    award = log(gm, chapter, gericht, xp=10, weapon_xp={Mastery.AXES: 1})
    assert (fresh(gericht).character.level, fresh(gericht).character.ranks["axes"]) == (2, "D")
    undo(award)
    assert fresh(gericht).character == before


def test_a_level_earned_again_has_the_same_dice(gm, chapter, gericht, undo):
    award = log(gm, chapter, gericht, xp=100)
    first = fresh(gericht).character.level_ups
    undo(award)
    log(gm, chapter, gericht, xp=150)
    assert (fresh(gericht).character.level_ups, Roll.objects.count()) == (first, 7)


def test_a_roll_is_the_hmac_of_the_secret_and_its_key(gm, chapter, gericht):
    log(gm, chapter, gericht, xp=100)
    digest = hmac.digest(
        gericht.party.dice_secret.encode(), f"sheet {gericht.uid}/level 2/VIT/d100".encode(), hashlib.sha256
    )
    assert fresh(gericht).character.level_ups[0].dice[0] == int.from_bytes(digest) % 100 + 1


def test_undo_names_what_is_in_the_way_and_offers_to_undo_that_too(
    browse, gm, player, campaign, chapter, gericht, undo
):
    award, equipping = log(gm, chapter, gericht, xp=40), equip_flame(player, campaign, gericht)
    assert "Gericht equips Flame" in undo(award).text
    assert browse(gm).get(reverse("campaigns:undo", args=[campaign.pk]), {"act": award.pk}).context[
        "later"
    ] == [equipping]
    undo(award, equipping)
    assert fresh(gericht).character == gericht.character


def test_one_row_of_a_grid_is_undone_whatever_the_others_have_done_since(
    gm, player, campaign, chapter, gericht, alicia, undo
):
    with acting(gm, campaign) as ledger:
        _, alicias = log_results(ledger, 1, {sheet.pk: Row(Result(xp=40)) for sheet in (gericht, alicia)})
    equip_flame(player, campaign, gericht)
    undo(alicias)
    assert (fresh(gericht).character.xp, fresh(alicia).character.xp) == (40, 0)


def test_undoing_a_death_takes_the_gear_back_from_the_store(gm, chapter, gericht, undo):
    undo(log(gm, chapter, gericht, died=True))
    assert fresh(gericht).snapshot == gericht.snapshot
    assert gericht.party.sheets.store().store.gear == ()


def test_nothing_is_undone_twice(gm, chapter, gericht, undo):
    award = log(gm, chapter, gericht, xp=40)
    undo(award)
    assert "already undone" in undo(award).text


def test_an_undo_can_be_taken_back_until_the_sheet_moves_on(gm, chapter, gericht, undo, redo):
    award = log(gm, chapter, gericht, xp=40)
    undo(award)
    redo(award)
    assert fresh(gericht).character.xp == 40
    undo(award)
    log(gm, chapter, gericht, xp=5)
    assert redo(award).status_code == 409
    assert fresh(gericht).character.xp == 5


def test_a_whole_grid_is_redone_at_once_or_not_at_all(gm, chapter, gericht, alicia, undo, redo):
    rows = [log(gm, chapter, sheet, xp=10) for sheet in (gericht, alicia)]
    undo(*rows)
    redo(*rows)
    assert [fresh(sheet).character.xp for sheet in (gericht, alicia)] == [10, 10]
    undo(*rows)
    log(gm, chapter, alicia, xp=5)
    assert redo(*rows).status_code == 409
    assert [fresh(sheet).character.xp for sheet in (gericht, alicia)] == [0, 5]


def test_a_redo_names_what_came_after_and_is_still_undone(gm, chapter, gericht, undo, redo):
    first, second = (log(gm, chapter, gericht, xp=xp) for xp in (10, 20))
    undo(first, second)
    *_, warning = get_messages(redo(first).wsgi_request)
    assert str(warning).endswith("Redo it in the Log, from: Gericht gains 20 XP.")
    *_, last = get_messages(redo(second).wsgi_request)
    assert str(last) == "Redone: Gericht gains 20 XP."


def test_redoing_the_last_of_a_chain_redoes_what_it_stood_on(gm, chapter, gericht, alicia, undo, redo):
    acts = [log(gm, chapter, sheet, xp=10) for sheet in (gericht, alicia, gericht, gericht)]
    undo(*acts)
    redo(acts[-1])
    assert [fresh(sheet).character.xp for sheet in (gericht, alicia)] == [30, 0]
    assert [act.sentence for act in chapter.campaign.party.acts.filter(kind="undo").order_by("pk")] == [
        "Undone: 4 entries.",
        "Redone: 3 entries.",
    ]
