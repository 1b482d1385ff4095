"""Every trait changes an outcome: the same scene is played with it and without."""

from dataclasses import replace

import pytest

from akkad.rules import perks
from akkad.rules.battle.tactics import suggest
from akkad.rules.catalogue import TRAITS
from akkad.rules.creation.outfit import purse_budget, slot_budget
from akkad.rules.creation.points import growth_budget
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from tests.characters import Scripted
from tests.rules.battle.field import Field, Loaded, act, attack, cast, go, use, who
from tests.rules.battle.test_traits import ATTACKING, DEFENDING, SWORD

REFUSED = "refused"
GRAVE = rulebook([replace(BOOK.gear["Flame"], name="Wither", life_cost=4)])


def hero(drawing, traits, *pieces, notes="", others=None, **changes):
    return Field(drawing, notes, A=who(*pieces, traits=traits, **changes), **others or {})


def chosen_target(traits, vit):
    """Of two who are otherwise alike, a foe picks the weaker. B has 29 VIT."""
    field = hero("A 1 B", traits, vit=vit, others={"B": who(vit=29), "foe1": who(SWORD)})
    return suggest(field.next_phase().battle, BOOK)[0].actions[-1].picks[0]


def ground_sword(traits):
    smith = perks.use(who(SWORD, traits=traits).character, perks.GRINDSTONE, 1)
    worn = replace(smith.gear[0], condition=5)
    return perks.grind(worn, BOOK.gear[worn.name], perks.grindstone_points(smith).value).condition


def tome(traits):
    writer = perks.use(who(traits=traits, MND=5).character, perks.MUSING, 1)
    return perks.muse(writer, BOOK, BOOK.gear["Flame"])[0].tomes


def find(traits):
    finder = perks.use(who(traits=traits, LUK=10).character, perks.SCAVENGER, 1)
    return perks.scavenge(finder, BOOK, perks.Finds(), 1, Scripted(30, 1))[1]


def rallied(traits):
    rally = [f"{name} (MGT)" for name in traits]
    return hero("A B", rally).do("A", act("rally", "B")).numbers("B").stats["MGT"]


def tutored(traits):
    field = hero("A B 1", traits, others={"B": who(SWORD)})
    return field.do("A", act("tutor", "B")).do("B", attack("1")).xp("B")


def inspired(traits):
    field = hero("A B 1", traits, others={"B": who(SWORD)}).do("A", act("wait"))
    return field.do("B", attack("1"), dice=Loaded(90))["1"].vit


def avenging(traits):
    field = hero("A B 1", traits, others={"B": who(vit=1), "foe1": who(SWORD)})
    return field.next_phase().do("1", attack("B")).numbers("A").stats["MGT"]


def hexed(traits):
    field = hero("A 1", traits, MND=9, others={"foe1": who("Slumber")}).next_phase()
    return field.do("1", cast("A"), dice=Loaded(45))["A"].under("sleep")


def daunting(traits):
    field = hero("A 1", traits, others={"foe1": who(SWORD)}).next_phase()
    return field.do("1", attack("A"), dice=Loaded(71))["A"].vit


def grave_magick(traits):
    field = Field("A 1", book=GRAVE, A=who("Wither", traits=traits, book=GRAVE))
    return field.do("A", attack("1")).vit("A1")


def feared(traits):
    field = hero("A 1", traits, "Flame", SKI=10).do("A", attack("1"), dice=Loaded(crit=5))
    return field.next_phase().numbers("1").movement.value


