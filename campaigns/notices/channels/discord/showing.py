"""Making the channel show a post as it now stands. A retry carries on where it stopped."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256

from campaigns.notices.channels.discord.webhook import Picture, Webhook
from campaigns.notices.channels.models import DiscordPost


@dataclass(frozen=True)
class Post:
    subject: str
    parts: Sequence[str]  # with none, whatever was posted on the subject is deleted
    edition: str = ""  # one is edited in place; the next takes its place, at the foot of the channel
    mentions: Collection[str] = ()
    picture: Callable[[], Picture] | None = None  # for the last part


def _keep(row: DiscordPost) -> None:
    DiscordPost.objects.filter(pk=row.pk).update(edition=row.edition, messages=row.messages)


def _cut(webhook: Webhook, row: DiscordPost, count: int) -> None:
    while len(row.messages) > count:
        webhook.delete(row.messages.pop()[0])
        _keep(row)


def show(webhook: Webhook, post: Post) -> None:
    row = webhook.outlet.discord_posts.get_or_create(subject=post.subject)[0]
    # An edit cannot move the picture to another part.
    edition = f"{post.edition} in {len(post.parts)}" if post.picture else post.edition
    _cut(webhook, row, len(post.parts) if row.edition == edition else 0)
    row.edition = edition
    for place, text in enumerate(post.parts):
        message, shown = row.messages[place] if place < len(row.messages) else ("", "")
        if shown == (digest := sha256(text.encode()).hexdigest()[:16]):
            continue
        replaced = ""
        if not (message and webhook.edit(message, text, post.mentions)):
            picture = post.picture() if post.picture and place == len(post.parts) - 1 else None
            replaced, message = message, webhook.post(text, post.mentions, picture)
        row.messages[place : place + 1] = [(message, digest)]
        _keep(row)
        if replaced:
            webhook.delete(replaced)
