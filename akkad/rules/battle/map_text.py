"""A whole plan as text: the grid, and a line for each thing that a symbol cannot say. See EXAMPLE."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from akkad.rules.battle.grid_text import CHEST, DEPLOYMENT, DOOR, first_row, read_grid, write_grid
from akkad.rules.battle.ground import OBSTACLE_VIT, SYMBOLS, Cache, Ground, Mine, Obstacle
from akkad.rules.battle.ground import read_tiles as read_tiles
from akkad.rules.battle.plan import USUAL_SIGHT, Placement, Plan, Stance
from akkad.rules.battle.scenario import phrases
from akkad.rules.battle.scenario.names import Names, Scope, nearest
from akkad.rules.battle.scenario.text import OBJECTIVE, WHEN, read_scenario, scenario_lines
from akkad.rules.battle.sides import OPPOSITION, Faction, side_names
from akkad.rules.battle.slips import Slips
from akkad.rules.battle.stances import stance_text
from akkad.rules.battle.tiles import TILE_NAME, Tile
from akkad.rules.refusal import Refusal

LONGEST_TEXT = 40_000  # without the objectives and events
LONGEST_SCENARIO_TEXT = 500_000  # with them
MOST_MARKS = 5_000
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

_SETTING = re.compile(
    r"\s*(name|title|objective|fog|faction)(?: of war)?\s*(?:[:=]|$|(?=\d+\s*$))(.*)", re.IGNORECASE
)
_THING = re.compile(
    r"\s*(deploy(?:ment)?|roof|unbreakable|door|obstacle|chest|village|mine|enemy|enemie)s?\b[\s:]*(?:at )?"
    rf"(?P<tiles>{TILE_NAME}\b(?:(?:[\s,]|to\b|and\b)+{TILE_NAME}\b)*)[\s:,=–-]*(?P<details>.*)",
    re.IGNORECASE,
)
_KEYWORDS = (
    "Name",
    "Objective",
    "Fog",
    "Faction",
    "Enemy",
    "Chest",
    "Village",
    "Door",
    "Obstacle",
    "Win",
    "Lose",
    "Bonus",
    "When",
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
    return _THING.match(line) or _SETTING.match(line)


def _sections(text: str) -> tuple[dict[int, str], dict[int, str], dict[int, str]]:
    """The lines of the map, of its objectives and of its events, by number."""
    typed = text.splitlines()
    lines = [_FENCE.sub("", line) for line in typed]
    # Only so much can be the map's, and the patterns for its lines are not made for more.
    heads = [line[:LONGEST_TEXT] for line in lines[:LONGEST_TEXT]]
    grid = first_row(["" if _note(line) else line for line in heads])
    first_event = next((at for at in range(grid + 1, len(lines)) if WHEN.match(lines[at])), len(lines))
    above = dict(enumerate(lines[:first_event], 1))
    objectives = {
        number: line for number, line in above.items() if number > grid + 1 and OBJECTIVE.match(line)
    }
    # A speech keeps a code tag of its own, unless the whole map was pasted between such tags.
    below = typed if typed[:first_event] == lines[:first_event] else lines
    events = {at + 1: below[at] for at in range(first_event, len(lines)) if re.search(r"[^\s,;]", lines[at])}
    for number, line in events.items():
        if (_THING.match(line) and not re.search("(?i) (say|join|leave|take)", line)) or _MAP_LINE.match(
            line
        ):
            raise Refusal(f"Line {number}: Events come last. Move this line above the first “When”.")
    return {number: line for number, line in above.items() if number not in objectives}, objectives, events


def _read_map(lines: dict[int, str]) -> tuple[Plan, list[int]]:
    """With the number of each placement's line."""
    notes = {number: note for number, line in lines.items() if (note := _note(line))}
    rest = {number: line for number, line in lines.items() if number not in notes}
    try:
        plan, marks = _drawn(*read_grid(list(rest.values()))), 0
    except Refusal:
        _refuse_strays(rest)
        raise
    enemy_lines: list[int] = []
    slips = Slips()
    # Settings first, so that a faction is known to the lines above it.
    for number, note in sorted(notes.items(), key=lambda numbered: numbered[1].re is _THING):
        with slips.on_line(number):
            if note.re is _SETTING:
                plan = _with_setting(plan, note[1].lower(), note[2].strip())
                continue
            details = _details(note["details"])
            for tile in read_tiles(plan.ground, note["tiles"]):
                if (marks := marks + 1) > MOST_MARKS:
                    raise Refusal(f"The lines name more than {MOST_MARKS:,} tiles in all. Name fewer.")
                plan = _with_thing(plan, note[1].lower(), tile, list(details))
                marks += len(plan.placements[-1].goal) if len(plan.placements) > len(enemy_lines) else 0
                enemy_lines += [number] * (len(plan.placements) - len(enemy_lines))
    slips.refuse_any()  # before the scenario is read, which would miss the units of those lines
    factions = [
        replace(each, allies=tuple(_side(plan, ally) for ally in each.allies)) for each in plan.factions
    ]
    return replace(plan, factions=tuple(factions)), enemy_lines


