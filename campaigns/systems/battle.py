"""Highrealm's tracker, kept as a row of the ledger. It reads and writes the sheets at every step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.core.exceptions import PermissionDenied
from django.http import Http404

from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from akkad.systems.changes import namesake, spelling
from akkad.systems.highrealm.commands import Command
from akkad.systems.highrealm.tracker import Tracker, Unit, enlist, refresh, settle
from sheets.ledger.writer import Ledger
from sheets.models import Act, Member, Party, Sheet, SheetKind, Status
from sheets.systems.games import game_of


def is_fighting(party: Party, sheet: Sheet) -> bool:
    if not game_of(party).tracker:
        return False
    return any(unit.sheet == sheet.uid for unit in party.sheets.tracker().content.units)


def _name_for(sheet: Sheet, others: Iterable[Unit]) -> str:
    is_usable = spelling(sheet.name) and not namesake(others, sheet.name)
    return sheet.name if is_usable else f"{sheet.name[:60]} ({sheet.pk})"


def _as_now(tracker: Tracker, unit: Unit, sheet: Sheet | None) -> Tracker:
    """Takes up a character's numbers, standing and name."""
    if sheet is None:
        return tracker.with_unit(replace(unit, absence="Not in the company"))
    unit = refresh(unit, sheet.content, "" if sheet.status == Status.ACTIVE else sheet.get_status_display())
    others = [other for other in tracker.units if other.name != unit.name]
    tracker, name = tracker.with_unit(unit), _name_for(sheet, others)
    return tracker if name == unit.name or namesake(others, name) else tracker.renamed(unit, name)


@dataclass(frozen=True)
class Battle:
    row: Sheet
    tracker: Tracker
    sheets: dict[str, Sheet]  # the company, by uid

    @classmethod
    def read(cls, party: Party, ledger: Ledger | None = None) -> Self:
        if not game_of(party).tracker:
            raise Http404
        kept = party.sheets.approved(or_kind=SheetKind.TRACKER).order_by("name")
        rows = ledger.sheets(kept.values_list("pk", flat=True)) if ledger else list(kept)
        row = next(row for row in rows if row.kind == SheetKind.TRACKER)
        sheets = {sheet.uid: sheet for sheet in rows if sheet is not row}
        tracker: Tracker = row.content
        for place, unit in enumerate(tracker.units):
            if unit.sheet:
                tracker = _as_now(tracker, tracker.units[place], sheets.get(unit.sheet))
        return cls(row, tracker, sheets)

    @property
    def bystanders(self) -> list[Sheet]:
        fighting = {unit.sheet for unit in self.tracker.units}
        return [
            one for one in self.sheets.values() if one.status == Status.ACTIVE and one.uid not in fighting
        ]

    def commanded_by(self, member: Member) -> list[str]:
        """A GM may act for anyone."""
        own = {
            uid
            for uid, sheet in self.sheets.items()
            if sheet.owner_id == member.user_id and sheet.status == Status.ACTIVE
        }
        return [unit.name for unit in self.tracker.order if member.is_gm or unit.sheet in own]

    def require_say(self, member: Member, command: Command) -> None:
        if member.is_gm:
            return
        if command.gm_only:
            raise PermissionDenied(f"“{command.title}” is for a GM to enter. Ask yours.")
        named = getattr(command, "unit", None)
        if named is None and not self.tracker.acting:
            raise Refusal("It is nobody's turn. Wait for the GM to call one.")
        name = self.tracker.unit(self.tracker.acting if named is None else named).name
        if name not in self.commanded_by(member):
            whose = f"It is {name}'s turn" if named is None else f"{name} is not yours to command"
            raise Refusal(f"{whose}. Leave it to their player or a GM.")

    def require_moment(self, seen: str) -> None:
        """Or two people who end the same turn would end the next one too."""
        if seen != self.tracker.moment:
            whose = f"{self.tracker.acting}'s" if self.tracker.acting else "nobody's"
            raise Refusal(
                f"The battle has moved on since this page was opened, and it is {whose} turn. Reload it."
            )

    def write(self, ledger: Ledger, after: Tracker, told: Sequence[str], about: Sequence[Sheet] = ()) -> Act:
        for unit in after.units:
            if sheet := self.sheets.get(unit.sheet):
                sheet.content = settle(sheet.content, unit)
        self.row.content = after
        return ledger.record(Act.Kind.FIGHT, told[0], [self.row, *about], told[1:])


def tracker_data(party: Party) -> dict[str, Any] | None:
    """What the tracker's page shows, for the API. None if nobody is fighting."""
    if not game_of(party).tracker or not (battle := Battle.read(party)).tracker.units:
        return None
    units = [
        {
            "name": unit.name,
            "sheet": battle.sheets[unit.sheet].pk if unit.sheet in battle.sheets else None,
            "count": unit.count,
            "pools": {name: {"left": pool.left, "most": pool.allowed} for name, pool in unit.meters.items()},
            "states": unit.states,
            "has_acted": unit.turn.over,
        }
        for unit in battle.tracker.order
    ]
    return {"round": battle.tracker.round, "acting": battle.tracker.acting or None, "units": units}


def give_command(ledger: Ledger, battle: Battle, command: Command) -> Act:
    battle.require_say(ledger.member, command)
    return battle.write(ledger, *command.apply(battle.tracker, ledger.dice(battle.row)))


def send_in(ledger: Ledger, battle: Battle, sheet_ids: Sequence[str]) -> Act:
    tracker, joining = battle.tracker, [one for one in battle.bystanders if str(one.pk) in sheet_ids]
    if not joining:
        raise Refusal("Choose who joins the battle, from those in play who are not in it yet.")
    for sheet in joining:
        tracker, _ = enlist(tracker, _name_for(sheet, tracker.units), sheet.content, sheet.uid)
    told = f"{listed(map(str, joining))} {'joins' if len(joining) == 1 else 'join'} the battle."
    return battle.write(ledger, tracker, [told], joining)


def end_battle(ledger: Ledger, battle: Battle) -> Act:
    if not battle.tracker.units:
        raise Refusal("Nobody is in a battle, so there is none to end.")
    # The count of attacks runs on, so that the next battle meets new dice.
    return battle.write(ledger, Tracker(attacks=battle.tracker.attacks), ["The battle ends."])
