"""An open page asks every few seconds whether the battle has changed. Mostly it has not."""

from django.db import connection

from akkad.web.queries import LARGEST_ID
from akkad.web.requests import SignedIn
from campaigns.battles.play.vantage import AS_PLAYER
from sheets.models import Member

# The ORM would take longer to word this than the rest of the poll takes.
PULSES = """
    SELECT m.role, b.uid, b.pulse, b.public_pulse FROM battles_battle b
    JOIN sheets_member m ON m.party_id = b.campaign_id
    WHERE b.campaign_id = %s AND b.number = %s AND m.user_id = %s
"""


def is_unchanged(request: SignedIn, pk: int, number: int) -> bool:
    """It asks with the pulse that it has. One who is no member is left for the view to turn away."""
    if "pulse" not in request.GET or max(pk, number) > LARGEST_ID:
        return False
    with connection.cursor() as cursor:
        cursor.execute(PULSES, [pk, number, request.user.pk])
        found = cursor.fetchall()
    for role, uid, pulse, public in found:
        directs = role == Member.Role.GM and request.session.get(AS_PLAYER) != uid
        return request.GET["pulse"] == str(pulse if directs else public)
    return False
