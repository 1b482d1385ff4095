import pytest


@pytest.fixture
def catalogue(caller):
    return caller.get("/api/v1/catalogue").json()


def named(rows, name):
    [row] = [row for row in rows if row["name"] == name]
    return {key: value for key, value in row.items() if key not in ("name", "description")}


def test_it_lists_the_whole_book(catalogue):
    assert {key: len(rows) for key, rows in catalogue.items()} == {"gear": 110, "traits": 69, "terrains": 11}


def test_a_weapon_has_its_mastery_and_rank(catalogue):
    assert named(catalogue["gear"], "Iron Throwing Knife") == {
        "kind": "weapon",
        "cost": 135,
        "condition": 15,
        "mastery": "blades",
        "rank": "D",
        "might": 3,
        "accuracy": 60,
        "range": "1–2",
        "weight": 3,
    }


def test_a_spell_has_its_sign_and_keeps_numbers_that_are_zero(catalogue):
    heal = named(catalogue["gear"], "Heal")
    assert (heal["glyph"], heal["mastery"], heal["might"], heal["weight"]) == ("𒀀", "theurgy", 0, 0)


def test_fields_that_do_not_apply_are_left_out_but_a_missing_price_is_null(catalogue):
    assert named(catalogue["gear"], "Vulnerary (10)") == {"kind": "item", "cost": None, "condition": 10}
    assert named(catalogue["gear"], "Heavy Armor") == {
        "kind": "armor",
        "cost": 450,
        "condition": 7,
        "weight": 5,
        "defense": 10,
    }


def test_a_trait_has_its_section(catalogue):
    assert named(catalogue["traits"], "Miracle") == {"section": "utility"}


def test_impassable_terrain_has_a_null_move(catalogue):
    assert named(catalogue["terrains"], "Fort") == {
        "key": "fort",
        "defense": 2,
        "avoidance": 20,
        "heal": 20,
        "move": 2,
        "move_mounted": 2,
    }
    assert [terrain["key"] for terrain in catalogue["terrains"] if terrain["move"] is None] == [
        "obstacle",
        "wall",
    ]
