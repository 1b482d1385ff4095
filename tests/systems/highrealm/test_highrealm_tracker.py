from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from akkad.rules.refusal import Refusal
from akkad.systems.entries import faults
from akkad.systems.highrealm.commands import (
    Act,
    Adjust,
    AttackUnit,
    Delay,
    Join,
    Leave,
    Move,
    NextTurn,
    Rewrite,
    SetStates,
    WinTies,
)
from akkad.systems.highrealm.strike import Guard, Senses
from akkad.systems.highrealm.tracker import Tracker, enlist, settle
from tests.characters import Scripted
from tests.systems.cast import Recording, knight

NEXT = NextTurn()


def foe(name, initiative):
    return Join(name=name, initiative=initiative, max_hp=30, movement=4, max_stamina=20, accuracy=9, dodge=10)


def run(tracker, *commands, dice=()):
    scripted = Scripted(*dice)
    for command in commands:
        tracker = command.apply(tracker, scripted)[0]
    return tracker


def battle(*commands, dice=(), **changes):
    """Ada and the Orc are at initiative 10, and the Rat at 4. It is Ada's turn."""
    tracker = enlist(run(Tracker(), foe("Rat", 4), foe("Orc", 10)), "Ada", knight(**changes))[0]
    return run(tracker, NEXT, *commands, dice=dice)


def turns(tracker, count):
    taken = []
    for _ in range(count):
        taken.append(f"{tracker.round} {tracker.acting}")
        tracker = run(tracker, NEXT)
    return taken


def test_the_count_runs_down_and_players_win_ties():
    assert turns(battle(), 4) == ["1 Ada", "1 Orc", "1 Rat", "2 Ada"]


def test_the_gm_orders_equals_but_players_stay_ahead():
    assert turns(battle(foe("Imp", 10), WinTies("imp")), 5) == ["1 Ada", "1 Imp", "1 Orc", "1 Rat", "2 Ada"]


def test_lowering_initiative_lasts_one_round_and_0_skips_the_turn():
    assert turns(battle(Delay("Ada", 3)), 4) == ["1 Orc", "1 Rat", "1 Ada", "2 Ada"]
    assert turns(battle(Delay("Orc", 0)), 4) == ["1 Ada", "1 Rat", "2 Ada", "2 Orc"]


def test_initiative_is_only_lowered_and_only_before_acting():
    with pytest.raises(Refusal, match="Choose a lower one"):
        battle(Delay("Rat", 5))
    with pytest.raises(Refusal, match="already acted"):
        battle(Move(1), Delay("Ada", 3))


def test_being_slowed_lasts_and_gives_no_second_turn():
    slowed = battle(NEXT, Adjust("Ada", initiative=-8))
    assert turns(slowed, 5) == ["1 Orc", "1 Rat", "2 Orc", "2 Rat", "2 Ada"]


def test_stamina_returns_once_a_round_at_the_units_own_turn():
    assert battle(stamina_spent=50).unit("Ada").stamina.left == 20
    assert battle(Delay("Ada", 9), NEXT, stamina_spent=50).unit("Ada").stamina.left == 20
    assert NEXT.apply(battle(Move(3), NEXT, NEXT), Scripted())[1] == [
        "Round 2 begins.",
        "Count 10: Ada takes a turn and regains 6 stamina (50/50).",
    ]


def test_movement_may_be_split_but_not_exceeded():
    moved = battle(Move(2), Act("Shout", stamina=5), Move(3, extra=4))
    assert moved.unit("Ada").stamina.left == 50 - 4 - 5 - 10
    with pytest.raises(Refusal, match="0 spaces of movement left"):
        run(moved, Move(1))
    with pytest.raises(Refusal, match="takes 4 stamina, with 3 left"):
        battle(Act("Lift", stamina=47), Move(2))


def test_an_attack_uses_the_targets_states_and_the_fallen_get_no_turn():
    ready = battle(SetStates("Orc", Guard.CAUTIOUS))
    assert AttackUnit("Orc").odds(ready).of("Hit", "Critical hit") == Fraction(14, 20)
    after, told = AttackUnit("Orc").apply(ready, Scripted(7, 1))
    assert told[0] == "Ada attacks Orc for 10 stamina (40 left)."
    assert told[-1] == "Orc loses 30 HP (0/30) and is out of the fight."
    assert turns(after, 3) == ["1 Ada", "1 Rat", "2 Ada"]
    with pytest.raises(Refusal, match="Orc is out of the fight"):
        AttackUnit("Orc").odds(after)


def test_attacks_are_numbered_so_that_moving_first_changes_no_die():
    dice = Recording()
    AttackUnit("Rat").apply(AttackUnit("Orc").apply(battle(Move(1)), dice)[0], dice)
    assert [purpose for _, purpose in dice.asked] == [
        "attack 1/hit",
        "attack 1/damage",
        "attack 2/hit",
        "attack 2/damage",
    ]


@pytest.mark.parametrize("senses", [Senses.DAZED, Senses.UNCONSCIOUS])
def test_the_senseless_cannot_act(senses):
    with pytest.raises(Refusal, match=f"Ada is {senses.lower()} and cannot act"):
        battle(SetStates("Ada", senses=senses), Move(1))


def test_the_furious_attack_only_the_object_of_their_fury_while_it_is_there():
    furious = battle(SetStates("Ada", furious_at="orc"))
    with pytest.raises(Refusal, match="Ada is furious at Orc"):
        AttackUnit("Rat").odds(furious)
    assert run(furious, Leave("Orc"), AttackUnit("Rat"), dice=[2]).attacks == 1


def test_the_turn_passes_on_when_its_unit_leaves():
    assert battle(Leave("Ada")).acting == "Orc"
    assert battle(Leave("Orc"), Leave("Rat"), Leave("Ada")).acting == ""


def test_nobody_acts_before_the_first_turn_and_names_are_not_shared():
    with pytest.raises(Refusal, match="Add a combatant first"):
        run(Tracker(), NEXT)
    with pytest.raises(Refusal, match="nobody's turn"):
        run(Tracker(), foe("Rat", 4), Move(1))
    with pytest.raises(Refusal, match="Orc is already in this battle"):
        battle(foe("ORC", 1))


def test_a_battle_survives_json_and_settles_onto_the_sheet():
    fought = battle(Act("Ward", essence=4), NEXT, AttackUnit("Ada"), dice=[10, 6])
    adapter = TypeAdapter(Tracker)
    assert adapter.validate_json(adapter.dump_json(fought)) == fought
    assert settle(knight(), fought.unit("Ada")) == knight(wounds=11, stamina_spent=10, essence_spent=4)


@pytest.mark.parametrize(
    ("lost", "most", "left", "ending"),
    [
        (30, 80, 0, ", and is still out of the fight"),
        (10, 80, 70, ""),
        (10, 5, 0, ", and is now out of the fight"),
    ],
)
def test_new_health_points_raise_no_fallen_foe_and_are_told_with_the_old(lost, most, left, ending):
    rewrite = Rewrite(unit="Orc", **vars(foe("Orc", 10)) | {"max_hp": most})
    after, told = rewrite.apply(battle(Adjust(unit="Orc", hp=-lost)), Scripted())
    assert after.unit("Orc").hp.left == left
    assert told == [f"Orc has Health Points changed from 30 to {most}{ending}."]


@pytest.mark.parametrize("value", [None, [], {}, float("nan")])
def test_no_fault_is_told_in_the_validators_words(value):
    found = faults(AttackUnit, dict.fromkeys(("target", "unaware", "stamina", "force"), value))
    assert len(found) == 4
    assert "Input" not in " ".join(found)
