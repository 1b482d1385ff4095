"""Who plays each character, and who is away."""

from typing import NamedTuple

from django.db import connection
from django.utils.timezone import now

from akkad.accounts.models import User
from sheets.models.sheet import APPROVED

# Every battle page asks this, and the ORM takes ten times as long to word it as the database does to answer.
PLAYERS = f"""
    SELECT m.id, n.username, m.role, m.user_id, s.uid, o.policy,
        m.away_until > %s, m.deputy_id, u.username, d.away_until > %s
    FROM sheets_member m
    JOIN {User._meta.db_table} n ON n.id = m.user_id
    LEFT JOIN sheets_sheet s ON s.owner_id = m.user_id AND s.party_id = m.party_id
        AND s.status IN ({", ".join(["%s"] * len(APPROVED))})
    LEFT JOIN battles_standingorder o ON o.sheet_id = s.id
    LEFT JOIN sheets_member d ON d.id = m.deputy_id
    LEFT JOIN {User._meta.db_table} u ON u.id = d.user_id
    WHERE m.party_id = %s
"""


class Player(NamedTuple):
    """A member with their absence, once for each approved sheet of theirs."""

    seat: int
    name: str
    role: str
    owner: int
    uid: str | None  # None if they have none
    policy: str | None
    is_away: bool | None
    deputy_id: int | None
    deputy_name: str | None
    is_deputy_away: bool | None


def players_of(party_id: int) -> list[Player]:
    moment = connection.ops.adapt_datetimefield_value(now())
    with connection.cursor() as cursor:
        cursor.execute(PLAYERS, [moment, moment, *(status.value for status in APPROVED), party_id])
        return [Player(*row) for row in cursor.fetchall()]
