"""Saying something at the table, and taking it back. Call each under the party's lock."""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Remark
from campaigns.battles.play.guests import guests_of
from campaigns.battles.play.vantage import Vantage, public_state
from campaigns.battles.talk.mentions import Name, mentions_in
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import tell, withdraw
from sheets.prose.html import excerpt

LONGEST_REMARK = 500
MOST_OF_ONE = 30  # in a round
MOST_OF_ALL = 200
EXCERPT = 140


def _names(vantage: Vantage) -> Iterator[Name]:
    """A character's name also calls the deputy of a player who is away."""
    seats = vantage.seats
    users, gms = {seat.pk: seat.user_id for seat in seats}, [seat.user_id for seat in seats if seat.is_gm]
    playing: dict[int | None, list[int]] = {
        seat.user_id: [users[each] for each in (seat.pk, seat.stand_in_id) if each in users] for seat in seats
    }
    yield from (Name(str(seat), [seat.user_id]) for seat in seats)
    for name, owner in vantage.member.party.sheets.in_company().values_list("name", "owner"):
        yield Name(name, playing.get(owner, ()))
    for guest in guests_of(vantage.battle, public_state(vantage.head, vantage.book)):
        yield Name(guest.unit.name, playing.get(guest.user_id, gms))
    yield from (Name(word, gms) for word in ("GM", "DM"))
    yield from (Name(word, list(users.values())) for word in ("all", "everyone", "company"))


def say(vantage: Vantage, text: str) -> Remark:
    """It goes to the round that is being played, whichever its writer had open."""
    battle, member, round = vantage.battle, vantage.member, vantage.head.state.round
    if not battle.running:
        raise Refusal("That battle is over, and so is its table talk.")
    said = battle.remarks.filter(round=round).aggregate(
        all=Count("pk"), own=Count("pk", filter=Q(author=member.user_id))
    )
    if said["own"] >= MOST_OF_ONE or said["all"] >= MOST_OF_ALL:
        raise Refusal(
            f"A round's table talk holds {MOST_OF_ALL} remarks, and {MOST_OF_ONE} by one person. "
            "Remove one of yours, or carry on in the thread."
        )
    called = mentions_in(excerpt(text, 2 * LONGEST_REMARK), _names(vantage))
    remark = battle.remarks.create(
        round=round, author=member.user, by_name=str(member), text=text, unheard=called.unheard
    )
    words = f"{member} mentions you in round {round} of {battle}: “{excerpt(text, EXCERPT)}”"
    url = f"{vantage.url}?talk={round}#talk"
    notices = (
        Notice(user_id=user, kind=Kind.MENTION, text=words, url=url, topic=remark.topic)
        for user in sorted(called.users)
    )
    tell(battle.campaign_id, notices, member.user_id)
    return remark


def unsay(vantage: Vantage, remark: Remark) -> None:
    if not (vantage.member.is_gm or remark.author_id == vantage.member.user_id):
        raise PermissionDenied("Only its writer or a GM can remove a remark.")
    withdraw(vantage.battle.campaign_id, remark.topic)
    remark.delete()


def withdraw_mentions_by(user: User) -> None:
    """Their remarks go with their account, and so must the notices that quote them."""
    quoting = Notice.objects.filter(kind=Kind.MENTION, party__in=user.remarks.values("battle__campaign"))
    theirs = {remark.topic for remark in user.remarks.only("author")}
    quoting.filter(topic__in=theirs.intersection(quoting.values_list("topic", flat=True))).delete()
