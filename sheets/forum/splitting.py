"""Cutting marked-up text into posts, so that whatever is open at a cut is closed and opened again."""

from collections.abc import Sequence
from typing import NamedTuple


class Group(NamedTuple):
    """It may be cut between its members. A string is never cut."""

    members: Sequence["Group | str"]
    joint: str = ""
    opening: str = ""
    closing: str = ""
    reopening: str | None = None  # in place of the opening, after a cut

    def __str__(self) -> str:
        return f"{self.opening}{self.joint.join(map(str, self.members))}{self.closing}"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that a forum counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def split(group: Group | str, room: int) -> list[str]:
    whole = str(group)
    if isinstance(group, str) or length(whole) <= room:
        return [whole]
    reopening = group.opening if group.reopening is None else group.reopening
    room -= max(length(group.opening), length(reopening)) + length(group.closing)
    parts: list[list[str]] = []
    used = 0
    for member in group.members:
        for index, piece in enumerate(split(member, room)):
            used += len(group.joint) + length(piece)
            if index or not parts or used > room:
                parts.append([])
                used = length(piece)
            parts[-1].append(piece)
    return [
        f"{reopening if index else group.opening}{group.joint.join(part)}{group.closing}"
        for index, part in enumerate(parts)
    ]
