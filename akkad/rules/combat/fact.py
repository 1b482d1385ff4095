"""What happened, as data, and how much of it a witness may know.

A fact is a frozen dataclass. Each field's type says who may read it, and `seen_by` builds the fact anew from
the permitted fields alone. The sentence is then worded from that copy, so it cannot hold a secret.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, get_type_hints

from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.workings import Workings

EventKind = Literal[
    "phase", "move", "command", "strike", "effect", "fall", "gain", "override", "speech", "narration", "story"
]
Value = TypeVar("Value")


class Who(NamedTuple):
    """A unit as it was known at the time. It reads as its name."""

    id: str
    name: str
    side: str = ""
    hidden: bool = False  # its stats are for its own side alone

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, fighter: Fighter, side: str = "") -> "Who":
        return cls(fighter.id, fighter.name, side, fighter.flags.hidden)

    @property
    def leading(self) -> str:
        """At the start of a sentence."""
        return self.name if self.id else self.name.capitalize()


UNSEEN = Who("", "someone unseen")


class Witness(NamedTuple):
    """What one side saw of a fact. It is noted as the fact happens, since sight changes."""

    units: tuple[str, ...] = ()
    tiles: tuple[tuple[int, int], ...] = ()
    friendly: bool = False  # with the first subject


class Audience(Enum):
    GM = auto()
    FRIENDS = auto()  # of the first subject
    WITNESSES = auto()  # every side that sees one of the subjects
    EVERYONE = auto()


class Mark(Enum):
    """A field that a witness may not read takes its default, so all but the first two need one."""

    OPEN = auto()
    SUBJECT = auto()  # who does it or has it done to them; one out of sight becomes UNSEEN
    CAUSE = auto()  # known only if seen, and seeing it alone tells nothing of the fact
    PLACE = auto()  # only the tiles in sight
    WHOLE = auto()  # only if every unit and tile of the fact is seen
    SUMS = auto()  # likewise, and only if none of the units has hidden stats
    SECRET = auto()


class NumberOf(NamedTuple):
    """Marks a number that tells of the stats of the subject in this field."""

    subject: str


Open = Annotated[Value, Mark.OPEN]
Subject = Annotated[Who, Mark.SUBJECT]
Subjects = Annotated[tuple[Who, ...], Mark.SUBJECT]
Cause = Annotated[Who | None, Mark.CAUSE]
Whole = Annotated[Value, Mark.WHOLE]
Sums = Annotated[Value, Mark.SUMS]
Secret = Annotated[Value, Mark.SECRET]


@cache
def marks_of(shape: type) -> dict[str, Mark | NumberOf | None]:
    """None for a field about which nobody has decided."""
    hints = get_type_hints(shape, include_extras=True)
    return {each.name: getattr(hints[each.name], "__metadata__", [None])[-1] for each in fields(shape)}


@cache
def _marked(shape: type, *marks: Mark) -> tuple[str, ...]:
    return tuple(name for mark in marks for name, its in marks_of(shape).items() if its is mark)


@dataclass(frozen=True)
class Fact:
    kind: ClassVar[EventKind] = "effect"
    audience: ClassVar[Audience | None] = None  # until a kind of fact says, only the GM hears of it

    @property
    def sentence(self) -> str:
        raise NotImplementedError

    @property
    def arithmetic(self) -> tuple[str, ...]:
        workings: Workings | None = getattr(self, "workings", None)
        return workings.lines if workings else ()

    @property
    def told_to(self) -> Audience | None:
        return self.audience

    @property
    def _shape(self) -> type:
        return type(self)

    def _each(self, *marks: Mark) -> Iterator[Any]:
        for name in _marked(self._shape, *marks):
            value = getattr(self, name)
            if type(value) is tuple:
                yield from value
            elif value is not None:
                yield value

    @property
    def cast(self) -> list[Who]:
        """The subjects, the actor first, and then any cause."""
        return list(self._each(Mark.SUBJECT, Mark.CAUSE))

    @property
    def places(self) -> list[Any]:
        return list(self._each(Mark.PLACE))

    def reaches(self, witness: Witness) -> bool:
        audience = self.told_to
        if audience is Audience.WITNESSES or (audience is Audience.FRIENDS and witness.friendly):
            return any(who.id in witness.units for who in self._each(Mark.SUBJECT))
        return audience is Audience.EVERYONE

    def is_whole_to(self, witness: Witness) -> bool:
        return all(who.id in witness.units for who in self.cast) and set(self.places) <= set(witness.tiles)

    def shows_sums_to(self, side: str, witness: Witness) -> bool:
        return self.is_whole_to(witness) and not any(_is_guarded(who, side) for who in self.cast)

    def seen_by(self, side: str, witness: Witness) -> Self | None:
        """None if the side learns nothing of it."""
        marks = marks_of(self._shape)
        if not self.reaches(witness) or None in marks.values():
            return None
        readable = {
            Mark.OPEN: True,
            Mark.WHOLE: self.is_whole_to(witness),
            Mark.SUMS: self.shows_sums_to(side, witness),
        }
        known: dict[str, Any] = {}
        for name, mark in marks.items():
            value = getattr(self, name)
            if isinstance(mark, NumberOf):
                owner = getattr(self, mark.subject)
                if owner.id in witness.units and not _is_guarded(owner, side):
                    known[name] = value
            elif mark is Mark.SUBJECT:
                known[name] = _named(value, witness)
            elif mark is Mark.PLACE and type(value) is tuple:
                known[name] = tuple(tile for tile in value if tile in witness.tiles)
            elif (
                (mark is Mark.PLACE and value in witness.tiles)
                or (mark is Mark.CAUSE and value and value.id in witness.units)
                or (mark and readable.get(mark))
            ):
                known[name] = value
        return type(self)(**known)


def _is_guarded(who: Who, side: str) -> bool:
    return who.hidden and who.side != side


def _named(subjects: Any, witness: Witness) -> Who | tuple[Who, ...]:
    """However many are out of sight, they are one UNSEEN, so that they cannot be counted."""
    if isinstance(subjects, Who):
        return subjects if subjects.id in witness.units else UNSEEN
    seen = tuple(who for who in subjects if who.id in witness.units)
    return seen if len(seen) == len(subjects) else (*seen, UNSEEN)


def vit_left(who: Who, vit: int | None) -> str:
    return "" if vit is None else f" ({who}: {vit} VIT)"
