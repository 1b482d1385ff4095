"""What the sheets come to once some entries are taken out of them, or put back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from akkad.rules.character import Piece
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from sheets.ledger.undo.effects import GEAR, STATUS, Effect, Moment, condition_key, holder_key, is_item
from sheets.ledger.undo.facts import Facts, Key, Margin
from sheets.models import Sheet


class Shortfall(NamedTuple):
    sheet: Sheet
    key: Key
    margin: Margin
    by: int

    def __str__(self) -> str:
        return f"{self.sheet} {self.margin.trouble}."


@dataclass
class Company:
    """Every sheet of a party, as it stands. Nothing here changes them."""

    sheets: Mapping[int, Sheet]
    book: Rulebook
    dice: Callable[[Sheet], Dice]

    def sheet(self, pk: int) -> Sheet:
        if pk not in self.sheets:
            raise Refusal("That character is no longer in this campaign.")
        return self.sheets[pk]

    def name(self, key: Key) -> str:
        if key[0] == GEAR:
            return str(key[1])
        sheet = self.sheets[key[0]]
        return f"{sheet}'s {key[1]}" if sheet.is_character else f"the state of {sheet.name.lower()}"


def _same_but_for_details(one: Facts, other: Facts) -> bool:
    def whole(facts: Facts) -> tuple[object, ...]:
        counts = {key: count for key, count in facts.counts.items() if count}
        return counts, facts.values, {piece.id: piece.condition for piece in facts.pieces}

    return whole(one) == whole(other)


class Reckoning:
    """`effects` are oldest first. `undoing` is the undo that a redo takes back."""

    def __init__(
        self, company: Company, effects: Sequence[Effect], forward: bool, undoing: Effect | None = None
    ) -> None:
        self._company, self._forward, self._undoing = company, forward, undoing
        self._effects = list(effects if forward else reversed(effects))
        self._start, self._end = (0, 1) if forward else (1, 0)
        self._now: dict[int, Moment] = {}
        self._facts: dict[int, Facts] = {}
        self._past: dict[int, list[Moment]] = defaultdict(list)  # by sheet, in the order of travel
        self.after: dict[int, Moment] = {}
        self.shortfalls: list[Shortfall] = []
        self.lost: set[Key] = set()
        self._cross_approvals()
        for effect in self._effects:
            self._apply(effect)
        self._move_gear()
        if undoing:
            self._set_details(undoing.details, start=1)
        for pk in self._facts.keys() - self.after.keys():
            self._make(pk)
        self.after = {pk: moment for pk, moment in self._now.items() if pk in self._past} | self.after

    def _moment(self, pk: int) -> Moment:
        if pk not in self._now:
            sheet = self._company.sheet(pk)
            self._now[pk] = Moment(sheet, sheet.snapshot, self._company.book)
        return self._now[pk]

    def _facts_of(self, pk: int) -> Facts:
        if pk not in self._facts:
            now = self._moment(pk).facts
            self._facts[pk] = Facts(Counter(now.counts), dict(now.values), dict(now.details), now.pieces)
        return self._facts[pk]

    def _cross_approvals(self) -> None:
        for effect in self._effects:
            for pk, (draft, approved) in effect.approvals.items():
                if not self._forward:
                    self.after[pk] = draft
                elif self._moment(pk).snapshot != draft.snapshot:
                    raise Refusal(
                        f"{draft.sheet} has changed since that was undone. Review the sheet afresh."
                    )
                else:
                    self._now[pk] = approved

    def _apply(self, effect: Effect) -> None:
        for pk, step in effect.steps.items():
            self._past[pk] += step[self._start], step[self._end]
        for whole, by in effect.shifts.items():
            if whole[0] != GEAR:
                self._facts_of(whole[0]).counts[whole[1:]] += by if self._forward else -by
        for whole, ends in effect.sets.items():
            if whole[0] != GEAR:
                facts, key = self._facts_of(whole[0]), whole[1:]
                group = facts.details if key in effect.steps[whole[0]][0].facts.details else facts.values
                self._require(group.get(key) == ends[self._start], whole)
                if ends[self._end] is None:
                    group.pop(key, None)
                else:
                    group[key] = ends[self._end]
        self._set_details(effect.details, self._start)

    def _require(self, is_as_left: bool, key: Key) -> None:
        """An undo has no such check, because the log says what stands on an entry."""
        if self._forward and not is_as_left:
            raise Refusal(
                f"That cannot be redone: {self._company.name(key)} is no longer as the undo left it."
            )

    def _set_details(self, changed: Mapping[Key, tuple[Any, Any]], start: int) -> None:
        for whole, ends in changed.items():
            details = self._facts_of(whole[0]).details
            if details.get(whole[1:], ends[start]) == ends[start]:
                details[whole[1:]] = ends[1 - start]

    def _held(self, wanted: set[Key]) -> dict[Key, tuple[int, Piece]]:
        """Where these pieces are now. Most have not moved, so the entries' own sheets are searched first."""
        found: dict[Key, tuple[int, Piece]] = {}
        for pk in sorted(self._company.sheets, key=lambda pk: pk not in self._past):
            if len(found) < len(wanted) and not (now := self._moment(pk)).is_draft:
                found |= {
                    key: (pk, piece) for piece in now.facts.pieces if (key := holder_key(piece)) in wanted
                }
        return found

    def _move_gear(self) -> None:
        wanted = {key[:3] for effect in self._effects for key in effect.touches if key[0] == GEAR}
        was = self._held(wanted)
        now, conditions = dict(was), Counter({key: piece.condition for key, (_, piece) in was.items()})
        for effect in self._effects:
            ends = effect.held(self._start) | effect.held(self._end)
            for key in ends.keys() & wanted:
                by = effect.shifts[condition_key(ends[key][1])]
                conditions[key] += by if self._forward else -by
                if key in effect.sets:
                    self._require(now.pop(key, (None,))[0] == effect.sets[key][self._start], key)
                    now |= {key: ends[key]} if effect.sets[key][self._end] else {}
                elif by or key in effect.settles:
                    self._require(
                        key in now and (key not in effect.settles or now[key][0] == ends[key][0]), key
                    )
                    now.setdefault(key, ends[key])
        for key in sorted(wanted):
            self._place(key, was.get(key), now.get(key), conditions[key])

    def _place(
        self, key: Key, was: tuple[int, Piece] | None, now: tuple[int, Piece] | None, left: int
    ) -> None:
        if now and not left and is_item(now[1], self._company.book):
            now = None
        if was and (now is None or now[0] != was[0]):
            giver = self._facts_of(was[0])
            giver.pieces = tuple(piece for piece in giver.pieces if holder_key(piece) != key)
        if now:
            taker = self._facts_of(now[0])
            by_key = {holder_key(piece): piece for piece in taker.pieces}
            taker.pieces = tuple((by_key | {key: replace(by_key.get(key, now[1]), condition=left)}).values())

    def _known_ends(self, pk: int) -> Iterator[tuple[Moment, Moment]]:
        if self._undoing and pk in self._undoing.steps:
            yield self._undoing.steps[pk][::-1]
        if past := self._past.get(pk):
            yield past[0], past[-1]

    def _make(self, pk: int) -> None:
        now, facts = self._moment(pk), self._facts[pk]
        sheet, keeper = now.sheet, now.keeper
        for start, end in self._known_ends(pk):
            # Where nothing else has happened, the order of slots and the like come back too.
            if start.snapshot == sheet.snapshot and _same_but_for_details(facts, end.facts):
                after = end
                break
        else:
            moments = [*(end for _, end in self._known_ends(pk)), *self._past.get(pk, ())]
            past = [moment.content for moment in moments if not moment.is_draft]
            content = keeper.made_of(facts, now.content, past, self._company.dice(sheet))
            after = Moment(
                sheet, {"status": facts.values[STATUS], "state": sheet.codec.dump(content)}, keeper.book
            )
            after.content = content
        self.after[pk] = after
        self.lost |= {(pk, *key) for key in keeper.lost(now.content, after.content)}
        had = keeper.margins(now.content)
        for key, margin in keeper.margins(after.content).items():
            # A waiver, or a change of rules, may have left a sheet below zero already.
            if (by := min(0, had[key].left if key in had else 0) - margin.left) > 0:
                self.shortfalls.append(Shortfall(sheet, key, margin, by))
