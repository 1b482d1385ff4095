"""Where growth rates are likely to take a stat, from the exact distribution of its level-ups."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from akkad.rules.character import Character
from akkad.rules.derived import permanent_stats
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

HORIZON = 20
TABLED = 200  # percent


class Expected(NamedTuple):
    """Gains since the first level. `low` and `high` are the 10th and 90th percentiles."""

    mean: float
    low: int
    high: int


@dataclass(frozen=True)
class Outlook:
    stat: Stat
    first_level: int
    start: int
    rates: tuple[int, ...]  # of each level-up, past and to come
    rolled: tuple[int, ...]  # the gains really made by each level, from the first

    @cached_property
    def expected(self) -> tuple[Expected, ...]:
        is_steady = len(set(self.rates)) == 1 and len(self.rates) < HORIZON and 0 <= self.rates[0] < TABLED
        return _table(self.rates[0])[: len(self.rates) + 1] if is_steady else expected_gains(self.rates)


@cache
def _table(rate: int) -> tuple[Expected, ...]:
    """Nearly every stat keeps one rate for life."""
    return expected_gains((rate,) * (HORIZON - 1))


def expected_gains(rates: tuple[int, ...]) -> tuple[Expected, ...]:
    """The gains after none, one, two... of these level-ups."""
    ways = [1]  # ways[k]: how many of all possible dice give k lucky points
    certain = 0
    found = [Expected(0, 0, 0)]
    for rate, rates_so_far in zip(rates, accumulate(rates), strict=True):
        whole, chance = divmod(rate, 100)
        certain += whole
        ways = [
            miss * (100 - chance) + hit * chance for miss, hit in zip([*ways, 0], [0, *ways], strict=True)
        ]
        up_to = list(accumulate(ways))
        low, high = (certain + bisect_left(up_to, up_to[-1] * tenths // 10) for tenths in (1, 9))
        found.append(Expected(rates_so_far / 100, low, high))
    return tuple(found)


def outlooks(character: Character, book: Rulebook) -> list[Outlook]:
    """Past levels count at the rates that they were rolled with, and later ones at today's."""
    stats = permanent_stats(character, book)
    past = [level_up.rolls for level_up in character.level_ups]
    found = []
    for index, stat in enumerate(Stat):
        rolled = tuple(accumulate((rolls[index].gain for rolls in past), initial=0))
        ahead = (max(0, character.growths[stat]),) * (HORIZON - character.level)
        rates = tuple(rolls[index].rate for rolls in past) + ahead
        first_level = character.level - len(past)
        found.append(Outlook(stat, first_level, stats[stat] - rolled[-1], rates, rolled))
    return found
