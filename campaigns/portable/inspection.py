"""Reads each row of a campaign file as its pages will, so that a bad file fails now and not then."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.core.validators import validate_slug
from django.db.models import Model
from pydantic_core import to_json

from akkad.rules.battle.events import Step
from akkad.rules.battle.ground import TERRAIN_OF, check_size
from akkad.rules.battle.map_text import write_plan
from akkad.rules.battle.scenario.checklist import checklist
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.tactics import Policy
from akkad.rules.perks import Finds
from akkad.stored import ORDER, PLAN, STORE
from campaigns.battles.annals.annal import annal_of
from campaigns.battles.artworks import MOST_PICTURES, is_sound, key_of
from campaigns.battles.models import (
    Artwork,
    BattleStep,
    Foe,
    Map,
    MapRevision,
    Playtest,
    PlaytestStep,
    PostedOrder,
    Rhythm,
    ShelvedOrder,
    StandingOrder,
)
from campaigns.models import Campaign, Proposal, Review
from campaigns.review.approval import MOST_CHARACTERS
from sheets.models import Act, Change, Party, RevealedSecret, Roll, Sheet, SheetKind, Status
from sheets.systems import SYSTEMS, system_of
from sheets.systems.akkad import require_known

THROWN = {"ref", "purpose", "sides", "result"}


def _require_texts(texts: Iterable[Any]) -> None:
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("something that should be text is not")


def _read_map(state: Any) -> None:
    plan = PLAN.load(state)
    rows = plan.ground.rows
    if len(set(map(len, rows))) != 1 or not set("".join(rows)) <= TERRAIN_OF.keys():
        raise ValueError("a map cannot be drawn")
    check_size(plan.ground.height, plan.ground.width)
    write_plan(plan)


class Inspection:
    """Raises a ValueError, or whatever else reading the row does."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self._pictures = 0
        self._steps: Counter[int] = Counter()  # by battle
        self._last_read: dict[int, int] = {}  # the hash of each sheet's snapshot

    @cached_property
    def _sheets(self) -> dict[int, Sheet]:
        return self.party.sheets.only("party", "kind", "system").in_bulk()

    def check(self, row: Model) -> None:
        """Before it is saved, and after the rows that it points at."""
        match row:
            case Party():
                if row.system not in SYSTEMS:
                    raise ValueError("its game is not known here")
                row.amendments.as_rulebook()
            case Campaign():
                Finds(**row.finds)
            case Act():
                _require_texts(row.details)
                if not all(thrown.keys() >= THROWN for thrown in row.rolls):
                    raise ValueError("a roll in the log is not whole")
            case Roll() | RevealedSecret() if row.seal:
                validate_slug(row.seal)  # it is part of an address
            case Sheet():
                if row.system != self.party.system:
                    raise ValueError("its sheets are not those of its game")
                _require_texts(row.import_notes)
                self._read(row, row.status, row.state)
            case Change():
                self._read_snapshots(row.sheet_id, row.before, row.after)
            case Review():
                self._read(self._sheets[row.sheet_id], Status.SUBMITTED, row.seen["state"])
            case Map() | MapRevision():
                _read_map(row.state)
            case Artwork():
                self._pictures += 1
                if self._pictures > MOST_PICTURES:
                    raise ValueError(f"it has more than {MOST_PICTURES:,} pictures")
                if row.key != key_of(row.kind, bytes(row.data)) or not is_sound(row.kind, bytes(row.data)):
                    raise ValueError("a picture cannot be read")
            case BattleStep():
                self._read_step(row)
            case Playtest():
                self._read_playtest(row)
            case PlaytestStep():
                checklist(view(Step(row.state, row.events), self.party.book).battle)
            case PostedOrder() | ShelvedOrder():
                ORDER.loads(row.data)
            case StandingOrder():
                Policy(row.policy)
            case Proposal() | Foe() | Rhythm():
                str(row)  # each names itself from all that it holds

    def _read(self, sheet: Sheet, status: str, state: Any) -> None:
        if sheet.is_character:
            system_of(self.party).inspect(Status(status), state, self.party.book)
        elif sheet.is_store:
            require_known((piece.name for piece in STORE.load(state).gear), self.party.book)
        else:
            sheet.codec.load(state)

    def _read_snapshots(self, sheet_id: int, *snapshots: Any) -> None:
        """Most changes begin where the last one ended, which need not be read again."""
        for snapshot in snapshots:
            if self._last_read.get(sheet_id) != (digest := hash(to_json(snapshot))):
                self._read(self._sheets[sheet_id], snapshot["status"], snapshot["state"])
                self._last_read[sheet_id] = digest

    def _read_step(self, step: BattleStep) -> None:
        count = self._steps[step.battle_id] = self._steps[step.battle_id] + 1
        if step.number != count or step.parent >= count or (count > 1 and not step.parent):
            raise ValueError("a battle's steps are out of order")
        _require_texts(step.prose.values())
        played = Step(step.state, step.events)
        checklist(view(played, self.party.book).battle)
        step.annal = annal_of(
            played.battle, played.events, step.prose
        )  # it holds HTML, so no file supplies it

    def _read_playtest(self, playtest: Playtest) -> None:
        if not playtest.battle_id:
            _read_map(playtest.plan)
        checklist(view(Step(playtest.start), self.party.book).battle)
        if playtest.findings:
            json.dumps(asdict(playtest.findings), allow_nan=False)

    def finish(self) -> None:
        party, campaign = self.party, Campaign.objects.get(pk=self.party.pk)
        kinds = Counter(party.sheets.values_list("kind", flat=True))
        needed = [SheetKind.STORE, *(row.kind for row in system_of(party).common_rows(party))]
        if any(kinds[kind] != 1 for kind in needed) or kinds[SheetKind.COUNTRY] > 1:
            raise ValueError("its sheets and its store do not belong together")
        if party.sheets.approved().count() > MOST_CHARACTERS:
            raise ValueError(f"it has more than {MOST_CHARACTERS} characters")
        numbers = list(campaign.chapters.values_list("number", flat=True))
        if numbers != list(range(1, len(numbers) + 1)):
            raise ValueError("a chapter is missing")
        if any(not 0 < self._steps[pk] == head for pk, head in campaign.battles.values_list("pk", "head")):
            raise ValueError("a battle's step is missing")
