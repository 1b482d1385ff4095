"""A whole plan as text: the grid, and a line for each thing that a symbol cannot say. See EXAMPLE."""

import re
from collections.abc import Iterable
from dataclasses import replace

from akkad.rules.battle.grid_text import CHEST, DEPLOYMENT, DOOR, first_row, read_grid
from akkad.rules.battle.ground import SYMBOLS, Cache, Ground, Obstacle
from akkad.rules.battle.ground import read_tiles as read_tiles
from akkad.rules.battle.look_text import LOOK, is_bare, is_title, with_looks_read
from akkad.rules.battle.looks import LOOKS
from akkad.rules.battle.map_lines import MOST_MARKS as MOST_MARKS
from akkad.rules.battle.map_lines import (
    SETTING,
    THING,
    TOO_MANY_MARKS,
    read_details,
    side_named,
    with_setting,
    with_thing,
)
from akkad.rules.battle.map_writing import write_plan as write_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario import phrases
from akkad.rules.battle.scenario.names import Names, Scope, nearest
from akkad.rules.battle.scenario.text import OBJECTIVE, WHEN, read_scenario
from akkad.rules.battle.sides import Faction as Faction
from akkad.rules.battle.slips import Slips
from akkad.rules.battle.tiles import TILE_NAME, Tile
from akkad.rules.refusal import Refusal

LONGEST_TEXT = 40_000  # without the objectives and events
LONGEST_SCENARIO_TEXT = 500_000  # with them
EXAMPLE = """\
Name: The toll house
Objective: Open the chest.
Fog: 3
    1  2  3  4  5  6
A   @  .  f  #  #  #
B   @  .  .  +  $  #
C   v  s  s  #  #  #
Door B-4: 30 VIT
Chest B-5: Vulnerary (3), 100 AU
Village C-1: Antitoxin
Roof B-4 to B-5
Faction: Herders, allied with Company
Enemy B-3: Bandit, level 2, hold, called Toll Keeper
Enemy C-3: Archer, charge, round 3
Enemy C-2: Spearman, side Herders
"""

_KEYWORDS = (
    *("Name", "Objective", "Fog", "Faction", "Enemy", "Chest", "Village", "Door", "Obstacle"),
    *("Win", "Lose", "Bonus", "When"),
    *map(str.title, LOOKS),
)
_UNDER = str.maketrans({DOOR: SYMBOLS["obstacle"], CHEST: SYMBOLS["clear"], DEPLOYMENT: SYMBOLS["clear"]})


_FENCE = re.compile(r"\[/?(code|pre)\]|```\w*", re.IGNORECASE)
_MAP_LINE = re.compile(r"\s*(name|title|objective|faction)\s*[:=]", re.IGNORECASE)


def read_plan(text: str, characters: Iterable[str] = ()) -> Plan:
    """What the text says. Whether it can be played is for `plan.problems` to tell.

    `characters` are the names of the players' characters, which objectives and events may use.
    """
    if len(text) > LONGEST_SCENARIO_TEXT:
        raise Refusal(
            f"A map's text has at most {LONGEST_TEXT:,} characters, or {LONGEST_SCENARIO_TEXT:,} with its "
            f"events. This has {len(text):,}."
        )
    lines, objectives, events = _sections(re.sub("[\ufeff\u200b]", "", text).replace("\xa0", " "))
    if (length := len(text) - sum(len(line) + 1 for line in (objectives | events).values())) > LONGEST_TEXT:
        raise Refusal(f"A map's text has at most {LONGEST_TEXT:,} characters. This has {length:,}.")
    plan, enemy_lines = _read_map(lines)
    names = Names(plan, list(characters) or None)
    placements, slips = [], Slips()
    for number, placement in zip(enemy_lines, plan.placements, strict=True):
        with slips.on_line(number):
            leader = placement.leader and phrases.read_name(names, placement.leader, Scope.LIKELY)
            placements.append(
                replace(placement, leader=leader, group=placement.group and names.group(placement.group))
            )
    aims, script = read_scenario(names, objectives, events, slips)
    return replace(plan, placements=tuple(placements), objectives=aims, script=script)


def _note(line: str) -> re.Match[str] | None:
    return THING.match(line) or SETTING.match(line)


def _is_look(line: str) -> bool:
    return bool((found := LOOK.match(line)) and is_bare(found))


