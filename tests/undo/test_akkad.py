"""Gericht has 25 Aurums, Seep, Flame and leathers; Alicia 210, a sword, leathers and a Vulnerary."""

import hashlib
import hmac
from dataclasses import replace

import pytest

from akkad.rules.milestones import Choice
from akkad.rules.results import Result
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Mastery, Stat
from campaigns.chapters.lifecycle import cancel_chapter, open_chapter
from campaigns.chapters.results import Row, log_results
from campaigns.gm_tools.corrections import correct, reroll
from campaigns.gm_tools.standing import set_standing
from campaigns.intermission.milestones import change_title, pick_trait
from sheets.models import Roll, Sheet, Status
from sheets.operations import set_equipped
from shop.counter import buy, repair, sell
from shop.stock import Terms, set_terms
from shop.trades import move_aurums, move_piece
from tests.battles.war import begin, rule, url
from tests.company import acting, award, carrying, fresh, log, press, store_of


@pytest.fixture
def do(gm, campaign):
    def operate(operation, *given):
        with acting(gm, campaign) as ledger:
            return operation(ledger, *(one.pk if isinstance(one, Sheet) else one for one in given))

    return operate


@pytest.fixture
def give(gm, campaign):
    return lambda sheet, **prize: award(gm, campaign, sheet, **prize)


@pytest.fixture
def amend(do):
    def corrected(sheet, **changes):
        now = fresh(sheet)
        return do(correct, sheet, now.version, replace(now.character, **changes), "A slip.")

    return corrected


def now(sheet):
    return fresh(sheet).character


def piece(sheet, slot):
    return now(sheet).gear[slot].id


def test_undo_reverses_xp_level_stats_and_rank_together(gm, chapter, gericht, the_log):
    log(gm, chapter, gericht, xp=90, weapon_xp={Mastery.AXES: 29})
    before = now(gericht)
    act = log(gm, chapter, gericht, xp=10, weapon_xp={Mastery.AXES: 1})
    assert (now(gericht).level, now(gericht).ranks["axes"]) == (2, "D")
    the_log.undo(act)
    assert now(gericht) == before


def test_a_level_earned_again_has_the_same_dice(gm, chapter, gericht, the_log):
    act = log(gm, chapter, gericht, xp=100)
    first = now(gericht).level_ups
    the_log.undo(act)
    log(gm, chapter, gericht, xp=150)
    assert (now(gericht).level_ups, Roll.objects.count()) == (first, 7)


def test_a_roll_is_the_hmac_of_the_secret_and_its_key(gm, chapter, gericht):
    log(gm, chapter, gericht, xp=100)
    key = f"sheet {gericht.uid}/level 2/VIT/d100"
    digest = hmac.digest(gericht.party.dice_secret.encode(), key.encode(), hashlib.sha256)
    assert now(gericht).level_ups[0].dice[0] == int.from_bytes(digest) % 100 + 1


def test_undoing_an_award_takes_it_from_one_purse_and_touches_nobody_else(
    gm, campaign, chapter, gericht, alicia, do, give, the_log
):
    act, store = give(gericht, aurums=700), store_of(campaign)
    do(move_aurums, gericht, store, 30)
    do(move_piece, alicia, store, piece(alicia, 2))
    do(buy, alicia, "Door Key (1)")
    for sheet in (gericht, alicia):
        log(gm, chapter, sheet, xp=130, aurums=300)
    others = [(fresh(sheet).snapshot, fresh(sheet).version) for sheet in (alicia, store)]
    before, page = now(gericht), the_log.page(act)
    assert (page.context["later"], page.context["previews"]) == ([], [(gericht, ["Aurums: 995 → 295"])])
    the_log.undo(act)
    assert now(gericht) == replace(before, aurums=25 - 30 + 300)
    assert [(fresh(sheet).snapshot, fresh(sheet).version) for sheet in (alicia, store)] == others


