"""The company, played to win."""

from dataclasses import replace

import pytest

from akkad.rules.battle.muster import begin
from akkad.rules.battle.orders import Command
from akkad.rules.battle.playtest import play, ready_company, steps
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tactics.blows import Blow, blow_in
from akkad.rules.battle.tactics.company import StandIn
from akkad.rules.battle.tactics.council import Council
from akkad.rules.battle.tactics.prospect import Prospect
from akkad.rules.battle.tactics.sallies import _is_whole
from akkad.rules.battle.tactics.strikes import sallies
from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.engagement import ATTACKER, DEFENDER
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, act, attack, cast, go, who
from tests.rules.battle.scenario.stage import SWORD, Stage

HERO = who(SWORD, MGT=10, SKI=20)  # it never misses, and hits a blank fighter for 14
BRUTE = who(SWORD, MGT=30, SKI=30)
ROAD = "@ . . . . . . . . . . . . . . . . . . ."


def orders(field):
    return {order.unit: order for order in StandIn()(field.battle, BOOK)}


def run(grid, lines, **company):
    return play(Stage(grid, lines, **company or {"Ann": HERO}).battle, BOOK, 0)


def test_two_strikes_of_even_odds_leave_what_the_arithmetic_says():
    assert Blow(damage=4, hit=50, strikes=2).after({8: 1}) == {8: 0.25, 4: 0.5}
    assert Blow(damage=4, hit=100, crit=10, crit_damage=12).after({9: 1}, chance=0.5) == {5: 0.45, 9: 0.5}


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        ("Enemy A-20: Rat, hold", 3),
        ("Enemy A-20: Rat, hold / Win: rout", 3),
        ("Enemy A-20: Rat, hold, called Nib / Enemy A-1: Bandit, hold, round 2 / Win: defeat Nib", 3),
        ("Win: seize A-19", 3),
        ("Win: escape A-13", 2),
        ("Win: survive 4 rounds", 4),
    ],
)
def test_it_wins_by_each_objective_as_soon_as_six_tiles_a_move_allow(lines, rounds):
    ran = run(ROAD, lines)
    assert (ran.ending, ran.round) == ("won", rounds)


def test_it_cuts_down_whoever_holds_the_seat():
    assert run(ROAD, "Enemy A-6: Bandit, hold / Win: seize A-6").ending == "won"


@pytest.mark.parametrize("goal", ["seize", "escape"])
@pytest.mark.parametrize(
    ("start", "stance", "end"), [("A-7", "follow", "A-2"), ("A-3", "follow", "A-2"), ("A-7", "go A-3", "A-3")]
)
def test_an_ally_leaves_the_companys_tile_free_unless_it_is_sent_there(goal, start, stance, end):
    ally = f"Faction: Temple, allied with Company / Enemy {start}: Rat, side Temple, {stance}, called Nanna"
    stage = Stage("@ . . . . . .", f"{ally} / Win: {goal} A-3")
    while stage.battle.round == 1:
        stage.phases(orders=suggest(stage.battle, BOOK))
    assert str(stage["Nanna"].tile) == end


@pytest.mark.parametrize("limit", ["", " / Lose: round 3 ends"])
def test_with_nowhere_out_of_reach_it_gives_a_wide_berth_to_a_foe_that_has_yet_to_move(limit):
    grid, lines = "@ . . . . . . . . / . . . . . . . . .", f"Enemy B-7: Bandit, hold / Win: seize A-9{limit}"
    [order] = StandIn()(Stage(grid, lines, Ann=who(vit=1)).battle, BOOK)
    assert order.actions == (go("A-6"), act("wait"))  # A-7 is farther on, but beside him


def test_it_opens_a_door_with_a_key_and_breaks_one_without():
    grid = "@ . . + . ."
    assert run(grid, "Win: seize A-6", Ann=who("Door Key (1)")).round == 2
    assert run(grid, "Win: seize A-6").round == 3  # 20 VIT, at 14 a blow


def test_it_turns_to_another_way_to_win_when_one_is_walled_off():
    assert run(". . @ . # .", "Win: seize A-6 / Win: escape A-1").ending == "won"


def test_it_searches_the_fog():
    assert run(f"Fog: 2 / {ROAD} / {ROAD.replace('@', '.')}", "Enemy B-20: Rat, hold").ending == "won"


def test_it_bars_the_way_to_tiles_that_no_foe_may_reach():
    grid = "# # # # @ # # # # # # / . . . . . . . . . . ."
    lines = "Enemy B-11: Bandit, go B-1 / Win: survive 3 rounds / Lose: foes reach B-1 to B-5"
    assert run(grid, lines, Ann=who(VIT=60)).ending == "won"


def test_it_talks_to_a_recruit_and_does_not_strike_her():
    lines = "Enemy A-10: Rat, hold, called Lilit / When anyone talks to Lilit: / Lilit joins Company"
    ran = run(ROAD, lines)
    assert (ran.ending, ran.fired, ran.xp) == ("won", (0,), {"Ann": 0})


