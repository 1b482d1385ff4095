from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from typing import get_args

import pytest
from pydantic import TypeAdapter

from akkad.rules.battle.events import Event, Glimpse, Step
from akkad.rules.battle.facts import BattleFact
from akkad.rules.battle.facts.gains import LevelReached, Looted
from akkad.rules.battle.facts.turns import Acted, Moved, Opened
from akkad.rules.battle.orders import Command
from akkad.rules.battle.permits import PERMITS, WHOLES
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.secrecy import events_for, view
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.fact import UNSEEN, Audience, Fact, Mark, Open, Subject, Who, Witness, marks_of
from akkad.rules.combat.fight_facts import Earned, Fell, Struck
from akkad.rules.rulebook import BOOK
from akkad.stored import EVENTS
from akkad.stored.upgrading import field_types
from tests.rules.battle.field import Field, Loaded, act, attack, cast, go, use, who

SWORD = "Bronze Short Sword*"
KINDS = get_args(BattleFact)


def facts(events, kind):
    return [event.fact for event in events if isinstance(event.fact, kind)]


def held_by(hint):
    return [hint] if is_dataclass(hint) else [each for inner in get_args(hint) for each in held_by(inner)]


def tiles(*names):
    return tuple(map(read_tile, names))


def test_a_strike_holds_who_struck_whom_its_chances_and_what_came_of_it():
    field = Field("A 1", A=who(SWORD)).do("A", attack("1"))
    [strike] = facts(field.events, Struck)
    assert (strike.unit.id, strike.target.id, strike.weapon) == ("A", "1", "Bronze Short Sword")
    assert (strike.result, strike.hit_chance, strike.damage, strike.vit) == ("hit", 80, 4, 26)
    [miss] = facts(Field("A 1", A=who(SWORD)).do("A", attack("1"), dice=Loaded(81)).events, Struck)
    assert (miss.result, miss.damage, miss.vit) == ("miss", 0, 30)


def test_a_fall_holds_who_caused_it_and_comes_before_the_gains():
    field = Field("A 1", A=who(SWORD, xp=99), foe1=who(vit=4)).do("A", attack("1"))
    assert [type(event.fact) for event in field.events] == [Acted, Struck, Fell, Earned, LevelReached]
    fell, level = field.events[2].fact, field.events[4].fact
    assert (fell.unit.id, fell.by.id, level.level_up.level) == ("1", "A", 2)


def test_a_move_holds_its_path_and_a_visit_its_village_and_gift():
    field = Field("A . . v", "Village A-4: Torch").do("A", go("A-3"), act("visit", "A-4"))
    hero = Who("A", "Hero A", "Company")
    assert [event.fact for event in field.events] == [
        Moved(hero, tiles("A-1", "A-2", "A-3"), read_tile("A-3"), 2),
        Opened(hero, "village", read_tile("A-4")),
        Looted(hero, "Torch"),
    ]


def test_a_door_opened_with_a_key_is_one_event():
    field = Field("A .", "Door A-2", A=who("Door Key")).do("A", use("A-2"))
    assert field.events[0].text == "Hero A opens the door at A-2 with Door Key."
    assert (len(facts(field.events, Opened)), facts(field.events, Acted)) == (1, [])


def test_playing_words_no_sentence():
    field = Field("A . 1", A=who(SWORD), foe1=who(SWORD)).do("A", go("A-2"), attack("1"))
    assert len(field.events) > 4
    assert [event for event in field.events if vars(event).keys() & {"text", "arithmetic"}] == []


def test_a_killer_out_of_the_fog_is_in_no_field_of_the_view():
    field = Field("2 A . . 1", "Fog: 1", foe1=who("Bronze Long Bow*"), A=who(vit=3))
    seen = events_for(field.next_phase().do("1", attack("A")).events)
    [acted], [strike], [fell] = (facts(seen, kind) for kind in (Acted, Struck, Fell))
    assert (acted.unit, acted.command, acted.phrase, fell.by) == (UNSEEN, Command.ATTACK, "", None)
    assert (strike.unit, strike.own_vit, strike.hit_chance, strike.workings) == (UNSEEN, None, None, None)
    assert seen[0].text == "Someone unseen attacks Hero A with Bronze Long Bow."


def test_a_name_that_reads_like_a_tile_or_another_name_is_left_alone():
    field = Field("2 A . . 1", "Fog: 1", foe1=who("Bronze Long Bow*"))
    for mark, name in (("A", "Bronze A-5"), ("1", "Bronze")):
        field.change(mark, fighter=replace(field[mark], name=name))
    seen = events_for(field.next_phase().do("1", attack("A")).events)
    assert seen[1].text.startswith("Someone unseen attacks Bronze A-5 with Bronze Long Bow and hits")


def test_what_a_spell_does_to_units_out_of_sight_is_not_told():
    field = Field("A 1 . . 2", "Fog: 1", A=who("Reverent Rain*", SRT=20, ranks={"theurgy": "S"}))
    seen = " ".join(event.text for event in events_for(field.do("A", attack()).events))
    assert ("hits Foe 2" in field.told, "hits Foe 1" in seen, seen.count(" hits ")) == (True, True, 1)


