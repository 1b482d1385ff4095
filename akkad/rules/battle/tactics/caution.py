"""Where a unit goes, and what it dares, when its own life counts. Worths are in points of VIT."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from akkad.rules.battle.regions import Region, at_distance, region, spot
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.blows import NO_BLOW, Blow
from akkad.rules.battle.tactics.danger import Threat
from akkad.rules.battle.tactics.marching import approach, by_a_door, march
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.routes import nearest, route
from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace

CLOSE = range(1, 3)  # the distances at which a follower is with its leader
LIFE_WORTH = 200
HARM_WEIGHT = 0.15  # of a wound to come
FEAR_OF_REACH = 8  # in tiles, which a shy unit would give up to be out of every foe's reach
ROUNDING = 1e-9
OPENING_WORTH = 4  # of clearing the way


class Temper(NamedTuple):
    life: float = LIFE_WORTH
    haste: float = 1  # the worth of each tile gained
    shy: bool = False
    near_enough: int = 0  # from its goals: it gains nothing by going on ahead


class Heading:
    """The way to some goals, and what each place on it is worth."""

    def __init__(self, turn: Prospect, goals: Region, temper: Temper) -> None:
        self.turn, self.temper, self.opening = turn, temper, by_a_door(turn, goals)
        self._way = route(turn, goals)
        if goals and not (self.opening or nearest(self._way, turn.ends)):
            self.opening = march(turn, goals) or approach(turn, goals)
        if self.opening:
            self.temper = temper._replace(near_enough=0)
            self._way = route(turn, spot(self.opening.tile))
        ends = turn.ends
        self._rings = [(left, area) for left, ring in enumerate(self._way.spent) if (area := ring & ends)]

    def _best_of(self, area: Region) -> tuple[float, Region]:
        """The worth of the tiles that are farthest on, which is 0 for the best in reach; and those tiles."""
        if not self._rings:
            return 0, area
        enough = max(self.temper.near_enough, self._rings[0][0])
        level = 0
        for left, ring in self._rings:
            if inside := ring & area:
                if left >= enough:
                    return (
                        (0, level)
                        if level and left > enough
                        else ((enough - left) * self.temper.haste, inside)
                    )
                level = inside
        return (0, level) if level else ((enough - self._rings[-1][0] - 1) * self.temper.haste, area)

    def gain(self, tile: Tile) -> float:
        return self._best_of(spot(tile))[0]

    def peril(self, threats: Sequence[Threat], first: Blow = NO_BLOW, healed: int = 0) -> float:
        if not threats and first is NO_BLOW:
            return 0
        harm = first.mean + sum([threat.mean for threat in threats])
        fear = FEAR_OF_REACH if self.temper.shy and threats else 0
        return self.temper.life * self.turn.danger.death(threats, first, healed) + HARM_WEIGHT * harm + fear

    def steps(self) -> list[Idea]:
        """The best place to Wait and, if the way is shut, what opens it."""
        turn, best, most = self.turn, self.turn.here, float("-inf")
        for patch in turn.danger.patches:
            if not patch.area & turn.ends:
                continue
            gain, area = self._best_of(patch.area & turn.ends)
            if gain < most:
                continue
            # The chance of falling is dear to reckon, and the wounds alone rule out most tiles.
            if gain - HARM_WEIGHT * patch.harm >= most - ROUNDING:
                worth = gain - self.peril(patch.threats)
                if worth > most or (worth == most and area & turn.here):
                    best, most = area, worth
            if gain == 0 and (patch.harm or best & turn.here):
                break  # the rest are no farther on, and no safer
        step = Idea(most, turn.closest(best), WAIT)
        if self.opening and (self.opening.first or self.opening.action != WAIT):
            return [self.weighed(replace(self.opening, worth=OPENING_WORTH)), step]
        return [step]

    def weighed(self, idea: Idea) -> Idea:
        """With the ground that it loses and the risk that it runs taken off."""
        threats = self.turn.danger.patch_at(idea.tile).threats
        return replace(
            idea, worth=idea.worth + self.gain(idea.tile) - self.peril(threats, healed=idea.healed)
        )


def by_worth(ideas: Iterable[Idea]) -> list[Idea]:
    return sorted(ideas, key=lambda idea: -idea.worth)


def beside_them(leaders: Iterable[Unit]) -> Region:
    return at_distance(region(leader.tile for leader in leaders), CLOSE)


def shy_step(turn: Prospect, goals: Region) -> Idea:
    """Toward the goals, but giving up ground to stay out of reach."""
    return by_worth(Heading(turn, goals, Temper(shy=True)).steps())[0]


def safest_step(turn: Prospect) -> Idea:
    patches = turn.danger.patches
    safest = sum(patch.area for patch in patches if patch.harm == patches[0].harm)
    if safest & turn.here and not patches[0].harm:
        return Idea(0, turn.unit.tile, WAIT)
    with_friends = safest & (beside_them(turn.battle.allies(turn.unit)) | turn.here)
    return Idea(0, turn.best_tile(with_friends or safest), WAIT)


def survivable(turn: Prospect, ideas: Iterable[Idea], otherwise: Tile) -> list[Idea]:
    """Best first, less those that risk its life, and more than going to `otherwise` does."""
    danger = turn.danger
    return by_worth(
        replace(idea, worth=idea.worth - HARM_WEIGHT * danger.at(idea.tile))
        for idea in ideas
        if not danger.is_deadly(idea.tile) or danger.at(idea.tile) <= danger.at(otherwise)
    )
