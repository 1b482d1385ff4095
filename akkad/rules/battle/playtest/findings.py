"""What a playtest found. It is plain data, and every share is of all its runs, from 0 to 1."""

from dataclasses import dataclass

from akkad.rules.battle.tiles import Tile


@dataclass(frozen=True)
class Rounds:
    least: int
    median: int
    most: int


@dataclass(frozen=True)
class Share:
    name: str
    share: float


@dataclass(frozen=True)
class Fortunes:
    """One character's."""

    id: str
    name: str
    fell: float
    xp: float  # the mean, bonuses included
    worn_out: tuple[Share, ...]  # by the name of the gear, the likeliest first


@dataclass(frozen=True)
class Killer:
    id: str  # none for a fall with no killer, as to a mine that nobody laid
    name: str
    tile: Tile | None  # where it stood, or was due, as the playtest began
    kills: float  # characters in each run


@dataclass(frozen=True)
class Grave:
    tile: Tile
    falls: float  # characters in each run


@dataclass(frozen=True)
class Firing:
    place: int  # in the script
    when: str
    fired: float


@dataclass(frozen=True)
class Findings:
    runs: int
    won: float
    lost: float
    undecided: float
    won_between: tuple[float, float]  # Wilson's interval, at 95%
    rounds: Rounds | None  # in which the decided runs ended
    anyone_fell: float
    characters: tuple[Fortunes, ...]
    killers: tuple[Killer, ...]  # the deadliest first
    graves: tuple[Grave, ...]  # likewise
    lost_by: tuple[Share, ...]  # likewise
    events: tuple[Firing, ...]  # in the script's order, less any that the GM has cancelled
    typical: int  # the seeds of two runs, for `steps`
    worst: int

    @property
    def margin(self) -> float:
        """The farther end of the interval, so that "give or take" claims no more than is known."""
        return max(self.won - self.won_between[0], self.won_between[1] - self.won)

    @property
    def falls(self) -> float:
        """Characters lost in each run."""
        return sum(each.fell for each in self.characters)

    @property
    def never_fired(self) -> tuple[Firing, ...]:
        return tuple(each for each in self.events if not each.fired)
