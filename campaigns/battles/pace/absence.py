"""Being away until a date, with a deputy or without."""

from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django_tasks import task

from akkad.background.queue import schedule
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle
from campaigns.battles.pace.clock import paced
from campaigns.battles.pace.owing import owed
from campaigns.battles.play.guests import seat
from campaigns.battles.play.table import playing
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import tell, withdraw
from sheets.ledger.writer import Ledger, lock
from sheets.models import Act, Member


def _sentence(member: Member) -> str:
    if member.away_until is None:
        return f"{member} is back."
    deputy = f", and {member.deputy} may give their orders" if member.deputy else ""
    return f"{member} is away until the end of {member.away_until:%d %b %Y}{deputy}."


def _topic(member: Member) -> str:
    return f"deputy of {member.pk}"


def _tell_the_deputy(member: Member, by: int) -> None:
    withdraw(member.party_id, _topic(member))
    if member.deputy:
        text = f"{member} is away until the end of {member.away_until:%d %b %Y}, and you are their deputy."
        url = reverse("battles:pace", args=[member.party_id])
        notice = Notice(
            user_id=member.deputy.user_id, kind=Kind.DEPUTY, text=text, url=url, topic=_topic(member)
        )
        tell(member.party_id, [notice], by)


@task
def come_back(party_id: int, member_id: int, until: str) -> None:
    """An absence has run out, so the orders that others were asked for, or nobody was, are asked of them."""
    row = Member.objects.filter(pk=member_id, away_until=datetime.fromisoformat(until))
    if not row.exists():
        return
    with transaction.atomic():
        party = lock(party_id, even_archived=True)
        if not (member := row.select_related("party", "user").first()):
            return
        withdraw(party_id, _topic(member))
        if party.archived or not (battle := Battle.objects.filter(campaign=party_id, running=True).first()):
            return
        with playing(member, battle.number) as table:
            table.is_automatic = True
            table.entrusted |= {
                debt.unit.id for debt in owed(table.battle, table.state) if debt.member == member
            }
            table.battle.public_pulse += 1


def set_away(ledger: Ledger, member_id: int, until: datetime | None, deputy_id: int | None) -> Act:
    """With no `until`, they are back. A GM may do it for anyone."""
    actor, member = ledger.member, seat(ledger.party.pk, member_id)
    if not (actor.is_gm or actor == member):
        raise PermissionDenied(f"Only {member} or a GM can do that.")
    if deputy_id == member.pk:
        raise Refusal("A deputy must be someone else.")
    before = member.away_until, member.deputy_id
    member.away_until = until
    member.deputy = seat(ledger.party.pk, deputy_id) if until and deputy_id else None
    if before != (until, member.deputy_id):
        _tell_the_deputy(member, actor.user_id)
    if until:
        schedule(come_back, until, member.party_id, member.pk, until.isoformat())
    if not (battle := Battle.objects.filter(campaign=ledger.party.pk, running=True).first()):
        member.save(update_fields=["away_until", "deputy"])
        return ledger.record(Act.Kind.CAMPAIGN, _sentence(member))
    with paced(actor, battle.number) as table:
        was = owed(table.battle, table.state)
        member.save(update_fields=["away_until", "deputy"])
        table.entrusted |= {debt.unit.id for debt in owed(table.battle, table.state) if debt not in was}
        table.battle.public_pulse += 1
    return ledger.record(Act.Kind.CAMPAIGN, _sentence(member))
