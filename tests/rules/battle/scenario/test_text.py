import re
from dataclasses import replace

import pytest

from akkad.rules.battle.map_text import read_plan, write_plan
from akkad.rules.battle.plan import Stance, problems
from akkad.rules.battle.scenario.vocabulary import Cue, Direction, Do, Goal, Loot, Objective, Trigger, When
from akkad.rules.battle.tiles import read_tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.stored import PLAN
from tests.rules.battle.scenario.salt_gate import MAP, SALT_GATE

ENEMIES = [enemy.name for enemy in BESTIARY.values()]
EVERYTHING = """\
Win: rout
Win: defeat Lilit and Ur-Zababa
Win: seize B-8, A-1 to C-2
Win: survive 1 round
Win: escape A-1, C-1, at least 2
Lose: Alicia falls
Lose: round 8 ends
Lose: foes reach A-1 to C-1
Bonus: defeat Lilit, 20 XP, 1500 AU, Vulnerary (3)
Bonus: escape A-1, C-1, at least 2, Torch
Bonus: Nanna lives, 100 AU
Bonus: by round 5, 10 XP
When battle is won:
  Give: 100 AU, Torch
When battle is lost:
When round 3 starts:
  Fog: 2
  Fog: off
  A-5, C-5 becomes clear
When a foe enters A-1:
  Win: rout
  Lose: Lilit falls
When Nanna talks to Lilit:
  Group Relief joins Temple
  Lilit leaves
When Lilit is below half:
  Lilit takes flee A-6 and C-6
  Group Relief takes follow Lilit
  Nanna takes raid
When Lilit falls:
  Nanna says: When it rains, Lilit falls: [code]Win: rout[/code], and "Group Relief arrives".
When A-3 is visited:
When B-7 is opened:
"""


def tiles(*names):
    return tuple(map(read_tile, names))


def refusal(text, characters=()):
    with pytest.raises(Refusal) as refused:
        read_plan(text, characters)
    return str(refused.value)


def test_the_salt_gate_reads_as_it_is_written():
    plan = read_plan(SALT_GATE)
    assert plan.objectives == (
        Objective("win", Goal.SEIZE, tiles=tiles("B-8")),
        Objective("lose", Goal.FALLS, ("Nanna",)),
        Objective("lose", Goal.ROUND_ENDS, number=8),
        Objective("bonus", Goal.VISIT, tiles=tiles("A-3"), reward=Loot(xp=20)),
    )
    assert plan.script[1] == Cue(
        Trigger(When.TALKS, "anyone", "Lilit"),
        (
            Direction(Do.SAY, "Lilit", text="You still owe me a horse."),
            Direction(Do.JOIN, "Lilit", side="Company"),
        ),
    )
    assert [(each.stance, each.group, each.waiting) for each in plan.placements[::4]] == [
        (Stance.FOLLOW, "", False),
        (Stance.CHARGE, "Relief", True),
    ]
    assert problems(plan, BOOK, ENEMIES) == []


def test_every_form_is_written_back_word_for_word_and_stored():
    plan = read_plan(MAP + EVERYTHING)
    assert write_plan(plan).endswith("waiting\n" + EVERYTHING)
    assert read_plan(write_plan(plan)) == plan == PLAN.loads(PLAN.dumps(plan))
    assert problems(plan, BOOK, ENEMIES) == []


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        str.lower,
        lambda line: line.replace(" ", "  \t").replace(":", " : "),
        lambda line: line.strip().replace(": ", ":").replace(", ", ","),
        lambda line: re.sub(r"(?<=[A-C])-", "", line),
        lambda line: re.sub(r"(?<=[A-C])-", " – ", line),
        lambda line: f"\n{line.removesuffix(':')}  \r",
        lambda line: line if line.endswith(":") else f" - {line}.",
    ],
)
def test_case_spacing_and_dashes_make_no_difference(retyped):
    lines = [line for line in EVERYTHING.splitlines() if not re.search("says|Alicia|Torch|Vuln", line)]
    assert read_plan(MAP + "\n".join(map(retyped, lines))) == read_plan(MAP + "\n".join(lines))


