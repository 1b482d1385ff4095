"""Suggested orders: the stances of a scenario, a side's purpose, and the use of spells and items."""

import random
from dataclasses import replace

import pytest

from akkad.rules.battle.acting import rehearse, with_command
from akkad.rules.battle.ground import Mine
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scenario.vocabulary import Goal, Objective
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tactics import Policy, standing_order, suggest
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, Seeded, act, attack, cast, go, use, who
from tests.rules.battle.test_whole_battles import MELEE, anyone, check_bounds

SWORD, WAIT = "Bronze Short Sword*", act("wait")
FAR = " ." * 10


def facing(drawing, stance=Stance.CHARGE, notes="", goal=(), leader="", **fighters):
    """In the opposition's phase, with Foe 1 in the stance."""
    field = Field(drawing, notes, **{"foe1": who(SWORD)} | fighters).next_phase()
    return field.change("1", stance=stance, goal=tuple(map(read_tile, goal)), leader=leader)


def losing_if(field, kind, *tiles, name="", state="open"):
    objective = Objective("lose", kind, (name,) if name else (), tuple(map(read_tile, tiles)))
    field.battle = replace(field.battle, aims=(Aim(objective, state),))
    return field


def order(field, mark="1"):
    return next(each.actions for each in suggest(field.battle, BOOK) if each.unit == mark)


def caster(spell, **stats):
    return who(spell, ranks={"theurgy": "S", "mysticism": "S"}, **{"SRT": 12} | stats)


def test_one_who_flees_passes_up_a_fight_unless_it_is_cornered():
    assert order(facing("A 1" + FAR, Stance.FLEE, goal=["A-12"])) == (go("A-8"), WAIT)
    assert order(facing("1 A . .", Stance.FLEE, goal=["A-4"])) == (attack("A"),)


def test_one_who_goes_fights_on_the_way_and_then_holds_the_place():
    assert order(facing("1 . . . . . . . . / . # # # # # A # #", Stance.GO, goal=["A-9"])) == (
        go("A-7"),
        attack("A"),
    )
    assert order(facing("1 . A", Stance.GO, goal=["A-1"])) == ()
    assert order(facing("1 . A", Stance.GO, goal=["A-1", "A-2"])) == (go("A-2"), attack("A"))


def test_raiders_share_out_the_villages_and_charge_when_none_is_left():
    notes = "Village A-1: Torch\nVillage A-9: Torch"
    field = facing("v . 1 2 . . . . v . . . . A", Stance.RAID, notes).change("2", stance=Stance.RAID)
    assert {order(field)[0], order(field, "2")[0]} == {go("A-1"), go("A-9")}
    assert order(facing("1 . A", Stance.RAID)) == (go("A-2"), attack("A"))


def test_a_follower_keeps_up_with_its_leader_but_out_of_a_foes_reach():
    drawing = "1 . . . . . . . . . . . A / # # # # # # # # 2 # # # #"
    assert order(facing(drawing, Stance.FOLLOW, leader="Foe 2")) == (go("A-7"), WAIT)
    assert order(facing(drawing, Stance.FOLLOW, leader="Foe 2", A=who(SWORD))) == (go("A-5"), WAIT)


def test_an_ally_that_follows_keeps_with_the_company_and_heals_it():
    field = Field("1 . . . . A", "Faction: Temple, allied with Company", foe1=who("Heal"), A=who(vit=9))
    field.change("1", side="Temple", stance=Stance.FOLLOW).next_phase()
    assert order(field) == (go("A-5"), cast("A"))


@pytest.mark.parametrize("stance", [Stance.GUARD, Stance.CHARGE, Stance.RAID])
def test_a_foe_takes_the_tile_that_wins_before_a_kill(stance):
    field = facing("A 1 . . . .", stance, A=who(vit=1))
    assert order(losing_if(field, Goal.FOES_REACH, "A-6")) == (go("A-6"), WAIT)


