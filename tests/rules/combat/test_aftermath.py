from decimal import Decimal

import pytest

from akkad.rules.combat.experience import healing_xp, reward, spell_xp
from akkad.rules.combat.fighter import current
from akkad.rules.combat.healing import heal
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.combat.upkeep import end_phase, start_phase
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import BOOK
from tests.characters import Scripted
from tests.rules.combat.arena import Loaded, engage, play, unit

BARE = unit(holds=None)


def rated(rate, **more):
    return unit(holds=None, flags={"exp_rate": Decimal(rate)}, **more)


@pytest.mark.parametrize(
    ("defender", "dice", "expected"),
    [
        (unit(), {}, (10 + 4, 10 + 4)),
        (rated("1.15"), {}, (11, 4)),
        (rated("0.01"), {}, (1, 4)),
        (rated("1.5", vit=3), {}, (90, 0)),
        (BARE, {"strike 1/hit": 100}, (1, 0)),
        (unit(flags={"defense": 20, "earns_xp": False}), {}, (1 + 4, 0)),
    ],
)
def test_experience(defender, dice, expected):
    assert tuple(side.earned.xp for side in play(unit(), defender, dice).sides) == expected


def test_casting_earns_less_with_level_but_never_nothing():
    assert (healing_xp(5, 11, 7), spell_xp(20, 9), spell_xp(20, 90)) == (5 + 16 - 2, 17, 1)


def test_weapon_xp_is_one_a_hit_or_two_for_a_quick_learner():
    dice = {"strike 1/Quick Learner": 45, "strike 3/Quick Learner": 46}
    assert play(unit("Quick Learner", SPD=13), BARE, dice).attacker.earned.weapon_xp == {"blades": 3}
    assert play(unit(SPD=13), BARE, dice | {"strike 3/hit": 100}).attacker.earned.weapon_xp == {"blades": 1}


def test_a_level_raises_current_vit_with_the_maximum():
    grown, told = reward(unit(vit=7, xp=95), BOOK, Result(10), Scripted(50, *[51] * 6))
    assert (grown.vit, grown.character.level, told) == (8, 2, ["gains 10 XP and reaches level 2"])


def mend(caster, target):
    caster, target = engage(caster, target).fighters
    return heal(caster, [target], BOOK, Loaded())


def test_communal_healing_shares_a_quarter_of_what_was_restored():
    assert mend(unit("Communal Healing", holds="Mend", vit=5), unit(vit=19)).caster.vit == 7
    assert mend(unit(holds="Mend", vit=5), unit(vit=19)).caster.vit == 5


@pytest.mark.parametrize(("spell", "cause"), [("Heal", "wounded target"), ("Flame", "no healing spell")])
def test_a_pointless_heal_is_refused(spell, cause):
    with pytest.raises(Refusal, match=cause):
        mend(unit(holds=spell), unit())


def rounds(fighter, count, terrain="clear"):
    for _ in range(count):
        fighter = end_phase(start_phase(fighter, BOOK, terrain)[0], BOOK)
    return fighter


def test_invigoration_heals_at_three_phase_starts():
    [target] = mend(unit(holds="Invigoration", SRT=9), unit(vit=1)).targets
    assert (target.vit, rounds(target, 5).vit) == (1, 13)


def test_poison_bites_three_times_counting_from_the_next_phase():
    poisoned = end_phase(unit(statuses=[INFLICTED["poison"]]), BOOK)
    assert rounds(poisoned, 5).vit == 15


def test_a_fort_and_mystic_vigor_heal_before_poison():
    assert rounds(unit("Mystic Vigor", vit=1, statuses=[INFLICTED["poison"]]), 1, "fort").vit == 1 + 6 + 3 - 5
    assert rounds(unit(vit=1), 1).vit == 1


def test_a_fading_status_steps_to_nothing():
    swarmed = unit(statuses=[INFLICTED["swarm"]])
    assert [current(rounds(swarmed, turns), BOOK).stats["SPD"] for turns in (0, 2, 5)] == [1, 3, 6]
    assert rounds(swarmed, 5).statuses == ()


def test_the_same_status_never_stacks_and_the_stronger_stays():
    guarded = unit().with_status(Status("Bulwark", {"DEF": 5})).with_status(Status("Bulwark", {"DEF": 3}))
    assert current(guarded.with_status(Status("Iron Nuts", {"DEF": 5})), BOOK).defense.value == 10


def test_frost_leaves_one_movement_and_fear_none():
    frozen = unit(statuses=[Status("Frostbitten", {"MVT": -9})])
    assert current(frozen, BOOK).movement.value == 1
    assert current(frozen.with_status(Status("Afraid", effect="rooted")), BOOK).movement.value == 0
