"""Growth charts: one small SVG for each stat, all to one scale."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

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


@lru_cache(maxsize=512)
def _chart(outlook: Outlook, top: int) -> Chart:
    steps = max(1, len(outlook.expected) - 1)

    def points(gains: Iterable[float]) -> list[str]:
        heights = (BOTTOM - (BOTTOM - TOP) * max(0, outlook.start + gain) / top for gain in gains)
        return [f"{LEFT + (RIGHT - LEFT) * step / steps:.0f},{y:.1f}" for step, y in enumerate(heights)]

    expected, last, levels = outlook.expected, outlook.expected[-1], len(outlook.rolled) - 1
    return Chart(
        stat=outlook.stat,
        band=" ".join(points(at.high for at in expected) + points(at.low for at in expected)[::-1]),
        mean=" ".join(points(at.mean for at in expected)),
        rolled=" ".join(points(outlook.rolled)) if levels else "",
        first_level=outlook.first_level,
        last_level=outlook.first_level + len(expected) - 1,
        top=top,
        average=f"{outlook.start + last.mean:.1f}",
        low=outlook.start + last.low,
        high=outlook.start + last.high,
        luck=f"{outlook.rolled[-1] - expected[levels].mean:+.1f}".replace("-", "−") if levels else "",
    )


def growth_charts(character: Character, book: Rulebook) -> list[Chart]:
    found = outlooks(character, book)
    highest = max(one.start + max(one.expected[-1].high, one.rolled[-1]) for one in found)
    return [_chart(one, max(1, highest // 10 + 1) * 10) for one in found]
