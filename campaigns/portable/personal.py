"""One user's own data, and deleting their account."""

import json
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.battles.models import PostedOrder, ShelvedOrder, StandingOrder
from campaigns.battles.talk.saying import withdraw_mentions_by
from campaigns.chronicle.models import Gloss
from campaigns.gm_tools.standing import set_standing
from campaigns.notices.acts import writing
from campaigns.notices.channels.models import DiscordAccount
from campaigns.notices.models import Preferences
from campaigns.portable.tables import plain, tables
from sheets.models import Act, Member, Party, Picture, Sheet, Status
from sheets.models.sheet import APPROVED


def _orders(user: User) -> list[dict[str, Any]]:
    """An order holds only its writer's name, which may be another's in a restored campaign."""
    for_own = user.sheets.filter(party=OuterRef("battle__campaign"), uid=OuterRef("unit"))
    seat = user.memberships.filter(party=OuterRef("battle__campaign"))
    for_any = Sheet.objects.filter(party=OuterRef("battle__campaign"), uid=OuterRef("unit"))
    as_deputy = Exists(for_any) & Exists(seat.filter(party__restored_by=None))
    as_gm = Exists(seat.filter(role=Member.Role.GM))
    written = Q(by_name=user.username) & (Exists(for_own) | as_gm | as_deputy)
    # The GM may have pasted a player's post for them.
    theirs = written | Exists(for_own) & Exists(seat)
    columns = ("battle__campaign", "battle__name", "round", "by_name", "sentence", "prose")
    tables = (PostedOrder.objects.filter(theirs), ShelvedOrder.objects.filter(theirs))
    return [row for orders in tables for row in orders.order_by("battle", "round", "place").values(*columns)]


def _notice_settings(user: User) -> dict[str, Any]:
    chosen = Preferences.objects.filter(user=user).first() or Preferences()
    return {
        "time_zone": user.time_zone,
        "quiet_hours": [f"{end:%H:%M}" for end in (chosen.quiet_from, chosen.quiet_until) if end is not None],
        "discord_id": DiscordAccount.objects.filter(user=user).values_list("snowflake", flat=True).first(),
        "muted": chosen.muted,
        "outlets": list(user.outlets.order_by("pk").values("channel", "label", "created", "last_sent")),
    }


def own_data(user: User) -> str:
    """The account, its battle orders, what GMs told it in private, and every row that points at it."""
    absence = ("last_seen", "away_until", "deputy__user__username")
    data = {
        "format": "akkad-account",
        "version": 1,
        "account": {"name": user.username, "email": user.email, "joined": user.date_joined},
        "campaigns": list(user.memberships.values("party", "party__name", "role", "joined", *absence)),
        "standing_orders": list(
            StandingOrder.objects.filter(sheet__owner=user).values("sheet", "policy", "leader__name")
        ),
        "pictures": list(Picture.objects.filter(sheet__owner=user).values("sheet", "kind", "data")),
        "orders": _orders(user),
        "notices": list(
            user.notices.order_by("pk").values("party", "kind", "text", "url", "created", "is_read")
        ),
        "notice_settings": _notice_settings(user),
        "in_private": list(
            Act.objects.filter(changes__sheet__owner=user, party__members__user=user, undone=False)
            .exclude(aside="")
            .order_by("pk")
            .values("party", "created", "aside")
        ),
    }
    for table in tables().values():
        for field in table.model._meta.concrete_fields:
            if field.related_model is User:
                rows = table.model._default_manager.filter(**{field.name: user}).order_by("pk")
                data[table.name] = list(
                    rows.values("pk", *(column.name for column in table.columns.values()))
                )
    return json.dumps(data, default=plain, ensure_ascii=False, indent=1)


def _depart(member: Member) -> None:
    with writing(member, uuid4(), even_archived=True) as ledger:
        party = ledger.party
        others = party.members.exclude(pk=member.pk)
        if others.exists():
            if not (party.archived or others.filter(role=Member.Role.GM).exists()):
                raise Refusal(f"You are the only GM of {party}. Hand the role over, or archive it, first.")
            theirs = party.sheets.filter(owner=member.user, status=Status.ACTIVE)
            for sheet in ledger.sheets(theirs.values_list("pk", flat=True)):
                # Not saved: a battle plays on with its copy, and its end leaves the character benched.
                sheet.engaged = False
                set_standing(ledger, sheet.pk, Status.BENCHED)
            ledger.record(Act.Kind.CAMPAIGN, f"{member} closes their account.")
    if not others.exists():
        party.delete()


@transaction.atomic
def delete_account(user: User) -> None:
    """Approved characters and the log stay with their campaigns. A campaign with nobody else in it goes."""
    for member in user.memberships.select_related("user").order_by("party"):
        _depart(member)
    Party.objects.filter(members__user=user, members__is_practice=True).delete()
    unapproved = user.sheets.exclude(status__in=(*APPROVED, Status.ABSORBED, Status.UNKEPT))
    # A sheet whose approval was undone is part of the log, so it is put out of sight instead.
    unapproved.filter(changes=None).delete()
    unapproved.update(status=Status.DISCARDED, biography="")
    user.sheets.update(share_token="")
    withdraw_mentions_by(user)
    user.glosses.filter(kind=Gloss.Kind.NOTE).delete()
    user.delete()
