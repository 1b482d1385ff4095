"""What the editor can do to a plan."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from akkad.rules.battle.ground import (
    OBSTACLE_VIT,
    SYMBOLS,
    Cache,
    Ground,
    Mine,
    Obstacle,
    blank_ground,
)
from akkad.rules.battle.looks import LOOKS
from akkad.rules.battle.plan import MOST_FACTIONS, MOST_PLACEMENTS, Placement, Plan, Stance
from akkad.rules.battle.scenario.checks import group_names, quoting, unit_names
from akkad.rules.battle.scenario.names import called
from akkad.rules.battle.scenario.vocabulary import Direction, spelling_key
from akkad.rules.battle.sides import COMPANY, OPPOSITION, Faction, side_names
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from campaigns.battles.maps.references import (
    lines_of,
    shifted,
    tiles_named,
    uses_of_group,
    with_group_renamed,
    with_unit_renamed,
)

Thing = TypeVar("Thing", Obstacle, Cache, Mine, Placement)


@dataclass(frozen=True)
class Brush:
    tool: str  # a terrain's key, a look, or a thing to place
    enemy: str = ""
    level: int | None = None
    side: str = OPPOSITION
    stance: Stance = Stance.GUARD
    arrives: int = 1
    called: str = ""
    group: str = ""
    waiting: bool = False
    goal: tuple[Tile, ...] = ()
    leader: str = ""
    replaces: str = ""  # the `berth` of the enemy that is being edited
    vit: int = OBSTACLE_VIT
    gear: tuple[str, ...] = ()
    aurums: int = 0
    sealed: bool = False
    usual: bool = False  # a look brings the terrain that it commonly stands for


def _outside(things: Iterable[Thing], tiles: set[Tile]) -> tuple[Thing, ...]:
    return tuple(thing for thing in things if thing.tile not in tiles)


def _joined(marks: tuple[Tile, ...], tiles: set[Tile]) -> tuple[Tile, ...]:
    return (*marks, *sorted(tiles.difference(marks)))


def _without(marks: tuple[Tile, ...], tiles: set[Tile]) -> tuple[Tile, ...]:
    return tuple(tile for tile in marks if tile not in tiles)


def _painted(ground: Ground, tiles: set[Tile], terrain: str) -> Ground:
    """What belonged to the old terrain goes with it."""
    changed = {tile for tile in tiles if ground.at(tile).key != terrain}
    for tile in changed:
        ground = ground.painted(tile, terrain)
    caches = tuple(cache for cache in ground.caches if cache.kind == "chest" or cache.tile not in changed)
    return replace(ground, caches=caches, unbreakable=_without(ground.unbreakable, changed))


def _bare(ground: Ground, tiles: set[Tile]) -> Ground:
    return ground.with_looks({tile: look for tile, look in ground.look.items() if tile not in tiles})


def _with_look(ground: Ground, tiles: set[Tile], brush: Brush) -> Ground:
    if brush.usual and (terrain := LOOKS[brush.tool].usual):
        ground = _painted(ground, tiles, terrain)
    return ground.with_looks(ground.look | dict.fromkeys(tiles, brush.tool))


def _on_ground(ground: Ground, tiles: set[Tile], brush: Brush) -> Ground:
    ordered = sorted(tiles)
    match brush.tool:
        case "door" | "obstacle":
            ground, door = _painted(ground, tiles, "obstacle"), brush.tool == "door"
            obstacles = (Obstacle(tile, door, brush.vit, door and brush.sealed) for tile in ordered)
            return replace(ground, obstacles=(*_outside(ground.obstacles, tiles), *obstacles))
        case "chest":
            caches = [Cache(tile, "chest", brush.gear, brush.aurums, brush.sealed) for tile in ordered]
            return replace(ground, caches=(*_outside(ground.caches, tiles), *caches))
        case "gift":
            ground = _painted(ground, tiles, "village")
            caches = [Cache(tile, "village", brush.gear, brush.aurums) for tile in ordered]
            return replace(ground, caches=(*_outside(ground.caches, tiles), *caches))
        case "mine":
            mines = (Mine(tile, brush.side) for tile in ordered)
            return replace(ground, mines=(*_outside(ground.mines, tiles), *mines))
        case "roof":
            return replace(ground, roofs=_joined(ground.roofs, tiles))
        case "unbreakable":
            if not (solid := {tile for tile in tiles if ground.at(tile).move is None}):
                raise Refusal("Only a wall, a door or an obstacle can be unbreakable.")
            return replace(ground, unbreakable=_joined(ground.unbreakable, solid))
        case "bare":
            return _bare(ground, tiles)
    return _with_look(ground, tiles, brush) if brush.tool in LOOKS else _painted(ground, tiles, brush.tool)


def berth(placed: Placement) -> str:
    """A tile holds one enemy for each round of arrival, and one for each group that waits."""
    return f"{placed.tile} {'with ' + spelling_key(placed.group) if placed.waiting else placed.arrives}"


def _followed(before: Plan, plan: Plan, old: Placement) -> Plan:
    """Lines follow an edited enemy to its new name, and a whole group to a name that none of them has."""
    new, was, now = (
        plan.placements[-1],
        called(before.placements)[before.placements.index(old)],
        called(plan.placements)[-1],
    )
    if was and now in unit_names(plan) and spelling_key(was) not in map(spelling_key, unit_names(plan)):
        plan = with_unit_renamed(plan, was, now)
    if old.group and new.group and spelling_key(old.group) not in map(spelling_key, group_names(plan)):
        plan = plan if uses_of_group(plan, new.group) else with_group_renamed(plan, old.group, new.group)
    return plan


def _with_enemies(plan: Plan, tiles: set[Tile], brush: Brush) -> Plan:
    for tile in brush.goal:
        plan.ground.at(tile)
    known = {spelling_key(group): group for group in group_names(plan) if group}
    details = (brush.enemy, brush.level, brush.side, brush.stance, brush.arrives, brush.called)
    script = (known.get(spelling_key(brush.group), brush.group), brush.waiting, brush.goal, brush.leader)
    placed = [Placement(tile, *details, *script) for tile in sorted(tiles)]
    taken = {brush.replaces, *map(berth, placed)}
    kept = [each for each in plan.placements if berth(each) not in taken]
    if len(kept) + len(placed) > MOST_PLACEMENTS:
        raise Refusal(f"A map has at most {MOST_PLACEMENTS} enemies. Erase some first.")
    edited = next((each for each in plan.placements if berth(each) == brush.replaces), None)
    changed = replace(plan, placements=(*kept, *placed))
    return _followed(plan, changed, edited) if edited else changed


def _erased(plan: Plan, tiles: set[Tile]) -> Plan:
    """Takes the top layer from each tile: enemies first, the look last."""
    ground, left = plan.ground, set(tiles)

    def take(layer: Iterable[Tile]) -> set[Tile]:
        taken = left.intersection(layer)
        left.difference_update(taken)
        return taken

    placements = _outside(plan.placements, take(each.tile for each in plan.placements))
    deployment = _without(plan.deployment, take(plan.deployment))
    ground = replace(
        ground,
        mines=_outside(ground.mines, take(mine.tile for mine in ground.mines)),
        caches=_outside(ground.caches, take(cache.tile for cache in ground.caches)),
        unbreakable=_without(ground.unbreakable, take(ground.unbreakable)),
    )
    ground = _painted(ground, take(tile for tile in tiles if ground.at(tile).key == "obstacle"), "clear")
    ground = replace(ground, roofs=_without(ground.roofs, take(ground.roofs)))
    return replace(plan, ground=_bare(ground, left), placements=placements, deployment=deployment)


def stroke(plan: Plan, tiles: set[Tile], brush: Brush) -> Plan:
    for tile in sorted(tiles):
        plan.ground.at(tile)
    match brush.tool:
        case "enemy":
            return _with_enemies(plan, tiles, brush)
        case "deployment":
            return replace(plan, deployment=_joined(plan.deployment, tiles))
        case "erase":
            return _erased(plan, tiles)
    return replace(plan, ground=_on_ground(plan.ground, tiles, brush))


def resized(plan: Plan, height: int, width: int, at_top: bool = False, at_left: bool = False) -> Plan:
    """Rows and columns come and go at the bottom and right, unless told otherwise. New tiles are clear."""
    old, frame = plan.ground, blank_ground(height, width)
    down, right = (height - old.height) * at_top, (width - old.width) * at_left
    moved = {tile: to for tile in old.terrain if (to := Tile(tile.row + down, tile.column + right)) in frame}
    rows = [list(row) for row in frame.rows]
    for tile, to in moved.items():
        rows[to.row][to.column] = SYMBOLS[old.terrain[tile].key]

    def marks(tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return tuple(moved[tile] for tile in tiles if tile in moved)

    def things(placed: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return tuple(replace(thing, tile=moved[thing.tile]) for thing in placed if thing.tile in moved)

    ground = Ground(
        tuple(map("".join, rows)),
        things(old.obstacles),
        things(old.caches),
        things(old.mines),
        marks(old.roofs),
        marks(old.unbreakable),
    )
    ground = ground.with_looks({moved[tile]: look for tile, look in old.look.items() if tile in moved})
    if tracing := plan.tracing:
        left, top = tracing.left - right * tracing.tile, tracing.top - down * tracing.tile
        tracing = replace(tracing, left=round(left, 2), top=round(top, 2))
    return replace(shifted(plan, moved), ground=ground, deployment=marks(plan.deployment), tracing=tracing)


def is_untouched(plan: Plan) -> bool:
    """Nothing is on it yet that another size would cut."""
    is_blank = replace(plan.ground, backdrop=None) == blank_ground(plan.ground.height, plan.ground.width)
    return is_blank and not (plan.deployment or plan.placements or tiles_named(plan))


def with_faction(plan: Plan, name: str, allies: Iterable[str]) -> Plan:
    """Adds a faction, or gives new allies to the one of that name."""
    name = next((side for side in side_names(plan.factions) if side.casefold() == name.casefold()), name)
    if name in (COMPANY, OPPOSITION):
        raise Refusal(f"Every map has the {name} already. Give the faction another name.")
    factions = {each.name: each for each in plan.factions}
    factions[name] = Faction(name, tuple(ally for ally in allies if ally != name))
    if len(factions) > MOST_FACTIONS:
        raise Refusal(f"A map has at most {MOST_FACTIONS} factions beyond the usual two sides.")
    return replace(plan, factions=tuple(factions.values()))


def without_faction(plan: Plan, name: str) -> Plan:
    held = [each.tile for each in plan.placements if each.side == name]
    if held := held + [mine.tile for mine in plan.ground.mines if mine.side == name]:
        raise Refusal(f"{name} still has something at {held[0]}. Erase it, or give it to another side.")
    for line in lines_of(plan):
        if isinstance(line, Direction) and line.side == name:
            raise Refusal(f"The scenario still has {quoting(line)}. Change or remove that first.")
    others = (each for each in plan.factions if each.name != name)
    factions = (Faction(each.name, tuple(ally for ally in each.allies if ally != name)) for each in others)
    return replace(plan, factions=tuple(factions))
