"""Warnings for a scenario that can be played, but perhaps not as it was meant. None is a refusal."""

from collections.abc import Iterable, Iterator, Sequence

from akkad.rules.battle.ground import Cache, Ground
from akkad.rules.battle.movement import FARTHEST_WALK, move_cost
from akkad.rules.battle.plan import Placement, Plan
from akkad.rules.battle.regions import Region, at_distance, beside, flood, region, terrain_regions
from akkad.rules.battle.scenario.checks import lines_of, quoting, scenario_problems
from akkad.rules.battle.scenario.names import Names, called
from akkad.rules.battle.scenario.vocabulary import (
    A_FOE,
    ANYONE,
    Direction,
    Do,
    Goal,
    Objective,
    Trigger,
    When,
    spelling_key,
)
from akkad.rules.battle.sides import COMPANY, friends_of
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tiles import Tile, spans_text
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import TERRAINS
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key

BOWSHOT = 2


def with_villages(plan: Plan) -> Ground:
    """A village that the scenario wants visited can be, though it has no gift of its own."""
    ground = plan.ground
    for line in lines_of(plan):
        for tile in line.tiles if line.kind in (Goal.VISIT, When.VISITED) else ():
            if ground.at(tile).key == "village" and not ground.cache_at(tile):
                ground = ground.with_cache(Cache(tile, "village"))
    return ground


def warnings(
    plan: Plan, book: Rulebook, enemies: Iterable[Enemy] = (), characters: Iterable[str] = ()
) -> list[str]:
    """None while the scenario has problems. `enemies` tell who flies; `characters` are the players'."""
    if scenario_problems(plan, book):
        return []
    survey = _Survey(plan, book, enemies, characters)
    found = []
    for line in lines_of(plan):
        match line:
            case Trigger():
                verdict, reason = "can never fire", survey.why_silent(line)
            case (Objective() as objective) | Direction(objective=Objective() as objective):
                verdict, reason = "seems out of reach", survey.why_unmet(objective)
            case Direction():
                verdict, reason = "may do nothing", survey.why_idle(line)
        found += [f"{quoting(line)} {verdict}: {reason}."] if reason else []
    return list(dict.fromkeys([*found, *survey.stragglers()]))


