import pytest
from pydantic import TypeAdapter

from akkad.rules.battle.events import Step
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.orders import Order
from akkad.rules.battle.overrides import change_map
from akkad.rules.battle.planning import destinations, preview, sentence
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.threat import threats
from akkad.rules.battle.tiles import read_tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, attack, go, use, who

SWORD = "Bronze Short Sword*"


def shown(field, side="Company"):
    return view(Step(field.battle, field.events), BOOK, side)


def texts(field, side="Company"):
    return [event.text for event in shown(field, side).events]


def test_a_view_is_the_same_whatever_lies_unseen():
    plain = Field("A . . . . .", "Fog: 2\nChest A-2")
    secretive = Field("A . . 1 . 2", "Fog: 2\nChest A-2: Torch, 9 AU, sealed\nMine A-3\nFaction: Lions")
    secretive.change("2", presence="awaited", arrives=3)
    assert shown(secretive) == shown(plain)


def test_planning_gives_away_no_foe_in_fog():
    battle = Field("A . . 1 .", "Fog: 2", A=who(SWORD), foe1=who(SWORD)).battle
    assert len(destinations(battle, BOOK, Order("A"))) == 5
    assert threats(battle, BOOK, "Company") == {}
    with pytest.raises(Refusal, match="No foe is in range"):
        sentence(battle, BOOK, Order("A", (go("A-3"), attack("1"))))


def test_a_blow_out_of_the_fog_is_felt_but_its_maker_is_not_named():
    field = Field("2 A . . 1", "Fog: 1", foe1=who("Bronze Long Bow*"), A=who(SWORD))
    field.next_phase().do("1", attack("A"))
    assert "Someone unseen attacks Hero A with Bronze Long Bow and hits for 3 (Hero A: 27 VIT)." in texts(
        field
    )
    assert "Foe 1" not in TypeAdapter(Step).dump_json(shown(field)).decode()


def test_a_foe_is_seen_to_leave_but_not_where_it_goes():
    field = Field("A 1 . . 2 .", "Fog: 2").next_phase()
    [left] = shown(field.do("1", go("A-4"))).events
    assert (left.text, list(map(str, left.tiles))) == (
        "Foe 1 moves to a tile out of sight.",
        ["A-2", "A-3"],
    )
    assert texts(field.do("2", go("A-6"))) == []


def test_a_mine_is_known_only_to_the_side_that_laid_it():
    field = Field("A . 1", foe1=who("Mine")).next_phase().do("1", use("A-2"))
    assert (texts(field), shown(field).battle.ground.mines) == ([], ())
    assert texts(field, "Opposition") == ["Foe 1 lays a Mine at A-2."]


def test_hidden_stats_leave_no_trace_in_the_state_the_forecast_or_the_report():
    def boss(**stats):
        return Field("A 1", A=who(SWORD), foe1=who(SWORD, "Torch", flags={"hidden": True}, **stats))

    field = boss(VIT=41, MGT=7, traits=["Miracle"], level=9)
    assert shown(field) == shown(boss(VIT=12, SPD=3))
    foreseen = preview(shown(field).battle, BOOK, Order("A", (attack("1"),)))
    assert (foreseen.bouts[0].forecast, foreseen.warning) == (
        None,
        "The stats of Foe 1 are hidden, so the risk is unknown.",
    )
    field.do("A", attack("1"))
    assert "Foe 1: 37 VIT" in field.told
    assert "37" not in " ".join(texts(field))
    assert not any(event.arithmetic or event.dice for event in shown(field).events)


def test_an_open_fight_keeps_its_arithmetic_and_its_dice():
    strike = shown(Field("A 1", A=who(SWORD)).do("A", attack("1"))).events[1]
    assert "Hit roll 30 against 80: succeeds" in strike.arithmetic
    assert [(die.purpose, die.result) for die in strike.dice] == [("round 1/A/attack/strike 1/hit", 30)]


@pytest.mark.parametrize(
    ("thing", "foe", "action"),
    [
        ("Door A-5", who("Door Key"), use("A-5")),
        ("Chest A-5: Torch", who("Chest Key"), use("A-5")),
        ("Obstacle A-5", who(SWORD), attack("A-5")),
        ("Obstacle A-5", who(SWORD, traits=["Demolisher"]), attack("A-5")),
    ],
)
def test_what_a_foe_opens_in_fog_is_learnt_by_looking_and_then_remembered(thing, foe, action):
    field = Field("A . . . . 1 . .", f"Fog: 1\n{thing}\nDoor A-7\nChest A-8", foe1=foe).next_phase()
    before = shown(field).battle
    field.do("1", action)
    assert shown(field) == Step(before, ())
    tile = read_tile("A-5")
    changed = shown(field, "Opposition").battle.ground.patch_at(tile)
    assert changed != before.ground.patch_at(tile)
    assert shown(field.next_phase().do("A", go("A-4"))).battle.ground.patch_at(tile) == changed
    assert shown(field.next_phase(2).do("A", go("A-1"))).battle.ground.patch_at(tile) == changed


def test_no_move_is_offered_through_a_door_that_was_opened_unseen():
    field = Field("A . . . . . / # # # 1 # #", "Fog: 1\nDoor A-4", foe1=who("Door Key"))
    field.next_phase().do("1", use("A-4")).next_phase()
    assert len(destinations(field.battle, BOOK, Order("A"))) == 3


def test_the_gm_can_redraw_or_cut_away_a_tile_that_a_side_misremembers():
    field = Field("A . . 1 . .", "Fog: 1\nDoor A-5", foe1=who("Door Key")).next_phase().do("1", use("A-5"))
    for drawn, seen in (("f.....", "f...x."), ("....f.", "....f."), ("....", "....")):
        step = change_map(field.battle, BOOK, Ground((drawn,)), 1, "Redrawn.")
        assert view(step, BOOK).battle.ground.rows == (seen,)


def test_a_side_knows_what_its_own_shot_into_the_fog_did():
    field = Field("A . x . . 1", "Fog: 1", A=who("Bronze Short Bow*", traits=["Demolisher"]))
    assert shown(field.do("A", attack("A-3"))).battle.ground.rows == ("......",)
