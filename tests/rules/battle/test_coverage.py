import re
from pathlib import Path

from akkad.rules.catalogue import GEAR, TRAITS
from akkad.rules.terms import Kind
from tests.rules.battle import test_commands, test_items, test_movement, test_spells, test_traits

MODULES = (test_commands, test_items, test_movement, test_spells, test_traits)
COVERED = {
    name for module in MODULES for test in vars(module).values() for name in getattr(test, "covers", ())
}
# With a word from the name of its test.
BETWEEN_BATTLES = {
    "Nose to the Grindstone": "grindstone",
    "Bargain": "bargain",
    "Scavenger": "scavenger",
    "Mystical Musing": "musing",
    "Untapped Potential": "untapped",
}


def test_every_spell_item_and_trait_has_a_test_of_its_effect_on_the_map():
    names = {gear.name for gear in GEAR if gear.kind in (Kind.SPELL, Kind.ITEM)}
    names |= {trait.name for trait in TRAITS}
    assert names - COVERED == BETWEEN_BATTLES.keys()


def test_the_traits_that_act_between_battles_have_tests_elsewhere():
    sources = (path.read_text(encoding="utf-8") for path in Path(__file__).parents[2].rglob("test_*.py"))
    names = " ".join(name for source in sources for name in re.findall(r"def (test_\w+)", source))
    assert [trait for trait, word in BETWEEN_BATTLES.items() if word not in names] == []
