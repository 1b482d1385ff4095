import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import destinations
from akkad.rules.battle.sight import tiles_in_sight
from akkad.rules.combat.status import INFLICTED
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, Loaded, act, attack, covers, go, use, who

DOOR_OPENERS = {"Door Key (1)": [], "Door Key (3)": [2], "Thief's Tools": [14]}
CHEST_OPENERS = {"Chest Key (1)": [], "Chest Key (3)": [2], "Thief's Tools": [14]}
VULNERARIES = {"Vulnerary (1)": [], "Vulnerary (3)": [2], "Vulnerary (10)": [9]}


@covers(*DOOR_OPENERS)
@pytest.mark.parametrize(("key", "left"), DOOR_OPENERS.items())
def test_a_key_opens_a_door(key, left):
    field = Field("A + .", A=who(key)).do("A", use("A-2"))
    assert (field.battle.ground.rows, field.xp("A")) == (("...",), 15)
    assert field.carried("A") == [(key, uses) for uses in left]


@covers(*CHEST_OPENERS)
@pytest.mark.parametrize(("key", "left"), CHEST_OPENERS.items())
def test_a_key_opens_a_chest_once(key, left):
    field = Field("A . B", "Chest A-2: Torch, 40 AU", A=who(key), B=who(key)).do("A", use("A-2"))
    assert field.carried("A") == [*((key, uses) for uses in left), ("Torch", 3)]
    assert (field["A"].character.aurums, field.xp("A")) == (40, 15)
    with pytest.raises(Refusal, match="No locked"):
        field.do("B", use("A-2"))


def test_what_a_recruit_finds_goes_to_the_store_since_it_may_part_from_the_company():
    field = Field("A .", "Chest A-2: Torch, 40 AU", A=who("Chest Key (1)")).change("A", kind="Archer")
    battle = field.do("A", use("A-2")).battle
    assert (field["A"].character.aurums, battle.takings) == (0, 40)
    assert [piece.name for piece in battle.spoils] == ["Torch"]


@pytest.mark.parametrize(
    ("key", "lock", "reason"),
    [
        ("Door Key (1)", "Chest A-2", "No locked door"),
        ("Chest Key (1)", "Door A-2", "No locked chest"),
        ("Door Key (1)", "Obstacle A-2", "No locked door"),
        ("Thief's Tools", "Door A-2: sealed", "sealed by magic"),
    ],
)
def test_a_key_opens_only_its_own_kind_of_lock(key, lock, reason):
    with pytest.raises(Refusal, match=reason):
        Field("A .", lock, A=who(key)).do("A", use("A-2"))


@covers(*VULNERARIES)
@pytest.mark.parametrize(("item", "left"), VULNERARIES.items())
def test_a_vulnerary_restores_ten_and_earns_nothing(item, left):
    field = Field("A B", A=who(item, vit=5), B=who(item, vit=27)).do("A", use()).do("B", use())
    assert (field.vit("AB"), field.xp("A")) == ([15, 30], 0)
    assert field.carried("A") == [(item, uses) for uses in left]


@covers("Antitoxin")
def test_antitoxin_cures_an_adjacent_ally_only_of_poison():
    field = Field("A B", A=who("Antitoxin")).afflict("B", INFLICTED["frost"])
    with pytest.raises(Refusal, match="is poisoned"):
        field.do("A", use("B"))
    field.afflict("B", INFLICTED["poison"]).do("A", use("B"))
    assert [status.name for status in field["B"].statuses] == ["Frostbitten"]


@covers("Torch")
def test_a_torch_adds_four_tiles_of_sight_and_burns_down():
    field = Field("A . . . . . . . . .", "Fog: 2", A=who("Torch")).do("A", use())
    assert len(tiles_in_sight(field.battle, "Company")) == 1 + 6
    assert len(tiles_in_sight(field.next_phase().battle, "Company")) == 1 + 5


@covers("Mine")
@pytest.mark.parametrize(("die", "vit"), [(90, 15), (91, 30)])
def test_a_mine_stops_a_foe_and_ignores_defense_but_leaves_it_its_command(die, vit):
    foe = who("Bronze Short Sword*", SPD=8, flags={"defense": 9})
    field = Field(". A . . 1 / . . # # #", A=who("Mine"), foe1=foe).do("A", use("A-3")).next_phase()
    field.change("A", tile=field.battle.unit("A").tile._replace(row=1)).do("1", go("A-1"), dice=Loaded(die))
    assert (field.at("1"), field["1"].vit, field.battle.ground.mines) == ("A-3", vit, ())
    assert field.told.endswith("Foe 1 waits.")


def test_a_mine_credits_its_layer_and_lets_fliers_by():
    field = Field("A . 1 2", A=who("Mine"), foe1=who(flags={"flier": True}), foe2=who(vit=15))
    field.do("A", use("A-2")).next_phase().do("1", go("A-2"), go("A-3")).do("2", go("A-2"))
    assert (field.vit("12"), field.xp("A")) == ([30, 0], 60)


@covers("Radiant Glyph")
def test_a_radiant_glyph_bars_even_fliers_until_its_users_third_phase():
    field = Field("A . 1", A=who("Radiant Glyph"), foe1=who(flags={"flier": True})).do("A", use("A-2"))
    field.next_phase()
    free = []
    for _ in range(4):
        free.append(len(destinations(field.battle, BOOK, Order("1"))))
        field.next_phase(2)
    assert free == [1, 1, 1, 2]


@covers("Shade Glyph")
def test_a_shade_glyph_hides_those_inside_from_all_but_neighbours_and_torches():
    field = Field("A . . . . . 1 2", A=who("Shade Glyph"), foe1=who("Bronze Sling*"), foe2=who("Torch"))
    field.do("A", use("A-3")).next_phase()
    assert field.drawn(tiles_in_sight(field.battle, "Opposition")) == ". . . . . * * *"
    with pytest.raises(Refusal, match="No foe is in range"):
        field.do("1", go("A-3"), attack("A"))
    assert field.do("2", use()).do("1", go("A-3"), attack("A"))["A"].vit == 29
    assert field.next_phase(5).battle.zones == ()


@covers("Pure Water", "Iron Nuts")
@pytest.mark.parametrize(
    ("item", "number", "bonus"), [("Pure Water", "resistance", 7), ("Iron Nuts", "defense", 5)]
)
def test_a_tonic_fades_by_one_a_turn(item, number, bonus):
    field = Field("A", A=who(item)).do("A", use())
    assert getattr(field.numbers("A"), number).value == bonus
    assert [getattr(field.next_phase().numbers("A"), number).value for _ in range(bonus)] == list(
        range(bonus)
    )[::-1]


def test_a_village_gives_once_and_what_does_not_fit_goes_to_the_store():
    field = Field("A v", "Village A-2: Torch, Mine", A=who(*["Heal"] * 4)).do("A", act("visit", "A-2"))
    assert (field.carried("A")[-1], [piece.name for piece in field.battle.spoils]) == (("Torch", 3), ["Mine"])
    with pytest.raises(Refusal, match="No village"):
        field.next_phase().do("A", act("visit", "A-2"))
