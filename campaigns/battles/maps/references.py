"""What the lines of a scenario point at (tiles, names, groups and gear), and keeping them pointed there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.scenario import checks
from akkad.rules.battle.scenario.checks import Tally, group_names, quoting, unit_names
from akkad.rules.battle.scenario.names import called
from akkad.rules.battle.scenario.vocabulary import Cue, Direction, Loot, Objective, Trigger, spelling_key
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from akkad.rules.wording import counted

Line = Objective | Trigger | Direction


def lines_of(plan: Plan) -> Iterator[Line]:
    """The objectives that events set are among them."""
    for line in checks.lines_of(plan):
        yield line.objective if isinstance(line, Direction) and line.objective else line


def rewritten(plan: Plan, change: Callable[[Any], Any]) -> Plan:
    """Puts each of `lines_of` through `change`."""

    def action(each: Direction) -> Any:
        return replace(each, objective=change(each.objective)) if each.objective else change(each)

    script = (Cue(change(cue.when), tuple(map(action, cue.actions))) for cue in plan.script)
    return replace(plan, objectives=tuple(map(change, plan.objectives)), script=tuple(script))


def check_limits(plan: Plan) -> None:
    tally = Tally()
    for line in checks.lines_of(plan):
        tally.add(line)


def tiles_named(plan: Plan) -> list[Tile]:
    goals = (tile for each in plan.placements for tile in each.goal)
    return [*(tile for line in lines_of(plan) for tile in line.tiles), *goals]


def shifted(plan: Plan, moved: Mapping[Tile, Tile]) -> Plan:
    """A tile that `moved` lacks is dropped, but never the last of its line."""

    def kept(tiles: tuple[Tile, ...], owner: str) -> tuple[Tile, ...]:
        left = tuple(moved[tile] for tile in tiles if tile in moved)
        if tiles and not left:
            raise Refusal(f"That size cuts off every tile of {owner}. Change or remove that first.")
        return left

    placements = tuple(
        replace(
            each,
            tile=moved[each.tile],
            goal=kept(each.goal, f"the place that {each.name or each.enemy} at {each.tile} makes for"),
        )
        for each in plan.placements
        if each.tile in moved
    )
    plan = rewritten(plan, lambda line: replace(line, tiles=kept(line.tiles, quoting(line))))
    return replace(plan, placements=placements)


def _names_in(line: Line) -> tuple[str, ...]:
    match line:
        case Objective():
            return line.names
        case Trigger():
            return line.who, line.name
    return line.name, line.leader


def uses_of_unit(plan: Plan, name: str) -> int:
    named = [*map(_names_in, lines_of(plan)), *((each.leader,) for each in plan.placements)]
    return sum(spelling_key(name) in map(spelling_key, names) for names in named)


def uses_of_group(plan: Plan, group: str) -> int:
    actions = (line for line in lines_of(plan) if isinstance(line, Direction))
    return sum(spelling_key(action.group) == spelling_key(group) for action in actions)


def _swapping(old: str, new: str) -> Callable[[str], str]:
    return lambda name: new if spelling_key(name) == spelling_key(old) else name


def with_unit_renamed(plan: Plan, old: str, new: str) -> Plan:
    swap = _swapping(old, new)

    def renamed(line: Line) -> Line:
        match line:
            case Objective():
                return replace(line, names=tuple(map(swap, line.names)))
            case Trigger():
                return replace(line, who=swap(line.who), name=swap(line.name))
        return replace(line, name=swap(line.name), leader=swap(line.leader))

    placements = tuple(replace(each, leader=swap(each.leader)) for each in plan.placements)
    return replace(rewritten(plan, renamed), placements=placements)


def with_group_renamed(plan: Plan, old: str, new: str) -> Plan:
    swap = _swapping(old, new)
    placements = tuple(replace(each, group=swap(each.group)) for each in plan.placements)
    plan = rewritten(
        plan, lambda line: replace(line, group=swap(line.group)) if isinstance(line, Direction) else line
    )
    return replace(plan, placements=placements)


def with_enemies_renamed(plan: Plan, moved: Mapping[str, str], keeping_names: bool = False) -> Plan:
    """A lone enemy goes by its name in the bestiary: either its lines follow, or it keeps the old one."""
    kinds, placements = {name_key(old): new for old, new in moved.items()}, []
    follow = []
    for each, name in zip(plan.placements, called(plan.placements), strict=True):
        kind = kinds.get(name_key(each.enemy))
        placements.append(
            replace(each, enemy=kind, name=name if keeping_names else each.name) if kind else each
        )
        follow += [(name, kind)] if kind and name and not placements[-1].name else []
    plan = replace(plan, placements=tuple(placements))
    for old, new in follow:
        plan = with_unit_renamed(plan, old, new)
    return plan


def gear_named(plan: Plan) -> Iterator[str]:
    for cache in plan.ground.caches:
        yield from cache.gear
    for line in lines_of(plan):
        if not isinstance(line, Trigger):
            yield from (line.reward if isinstance(line, Objective) else line.loot).gear


def with_gear_renamed(plan: Plan, swap: Callable[[str], str]) -> Plan:
    def loot(old: Loot) -> Loot:
        return replace(old, gear=tuple(map(swap, old.gear)))

    def renamed(line: Line) -> Line:
        if isinstance(line, Objective):
            return replace(line, reward=loot(line.reward))
        return replace(line, loot=loot(line.loot)) if isinstance(line, Direction) else line

    caches = tuple(replace(cache, gear=tuple(map(swap, cache.gear))) for cache in plan.ground.caches)
    return replace(rewritten(plan, renamed), ground=replace(plan.ground, caches=caches))


def orphans(before: Plan, after: Plan) -> Iterator[str]:
    """A sentence for each unit or group that an edit took away from under the scenario."""
    kinds = {spelling_key(each.name or each.enemy) for each in after.placements}
    for title, names, uses in (("", unit_names, uses_of_unit), ("Group ", group_names, uses_of_group)):
        left = set(map(spelling_key, names(after)))
        for name in names(before):
            if spelling_key(name) not in left and (count := uses(after, name)):
                is_shared = not title and spelling_key(name) in kinds
                state = "now means more than one unit" if is_shared else "is no longer on the map"
                yield f"{title}{name} {state}, and is still named in {counted(count, 'line')}."
