"""The fighters that a reader may choose from. What is hidden from them never enters it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.http import HttpRequest

from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import purse_of
from akkad.rules.bestiary import Enemy
from akkad.rules.builds import BUILDS
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.rulebook import BOOK, Rulebook
from campaigns.battles.bestiary.faces import Faces, faces_of
from campaigns.battles.bestiary.shelf import enemies_of
from campaigns.battles.field.state import Muster
from campaigns.battles.models import BattleStep
from campaigns.battles.play.vantage import Vantage
from campaigns.chapters.lifecycle import latest_chapter
from sheets.access import own_sheets
from sheets.faces import Face, face_of
from sheets.models import Member, Party, Sheet, Status

MOST_OWN_SHEETS = 100
TYPED = "typed"


@dataclass(frozen=True)
class Contender:
    group: str
    fighter: Fighter
    purse: int | None = None
    enemy: Enemy | None = None  # where it can be raised to another level
    source: Unit | Sheet | None = None  # for its face


@dataclass(frozen=True)
class Cast:
    book: Rulebook
    entries: dict[str, Contender]  # by fighter id
    first: tuple[str, str]  # the attacker and the defender until the reader chooses
    imaginary: bool  # VIT may be supposed and stats typed in
    party: Party | None = None

    @cached_property
    def _faces(self) -> Faces:
        return faces_of(self.party) if self.party else Faces()

    def face(self, fighter: Fighter) -> Face:
        entry = self.entries.get(fighter.id)
        someone = (entry.source or entry.enemy or entry.fighter) if entry else fighter
        return face_of(someone) if isinstance(someone, Sheet) else self._faces.of(someone)

    def are_allies(self, *fighters: Fighter) -> bool:
        groups = {entry.group if (entry := self.entries.get(one.id)) else "" for one in fighters}
        return groups in ({"The company"}, {"On the field"}, {"In the battle"})

    def choices(self) -> list[tuple[str, list[tuple[str, str]]]]:
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, entry in self.entries.items():
            groups.setdefault(entry.group, []).append((key, entry.fighter.name))
        if self.imaginary:
            groups["Anyone else"] = [(TYPED, "Type in stats")]
        return list(groups.items())


def _keyed(entries: Iterable[Contender]) -> dict[str, Contender]:
    return {entry.fighter.id: entry for entry in entries}


def _on_the_field(member: Member, muster: Muster) -> tuple[list[Contender], list[Contender]]:
    company = [
        Contender("The company", each, muster.purse) for each in muster.company.values() if each.is_alive
    ]
    seen = (each for each in muster.field.enemies.values() if member.is_gm or not each.flags.hidden)
    return company, [Contender("On the field", each) for each in seen if each.is_alive]


def _in_the_battle(member: Member, head: BattleStep) -> tuple[dict[str, Contender | None], list[Contender]]:
    """The deployed characters, with None for the fallen, and the others whose numbers this member can see."""
    state = Vantage(member, head.battle, member.is_gm).state_at(head)
    heroes = {
        unit.id: Contender("The company", unit.fighter, purse_of(state)) if unit.fighter.is_alive else None
        for unit in state.units
        if unit.is_character
    }
    others = (unit for unit in state.standing.values() if not (unit.is_character or unit.masked))
    return heroes, [Contender("In the battle", unit.fighter, source=unit) for unit in others]


def field_cast(member: Member, muster: Muster) -> Cast:
    company, enemies = _on_the_field(member, muster)
    keys = [entry.fighter.id for entry in company + enemies] or [""]
    # With no enemy it starts on a unit against itself, which is refused: friends never fight by default.
    first = keys[0], (enemies[0].fighter.id if company and enemies else keys[0])
    return Cast(muster.book, _keyed(company + enemies), first, imaginary=False, party=member.party)


def sheets_of(request: HttpRequest) -> list[Sheet]:
    usable = (
        own_sheets(request).filter(system="akkad").exclude(status__in=(Status.DISCARDED, Status.ABSORBED))
    )
    return list(usable.order_by("-updated")[:MOST_OWN_SHEETS])


def forecast_cast(sheets: list[Sheet], member: Member | None) -> Cast:
    """In a campaign the company stands as the running battle, or else the open chapter, has left it."""
    book, company, field = BOOK, list[Contender](), list[Contender]()
    if member:
        chapter = latest_chapter(member.party_id)
        muster = Muster.read(member.party, chapter.number if chapter and chapter.is_open else 0)
        book, (company, field) = muster.book, _on_the_field(member, muster)
        steps = BattleStep.objects.filter(battle__campaign=member.party_id, battle__running=True)
        if head := steps.filter(number=F("battle__head")).select_related("battle").first():
            deployed, others = _in_the_battle(member, head)
            company, field = list(filter(None, (_keyed(company) | deployed).values())), others + field
    enlisted = _keyed(company)
    own = [
        enlisted.get(sheet.uid)
        or Contender("My sheets", fresh_fighter(sheet.uid, str(sheet), sheet.character, book), source=sheet)
        for sheet in sheets
        if sheet.party_id in (None, member.party_id if member else None)
    ]
    builds = [
        Contender("Ready builds", fresh_fighter(f"build-{key}", build.label, build.character, book))
        for key, build in BUILDS.items()
    ]
    bestiary = [
        Contender("Bestiary", enemy.fighter(book, key), enemy=enemy)
        for key, enemy in enemies_of(member).items()
    ]
    heroes, foes = own + company + builds, field + bestiary
    first = heroes[0].fighter.id, foes[0].fighter.id
    return Cast(book, _keyed(heroes + foes), first, imaginary=True, party=member.party if member else None)