def test_a_hidden_units_healing_does_not_tell_what_it_lacked():
    field = Field("A 1 2", foe1=who("Heal*"), foe2=who(vit=27, flags={"hidden": True})).next_phase()
    field.do("1", cast("2"))
    assert "restores 3 VIT (Foe 2: 30 VIT)" in field.told
    assert events_for(field.events)[1].text == "Foe 1 casts Heal on Foe 2 and restores VIT."


def test_a_view_of_a_view_is_the_same_and_shows_another_side_nothing():
    field = Field("2 A . . 1", "Fog: 1", foe1=who("Bronze Long Bow*")).next_phase().do("1", attack("A"))
    seen = view(Step(field.battle, field.events), BOOK)
    assert (view(seen, BOOK), events_for(seen.events, "Opposition")) == (seen, ())


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_event_says_who_hears_of_it_and_of_each_field(kind):
    marks = marks_of(kind)
    assert kind.audience is not None
    assert [name for name, mark in marks.items() if mark is None] == []
    withheld = [each for each in fields(kind) if marks[each.name] not in (Mark.OPEN, Mark.SUBJECT)]
    assert [each.name for each in withheld if each.default is MISSING or each.default] == []


def test_every_kind_of_event_can_be_stored_under_a_name_of_its_own():
    def descendants(kind):
        return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]

    written = {
        kind for kind in descendants(Fact) if kind.__module__.startswith("akkad.") and "what" in vars(kind)
    }
    assert (written, len({kind.what for kind in KINDS})) == (set(KINDS), len(KINDS))


def test_a_kind_or_a_field_that_nobody_has_decided_on_is_secret():
    @dataclass(frozen=True)
    class Undecided(Fact):
        unit: Subject

    @dataclass(frozen=True)
    class Decided(Undecided):
        audience = Audience.WITNESSES
        words: Open[str] = ""

    @dataclass(frozen=True)
    class Grown(Decided):
        plot: str = ""

    hero, witness = Who("A", "Hero A"), Witness(("A",), friendly=True)
    seen = [kind(hero).seen_by("Company", witness) for kind in (Undecided, Decided, Grown)]
    assert seen == [None, Decided(hero), None]


def test_every_field_of_a_battle_says_who_may_know_it():
    """Decide in akkad/rules/battle/permits.py."""
    waiting = [Battle]
    for shape in waiting:
        permit = PERMITS[shape]
        assert sorted(" ".join(permit).split()) == sorted(each.name for each in fields(shape))
        for name, hint in field_types(shape).items():
            held = set() if name in permit.secret.split() else set(held_by(hint)) - set(WHOLES)
            assert not held or name in permit.sifted.split(), f"{name} would show all that it holds"
            waiting += held - set(waiting)
    assert set(waiting) == set(PERMITS)


def test_a_field_without_a_permit_reaches_no_side(monkeypatch):
    battle = replace(Field("A 1").battle, objective="Hold the ford.")
    assert view(Step(battle), BOOK).battle.objective == "Hold the ford."
    permit = PERMITS[Battle]
    monkeypatch.setitem(PERMITS, Battle, permit._replace(open=permit.open.replace("objective", "")))
    assert view(Step(battle), BOOK).battle.objective == ""


def test_an_event_of_the_first_release_keeps_its_sentence_and_its_glimpses():
    old = """[{"kind": "move", "text": "Foe moves two tiles to A-4.", "units": ["e1"],
        "glimpses": {"Company": {"text": "Foe moves to a tile out of sight."}, "Herd": {}}}]"""
    [event] = map(Event.of, EVENTS.loads(old))
    glimpses = {"Company": Glimpse("Foe moves to a tile out of sight."), "Herd": Glimpse()}
    assert event == Event("move", "Foe moves two tiles to A-4.", units=("e1",), glimpses=glimpses)
    told = [[each.text for each in events_for([event], side)] for side in ("Company", "Herd", "Opposition")]
    assert told == [["Foe moves to a tile out of sight."], [], ["Foe moves two tiles to A-4."]]
    assert EVENTS.loads(EVENTS.dumps((event.stored,))) == EVENTS.loads(old)


def test_an_event_is_stored_as_its_fact_and_not_as_its_sentence():
    events = Field("A 1", A=who(SWORD)).do("A", attack("1")).events
    stored = EVENTS.dumps(tuple(event.stored for event in events))
    assert (b"hits for" in stored, tuple(map(Event.of, EVENTS.loads(stored)))) == (False, events)


def test_a_program_of_the_first_release_can_still_dump_events_and_read_glimpses():
    field = Field("A 1 . . 2 .", "Fog: 2").next_phase().do("1", go("A-4"))
    step, adapter = Step(field.battle, field.events), TypeAdapter(Step)
    assert adapter.validate_json(adapter.dump_json(step, exclude_defaults=True)) == step
    glimpse = Glimpse("Foe 1 moves to a tile out of sight.", ("1",), tiles("A-2", "A-3"))
    assert step.events[0].glimpses == {"Company": glimpse}


def test_a_finished_sentence_is_heard_only_by_a_side_that_sees_all_that_it_names():
    battle = Field("A 1 . . 2", "Fog: 1").battle
    scene = Scene(battle, BOOK, Loaded())
    with pytest.deprecated_call():
        for text, marks in (("Foe 1 sneezes.", "1"), ("Foe 1 waves to Foe 2.", "12")):
            scene.tell("effect", text, [battle.unit(mark) for mark in marks])
    assert [event.text for event in events_for(scene.events)] == ["Foe 1 sneezes."]
