import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_order
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.tags import tags_for
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Loaded, go
from tests.rules.battle.test_meeting import opening


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        (["Gericht", "Temple Guard", "Bandit A", "Bandit B"], ["Ge", "TG", "BA", "BB"]),
        (["Kael", "Karn"], ["Ke", "Kr"]),
        (["Spearman A", "Slinger A"], ["SpA", "SlA"]),
        (["Bandit", "Brute A"], ["Bn", "BrA"]),
        (["Al", "Al", "Al"], ["Al", "A1", "A2"]),
        (["Énḫedu", "Иван", "𒀭", ""], ["En", "2", "3", "4"]),
    ],
)
def test_names_that_begin_alike_get_different_tags(names, tags):
    assert tags_for(names) == tags


def test_a_tag_that_is_taken_is_passed_over_whatever_its_case():
    assert tags_for(["Bandit"], taken=["BA"]) == ["Bn"]


def test_a_hundred_of_one_name_all_differ_in_three_letters():
    tags = tags_for(["Bandit"] * 100)
    assert (len({tag.lower() for tag in tags}), max(map(len, tags))) == (100, 3)


def tags(step):
    return {unit.name: unit.tag for unit in view(step, BOOK).battle.units}


def test_a_tag_tells_nothing_of_the_unseen_and_stays_when_they_are_met():
    before = opening("Fog: 2", "Enemy A-6: Bandit, called Karn", "Enemy B-2: Bandit, called Kael")
    after = resolve_order(before.battle, BOOK, Order("hero", (go("A-4"),)), Loaded())
    assert tags(before) == {"Hero": "He", "Kael": "Ka"}
    assert [unit.tag for unit in after.battle.units] == ["He", "Kr", "Ka"]


def test_factions_take_their_banners_in_the_order_that_they_are_seen():
    sides = "Faction: Elam", "Faction: Mari", "Enemy A-6: Bandit, side Elam", "Enemy B-2: Archer, side Mari"
    before = opening("Fog: 2", *sides)
    after = resolve_order(before.battle, BOOK, Order("hero", (go("A-4"),)), Loaded())
    assert (view(before, BOOK).battle.banners, view(after, BOOK).battle.banners) == (
        ("Mari",),
        ("Mari", "Elam"),
    )
