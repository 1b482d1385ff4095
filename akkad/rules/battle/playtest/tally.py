"""Counting runs. It keeps no run, and the order in which they come makes no difference."""

from collections import Counter
from math import sqrt
from typing import NamedTuple, TypeVar

from akkad.rules.battle.playtest.findings import Findings, Firing, Fortunes, Grave, Killer, Rounds, Share
from akkad.rules.battle.playtest.outcome import Ending, Run, characters
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile

Z_95 = 1.96
BADNESS = {"won": 0, "undecided": 1, "lost": 2}
Key = TypeVar("Key", str, Tile, tuple[str, str])


class Course(NamedTuple):
    """How a run went, in brief."""

    ending: Ending
    falls: int
    round: int


def wilson(successes: int, runs: int) -> tuple[float, float]:
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (runs - successes) / runs + Z_95**2 / 4)
    return max(0, (centre - spread) / (runs + Z_95**2)), min(1, (centre + spread) / (runs + Z_95**2))


def _median(counts: Counter[int]) -> int:
    """The lower, if there are two."""
    left = (counts.total() + 1) // 2
    return next(value for value in sorted(counts) if (left := left - counts[value]) <= 0)


class Tally:
    def __init__(self, battle: Battle) -> None:
        self.battle, self.runs = battle, 0
        self._courses = Counter[Course]()
        self._seeds: dict[Course, int] = {}
        self._fell = Counter[str]()
        self._xp = Counter[str]()
        self._kills = Counter[str]()
        self._graves = Counter[Tile]()
        self._worn_out = Counter[tuple[str, str]]()
        self._fired = Counter[int]()
        self._lost_by = Counter[str]()

    def add(self, run: Run) -> None:
        self.runs += 1
        course = Course(run.ending, len(run.falls), run.round)
        self._courses[course] += 1
        self._seeds[course] = min(run.seed, self._seeds.get(course, run.seed))
        self._fell.update(fall.unit for fall in run.falls)
        self._kills.update(fall.by for fall in run.falls)
        self._graves.update(fall.tile for fall in run.falls)
        self._xp.update(run.xp)
        self._worn_out.update(run.worn_out)
        self._fired.update(run.fired)
        self._lost_by.update([run.lost_by] if run.lost_by else [])

    @property
    def findings(self) -> Findings:
        """Of one run at least."""
        runs, endings, rounds = self.runs, Counter[Ending](), Counter[int]()
        for course, count in self._courses.items():
            endings[course.ending] += count
            if course.ending != "undecided":
                rounds[course.round] += count
        worst = max(self._courses, key=lambda each: (BADNESS[each.ending], each.falls, each.round))
        return Findings(
            runs=runs,
            won=endings["won"] / runs,
            lost=endings["lost"] / runs,
            undecided=endings["undecided"] / runs,
            won_between=wilson(endings["won"], runs),
            rounds=Rounds(min(rounds), _median(rounds), max(rounds)) if rounds else None,
            anyone_fell=sum(count for course, count in self._courses.items() if course.falls) / runs,
            characters=tuple(self._fortunes(unit.id, unit.name) for unit in characters(self.battle)),
            killers=tuple(self._killer(*each) for each in self._shares(self._kills)),
            graves=tuple(Grave(*each) for each in self._shares(self._graves)),
            lost_by=tuple(Share(*each) for each in self._shares(self._lost_by)),
            events=tuple(
                Firing(place, cue.when.line, self._fired[place] / runs)
                for place, cue in enumerate(self.battle.script)
                if place not in self.battle.cancelled
            ),
            typical=self._seeds[self._typical(max(sorted(endings), key=endings.__getitem__))],
            worst=self._seeds[worst],
        )

    def _shares(self, counts: Counter[Key]) -> list[tuple[Key, float]]:
        return [(key, counts[key] / self.runs) for key in sorted(counts, key=lambda key: (-counts[key], key))]

    def _fortunes(self, unit_id: str, name: str) -> Fortunes:
        worn = (
            Share(gear, share) for (bearer, gear), share in self._shares(self._worn_out) if bearer == unit_id
        )
        return Fortunes(
            unit_id, name, self._fell[unit_id] / self.runs, self._xp[unit_id] / self.runs, tuple(worn)
        )

    def _killer(self, unit_id: str, kills: float) -> Killer:
        unit = self.battle.by_id.get(unit_id)
        return Killer(unit_id, unit.name, unit.tile, kills) if unit else Killer("", "A hazard", None, kills)

    def _typical(self, ending: Ending) -> Course:
        """Of the runs with the commonest ending, one with the median of falls and, among those, of rounds."""
        falls = Counter[int]()
        for course, count in self._courses.items():
            falls[course.falls] += count if course.ending == ending else 0
        usual = ending, _median(falls)
        rounds = Counter({each.round: count for each, count in self._courses.items() if each[:2] == usual})
        return Course(*usual, _median(rounds))
