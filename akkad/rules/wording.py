"""Small pieces of English that many sentences need."""

from collections.abc import Iterable


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = [*names] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def levels_up_or_down(levels: int) -> str:
    return f"{counted(abs(levels), 'level')} {'up' if levels > 0 else 'down'}"
