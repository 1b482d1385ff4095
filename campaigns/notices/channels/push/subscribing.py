from hashlib import sha256

from django.db import transaction
from pydantic import BaseModel, Field

from akkad.accounts.models import User
from akkad.rules.refusal import Refusal
from campaigns.notices.channels.addresses import PUSH_SERVICES, accepted
from campaigns.notices.channels.push.channel import PUSH, encrypted
from campaigns.notices.faults import remove
from campaigns.notices.models import Outlet

MOST_BROWSERS = 10
UNREADABLE = "This browser's subscription cannot be read. Reload the page, and try again."
# In each, the first sign that a User-Agent holds decides: most browsers also claim to be others.
BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "OPR": "Opera", "Firefox": "", "Chrome": ""}
DEVICES = {"iPhone": "", "iPad": "", "Android": "", "Windows": "", "Mac": "", "CrOS": "ChromeOS", "Linux": ""}


class BrowserKeys(BaseModel):
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")


class Subscription(BaseModel):
    endpoint: str
    keys: BrowserKeys


def label_of(agent: str) -> str:
    browser, device = (
        next((name or sign for sign, name in names.items() if sign in agent), "")
        for names in (BROWSERS, DEVICES)
    )
    browser = browser or ("Safari" if "AppleWebKit" in agent else "A browser")
    return f"{browser} on {device}" if device else browser


def _read(sent: str) -> Subscription:
    try:
        given = Subscription.model_validate_json(sent)
        if accepted(given.endpoint, PUSH_SERVICES):
            encrypted(b"", given.endpoint, given.keys.model_dump())
            return given
    except ValueError:
        raise Refusal(UNREADABLE) from None
    raise Refusal("This browser uses a push service that this site does not know. Its host can add one.")


@transaction.atomic
def subscribe(user: User, sent: str, agent: str) -> Outlet:
    """A browser serves the last account that turned it on."""
    given, label = _read(sent), label_of(agent)
    User.objects.select_for_update().get(pk=user.pk)  # two tabs make one outlet
    remove(Outlet.objects.filter(channel=PUSH, address=given.endpoint).exclude(user=user))
    own = user.outlets.filter(channel=PUSH)
    remove(own.filter(is_gone=True, label=label))
    if own.exclude(address=given.endpoint).count() >= MOST_BROWSERS:
        raise Refusal(f"Notices go to at most {MOST_BROWSERS} browsers. Remove one first.")
    # By its mark a page knows its own browser, without being told any address.
    data = {"keys": given.keys.model_dump(), "mark": sha256(given.endpoint.encode()).hexdigest()}
    kept = {"label": label, "data": data}
    return Outlet.objects.update_or_create(kept, user=user, channel=PUSH, address=given.endpoint)[0]
