"""A stat written as two numbers: 4/15 against a cap, 4/60 with its growth, or 12/20 for a wound."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from akkad.rules.character import BASE_VIT
from akkad.rules.terms import Stat
from sheets.forum.reading.markup import Line
from sheets.forum.reading.notes import refusal


class Slashed(NamedTuple):
    stat: Stat
    first: int
    second: int
    with_growth: bool  # a percentage stands beside it
    line: Line
    aside: bool


class Meaning(Enum):
    CAP = "a cap, and left out"
    GROWTH = "a growth rate"
    WOUND = "full VIT"


def meanings(pairs: Sequence[Slashed], has_growths: bool) -> Iterator[tuple[Slashed, Meaning]]:
    others = [pair for pair in pairs if pair.stat is not Stat.VIT]
    one_cap = has_growths and len(others) > 1 and len({pair.second for pair in others}) == 1
    caps = {pair.second for pair in others if pair.with_growth or one_cap}
    for pair in pairs:
        if pair.stat is Stat.VIT:
            yield pair, _of_vitality(pair, caps)
        elif not (pair.with_growth or one_cap):
            yield pair, Meaning.GROWTH
        elif pair.first <= pair.second:
            yield pair, Meaning.CAP
        else:
            advice = f"{pair.stat} has too many numbers. Give its value and growth: “{pair.stat}: 5 (40%)”."
            raise refusal(pair.line, advice)


def _of_vitality(pair: Slashed, caps: set[int]) -> Meaning:
    now, most = pair.first, pair.second
    if not caps or now == most:
        could_be_full = now <= most and (most < 30 or most % 5 > 0 or now == most)
        return Meaning.WOUND if pair.with_growth or could_be_full else Meaning.GROWTH
    if now < most and caps == {most - BASE_VIT}:
        return Meaning.CAP
    raise refusal(pair.line, f"{most} could be VIT's cap or its full value. Give the full value alone.")
