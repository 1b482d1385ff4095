"""The commands that are no fight: seizing, escaping, talking, visiting, chests, and barring the way."""

from collections.abc import Iterator
from typing import NamedTuple

from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import Region, beside, region, spot, tiles_of
from akkad.rules.battle.scenario.deeds import tiles_to
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.tactics.company.strategy import Strategy, heals
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.routes import route
from akkad.rules.battle.tactics.supplies import WARY_HURT, opener

TALK_WORTH = 40
FIND_WORTH = 12
DETOUR = 2  # moves, which is as far as one unit will go for a village
SURE = 1e6  # the worth of a command that puts the unit out of all danger


class Errand(NamedTuple):
    area: Region  # where to stand for it
    action: Action | None  # None for a chest, which each opens in its own way
    worth: float
    doers: frozenset[str]
    subject: str  # a listener's id, or a tile's name


class Errands:
    def __init__(self, turns: list[Prospect], strategy: Strategy) -> None:
        battle, self._strategy = turns[0].battle, strategy
        self._left: list[Errand] = []
        self._runners: dict[str, Region] = {}
        everyone = frozenset(turn.unit.id for turn in turns)
        for listener in dict.fromkeys(talk.listener for talk in battle.talks):
            speakers = frozenset(talk.speaker for talk in battle.talks if talk.listener == listener)
            talk = Action(Command.TALK, picks=(listener,))
            errand = Errand(beside(spot(battle.unit(listener).tile)), talk, TALK_WORTH, speakers, listener)
            self._left.append(errand)
            if strategy.has_time and self._send(turns, errand, None):
                turns[0].council.appeal[listener] = 0
        for cache in battle.ground.caches:
            if not cache.opened:
                name, area = str(cache.tile), spot(cache.tile) | beside(spot(cache.tile))
                visit = Action(Command.VISIT, picks=(name,)) if cache.kind == "village" else None
                self._left.append(errand := Errand(area, visit, FIND_WORTH, everyone, name))
                if visit and strategy.has_time:
                    self._send(turns, errand, DETOUR)

    def _send(self, turns: list[Prospect], errand: Errand, moves: int | None) -> bool:
        """The nearest that is fit to go, if any is near enough."""
        fit = [turn for turn in turns if turn.unit.id in errand.doers and turn.unit.id not in self._runners]
        fit = [turn for turn in fit if turn.health > WARY_HURT and not heals(turn)] or fit
        walks = [
            (cost / max(1, turn.movement), turn.unit.id)
            for turn in fit
            if (cost := route(turn, errand.area).cost(turn.unit.tile)) is not None
        ]
        if not walks or (moves and min(walks)[0] > moves):
            return False
        self._runners[min(walks)[1]] = errand.area
        return True

    def goals(self, turn: Prospect) -> Region:
        area = self._runners.get(turn.unit.id, 0)
        return area if any(errand.area == area for errand in self._left) else 0

    def ideas(self, turn: Prospect) -> Iterator[Idea]:
        for goal, command in ((Goal.SEIZE, Command.SEIZE), (Goal.ESCAPE, Command.ESCAPE)):
            area = turn.ends & region(tiles_to(turn.battle, turn.unit, goal))
            if area and (goal is Goal.SEIZE or self._strategy.win.kind is goal):
                wins = any(
                    a.objective.role == "win" and area & region(a.objective.tiles) for a in turn.battle.aims
                )
                yield Idea(SURE if wins else FIND_WORTH, turn.best_tile(area), Action(command))
        for errand in self._left:
            if errand.area & turn.ends and turn.unit.id in errand.doers:
                key = None if errand.action else opener(turn, "Chest Key")
                if action := errand.action or (key and key.picking(errand.subject)):
                    yield Idea(errand.worth, turn.best_tile(errand.area & turn.ends), action)

    def cross_off(self, turn: Prospect, action: Action) -> None:
        """A foe that is talked to is counted on to do no more harm."""
        if action.command is Command.TALK:
            turn.council.spreads[action.picks[0]], turn.council.appeal[action.picks[0]] = {}, 0
        if action.command in (Command.TALK, Command.VISIT, Command.ITEM, Command.PICK_LOCK):
            self._left = [errand for errand in self._left if errand.subject not in action.picks]


def breaches(turn: Prospect, kept: Region) -> Region:
    """Where it would bar the most of those foes who could otherwise reach the tiles in their next move."""
    battle, book, council = turn.battle, turn.book, turn.council
    blockers = council.blockers(battle, turn.unit)

    def gets_by(foe_id: str, barred: Region) -> bool:
        foe = battle.unit(foe_id)
        return bool(council.reach(battle, book, foe, barred & council.reach(battle, book, foe)[0])[0] & kept)

    runners = [
        foe for foe in battle.foes(COMPANY) if council.survival(foe.id) > 0.1 and gets_by(foe.id, blockers)
    ]
    walked = 0
    for foe in runners:
        walked |= council.reach(battle, book, foe)[0]
    left = {
        tile: sum(gets_by(foe.id, blockers | spot(tile)) for foe in runners)
        for tile in tiles_of(turn.ends & walked)
    }
    fewest = min(left.values(), default=len(runners))
    return region(tile for tile, count in left.items() if count == fewest < len(runners))
