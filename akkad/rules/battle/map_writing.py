"""A plan written out as text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from akkad.rules.battle.grid_text import DEPLOYMENT, DOOR, write_grid
from akkad.rules.battle.ground import Obstacle
from akkad.rules.battle.look_text import look_lines
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario import phrases
from akkad.rules.battle.scenario.names import Names, Scope
from akkad.rules.battle.scenario.text import scenario_lines
from akkad.rules.battle.sides import OPPOSITION
from akkad.rules.battle.stances import stance_text
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal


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
        *look_lines(ground),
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
