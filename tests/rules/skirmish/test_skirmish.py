"""Fights without a map. Each scene is also played on a map, and the two must agree."""

import pytest

from akkad.rules.catalogue import GEAR
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.situation import Situation
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.rules.skirmish import acts
from akkad.rules.skirmish.casting import aim_of, cast, is_cast, may_target
from akkad.rules.skirmish.state import Skirmish
from tests.rules.battle import field as grid
from tests.rules.battle.field import Field, Loaded, who

SWORD = "Bronze Short Sword*"


def off_the_map(field):
    sides = [
        {unit.id: unit.fighter for unit in field.battle.units if unit.is_character is own}
        for own in (True, False)
    ]
    return Skirmish(*sides, BOOK, lambda unit: Loaded())


def standing(fighters):
    """All but the ids of what was found."""
    return {
        each.id: (
            each.vit,
            each.statuses,
            each.character.level,
            each.character.xp,
            each.character.weapon_xp,
            [(piece.name, piece.condition) for piece in each.character.gear],
        )
        for each in fighters
    }


def agree(skirmish, field):
    assert standing(skirmish.fighters.values()) == standing(unit.fighter for unit in field.battle.units)
    return field


def told(skirmish):
    return " ".join(passage.text for passage in skirmish.public)


@pytest.mark.parametrize(
    ("spell", "picks", "targets", "xp"),
    [
        ("Bulwark", "B", "B", 20),
        ("Ward", "B", "B", 23),
        ("Protection", "", "B", 25),
        ("Barrier", "", "B", 27),
        ("Battle Cant", "", "B", 22),
        ("Phase", "", "", 18),
        ("Restore", "B", "B", 23),
        ("Slumber", "1", "1", 20),
        ("Baffle", "1", "1", 20),
        ("Word of Zuzu", "1", "1", 25),
        ("Word of Zuzu", "B", "B", 25),
        ("Creeping Shade", ["A-4"], "12", 15),
        ("Fortify", "", "B", 29),  # 5 + 16 VIT x 1.5
    ],
)
def test_a_support_spell_does_what_it_does_on_a_map(spell, picks, targets, xp):
    field = Field("B A 1 2", A=who(spell, SRT=6, MND=6), B=who(vit=10)).afflict("B", INFLICTED["blind"])
    skirmish = off_the_map(field)
    cast(skirmish, "A", "1", targets, Loaded())
    assert agree(skirmish, field.do("A", grid.cast(*picks))).xp("A") == xp


@pytest.mark.parametrize(
    ("spell", "picks", "targets", "vits", "xp"),
    [
        ("Scorch", ["A-2"], "1B2", [22, 22, 0], 68),  # 8 each: 8 XP, nothing for the ally, and a kill
        ("Gloom", [], "1B2", [16, 16, 0], 74),
        ("Reverent Rain", [], "12", [27, 30, 0], 63),
    ],
)
def test_an_area_spell_strikes_all_and_is_paid_for_once(spell, picks, targets, vits, xp):
    field = Field("A 1 B 2", A=who(spell, SRT=6, MND=6), foe2=who(vit=3))
    skirmish = off_the_map(field)
    cast(skirmish, "A", "1", targets, Loaded())
    agree(skirmish, field.do("A", grid.attack(*picks)))
    assert (field.vit("1B2"), field.xp("A")) == (vits, xp)
    assert field.carried("A") == [(spell, BOOK.gear[spell].condition - 1)]


def test_an_area_spell_minds_the_terrain_of_each_target():
    skirmish = off_the_map(Field("A 1 2", A=who("Scorch")))
    cast(skirmish, "A", "1", "12", Loaded(75), {"1": "forest"})  # hit 80, and 70 in the forest
    assert [skirmish[unit].vit for unit in "12"] == [30, 28]


@pytest.mark.parametrize("spell", [gear for gear in GEAR if is_cast(gear)], ids=lambda gear: gear.name)
def test_every_spell_that_is_not_an_attack_can_be_cast(spell):
    field = Field("A B 1", A=who(spell.name, SRT=6), B=who(vit=1)).afflict("B", INFLICTED["blind"])
    skirmish = off_the_map(field)
    targets = [unit for unit in "1B" if may_target(aim_of(spell), False, unit == "1")][:1]
    cast(skirmish, "A", "1", targets, Loaded())
    assert skirmish["A"].character.gear[0].condition == spell.condition - 1
    assert skirmish["A"].character.xp > 0


