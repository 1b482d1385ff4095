from collections.abc import Mapping
from typing import Any

from campaigns.notices.channel import Channel, Message, Needless, Outcome, Sent
from campaigns.notices.channels.calling import Undelivered
from campaigns.notices.channels.discord import posts
from campaigns.notices.channels.discord.announcing import DISCORD
from campaigns.notices.channels.discord.showing import Post, show
from campaigns.notices.channels.discord.webhook import Webhook
from campaigns.notices.models import Outlet

TEST = "This is a test from Akkad. The campaign's news will be posted here."


def _post(outlet: Outlet, payload: Mapping[str, Any]) -> Post | None:
    match payload:
        case {"battle": battle, "round": round}:
            earlier = outlet.discord_posts.filter(subject=posts.round_subject(battle, round))
            return None if "amends" in payload and not earlier.exists() else posts.round_post(battle, round)
        case {"chapter": chapter}:
            return posts.chapter_post(chapter)
    return posts.owed_post(outlet.party) if outlet.party else None


class Discord(Channel):
    name, label = DISCORD, "Discord"

    def send(self, outlet: Outlet, message: Message) -> Outcome:
        try:
            webhook = Webhook(outlet)
            if message.is_test:
                webhook.post(TEST)
            elif post := _post(outlet, message.payload):
                show(webhook, post)
        except Undelivered as setback:
            return setback.outcome
        return Sent() if webhook.was_called else Needless()
