"""Webhook addresses and ids, as people paste them. No refusal repeats what was typed."""

import re
from urllib.parse import parse_qs

from akkad.rules.refusal import Refusal
from campaigns.notices.channels.addresses import DISCORD, accepted

SNOWFLAKE = "([0-9]{17,20})"
WEBHOOK = re.compile(rf"/api(?:/v\d+)?/webhooks/{SNOWFLAKE}/([\w-]{{20,200}})(?:/github|/slack)?/?")
THREAD = re.compile(rf"(?:https://[\w.]+/channels/\d+/(?:\d+/threads/)?|#)?{SNOWFLAKE}(?:/\d+)?/?", re.I)
USER = re.compile(rf"(?:@!?|https://[\w.]+/users/)?{SNOWFLAKE}/?", re.I)


def _bare(typed: str) -> str:
    return "".join(typed.split()).strip("<>\"'`“”\u200b\ufeff")


def read_webhook(typed: str) -> tuple[str, str]:
    """Its address in the one form that is kept, and the thread that it names, if any."""
    if not (address := accepted(_bare(typed), DISCORD)):
        raise Refusal("A webhook's address begins https://discord.com/api/webhooks/, and that one does not.")
    path, _, query = address.path.partition("?")
    if not (found := WEBHOOK.fullmatch(path)):
        raise Refusal("That is not a whole webhook address. In Discord, press “Copy Webhook URL” for it.")
    thread = read_thread(parse_qs(query).get("thread_id", [""])[0])
    return f"https://{address.host}/api/v10/webhooks/{found[1]}/{found[2]}", thread


def _id(pattern: re.Pattern[str], typed: str, advice: str) -> str:
    if not _bare(typed):
        return ""
    if not (found := pattern.fullmatch(_bare(typed))):
        raise Refusal(advice)
    return found[1]


def read_thread(typed: str) -> str:
    return _id(THREAD, typed, "That names no thread. In Discord, hold the thread and choose “Copy Link”.")


def read_user(typed: str) -> str:
    return _id(
        USER, typed, "A Discord id is a number of 17 to 20 digits, not your name. Copy it from Discord."
    )
