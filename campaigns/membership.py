"""Founding a campaign, and who sits at its table."""

from uuid import UUID

from django.db import transaction

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from akkad.rules.store import Store
from campaigns.models import Campaign, Invitation
from sheets.ledger.writer import Ledger, lock, writing
from sheets.models import Act, Member, Party, Sheet, Status

MOST_MEMBERS = 200
MOST_CAMPAIGNS = 100


@transaction.atomic
def found(user: User, once: UUID, name: str, description: str = "", thread_url: str = "") -> Campaign:
    """The same form sent twice founds one campaign."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if founded := Campaign.objects.filter(
        party__acts__batch=once, party__members__user=user, party__name=name
    ).first():
        return founded
    if user.memberships.filter(role=Member.Role.GM).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"You run {MOST_CAMPAIGNS} campaigns, which is the limit.")
    party = Party.objects.create(name=name)
    gm = Member.objects.create(party=party, user=user, role=Member.Role.GM)
    store = Sheet(party=party, system="store", status=Status.STORE, name="The company store")
    store.store = Store()
    store.save()
    campaign = Campaign.objects.create(party=party, description=description, thread_url=thread_url)
    Invitation.objects.create(campaign=campaign)
    with writing(gm, once) as ledger:
        ledger.record(Act.Kind.CAMPAIGN, f"{name} is founded.")
    return campaign


@transaction.atomic
def join(user: User, invitation: Invitation) -> Member:
    party = lock(invitation.campaign_id)
    if member := party.members.filter(user=user).first():
        return member
    if party.members.count() >= MOST_MEMBERS:
        raise Refusal(f"This campaign is full: it has {MOST_MEMBERS} members.")
    return Member.objects.create(party=party, user=user)


@transaction.atomic
def set_inviting(gm: Member, inviting: bool) -> None:
    """A campaign has one live link or none. A revoked link never works again."""
    lock(gm.party_id)
    if inviting:
        Invitation.objects.get_or_create(campaign_id=gm.party_id, revoked=False)
    else:
        Invitation.objects.filter(campaign=gm.party_id).update(revoked=True)


def set_role(ledger: Ledger, member_id: int, role: str) -> Act:
    members = ledger.party.members
    member = members.select_related("user").filter(pk=member_id).first()
    if member is None:
        raise Refusal("That person is no longer in this campaign.")
    if role != Member.Role.GM and not members.filter(role=Member.Role.GM).exclude(pk=member.pk).exists():
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")
    member.role = role
    member.save()
    return ledger.record(Act.Kind.CAMPAIGN, f"{member} is now a {'GM' if member.is_gm else 'player'}.")
