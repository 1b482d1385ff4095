import gzip
import json
import logging
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from campaigns.battles.play.pictures import picture_path
from campaigns.battles.play.table import playing
from campaigns.notices.channels.calling import Undelivered
from campaigns.notices.channels.discord.showing import Post, show
from campaigns.notices.channels.discord.webhook import Picture, Webhook
from campaigns.notices.models import Outlet, Parcel
from tests.battles.war import ROAD, begin, desk, give, rule, to, url
from tests.channels.telling import send_a_test
from tests.characters import GERICHT
from tests.company import enlist, log, press, seat
from tests.notices.post_office import work
from tests.stand_ins.discord import THREAD, TOKEN, rate_limited
from tests.stand_ins.https import Reply

pytest_plugins = ["tests.stand_ins.fixtures"]
PLAYER_ID, TEAMMATE_ID = "100000000000000001", "100000000000000002"
FOG = f"{ROAD}Fog: 3\nEnemy C-12: Archer, hold, called Sniper\n"


def page(campaign):
    return f"/campaigns/{campaign.pk}/discord/"


@pytest.fixture
def director(browse, gm):
    return browse(gm)


@pytest.fixture
def connect(discord, director, campaign):
    return lambda **fields: press(director, f"{page(campaign)}webhook/", **{"address": discord.url} | fields)


@pytest.fixture
def webhook(connect):
    assert connect().status_code == 302
    return Outlet.objects.get()


@pytest.fixture
def battle(webhook, gm, campaign, chapter, gericht, alicia):
    return begin(gm, campaign, alicia, gericht, text=FOG)


def play_a_round(director, battle):
    for _ in range(2):
        assert desk(director, battle).status_code == 302


def reports(messages):
    return [one for one in messages if one.content.startswith("### The tin road")]


def test_a_finished_round_is_posted_once_with_the_map_that_players_see(discord, director, browse, battle):
    desk(director, battle)
    work()
    assert reports(discord.posted) == []
    desk(director, battle)
    work()
    seen = browse().get(picture_path(battle.steps.latest("number"), whole_round=True)).content
    desk(director, battle)
    work()
    [report] = reports(discord.posted)
    assert ("Round 1" in report.content, report.files) == (True, {"map.png": seen})
    assert not any("Sniper" in one.content for one in discord.posted)


def test_a_round_that_is_rewound_before_it_is_sent_is_not_posted(discord, director, battle):
    play_a_round(director, battle)
    rule(director, battle, "steps/1/rewind/")
    work()
    assert reports(discord.posted) == []
    play_a_round(director, battle)
    work()
    assert len(reports(discord.posted)) == 1


def test_a_round_that_is_played_again_replaces_its_first_report(discord, director, battle):
    play_a_round(director, battle)
    work()
    rule(director, battle, "steps/1/rewind/")
    rule(director, battle, "steps/3/rewind/")
    work()
    assert len(reports(discord.posted)) == 1
    rule(director, battle, "steps/1/rewind/")
    play_a_round(director, battle)
    work()
    assert reports(discord.messages) == reports(discord.posted)[1:] != []


def test_the_last_round_is_posted_when_the_battle_ends(discord, director, battle):
    work()
    desk(director, battle)
    rule(director, battle, "end/")
    work()
    assert discord.messages == reports(discord.posted) != []


def test_who_owes_an_order_is_one_message_edited_in_place(
    discord, director, browse, gm, player, teammate, campaign, gericht, alicia, battle
):
    press(browse(player), page(campaign), snowflake=f"<@{PLAYER_ID}>")
    with playing(seat(gm, campaign), battle.number) as table:
        table.battle.deadline = datetime(2033, 5, 18, 3, 33, 20, tzinfo=UTC)
    work()
    [owed] = discord.posted
    assert f"- {alicia}\n- {gericht} <@{PLAYER_ID}>\nDue <t:2000000000:F>" in owed.content
    assert owed.mentions == {PLAYER_ID}
    give(browse(player), battle, gericht, to("B-2"))
    work()
    assert (str(gericht) in owed.content, str(alicia) in owed.content, owed.mentions) == (False, True, set())
    give(browse(teammate), battle, alicia, to("A-2"))
    work()
    assert (discord.posted, owed.edits) == ([owed], 2)
    assert owed.content == "**The tin road:** all orders for round 1 are in."
    play_a_round(director, battle)
    work()
    assert (discord.saying("orders for round"), discord.messages[-1].mentions) == (
        [discord.messages[-1]],
        {PLAYER_ID},
    )


def test_a_deputy_is_mentioned_for_a_player_who_is_away(
    discord, browse, player, teammate, campaign, gericht, battle
):
    for user, snowflake in ((player, PLAYER_ID), (teammate, TEAMMATE_ID)):
        press(browse(user), page(campaign), snowflake=snowflake)
    away = {"away_until": datetime(2099, 1, 1, tzinfo=UTC), "deputy": seat(teammate, campaign)}
    player.memberships.update(**away)
    work()
    [owed] = discord.posted
    assert (f"{gericht} <@{TEAMMATE_ID}>" in owed.content, owed.mentions) == (True, {TEAMMATE_ID})


def test_nothing_that_users_type_mentions_anyone(
    discord, webhook, director, browse, gm, player, teammate, campaign, chapter, alicia
):
    loud = f"@everyone <@{TEAMMATE_ID}> <@&{THREAD}>"
    press(browse(teammate), page(campaign), snowflake=TEAMMATE_ID)
    crier = enlist(player, GERICHT, campaign, name=loud)
    battle = begin(gm, campaign, crier, alicia)
    give(browse(teammate), battle, alicia, to("B-2"), prose=f"{loud} https://example.org/@here")
    work()
    play_a_round(director, battle)
    give(browse(teammate), battle, alicia, to("B-1"))
    work()
    assert discord.saying("everyone")
    assert [one.mentions for one in discord.posted] == [set()] * len(discord.posted)
    assert all(
        json.loads(c.body)["allowed_mentions"]["parse"] == [] for c in discord.calls if c.body[:1] == b"{"
    )


