"""What the generic pages rely on, in all three games."""

from dataclasses import fields, replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from akkad.systems.entries import entries, read
from akkad.systems.free_roll import FreeRoll
from akkad.systems.highrealm.commands import COMMANDS
from akkad.systems.highrealm.game import GAME as HIGHREALM
from akkad.systems.kidou.game import GAME as KIDOU
from akkad.systems.roll_under.game import GAME as ROLL_UNDER
from akkad.systems.rolling import Chance
from tests.characters import Scripted
from tests.systems.cast import every_fall, knight, mage, messages, reaper

GAMES = {
    "kidou": (KIDOU, reaper(EVA=1, STR=6, techniques=[{"name": "Bolt", "kind": "Ability", "cost": 2}])),
    "roll-under": (ROLL_UNDER, mage(weapon="Staff", weapon_damage=1, luck_rolls=2)),
    "highrealm": (HIGHREALM, knight(skills=[{"name": "Bolt", "points": 2}], assets=[{"name": "Bolt"}])),
}
each_game = pytest.mark.parametrize(("game", "character"), GAMES.values(), ids=GAMES)


def typed(entry):
    if entry.kind in ("number", "scores"):
        numbers = st.integers(max(entry.lowest, -3), min(entry.highest, 3 if entry.name == "count" else 12))
        return (
            numbers
            if entry.kind == "number"
            else st.fixed_dictionaries(dict.fromkeys(entry.choices, numbers))
        )
    return st.booleans() if entry.kind == "flag" else st.sampled_from(entry.choices or ("Bolt", "bolt", ""))


def filled(shapes):
    def one(shape):
        values = st.fixed_dictionaries({entry.name: typed(entry) for entry in entries(shape)})
        return values.map(lambda given: read(shape, given))

    return st.one_of([one(shape) for shape in shapes])


def round_trip(state):
    adapter = TypeAdapter(type(state))
    return adapter.validate_json(adapter.dump_json(state))


@each_game
def test_a_character_and_a_blank_one_survive_json(game, character):
    assert round_trip(character) == character
    assert round_trip(game.blank_character()) == game.blank_character()
    assert TypeAdapter(game.character).dump_python(character)["format"] == 1


@each_game
def test_a_blank_character_can_be_shown_but_is_not_yet_legal(game, character):
    blank = game.blank_character()
    assert game.derived(blank).keys() == game.derived(character).keys()
    assert "HP" in game.meters(blank)
    assert game.standing(blank)
    assert (game.check(blank).legal, game.check(character).legal) == (False, True)


@each_game
def test_the_checklist_holds_every_problem(game, character):
    verdict = game.check(replace(game.blank_character(), wounds=-1))
    assert sum(len(found) for _, found in verdict.checklist) == len(verdict.problems) > 1
    assert not verdict.problems[-1].waivable


@each_game
def test_the_builder_asks_only_for_entries_that_exist(game, character):
    assert set(game.built_from) < {entry.name for entry in entries(game.character)}


@each_game
def test_an_empty_row_of_the_grid_changes_nothing(game, character):
    assert read(game.result, {}).apply(character) == (character, [])


def test_every_form_has_a_title_and_a_distinct_label_for_each_field():
    games = [game for game, _ in GAMES.values()]
    shapes = [
        shape for game in games for shape in (game.result, *game.changes.values(), *game.rolls.values())
    ]
    for shape in (*shapes, *COMMANDS.values()):
        assert shape.title
        assert len({entry.label for entry in entries(shape)}) == len(fields(shape))


@each_game
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data())
def test_the_odds_are_what_the_dice_really_give(game, character, data):
    roll = data.draw(filled(game.rolls.values()))
    try:
        odds = roll.odds(character)
    except Refusal:
        with pytest.raises(Refusal):
            roll.make(character, Scripted())
    else:
        assert dict(odds.chances) == every_fall(roll, character)


@each_game
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data())
def test_any_play_leaves_a_sheet_that_loads_and_owes_no_points(game, character, data):
    character = game.result(**({"xp": 300} if game is not ROLL_UNDER else {})).apply(character)[0]
    for step in data.draw(
        st.lists(filled([game.result, *game.changes.values(), *game.rolls.values()]), max_size=8)
    ):
        try:
            character = (
                step.apply(character)[0]
                if hasattr(step, "apply")
                else step.make(character, BlankDice()).after
            )
        except Refusal:
            continue
        assert round_trip(character) == character
        assert all(budget.left >= 0 for budget in game.budgets(character).values())
        assert all(0 <= meter.left <= meter.allowed for meter in game.meters(character).values())


