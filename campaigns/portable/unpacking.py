"""Restoring a campaign from its file: all of it, or none."""

import zlib
from collections import defaultdict
from itertools import count
from typing import IO, Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import Model

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.members.membership import require_room_for_a_campaign
from campaigns.models import Campaign, Claim, Invitation, new_token
from campaigns.portable import arrival
from campaigns.portable.inspection import Inspection
from campaigns.portable.limits import MEGABYTE
from campaigns.portable.reading import Reader
from campaigns.portable.tables import Column, Table
from sheets.models import Member, Party

LARGEST_BATCH = MEGABYTE // 2
MOST_CLAIMS = 5000
NOT_THERE = "a row points at one that is not there"


class Ahead(NamedTuple):
    """A link to a row that comes later in the file."""

    table: Table
    place: int
    link: Column
    target: int


def _name_apart(name: str, user: User) -> str:
    """So that a campaign restored beside its original can be told from it in every list and notice."""
    taken = set(user.memberships.values_list("party__name", flat=True))
    longest = Party._meta.get_field("name").max_length or 0
    marks = (" (copy)" if number == 1 else f" (copy {number})" for number in count(1))
    copies = (name[: longest - len(mark)].rstrip() + mark for mark in marks)
    return next(copy for copy in copies if copy not in taken) if name in taken else name


class Restoring:
    def __init__(self, party: Party) -> None:
        self.party, self.inspection = party, Inspection(party)
        self._ids: dict[Any, list[int]] = defaultdict(list)  # by model, in the order of their places
        self._players: list[tuple[Table, int, str]] = []
        self._ahead: list[Ahead] = []
        self._waiting: list[Model] = []

    def read(self, reader: Reader) -> None:
        flushed = 0
        for table, row in reader:
            is_full = len(self._waiting) >= arrival.BATCH or reader.gauge.unpacked - flushed > LARGEST_BATCH
            if self._waiting and (is_full or type(self._waiting[0]) is not table.model):
                self._flush()
                flushed = reader.gauge.unpacked
            self._add(table, row)
        self._flush()
        if not self._ids[Campaign]:
            raise ValueError("it must hold exactly one campaign")
        self._link_ahead()
        self.inspection.finish()

    def _id(self, model: Any, place: int) -> int:
        if not 0 < place <= len(self._ids[model]):
            raise ValueError(NOT_THERE)
        return self._ids[model][place - 1]

    def _add(self, table: Table, row: dict[str, Any]) -> None:
        made = self.party if table.model is Party else table.model()
        place = len(self._ids[table.model]) + len(self._waiting) + 1
        if player := row.pop("player", None):
            self._players.append((table, place, str(player)[:150]))
        for name, value in row.items():
            column = table.columns[name]
            if not column.is_relation:
                value = column.to_python(value)
                column.run_validators(value)
            elif value is not None and column.null and value > len(self._ids[column.related_model]):
                self._ahead.append(Ahead(table, place, column, value))
                value = None
            elif value is not None:
                value = self._id(column.related_model, value)
            setattr(made, column.attname, value)
        if table.anchor and made.serializable_value(table.anchor) is None:
            raise ValueError(NOT_THERE)
        self.inspection.check(made)
        if made is not self.party:
            self._waiting.append(made)
        elif place == 1:
            with arrival.turn(self.party):
                made.save(update_fields=[column.name for column in table.columns.values()])
            self._ids[Party].append(made.pk)
        else:
            raise ValueError("it must hold exactly one campaign")

    def _flush(self) -> None:
        rows, self._waiting = self._waiting, []
        if rows:
            arrival.insert(self.party, rows)
            self._ids[type(rows[0])] += [row.pk for row in rows]

    def _link_ahead(self) -> None:
        for start in range(0, len(self._ahead), arrival.BATCH):
            with arrival.turn(self.party):
                for table, place, link, target in self._ahead[start : start + arrival.BATCH]:
                    row = table.model._default_manager.filter(pk=self._id(table.model, place))
                    row.update(**{link.name: self._id(link.related_model, target)})

    def open_to(self, user: User) -> None:
        """The one step that makes the campaign appear."""
        if len(self._players) > MOST_CLAIMS:
            raise ValueError(f"more than {MOST_CLAIMS:,} characters and proposals wait for a player")
        tokens = {player: new_token() for _, _, player in self._players}
        claims = [
            Claim(
                player=player,
                token=tokens[player],
                **{f"{table.model._meta.model_name}_id": self._id(table.model, place)},
            )
            for table, place, player in self._players
        ]
        with arrival.turn(self.party):
            require_room_for_a_campaign(user)
            name = _name_apart(self.party.name, user)
            Member.objects.create(party=self.party, user=user, role=Member.Role.GM)
            Invitation.objects.create(campaign_id=self.party.pk)
            Claim.objects.bulk_create(claims)
            Party.objects.filter(pk=self.party.pk).update(arriving=None, name=name)


def _restore(user: User, once: UUID, file: IO[bytes]) -> Campaign:
    party = arrival.begin(user, once)
    if party.arriving:
        try:
            restoring = Restoring(party)
            restoring.read(Reader(file))
            restoring.open_to(user)
        except Exception:
            arrival.abandon(party)
            raise
    return Campaign.objects.get(pk=party.pk)


def unpack(user: User, once: UUID, file: IO[bytes]) -> Campaign:
    """The user becomes its GM. The same form sent twice restores one campaign."""
    try:
        return _restore(user, once, file)
    except (EOFError, OSError, zlib.error):
        cause = "it is cut short, or its checksum is wrong"
    except (IntegrityError, DataError, OverflowError):
        cause = "its rows contradict one another"
    except ValidationError as error:
        cause = error.messages[0].rstrip(".")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = str(error).partition("\n")[0][:200]
    raise Refusal(f"That file is damaged, and nothing was restored: {cause}.")