def test_levels_follow_the_xp_that_is_left(gericht, give, the_log):
    first = give(gericht, xp=150)
    at_level_2 = now(gericht)
    give(gericht, xp=120)
    the_log.undo(first)
    assert now(gericht) == replace(at_level_2, xp=20)


def test_a_rank_that_goes_unequips_what_needed_it(gm, chapter, gericht, do, give, the_log):
    first = log(gm, chapter, gericht, weapon_xp={Mastery.BLADES: 38})
    log(gm, chapter, gericht, weapon_xp={Mastery.BLADES: 5})
    give(
        gericht,
        loot=next(gear for gear in BOOK.gear.values() if (gear.mastery, gear.rank) == ("blades", "C")),
    )
    do(set_equipped, gericht, piece(gericht, 3), True)
    before = the_log.snapshots
    the_log.undo(first)
    after = now(gericht)
    assert (after.ranks["blades"], after.weapon_xp["blades"], after.gear[3].equipped) == ("D", 5, False)
    the_log.redo(first)
    assert the_log.snapshots == before


def test_only_the_spending_that_the_purse_cannot_bear_is_in_the_way(campaign, gericht, do, give, the_log):
    act = give(gericht, aurums=200)
    spear = do(buy, gericht, "Bronze Short Spear")
    do(move_aurums, gericht, store_of(campaign), 20)
    give(gericht, xp=40)
    [(blocker, reason)] = the_log.in_the_way(act).items()
    assert (blocker, reason) == (spear, "Gericht would be 185 AU short.")
    refusal = press(the_log.client, f"{the_log.url}undo/", act=act.pk)
    assert (refusal.status_code, "buys Bronze Short Spear" in refusal.text) == (409, True)
    the_log.undo(act, spear)
    assert (now(gericht).aurums, now(gericht).xp, len(carrying(gericht))) == (5, 40, 3)


def test_spending_from_before_an_award_can_need_it(gericht, do, give, the_log):
    first = give(gericht, aurums=200)
    spear, second = do(buy, gericht, "Bronze Short Spear"), give(gericht, aurums=200)
    the_log.undo(first)
    assert list(the_log.in_the_way(second)) == [spear]


def test_what_took_a_piece_or_its_slot_is_in_the_way(campaign, gericht, alicia, do, give, the_log):
    store, flame = store_of(campaign), piece(gericht, 1)
    stored = do(move_piece, gericht, store, flame)
    taken = do(move_piece, store, alicia, flame)
    assert the_log.in_the_way(stored) == {taken: "It needs Flame."}
    the_log.undo(taken)
    *_, fifth = (give(gericht, loot=BOOK.gear["Torch"]) for _ in range(3))
    assert the_log.in_the_way(stored) == {fifth: "Gericht would have no slot for 1 of its pieces."}


def test_wear_comes_off_a_piece_wherever_it_has_gone(gm, campaign, chapter, alicia, do, the_log):
    sword = piece(alicia, 0)
    first, _ = (log(gm, chapter, alicia, wear={sword: blows}) for blows in (8, 3))
    do(move_piece, alicia, store_of(campaign), sword)
    the_log.undo(first)
    assert [one.condition for one in store_of(campaign).store.gear] == [30 - 3]


def test_a_use_that_is_taken_back_brings_back_an_item_that_was_used_up(gm, chapter, gericht, give, the_log):
    give(gericht, loot=BOOK.gear["Vulnerary (3)"])
    flask = piece(gericht, 3)
    first, last = (log(gm, chapter, gericht, wear={flask: sips}) for sips in (1, 2))
    the_log.undo(first)
    assert now(gericht).piece(flask).condition == 1
    the_log.undo(last)
    assert now(gericht).piece(flask).condition == 3


@pytest.mark.parametrize("deal", [lambda do, *of: do(repair, of[0], of[1:]), lambda do, *of: do(sell, *of)])
def test_a_repair_or_a_sale_is_in_the_way_of_the_wear(gm, chapter, alicia, do, the_log, deal):
    worn = log(gm, chapter, alicia, wear={piece(alicia, 0): 2})
    dealt = deal(do, alicia, piece(alicia, 0))
    assert the_log.in_the_way(worn) == {dealt: "It needs Iron Short Sword."}


