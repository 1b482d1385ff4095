"""The ledger as campaigns write to it: what an operation did to someone else's sheet becomes a notice."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from campaigns.notices.reading import Reading
from campaigns.notices.telling import tell, withdraw
from sheets.ledger import writer
from sheets.ledger.writer import Ledger
from sheets.models import Member


@contextmanager
def writing(member: Member, once: UUID, even_archived: bool = False) -> Iterator[Ledger]:
    with writer.writing(member, once, even_archived) as ledger:
        yield ledger
        reading = Reading(ledger)
        withdraw(ledger.party.pk, *reading.stale)
        tell(ledger.party.pk, reading.notices, member.user_id)
