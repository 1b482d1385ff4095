"""Restoring a campaign from its file: all of it, or none."""

import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.members.membership import require_room_for_a_campaign
from campaigns.models import Campaign, Claim, Invitation, new_token
from campaigns.portable.inspection import inspect
from campaigns.portable.tables import FORMAT, VERSION, Table, tables
from sheets.models import Member, Party, Sheet, SheetKind

MEGABYTE = 1024 * 1024
LARGEST_FILE, LARGEST_UNPACKED, LONGEST_LINE = 25 * MEGABYTE, 400 * MEGABYTE, 4 * MEGABYTE
MOST_ROWS = 300_000
BATCH = 200
NOT_OURS = "That is not a campaign file. Choose the .akkad file from a campaign's Manage page."


def _lines(file: IO[bytes]) -> Iterator[Any]:
    with gzip.GzipFile(fileobj=file) as unpacked:
        for number, line in enumerate(iter(lambda: unpacked.readline(LONGEST_LINE), b"")):
            if number > MOST_ROWS or unpacked.tell() > LARGEST_UNPACKED or len(line) == LONGEST_LINE:
                limits = f"{MOST_ROWS:,} rows of 4 MB each, and {LARGEST_UNPACKED // MEGABYTE} MB"
                raise Refusal(f"That campaign is too large to restore: the limits are {limits} unpacked.")
            yield json.loads(line)


def _require_whole(file: IO[bytes]) -> None:
    """Read once to the end before anything is locked: gzip's checksum comes last."""
    lines = _lines(file)
    try:
        header = next(lines, None)
    except (gzip.BadGzipFile, ValueError):
        raise Refusal(NOT_OURS) from None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise Refusal(NOT_OURS)
    if header["version"] > VERSION:
        raise Refusal("That file is from a newer version of Akkad. Ask this site's host to upgrade first.")
    rows, last = -1, None
    for line in lines:
        rows, last = rows + 1, line
    if last != {"rows": rows}:
        raise ValueError("rows are missing")
    file.seek(0)


class Restoring:
    def __init__(self) -> None:
        self.ids: dict[type[Model] | str | None, list[int]] = defaultdict(list)
        self.players: dict[int, str] = {}  # by the sheet's place
        self._waiting: list[Model] = []

    def _id(self, model: type[Model] | str | None, place: Any) -> int | None:
        if place is None:
            return None
        if place > len(self.ids[model]):
            self.flush()
        if not 0 < place <= len(self.ids[model]):
            raise ValueError("a row points at one that is not there")
        return self.ids[model][int(place) - 1]

    def add(self, table: Table, row: dict[str, Any]) -> None:
        if self._waiting and (type(self._waiting[0]) is not table.model or len(self._waiting) >= BATCH):
            self.flush()
        player = row.pop("player") if table.model is Sheet else None
        if table.model is Sheet and row["status"] in SheetKind.values:
            row |= {"kind": row["status"], "status": ""}
        columns = {column.name: column for column in table.columns}
        if unknown := row.keys() - columns.keys():
            raise ValueError(f"{table.name} has no {min(unknown)[:40]}")
        made = table.model()
        for name, value in row.items():
            column = columns[name]
            value = self._id(column.related_model, value) if column.is_relation else column.to_python(value)
            if value is not None and not column.is_relation:
                column.run_validators(value)
            setattr(made, column.attname, value)
        self._waiting.append(made)
        if player:
            self.players[len(self.ids[Sheet]) + len(self._waiting)] = str(player)[:150]

    def flush(self) -> None:
        rows, self._waiting = self._waiting, []
        if not rows:
            return
        model = type(rows[0])
        # Saving sets these to now, so the file's times are put back afterwards.
        stamps = [
            field.name
            for field in model._meta.concrete_fields
            if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
        ]
        times = [{name: getattr(row, name) for name in stamps if getattr(row, name)} for row in rows]
        model._default_manager.bulk_create(rows)
        for row, kept in zip(rows, times, strict=True):
            vars(row).update(kept)
        if stamps:
            model._default_manager.bulk_update(rows, stamps)
        self.ids[model] += [row.pk for row in rows]


def _restore(user: User, once: UUID, file: IO[bytes]) -> Campaign:
    restoring = Restoring()
    for line in _lines(file):
        if "table" in line:
            if line["table"] not in tables():
                raise ValueError("it has a table that is not known here")
            restoring.add(tables()[line["table"]], line["row"])
    restoring.flush()
    if len(restoring.ids[Party]) != 1 or len(restoring.ids[Campaign]) != 1:
        raise ValueError("it must hold exactly one campaign")
    campaign = Campaign.objects.get(pk=restoring.ids[Party][0])
    campaign.party.sheets.exclude(kind=SheetKind.CHARACTER).update(system=campaign.party.system)
    inspect(campaign, restoring.ids[Sheet])
    Member.objects.create(party=campaign.party, user=user, role=Member.Role.GM)
    Invitation.objects.create(campaign=campaign)
    tokens = {player: new_token() for player in restoring.players.values()}
    Claim.objects.bulk_create(
        Claim(sheet_id=restoring.ids[Sheet][place - 1], player=player, token=tokens[player])
        for place, player in restoring.players.items()
    )
    campaign.party.sheets.filter(kind=SheetKind.STORE).update(edited_in=str(once))
    return campaign


def unpack(user: User, once: UUID, file: IO[bytes]) -> Campaign:
    """The user becomes its GM. The same form sent twice restores one campaign."""
    try:
        _require_whole(file)
        with transaction.atomic():
            require_room_for_a_campaign(user)
            mine = Campaign.objects.filter(party__members__user=user)
            return mine.filter(party__sheets__edited_in=str(once)).first() or _restore(user, once, file)
    except (EOFError, OSError, zlib.error):
        cause = "it is cut short, or its checksum is wrong"
    except (IntegrityError, DataError, OverflowError):
        cause = "its rows contradict one another"
    except ValidationError as error:
        cause = error.messages[0].rstrip(".")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = str(error).partition("\n")[0][:200]
    raise Refusal(f"That file is damaged, and nothing was restored: {cause}.")
