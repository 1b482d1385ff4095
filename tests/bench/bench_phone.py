"""A turn in the large battle, on the real server, with a phone's line and a quarter of the processor."""

from statistics import median
from time import perf_counter

from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from campaigns.notices.models import Notice
from tests.bench.bench_battle import battle as battle
from tests.browser.conftest import PHONE, browser_type_launch_args  # noqa: F401
from tests.browser.test_battle import spot_of
from tests.server import serving, url_of_database

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 200_000}
ROUNDS, MOST_FILES, MOST_PICTURES = 3, 5, 2


def phone(context):
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", LINE)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def seconds_to_post(page, link):
    """Opens the notice, taps a tile and posts, each as soon as the page allows."""
    start = perf_counter()
    page.goto(link)
    page.mouse.click(*spot_of(page, "M-26"))
    expect(page.locator(".sentence")).to_contain_text("M-26")
    page.get_by_role("button", name="Post the order").click()
    page.get_by_label("Recruit 21's order as a sentence").wait_for(state="attached")
    return perf_counter() - start


def test_from_a_notice_to_a_posted_order(transactional_db, browser, browse, player, battle, tmp_path, capsys):
    link = Notice.objects.get(user=player, topic__endswith=f"order {battle.last.uid}").url
    database, name = url_of_database(connection.settings_dict["NAME"]), settings.SESSION_COOKIE_NAME
    times, asked = {"first": [], "later": []}, []
    with serving(tmp_path, DATABASE_URL=database, AKKAD_SECRET_KEY=settings.SECRET_KEY) as address:
        for _ in range(ROUNDS):
            with browser.new_context(base_url=address, viewport=PHONE) as context:
                context.add_cookies(
                    [{"name": name, "value": browse(player).cookies[name].value, "url": address}]
                )
                faults, asked = [], []
                context.on("weberror", lambda error, faults=faults: faults.append(str(error.error)))
                context.on("request", lambda request, asked=asked: asked.append(request))
                for taken in times.values():
                    with phone(context) as page:
                        taken.append(seconds_to_post(page, link))
                    posted = battle.orders.get(unit=battle.last.uid)
                    assert ("M-26" in posted.sentence, faults) == (True, [])
                    posted.delete()
    files = {request.url for request in asked if request.resource_type in ("script", "stylesheet")}
    first, later = map(median, times.values())
    with capsys.disabled():
        print(f"\nFrom a notice to a posted order: {first:.1f} s at first, {later:.1f} s later,", end=" ")
        print(f"with {len(files)} styles and scripts", end=" ")
    assert len(files) <= MOST_FILES
    assert len({request.url for request in asked if request.resource_type == "image"}) <= MOST_PICTURES
