import json
from collections.abc import Mapping, Sequence
from typing import Any

from webpush import WebPush
from webpush.types import WebPushSubscription

from akkad.web.requests import Request
from campaigns.notices.channel import Channel, Gone, Message, Outcome, Sent
from campaigns.notices.channels.addresses import PUSH_SERVICES, accepted
from campaigns.notices.channels.calling import NOT_ACCEPTED, Undelivered, call
from campaigns.notices.channels.push.keys import authorization, site_keys
from campaigns.notices.models import Outlet

PUSH = "push"
SERVICE = "The browser's push service"
KEPT_FOR = 2 * 86400  # by the service, for a phone that is off
# At four bytes a character, these fit the 3,993 that every service must take.
MOST_LINES, LONGEST_LINE, LONGEST_TITLE = 4, 180, 100


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _payload(message: Message) -> bytes:
    lines = [_cut(line, LONGEST_LINE) for line in message.lines[:MOST_LINES]]
    if more := len(message.lines) - len(lines):
        lines.append(f"And {more} more in your inbox.")
    shown = {
        "title": _cut(message.title, LONGEST_TITLE),
        "body": "\n".join(lines),
        "url": message.url,
        "tag": str(message.notices[0].pk) if message.notices else "",  # a repeat shows once
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def encrypted(payload: bytes, endpoint: str, browser_keys: Mapping[str, str]) -> bytes:
    """A ValueError if the keys are no browser's."""
    keys = site_keys()
    subscription = WebPushSubscription.model_validate({"endpoint": endpoint, "keys": browser_keys})
    sender = WebPush(keys.private.encode(), keys.public.encode(), subscriber="unused@localhost")
    return bytes(sender.get(payload, subscription).encrypted)


class Push(Channel):
    name, label, section = PUSH, "Push", "channels/push.html"

    def send(self, outlet: Outlet, message: Message) -> Outcome:
        if not (address := accepted(outlet.address, PUSH_SERVICES)):
            return NOT_ACCEPTED
        headers = {
            "Authorization": authorization(site_keys(), address.host),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(KEPT_FOR),
            "Urgency": "normal",
        }
        body = encrypted(_payload(message), outlet.address, outlet.data["keys"])
        try:
            answer = call(SERVICE, "POST", address, headers, body)
        except Undelivered as setback:
            return setback.outcome
        if answer.status in (404, 410):
            return Gone("This browser has stopped taking notices. Turn them on again there.")
        return Sent() if answer.is_good else answer.setback(SERVICE)

    def context(self, request: Request, outlets: Sequence[Outlet]) -> dict[str, Any]:
        return {
            "push_key": site_keys().for_browsers,
            "marks": " ".join(outlet.data["mark"] for outlet in outlets if not outlet.is_gone),
        }
