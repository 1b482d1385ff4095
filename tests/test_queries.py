"""No page makes more than 12 queries, and none makes more for a larger company."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.review import approval
from tests.characters import ENHEDU, GERICHT
from tests.company import draft, enlist, log, seat
from tests.test_every_url import routes, samples  # noqa: F401

MOST_QUERIES = 12


def query_counts(client, urls):
    counts = {}
    for url in urls:
        with CaptureQueriesContext(connection) as queries:
            if client.get(url).status_code == 200:
                counts[url] = len(queries)
    return counts


def test_pages_cost_the_same_for_2_characters_and_22(
    browse,
    gm,
    player,
    campaign,
    chapter,
    gericht,
    alicia,
    samples,  # noqa: F811
    settings,
):
    settings.AKKAD_API_RATE = "1000/d"  # a minute that ends between the counts costs a query
    waiting = draft(player, ENHEDU, campaign)
    approval.submit(seat(player, campaign), waiting.pk)
    log(gm, chapter, gericht, xp=130)
    urls = [
        reverse(name, kwargs={key: (samples | {"pk": pk})[key] for key in captured})
        for name, path, captured in routes()
        for pk in ([gericht.pk, waiting.pk] if path.startswith("sheets/") else [campaign.pk])
    ]
    clients = [browse(gm), browse(player)]
    few = [query_counts(client, urls) for client in clients]
    for number in range(20):
        log(gm, chapter, enlist(player, GERICHT, campaign, name=f"Recruit {number}"), xp=130)
    many = [query_counts(client, urls) for client in clients]
    assert [url for now, was in zip(many, few, strict=True) for url in was if now[url] > was[url]] == []
    assert reverse("campaigns:roster", args=[campaign.pk]) in many[0]
    heavy = {url for counts in many for url, count in counts.items() if count > MOST_QUERIES}
    # No pages: files that read each table once, and the book, which draws its maps too.
    files = {reverse(name, args=[campaign.pk]) for name in ("portable:download", "chronicle:book")}
    assert heavy == {*files, reverse("portable:own_data")}
