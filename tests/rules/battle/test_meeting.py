from dataclasses import replace

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.orders import Order
from akkad.rules.battle.overrides import add_enemy
from akkad.rules.battle.phases import resolve_order, resolve_phase
from akkad.rules.battle.plan import Placement
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.tiles import read_tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Loaded, go, who

HERO = replace(who(), id="hero", name="Hero")


def opening(*lines, salt="pepper"):
    plan = read_plan("\n".join(["@ . . . . . . . . . . .", ". . . . . . . . . . . .", *lines]))
    return begin(plan, BOOK, [HERO], BESTIARY.values(), salt=salt)


def foes(step):
    return {str(unit.tile): unit.name for unit in step.battle.units[1:]}


def test_in_plain_sight_foes_are_numbered_and_lettered_in_the_order_of_the_map():
    units = opening("Enemy A-9, A-3: Bandit", "Enemy A-5: Archer").battle.units[1:]
    assert [(unit.id, unit.name) for unit in units] == [
        ("e1", "Bandit A"),
        ("e2", "Bandit B"),
        ("e3", "Archer"),
    ]


def test_neither_the_id_nor_the_name_of_a_foe_in_sight_tells_of_those_unseen():
    alone = opening("Fog: 2", "Enemy A-3: Bandit")
    among = opening("Fog: 2", "Enemy A-9: Bandit", "Enemy A-3: Bandit", "Enemy B-2: Bandit, round 4")
    assert view(alone, BOOK) == view(among, BOOK)
    assert foes(among) == {"A-9": "Bandit 1", "A-3": "Bandit", "B-2": "Bandit 2"}


def test_foes_are_lettered_as_they_are_met_and_keep_their_ids():
    before = opening("Fog: 2", "Enemy A-12, A-6, B-5: Bandit").battle
    after = resolve_order(before, BOOK, Order("hero", (go("A-4"),)), Loaded())
    assert foes(after) == {"A-12": "Bandit 1", "A-6": "Bandit A", "B-5": "Bandit B"}
    assert list(after.battle.by_id) == list(before.by_id)


def test_a_foe_that_walks_into_sight_is_told_of_by_its_new_name():
    battle = resolve_phase(
        opening("Fog: 2", "Enemy B-2, A-6, A-12: Bandit").battle, BOOK, [], Loaded()
    ).battle
    step = resolve_order(battle, BOOK, Order(battle.standing[read_tile("A-6")].id, (go("A-3"),)), Loaded())
    assert [event.text for event in view(step, BOOK).events] == ["Bandit B moves to A-3.", "Bandit B waits."]


def test_an_enemy_that_the_gm_brings_into_sight_takes_the_next_id_and_letter_that_the_company_knows():
    battle = opening("Fog: 2", "Enemy A-2, A-3, A-9, A-10: Bandit").battle
    step = add_enemy(battle, BOOK, Placement(read_tile("B-2"), "Bandit"), BESTIARY["bandit"], "More.")
    assert (step.battle.units[-1].id, step.battle.units[-1].name) == ("e3", "Bandit C")


def test_the_id_of_a_foe_out_of_sight_cannot_be_worked_out_without_the_salt():
    ids = [opening("Fog: 2", "Enemy A-9: Bandit", salt=salt).battle.units[1].id for salt in ("a", "b", "")]
    assert (ids[0] != ids[1], ids[2]) == (True, "e1")
