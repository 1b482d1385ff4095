"""A chapter, ready to be set in type."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Chapter


class Line(NamedTuple):
    """`kind` is one of an annal's, or opening, map, arrival, result, quiet (folded), added or note."""

    kind: str
    key: str  # by which a GM hides or edits it. It counts secret steps, so no player's page holds one.
    html: str
    unit: str = ""
    name: str = ""
    side: str = ""
    breed: str = ""
    step: str = ""  # its step's token
    round: int = 0


@dataclass
class Section:
    place: str  # where a GM's passages and notes go; blank if none can
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    url: str = ""  # of its page in the battle


@dataclass
class Outcome:
    key: str
    verdict: str
    objectives: list[str]
    fallen: list[str]
    levels: list[str]  # as HTML, like the spoils
    spoils: list[str]
    reckoning: list[str]
    note: str


@dataclass
class Episode:
    """A battle, or a run of the log's entries."""

    title: str
    sections: list[Section]
    anchor: str = ""
    outcome: Outcome | None = None
    remark: str = ""
    battle: int = 0  # its id


@dataclass
class Tale:
    chapter: Chapter
    opening: Section
    episodes: list[Episode]
    close: Section
    epilogue: Section
    hidden: set[str]
    strays: Section  # what a GM wrote for play that has since been taken back

    @property
    def sections(self) -> list[Section]:
        within = (section for episode in self.episodes for section in episode.sections)
        return [self.opening, *within, self.close, self.epilogue]


def act_key(pk: int) -> str:
    return f"act {pk}"
