from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from akkad.web.requests import SignedIn


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [("", "Not set"), ("UTC", "UTC"), *((name, name.replace("_", " ")) for name in names)]


def learn_zone(request: SignedIn) -> None:
    """For a form that is read by the user's clock: one who has chosen no zone means their device's."""
    user, zone = request.user, request.POST.get("device_zone", "")
    if zone and not user.time_zone and (label := dict(zone_choices()).get(zone)):
        user.time_zone = zone
        user.save(update_fields=["time_zone"])
        messages.info(request, f"Your time zone is now {label}, as on this device.")


class TimeZoneMiddleware:
    """Times are shown and read in the zone that the user has chosen."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if request.user.is_authenticated else None):
            return self.get_response(request)
