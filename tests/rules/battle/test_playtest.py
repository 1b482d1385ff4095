"""Runs, their tally, and changes of level."""

from dataclasses import replace

import pytest

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import (
    Run,
    Runner,
    SeededDice,
    Tally,
    play,
    ready_company,
    seeds,
    shifted,
    shifted_plan,
    steps,
)
from akkad.rules.battle.playtest.findings import Grave, Killer, Rounds, Share
from akkad.rules.battle.playtest.outcome import Fall, outcome_of
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Stat
from tests.rules.battle.field import who
from tests.rules.battle.scenario.stage import SWORD, Stage

HERO = who(SWORD, MGT=10, SKI=20)


def opening(key, plan=None):
    ready = READY_MAPS[key]
    return begin(plan or ready.plan, BOOK, ready_company(4, ready.level), BESTIARY.values()).battle


def test_the_dice_are_even():
    rolls = [SeededDice(seed).roll(4, "round 1/c1/attack") for seed in range(4000)]
    assert all(900 < rolls.count(face) < 1100 for face in (1, 2, 3, 4))


def test_a_win_counts_the_kill_the_bonus_the_last_events_and_what_broke():
    sword = replace(HERO.character.gear[0], condition=1)
    lines = "Enemy A-2: Rat, hold / Bonus: rout, 20 XP / When battle is lost: / Narrate: No."
    lines += " / When battle is won: / Narrate: Yes."
    stage = Stage("@ .", lines, Ann=replace(HERO, character=HERO.character.with_piece(sword)))
    assert play(stage.battle, BOOK, 7) == Run(7, "won", 1, (), {"Ann": 28}, (("Ann", sword.name),), (1,))


def test_a_loss_says_who_fell_where_to_whom_and_why_it_was_lost():
    battle = Stage("@ .", "Enemy A-2: Bandit, hold / Lose: Ann falls", Ann=who(vit=1)).battle
    ran = play(battle, BOOK, 0)
    assert (ran.ending, ran.falls, ran.lost_by) == ("lost", (Fall("Ann", "e1", Tile(0, 0)),), "Ann falls")


@pytest.mark.parametrize(
    ("lines", "ending", "last"),
    [("", "undecided", 31), ("Lose: round 40 ends", "lost", 40), ("Win: survive 35 rounds", "won", 35)],
)
def test_a_battle_is_undecided_after_30_rounds_or_its_own_limit(lines, ending, last):
    ran = play(Stage("@ # # # .", f"Enemy A-5: Rat, hold / {lines}").battle, BOOK, 0)
    assert (ran.ending, ran.round) == (ending, last)


@pytest.mark.parametrize("key", ["caravan", "ziggurat"])
def test_a_run_that_is_watched_goes_just_as_it_did_in_the_playtest(key):
    battle = opening(key)
    runner, watched = Runner(battle, BOOK), list(steps(battle, BOOK, 3))
    runner.play(2)
    assert runner.play(3) == outcome_of(battle, 3, watched)
    assert all(any(event.seen_by("Company") for event in step.events) for step in watched)


def test_it_plays_on_from_the_foes_phase_but_not_from_an_ending():
    first, *_, last = steps(opening("ford"), BOOK, 0)
    assert first.battle.phase == "Opposition"
    assert play(first.battle, BOOK, 1).ending == "won"
    with pytest.raises(Refusal, match="already won"):
        play(last.battle, BOOK, 1)


def test_the_tally_is_the_same_in_any_order():
    battle = Stage("@ @ .", "Enemy A-3: Bandit", Ann=HERO, Bel=HERO).battle
    here, xp = Tile(0, 1), {"Ann": 10, "Bel": 0}
    runs = [
        Run(0, "won", 3, (), xp, (("Ann", "Flame"),), ()),
        Run(1, "won", 5, (), xp, (), ()),
        Run(2, "won", 9, (Fall("Bel", "e1", here),), xp, (), ()),
        Run(3, "lost", 4, (Fall("Ann", "e1", here), Fall("Bel", "", Tile(0, 0))), {}, (), (), "Ann falls"),
        Run(4, "undecided", 31, (), xp, (), ()),
    ]
    forward, backward = Tally(battle), Tally(battle)
    for one, other in zip(runs, runs[::-1], strict=True):
        forward.add(one)
        backward.add(other)
    found = forward.findings
    assert found == backward.findings
    assert (found.won, found.lost, found.undecided, found.anyone_fell) == (0.6, 0.2, 0.2, 0.4)
    assert found.won_between == pytest.approx((0.2307, 0.8824), abs=1e-4)
    assert (found.rounds, found.typical, found.worst) == (Rounds(3, 4, 9), 0, 3)
    assert [(each.fell, each.xp, each.worn_out) for each in found.characters] == [
        (0.2, 8, (Share("Flame", 0.2),)),
        (0.4, 0, ()),
    ]
    assert found.killers == (Killer("e1", "Bandit", Tile(0, 2), 0.4), Killer("", "A hazard", None, 0.2))
    assert found.graves == (Grave(here, 0.4), Grave(Tile(0, 0), 0.2))


def test_playtests_share_no_seed_and_have_a_limit():
    assert seeds(0, 100_000)[-1] < seeds(1, 5)[0]
    with pytest.raises(Refusal, match="1 to 100,000 runs, not 0"):
        seeds(0, 0)


def test_ready_characters_grow_on_average():
    company = ready_company(6, 11)
    assert [each.name for each in company[::5]] == ["Swordsman", "Swordsman 2"]
    assert (company[0].vit, company[0].character.stats[Stat.SPD]) == (19 + 6, 10 + 7)


@pytest.mark.parametrize("levels", [3, -2])
def test_a_change_of_level_that_is_tried_is_the_one_that_is_kept(levels):
    before = opening("caravan")
    tried = shifted(before, BOOK, levels)
    assert tried == opening("caravan", shifted_plan(READY_MAPS["caravan"].plan, BESTIARY.values(), levels))
    assert tried.named("Taram") == before.named("Taram")
    assert tried.named("Raider Chief").fighter.character.level == 5 + levels
    assert min(unit.fighter.character.level for unit in tried.units) >= 1
