"""Starting a battle, its phases, suggested orders, the GM's overrides and the end."""

from dataclasses import replace

import pytest

from akkad.rules.battle import overrides
from akkad.rules.battle.ground import blank_ground
from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.plan import Placement, Stance
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.settling import settle, victor
from akkad.rules.battle.tactics import suggest
from akkad.rules.battle.tiles import read_tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from tests.rules.battle.field import Field, act, attack, cast, go, who

SWORD = "Bronze Short Sword*"
WHY = "We agreed on it in the thread."


def started(text, heroes="A", **tiles):
    company = [replace(who(), id=mark, name=f"Hero {mark}") for mark in heroes]
    chosen = {mark: read_tile(tile) for mark, tile in tiles.items()}
    return Field("A").take(begin(read_plan(text), BOOK, company, BESTIARY.values(), chosen))


def test_a_battle_starts_with_the_company_deployed_and_the_enemies_lettered():
    field = started("@@...\nEnemy A-3, A-4: bandit, level 3\nEnemy A-5: Archer", "AB", B="A-1")
    assert [(unit.name, str(unit.tile)) for unit in field.battle.units] == [
        ("Hero A", "A-2"),
        ("Hero B", "A-1"),
        ("Bandit A", "A-3"),
        ("Bandit B", "A-4"),
        ("Archer", "A-5"),
    ]
    assert (field["e1"].character.level, field.told) == (3, "Round 1: Company phase.")


@pytest.mark.parametrize(
    ("text", "heroes", "tiles", "reason"),
    [
        ("@.", "AB", {}, "No deployment tile is left for Hero B"),
        ("@.", "A", {"A": "A-2"}, "not a deployment tile"),
        ("@.", "", {}, "at least one character"),
        ("@m\nEnemy A-2: Rider", "A", {}, "closed to riders. Move it from A-2"),
        ("@.\nEnemy A-2: Dragon", "A", {}, "not in the bestiary"),
    ],
)
def test_a_battle_that_cannot_start_says_why(text, heroes, tiles, reason):
    with pytest.raises(Refusal, match=reason):
        started(text, heroes, **tiles)


def test_a_round_takes_the_sides_in_turn_and_passes_over_an_empty_one():
    field = started(
        "@..\nFaction: Ghosts\nFaction: Herders, allied with company\n"
        "Enemy A-2: Bandit\nEnemy A-3: Archer, side herders"
    )
    phases = [(field.next_phase().battle.round, field.battle.phase) for _ in range(3)]
    assert phases == [(1, "Opposition"), (1, "Herders"), (2, "Company")]
    assert [unit.name for unit in field.battle.foes("Herders")] == ["Bandit"]


def test_a_reinforcement_arrives_beside_a_taken_tile_and_acts_a_round_later():
    field = started("@..\nEnemy A-1: Bandit, round 2").next_phase()
    assert (field.battle.round, victor(field.battle), len(field.battle.standing)) == (2, None, 1)
    assert "Bandit arrives at A-2." in field.next_phase().told
    assert (len(field.battle.yet_to_act), len(field.next_phase(2).battle.yet_to_act)) == (0, 1)


def test_villages_and_forts_heal_as_the_phase_starts():
    hurt = who(vit=10)
    assert Field("Av Bo C", A=hurt, B=hurt, C=hurt).next_phase().vit("ABC") == [13, 16, 10]


def suggested(drawing, stance=Stance.GUARD, notes="", **fighters):
    field = Field(drawing, notes, **{"foe1": who(SWORD)} | fighters).change("1", stance=stance).next_phase()
    return [order.actions for order in suggest(field.battle, BOOK)]


@pytest.mark.parametrize(
    ("stance", "drawing", "actions"),
    [
        (Stance.HOLD, "1 . A", ()),
        (Stance.HOLD, "1 A", (attack("A"),)),
        (Stance.GUARD, "1 . A f / . . . .", (go("A-4"), attack("A"))),
        (Stance.GUARD, "1 . . . . . . . A", ()),
        (Stance.CHARGE, "1 . . . . . . . A", (go("A-7"), act("wait"))),
        (Stance.CHARGE, "1 # A / . # . / . # . / . # . / . . .", (go("E-3"), act("wait"))),
        (Stance.CHARGE, "1 . + . A", (go("A-2"), attack("A-3"))),
    ],
)
def test_a_stance_decides_how_far_a_unit_goes(stance, drawing, actions):
    assert suggested(drawing, stance) == [actions]


def test_suggestions_go_for_the_kill_avoid_a_counter_and_heal():
    assert suggested("A 1 B", B=who(vit=4)) == [(attack("B"),)]
    assert suggested("A 1 .", A=who(SWORD), foe1=who("Flame")) == [(go("A-3"), attack("A"))]
    assert suggested("A # 1 . 2", foe1=who("Heal"), foe2=who(vit=5))[0] == (go("A-4"), cast("2"))