def _refuse_strays(lines: dict[int, str]) -> None:
    """Words and a colon below the grid's first row are no row of it."""
    for number in list(lines)[first_row(list(lines.values())) + 1 :]:
        if found := re.match(r"\s*([^\W\d_]{3,})[^:]*:", lines[number]):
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


def _details(text: str) -> list[str]:
    unseparated = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    cells = next(csv.reader([unseparated], skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _take(details: list[str], pattern: str) -> str:
    """Remove the detail that fits, and give the pattern's group."""
    for detail in details:
        if found := re.fullmatch(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"), detail, re.IGNORECASE):
            details.remove(detail)
            return found[1]
    return ""


def _side(plan: Plan, name: str) -> str:
    known = {side.casefold(): side for side in side_names(plan.factions)}
    return known.get(name.casefold(), name or OPPOSITION)


def _with_setting(plan: Plan, keyword: str, value: str) -> Plan:
    if keyword == "objective":
        return replace(plan, objective=value)
    if keyword == "fog":
        if sight := re.fullmatch(r"([0-9]{1,3})( tiles?)?", value):
            return replace(plan, fog=int(sight[1]))
        if value.lower() not in ("", "yes", "on", "no", "off", "none"):
            raise Refusal("After “Fog:” give how many tiles a unit sees, or “no”.")
        return replace(plan, fog=USUAL_SIGHT if value.lower() in ("", "yes", "on") else None)
    if keyword == "faction":
        name, *allies = _details(value) or [""]
        faction = Faction(name, tuple(re.sub(r"(?i)^allied\s+(with|to)\s+", "", ally) for ally in allies))
        return replace(plan, factions=(*plan.factions, faction))
    return replace(plan, name=value)


def _with_thing(plan: Plan, keyword: str, tile: Tile, details: list[str]) -> Plan:
    if keyword.startswith("enem"):
        plan = replace(plan, placements=(*plan.placements, _placement(plan, tile, details)))
    elif keyword.startswith("deploy"):
        plan = replace(plan, deployment=_adding(plan.deployment, tile))
    else:
        plan = replace(plan, ground=_ground_with(plan, keyword, tile, details))
    if details:
        raise Refusal(
            f"“{details[0][:40]}” means nothing at {tile}. See the example for what a line can say."
        )
    return plan


def _adding(tiles: tuple[Tile, ...], tile: Tile) -> tuple[Tile, ...]:
    return tiles if tile in tiles else (*tiles, tile)


def _ground_with(plan: Plan, keyword: str, tile: Tile, details: list[str]) -> Ground:
    ground = plan.ground
    if keyword == "roof":
        return replace(ground, roofs=_adding(ground.roofs, tile))
    if keyword == "unbreakable":
        return replace(ground, unbreakable=_adding(ground.unbreakable, tile))
    if keyword == "mine":
        return replace(ground, mines=(*ground.mines, Mine(tile, _side(plan, _take(details, "side (.+)")))))
    sealed = bool(_take(details, "(sealed)"))
    if keyword in ("door", "obstacle"):
        vit = _take(details, r"(?:vit )?([0-9]{1,9})(?: ?vit| ?hp)?")
        return ground.with_obstacle(Obstacle(tile, keyword == "door", int(vit or OBSTACLE_VIT), sealed))
    aurums = int(_take(details, rf"([0-9]{{1,9}}) ?{phrases.MONEY}") or 0)
    cache = Cache(tile, "chest" if keyword == "chest" else "village", tuple(details), aurums, sealed)
    details.clear()
    return ground.with_cache(cache)


def _placement(plan: Plan, tile: Tile, details: list[str]) -> Placement:
    if not details:
        raise Refusal(f"Say which enemy stands at {tile}, as in “Enemy {tile}: Bandit”.")
    enemy = details.pop(0)
    level = _take(details, r"(?:level|lvl?\.?) ?([0-9]{1,9})")
    stance, goal, leader = _stance(plan.ground, details)
    return Placement(
        tile,
        enemy,
        level=int(level) if level else None,
        side=_side(plan, _take(details, "side (.+)")),
        stance=stance,
        arrives=int(_take(details, r"(?:arrives )?(?:in )?(?:round|turn) ?([0-9]{1,9})") or 1),
        name=_take(details, "(?:called|named) (.+)"),
        group=" ".join(_take(details, r"(?:in\s+)?group[\s:]+(.+)").split()),
        waiting=bool(_take(details, "(wait(?:ing|s)?)")),
        goal=goal,
        leader=leader,
    )


def _stance(ground: Ground, details: list[str]) -> tuple[Stance, tuple[Tile, ...], str]:
    """Takes it from the details, with any further tiles that follow it."""
    for place, detail in enumerate(details):
        if phrases.STANCE.fullmatch(" ".join(detail.split())):
            parts = [detail, *takewhile(phrases.is_tiles, details[place + 1 :])]
            del details[place : place + len(parts)]
            return phrases.read_stance(ground, " ".join(", ".join(parts).split()))
    return Stance.GUARD, (), ""


def write_plan(plan: Plan, characters: Iterable[str] = ()) -> str:
    """Text that `read_plan` reads back as the same map, if it is given these `characters` or more."""
    ground, names = plan.ground, Names(plan, characters)
    drawn = {tile: DEPLOYMENT for tile in plan.deployment if ground.at(tile).key == "clear"}
    drawn |= {obstacle.tile: DOOR for obstacle in ground.obstacles if obstacle.door}
    rows = [
        "".join(drawn.get(Tile(r, c), symbol) for c, symbol in enumerate(row))
        for r, row in enumerate(ground.rows)
    ]
    settings = {"Name": plan.name, "Objective": " ".join(plan.objective.split()), "Fog": plan.fog}
    marks = {
        "Deploy": [tile for tile in plan.deployment if tile not in drawn],
        "Roof": ground.roofs,
        "Unbreakable": ground.unbreakable,
    }
    lines = [
        *(f"{keyword}: {value}" for keyword, value in settings.items() if value),
        *write_grid(rows),
        *(f"{keyword} {', '.join(map(str, tiles))}" for keyword, tiles in marks.items() if tiles),
        *_thing_lines(plan, names),
        *scenario_lines(names, plan.objectives, plan.script),
    ]
    return "\n".join(lines) + "\n"


def _line(head: str, *details: str | bool) -> str:
    given = [detail for detail in details if isinstance(detail, str) and detail]
    quoted = ['"' + each.replace('"', '""') + '"' if re.search(',|^"', each) else each for each in given]
    return f"{head}: {', '.join(quoted)}" if quoted else head


def _leader(names: Names, name: str) -> str:
    with suppress(Refusal):
        if phrases.read_stance(names.ground, f"follow {names.unit(name, Scope.LIKELY)}")[2] == name:
            return name
    return phrases.quoted(name)


def _thing_lines(plan: Plan, names: Names) -> Iterator[str]:
    for obstacle in plan.ground.obstacles:
        if obstacle != Obstacle(obstacle.tile, door=True):
            head = f"{obstacle.name.title()} {obstacle.tile}"
            yield _line(head, f"{obstacle.vit} VIT", obstacle.sealed and "sealed")
    for cache in plan.ground.caches:
        coins = cache.aurums > 0 and f"{cache.aurums} AU"
        yield _line(f"{cache.kind.title()} {cache.tile}", *cache.gear, coins, cache.sealed and "sealed")
    for mine in plan.ground.mines:
        yield _line(f"Mine {mine.tile}", mine.side != OPPOSITION and f"side {mine.side}")
    for faction in plan.factions:
        yield _line("Faction", faction.name, *(f"allied with {ally}" for ally in faction.allies))
    for each in plan.placements:
        yield _line(
            f"Enemy {each.tile}",
            each.enemy,
            each.level is not None and f"level {each.level}",
            stance_text(each.stance, each.goal, each.leader and _leader(names, each.leader)),
            each.arrives > 1 and f"round {each.arrives}",
            each.side != OPPOSITION and f"side {each.side}",
            each.name and f"called {each.name}",
            each.group and f"group {each.group}",
            each.waiting and "waiting",
        )