def test_a_pick_or_a_reroll_is_in_the_way_only_if_its_level_would_go(gericht, do, give, the_log):
    small, large = give(gericht, xp=30), give(gericht, xp=400)
    picked = do(pick_trait, gericht, 5, Choice("Celerity"))
    rerolled = do(reroll, gericht, fresh(gericht).version, 3, "Empty.")
    assert (the_log.in_the_way(small), set(the_log.in_the_way(large))) == ({}, {picked, rerolled})
    before = the_log.snapshots
    the_log.undo(large, picked, rerolled)
    assert now(gericht) == replace(gericht.character, xp=30)
    the_log.redo(picked)
    assert the_log.snapshots == before


def test_a_correction_is_in_the_way_only_of_what_it_set(gericht, give, amend, the_log):
    xp, pay = give(gericht, xp=40), give(gericht, aurums=10)
    corrected = amend(gericht, aurums=90)
    assert (the_log.in_the_way(xp), the_log.in_the_way(pay)) == ({}, {corrected: "It sets Gericht's Aurums."})
    give(gericht, aurums=5)
    the_log.undo(corrected)
    assert now(gericht).aurums == 25 + 10 + 5


def test_a_corrected_stat_is_in_the_way_of_a_level_that_raised_it(gericht, give, amend, the_log):
    amend(gericht, growths=now(gericht).growths | {Stat.MGT: 100, Stat.LUK: 0})
    level = give(gericht, xp=100)
    amend(gericht, stats=now(gericht).stats | {Stat.LUK: 9})
    might = amend(gericht, stats=now(gericht).stats | {Stat.MGT: 9})
    assert the_log.in_the_way(level) == {might: "It sets Gericht's MGT."}


def test_a_level_that_is_corrected_away_and_earned_again_counts_once(gericht, give, amend):
    give(gericht, xp=300)
    at_level_4 = now(gericht)
    amend(gericht, level=3, level_ups=at_level_4.level_ups[:2])
    assert now(gericht).stats != at_level_4.stats
    give(gericht, xp=100)
    assert now(gericht) == at_level_4


def test_a_later_status_is_in_the_way_of_an_earlier_one(gericht, do, give, the_log):
    benched, paid = do(set_standing, gericht, Status.BENCHED), give(gericht, aurums=5)
    back = do(set_standing, gericht, Status.ACTIVE)
    assert (list(the_log.in_the_way(benched)), the_log.in_the_way(paid)) == ([back], {})


def test_undoing_a_death_takes_the_gear_back_from_the_store(gm, campaign, chapter, gericht, give, the_log):
    death = log(gm, chapter, gericht, died=True)
    give(store_of(campaign), aurums=40)
    the_log.undo(death)
    assert (fresh(gericht).snapshot, store_of(campaign).store.gear) == (gericht.snapshot, ())


def test_all_that_a_character_did_is_in_the_way_of_the_approval(gericht, alicia, give, the_log):
    approval = gericht.changes.get().act
    paid, _ = give(gericht, aurums=5), give(alicia, aurums=5)
    assert list(the_log.in_the_way(approval)) == [paid]
    before = the_log.snapshots
    the_log.undo(approval, paid)
    assert fresh(gericht).status == "submitted"
    the_log.redo(approval)
    assert the_log.snapshots == before


def test_a_sheet_in_a_battle_waits_for_its_end(gm, campaign, chapter, gericht, give, the_log):
    act = give(gericht, xp=40)
    battle = begin(gm, campaign, gericht)
    assert "can be undone once it has ended" in the_log.page(act).text
    assert "is in a battle" in press(the_log.client, f"{the_log.url}undo/", act=act.pk).text
    rule(the_log.client, battle, "end/")
    the_log.undo(act)
    assert now(gericht).xp == 0