@pytest.mark.parametrize("title", ["When the levee breaks", "Win or die", "Lose: all hope", "Bonus round"])
def test_above_the_grid_the_new_words_are_a_title(title):
    plan = read_plan(f"{title}\n@ . .\n. . .")
    assert (plan.name, plan.objectives, plan.script) == (title, (), ())


def test_a_map_pasted_between_code_tags_loses_them():
    assert read_plan(f"[code]{SALT_GATE.strip()}[/code]") == read_plan(SALT_GATE)


def test_stances_take_their_tiles_or_their_leader():
    lines = "Enemy A-2: Bandit, flee a1, C-1 to C-3, level 2\nEnemy B-2: Archer, follows  lilit\n"
    plan = read_plan(MAP + lines + "Win: defeat bandit")
    fleeing, following = plan.placements[-2:]
    assert (fleeing.goal, fleeing.level) == (tiles("A-1", "C-1", "C-2", "C-3"), 2)
    assert (following.leader, plan.objectives[0].names) == ("Lilit", ("Bandit",))
    assert read_plan(write_plan(plan)) == plan


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Win: defeat Lilith", "Line 13: No unit is called “Lilith”. Did you mean Lilit?"),
        ("Lose: Nana falls", "Line 13: No unit is called “Nana”. Did you mean Nanna?"),
        ("Win: defeat Rider", "Line 13: More than one unit is “Rider”."),
        ("Win: seize B-9", "Line 13: B-9 is off the map, which ends at C-8."),
        ("Win: seize the gate", "Line 13: “the” is not a tile."),
        (
            "Win: sieze B-8",
            "Line 13: “sieze B-8” is not a condition for “Win”. The nearest is “seize TILES”.",
        ),
        ("Win: survive 0 rounds", "Line 13: Rounds count from 1"),
        ("Bonus: rout", "Line 13: A bonus, and only a bonus, has a reward"),
        ("Bonus: rout, 20", "Line 13: Say what 20 counts"),
        ("Wim: rout", "Line 13: “Wim: rout” cannot be read. Did you mean “Win”?"),
        ("Lilit says: Hello.", "Line 13: “Lilit says: Hello.” cannot be read. An action needs a “When”"),
        ("Enemy A-2: Bandit, flee", "Line 13: Say where to"),
        ("Enemy A-2: Bandit, follow Lillit", "Line 13: No unit is called “Lillit”. Did you mean Lilit?"),
        ("When Gilgamesh falls:", "Line 13: No unit is called “Gilgamesh”. Use Nanna, Lilit or Ur-Zababa."),
        (
            "When battle starts:\nA-1 becomes water",
            "“water”. Use clear, forest, desert, mountain, peak, river,",
        ),
        ("When battle starts:\nUr-Zababa: None shall pass!", "For speech, start it “Ur-Zababa says:”."),
        ("When battle starts:\nAlicia: Onward!", "For speech, start it “Alicia says:”."),
        ("When battle starts:\nNarate: Dusk.", "The nearest is “Narrate: TEXT”."),
        ("Win: plunder", "“Win”. Use one of: rout;"),
        ("When Lilit is frist fought:", "The nearest is “NAME is first fought”."),
        (
            "When battle starts:\n\nGroup Releif arrives",
            "Line 15: No group is called “Releif”. Did you mean Relief?",
        ),
        (
            "When battle starts:\nLilit joins Tempel",
            "Line 14: No side is called “Tempel”. Did you mean Temple?",
        ),
        ("When battle starts:\nA-1 becomes forrest", "Did you mean forest?"),
        ("When battle starts:\nLilit takes gaurd", "Did you mean guard?"),
        ("When battle starts:\nEnemy A-2: Bandit", "Line 14: Events come last."),
        ("When battle starts:\nBonus: rout, 5 XP", "Line 14: An event can set only"),
        ("When battle starts:\nFog: 0", "Line 14: Sight in fog"),
        ("Win: rout\n" * 21, "Line 33: A map has at most 20 objectives."),
        ("When battle starts:\n" * 101, "Line 113: A map has at most 100 events."),
        ("When battle starts:\n" + "Fog: 2\n" * 21, "Line 34: An event has at most 20 actions."),
        ("When battle starts:\nNarrate: " + "a" * 2001, "Line 14: A speech has at most 2,000 characters."),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_refused_by_its_number(lines, message):
    assert message in refusal(MAP + lines)


