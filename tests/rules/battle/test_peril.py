"""The chance of falling before one's next turn: by arithmetic, and against the same attacks played out."""

import os
import random
from dataclasses import replace
from itertools import permutations
from math import sqrt

import pytest

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.peril import exposure, felling, peril
from akkad.rules.battle.peril.seating import Bid, seating
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.fighter import NaturalWeapon
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, attack, go, who
from tests.rules.battle.test_whole_battles import MELEE, any_order, anyone

ASLEEP = Status("Asleep", effect="sleep", turns=3)
CORRIDOR = "# # # # # # / A . . 1 2 3 / # # # # # #"


def claws(might, accuracy, farthest=1, **more):
    """Claws have no rank, weight, wear or triangle, so that their numbers are the fight's."""
    from_nature = NaturalWeapon("Claws", might, accuracy, farthest=farthest)
    return who(flags={"natural_weapon": from_nature, **more.pop("flags", {})}, **more)


def of(field, *actions, **terms):
    return peril(field.battle, field.book, Order("A", actions, **terms))


def worn_to(fighter, piece_id, condition):
    character = fighter.character
    return replace(
        fighter, character=character.with_piece(replace(character.piece(piece_id), condition=condition))
    )


def test_two_blows_that_must_both_land_kill_by_the_product_of_their_chances():
    found = of(Field(". 1 A 2 .", A=who(vit=15), foe1=claws(10, 60), foe2=claws(8, 50)))
    assert found.death == pytest.approx(0.6 * 0.5)
    assert [(each.foe.id, each.damage, each.odds.hit) for each in found.assaults] == [
        ("1", 10, 60),
        ("2", 8, 50),
    ]
    assert [each.kills for each in found.assaults] == pytest.approx([0, 0.3])
    assert found.is_exact


def test_out_of_reach_there_is_no_danger():
    found = of(Field("A . . . . . . . 1", A=who(vit=1), foe1=claws(10, 60)))
    assert (found.death, found.assaults, found.is_exact) == (0, (), True)


def test_in_a_corridor_only_the_worst_of_three_has_a_tile():
    found = of(Field(CORRIDOR, A=who(vit=10), foe1=claws(4, 90), foe2=claws(10, 70), foe3=claws(10, 50)))
    assert found.death == pytest.approx(0.7)
    assert [foe.id for foe in found.crowded_out] == ["1", "3"]


def test_one_with_reach_stands_back_to_let_another_in():
    found = of(Field(CORRIDOR, A=who(vit=15), foe1=claws(10, 90, farthest=2), foe2=claws(5, 50)))
    assert [(each.foe.id, str(each.tile)) for each in found.assaults] == [("1", "B-3"), ("2", "B-2")]
    assert found.death == pytest.approx(0.9 * 0.5)


def test_two_who_may_both_attack_are_listed_on_tiles_of_their_own():
    """The heavier, foe 1, falls four times in five, and only then would foe 2 have the first tile."""
    field = Field("1 . 2 / . A . / . . .", A=claws(30, 80, farthest=2), foe1=claws(9, 60), foe2=claws(5, 60))
    found = of(field, attack("1", piece=""))
    assert {each.foe.id: each.comes for each in found.assaults} == pytest.approx({"1": 0.2, "2": 1})
    assert len({each.tile for each in found.assaults}) == 2


def test_a_teammate_takes_up_a_tile_and_bars_the_way():
    assert of(Field("A B . 1", A=who(vit=5), foe1=claws(10, 60))).death == 0


def test_the_moves_of_later_orders_count():
    field = Field("A B . 1 / . # # #", A=who(vit=5), foe1=claws(10, 60))
    assert peril(field.battle, BOOK, Order("A"), later=[Order("B", (go("B-1"),))]).death == pytest.approx(0.6)


def test_the_wounds_of_ones_own_attack_come_first():
    """The counter and the foe's own attack must both land."""
    field = Field("A 1", A=claws(1, 100, vit=15), foe1=claws(10, 60))
    assert of(field).death == 0
    assert of(field, attack("1", piece="")).death == pytest.approx(0.6 * 0.6)


