"""Names that differ by a plural, and sums as the log words them."""

import pytest

from akkad.rules.refusal import Refusal
from akkad.systems.highrealm.commands import Adjust
from akkad.systems.highrealm.game import GAME as HIGHREALM
from akkad.systems.highrealm.results import TrainSkill
from akkad.systems.highrealm.rolls import Attack, Defend
from akkad.systems.highrealm.strike import Force
from akkad.systems.highrealm.tracker import Tracker
from akkad.systems.kidou.health import TakeWounds
from akkad.systems.kidou.results import Learn
from tests.systems.cast import knight, reaper
from tests.systems.highrealm.test_highrealm_tracker import foe, run


def test_guards_may_fight_beside_a_guard_and_each_answers_to_its_own_name():
    tracker = run(
        Tracker(), foe("Guard", 4), foe("Guards", 4), Adjust("guards", hp=-5), Adjust("GUARD", hp=-1)
    )
    assert [(unit.name, unit.wounds) for unit in tracker.units] == [("Guard", 1), ("Guards", 5)]
    with pytest.raises(Refusal, match="Guards is already in this battle"):
        run(tracker, foe("guards", 4))


def test_spells_and_items_may_differ_by_a_plural():
    learned = Learn("Fireballs").apply(Learn("Fireball").apply(reaper())[0])[0]
    assert [known.name for known in learned.techniques] == ["Fireball", "Fireballs"]
    assert HIGHREALM.check(knight(assets=[{"name": "Arrow"}, {"name": "Arrows"}])).legal


def test_a_skill_still_answers_to_its_plural():
    trained = TrainSkill("swords").apply(knight(skills=[{"name": "Sword", "points": 1}]))[0]
    assert [(skill.name, skill.points) for skill in trained.skills] == [("Sword", 2)]


def test_the_turns_to_revive_do_not_run_into_their_formula():
    telling = TakeWounds(wounds=40, def_roll=0, last_blow=1).resolve(reaper()).telling
    assert telling[-1] == "Revives with 1 HP after Base 2 + 10 (from (30 − Survive) ÷ 3) = 12 turns."


def test_each_bonus_is_its_own_part_of_an_attack_and_of_a_defense():
    gear = [
        {"name": "Staff", "attack": 6, "magical_attack": 3, "defense": 2},
        {"name": "Axe", "attack": 9, "active": False},
    ]
    hero = knight(STR=14, assets=gear)
    physical, magical = (Attack(dodge=0, force=force).odds(hero) for force in (Force.PHYSICAL, Force.MAGICAL))
    assert physical.totals["Attack"].parts == (("Strength", 14), ("Staff", 6), ("Base", 20))
    assert magical.totals["Attack"].parts == (("Magical Power", 4), ("Staff", 3), ("Base", 20))
    assert Defend(accuracy=0).odds(hero).totals["Defense"].parts == (("Defense", 15), ("Staff", 2))
