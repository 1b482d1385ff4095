"""What acts call, in their transactions. A parcel names a subject, which the worker words as it stands."""

from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from akkad.web.queries import Prepared
from campaigns.notices.delivery import post
from campaigns.notices.models import Outlet

DISCORD = "discord"
OWED = {"owed": True}


@Prepared
def _webhooks(party: int) -> QuerySet[Outlet]:
    return Outlet.objects.filter(party=party, channel=DISCORD, is_gone=False).order_by("pk")


def _announce(party_id: int, payloads: Iterable[Mapping[str, int]]) -> None:
    if webhook := _webhooks.first(party_id):
        for payload in payloads:
            # It moves to the back of the queue, so that the call for orders comes below the last report.
            webhook.parcels.filter(payload=payload).delete()
            post(webhook, payload)


def announce_play(party_id: int, battle_id: int = 0, finished_rounds: Iterable[int] = ()) -> None:
    """Also brings up to date the list of who owes an order."""
    _announce(party_id, [*({"battle": battle_id, "round": number} for number in finished_rounds), OWED])


def announce_amendment(party_id: int, battle_id: int, *rounds: int) -> None:
    """Edits each round's report if it has been posted, or deletes it if the round was taken back."""
    _announce(party_id, [{"battle": battle_id, "round": round, "amends": True} for round in rounds])


def announce_results(party_id: int, chapter_id: int) -> None:
    _announce(party_id, [{"chapter": chapter_id}])