def test_a_charge_makes_for_that_tile_and_is_not_lured_back_until_the_objective_is_retired():
    field = facing("A . 1" + FAR)
    assert order(losing_if(field, Goal.FOES_REACH, "A-13")) == (go("A-9"), WAIT)
    assert order(losing_if(field, Goal.FOES_REACH, "A-13", state="retired")) == (go("A-2"), attack("A"))


def test_foes_strike_and_hunt_the_one_who_must_live():
    assert order(losing_if(facing("A 1 B", A=who(vit=20)), Goal.FALLS, name="Hero B")) == (attack("B"),)
    field = facing("A . . . . . . . 1" + FAR + " B")
    assert order(losing_if(field, Goal.FALLS, name="Hero B")) == (go("A-15"), WAIT)


def test_they_do_not_hunt_one_whom_they_cannot_see():
    field = facing("2 A . . . . . . . 1" + FAR + " B", notes="Fog: 1").change("2", stance=Stance.HOLD)
    assert order(losing_if(field, Goal.FALLS, name="Hero B")) == (go("A-4"), WAIT)


def test_a_second_attacker_leaves_a_doomed_foe_to_the_first():
    sure = who(SWORD, SKI=30)
    field = facing(". 1 . / A . B / . 2 .", A=who(vit=2), foe1=sure, foe2=sure)
    assert [order(field, mark)[-1] for mark in "12"] == [attack("A"), attack("B")]


def test_one_behind_a_full_front_goes_round():
    field = facing(". A 2 1 . / . # # # . / . # # # . / . . . . .").change("2", stance=Stance.HOLD)
    assert order(field) == (go("D-3"), WAIT)


def test_a_march_goes_round_a_river_too_dear_for_one_move_and_its_own_mine():
    drawing = "1 r . . . . . . A / . # # # # # # # . / . . . . . . . . ."
    slowed = facing(drawing).afflict("1", INFLICTED["frost"])
    assert order(slowed) == (go("C-1"), WAIT)
    mined = facing(drawing.replace("r", "."))
    mined.battle = replace(mined.battle, ground=replace(mined.battle.ground, mines=(Mine(read_tile("A-2")),)))
    assert order(mined) == (go("C-5"), WAIT)


def test_a_rider_dismounts_where_only_feet_can_go():
    assert order(facing("1 r . . . . . A", foe1=who(SWORD, traits=["Mounted"]))) == (
        act("dismount"),
        go("A-4"),
        WAIT,
    )


def test_a_key_or_a_locksmith_opens_a_door_that_shortens_the_way():
    drawing = "1 . + . A" + " / . # # # ." * 5 + " / . . . . ."
    assert order(facing(drawing, foe1=who(SWORD, "Door Key (1)"))) == (go("A-2"), use("A-3", piece="2"))
    assert order(facing(drawing, foe1=who(SWORD, traits=["Locksmith"]))) == (
        go("A-2"),
        act("pick-lock", "A-3"),
    )
    assert order(facing(drawing)) == (go("G-1"), WAIT)


@pytest.mark.parametrize(
    ("spell", "weapon", "action"),
    [
        ("Bulwark", SWORD, cast("2")),
        ("Bulwark", "Flame*", None),
        ("Ward", "Flame*", cast("2")),
        ("Ward", SWORD, None),
        ("Protection", SWORD, cast()),
        ("Battle Cant", SWORD, cast()),
    ],
)
def test_a_blessing_is_cast_against_the_harm_that_it_stops_and_only_once(spell, weapon, action):
    field = facing("1 2 . . A", Stance.HOLD, foe1=caster(spell), A=who(weapon))
    assert order(field) == ((action,) if action else ())
    assert order(field.afflict("2", Status(spell))) == ()


def test_no_blessing_is_spent_on_one_whom_no_foe_can_reach():
    assert order(facing("1 2" + FAR + " A", Stance.HOLD, foe1=caster("Bulwark"), A=who(SWORD))) == ()


