from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from akkad.rules.rulebook import Rulebook
from sheets.ledger.writer import Ledger
from sheets.models import Act, Party, Sheet, Status

State = dict[str, Any]
JOINS = "is approved and joins the company"


class Errand(NamedTuple):
    sentence: str
    action: str
    url: str


class Problem(Protocol):
    @property
    def message(self) -> str: ...

    @property
    def waivable(self) -> bool: ...


class Judgement(Protocol):
    @property
    def problems(self) -> Sequence[Problem]: ...

    @property
    def checklist(self) -> Iterable[tuple[str, Sequence[Problem]]]: ...


class System(ABC):
    key: str
    name: str
    summary: str
    keeps_store = False  # whether its company has gear and money in common

    @abstractmethod
    def template(self, akkads: str) -> str:
        """This system's version of one of Akkad's templates."""

    @abstractmethod
    def log_kinds(self) -> list[tuple[str, str]]:
        """What its log can be filtered by."""

    def common_rows(self, party: Party) -> list[Sheet]:
        """What a new company holds in common, beside its store."""
        return []

    def is_in_battle(self, party: Party) -> bool:
        return party.sheets.filter(engaged=True).exists()

    @abstractmethod
    def inspect(self, status: Status, state: State, book: Rulebook) -> None:
        """Raises a ValueError for a state, from a campaign's file, that the pages could not show."""

    @abstractmethod
    def first_state(self, build: str) -> State:
        """A new draft: the ready build of that name, or else a blank."""

    @abstractmethod
    def check(self, sheet: Sheet, book: Rulebook) -> Judgement: ...

    @abstractmethod
    def figures(self, sheet: Sheet) -> dict[str, Any]:
        """What its templates need to show all of a sheet's numbers."""

    @abstractmethod
    def headline(self, sheet: Sheet) -> str: ...

    @abstractmethod
    def differences(self, before: State, after: State) -> list[str]: ...

    @abstractmethod
    def errands(self, sheet: Sheet, closed_chapter: int | None) -> Iterator[Errand]:
        """What an approved character is waiting for its player to do."""

    @abstractmethod
    def advance(self, sheet: Sheet, was: State, now: State) -> Errand | None:
        """The level or the points that it has gained between two states in today's form."""

    def unclaimed(self, sheet: Sheet) -> Errand | None:
        """A pick or points that its player has yet to take."""
        return None

    def has_rolled_owed(self, was: State, now: State) -> bool:
        """Whether fewer of the rolls that it has earned are left to make."""
        return False

    def wound(self, sheet: Sheet, was: State, now: State) -> str:
        """Its harm between two states, in a game that keeps that on the sheet."""
        return ""

    def is_doomed(self, status: str, state: State) -> bool:
        """Slain by the game's rules, and still in the company until a GM confirms it."""
        return False

    def consequences(self, before: State, after: State) -> list[str]:
        """What follows from the differences, and is not among them."""
        return []

    def begin_play(self, ledger: Ledger, sheet: Sheet, level: int, aurums: int) -> tuple[str, list[str]]:
        """Readies an approved draft. Gives the words for its joining, and details for the log."""
        return JOINS, []

    def turn_chapter(self, ledger: Ledger) -> list[Act]:
        """Ends whatever cannot last from one chapter into another, with an entry for each character."""
        return []

    def fall(self, ledger: Ledger, sheet: Sheet) -> str:
        """Settles a death, and words it."""
        return "falls"

    def revive(self, ledger: Ledger, sheet: Sheet) -> list[str]:
        """Gives back what death took, with a phrase for each thing."""
        return []