def test_a_chapters_results_are_posted_as_it_closes_and_amended_in_place(
    discord, webhook, director, gm, chapter, gericht, alicia
):
    def turn(*ways):
        for way in ways:
            press(director, f"{chapter.get_absolute_url()}turn/", to=way)
        work()

    log(gm, chapter, gericht, aurums=300)
    turn("close", "reopen")
    assert discord.posted == []
    turn("close")
    turn("reopen")
    log(gm, chapter, alicia, aurums=77)
    turn("close")
    [results] = discord.posted
    assert all(words in results.content for words in ("Results of Chapter 1", "300 Aurums", "77 Aurums"))


def test_a_long_post_that_is_interrupted_carries_on_without_repeating(discord, webhook):
    post = Post("a round", ["One", "Two", "Three"], picture=lambda: Picture(b"\r\n--png\xff", "A map"))
    discord.mishaps = [None, Reply(502)]
    with pytest.raises(Undelivered):
        show(Webhook(webhook), post)
    show(Webhook(webhook), post)
    shown = [(one.content, one.files) for one in discord.posted]
    assert shown == [("One", {}), ("Two", {}), ("Three", {"map.png": b"\r\n--png\xff"})]


@pytest.mark.parametrize("mishap", ["deleted", "archived"])
def test_a_message_that_cannot_be_edited_is_posted_anew(discord, webhook, mishap):
    show(Webhook(webhook), Post("owed", ["Two owe."]))
    discord.is_archived = mishap == "archived"
    if mishap == "deleted":
        discord.messages.clear()
    show(Webhook(webhook), Post("owed", ["One owes."]))
    assert [one.content for one in discord.messages] == ["One owes."]


def test_a_rate_limit_is_waited_out(discord, battle):
    discord.mishaps = [rate_limited(64.57)]
    work(), work(seconds=30)
    assert (len(discord.calls), Outlet.objects.get().failures) == (1, 0)
    work(seconds=70)
    assert len(discord.posted) == 1


def test_a_forum_asks_for_a_thread_and_then_gets_what_waited(discord, director, campaign, connect, battle):
    discord.is_forum = True
    play_a_round(director, battle)
    work()
    assert "needs a thread" in director.get(page(campaign)).text
    connect(address="", thread=f"https://discord.com/channels/1/{THREAD}")
    work()
    assert ({one.thread for one in discord.posted}, len(reports(discord.posted))) == ({THREAD}, 1)


def test_saving_the_same_webhook_again_posts_nothing_again(discord, connect, battle):
    work()
    connect()
    work()
    assert len(discord.posted) == 1


def test_a_webhook_is_not_said_to_work_until_discord_has_answered(discord, director, campaign, webhook):
    work()
    assert (discord.calls, "Nothing has been sent" in director.get(page(campaign)).text) == ([], True)


def test_narration_is_edited_into_a_report_and_never_posts_one(discord, director, battle):
    def narrate(text):
        assert press(director, url(battle, "rounds/1/narration/"), text=text).status_code == 302
        work()

    narrate("Dust rises.")
    assert reports(discord.posted) == []
    play_a_round(director, battle)
    work()
    narrate("Dust settles.")
    [report] = reports(discord.posted)
    assert ("Dust settles." in report.content, report.edits, [*report.files]) == (True, 1, ["map.png"])


def test_a_deleted_webhook_is_forgotten_and_the_gm_is_told(discord, director, campaign, webhook):
    send_a_test(director, webhook)
    assert len(discord.saying("This is a test")) == 1
    discord.is_deleted = True
    send_a_test(director, webhook)
    assert (webhook.address, "no longer knows" in director.get(page(campaign)).text) == ("", True)


def test_the_address_is_in_no_page_log_task_or_campaign_file(
    discord, director, browse, player, campaign, connect, battle, caplog
):
    caplog.set_level(logging.DEBUG)
    echo = {"message": discord.url}
    discord.mishaps = [Reply(500, echo), Reply(200, echo), Reply(302, echo, {"Location": discord.url})]
    for minutes in (0, 1, 3):
        work(minutes=minutes)
    file = director.get(reverse("portable:download", args=[campaign.pk])).getvalue()
    places = [
        *(client.get(page(campaign)).text for client in (director, browse(player))),
        connect(thread="the red one").text,
        caplog.text,
        *(list(model.objects.values()) for model in (DBTaskResult, Parcel)),
        gzip.decompress(file),
    ]
    assert (len(discord.calls), "redirect" in places[0], "redirect" in places[1]) == (3, True, False)
    assert [place for place in places if TOKEN in str(place)] == []


def test_a_rewind_deletes_the_reports_of_the_rounds_that_it_takes_back(discord, director, battle):
    for _ in range(3):
        play_a_round(director, battle)
    work()
    first, _, _ = reports(discord.messages)
    rule(director, battle, "steps/4/rewind/")
    work()
    assert reports(discord.messages) == [first]


def test_a_company_that_is_all_away_is_not_said_to_have_given_its_orders(discord, player, teammate, battle):
    for user in (player, teammate):
        user.memberships.update(away_until=datetime(2099, 1, 1, tzinfo=UTC))
    work()
    [owed] = discord.posted
    assert owed.content.startswith("**The tin road:** everyone is away, and round 1 has no orders.")
