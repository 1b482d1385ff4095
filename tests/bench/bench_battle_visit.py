"""A first visit to the large battle, in bytes and requests."""

import gzip

from tests.battles.war import url
from tests.bench.bench_battle import battle  # noqa: F401
from tests.browser.conftest import browser_type_launch_args, site_url, visit  # noqa: F401

MOST_KILOBYTES = 250


def sent(request):
    """The tests' server sends static files as they are, and the real one compresses them."""
    sizes = request.sizes()
    body = sizes["responseBodySize"]
    if "/static/" in request.url:
        body = min(body, len(gzip.compress(request.response().body())))
    return body + sizes["responseHeadersSize"]


def test_a_first_visit_to_a_battle(visit, teammate, battle, capsys):  # noqa: F811
    page, requests = visit(teammate, phone=True), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(url(battle), wait_until="networkidle")
    assert page.locator("[data-unit][data-tile]").count() >= 52
    kilobytes = sum(map(sent, requests)) / 1000
    with capsys.disabled():
        print(f"\nA first visit to a battle: {kilobytes:.0f} KB in {len(requests)} requests", end=" ")
    assert kilobytes < MOST_KILOBYTES
    assert sum(request.resource_type == "image" for request in requests) <= 2
