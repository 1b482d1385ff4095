"""Play turned into beats. An Iron Short Sword has Might 6, and everyone has 30 VIT and no DEF."""

import json
from dataclasses import replace

import pytest

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.tiles import read_tile
from akkad.rules.rulebook import BOOK
from campaigns.battles.replay.reel import Take, reel
from tests.rules.battle.field import Field, Loaded, act, attack, go, use, who

SWORD = "Iron Short Sword*"


def take(field, mark, *actions, **options):
    before = field.battle
    field.do(mark, *actions, **options)
    return Take(before, field.events, field.battle)


def in_sentences(played):
    """As version 0.1.0 stored it: a fall closed the sentence of its blow, and XP named both fighters."""
    events = []
    for event in played.events:
        if event.kind == "fall":
            events[-1] = replace(events[-1], text=f"{events[-1].text} {event.text}")
        else:
            events.append(replace(event, record=None))
    return replace(played, events=tuple(events))


def beats(played, side=COMPANY):
    return reel([played], BOOK, side)["beats"]


def gist(played, side=COMPANY):
    return [
        (
            beat["kind"],
            beat["unit"],
            beat["figure"],
            {unit: look["vit"] for unit, look in beat["change"]["looks"].items()},
        )
        for beat in beats(played, side)
        if beat["kind"] != "xp"
    ]


@pytest.fixture(params=[lambda played: played, in_sentences], ids=["facts", "sentences"])
def stored(request):
    return request.param


def test_a_token_walks_its_path_and_each_strike_drains_a_bar(stored):
    field = Field("A . . 1", A=who(SWORD, MGT=2), foe1=who(SWORD))
    played = stored(take(field, "A", go("A-3"), attack("1")))
    assert gist(played) == [("walk", "A", "", {}), ("hit", "A", "8", {"1": 22}), ("hit", "1", "6", {"A": 24})]
    walk = beats(played)[0]
    assert (walk["tiles"], walk["change"]["at"]) == ([[0, 0], [1, 0], [2, 0]], {"A": [2, 0]})


def test_a_miss_changes_no_bar(stored):
    field = Field("A 1", A=who(SWORD), foe1=who())
    assert gist(stored(take(field, "A", attack("1"), dice=Loaded(100)))) == [("miss", "A", "Miss", {})]


def test_a_crit_a_death_and_a_level_each_get_a_beat(stored):
    field = Field("A 1", A=who("Bronze Curved Sword*", xp=99), foe1=who(vit=8))
    played = stored(take(field, "A", attack("1"), dice=Loaded(1)))  # Might 3, tripled
    assert gist(played) == [
        ("crit", "A", "9", {"1": 0}),
        ("fall", "1", "", {}),
        ("level", "A", "Level 2", {"A": 31}),
    ]
    assert (beats(played)[1]["html"], beats(played)[1]["change"]["at"]) == ("Foe 1 falls.", {"1": None})


def test_fog_lifts_as_a_unit_walks_and_shows_who_stood_in_it():
    field = Field("A . . . 1 . . 2", "Fog: 2")
    piece = reel([take(field, "A", go("A-3"))], BOOK, COMPANY)
    assert (piece["opening"]["at"], piece["opening"]["fog"]) == ({"A": [0, 0]}, "M3 0h5v1h-5z")
    change = piece["beats"][0]["change"]
    assert (change["at"], change["fog"]) == ({"A": [2, 0], "1": [4, 0]}, "M5 0h3v1h-3z")
    assert "Foe 2" not in json.dumps(piece)


def test_whoever_has_no_side_sees_into_the_fog():
    field = Field("A . . . 1 . . 2", "Fog: 2")
    assert reel([take(field, "A", go("A-2"))], BOOK)["opening"]["at"].keys() == {"A", "1", "2"}


def test_a_foe_that_comes_out_of_the_fog_and_dies_is_shown_only_from_where_it_was_seen():
    field = Field("A . . . . 1 / 2 . . . . .", "Fog: 2", A=who(SWORD), foe1=who(SWORD, vit=4)).next_phase()
    played = take(field, "1", go("A-2"), attack("A"))
    assert gist(played) == [
        ("walk", "1", "", {"1": 4}),
        ("hit", "1", "6", {"A": 24}),
        ("hit", "A", "6", {"1": 0}),
        ("fall", "1", "", {}),
    ]
    piece = reel([played], BOOK, COMPANY)
    assert (piece["opening"]["at"], piece["beats"][0]["tiles"]) == (
        {"A": [0, 0], "2": [0, 1]},
        [[2, 0], [1, 0]],
    )


def test_a_foe_that_walks_into_the_fog_is_lost_at_its_edge():
    field = Field("A . 1 . . .", "Fog: 3").next_phase()
    (walk,) = beats(take(field, "1", go("A-6")))
    assert (walk["tiles"], walk["change"]["at"]) == ([[2, 0], [3, 0]], {"1": None})


def test_a_foe_with_hidden_stats_has_no_bar():
    field = Field("A 1", A=who(SWORD), foe1=who(VIT=77, flags={"hidden": True}))
    piece = reel([take(field, "A", attack("1"))], BOOK, COMPANY)
    assert (piece["opening"]["looks"]["1"]["vit"], piece["beats"][0]["change"]["looks"]) == (None, {})


def test_a_door_opens_at_its_own_beat():
    field = Field("A . x . 1", "Door A-3", A=who("Door Key"))
    piece = reel([take(field, "A", go("A-2"), use("A-3"))], BOOK, COMPANY)
    walk, opening, _ = piece["beats"]
    assert "thing-door" in piece["opening"]["ground"]
    assert "ground" not in walk["change"]
    assert "thing-door" not in opening["change"]["ground"]


def test_reinforcements_appear_as_they_arrive():
    field = Field("A . 1 2").change("2", presence="awaited", arrives=1)
    before = field.battle
    played = Take(before, field.next_phase().events, field.battle)
    assert [(beat["kind"], beat["change"]["at"]) for beat in beats(played)] == [
        ("phase", {}),
        ("arrive", {"2": [3, 0]}),
    ]


def test_an_orders_prose_is_its_units_beat_and_stays_text():
    played = take(Field("A . 1"), "A", go("A-2"), act("wait"))
    prose, walk = beats(replace(played, prose={"A": "<script>Hail</script>"}))
    assert (prose["kind"], prose["unit"], walk["kind"]) == ("prose", "A", "walk")
    assert "&lt;script&gt;Hail" in prose["html"]


def test_the_closing_picture_is_the_last_state_whatever_the_events_told():
    field = Field("A . . 1")
    before = field.battle
    piece = reel([Take(before, (), field.change("A", tile=read_tile("A-3")).battle)], BOOK, COMPANY)
    assert (piece["beats"], piece["closing"]["at"]) == ([], {"A": [2, 0]})