class _Survey:
    """It is hopeful: every door opens, and every event that could fire does."""

    def __init__(
        self, plan: Plan, book: Rulebook, enemies: Iterable[Enemy], characters: Iterable[str]
    ) -> None:
        self.plan, self.ground, self.names = plan, with_villages(plan), Names(plan, characters)
        self.fighters = {name_key(enemy.name): enemy.fighter(book, "") for enemy in enemies}
        self.units = dict(zip(map(spelling_key, called(plan.placements)), plan.placements, strict=True))
        self.friends = friends_of(COMPANY, plan.factions)
        self.actions: list[Direction] = []  # of the events that can fire
        silent = list(plan.script)
        while True:
            self._ranges: dict[Placement | None, Region] = {}
            if not (firing := [cue for cue in silent if not self.why_silent(cue.when)]):
                break
            self.actions += [action for cue in firing for action in cue.actions]
            silent = [cue for cue in silent if cue not in firing]

    def _done_to(self, placement: Placement, kind: Do) -> list[Direction]:
        return [
            action
            for action in self.actions
            if action.kind is kind
            and (
                spelling_key(action.group) == spelling_key(placement.group)
                if action.group
                else self.units.get(spelling_key(action.name)) is placement
            )
        ]

    def _comes(self, placement: Placement) -> bool:
        return not placement.waiting or bool(self._done_to(placement, Do.ARRIVE))

    def _foes(self) -> list[Placement]:
        return [
            each
            for each in self.plan.placements
            if self._comes(each)
            and {each.side, *(action.side for action in self._done_to(each, Do.JOIN))} - self.friends
        ]

    def _range(self, placement: Placement | None) -> Region:
        """Where it can get to. None is the company, on foot."""
        if placement not in self._ranges:
            start = region([placement.tile] if placement else self.plan.deployment)
            freed = placement and (self._done_to(placement, Do.TAKE) or self._done_to(placement, Do.JOIN))
            stays = placement and placement.stance is Stance.HOLD and not placement.group and not freed
            self._ranges[placement] = (
                start if stays else sum(flood(start, {1: self._land(placement)}, FARTHEST_WALK).spent)
            )
        return self._ranges[placement]

    def _land(self, placement: Placement | None) -> Region:
        ground, fighter = self.ground, placement and self.fighters.get(name_key(placement.enemy))

        def is_open(key: str) -> bool:
            return key == "obstacle" or bool(move_cost(fighter, key) if fighter else TERRAINS[key].move)

        land = sum(area for key, area in terrain_regions(ground.rows).items() if is_open(key))
        doors = region(each.tile for each in ground.obstacles if each.door and not each.sealed)
        land &= ~(region(ground.unbreakable) & terrain_regions(ground.rows).get("obstacle", 0) & ~doors)
        opened = (
            action.tiles for action in self.actions if action.kind is Do.BECOME and is_open(action.terrain)
        )
        return land | region(tile for tiles in opened for tile in tiles)

    def _range_of(self, who: str) -> Region:
        if who != A_FOE:
            return self._range(None if who == ANYONE else self.units.get(spelling_key(who)))
        area = 0
        for foe in self._foes():
            area |= self._range(foe)
        return area

    def _why_absent(self, name: str) -> str:
        if name in ("", ANYONE, A_FOE):
            return ""
        if placement := self.units.get(spelling_key(name)):
            return "" if self._comes(placement) else f"{name} never arrives"
        is_known = spelling_key(name) in (self.names.characters or {})
        return "" if is_known else f"{name} is not on the map, so a player's character must have that name"

    def _why_apart(self, who: str, placement: Placement | None, distance: int) -> str:
        if placement is None or at_distance(self._range_of(who), range(distance + 1)) & self._range(
            placement
        ):
            return ""
        return f"there is no way to {placement.name or placement.enemy} at {placement.tile}"

    def _why_far(self, who: str, tiles: Sequence[Tile], from_beside: bool = False) -> str:
        area = self._range_of(who)
        if (area | beside(area) if from_beside else area) & region(tiles):
            return ""
        walker = {ANYONE: "nobody of the company", A_FOE: "no foe"}.get(who)
        return (
            f"{walker} can walk to {spans_text(tiles)}"
            if walker
            else f"{who} cannot walk to {spans_text(tiles)}"
        )

    def _why_unvisited(self, tile: Tile) -> str:
        cache = self.ground.cache_at(tile)
        if not cache or cache.kind != "village":
            return f"there is no village at {tile}"
        return self._why_far(ANYONE, [tile], from_beside=True)

    def _why_shut(self, tile: Tile) -> str:
        cache, obstacle = self.ground.cache_at(tile), self.ground.obstacle_at(tile)
        if not (obstacle or (cache and cache.kind == "chest")):
            return f"there is no door or chest at {tile}"
        if cache and cache.sealed:
            return f"the chest at {tile} is sealed"
        return self._why_far(A_FOE, [tile], from_beside=True) and self._why_far(
            ANYONE, [tile], from_beside=True
        )

    def _why_late(self, number: int, is_win: bool = False) -> str:
        """A win that comes with a loss is lost."""
        replaced = {action.objective.role for action in self.actions if action.objective}
        for each in self.plan.objectives:
            last = (each.number or 0) - (is_win and each.role == "lose")
            is_limit = each.kind in (Goal.SURVIVE, Goal.ROUND_ENDS) and each.role not in ("bonus", *replaced)
            if is_limit and number > last:
                return f"“{each.line}” ends the battle first"
        return ""

    def why_silent(self, trigger: Trigger) -> str:
        if absent := self._why_absent(trigger.who) or self._why_absent(trigger.name):
            return absent
        subject = self.units.get(spelling_key(trigger.name)) if trigger.name else None
        match trigger.kind:
            case When.ROUND_STARTS:
                return self._why_late(trigger.number or 0)
            case When.ENTERS:
                return self._why_far(trigger.who, trigger.tiles)
            case When.TALKS if spelling_key(trigger.who) == spelling_key(trigger.name):
                return "a unit cannot talk to itself"
            case When.TALKS:
                return self._why_apart(trigger.who, subject, 1)
            case When.FOUGHT | When.BELOW_HALF | When.FALLS if subject and subject.side not in self.friends:
                return self._why_apart(ANYONE, subject, BOWSHOT)
            case When.VISITED:
                return self._why_unvisited(trigger.tiles[0])
            case When.OPENED:
                return self._why_shut(trigger.tiles[0])
        return ""

    def _why_unbeaten(self, placements: Iterable[Placement]) -> str:
        fought = (
            each for each in placements if not (self._done_to(each, Do.LEAVE) or self._done_to(each, Do.JOIN))
        )
        return next(filter(None, (self._why_apart(ANYONE, each, BOWSHOT) for each in fought)), "")

    def why_unmet(self, objective: Objective) -> str:
        if absent := next(filter(None, map(self._why_absent, objective.names)), ""):
            return absent
        number = objective.number or 0
        match objective.kind:
            case Goal.ROUT:
                return self._why_unbeaten(self._foes())
            case Goal.DEFEAT:
                return self._why_unbeaten(self.units[spelling_key(name)] for name in objective.names)
            case Goal.ESCAPE if number > (most := len(self.plan.deployment) + self._guests()):
                return f"the company can have only {most} here"
            case Goal.SEIZE | Goal.ESCAPE:
                return self._why_far(ANYONE, objective.tiles)
            case Goal.FOES_REACH:
                return self._why_far(A_FOE, objective.tiles)
            case Goal.VISIT:
                return self._why_unvisited(objective.tiles[0])
            case Goal.SURVIVE:
                return self._why_late(number, objective.role == "win")
        return ""

    def _guests(self) -> int:
        sides = (
            {each.side, *(action.side for action in self._done_to(each, Do.JOIN))}
            for each in self.plan.placements
        )
        return sum(COMPANY in each for each in sides)

    def why_idle(self, action: Direction) -> str:
        if action.kind is Do.ARRIVE:
            group = (
                each
                for each in self.plan.placements
                if spelling_key(each.group) == spelling_key(action.group)
            )
            return (
                "the whole group is there from the start" if all(each.starts_on_map for each in group) else ""
            )
        names = (name for name in (action.name, action.leader) if not self.names.knows(name))
        return next(filter(None, map(self._why_absent, names)), "")

    def stragglers(self) -> Iterator[str]:
        for each in self.plan.placements:
            where = f"{each.name or each.enemy} at {each.tile}"
            if not self._comes(each):
                yield f"{where} is waiting, but no event that can fire has its group arrive."
            elif each.goal and not self._range(each) & region(each.goal):
                yield f"{where} has no way to {spans_text(each.goal)}."
            elif absent := self._why_absent(each.leader):
                yield f"{where} has nobody to follow: {absent}."