def test_a_scenario_at_every_limit_reads_and_is_written_back():
    event = "When battle starts:\n  Narrate: " + "a" * 2000 + "\n" + "  Fog: 2\n" * 19
    plan = read_plan(MAP + "Win: rout\n" * 20 + event * 100)
    assert (problems(plan, BOOK, ENEMIES), read_plan(write_plan(plan))) == ([], plan)


def test_a_character_is_named_if_it_is_known_or_in_quotes():
    lines = MAP + "Lose: Nana falls\nWhen alicia falls:\n  Nana says: No!"
    plan = read_plan(lines, ["Alicia", "Nana"])
    assert write_plan(plan).endswith('Lose: "Nana" falls\nWhen "Alicia" falls:\n  "Nana" says: No!\n')
    assert write_plan(plan, ["Alicia", "Nana"]).endswith("When Alicia falls:\n  Nana says: No!\n")
    assert read_plan(write_plan(plan)) == plan
    assert "Did you mean Alicia?" in refusal(MAP + "When Alisia talks to Lilit:", ["Alicia"])


@pytest.mark.parametrize(
    "name",
    [
        "Gog and Magog",
        "Ur, the Great",
        "When",
        "Group Relief",
        'The "Ox"',
        "Win: Two",
        "He says",
        "Door A-1",
        "雷",
    ],
)
def test_any_name_is_written_so_that_it_reads_back(name):
    plan = read_plan(MAP)
    plan = replace(
        plan,
        placements=(
            replace(plan.placements[0], leader=name),
            replace(plan.placements[1], name=name),
            *plan.placements[2:],
        ),
        objectives=(Objective("bonus", Goal.DEFEAT, (name, "Nanna"), reward=Loot(5)),),
        script=(
            Cue(
                Trigger(When.TALKS, name, name),
                (
                    Direction(Do.SAY, name, text="Hi."),
                    Direction(Do.LEAVE, name),
                    Direction(Do.LEAVE, group="Relief"),
                ),
            ),
        ),
    )
    assert read_plan(write_plan(plan)) == plan


def test_a_plan_that_was_not_read_from_text_meets_the_same_checks():
    plan = read_plan(SALT_GATE + "  Give: Vulnerery (3)")
    changed = replace(plan, placements=(replace(plan.placements[0], stance=Stance.GO), *plan.placements[2:]))
    found = problems(changed, BOOK, ENEMIES)
    assert found[0] == "Priest at C-2: Say to which tiles it is to go."
    assert found[1].startswith("“When anyone talks to Lilit”: No unit")
    assert "“Lilit joins Company”: No unit is called “Lilit”." in found[2]
    assert "Did you mean Vulnerary (3)?" in found[3]


@pytest.mark.parametrize("money", ["100 gold", "100 Coins", "100 gold pieces", "100gp", "100 Aurums"])
def test_gold_and_coins_are_aurums(money):
    plan = read_plan(MAP + f"Chest B-2: {money}\nBonus: rout, {money} and Torch")
    assert plan.objectives[0].reward == Loot(0, 100, ("Torch",))
    assert [(each.gear, each.aurums) for each in plan.ground.caches if each.kind == "chest"] == [((), 100)]


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        (
            "Win: sieze B-8\nWin: rout\nWhen Lilith falls:\nFog: 2\nFog: 0\nWhen battle starts:\nLilit",
            [13, 15, 17, 19],
        ),
        ("Enemy A-2: Bandit, flee, called Gudea\nFog: thick\nWin: defeat Gudea", [13, 14]),
        ("Win: sieze B-8\n" * 15, list(range(13, 23))),
    ],
    ids=["scenario", "map first", "ten at most"],
)
def test_bad_lines_are_refused_together(lines, numbers):
    assert [int(number) for number in re.findall(r"Line (\d+):", refusal(MAP + lines))] == numbers
