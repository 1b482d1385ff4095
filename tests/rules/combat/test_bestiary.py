import pytest
from pydantic import TypeAdapter

from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.builds import BUILDS
from akkad.rules.combat.engagement import reach_of
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.combat.forecast import forecast
from akkad.rules.combat.status import INFLICTED
from akkad.rules.equipment import loadout
from akkad.rules.rulebook import BOOK
from tests.rules.combat.arena import engage


def attack(attacker, defender):
    weapon = loadout(attacker.character, BOOK).weapon or attacker.flags.natural_weapon.gear
    return forecast(engage(attacker, defender, distance=reach_of(weapon, attacker.character.stats)[0]))


@pytest.mark.parametrize("enemy", BESTIARY.values(), ids=BESTIARY)
def test_every_ready_build_can_hurt_a_template_and_is_unlikely_to_die_of_one_attack(enemy):
    assert not loadout(enemy.character, BOOK).faults
    assert all(piece.name in BOOK.gear for piece in enemy.character.gear)
    for build in BUILDS.values():
        hero, foe = fresh_fighter("hero", build.label, build.character, BOOK), enemy.fighter(BOOK, "foe")
        assert attack(hero, foe).defender.mean_loss > 2
        assert attack(foe, hero).defender.death < 0.06


def test_a_copy_grows_by_its_average_and_shrinks_back():
    veteran = BESTIARY["bandit"].at_level(11)
    assert list(veteran.character.stats.values()) == [24 + 8, 6 + 5, 3 + 3, 4 + 3, 1, 0, 1 + 2]
    assert veteran.at_level(1) == BESTIARY["bandit"]


def test_enemies_and_fighters_survive_json():
    gallu = BESTIARY["gallu"]
    for kind, value in ((Enemy, gallu), (Fighter, gallu.fighter(BOOK, "g").with_status(INFLICTED["swarm"]))):
        assert TypeAdapter(kind).validate_json(TypeAdapter(kind).dump_json(value)) == value
