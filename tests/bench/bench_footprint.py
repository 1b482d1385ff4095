"""What the real server costs in memory, and a first visit in bytes. Linux only: it reads /proc."""

import re
from pathlib import Path

import pytest

from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.server import running

MOST_KILOBYTES, MOST_MEGABYTES = 250, 150
MOST_PAGES, ROUNDS = 150, 3


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running(tmp_path_factory.mktemp("demo"), "demo") as site:
        yield site


def test_a_first_visit_to_the_builder(browser, demo, capsys):
    context = browser.new_context(base_url=demo[0])
    page = context.new_page()
    page.goto("/build/")
    page.get_by_role("button", name="Start as the mystic").click()
    page.wait_for_url("**/sheets/*/build/")
    # The same visitor, with nothing cached.
    fresh, requests = browser.new_context(storage_state=context.storage_state()).new_page(), []
    fresh.on("requestfinished", lambda request: requests.append(request))
    fresh.goto(page.url, wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    kilobytes = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) / 1000
    with capsys.disabled():
        print(f"\nA first visit to the builder: {kilobytes:.0f} KB in {len(sizes)} requests", end=" ")
    assert kilobytes < MOST_KILOBYTES


def test_a_worker_after_serving_the_demo(browser, demo, capsys):
    url, server = demo
    context = browser.new_context(base_url=url)
    page = context.new_page()
    page.goto("/")
    page.get_by_role("button", name="Be the GM").click()
    paths = ["/"]
    for path in paths:
        response = context.request.get(path)
        if "html" in response.headers["content-type"]:
            found = re.findall(r'(?:href|hx-get|src)="(/(?!static)[^"#?]*)', response.text())
            paths += [link for link in dict.fromkeys(found) if link not in paths][: MOST_PAGES - len(paths)]
    for path in paths * ROUNDS:
        assert context.request.get(path).status < 500
    workers = " ".join(
        task.read_text() for task in Path(f"/proc/{server.pid}/task").glob("*/children")
    ).split()
    peaks = [re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1] for pid in workers]
    megabytes = max(map(int, peaks)) / 1024
    with capsys.disabled():
        print(f"\nA worker's peak after {len(paths)} pages, {ROUNDS + 1} times: {megabytes:.0f} MB", end=" ")
    assert megabytes < MOST_MEGABYTES
