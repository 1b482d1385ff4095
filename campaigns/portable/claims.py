"""Giving a character to a player: by their own link after a restore, or by the GM's hand."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from campaigns.members.membership import seat_at
from campaigns.models import Claim, Proposal
from campaigns.notices.acts import writing
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Sheet
from sheets.models.sheet import Sheets


def is_live(claim_token: str) -> bool:
    return Claim.objects.filter(token=claim_token).exists()


def _hand_over(sheets: Sheets, user: User) -> None:
    """A file carries unread news of undos, which is none to someone who has it from the original too."""
    told = Change.objects.filter(
        sheet__owner=user,
        sheet__uid=OuterRef("sheet__uid"),
        sheet__party__in=user.memberships.filter(party__archived=False).values("party"),
        act__batch=OuterRef("act__batch"),
    )
    Change.objects.filter(Exists(told), sheet__in=sheets, is_news=True).update(is_news=False)
    sheets.update(owner=user)


@transaction.atomic
def claim(user: User, party_id: int, token: str, once: UUID) -> Act:
    """A link works once."""
    with writing(seat_at(user, party_id, even_archived=True), once, even_archived=True) as ledger:
        claims = Claim.of(party_id).filter(token=token)
        if not (
            subjects := [one.subject for one in claims.select_related("sheet", "proposal").order_by("pk")]
        ):
            raise Refusal("That link has been used. Ask the GM to hand you your character.")
        _hand_over(Sheet.objects.filter(claim__in=claims), user)
        Proposal.objects.filter(claim__in=claims).update(by=user)
        claims.delete()
        return ledger.record(Act.Kind.CAMPAIGN, f"{user} claims {listed(subjects)}.")


def assign(ledger: Ledger, sheet_id: int, member_id: int) -> Act:
    sheet = ledger.sheet(sheet_id)
    member = ledger.party.members.select_related("user").filter(pk=member_id).first()
    if member is None:
        raise Refusal("That person is no longer in this campaign.")
    if sheet.owner_id == member.user_id:
        raise Refusal(f"{member} plays {sheet} already.")
    _hand_over(Sheet.objects.filter(pk=sheet.pk), member.user)
    Claim.objects.filter(sheet=sheet).delete()
    return ledger.record(Act.Kind.CAMPAIGN, f"{sheet} is now played by {member}.")