def test_the_ending_of_a_battle_that_was_taken_up_again_is_not_redone(
    gm, campaign, chapter, gericht, the_log
):
    battle = begin(gm, campaign, gericht)
    rule(the_log.client, battle, "end/")
    the_log.undo(ending := the_log.last)
    press(the_log.client, url(battle, "resume/"))
    rule(the_log.client, battle, "end/")
    assert "taken up again" in the_log.redo(ending).text


def test_nothing_is_undone_twice(gericht, give, the_log):
    the_log.undo(act := give(gericht, xp=40))
    assert "already undone" in press(the_log.client, f"{the_log.url}undo/", act=act.pk).text


def test_one_redo_brings_back_a_grid_a_purchase_and_a_revival(
    gm, chapter, gericht, alicia, do, give, the_log
):
    first = the_log.last
    give(gericht, aurums=200)
    do(buy, gericht, "Bronze Short Spear")
    do(log_results, 1, {gericht.pk: Row(Result(xp=120)), alicia.pk: Row(Result(xp=40), died=True)})
    do(set_standing, alicia, Status.ACTIVE)
    acts, before = list(the_log.party.acts.filter(pk__gt=first.pk).order_by("pk")), the_log.snapshots
    the_log.undo(*acts)
    assert [fresh(sheet).snapshot for sheet in (gericht, alicia)] == [gericht.snapshot, alicia.snapshot]
    the_log.redo(*acts[2:4])
    assert (the_log.snapshots, the_log.last.sentence) == (before, "Redone: 5 entries.")


def test_a_redo_adds_to_what_has_come_since(gericht, give, the_log):
    the_log.undo(act := give(gericht, xp=140))
    give(gericht, xp=70)
    the_log.redo(act)
    assert (now(gericht).level, now(gericht).xp, len(now(gericht).level_ups)) == (3, 10, 2)


def test_a_redo_that_cannot_be_says_why_and_changes_nothing(gericht, alicia, do, give, the_log):
    do(set_terms, {"Torch": Terms(10, 1)})
    paid, bought = give(gericht, xp=5), do(buy, gericht, "Torch")
    the_log.undo(paid, bought)
    theirs = do(buy, alicia, "Torch")
    before = the_log.snapshots
    assert "the last Torch in stock is gone" in the_log.redo(paid).text
    assert (the_log.snapshots, fresh(paid).undone) == (before, True)
    the_log.undo(theirs)
    give(gericht, aurums=-20)
    assert "Gericht would be 5 AU short" in the_log.redo(bought).text


def test_a_bargain_is_not_redone_once_it_is_used_again(alicia, intermission, do, the_log):
    the_log.undo(first := do(buy, alicia, "Torch", True))
    do(buy, alicia, "Door Key (1)", True)
    assert "has used Bargain again" in the_log.redo(first).text


@pytest.mark.parametrize(("used_before", "status"), [(False, 302), (True, 409)])
def test_a_bargain_in_a_chapter_that_is_taken_back_leaves_the_intermissions_alone(
    browse, teammate, alicia, intermission, do, used_before, status
):
    if used_before:
        do(buy, alicia, "Door Key (1)", True)
    do(open_chapter, "Too soon")
    do(buy, alicia, "Door Key (1)", True)
    do(cancel_chapter, 2)
    do(sell, alicia, piece(alicia, 2))
    assert (
        press(browse(teammate), f"/sheets/{alicia.pk}/shop/", bargain="25:Door Key (1)").status_code == status
    )


@pytest.mark.parametrize(("edited", "left"), [("Sage", "Scribe"), ("Hermit", "Hermit")])
def test_a_title_goes_with_its_entry_unless_it_was_edited(gericht, do, give, the_log, edited, left):
    Sheet.objects.filter(pk=gericht.pk).update(title="Scribe")
    give(gericht, xp=900)
    act = do(change_title, gericht, 10, "Sage", "", Choice(""))
    Sheet.objects.filter(pk=gericht.pk).update(title=edited)
    the_log.undo(act)
    assert fresh(gericht).title == left
    the_log.redo(act)
    assert fresh(gericht).title == edited
