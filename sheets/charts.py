"""Growth charts: one small SVG for each stat, all to one scale."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from akkad.rules.character import Character
from akkad.rules.outlook import Outlook, outlooks
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

LEFT, RIGHT, TOP, BOTTOM = 20, 136, 6, 70


@dataclass(frozen=True)
class Chart:
    stat: Stat
    band: str
    mean: str
    rolled: str
    first_level: int
    last_level: int
    top: int
    average: str
    low: int
    high: int
    luck: str  # how far the real stat is from the expected one, once there are level-ups


@cache
def _across(count: int) -> tuple[str, ...]:
    return tuple(f"{LEFT + (RIGHT - LEFT) * step / max(1, count - 1):.0f}," for step in range(count))


class _Heights(dict[float, str]):
    """A character's seven charts come back to the same few."""

    def __init__(self, top: int) -> None:
        self.top = top

    def __missing__(self, value: float) -> str:
        height = self[value] = f"{BOTTOM - (BOTTOM - TOP) * max(0, value) / self.top:.1f}"
        return height


def _chart(outlook: Outlook, up: _Heights) -> Chart:
    expected, levels, start = outlook.expected, len(outlook.rolled) - 1, outlook.start
    last, across = expected[-1], _across(len(expected))
    means, lows, highs = zip(*expected, strict=True)

    def points(gains: Iterable[float]) -> list[str]:
        return [x + up[start + gain] for x, gain in zip(across, gains, strict=False)]

    is_straight = len(set(outlook.rates)) == 1  # as it is unless a growth rate has changed
    mean = [across[end] + up[start + means[end]] for end in (0, -1)] if is_straight else points(means)
    return Chart(
        stat=outlook.stat,
        band=" ".join(points(highs) + points(lows)[::-1]),
        mean=" ".join(mean),
        rolled=" ".join(points(outlook.rolled)) if levels else "",
        first_level=outlook.first_level,
        last_level=outlook.first_level + len(expected) - 1,
        top=up.top,
        average=f"{outlook.start + last.mean:.1f}",
        low=outlook.start + last.low,
        high=outlook.start + last.high,
        luck=f"{outlook.rolled[-1] - expected[levels].mean:+.1f}".replace("-", "−") if levels else "",
    )


def growth_charts(character: Character, book: Rulebook) -> list[Chart]:
    found = outlooks(character, book)
    highest = max(one.start + max(one.expected[-1].high, one.rolled[-1]) for one in found)
    up = _Heights(max(1, highest // 10 + 1) * 10)
    return [_chart(one, up) for one in found]
