import json

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from campaigns.notices.channels.push.keys import site_keys
from campaigns.notices.channels.push.subscribing import label_of
from campaigns.notices.models import Outlet
from tests.channels.telling import notify, send_a_test
from tests.company import press
from tests.hosting.host import akkad
from tests.notices.post_office import work
from tests.stand_ins.https import Reply

pytest_plugins = ["tests.stand_ins.fixtures"]


def subscribe(client, subscription):
    return press(client, "/notices/push/", subscription=json.dumps(subscription))


@pytest.fixture
def phone(service, browse, player):
    device = service.subscribe(site_keys().for_browsers)
    assert subscribe(browse(player), device.subscription).status_code == 302
    return device


def test_waiting_notices_arrive_as_one_message_that_only_the_browser_can_read(
    service, phone, player, campaign
):
    notify(player, campaign, "Géricht's order is wanted.", "𒀭 fell.")
    assert service.calls == []
    work(minutes=2)
    [shown], [call] = phone.received, service.calls
    assert (shown["title"], shown["url"]) == ("The Hellions of Gir", f"/campaigns/{campaign.pk}/")
    assert shown["body"] == "Géricht's order is wanted.\n𒀭 fell."
    assert b"Hellions" not in call.body


@pytest.mark.django_db(transaction=True)
def test_a_restored_backup_keeps_the_keys_and_sends_nothing_old(phone, player, campaign, tmp_path):
    notify(player, campaign, "Old news.")
    akkad("backup", tmp_path / "site.zip")
    akkad("flush", "--no-input")
    akkad("restore", tmp_path / "site.zip")
    notify(player, campaign, "Fresh news.")
    work(minutes=2)
    assert [shown["body"] for shown in phone.received] == ["Fresh news."]


def test_the_longest_message_fits_what_a_service_must_take(phone, player, campaign):
    campaign.party.name = "𒀭" * 80
    campaign.party.save()
    notify(player, campaign, *["𒀭" * 500] * 30)
    work(minutes=2)
    assert phone.received[0]["body"].endswith("𒀭…\nAnd 26 more in your inbox.")


def test_a_test_arrives_and_the_page_never_holds_the_address(phone, browse, player):
    send_a_test(client := browse(player), Outlet.objects.get())
    assert "This is a test" in phone.received[0]["body"]
    assert phone.subscription["endpoint"].rpartition("/")[2] not in client.get("/notices/settings/").text


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_dropped(service, phone, browse, player, campaign, status):
    service.mishaps = [Reply(status)]
    for minutes in (2, 4):
        notify(player, campaign, "Your order is wanted.")
        work(minutes=minutes)
    assert (len(service.calls), Outlet.objects.get().address) == (1, "")
    assert "has stopped taking notices" in browse(player).get("/notices/settings/").text


def test_a_pause_that_the_service_asks_for_is_kept(service, phone, player, campaign):
    service.mishaps = [Reply(429, headers={"Retry-After": 600})]
    notify(player, campaign, "Your order is wanted.")
    work(minutes=2), work(minutes=11)
    assert (len(service.calls), phone.received) == (1, [])
    work(minutes=13)
    assert len(phone.received) == 1


def test_a_redirect_is_not_followed(service, phone, browse, player):
    service.mishaps = [Reply(307, headers={"Location": phone.subscription["endpoint"]})]
    send_a_test(browse(player), outlet := Outlet.objects.get())
    assert (len(service.calls), "redirect" in outlet.fault) == (1, True)


def test_nothing_goes_to_a_server_with_an_unknown_certificate(service, phone, browse, player, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    send_a_test(browse(player), outlet := Outlet.objects.get())
    assert (service.calls, "secure line" in outlet.fault) == ([], True)


def test_nothing_goes_to_a_server_that_the_host_has_struck_off(service, phone, browse, player, settings):
    settings.AKKAD_NOTICE_HOSTS = []
    send_a_test(browse(player), outlet := Outlet.objects.get())
    assert (service.calls, outlet.fault) == ([], "This site no longer accepts that address.")
    assert "does not know" in subscribe(browse(player), phone.subscription).text


def test_a_shared_browser_serves_the_last_account_that_turned_it_on(phone, browse, teammate):
    for _ in range(2):
        subscribe(browse(teammate), phone.subscription)
    assert Outlet.objects.get().user == teammate


@pytest.mark.parametrize("keys", [None, {"auth": "A" * 22}, {"auth": "A" * 22, "p256dh": "B" + "A" * 86}])
def test_a_subscription_without_a_browsers_keys_is_refused(service, browse, player, keys):
    answer = subscribe(browse(player), service.subscribe("").subscription | {"keys": keys})
    assert (answer.status_code, "cannot be read" in answer.text, Outlet.objects.count()) == (409, True, 0)


def test_an_eleventh_browser_is_refused(service, browse, player):
    client = browse(player)
    answers = [subscribe(client, service.subscribe("").subscription) for _ in range(11)]
    assert ("at most 10" in answers[-1].text, Outlet.objects.count()) == (True, 10)


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130 Safari/537", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15", "Safari on iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/130 Safari/537 Edg/130", "Edge on Windows"),
        ("", "A browser"),
    ],
)
def test_a_browser_is_named_so_that_its_owner_knows_it(agent, label):
    assert label_of(agent) == label


def test_the_manifest_names_icons_of_the_sizes_that_it_claims(browse):
    assert 'rel="manifest" href="/manifest.webmanifest"' in browse().get("/").text
    manifest = browse().get("/manifest.webmanifest").json()
    files = [finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"]]
    sizes = ["{}x{}".format(*Image.open(file).size) for file in files]
    assert sizes == [icon["sizes"] for icon in manifest["icons"]]
    assert (manifest["display"], set(sizes)) == ("standalone", {"192x192", "512x512"})
