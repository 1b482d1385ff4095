from akkad.rules.catalogue import GEAR
from akkad.rules.terms import Kind
from tests.rules.battle import test_commands, test_items, test_movement, test_spells, test_traits

MODULES = (test_commands, test_items, test_movement, test_spells, test_traits)
COVERED = {
    name for module in MODULES for test in vars(module).values() for name in getattr(test, "covers", ())
}


def test_every_spell_and_item_has_a_test_of_its_effect_on_the_map():
    assert {gear.name for gear in GEAR if gear.kind in (Kind.SPELL, Kind.ITEM)} <= COVERED
