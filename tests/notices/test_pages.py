import json
from datetime import UTC, datetime

import pytest
import time_machine
from django.urls import reverse

from campaigns.notices.channel import Failed
from campaigns.notices.forms import personal_channels
from campaigns.notices.models import Kind, Notice, Outlet, Parcel, Preferences
from campaigns.notices.telling import tell
from campaigns.portable.personal import delete_account, own_data
from tests.company import fresh, press
from tests.notices.post_office import texts, work
from tests.open_form import OpenForm
from tests.systems.pages.tables import found

INBOX, SETTINGS = "/notices/", "/notices/settings/"


def say(user, campaign, text):
    tell(campaign.pk, [Notice(user=user, kind=Kind.ORDER, text=text, url="/")], None)


def test_the_header_counts_what_the_inbox_has_not_shown(browse, player, teammate, campaign):
    for text in ("One <b>bold</b> move.", "Another."):
        say(player, campaign, text)
    client = browse(player)
    assert "Inbox, 2 new" in client.get("/").text
    assert "One &lt;b&gt;bold&lt;/b&gt; move." in client.get(INBOX).text
    assert 'aria-label="Inbox"' in client.get("/").text
    assert "Another." not in browse(teammate).get(INBOX).text


def test_times_show_in_the_chosen_zone_and_else_are_left_to_the_browser(browse, player, campaign):
    with time_machine.travel(datetime(2027, 7, 1, 23, 30, tzinfo=UTC)):
        say(player, campaign, "Now.")
    client = browse(player)
    assert "data-local>01 Jul 2027, 23:30 UTC<" in client.get(INBOX).text
    OpenForm(client, SETTINGS, "time_zone").send(time_zone="Europe/Berlin")
    assert '">02 Jul 2027, 01:30 CEST<' in client.get(INBOX).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"time_zone": "../etc"}, "Select a valid choice"),
        ({"time_zone": "UTC", "quiet_from": "22:00"}, "Give both ends"),
        ({"time_zone": "UTC", "quiet_from": "22:00", "quiet_until": "22:00"}, "at another time"),
        ({"time_zone": "UTC", "quiet_from": "25:00", "quiet_until": "7:00"}, "Enter a valid time"),
        ({"quiet_from": "22:00", "quiet_until": "7:00"}, "Choose the time zone"),
    ],
)
def test_bad_settings_name_the_cause_and_save_nothing(browse, player, typed, cause):
    assert cause in press(browse(player), SETTINGS, **typed).text
    assert (Preferences.objects.count(), fresh(player).time_zone) == (0, "")


def test_two_open_settings_pages_each_save_what_they_changed(browse, player, pigeon):
    pigeon.section = "components/ask.html"
    assert pigeon in personal_channels()
    one, other = (OpenForm(browse(player), SETTINGS, "time_zone") for _ in range(2))
    one.send(time_zone="Asia/Baghdad", quiet_from="22:00", quiet_until="07:30")
    other.send(**{"pigeon-chapter": []})
    chosen = json.loads(own_data(fresh(player)))["notice_settings"]
    assert (chosen["time_zone"], chosen["quiet_hours"]) == ("Asia/Baghdad", ["22:00", "07:30"])
    assert chosen["muted"]["pigeon"] == ["chapter"]


def test_ending_quiet_hours_sends_what_they_held(browse, player, campaign, pigeon):
    pigeon.loft(player)
    with time_machine.travel(datetime(2027, 7, 1, 23, tzinfo=UTC)) as clock:
        form = OpenForm(browse(player), SETTINGS, "time_zone")
        form.send(time_zone="UTC", quiet_from="22:00", quiet_until="07:00")
        say(player, campaign, "Now.")
        clock.shift(120)
        work()
        assert pigeon.sent == []
        OpenForm(browse(player), SETTINGS, "time_zone").send(quiet_from="", quiet_until="")
        work()
    assert pigeon.sent == [("player", ["Now."])]


def test_a_test_is_sent_by_the_worker_and_its_fate_is_shown(browse, player, pigeon):
    loft, client = pigeon.loft(player), browse(player)
    press(client, reverse("notices:test", args=[loft.pk]))
    state = reverse("notices:outlet", args=[loft.pk])
    assert (pigeon.tried, "on its way" in client.get(state).text) == ([], True)
    work()
    assert (pigeon.tried[0].is_test, "Working" in client.get(state).text) == (True, True)


@pytest.mark.parametrize("route", ["outlet", "test", "forget"])
def test_an_outlet_answers_only_its_owner_or_its_campaigns_gm(browse, gm, player, campaign, pigeon, route):
    own = pigeon.loft(player)
    common = Outlet.objects.create(channel="pigeon", party=campaign.party, label="The thread")

    def status(user, outlet):
        ask = browse(user).get if route == "outlet" else browse(user).post
        return ask(reverse(f"notices:{route}", args=[outlet.pk])).status_code

    assert (status(gm, own), status(player, common)) == (404, 404)
    assert {status(player, own), status(gm, common)} <= {200, 302}


def test_a_channel_that_keeps_failing_is_told_in_the_inbox_until_it_works(player, campaign, pigeon):
    pigeon.loft(player)
    pigeon.answers = [Failed("Fog.")] * 4
    say(player, campaign, "Now.")
    for hours in (1, 2, 3, 4):
        work(hours=hours)
    assert texts(player) == ["Now.", "Pigeon is not getting through to player. Fog."]
    work(hours=5)
    assert texts(player) == ["Now."]


def test_ones_own_data_has_the_notices_and_no_address_and_all_go_with_the_account(player, campaign, pigeon):
    loft = pigeon.loft(player)
    pigeon.answers = [Failed("Fog.")]
    Preferences.objects.create(user=player)
    say(player, campaign, "Now.")
    work(minutes=1)
    data = own_data(player)
    assert ([one["text"] for one in json.loads(data)["notices"]], loft.address in data) == (["Now."], False)
    delete_account(player)
    work(days=1)
    assert [model.objects.count() for model in (Notice, Outlet, Parcel, Preferences)] == [0] * 4


@pytest.mark.parametrize(
    ("games", "absent"),
    [
        ((), ""),
        (("kidou", "akkad"), ""),
        (("kidou", "highrealm"), "deadline returned deputy mention objective"),
        (("kidou", "roll-under"), "deadline returned deputy mention objective order all_in"),
    ],
)
def test_the_settings_list_what_the_users_games_can_send(browse, gm, games, absent):
    for game in games:
        found(gm, game)
    page = browse(gm).get(SETTINGS).text
    assert {kind for kind in Kind if kind.label not in page} == {"fault", *absent.split()}


def test_a_notice_that_is_not_listed_keeps_its_setting(browse, gm, pigeon):
    pigeon.section = "components/ask.html"
    found(gm, "kidou")
    Preferences.objects.create(user=gm, muted={"pigeon": ["deputy"]})
    OpenForm(browse(gm), SETTINGS, "time_zone").send(**{"pigeon-chapter": []})
    assert Preferences.objects.get().muted["pigeon"] == ["deputy", "chapter"]
    opened_before = OpenForm(browse(gm), SETTINGS, "time_zone")
    found(gm, "akkad")
    opened_before.send(time_zone="UTC")
    assert Preferences.objects.get().muted["pigeon"] == ["deputy", "chapter"]