LONG = "A . . . . . . . ."
# The scene, given the hero's traits; then what comes of it with the trait, and without.
SCENES = {
    "Burglary": (
        lambda t: (
            hero("A 1", t, SPD=1, others={"foe1": who("Torch")}).do("A", act("steal", "1", "1")).carried("A")
        ),
        [("Torch", 3)],
        REFUSED,
    ),
    "Locksmith": (lambda t: hero("A +", t).do("A", act("pick-lock", "A-2")).xp("A"), 15, REFUSED),
    "Trapsmith": (lambda t: hero("A .", t, notes="Mine A-2").do("A", go("A-2"))["A"].vit, 30, 15),
    "Nose to the Grindstone": (ground_sword, 15, REFUSED),
    "Inspirational": (inspired, 26, 30),
    "Smite": (lambda t: hero("A 1 .", t).do("A", act("smite", "1")).at("1"), "A-3", REFUSED),
    "Celerity": (lambda t: hero(LONG, t).do("A", go("A-9")).at("A"), "A-9", REFUSED),
    "Provoke": (lambda t: chosen_target(t, 30), "A", "B"),
    "Shade": (lambda t: chosen_target(t, 28), "B", "A"),
    "Mounted": (
        lambda t: hero(". A 1", t, "Bronze Short Spear").do("A", attack("1"), go("A-1")).at("A"),
        "A-1",
        "A-2",
    ),
    "Selfless Shield": (
        lambda t: hero("A B", t).do("A", act("rescue", "B")).battle.unit("B").presence,
        "carried",
        REFUSED,
    ),
    "Graceful Savior": (
        lambda t: hero("A B", ["Mounted", *t], SPD=8).do("A", act("rescue", "B")).numbers("A").stats["SPD"],
        8,
        4,
    ),
    "Force of Will": (hexed, False, True),  # 50 - 3 RES, less 9 more
    "Clean Getaway": (lambda t: hero("A .", t, "Torch").do("A", use(), go("A-2")).at("A"), "A-2", "A-1"),
    "Quick Learner": (
        lambda t: (
            hero("A", t, "Phase").do("A", cast(), dice=Loaded(25))["A"].character.weapon_xp["mysticism"]
        ),
        2,
        1,
    ),
    "Deep Pockets": (lambda t: slot_budget(who(traits=t).character, BOOK).left, 8, 5),
    "Untapped Potential": (lambda t: growth_budget(who(traits=t).character, BOOK).left, 220, 200),
    "Reposition": (lambda t: hero(". A B", t).do("A", act("reposition", "B")).at("B"), "A-1", REFUSED),
    "Tag-In": (lambda t: hero("A B", t).do("A", act("tag-in", "B")).at("B"), "A-1", REFUSED),
    "Draw Back": (lambda t: hero(". A B", t).do("A", act("draw-back", "B")).at("B"), "A-2", REFUSED),
    "Rally": (rallied, 5, REFUSED),
    "Scavenger": (find, 100, REFUSED),
    "Momentum": (lambda t: hero("A . . . . 1", t, SWORD).do("A", go("A-5"), attack("1"))["1"].vit, 24, 26),
    "Mystical Musing": (tome, {"Flame": 6}, REFUSED),
    "Demolisher": (
        lambda t: hero("A x", t, SWORD).do("A", attack("A-2")).battle.ground.rows,
        ("..",),
        (".x",),
    ),
    "Tutoring": (tutored, 6, REFUSED),
    "Regroup": (lambda t: hero("B . . . . . . . . A", t).do("B", go("A-9")).at("B"), "A-9", REFUSED),
    "Bargain": (lambda t: purse_budget(who("Vulnerary (1)", traits=t).character, BOOK).left, 600, 550),
    "Communal Healing": (
        lambda t: hero("A B", t, "Heal", SRT=5, vit=9, others={"B": who(vit=1)}).do("A", cast("B"))["A"].vit,
        12,
        9,
    ),
    "Gamble": (  # hit 100 and crit 5 become 50 and 10
        lambda t: (
            hero("A 1", t, SWORD, SKI=10).do("A", act("gamble", "1", piece="1"), dice=Loaded(10))["1"].vit
        ),
        18,
        REFUSED,
    ),
    "Daunt": (daunting, 30, 26),
    "Juggernaut": (
        lambda t: hero("A 1 2", t, SWORD, others={"foe1": who(vit=1)}).do("A", attack("1", "2"))["2"].vit,
        26,
        30,
    ),
    "Proper Incentive": (
        lambda t: hero("A 1", t, SWORD, aurums=1000).do("A", attack("1"), dice=Loaded(crit=5))["1"].vit,
        18,
        26,
    ),
    "Unspeakable Act": (grave_magick, [26, 27], REFUSED),
    "Divine Speaker": (
        lambda t: hero("A 1", t, "Shine", ranks={}, SRT=6).do("A", attack("1"))["1"].vit,
        25,
        REFUSED,
    ),
    "Arcane Wordsmith": (
        lambda t: hero("A 1", t, "Flame", ranks={}, MND=5).do("A", attack("1"))["1"].vit,
        25,
        REFUSED,
    ),
    "Revenge": (avenging, 2, 0),
    "Fear of the Gods": (feared, 0, 6),
    "Dangerous Sorcery": (lambda t: hero("A . 1 2", t, "Flame").do("A", attack("1"))["2"].vit, 28, 30),
    "Hastened Spell": (lambda t: hero("A 1", t, "Flame", SPD=4).do("A", attack("1"))["1"].vit, 24, 27),
}


def played(scene, traits):
    try:
        return scene(traits)
    except Refusal:
        return REFUSED


@pytest.mark.parametrize("trait", SCENES)
def test_a_trait_changes_what_comes_of_a_scene(trait):
    scene, with_it, without = SCENES[trait]
    assert (played(scene, [trait]), played(scene, [])) == (with_it, without)


def test_every_trait_has_a_scene_or_a_duel_that_it_changes():
    outcomes = {trait: case[-2:] for trait, case in SCENES.items()}
    outcomes |= {duel[0]: duel[-2:] for duel in (*ATTACKING, *DEFENDING)}
    changed = {trait for trait, (with_it, without) in outcomes.items() if with_it != without}
    assert changed == {trait.name for trait in TRAITS}