def _looks(lines: dict[int, str]) -> dict[int, re.Match[str]]:
    """`lines` are the grid, with its title and its looks."""
    found = {number: look for number, line in lines.items() if (look := LOOK.match(line))}
    grid = first_row(["" if number in found else line for number, line in lines.items()]) if found else 0
    above = set(list(lines)[:grid])
    return {
        number: look for number, look in found.items() if not (number in above and is_title(look, number))
    }


def _sections(text: str) -> tuple[dict[int, str], dict[int, str], dict[int, str]]:
    """The lines of the map, of its objectives and of its events, by number."""
    typed = text.splitlines()
    lines = [_FENCE.sub("", line) for line in typed]
    # Only so much can be the map's, and the patterns for its lines are not made for more.
    heads = [line[:LONGEST_TEXT] for line in lines[:LONGEST_TEXT]]
    grid = first_row(["" if _note(line) or _is_look(line) else line for line in heads])
    first_event = next((at for at in range(grid + 1, len(lines)) if WHEN.match(lines[at])), len(lines))
    above = dict(enumerate(lines[:first_event], 1))
    objectives = {
        number: line for number, line in above.items() if number > grid + 1 and OBJECTIVE.match(line)
    }
    # A speech keeps a code tag of its own, unless the whole map was pasted between such tags.
    below = typed if typed[:first_event] == lines[:first_event] else lines
    events = {at + 1: below[at] for at in range(first_event, len(lines)) if re.search(r"[^\s,;]", lines[at])}
    for number, line in events.items():
        is_thing = THING.match(line) and not re.search("(?i) (say|join|leave|take)", line)
        if is_thing or _is_look(line) or _MAP_LINE.match(line):
            raise Refusal(f"Line {number}: Events come last. Move this line above the first “When”.")
    return {number: line for number, line in above.items() if number not in objectives}, objectives, events


def _read_map(lines: dict[int, str]) -> tuple[Plan, list[int]]:
    """With the number of each placement's line."""
    notes = {number: note for number, line in lines.items() if (note := _note(line))}
    rest = {number: line for number, line in lines.items() if number not in notes}
    looks = _looks(rest)
    rest = {number: line for number, line in rest.items() if number not in looks}
    try:
        plan, marks = _drawn(*read_grid(list(rest.values()))), 0
    except Refusal:
        _refuse_strays(rest)
        raise
    enemy_lines: list[int] = []
    slips = Slips()
    plan = replace(plan, ground=with_looks_read(plan.ground, looks, slips))
    # Settings first, so that a faction is known to the lines above it.
    for number, note in sorted(notes.items(), key=lambda numbered: numbered[1].re is THING):
        with slips.on_line(number):
            if note.re is SETTING:
                plan = with_setting(plan, note[1].lower(), note[2].strip())
                continue
            details = read_details(note["details"])
            for tile in read_tiles(plan.ground, note["tiles"]):
                if (marks := marks + 1) > MOST_MARKS:
                    raise Refusal(TOO_MANY_MARKS)
                plan = with_thing(plan, note[1].lower(), tile, list(details))
                marks += len(plan.placements[-1].goal) if len(plan.placements) > len(enemy_lines) else 0
                enemy_lines += [number] * (len(plan.placements) - len(enemy_lines))
    slips.refuse_any()  # before the scenario is read, which would miss the units of those lines
    factions = [
        replace(each, allies=tuple(side_named(plan, ally) for ally in each.allies)) for each in plan.factions
    ]
    return replace(plan, factions=tuple(factions)), enemy_lines


def _refuse_strays(lines: dict[int, str]) -> None:
    """A word with a colon or a tile, below the grid's first row, is no row of it."""
    for number in list(lines)[first_row(list(lines.values())) + 1 :]:
        if found := re.match(rf"\s*([^\W\d_]{{3,}})(?:[^:]*:|\s+{TILE_NAME}\b)", lines[number]):
            word = nearest(found[1], _KEYWORDS)
            hint = f"Did you mean “{word}”?" if word else "An action needs a “When” line above it."
            raise Refusal(f"Line {number}: “{lines[number].strip()[:40]}” cannot be read. {hint}")


def _drawn(title: str, rows: list[str]) -> Plan:
    def marked(symbol: str) -> list[Tile]:
        return [Tile(r, c) for r, row in enumerate(rows) for c, drawn in enumerate(row) if drawn == symbol]

    ground = Ground(
        tuple(row.translate(_UNDER) for row in rows),
        obstacles=tuple(Obstacle(tile, door=True) for tile in marked(DOOR)),
        caches=tuple(map(Cache, marked(CHEST))),
    )
    return Plan(ground, title, deployment=tuple(marked(DEPLOYMENT)))
