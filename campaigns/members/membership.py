"""Founding a campaign, and who sits at its table."""

from uuid import UUID, uuid4

from django.db import transaction

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from akkad.rules.store import Store
from campaigns.chapters.lifecycle import require_no_battle
from campaigns.gm_tools.standing import set_standing
from campaigns.models import Campaign, Invitation
from campaigns.notices.acts import writing
from sheets.ledger.dice import reveal
from sheets.ledger.writer import Ledger, lock
from sheets.models import Act, Member, Party, Sheet, SheetKind, Status
from sheets.models.party import AKKAD
from sheets.systems import system_of

MOST_MEMBERS = 200
MOST_CAMPAIGNS = 100


def require_room_for_a_campaign(user: User) -> None:
    """Also makes the user's other transactions wait, so that a form sent twice can be told."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.memberships.filter(role=Member.Role.GM).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"You run {MOST_CAMPAIGNS} campaigns, which is the limit.")


@transaction.atomic
def found(
    user: User, once: UUID, name: str, description: str = "", thread_url: str = "", system: str = AKKAD
) -> Campaign:
    """The same form sent twice founds one campaign."""
    require_room_for_a_campaign(user)
    if founded := Campaign.objects.filter(
        party__acts__batch=once, party__members__user=user, party__name=name
    ).first():
        return founded
    party = Party.objects.create(name=name, system=system)
    gm = Member.objects.create(party=party, user=user, role=Member.Role.GM)
    store = Sheet.common(party, SheetKind.STORE, "The company store", Store())
    party.sheets.add(store, *system_of(party).common_rows(party), bulk=False)
    campaign = Campaign.objects.create(party=party, description=description, thread_url=thread_url)
    Invitation.objects.create(campaign=campaign)
    sealed = f"The dice secret is sealed as {party.seal}."
    with writing(gm, once) as ledger:
        ledger.record(Act.Kind.CAMPAIGN, f"{name} is founded.", details=[sealed])
    return campaign


@transaction.atomic
def join(user: User, invitation: Invitation) -> Member:
    """Accepting twice takes one seat, and is logged once."""
    party = lock(invitation.campaign_id)
    if member := party.members.filter(user=user).first():
        return member
    if not is_live(invitation.token):
        raise Refusal("That link has just been revoked. Ask the GM for a new one.")
    member = seat_at(user, party.pk)
    with writing(member, uuid4()) as ledger:
        ledger.record(Act.Kind.CAMPAIGN, f"{member} joins the campaign.")
    return member


@transaction.atomic
def seat_at(user: User, party_id: int, even_archived: bool = False) -> Member:
    party = lock(party_id, even_archived)
    if member := party.members.filter(user=user).first():
        return member
    if party.members.count() >= MOST_MEMBERS:
        raise Refusal(f"This campaign is full: it has {MOST_MEMBERS} members.")
    if not user.memberships.exists():
        # Drafts from before a first invitation were made for it, and must follow its house rules.
        user.sheets.filter(party=None, status=Status.DRAFT, system=party.system).update(party=party)
    return Member.objects.create(party=party, user=user)


def is_live(token: str) -> bool:
    return Invitation.objects.filter(token=token, revoked=False, campaign__party__archived=False).exists()


@transaction.atomic
def set_inviting(gm: Member, inviting: bool) -> None:
    """A campaign has one live link or none. A revoked link never works again."""
    lock(gm.party_id)
    if inviting:
        Invitation.objects.get_or_create(campaign_id=gm.party_id, revoked=False)
    else:
        Invitation.objects.filter(campaign=gm.party_id).update(revoked=True)


def _seat(ledger: Ledger, member_id: int) -> Member:
    member = ledger.party.members.select_related("user").filter(pk=member_id).first()
    if member is None:
        raise Refusal("That person is no longer in this campaign.")
    return member


def _require_another_gm(ledger: Ledger, member: Member) -> None:
    if not ledger.party.members.filter(role=Member.Role.GM).exclude(pk=member.pk).exists():
        raise Refusal("A campaign needs a GM. Make someone else a GM first.")


def set_role(ledger: Ledger, member_id: int, role: str) -> Act:
    member = _seat(ledger, member_id)
    if role != Member.Role.GM:
        _require_another_gm(ledger, member)
    member.role = role
    member.save()
    return ledger.record(Act.Kind.CAMPAIGN, f"{member} is now a {'GM' if member.is_gm else 'player'}.")


def hand_over(ledger: Ledger, member_id: int) -> Act:
    act = set_role(ledger, member_id, Member.Role.GM)
    set_role(ledger, ledger.member.pk, Member.Role.PLAYER)
    return act


@transaction.atomic
def appoint_gm(campaign: Campaign, user: User) -> Act:
    """The host's way in. Earlier GMs keep their seats until the new one says otherwise."""
    party = lock(campaign.pk, even_archived=True)
    gm, _ = party.members.update_or_create(user=user, defaults={"role": Member.Role.GM})
    with writing(gm, uuid4(), even_archived=True) as ledger:
        act = ledger.record(Act.Kind.CAMPAIGN, f"The site's host makes {user} a GM of {party}.")
        act.actor, act.actor_name = None, "The host"
    return act


def _replace_invitation(ledger: Ledger) -> list[str]:
    """Barring one account would not do: whoever has the link can make another."""
    if not Invitation.objects.filter(campaign=ledger.party.pk, revoked=False).update(revoked=True):
        return []
    Invitation.objects.create(campaign_id=ledger.party.pk)
    return ["The invitation link is replaced by a new one."]


def remove(ledger: Ledger, member_id: int) -> Act:
    """Their characters are benched and stay in the story; their drafts go with them."""
    member = _seat(ledger, member_id)
    _require_another_gm(ledger, member)
    theirs = ledger.party.sheets.filter(owner=member.user)
    for sheet in ledger.sheets(theirs.in_play().values_list("pk", flat=True)):
        set_standing(ledger, sheet.pk, Status.BENCHED)
    theirs.filter(status__in=(Status.SUBMITTED, Status.RETURNED)).update(status=Status.DRAFT)
    theirs.filter(status__in=(Status.DRAFT, Status.DISCARDED)).update(party=None, rebuilds=None)
    is_leaving = member == ledger.member
    member.user.notices.filter(party=ledger.party).delete()
    member.delete()
    if is_leaving:
        return ledger.record(Act.Kind.CAMPAIGN, f"{member} leaves the campaign.")
    return ledger.record(
        Act.Kind.CAMPAIGN, f"{member} is removed from the campaign.", details=_replace_invitation(ledger)
    )


def set_archived(ledger: Ledger, archived: bool) -> Act:
    party = ledger.party
    if party.archived == archived:
        raise Refusal(f"{party} is {'archived' if archived else 'in play'} already.")
    if archived:  # one that was archived with its tracker running must be able to come back
        require_no_battle(ledger)
    party.archived = archived
    party.save(update_fields=["archived"])
    if not archived:
        return ledger.record(Act.Kind.CAMPAIGN, f"{party} is back in play.")
    return ledger.record(
        Act.Kind.CAMPAIGN, f"{party} is archived.", details=[reveal(party, "Up to archiving")]
    )