def test_a_target_that_falls_neither_counters_nor_attacks():
    found = of(Field("A 1", A=claws(10, 70, vit=5), foe1=claws(10, 60, vit=10)), attack("1", piece=""))
    assert found.in_own_turn == pytest.approx(0.3 * 0.6)
    assert found.death == pytest.approx(0.3 * 0.6 + 0.3 * 0.4 * 0.6)
    assert found.assaults[0].comes == pytest.approx(0.3 * 0.4)


def test_a_target_that_falls_leaves_its_tile_to_another():
    field = Field("A 1 2", A=claws(10, 70, vit=5), foe1=who(vit=10).with_status(ASLEEP), foe2=claws(10, 60))
    assert of(field, attack("1", piece="")).death == pytest.approx(0.7 * 0.6)


def test_a_counter_that_kills_forestalls_the_follow_up():
    """SPD 10 doubles, and gives 10 AVO. The first blow lands, the counter misses, and the second lands."""
    found = of(Field("A 1", A=claws(10, 80, vit=15), foe1=claws(10, 60, vit=10, SPD=10)))
    assert found.death == pytest.approx(0.6 * 0.3 * 0.6)


def test_a_target_wounded_by_the_attack_falls_to_the_counter_sooner():
    """Every blow is sure. It counters twice and strikes once, for 27; if it lives, a fourth blow kills."""
    for vit, death in ((20, 0), (21, 1)):
        field = Field("A 1", A=claws(10, 110), foe1=claws(9, 100, vit=vit, SPD=10))
        assert of(field, attack("1", piece="")).death == death


def test_armour_that_breaks_stops_guarding():
    """Leather gives 4 DEF and weighs 2, which adds 2 to their hit. Two blows deal 6 + 6, or 6 + 10."""
    leather, foes = who("Leather & Hide*", vit=15), {"foe1": claws(10, 58), "foe2": claws(10, 58)}
    assert of(Field("1 A 2", A=leather, **foes)).death == 0
    assert of(Field("1 A 2", A=worn_to(leather, "1", 1), **foes)).death == pytest.approx(0.6 * 0.58)


def test_poison_works_before_the_turn_comes():
    """A sixth of 30 is 5."""
    found = of(Field("A 1", A=who(vit=12), foe1=claws(8, 60)).afflict("A", INFLICTED["poison"]))
    assert (found.death, found.by_poison) == pytest.approx((0.6, 0.6))


def test_a_foe_that_sleeps_is_no_danger_until_it_is_woken():
    field = Field("A 1", A=claws(1, 50, vit=5), foe1=claws(10, 60)).afflict("1", ASLEEP)
    assert of(field).death == 0
    assert of(field, attack("1", piece="")).death == pytest.approx(0.5 * 0.6)


def test_reverent_rain_needs_no_tile():
    found = of(Field("A # # # 1", A=who(vit=1), foe1=who("Reverent Rain*", SRT=20, ranks={"theurgy": "S"})))
    assert (found.death, found.assaults[0].weapon) == (1, "Reverent Rain")


def test_an_assumed_fall_takes_that_foe_out_of_the_figure():
    field = Field("A 1 . .", A=who(vit=5), foe1=claws(10, 60))
    assert of(field, go("A-3"), assumes=("1",)).death == 0


def test_a_hex_in_reach_makes_the_figure_inexact():
    found = of(Field("A . . 1", foe1=who("Slumber*", ranks={"mysticism": "S"})))
    assert found.doubts == ("Foe 1 could cast Slumber.",)


def test_a_trait_is_doubted_only_where_a_neighbour_could_fall_first():
    shielded = claws(4, 60, traits=["Shield Wall"])
    assert of(Field("1 A 2", foe1=claws(9, 90), foe2=shielded)).is_exact
    assert of(Field("A 2 1", foe1=claws(9, 90, farthest=2), foe2=shielded)).doubts == (
        "Foe 2's Shield Wall would change if another attacker fell.",
    )


