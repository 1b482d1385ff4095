"""What is kept through a change is never out of date."""

import dataclasses
import pickle
import random
from functools import cached_property

import pytest

from akkad.rules.battle.muster import begin
from akkad.rules.battle.playtest import ready_company, steps
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.fighter import MOST_MAKEUPS, current, max_vit
from akkad.rules.frozen import kept_while, partial_copy, replace
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Stat
from tests.rules.battle.field import Field


@dataclasses.dataclass(frozen=True)
class Box:
    width: int
    label: str = ""

    @kept_while("width")
    def inside(self):
        return [self.width]

    @cached_property
    def caption(self):
        return f"{self.label} {self.width}"


def test_a_value_outlasts_only_the_changes_that_leave_it_true():
    box = Box(2, "Dates")
    assert (box.inside, box.caption) == ([2], "Dates 2")
    assert replace(box, label="Figs").inside is box.inside
    assert replace(box, label="Figs").caption == "Figs 2"
    assert replace(box, width=3).inside == [3]
    assert replace(box, width=3) == Box(3, "Dates") != box


@dataclasses.dataclass(frozen=True)
class Chest:
    lid: str
    aurums: int = 0
    gear: list = dataclasses.field(default_factory=list)


@pytest.mark.parametrize(
    ("kept", "given", "expected"),
    [
        (("lid", "gear"), {}, Chest("oak", 0, ["Flame"])),
        (("lid", "aurums"), {}, Chest("oak", 50)),
        (("gear",), {"lid": "shut"}, Chest("shut", 0, ["Flame"])),
        (("lid", "aurums"), {"aurums": 1}, Chest("oak", 1)),
        (("lid", "aurums", "gear"), {}, Chest("oak", 50, ["Flame"])),
    ],
)
def test_a_partial_copy_holds_only_what_is_kept_or_given(kept, given, expected):
    assert partial_copy(Chest("oak", 50, ["Flame"]), kept, given) == expected


def test_a_misspelt_field_is_an_error():
    with pytest.raises(KeyError, match="widht"):
        replace(Box(2), widht=3)


def test_a_fighter_that_keeps_growing_remembers_only_so_much():
    [fighter] = ready_company(1, 1)
    max_vit(fighter, BOOK)
    for vit in range(1, 3 * MOST_MAKEUPS):
        grown = replace(fighter.character, stats=fighter.character.stats | {Stat.VIT: vit})
        assert max_vit(replace(fighter, character=grown), BOOK) == vit
    assert len(fighter._past_answers) <= MOST_MAKEUPS + 1


def test_the_tiles_that_a_side_holds_stay_true_though_units_share_one():
    dice, battle = random.Random(0), Field("A B . / 1 2 .").battle
    for _ in range(300):
        tile, presence = (
            Tile(dice.randrange(2), dice.randrange(3)),
            dice.choice(["standing"] * 9 + ["carried"]),
        )
        battle = battle.with_unit(replace(dice.choice(battle.units), tile=tile, presence=presence))
        on_top = {unit.tile: unit.side for unit in battle.units if unit.presence == "standing"}
        assert {tile: side for side, area in battle.held.items() for tile in tiles_of(area)} == on_top


@pytest.mark.parametrize("key", ["gate", "ziggurat"])
def test_all_through_a_battle_what_is_kept_equals_what_is_worked_out_afresh(key):
    ready = READY_MAPS[key]
    battle = begin(ready.plan, BOOK, ready_company(5, ready.level), BESTIARY.values()).battle
    for step in steps(battle, BOOK, 1):
        kept, fresh = step.battle, dataclasses.replace(step.battle)
        assert (kept.by_id, kept.held, kept.has_unmet) == (fresh.by_id, fresh.held, fresh.has_unmet)
        assert list(kept.standing.items()) == list(fresh.standing.items())
        assert kept.has_captives == fresh.has_captives
        for unit in kept.units:
            assert kept.named(unit.name) is fresh.named(unit.name)
            anew = dataclasses.replace(unit.fighter, character=dataclasses.replace(unit.fighter.character))
            assert current(unit.fighter, BOOK) == current(anew, BOOK)
            assert usable_arms(unit, BOOK) == usable_arms(dataclasses.replace(unit, fighter=anew), BOOK)
    assert pickle.loads(pickle.dumps(kept)) == kept
