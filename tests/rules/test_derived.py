import pytest

from akkad.rules.attacks import armaments
from akkad.rules.derived import derive
from akkad.rules.equipment import equip, set_riding, unequip, wear
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.characters import ALICIA, ENHEDU, GERICHT, character, gear


def numbers(who, *names):
    derived = derive(who, BOOK)
    return tuple(getattr(derived, name).value for name in names)


def attack(base, piece, **changes):
    [armament] = armaments(character(base, gear=gear(piece), **changes), BOOK)
    found = armament.attack
    return tuple(number and number.value for number in (found.hit, found.damage, found.crit, found.healing))


@pytest.mark.parametrize(
    ("base", "expected"),
    [(ALICIA, (5, 5, 10, 4, 0)), (ENHEDU, (0, 6, 11, 0, 11)), (GERICHT, (5, 1, 9, 4, 2))],
)
def test_the_companions_numbers(base, expected):
    assert (
        numbers(character(base), "weight", "attack_speed", "avoidance", "defense", "resistance") == expected
    )


def test_the_breakdown_is_the_calculation():
    parts = derive(character(GERICHT), BOOK).avoidance.parts
    assert parts == (("SPD", 6), ("LUK", 6), ("SKI 7 ÷ 3", 2), ("WGT", -5))


def test_might_lightens_each_piece_but_never_below_nothing():
    # MGT 15 takes 3 from the sword's 5, and only 2 from the leather's 2.
    assert numbers(character(ALICIA, stats={"MGT": 15}), "weight") == (2,)


def test_weapon_familiarity_lightens_the_weapon_alone_by_rank():
    # Sword 5 - 1 (MGT 6) - 2 (rank C), leather 2 - 1.
    assert numbers(character(ALICIA, traits=["Weapon Familiarity"]), "weight") == (3,)


def test_unequipping_heavy_armor_takes_its_defense_and_gives_back_the_step():
    armored = character(ALICIA, gear=gear("Heavy Armor*"))
    assert numbers(armored, "defense", "movement") == (10, 5)
    assert numbers(unequip(armored, "1"), "defense", "movement") == (0, 6)


def test_movement_traits_add_up_and_the_mount_counts_only_when_ridden():
    swift = character(GERICHT, traits=["Mounted", "Celerity", "Clean Getaway"])
    assert numbers(swift, "movement") == (11,)
    assert numbers(set_riding(swift, BOOK, False), "movement") == (9,)


def test_untethered_needs_empty_hands_and_allows_a_buckler():
    # SPD 6 + LUK 6 + 2 - WGT 1 + Buckler 5, then 15 more or Seep's weight of 3.
    assert numbers(character(GERICHT, traits=["Untethered"], gear=gear("Buckler*", "Seep")), "avoidance") == (
        33,
    )
    assert numbers(
        character(GERICHT, traits=["Untethered"], gear=gear("Buckler*", "Seep*")), "avoidance"
    ) == (15,)


def test_indomitable_adds_seven_without_touching_the_stat():
    tough = character(GERICHT, traits=["Indomitable"])
    assert (numbers(tough, "vitality"), tough.stats["VIT"]) == ((23,), 16)


def test_gear_that_is_equipped_illegally_counts_for_nothing():
    assert numbers(character(GERICHT, gear=gear("Silver Lance*")), "weight") == (0,)


def test_a_weapon_adds_the_wielders_rank_and_a_spell_its_schools_stat():
    assert attack(ALICIA, "Iron Short Sword") == (75 + 13, 6 + 6, 3, None)
    assert attack(GERICHT, "Seep") == (90 + 17 - 10, 5 + 1 - 1, 3, None)
    assert attack(ENHEDU, "Shine") == (75 + 12 - 10, 11 + 1 - 1, 2, None)
    assert attack(ALICIA, "Bronze Curved Sword")[2] == 3 + 5


def test_a_lance_loses_ten_on_foot():
    assert attack(ALICIA, "Bronze Lance")[0] == 70 + 13 - 10 - 10
    assert attack(ALICIA, "Bronze Lance", traits=["Mounted"])[0] == 70 + 13 - 10


def test_spells_that_are_not_plain_attacks_show_their_own_numbers():
    assert attack(ENHEDU, "Heal") == (None, None, None, 18)
    assert attack(ENHEDU, "Reverent Rain") == (None, 5, None, None)
    assert attack(GERICHT, "Blade Wind") == (70 + 17 - 10, 10 // 3 - 1, None, None)
    assert attack(GERICHT, "Slumber") == (None, None, None, None)


def equipped(who):
    return [piece.name for piece in who.gear if piece.equipped]


def test_equipping_a_bow_puts_away_the_sword_and_the_shield():
    who = character(ALICIA, gear=gear("Iron Short Sword*", "Buckler*", "Bronze Short Bow"))
    assert equipped(equip(who, BOOK, "3")) == ["Bronze Short Bow"]


def test_mounting_puts_away_a_short_sword():
    who = character(ALICIA, traits=["Mounted"], dismounted=True)
    assert equipped(set_riding(who, BOOK, True)) == ["Leather & Hide"]


def test_broken_gear_keeps_its_slot_and_a_spent_item_does_not():
    who = wear(wear(character(ALICIA), BOOK, "1", 30), BOOK, "3", 1)
    assert [(piece.condition, piece.equipped) for piece in who.gear] == [(0, False), (10, True)]
    with pytest.raises(Refusal, match="broken"):
        equip(who, BOOK, "1")
    with pytest.raises(Refusal, match="only 10 left"):
        wear(who, BOOK, "2", 11)