def test_two_suggestions_never_share_a_tile():
    assert suggested("A . 1 2", foe2=who(SWORD)) == [(go("A-2"), attack("A")), ()]


def test_the_gm_moves_a_unit_with_a_reason_and_never_onto_another():
    field = Field("A . 1")
    with pytest.raises(Refusal, match="Give a reason"):
        overrides.set_position(field.battle, BOOK, "A", read_tile("A-2"), " ")
    with pytest.raises(Refusal, match="taken by Foe 1"):
        overrides.set_position(field.battle, BOOK, "A", read_tile("A-3"), WHY)
    field.take(overrides.set_position(field.battle, BOOK, "A", read_tile("A-2"), WHY))
    assert (field.at("A"), field.told) == ("A-2", f"The GM puts Hero A at A-2. Reason: {WHY}")


def test_the_gm_fells_a_unit_and_raises_it_on_a_free_tile():
    field = Field("A 1")
    with pytest.raises(Refusal, match="from 0 to 30"):
        overrides.set_vit(field.battle, BOOK, "1", 31, WHY)
    assert victor(field.take(overrides.set_vit(field.battle, BOOK, "1", 0, WHY)).battle) == "Company"
    field.do("A", go("A-2")).take(overrides.set_vit(field.battle, BOOK, "1", 5, WHY))
    assert (field.at("1"), field["1"].vit) == ("A-1", 5)


def test_the_gm_gives_and_takes_a_status():
    field = Field("A 1", A=who("Flame"))
    field.take(overrides.add_status(field.battle, BOOK, "A", overrides.READY_STATUSES["Silence"], WHY))
    with pytest.raises(Refusal, match="silenced"):
        field.do("A", attack("1"))
    assert (
        field.take(overrides.remove_status(field.battle, BOOK, "A", "Silence", WHY))
        .do("A", attack("1"))["1"]
        .vit
        == 27
    )


def test_the_gm_sets_a_roll_for_one_turn_and_gives_another():
    field = Field("A 1", A=who(SWORD))
    before, [die] = field.battle, field.do("A", attack("1")).events[1].dice
    field.take(overrides.set_roll(before, BOOK, die.purpose, 100, WHY))
    assert "misses" in field.do("A", attack("1")).told
    field.take(overrides.set_done(field.battle, BOOK, "A", False, WHY))
    assert "hits for 4" in field.do("A", attack("1")).told


def test_a_changed_map_moves_those_who_can_no_longer_stand():
    field = Field("A . . 1")
    field.take(
        overrides.change_map(field.battle, BOOK, blank_ground(1, 3).painted(read_tile("A-1"), "wall"), 2, WHY)
    )
    assert (field.at("A"), field.at("1"), field.battle.fog) == ("A-2", "A-3", 2)
    with pytest.raises(Refusal, match="no tile left"):
        overrides.change_map(field.battle, BOOK, blank_ground(1, 1), None, WHY)


def test_the_gm_adds_an_enemy_now_or_in_secret_for_later():
    field, placement = started("@.."), Placement(read_tile("A-3"), "Bandit")
    later = overrides.add_enemy(field.battle, BOOK, replace(placement, arrives=3), BESTIARY["bandit"], WHY)
    assert view(later, BOOK) == view(replace(later, battle=field.battle, events=()), BOOK)
    now = overrides.add_enemy(field.battle, BOOK, placement, BESTIARY["bandit"], WHY)
    assert "brings in Bandit A at A-3" in view(now, BOOK).events[0].text
    assert view(overrides.set_stance(now.battle, "e1", Stance.HOLD, WHY), BOOK).events == ()


@pytest.mark.parametrize(("retreat", "kept", "stored"), [(False, 0, ["Torch"]), (True, 1, [])])
def test_the_end_gives_each_character_as_the_battle_left_it(retreat, kept, stored):
    book = rulebook(house=HouseRules(retreat=retreat))
    field = Field("A 1 B", book=book, A=who(SWORD, xp=95), B=who("Torch", vit=1), foe1=who(SWORD))
    opening = field.battle
    field.do("A", attack("1")).next_phase().do("1", attack("B"))
    settlement = settle(opening, field.battle, book)
    survivor, fallen = settlement.fates
    assert (survivor.xp, survivor.character.level, survivor.fell) == (4 + 2, 2, False)
    assert {"Level: 1 → 2", "Blades weapon XP: 0 → 1", "Bronze Short Sword: 25 → 24"} <= set(survivor.changes)
    assert (fallen.fell, fallen.dead, len(fallen.character.gear)) == (True, not retreat, kept)
    assert [piece.name for piece in settlement.to_store] == stored