def test_too_many_cases_are_sampled_and_it_says_so():
    traits = ["Alacrity", "Miracle", "Riposte", "The Black Word", "Kink in the Armor", "Dire Parry"]
    wild = who("Iron Curved Sword*", "Leather & Hide*", traits=traits, MGT=6, SKI=9, LUK=4)
    field = Field(". 1 . / 2 A 3 / . 4 .", A=wild, **{f"foe{n}": wild for n in "1234"})
    found = of(field, attack("1"))
    assert "sampled" in found.doubts[-1]
    assert found == of(field, attack("1"))
    assert found.death == pytest.approx(played(field, (attack("1"),), 60), abs=0.14)


SECRETS = {
    "a stance": lambda field: field.change("1", stance=Stance.HOLD),
    "a hidden stat": lambda field: field.change(
        "2",
        fighter=replace(field["2"], character=who("Iron Lance*", MGT=15, SPD=9, traits=["Daunt"]).character),
    ),
    "hidden VIT": lambda field: field.change("2", fighter=replace(field["2"], vit=28)),
    "a foe in the fog": lambda field: field.change("3", tile=read_tile("B-5")),
    "no foe in the fog": lambda field: field.change("3", presence="fallen"),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_moves_the_figure_or_the_shading(secret):
    def scene():
        masked = who("Iron Lance*", flags={"hidden": True})
        fighters = {"A": claws(9, 80, vit=18), "foe1": claws(10, 60), "foe2": masked, "foe3": claws(20, 90)}
        return Field("A . 1 . . . / . 2 . . . 3", "Fog: 2", **fighters)

    def figures(battle):
        found = peril(battle, BOOK, Order("A", (go("B-1"), attack("2", piece=""))))
        shades = exposure(battle, BOOK, battle.unit("A"), battle.ground.terrain)
        parts = [(each.foe.id, each.tile, each.damage, each.kills) for each in found.assaults]
        return found.death, found.doubts, parts, {tile: each.damage for tile, each in shades.items()}

    plain, other = scene().battle, SECRETS[secret](scene()).battle
    assert figures(plain) == figures(other) == figures(view(Step(other), BOOK).battle)
    assert "The stats of Foe 2 are hidden" in figures(plain)[1][0]


def shades(field):
    found = exposure(field.battle, BOOK, field.battle.unit("A"), field.battle.ground.terrain)
    return {str(tile): (each.damage, each.grade) for tile, each in found.items()}


def test_the_shading_counts_cover_doubles_and_tiles_to_attack_from():
    field = Field(
        "A f . . / # # # . / . . . . / 1 2 . .", A=who(vit=22), foe1=claws(10, 60), foe2=claws(6, 60, SPD=9)
    )
    found = shades(field)
    assert found["C-2"] == (10 + 6 * 2, 3)
    assert found["A-3"] == (6 * 2, 2)  # nobody gets past to its far side
    assert found["A-2"] == ((6 - 1) * 2, 1)
    assert "A-1" not in found


@pytest.mark.parametrize("seed", range(3))
def test_no_other_matching_weighs_more(seed):
    dice = random.Random(seed)
    for _ in range(60):
        bidders = [
            [Bid(dice.randint(1, 9), dice.randint(1, 15) & dice.randint(1, 15)) for _ in range(1 + seed)]
            for _ in range(6)
        ]
        seats = seating(bidders)
        best = max(
            sum(max(bid.weight * (bid.tiles >> tile & 1) for bid in bids) for tile, bids in enumerate(chosen))
            for chosen in permutations(bidders, 4)
        )
        assert sum(seat.weight for seat in seats.values()) == best
        assert len({seat.tile for seat in seats.values()}) == len(seats)
        assert all(seat.tile & bidders[bidder][seat.bid].tiles for bidder, seat in seats.items())


class Thrown:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides, purpose):
        return self.random.randint(1, sides)


