from dataclasses import replace

import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.planning import options, question, sentence
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.teamwork import resolves_on_posting
from akkad.rules.battle.threat import threats
from akkad.rules.catalogue import GEAR, Gear, Scale
from akkad.rules.combat.status import INFLICTED
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import rulebook
from akkad.rules.terms import Kind, Mastery, Stat
from tests.rules.battle.field import Field, Loaded, attack, cast, who

ORIGINALS = {gear.name: gear for gear in GEAR if gear.kind in (Kind.SPELL, Kind.ITEM)}
SPELL = Gear("", Kind.SPELL, 20, mastery=Mastery.MYSTICISM, might=8, accuracy=85, farthest=2)
HOMEBREW = rulebook(
    [
        replace(SPELL, name="Bone Spear", life_cost=3),
        replace(
            SPELL,
            name="Balm",
            mastery=Mastery.THEURGY,
            use="heal",
            as_melee=True,
            power=Scale(Stat.SRT, plus=3),
            xp=5,
        ),
    ]
)
YARD = ". . + . . . / . B A . . . / . C 1 2 . . / . . 3 4 . 5"


def played(name, book):
    """Two rounds that open with the piece's first use, and what is seen and suggested before them."""
    mighty = who(name, "Flame", book=book, SRT=12, MND=12, vit=9)
    field = Field(YARD, "Chest B-3: 10 AU", book, A=mighty, B=who(vit=2), C=who(vit=2), foe5=mighty)
    for mark in "AB":
        field.afflict(mark, INFLICTED["poison"])
    battle = field.battle
    uses = [
        each for each in options(battle, book, Order("A")) if each.action.piece == "1" and not each.reason
    ]
    order = Order("A").then(next(each for each in uses if each.action.command != "club").action)
    while asked := question(battle, book, order):
        order = order.picking(asked.choices[0].value)
    foreseen = (threats(battle, book, "Company").keys(), resolves_on_posting(battle, book, order))
    field.take(resolve_phase(battle, book, [order], Loaded()))
    suggested = suggest(field.battle, book)
    after = field.next_phase(2).battle
    units = [(unit.tile, unit.fighter.vit, unit.fighter.statuses, field.xp(unit.id)) for unit in after.units]
    outcome = (order, foreseen, suggested, units, after.ground, after.zones, after.omens)
    return outcome, sentence(battle, book, order)


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_copy_of_a_spell_or_item_does_on_the_map_what_its_original_does(name):
    book = rulebook([replace(ORIGINALS[name], name="Heirloom", aliases=(), family="", based_on=name)])
    (copied, said), (original, _) = played("Heirloom", book), played(name, book)
    assert copied == original
    # These four are told by a verb of their own.
    assert "Heirloom" in said or name in ("Warp", "Scatter", "Blink", "Dimension Door")


def test_a_homebrew_healing_spell_heals_by_its_own_numbers():
    field = Field("A . B", book=HOMEBREW, A=who("Balm", book=HOMEBREW, SRT=6), B=who(vit=2)).do(
        "A", cast("B")
    )
    # 6 + 3 restored; 5 + 1.5 x 9 XP.
    assert (field["B"].vit, field.xp("A"), field.carried("A")) == (11, 18, [("Balm", 19)])


def grave(vit):
    caster = who("Bone Spear", book=HOMEBREW, traits=["Unspeakable Act"], MND=6, vit=vit)
    return Field("A . 1", book=HOMEBREW, A=caster)


def test_grave_magick_costs_vit_and_no_condition():
    field = grave(10).do("A", attack("1"))
    assert (field.vit("A1"), field.carried("A")) == ([10 - 3, 30 - 14], [("Bone Spear", 20)])


def test_grave_magick_cannot_take_its_casters_last_vit():
    with pytest.raises(Refusal, match="costs 3 VIT"):
        grave(3).do("A", attack("1"))
