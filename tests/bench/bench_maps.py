"""What a drawn battle weighs, and what the largest map picture costs, on the real server. Linux only."""

import re
import subprocess
import sys
import time
from pathlib import Path
from uuid import uuid4

import pytest
from django.conf import settings
from django.test import Client

from akkad.accounts.models import User
from akkad.rules.battle.map_text import write_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from campaigns.chapters.lifecycle import open_chapter
from tests.battles.tilesets import KEEP, saved, tiled
from tests.battles.war import begin
from tests.bench.bench_battle import KINDS
from tests.browser.conftest import browser_type_launch_args  # noqa: F401
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import acting, enlist
from tests.server import CHECKOUT, host_environment, running
from tests.systems.pages.tables import found

MOST_KILOBYTES, MOST_MEGABYTES = 250, 400


def varied_map():
    """Two ready maps side by side, three times over, with 22 against 30 in the fog between them."""
    left, right = (READY_MAPS[key].plan.ground for key in ("gate", "ziggurat"))

    def stacked(ours, theirs, gap):
        rows = [one + other for one, other in zip(ours, theirs[:10], strict=True)] * 3
        return (*rows[:11], *[gap * 30] * 3, *rows[14:])

    ground = type(left)(stacked(left.rows, right.rows, "."), looks=stacked(left.looks, right.looks, "r"))
    enemies = [f"Enemy N-{n}: {KINDS[n % len(KINDS)]}" for n in range(1, 31)]
    return "\n".join([write_plan(Plan(ground, fog=5)), "Deploy L-5 to L-26", *enemies])


def set_the_scene():
    """Runs in a process with the server's settings."""
    gm, player = (User.objects.create_user(name) for name in ("gm", "player"))
    campaign = found(gm, "akkad", player)
    with acting(gm, campaign) as ledger:
        open_chapter(ledger, "The wide field")
    company = [
        enlist(player, (GERICHT, ALICIA, ENHEDU)[n % 3], campaign, name=f"Recruit {n}") for n in range(22)
    ]
    battle = begin(gm, campaign, *company, text=varied_map()).get_absolute_url()
    print(battle, f"{battle}units/{company[-1].uid}/", f"/campaigns/{campaign.pk}/maps/")
    for user in (gm, player):
        (client := Client()).force_login(user, "django.contrib.auth.backends.ModelBackend")
        print(client.cookies[settings.SESSION_COOKIE_NAME].value)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    script = f"import django; django.setup(); from {__name__} import set_the_scene; set_the_scene()"
    with running(folder) as (url, server):
        environment = host_environment(folder, DJANGO_SETTINGS_MODULE="akkad.settings")
        said = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, cwd=CHECKOUT, text=True
        )
        yield url, server, *said.split()


def signed_in(browser, url, session):
    context = browser.new_context(base_url=url)
    context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": url}])
    return context.new_page()


def test_a_first_visit_to_a_battle(browser, site, capsys):
    """With nothing in the browser's cache: the battle, then a unit, with all that follows each."""
    url, _, battle, unit, _, _, player = site
    page, requests = signed_in(browser, url, player), []
    page.on("requestfinished", lambda request: requests.append(request))

    def kilobytes():
        sizes = [request.sizes() for request in requests]
        return sum(max(0, size["responseBodySize"] + size["responseHeadersSize"]) for size in sizes) / 1000

    page.goto(battle, wait_until="networkidle")
    assert page.locator("[data-region=pillar]").count() == 1
    first = kilobytes()
    page.goto(unit, wait_until="networkidle")
    page.locator("html[data-foreseen]").wait_for()
    both = kilobytes()
    with capsys.disabled():
        print(f"\nA first visit to a battle: {first:.0f} KB, and {both:.0f} KB with a unit's order", end=" ")
    assert both < MOST_KILOBYTES


def test_the_largest_picture(browser, site, capsys):
    url, server, _, _, maps, gm, _ = site
    page, picture = signed_in(browser, url, gm), tiled([(row * 3)[:40] for row in KEEP * 4], 6, 128, "white")
    page.goto(maps)
    file = {"name": f"{uuid4()}.png", "mimeType": "image/png", "buffer": saved(picture, compress_level=1)}
    page.locator("#picture").set_input_files(file)
    began = time.monotonic()
    page.get_by_role("button", name="Upload it").click()
    page.get_by_text("40 rows and 40 columns, of 16 pixels").wait_for(timeout=90_000)
    workers = " ".join(task.read_text() for task in Path(f"/proc/{server.pid}/task").glob("*/children"))
    peaks = [
        re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1] for pid in workers.split()
    ]
    megabytes = max(map(int, peaks)) / 1024
    with capsys.disabled():
        print(f"\nA picture 4,096 a side: {time.monotonic() - began:.1f} s, {megabytes:.0f} MB", end=" ")
    assert megabytes < MOST_MEGABYTES
