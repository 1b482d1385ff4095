"""The adapter for any game that describes itself as a `Game`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.urls import reverse

from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import counted, listed
from akkad.stored import CHARACTERS
from akkad.systems.checking import Verdict
from akkad.systems.entries import Entered, Entry, entries
from akkad.systems.game import Game
from sheets.ledger.writer import Ledger
from sheets.models import Act, Party, Sheet, SheetKind, Status
from sheets.systems.adapter import Errand, State, System
from sheets.systems.display import Display, differences

Kind = Act.Kind
RENAMED_KINDS = {Kind.FIGHT: "Rolls and fights", Kind.MILESTONE: "Points spent and other changes"}
UNUSED_KINDS = {Kind.EQUIP, Kind.PURCHASE, Kind.SHOP, Kind.TRADE, Kind.PERK, Kind.RULES}


@dataclass
class GameSystem(System):
    game: Game[Any]
    private: tuple[str, ...] = ()  # labels of the numbers that only the player and the GMs see
    named_from: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # change: its entry, and the rows
    tracker: type[Entered] | None = None  # the state of its battles

    def __post_init__(self) -> None:
        self.key, self.name, self.summary = self.game.key, self.game.name, self.game.summary
        self.codec = CHARACTERS[self.key]

    @property
    def shape(self) -> type:
        return self.game.character

    @property
    def entries(self) -> tuple[Entry, ...]:
        return entries(self.shape)

    def character(self, sheet: Sheet) -> Any:
        return sheet.content

    def is_slain(self, sheet: Sheet) -> bool:
        return self.game.is_slain(self.character(sheet))

    def display(self, sheet: Sheet, insider: bool = False) -> Display:
        return Display(self.game, self.character(sheet), () if insider else self.private)

    def template(self, akkads: str) -> str:
        return f"systems/{PurePosixPath(akkads).name}"

    def log_kinds(self) -> list[tuple[str, str]]:
        used = (kind for kind in Kind if kind not in UNUSED_KINDS)
        return [(kind.value, RENAMED_KINDS.get(kind, str(kind.label))) for kind in used]

    def common_rows(self, party: Party) -> list[Sheet]:
        return [Sheet.common(party, SheetKind.TRACKER, "The battle", self.tracker())] if self.tracker else []

    def is_in_battle(self, party: Party) -> bool:
        return bool(self.tracker and party.sheets.tracker().content.units)

    def inspect(self, status: Status, state: State, book: Rulebook) -> None:
        if not self.codec.dump(self.codec.load(state)).keys() <= self.codec.upgraded(state).keys():
            raise ValueError("a character lacks an entry")

    def first_state(self, build: str) -> State:
        return self.codec.dump(self.game.blank_character())

    def check(self, sheet: Sheet, book: Rulebook) -> Verdict:
        return self.game.check(self.character(sheet))

    def figures(self, sheet: Sheet) -> dict[str, Any]:
        return {"display": self.display(sheet)}

    def headline(self, sheet: Sheet) -> str:
        return self.game.standing(self.character(sheet))[0] + ", slain" * self.is_slain(sheet)

    def differences(self, before: State, after: State) -> list[str]:
        was, now = self.codec.upgraded(before), self.codec.upgraded(after)
        return [line for _, line in differences(self.entries, was, now)]

    def consequences(self, before: State, after: State) -> list[str]:
        was, now = (self.game.budgets(self.codec.load(state)) for state in (before, after))
        changed = (name for name in was if was[name].left != now[name].left)
        return [f"{name} to spend: {was[name].left} → {now[name].left}" for name in changed]

    def _owed(self, state: State) -> int:
        return sum(self.game.owed(self.codec.load(state)).values())

    def _to_roll(self, sheet: Sheet, character: Any) -> Errand | None:
        for key, count in self.game.owed(character).items():
            if count and sheet.status == Status.ACTIVE:
                rolls = counted(count, self.game.rolls[key].title.lower())
                url = f"{reverse('systems:roll', args=[sheet.pk])}?do={key}"
                return Errand(f"{sheet} has {rolls} to make.", "Roll", url)
        return None

    def has_rolled_owed(self, was: State, now: State) -> bool:
        return self._owed(now) < self._owed(was)

    def errands(self, sheet: Sheet, closed_chapter: int | None) -> Iterator[Errand]:
        if sheet.is_in_company and not self.is_slain(sheet) and (unspent := self.display(sheet).unspent):
            url = reverse("systems:change", args=[sheet.pk])
            yield Errand(f"{sheet} has {listed(unspent)} to spend.", "Spend points", url)
        if to_roll := self._to_roll(sheet, self.character(sheet)):
            yield to_roll

    def advance(self, sheet: Sheet, was: State, now: State) -> Errand | None:
        before, after = (self.game.budgets(self.codec.load(state)) for state in (was, now))
        has_more = any(after[name].allowed > before[name].allowed for name in before.keys() & after.keys())
        has_risen = now.get("level", 0) > was.get("level", 0)
        news = [f"has reached level {now['level']}"] if has_risen else []
        if (has_risen or has_more) and (unspent := Display(self.game, self.codec.load(now), ()).unspent):
            sentence = f"{sheet} {', and '.join([*news, f'has {listed(unspent)} to spend'])}."
            return Errand(sentence, "Spend points", reverse("systems:change", args=[sheet.pk]))
        if news:
            return Errand(f"{sheet} {news[0]}.", "See the sheet", sheet.get_absolute_url())
        return self._to_roll(sheet, self.codec.load(now)) if self._owed(now) > self._owed(was) else None

    def unclaimed(self, sheet: Sheet) -> Errand | None:
        if not (unspent := Display(self.game, sheet.content, ()).unspent):
            return self._to_roll(sheet, self.character(sheet))
        url = reverse("systems:change", args=[sheet.pk])
        return Errand(f"{sheet} has {listed(unspent)} to spend.", "Spend points", url)

    def wound(self, sheet: Sheet, was: State, now: State) -> str:
        earlier, later = self.codec.load(was), self.codec.load(now)
        if self.game.is_slain(later) and not self.game.is_slain(earlier):
            return f"{sheet} is slain."
        before, after = self.game.meters(earlier)["HP"], self.game.meters(later)["HP"]
        if (lost := after.spent - before.spent) <= 0 or after.left >= before.left:
            return ""
        return f"{sheet} lost {lost} HP, and has {after.left or 'none'} of {after.allowed}."

    def is_doomed(self, status: str, state: State) -> bool:
        return status in (Status.ACTIVE, Status.BENCHED) and self.game.is_slain(self.codec.load(state))

    def turn_chapter(self, ledger: Ledger) -> list[Act]:
        acts = []
        for sheet in ledger.sheets(ledger.party.sheets.approved().values_list("pk", flat=True)):
            after, lapsed = self.game.lapsed(self.character(sheet))
            if lapsed:
                sheet.content = after
                # As a correction it can be undone, and is no deed for the chronicle or the record.
                sentence = f"{sheet}'s {listed(lapsed)} lapses between chapters."
                acts.append(ledger.record(Kind.CORRECTION, sentence))
        return acts

    def revive(self, ledger: Ledger, sheet: Sheet) -> list[str]:
        sheet.content, told = self.game.revived(self.character(sheet))
        return told
