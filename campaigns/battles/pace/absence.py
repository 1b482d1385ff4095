"""Being away until a date, with a deputy or without."""

from datetime import datetime

from django.core.exceptions import PermissionDenied

from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle
from campaigns.battles.pace.clock import paced
from campaigns.battles.pace.owing import owed
from campaigns.battles.play.guests import seat
from sheets.ledger.writer import Ledger
from sheets.models import Act, Member


def _sentence(member: Member) -> str:
    if member.away_until is None:
        return f"{member} is back."
    deputy = f", and {member.deputy} may give their orders" if member.deputy else ""
    return f"{member} is away until the end of {member.away_until:%d %b %Y}{deputy}."


def set_away(ledger: Ledger, member_id: int, until: datetime | None, deputy_id: int | None) -> Act:
    """With no `until`, they are back. A GM may do it for anyone."""
    actor, member = ledger.member, seat(ledger.party.pk, member_id)
    if not (actor.is_gm or actor == member):
        raise PermissionDenied(f"Only {member} or a GM can do that.")
    if deputy_id == member.pk:
        raise Refusal("A deputy must be someone else.")
    member.away_until = until
    member.deputy = seat(ledger.party.pk, deputy_id) if until and deputy_id else None
    if not (battle := Battle.objects.filter(campaign=ledger.party.pk, running=True).first()):
        member.save(update_fields=["away_until", "deputy"])
        return ledger.record(Act.Kind.CAMPAIGN, _sentence(member))
    with paced(actor, battle.number) as table:
        was = owed(table.battle, table.state)
        member.save(update_fields=["away_until", "deputy"])
        table.entrusted |= {debt.unit.id for debt in owed(table.battle, table.state) if debt not in was}
        table.battle.public_pulse += 1
    return ledger.record(Act.Kind.CAMPAIGN, _sentence(member))
