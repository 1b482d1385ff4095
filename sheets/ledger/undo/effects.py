"""What an entry did, worked out from the snapshots that it left, so it serves entries of any age."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from akkad.rules.character import Piece
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind as GearKind
from sheets.ledger.undo.character import CharacterKeeper
from sheets.ledger.undo.facts import Bookkeeper, Facts, FieldKeeper, Key, StoreKeeper
from sheets.ledger.undo.games import KEEPERS
from sheets.models import Act, Change, Sheet, SheetKind
from sheets.models.sheet import APPROVED

Kind = Act.Kind
STATUS = ("standing",)
# A key here starts with its sheet's id. A piece's starts with this instead, since its facts go where it goes.
GEAR = 0


def holder_key(piece: Piece) -> Key:
    return GEAR, piece.name, piece.id


def condition_key(piece: Piece) -> Key:
    return *holder_key(piece), "condition"


def keeper_of(sheet: Sheet, book: Rulebook) -> Bookkeeper:
    if sheet.is_character:
        return KEEPERS.get(sheet.system, CharacterKeeper)(book)
    return {SheetKind.STORE: StoreKeeper, SheetKind.FIELD: FieldKeeper}.get(
        SheetKind(sheet.kind), Bookkeeper
    )(book)


class Moment:
    """A sheet as one snapshot has it."""

    def __init__(self, sheet: Sheet, snapshot: dict[str, Any], book: Rulebook) -> None:
        self.sheet, self.snapshot, self.keeper = sheet, sheet.upgraded(snapshot), keeper_of(sheet, book)

    @property
    def is_draft(self) -> bool:
        return self.sheet.is_character and self.snapshot["status"] not in APPROVED

    @cached_property
    def content(self) -> Any:
        return self.sheet.codec.load(self.snapshot["state"])

    @cached_property
    def facts(self) -> Facts:
        facts = self.keeper.facts(self.content)
        facts.values[STATUS] = self.snapshot["status"]
        return facts


Step = tuple[Moment, Moment]


def step_of(change: Change, sheet: Sheet, book: Rulebook) -> Step:
    return Moment(sheet, change.before, book), Moment(sheet, change.after, book)


def _differing(
    was: Mapping[Key, Any], now: Mapping[Key, Any], keys: Iterable[Key]
) -> dict[Key, tuple[Any, Any]]:
    return {key: (was.get(key), now.get(key)) for key in keys if was.get(key) != now.get(key)}


@dataclass(eq=False)
class Effect:
    act: Act
    steps: dict[int, Step]
    shifts: Counter[Key] = field(default_factory=Counter)
    sets: dict[Key, tuple[Any, Any]] = field(default_factory=dict)  # from what, to what; None for absent
    details: dict[Key, tuple[Any, Any]] = field(default_factory=dict)
    settles: set[Key] = field(default_factory=set)  # what an earlier entry can no longer be taken out of
    founds: set[Key] = field(default_factory=set)  # what it began or ended, with all that belongs to it
    approvals: dict[int, Step] = field(default_factory=dict)  # a draft has no facts, so these go whole

    @classmethod
    def of(cls, act: Act, steps: dict[int, Step], book: Rulebook) -> "Effect":
        effect = cls(act, steps)
        for pk, (before, after) in steps.items():
            if before.is_draft or after.is_draft:
                effect.approvals[pk] = before, after
                effect.founds |= set() if after.is_draft else set(map(holder_key, after.facts.pieces))
            elif before.snapshot != after.snapshot:
                effect._read_sheet(pk, before, after)
        effect._read_gear(book)
        effect.settles |= effect.sets.keys()
        if act.kind in (Kind.CORRECTION, Kind.APPROVAL):
            effect.settles |= effect.shifts.keys()
        elif act.kind == Kind.SHOP:  # a repair makes a piece whole, however worn it was
            effect.settles |= {key for key in effect.shifts if key[0] == GEAR}
        effect.founds |= {key for key, ends in effect.sets.items() if None in ends}
        return effect

    def _read_sheet(self, pk: int, before: Moment, after: Moment) -> None:
        was, now = before.facts, after.facts
        moved = {key: now.counts.get(key, 0) - was.counts.get(key, 0) for key in was.counts | now.counts}
        shifts = {key: by for key, by in moved.items() if by}
        sets = _differing(was.values, now.values, was.values | now.values)
        details = _differing(was.details, now.details, filter(now.details.__contains__, was.details))
        self.shifts.update({(pk, *key): by for key, by in shifts.items()})
        self.sets |= {(pk, *key): ends for key, ends in sets.items()}
        # Equipping is all that such an entry does, so there it is no detail.
        lasting = self.sets if self.act.kind == Kind.EQUIP else self.details
        lasting |= {(pk, *key): ends for key, ends in details.items()}
        settled = before.keeper.settled(self.act.kind, before.content, after.content, shifts)
        self.settles |= {(pk, *key) for key in settled}

    def held(self, side: int) -> dict[Key, tuple[int, Piece]]:
        """Each piece with its holder, before (0) or after (1)."""
        steps = ((pk, step) for pk, step in self.steps.items() if pk not in self.approvals)
        return {holder_key(piece): (pk, piece) for pk, step in steps for piece in step[side].facts.pieces}

    def _read_gear(self, book: Rulebook) -> None:
        before, after = self.held(0), self.held(1)
        for key, (_, piece) in (before | after).items():
            giver, taker = (side[key][0] if key in side else None for side in (before, after))
            was, now = (side[key][1].condition if key in side else 0 for side in (before, after))
            if now != was:
                self.shifts[condition_key(piece)] = now - was
            if taker is None and self.act.kind in (Kind.RESULT, Kind.FIGHT) and is_item(piece, book):
                self.settles.add(key)  # used up, which is only wear: a use that is taken back brings it back
            elif giver != taker:
                self.sets[key] = giver, taker

    @cached_property
    def touches(self) -> set[Key]:
        return self.shifts.keys() | self.sets.keys()

    @property
    def only_counts(self) -> bool:
        return not (self.sets or self.approvals)


def is_item(piece: Piece, book: Rulebook) -> bool:
    return piece.name in book.gear and book.gear[piece.name].kind is GearKind.ITEM
