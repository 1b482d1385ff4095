"""The real server and its worker keep a battle moving while the GM does nothing."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from playwright.sync_api import expect

from campaigns.battles.pace.clock import paced
from tests.battles.war import ROAD, begin, load_dice, state_of, url
from tests.browser.checks import assert_sound, follow, press
from tests.browser.test_battle import poll, tap
from tests.company import fresh, seat
from tests.notices.errands import until
from tests.server import serving, url_of_database
from tests.stand_ins.discord import Discord


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


@pytest.fixture
def site_url(transactional_db, tmp_path, discord):
    site = {
        "DATABASE_URL": url_of_database(connection.settings_dict["NAME"]),
        "AKKAD_SECRET_KEY": settings.SECRET_KEY,
        "AKKAD_NOTICE_DELAY": "0",
    }
    with serving(tmp_path, **site, **discord.environment) as address:
        yield address


def test_a_round_plays_itself(visit, discord, gm, player, teammate, campaign, chapter, gericht, alicia):
    master, present, absent = visit(gm), visit(player, phone=True), visit(teammate, phone=True, dark=True)
    pace = f"/campaigns/{campaign.pk}/pace/"
    master.goto(f"/campaigns/{campaign.pk}/discord/")
    master.get_by_label("Webhook address").fill(discord.url)
    press(master, "Save the webhook")
    expect(master.get_by_text("The webhook is saved")).to_be_visible()
    master.goto(pace)
    master.get_by_label("On set days").check()
    for box in ("Tuesday", "Friday", "at the deadline", "The other sides play"):
        master.get_by_label(box).check()
    master.get_by_label("Time zone").select_option("Europe/Berlin")
    press(master, "Save the rhythm")
    expect(master.get_by_text("on Tuesdays and Fridays at 20:00, Berlin time")).to_be_visible()

    absent.goto(pace)
    absent.get_by_label("Away until").fill(f"{timezone.now() + timedelta(days=14):%Y-%m-%d}")
    press(absent, "Save the absence")
    expect(absent.get_by_role("button", name="I am back")).to_be_visible()
    absent.get_by_label("Alicia").select_option(label="Follow Gericht")
    press(absent, "Save the standing orders")
    expect(absent.get_by_text("The standing orders are saved.")).to_be_visible()
    assert_sound(absent, "pace-player")
    master.reload()
    expect(master.get_by_role("listitem").filter(has_text="Away until")).to_contain_text(str(teammate))
    assert_sound(master, "pace-gm")

    battle = begin(gm, campaign, alicia, gericht, text=ROAD)
    for unit, hit in ((gericht.uid, 1), (alicia.uid, 100), ("e1", 100), ("e2", 100)):
        load_dice(battle, unit, hit=hit)
    master.goto(url(battle))
    expect(master.locator("#pace")).to_contain_text("The phase resolves itself at the deadline.")
    assert_sound(master, "pace-battle")
    follow(master, "Narrate the round")
    master.get_by_label("Narration").fill("Dust hangs over the tin road.")
    press(master, "Save the narration")
    expect(master.get_by_text("The narration is saved.")).to_be_visible()

    present.goto("/notices/")
    follow(present, "Gericht's order for round 1 of The tin road is wanted.")
    tap(present, "B-3")
    follow(present, "Attack with Flame")
    press(present, "Post the order")
    expect(present.get_by_text("The order is posted.")).to_be_visible()
    assert fresh(battle).head == 1

    # No page sets a deadline that is less than an hour off.
    with paced(seat(gm, campaign), battle.number) as table:
        table.battle.deadline = timezone.now() + timedelta(seconds=2)
    until(lambda: discord.saying("The tin road. Round 1"))
    until(lambda: not (DBTaskResult.objects.ready().exists() or DBTaskResult.objects.running().exists()))
    [report] = [message for message in discord.posted if "The tin road. Round 1" in message.content]
    assert "Dust hangs over the tin road." in report.content
    assert "Gericht attacks Bandit A with Flame" in report.content
    assert [picture[:4] for picture in report.files.values()] == [b"\x89PNG"]
    state = state_of(battle)
    assert (state.round, fresh(battle).head, str(state.unit(alicia.uid).tile) != "A-1") == (2, 3, True)

    poll(present)
    expect(present.get_by_role("link", name="Give Gericht's order")).to_be_visible()
    assert_sound(present, "pace-battle")
    follow(present, "Post the round")
    expect(
        present.locator(".passage", has_text="Alicia acts on a standing order: follow Gericht.")
    ).to_be_visible()
    assert_sound(present, "pace-round")
    master.reload()
    assert_sound(master, "pace-round")
