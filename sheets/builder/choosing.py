"""Where a newcomer chooses: the ready builds, set against the company that they would join."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from akkad.rules.advice.company import OUTLINES, Role, build_like, lacking
from akkad.rules.advice.surprise import surprise
from akkad.rules.builds import BUILDS, Build
from akkad.rules.character import Character
from akkad.rules.derived import permanent_stats
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Stat
from akkad.rules.wording import listed
from akkad.stored import CHARACTER
from sheets.faces import Face
from sheets.models import Party, Sheet, Status
from sheets.models.party import AKKAD
from sheets.sprites.costume import Costume
from sheets.systems import system_of
from sheets.systems.adapter import State

SURPRISE = "surprise"
COUNTED = (Status.ACTIVE, Status.SUBMITTED, Status.RETURNED)  # a draft is its player's secret


@dataclass(frozen=True)
class Choice:
    build: Build
    face: Face
    stats: dict[Stat, int]
    fills: list[Role]
    taken_by: str


class Company:
    """Those who are in play, and those who are on their way."""

    def __init__(self, party: Party | None, besides: Sheet | None = None) -> None:
        self.book, self.besides = party.book if party else BOOK, besides
        counted = party.sheets.filter(status__in=COUNTED, rebuilds=None).order_by("name") if party else ()
        self.sheets = [sheet for sheet in counted if sheet != besides]

    @property
    def characters(self) -> list[Character]:
        return [sheet.character for sheet in self.sheets]

    @cached_property
    def gaps(self) -> list[Role]:
        """A company of nobody lacks everything, which is no help in choosing."""
        return lacking(self.characters, self.book) if self.sheets else []

    @property
    def lacks(self) -> str:
        return listed(self.gaps)

    @cached_property
    def _likenesses(self) -> list[tuple[Sheet, Build | None]]:
        return [(sheet, build_like(sheet.character, self.book)) for sheet in self.sheets]

    def _like(self, build: Build) -> str:
        """Only a GM may read a sheet that is not yet approved, so it goes unnamed."""
        alike = [sheet for sheet, like in self._likenesses if like is build]
        names = [str(sheet) for sheet in alike if sheet.is_approved]
        waiting = len(alike) - len(names)
        return listed([*names, *[f"{'one' if waiting == 1 else waiting} not yet approved"] * bool(waiting)])

    @cached_property
    def likeness(self) -> Build | None:
        """That of the draft that was left out."""
        return build_like(self.besides.character, self.book) if self.besides else None

    @property
    def twins(self) -> str:
        return self._like(self.likeness) if self.likeness else ""

    @property
    def remedies(self) -> list[tuple[Role, Build]]:
        """For each gap, the first build on the page that fills it."""
        offered = [choice for choices in self.choices.values() for choice in choices]
        return [(role, next(each.build for each in offered if role in each.fills)) for role in self.gaps]

    @cached_property
    def choices(self) -> dict[str, list[Choice]]:
        """Under each heading, first what fills a gap and last what the company has."""
        groups: dict[str, list[Choice]] = {}
        for key, build in BUILDS.items():
            fills = [role for role in self.gaps if role in OUTLINES[key].roles]
            face, stats = Face(Costume.usual(build.figure).address), permanent_stats(build.character, BOOK)
            groups.setdefault(build.group, []).append(Choice(build, face, stats, fills, self._like(build)))
        for choices in groups.values():
            choices.sort(key=lambda choice: (bool(choice.taken_by), not choice.fills))
        return groups


def first_draft(party: Party | None, key: str, once: UUID) -> tuple[State, str]:
    """The state and the costume that the button with this key gives."""
    system = system_of(party)
    if system.key == AKKAD and key == SURPRISE:
        company = Company(party)
        build, character = surprise(company.book, once.int, company.characters)
        return CHARACTER.dump(character), str(Costume.by_lot(build.figure, once.hex))
    is_ready = system.key == AKKAD and key in BUILDS
    return system.first_state(key), str(Costume.usual(BUILDS[key].figure)) if is_ready else ""
