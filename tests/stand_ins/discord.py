"""One webhook, after Discord's pages on webhooks, allowed mentions, uploading files and rate limits."""

import json
import re
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from itertools import count

from tests.stand_ins.https import Reply, StandIn

WEBHOOK, THREAD = "112233445566778899", "998877665544332211"
TOKEN = "Clay-tablet_" + "s3cret" * 9
ROUTE = re.compile(r"/api(?:/v10)?/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12


def error(status, code, message):
    return Reply(status, {"code": code, "message": message})


def rate_limited(seconds):
    data = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return Reply(429, data, {"Retry-After": -int(-seconds // 1)})


def require(condition):
    if not condition:
        raise error(400, 50035, "Invalid Form Body")


@dataclass
class Posted:
    id: str
    thread: str | None
    content: str = ""
    mentions: set = field(default_factory=set)  # ids, "everyone" and "here"
    files: dict = field(default_factory=dict)
    edits: int = 0


def mentions_in(content, allowed):
    """Without `allowed_mentions`, on an edit too, everything that looks like a mention is one."""
    allowed = {"parse": ["users", "roles", "everyone"]} if allowed is None else allowed
    parsed, found = allowed.get("parse", []), set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        listed = allowed.get(kind, [])
        require(len(listed) <= 100 and not (listed and kind in parsed))
        found |= {one for one in re.findall(pattern, content) if kind in parsed or one in listed}
    return found | set(re.findall("@(everyone|here)", content) if "everyone" in parsed else ())


def form_of(call):
    if call.headers.get_content_type() == "application/json":
        return json.loads(call.body), {}
    require(call.headers.get_content_type() == "multipart/form-data")
    whole = f"Content-Type: {call.headers['Content-Type']}\r\n\r\n".encode() + call.body
    parts = message_from_bytes(whole, policy=policy.HTTP).iter_parts()
    named = {part.get_param("name", header="content-disposition"): part for part in parts}
    data = json.loads(named.pop("payload_json").get_payload(decode=True))
    require(all(re.fullmatch(r"files\[\d\]", name) and part.get_filename() for name, part in named.items()))
    require(all(f"files[{each['id']}]" in named for each in data.get("attachments", ())))
    files = {part.get_filename(): part.get_payload(decode=True) for part in named.values()}
    if sum(map(len, files.values())) > 10 * 2**20:
        raise error(413, 40005, "Request entity too large")
    return data, files


class Discord(StandIn):
    """`messages` is what the channel shows now, and `posted` all that it ever did."""

    def __init__(self):
        super().__init__()
        self.messages, self.posted, self.ids = [], [], count(10**18)
        self.is_deleted = self.is_forum = self.is_archived = False

    @property
    def url(self):
        return f"https://{self.host}/api/webhooks/{WEBHOOK}/{TOKEN}"

    def saying(self, words):
        return [message for message in self.messages if words in message.content]

    def answer(self, call):
        if not re.match(r"DiscordBot \(\S+, \S+\)", call.headers.get("User-Agent", "")):
            return Reply(403)
        if not (route := ROUTE.fullmatch(call.path)):
            return error(404, 0, "404: Not Found")
        if self.is_deleted or route[1] != WEBHOOK:
            return error(404, 10015, "Unknown Webhook")
        if route[2] != TOKEN:
            return error(401, 50027, "Invalid Webhook Token")
        if (thread := call.query.get("thread_id")) not in (None, THREAD):
            return error(400, 10003, "Unknown Channel")
        if (call.method, route[3]) == ("POST", None):
            return self.execute(call, thread)
        found = [one for one in self.messages if (one.id, one.thread) == (route[3], thread)]
        if not found:
            return error(404, 10008, "Unknown Message")
        if call.method == "DELETE":
            self.messages.remove(found[0])
            return Reply(204)
        if self.is_archived:
            return error(400, 50083, "Thread is archived")
        self.write(found[0], call, SUPPRESS_EMBEDS)
        found[0].edits += 1
        return Reply(200, {"id": found[0].id})

    def execute(self, call, thread):
        if self.is_forum and not thread:
            return error(400, 220001, "Webhooks posted to forum channels must have a thread_id")
        message, waits = Posted(str(next(self.ids)), thread), call.query.get("wait") == "true"
        try:
            self.write(message, call, SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
        except Reply as refusal:
            return refusal if waits else Reply(204)
        self.is_archived = False
        self.messages.append(message)
        self.posted.append(message)
        return Reply(200, {"id": message.id}) if waits else Reply(204)

    def write(self, message, call, flags):
        data, files = form_of(call)
        content = data.get("content", message.content)
        require(len(content) <= 2000 and not data.get("flags", 0) & ~flags)
        if not (content.strip() or files or message.files):
            raise error(400, 50006, "Cannot send an empty message")
        message.mentions = mentions_in(content, data.get("allowed_mentions"))
        message.content, message.files = content, message.files | files