def test_it_goes_out_of_its_way_for_a_village_unless_time_is_short():
    grid, lines = (
        "v . . . . @ . . . . . . . . . . . .",
        "Win: seize A-18 / {}When A-1 is visited: / Narrate: Hello.",
    )
    assert run(grid, lines.format("")).fired == (0,)
    hurried = run(grid, lines.format("Lose: round 2 ends / "))
    assert (hurried.ending, hurried.fired) == ("won", ())


def test_it_gangs_up_and_wastes_no_blow():
    field = Field(
        ". . 1 . . / A B . C . / . . 2 . .", A=HERO, B=HERO, C=HERO, foe1=who(VIT=28), foe2=who(VIT=40)
    )
    assert sorted(order.actions[-1].picks for order in orders(field).values()) == [("1",), ("1",), ("2",)]


def test_it_shoots_from_where_it_draws_no_counter():
    field = Field(". A 1", A=who("Flame*", MND=5, SKI=20), foe1=who(SWORD, SKI=20))
    assert orders(field)["A"].actions == (go("A-1"), attack("1"))


def test_the_wounded_keep_out_of_reach_and_the_healer_comes_to_them():
    field = Field(". B . . . . . . A . . . 1", A=replace(HERO, vit=3), B=who("Heal"), foe1=who(SWORD, SKI=20))
    given = orders(field)
    assert given["A"].actions == (go("A-3"), act("wait"))
    assert given["B"].actions[-1] == cast("A")


def test_it_strikes_first_at_a_foe_who_can_reach_one_that_must_live():
    def target(lose):
        lines = "Faction: Temple, allied with Company / Enemy A-1: Rat, side Temple, hold, called Nanna"
        lines += f" / Enemy A-7: Bandit, hold / Enemy A-11: Rat, hold / Win: rout / {lose}"
        battle = Stage(". . . . . . . . @ . .", lines, Ann=HERO).battle
        return battle.unit(StandIn()(battle, BOOK)[0].actions[-1].picks[0]).name

    assert (target(""), target("Lose: Nanna falls")) == ("Rat", "Bandit")


def test_it_risks_death_only_when_the_last_round_has_come():
    def first_command(limit):
        lines = f"Enemy A-9: Bandit, hold / Win: rout / Lose: round {limit} ends"
        stage = Stage(". . . . . . @ . .", lines, Ann=who(SWORD, MGT=30, vit=1, SKI=0, SPD=0))
        foe = stage.battle.units[1]
        nimble = replace(foe.fighter, character=who(SWORD, LUK=30).character)
        return StandIn()(stage.battle.with_unit(replace(foe, fighter=nimble)), BOOK)[0].actions[-1].command

    assert (first_command(20), first_command(1)) == (Command.WAIT, Command.ATTACK)


def test_it_does_not_wait_for_ever_on_a_foe_that_will_not_come():
    stage = Stage(ROAD, "Enemy A-12: Bandit, hold", Ann=who("Flame*", MND=10, SKI=20, vit=2))
    *_, last = steps(stage.battle, BOOK, 0)
    assert last.battle.verdict.outcome == "won"


def test_no_unseen_foe_hidden_stat_or_stance_changes_its_orders():
    def given(drawing, stance, **stats):
        foe = who(SWORD, flags={"hidden": True}, **stats)
        field = Field(drawing, "Fog: 3", A=HERO, B=who("Heal", vit=9), foe1=foe, foe2=BRUTE)
        return orders(field.change("1", stance=stance))

    one = given("2 . . . . . B A . 1 . . . .", Stance.HOLD, MGT=1)
    assert one == given(". . . . . . B A . 1 . . . 2", Stance.CHARGE, MGT=40, VIT=90, SPD=30)


@pytest.mark.parametrize("key", READY_MAPS)
def test_a_sketch_that_is_taken_to_be_whole_has_the_real_numbers_of_the_fight(key):
    battle = begin(READY_MAPS[key].plan, BOOK, ready_company(5, 3), BESTIARY.values()).battle
    checked = 0
    for step in steps(battle, BOOK, 0):
        for unit in step.battle.yet_to_act:
            turn = Prospect(step.battle, BOOK, unit, Council(step.battle))
            for sally in (each for each in sallies(turn) if _is_whole(turn, each)):
                fight = engage(step.battle, BOOK, replace(sally.armed, tile=sally.tile), sally.foe)
                assert (sally.blow, sally.counter) == (blow_in(fight, ATTACKER), blow_in(fight, DEFENDER))
                checked += 1
    assert checked > 10


def test_a_suggestion_counts_a_trait_that_no_sketch_shows():
    """Slayer multiplies the sword's Might against the monster, which is otherwise the worse target."""
    beast = who(VIT=40, flags={"monster": True, "defense": 1})
    field = Field("1 A 2", A=who(SWORD, traits=["Slayer"], SKI=20), foe1=who(), foe2=beast)
    [order] = suggest(field.change("A", stance=Stance.HOLD).battle, BOOK)
    assert order.actions == (attack("2"),)
