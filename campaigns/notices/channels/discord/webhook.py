"""Posting, editing and deleting through a webhook."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import urlencode
from uuid import uuid4

from campaigns.notices.channel import Failed, Gone, Outcome
from campaigns.notices.channels.addresses import DISCORD, accepted, site_url
from campaigns.notices.channels.calling import NOT_ACCEPTED, Answer, Undelivered, call
from campaigns.notices.models import Outlet

NO_PREVIEWS = 1 << 2
UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10008, 50083
DELETED = Gone("Discord no longer knows this webhook. Make a new one, and paste its address.")
BY_CODE: dict[int, Outcome] = {
    10003: Failed("Discord finds no such thread in the webhook's channel."),
    10015: DELETED,
    50027: DELETED,
    160005: Failed("The thread is locked. Unlock it in Discord, or name another."),
    220001: Failed("The webhook's channel is a forum, so it needs a thread. Give a post's link as Thread."),
}


@dataclass(frozen=True)
class Picture:
    png: bytes
    description: str


def _fields(text: str, mentions: Collection[str]) -> dict[str, object]:
    """An edit that left out `allowed_mentions` would allow them all."""
    allowed = {"parse": [], "users": sorted(one for one in mentions if f"<@{one}>" in text)}
    return {"content": text, "allowed_mentions": allowed, "flags": NO_PREVIEWS}


def _encoded(fields: dict[str, object], picture: Picture | None = None) -> tuple[str, bytes]:
    if picture is None:
        return "application/json", json.dumps(fields).encode()
    attached = {"attachments": [{"id": 0, "filename": "map.png", "description": picture.description}]}
    boundary = uuid4().hex
    head = f"--{boundary}\r\nContent-Disposition: form-data; name="
    before = (
        f'{head}"payload_json"\r\nContent-Type: application/json\r\n\r\n{json.dumps(fields | attached)}\r\n'
        f'{head}"files[0]"; filename="map.png"\r\nContent-Type: image/png\r\n\r\n'
    )
    body = before.encode() + picture.png + f"\r\n--{boundary}--\r\n".encode()
    return f"multipart/form-data; boundary={boundary}", body


class Webhook:
    """Each method raises `Undelivered` if Discord does not do it."""

    def __init__(self, outlet: Outlet) -> None:
        if not (address := accepted(outlet.address, DISCORD)):
            raise Undelivered(NOT_ACCEPTED)
        self.address, self.thread = address, outlet.data.get("thread", "")
        self.outlet, self.was_called = outlet, False

    def _call(self, method: str, message: str = "", content: tuple[str, bytes] | None = None) -> Answer:
        # Unless it is told to wait, Discord reports no failure and gives no id.
        query = ({} if message else {"wait": "true"}) | ({"thread_id": self.thread} if self.thread else {})
        path = f"{self.address.path}{message and f'/messages/{message}'}?{urlencode(query)}".rstrip("?")
        headers = {"User-Agent": f"DiscordBot ({site_url() or 'http://localhost'}, 1) Akkad"}
        headers |= {"Content-Type": content[0]} if content else {}
        body = content[1] if content else None
        answer = call("Discord", method, replace(self.address, path=path), headers, body)
        self.was_called = True
        code = answer.data.get("code", 0)
        if answer.is_good or (message and code in (UNKNOWN_MESSAGE, ARCHIVED_THREAD)):
            return answer
        raise Undelivered(BY_CODE.get(code) or answer.setback("Discord"))

    def post(self, text: str, mentions: Collection[str] = (), picture: Picture | None = None) -> str:
        return str(int(self._call("POST", content=_encoded(_fields(text, mentions), picture)).data["id"]))

    def edit(self, message: str, text: str, mentions: Collection[str]) -> bool:
        """False if someone has deleted it, or its thread is archived, which only a new post undoes."""
        return self._call("PATCH", message, _encoded(_fields(text, mentions))).is_good

    def delete(self, message: str) -> None:
        self._call("DELETE", message)