def test_entries_describe_a_form():
    race, stats, _, classes = (
        next(entry for entry in entries(HIGHREALM.character) if entry.name == name)
        for name in ("race", "stats", "focus", "classes")
    )
    assert (race.kind, race.highest, len(race.choices)) == ("text", 80, 7)
    assert (stats.kind, stats.lowest, len(stats.choices)) == ("scores", 0, 14)
    assert [(column.label, column.kind) for column in classes.columns] == [
        ("Name", "text"),
        ("Points", "number"),
    ]
    boost, aim = entries(ROLL_UNDER.rolls["spell"])
    assert (boost.lowest, boost.highest, boost.default, boost.required) == (0, 5, 0, False)
    assert (aim.kind, aim.choices) == ("choice", ("Damage", "Healing"))


def test_terms_are_read_by_short_name_and_in_any_case():
    assert reaper(stats={"str": 8, " endurance ": "6", "MIND": 6}) == reaper()


def test_field_names_are_read_in_any_case_and_with_any_separator():
    assert read(ROLL_UNDER.changes["set-pools"], {"Max HP": 9, "max-mana": 4}).max_hp == 9
    assert reaper(techniques=[{"NAME": "Bolt"}]) == reaper(techniques=[{"name": "Bolt"}])


def test_nothing_may_be_given_twice():
    with pytest.raises(Refusal, match="Stats: one is given twice"):
        reaper(stats={"STR": 8, "Strength": 9, "END": 6, "MND": 6})
    with pytest.raises(Refusal, match="an entry is given twice"):
        read(KIDOU.result, {"XP": 1, "xp": 2})


def test_reading_names_every_bad_entry():
    with pytest.raises(Refusal) as refusal:
        reaper(stats={"Strength": 1}, techniques=[{"name": "x" * 81, "cost": "many"}], format=2, colour="red")
    assert str(refusal.value) == (
        "Stats: Endurance and Mind must be given. "
        "Spells and abilities, row 1, Name: shorten it to 80 characters. "
        "Spells and abilities, row 1, LP cost: enter a whole number. "
        "format: enter 1. "
        "colour: there is no such entry, so remove it."
    )


def test_a_change_that_could_not_be_loaded_again_is_refused():
    full = knight(assets=[{"name": f"Ring {number}"} for number in range(40)])
    with pytest.raises(Refusal, match="Equipment and abilities: keep to 40 rows"):
        HIGHREALM.changes["grant"]("Crown").apply(full)


def test_a_row_needs_a_name_of_its_own():
    rows = [{"name": "Fire Ball"}, {"name": " "}, {"name": "fire-ball"}]
    assert messages(KIDOU.check(reaper(techniques=rows)).problems) == [
        "The spell or ability in row 2 has no name. Name it or remove it.",
        "The spell or ability “fire-ball” is listed more than once. Keep one.",
    ]


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        ("1/3", "33.3%"),
        ("11/20", "55%"),
        ("1", "100%"),
        ("1/5000", "under 0.1%"),
        ("4999/5000", "over 99.9%"),
    ],
)
def test_a_percentage_never_rounds_to_certain_or_impossible(share, shown):
    assert Chance("Hit", Fraction(share)).percent == shown


def test_two_dice_and_one_beat_eight_15_times_in_36():
    roll = FreeRoll(count=2, sides=6, bonus=1, to_beat=8)
    assert roll.odds(reaper()).of("Higher") == Fraction(15, 36)
    assert roll.make(reaper(), Scripted(3, 4)).telling == (
        "2d6 (3, 4) 7 + Bonus 1 = 8, which is not higher than 8.",
    )


def test_a_free_roll_with_nothing_to_beat_gives_its_range_and_sum():
    assert FreeRoll(3, 6).odds(mage()).notes == ("From 3 to 18, and 10.5 on average.",)
    assert FreeRoll(3, 6).make(mage(), Scripted(1, 2, 6)).amount == 9