@pytest.mark.parametrize(("piece", "action"), [("Restore", cast("2")), ("Antitoxin", use("2"))])
def test_poison_is_cured(piece, action):
    field = facing("1 . 2 # A", Stance.GUARD, foe1=caster(piece))
    assert order(field) == ()
    assert order(field.afflict("2", INFLICTED["poison"])) == (go("A-2"), action)


def test_a_spell_for_everyone_is_cast_where_it_heals_most():
    field = facing(
        "1 . . . . . 2 . . . 3 # A", Stance.GUARD, foe1=caster("Fortify"), foe2=who(vit=5), foe3=who(vit=5)
    )
    assert order(field) == (go("A-5"), cast())


@pytest.mark.parametrize(("item", "weapon"), [("Iron Nuts", SWORD), ("Pure Water", "Flame*")])
def test_an_item_is_taken_against_a_foe_that_can_strike_next(item, weapon):
    assert order(facing("1 . . A", Stance.HOLD, foe1=who(item), A=who(weapon))) == (use(),)
    assert order(facing("1" + FAR + " A", Stance.HOLD, foe1=who(item), A=who(weapon))) == ()


def test_a_searcher_lights_a_torch():
    field = facing("1" + FAR + " . A", notes="Fog: 1", foe1=who(SWORD, "Torch"))
    field.battle = replace(field.battle, deployment=(read_tile("A-13"),))
    assert order(field) == (go("A-7"), use(piece="2"))


def test_a_warp_sends_a_charger_over_a_wall_in_time_to_strike():
    field = facing("2 1 # . . . . . . . A", foe2=caster("Warp")).change("2", stance=Stance.HOLD)
    assert [each.actions for each in suggest(field.battle, BOOK)] == [
        (cast("1", "A-7"),),
        (go("A-10"), attack("A")),
    ]


def test_a_dimension_door_crosses_a_lake():
    field = facing(
        "1 l l . . . . . A", foe1=who(SWORD, "Dimension Door", SRT=12, ranks={"theurgy": "S", "blades": "C"})
    )
    assert order(field) == (cast("A-6", piece="2"),)


def test_a_blink_strikes_what_no_walk_could_reach():
    field = facing("1 l l . # A", Stance.GUARD, foe1=who("Flame*", "Blink", MND=5, ranks={"mysticism": "S"}))
    assert order(field) == (cast("1", "A-4", "A", piece="2"),)


def test_a_friend_who_is_about_to_fall_is_called_back():
    field = facing(". 1 l 2 . A", Stance.HOLD, foe1=caster("Rescue"), foe2=who(vit=3), A=who(SWORD, MGT=9))
    assert order(field) == (cast("2", "A-1"),)


@pytest.mark.parametrize("seed", [0, 33, 60, 61])
def test_any_units_in_any_stance_or_policy_get_orders_that_do_not_clash(seed):
    luck = random.Random(seed)
    fighters = {name: anyone(luck) for name in [*"ABCDEF", *(f"foe{number}" for number in range(1, 7))]}
    field = Field(MELEE, "Chest A-3: Mine\nVillage E-3: Heal", **fighters)
    for mark in "123456":
        stance = luck.choice(list(Stance))
        field.change(mark, stance=stance, goal=(read_tile("A-1"),) * stance.takes_tiles)
    for _ in range(6):
        orders = suggest(field.battle, BOOK)
        for unit in field.battle.yet_to_act:
            if not unit.stance:
                orders.append(
                    standing_order(field.battle, BOOK, unit.id, luck.choice(list(Policy)), "B", orders)
                )
        scene = Scene(field.battle, BOOK)
        assert {each.unit for each in orders} == {unit.id for unit in field.battle.yet_to_act}
        for each in orders:
            assert rehearse(scene, each.unit, with_command(each.actions)).command
        check_bounds(field.take(resolve_phase(field.battle, BOOK, orders, Seeded(seed))).battle)
