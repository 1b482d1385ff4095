import pytest
from pydantic import TypeAdapter

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import destinations, preview, sentence
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.threat import threats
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
