from functools import lru_cache
from time import time

import jwt
from django.conf import settings
from webpush.vapid import VAPID

from campaigns.notices.channels.addresses import site_url
from campaigns.notices.channels.models import PushKeys

HOUR = 3600


def site_keys() -> PushKeys:
    """A migration makes them. This does so too, for a database that has been emptied."""
    if keys := PushKeys.objects.first():
        return keys
    private, public, for_browsers = VAPID.generate_keys()
    made = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return PushKeys.objects.get_or_create(pk=1, defaults=made)[0]


@lru_cache(maxsize=32)
def _token(private: str, host: str, contact: str, hour: int) -> str:
    return jwt.encode({"aud": f"https://{host}", "exp": (hour + 12) * HOUR, "sub": contact}, private, "ES256")


def authorization(keys: PushKeys, host: str) -> str:
    """RFC 8292. The library's own header leaves a port out of the audience, and signs anew each time."""
    contact = site_url() if settings.IS_HTTPS else "mailto:akkad@localhost"
    return f"vapid t={_token(keys.private, host, contact, int(time()) // HOUR)}, k={keys.for_browsers}"
