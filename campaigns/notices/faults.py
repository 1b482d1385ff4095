"""Telling an outlet's owner that it keeps failing, since nothing else would bring them to look."""

from collections.abc import Iterable

from django.urls import reverse

from campaigns.notices.channel import CHANNELS
from campaigns.notices.models import Kind, Notice, Outlet
from sheets.models import Member


def report_fault(was: Outlet, carried: Notice | None) -> None:
    """Takes the outlet as it was before a try. The notice is withdrawn once it works again."""
    outlet = Outlet.objects.filter(pk=was.pk).first()
    if outlet is None or not (outlet.keeps_failing or was.keeps_failing):
        return
    told = Notice.objects.filter(kind=Kind.FAULT, topic=outlet.topic)
    party = outlet.party_id or (carried and carried.party_id)
    if not outlet.keeps_failing:
        told.delete()
    elif party and not told.exists():
        gms = Member.objects.filter(party=party, role=Member.Role.GM).values_list("user", flat=True)
        text = f"{CHANNELS[outlet.channel].label} is not getting through to {outlet}. {outlet.fault}"
        url = f"{reverse('notices:settings')}#outlet-{outlet.pk}"
        Notice.objects.bulk_create(
            Notice(user_id=user, party_id=party, kind=Kind.FAULT, text=text, url=url, topic=outlet.topic)
            for user in ([outlet.user_id] if outlet.user_id else gms)
        )


def remove(outlets: Iterable[Outlet]) -> None:
    """With whatever was said of their faults."""
    for outlet in outlets:
        Notice.objects.filter(kind=Kind.FAULT, topic=outlet.topic).delete()
        outlet.delete()
