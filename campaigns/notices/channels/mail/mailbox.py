"""An account's one address for notices, and the links that confirm it and stop it.

The links' tokens are random and stored, so they outlive a change of the site's secret key.
"""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from akkad.accounts.models import User
from campaigns.notices.delivery import deliver, post
from campaigns.notices.faults import remove
from campaigns.notices.models import Outlet

MAIL = "email"
CONFIRMATION = {"confirm": True}
CONFIRM_WITHIN = timedelta(days=7)


def mailbox_of(user: User) -> Outlet | None:
    return user.outlets.filter(channel=MAIL).first()


def is_confirmed(outlet: Outlet) -> bool:
    return bool(outlet.data["is_confirmed"])


def token_for(outlet: Outlet, purpose: str) -> str:
    return f"{outlet.pk}-{outlet.data[purpose]}"


def named_by(token: str, purpose: str) -> Outlet | None:
    number = token.partition("-")[0]
    is_id = number.isdecimal() and len(number) < 19
    outlet = Outlet.objects.filter(pk=number, channel=MAIL).first() if is_id else None
    is_right = outlet and secrets.compare_digest(token.encode(), token_for(outlet, purpose).encode())
    return outlet if is_right else None


def can_be_confirmed(outlet: Outlet) -> bool:
    return is_confirmed(outlet) or timezone.now() < outlet.created + CONFIRM_WITHIN


@transaction.atomic
def ask_to_confirm(user: User, address: str, digest_hour: int | None) -> None:
    """Asking again for one address keeps its links, since the first letter may only be late."""
    User.objects.select_for_update().get(pk=user.pk)  # two tabs make one outlet
    old, tokens = mailbox_of(user), {purpose: secrets.token_urlsafe(18) for purpose in ("confirm", "stop")}
    if old and old.address == address:
        outlet = old
        outlet.created, outlet.data["digest_hour"] = timezone.now(), digest_hour
        outlet.rests_until, outlet.fault = None, ""
        outlet.save(update_fields=["created", "data", "rests_until", "fault"])
        outlet.parcels.all().delete()
    else:
        remove(user.outlets.filter(channel=MAIL))
        data = tokens | {"is_confirmed": False, "digest_hour": digest_hour}
        outlet = user.outlets.create(channel=MAIL, label=address, address=address, data=data)
    post(outlet, CONFIRMATION)


@transaction.atomic
def change(outlet: Outlet, **data: object) -> None:
    row = Outlet.objects.filter(pk=outlet.pk)
    if locked := row.select_for_update().first():
        row.update(data=locked.data | data)
        deliver.enqueue(outlet.pk)  # what waited for a digest may now be due
