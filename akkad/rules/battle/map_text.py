"""A whole plan as text: the grid, and a line for each thing that a symbol cannot say. See EXAMPLE."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from akkad.rules.battle.grid_text import CHEST, DEPLOYMENT, DOOR, read_grid, write_grid
from akkad.rules.battle.ground import OBSTACLE_VIT, SYMBOLS, Cache, Ground, Mine, Obstacle
from akkad.rules.battle.plan import USUAL_SIGHT, Placement, Plan, Stance
from akkad.rules.battle.sides import OPPOSITION, Faction, side_names
from akkad.rules.battle.tiles import TILE_NAME, Tile, read_tile
from akkad.rules.refusal import Refusal

LONGEST_TEXT = 40_000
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
_SPAN = re.compile(rf"(?P<first>\b{TILE_NAME})(?:\s+to\s+(?P<last>{TILE_NAME}))?", re.IGNORECASE)
_UNDER = str.maketrans({DOOR: SYMBOLS["obstacle"], CHEST: SYMBOLS["clear"], DEPLOYMENT: SYMBOLS["clear"]})


def read_plan(text: str) -> Plan:
    """What the text says. Whether it can be played is for `plan.problems` to tell."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A map's text has at most {LONGEST_TEXT:,} characters. This has {len(text):,}.")
    lines = re.sub(r"(?i)\[/?(code|pre)\]|```\w*|[\ufeff\u200b]", "", text).replace("\xa0", " ").splitlines()
    notes = {
        number: note
        for number, line in enumerate(lines, 1)
        if (note := _THING.match(line) or _SETTING.match(line))
    }
    title, rows = read_grid([line for number, line in enumerate(lines, 1) if number not in notes])
    plan, marks = _drawn(title, rows), 0
    # Settings first, so that a faction is known to the lines above it.
    for number, note in sorted(notes.items(), key=lambda numbered: numbered[1].re is _THING):
        try:
            if note.re is _SETTING:
                plan = _with_setting(plan, note[1].lower(), note[2].strip())
                continue
            details = _details(note["details"])
            for tile in read_tiles(plan.ground, note["tiles"]):
                if (marks := marks + 1) > MOST_MARKS:
                    raise Refusal(f"The lines name more than {MOST_MARKS:,} tiles in all. Name fewer.")
                plan = _with_thing(plan, note[1].lower(), tile, list(details))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from refusal
    factions = [
        replace(each, allies=tuple(_side(plan, ally) for ally in each.allies)) for each in plan.factions
    ]
    return replace(plan, factions=tuple(factions))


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


def read_tiles(ground: Ground, text: str) -> Iterator[Tile]:
    for span in _SPAN.finditer(text):
        corners = read_tile(span["first"]), read_tile(span["last"] or span["first"])
        for corner in corners:
            ground.at(corner)
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        yield from (Tile(row, column) for row in rows for column in columns)


def _take(details: list[str], pattern: str) -> str:
    """Remove the detail that fits, and give the pattern's group."""
    for detail in details:
        if found := re.fullmatch(pattern, detail, re.IGNORECASE):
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
        faction = Faction(name, tuple(re.sub(r"(?i)^allied (with|to) ", "", ally) for ally in allies))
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
    aurums = int(_take(details, r"([0-9]{1,9}) ?(?:au|aurums?)") or 0)
    cache = Cache(tile, "chest" if keyword == "chest" else "village", tuple(details), aurums, sealed)
    details.clear()
    return ground.with_cache(cache)


def _placement(plan: Plan, tile: Tile, details: list[str]) -> Placement:
    if not details:
        raise Refusal(f"Say which enemy stands at {tile}, as in “Enemy {tile}: Bandit”.")
    enemy = details.pop(0)
    level = _take(details, r"(?:level|lvl?\.?) ?([0-9]{1,9})")
    return Placement(
        tile,
        enemy,
        level=int(level) if level else None,
        side=_side(plan, _take(details, "side (.+)")),
        stance=Stance(_take(details, f"({'|'.join(Stance)})s?").lower() or Stance.GUARD),
        arrives=int(_take(details, r"(?:arrives )?(?:in )?(?:round|turn) ?([0-9]{1,9})") or 1),
        name=_take(details, "(?:called|named) (.+)"),
    )


def write_plan(plan: Plan) -> str:
    """Text that `read_plan` reads back as the same map."""
    ground = plan.ground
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
        *_thing_lines(plan),
    ]
    return "\n".join(lines) + "\n"


def _line(head: str, *details: str | bool) -> str:
    given = [detail for detail in details if isinstance(detail, str) and detail]
    quoted = ['"' + each.replace('"', '""') + '"' if re.search('[,"]', each) else each for each in given]
    return f"{head}: {', '.join(quoted)}" if quoted else head


def _thing_lines(plan: Plan) -> Iterator[str]:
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
            each.stance.value,
            each.arrives > 1 and f"round {each.arrives}",
            each.side != OPPOSITION and f"side {each.side}",
            each.name and f"called {each.name}",
        )