def played(field, actions, runs):
    """How often A is dead as its next turn comes, when the foes give the orders that the figure lists."""
    field.change("A", fighter=replace(field["A"], flags=replace(field["A"].flags, earns_xp=False)))
    orders = [
        Order(each.foe.id, (go(str(each.tile)), attack("A", piece=each.piece)))
        for each in of(field, *actions).assaults
    ]
    dice, deaths = Thrown(0), 0
    for _ in range(runs):
        battle = resolve_phase(field.battle, BOOK, [Order("A", actions)], dice).battle
        if battle.unit("A").fighter.is_alive and battle.phase != "Company":
            battle = resolve_phase(battle, BOOK, orders, dice).battle
        deaths += not battle.unit("A").fighter.is_alive
    return deaths / runs


FIGHTS = {
    "worn gear": lambda: {
        "A": worn_to(worn_to(who("Iron Short Sword*", "Breastplate*", MGT=6, SPD=5, vit=17), "1", 2), "2", 2),
        "foe1": who("Iron Lance*", vit=13),
        "foe2": who("Bronze Short Bow*", MGT=6, SPD=9),
        "foe3": who("Iron Curved Sword*", MGT=4, SKI=6, SPD=9, vit=9),
    },
    "traits and poison": lambda: {
        "A": who("Iron Curved Sword*", traits=["Miracle", "Battle Fury"], MGT=6, LUK=9, vit=22),
        "foe1": who("Iron Battle Axe*", traits=["Feint"], MGT=3, SKI=9, vit=20),
        "foe2": who("Seep*", MND=6),
        "foe3": who("Bronze Short Spear*", traits=["Momentum", "Chivalry"], MGT=2),
    },
}


@pytest.mark.parametrize("name", FIGHTS)
def test_the_figure_agrees_with_playing_the_attacks_out(name):
    runs = int(os.environ.get("RUNS", "150"))
    field = Field(". . . . 2 / . A 1 . . / . . . . 3", **FIGHTS[name]())
    found = of(field, attack("1"))
    assert found.is_exact
    assert 0.2 < found.death < 0.8
    margin = 3 * sqrt(found.death * (1 - found.death) / runs)
    assert found.death == pytest.approx(played(field, (attack("1"),), runs), abs=margin)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
def test_any_order_of_anyone_has_a_figure_with_a_tile_for_each_attacker(seed):
    luck = random.Random(seed)
    fighters = {name: anyone(luck) for name in [*"ABCDEF", *(f"foe{number}" for number in range(1, 7))]}
    battle = view(Step(Field(MELEE, **fighters).battle), BOOK).battle
    orders = [any_order(battle, unit, luck) for unit in "ABCDEF"]
    for place, order in enumerate(orders):
        found = peril(battle, BOOK, order, orders[place + 1 :])
        assert (
            0 <= found.in_own_turn + sum(each.kills for each in found.assaults) + found.by_poison < 1 + 1e-9
        )
        assert 0 <= (felling(battle, BOOK, orders, str(place + 1)).chance or 0) <= 1
        shaded = exposure(battle, BOOK, battle.unit(order.unit), [battle.unit(order.unit).tile])
        tiles = [each.tile for each in peril(battle, BOOK, Order(order.unit)).assaults]
        assert (len(set(tiles)), bool(tiles)) == (len(tiles), bool(shaded))


def test_a_foe_falls_to_two_teammates_by_the_product_of_their_chances():
    field = Field("A 1 B", A=claws(10, 70), B=claws(10, 50), foe1=who(vit=15))
    orders = [Order(unit, (attack("1", piece=""),)) for unit in "AB"]
    assert felling(field.battle, BOOK, orders[:1], "1").chance == 0
    found = felling(field.battle, BOOK, orders, "1")
    assert (found.chance, found.attackers, found.is_exact) == (
        pytest.approx(0.35),
        ("Hero A", "Hero B"),
        True,
    )


def test_the_fall_of_a_foe_with_hidden_stats_has_no_figure():
    field = Field("A 1", A=claws(10, 70), foe1=who(vit=5, flags={"hidden": True}))
    assert felling(field.battle, BOOK, [Order("A", (attack("1", piece=""),))], "1").chance is None