@pytest.mark.parametrize(
    ("spell", "targets", "why"),
    [
        ("Heal", "1", "for the caster's allies"),
        ("Slumber", "B", "for the caster's foes"),
        ("Bulwark", "BC", "one ally at a time"),
        ("Bulwark", "", "Tick whom"),
        ("Phase", "B", "its caster alone"),
        ("Restore", "B", "no harmful effect"),
        ("Flame", "1", "for an attack"),
    ],
)
def test_a_cast_that_the_rules_forbid_says_why(spell, targets, why):
    with pytest.raises(Refusal, match=why):
        cast(off_the_map(Field("A B C 1", A=who(spell, SRT=6))), "A", "1", targets, Loaded())


def test_invigoration_pays_a_communal_healer_a_quarter_of_the_phases_ticks():
    healer = who("Invigoration", traits=["Communal Healing"], SRT=6, vit=10)
    field = Field("B A C . 1", A=healer, B=who(vit=1), C=who(vit=1))
    skirmish = off_the_map(field)
    cast(skirmish, "A", "1", "BC", Loaded())
    for of_company in (False, True):
        acts.begin_phase(skirmish, of_company)
    agree(skirmish, field.do("A", grid.cast()).next_phase(2))
    assert (field.vit("ABC"), field.xp("A")) == ([11, 4, 4], 12 + 4 + 4)


def test_a_wait_lasts_until_the_waiters_next_phase():
    field = Field("A 1", A=who(traits=["Unyielding", "Slippery"]))
    skirmish = off_the_map(field)
    acts.wait(skirmish, ["A"])
    acts.begin_phase(skirmish, of_company=False)
    assert agree(skirmish, field.next_phase()).numbers("A").defense.value == 5
    acts.begin_phase(skirmish, of_company=True)
    assert agree(skirmish, field.next_phase())["A"].statuses == ()


def test_a_kill_stirs_revenge_clears_the_body_and_gives_the_killer_what_fits():
    victim = who(vit=1, flags={"drops": ("Torch", "Mine")})
    field = Field("A 1 2", A=who(SWORD, *["Torch"] * 3), foe1=victim, foe2=who(traits=["Revenge"]))
    skirmish = off_the_map(field.afflict("1", Status("Marked")))
    acts.attack(skirmish, Engagement(skirmish["A"], skirmish["1"], BOOK, Situation()), Loaded(), ["2"])
    agree(skirmish, field.do("A", grid.attack("1")))
    assert (len(field.carried("A")), field.numbers("2").stats["MGT"], field["1"].statuses) == (5, 2, ())
    assert [piece.name for piece in (*skirmish.spoils, *field.battle.spoils)] == ["Mine", "Mine"]


def test_a_meteors_splash_falls_on_those_beside_the_target():
    field = Field("A . . 1 2 / . . . B .", A=who("Meteor*", MND=4))
    skirmish = off_the_map(field)
    acts.attack(skirmish, Engagement(skirmish["A"], skirmish["1"], BOOK, Situation(3)), Loaded(), "2B")
    agree(skirmish, field.do("A", grid.attack("1")))
    assert (field.vit("12B"), field.xp("A")) == ([19, 25, 25], 16)


def test_no_number_of_a_hidden_fighter_is_told():
    field = Field("A 1", A=who("Reverent Rain", SRT=6), foe1=who(flags={"hidden": True}))
    skirmish = off_the_map(field.afflict("1", INFLICTED["poison"]))
    cast(skirmish, "A", "1", "1", Loaded())
    acts.begin_phase(skirmish, of_company=False)
    assert told(skirmish).startswith("Reverent Rain hits Foe 1 for 3. ")
    assert told(skirmish).endswith("Poison costs Foe 1 VIT.")
    assert not any(passage.arithmetic for passage in skirmish.public)
