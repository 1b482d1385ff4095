"""Only text is judged here. No address in this file is ever called."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured

from akkad import environment
from akkad.rules.refusal import Refusal
from campaigns.notices.channels.addresses import DISCORD, PUSH_SERVICES, accepted
from campaigns.notices.channels.calling import Answer
from campaigns.notices.channels.discord.reading import read_thread, read_user, read_webhook

ID, OTHER, TOKEN = "112233445566778899", "998877665544332211", "aB-_" * 17
PATH = f"/api/webhooks/{ID}/{TOKEN}"


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/e1:APA91b-_x",
        "https://jmt17.google.com/fcm/send/e1",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA==",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2bx%3d",
    ],
)
def test_each_browsers_push_service_is_accepted_for_push_alone(endpoint):
    address = accepted(endpoint, PUSH_SERVICES)
    assert (f"https://{address.host}{address.path}", accepted(endpoint, DISCORD)) == (endpoint, None)


@pytest.mark.parametrize(("hosts", "host"), [(DISCORD, "discord.com"), (PUSH_SERVICES, "web.push.apple.com")])
@pytest.mark.parametrize(
    "shape",
    [
        "http://{}/x",
        "{}/x",
        "https://{}:8443/x",
        "https://{}.example.org/x",
        "https://{}@example.org/x",
        "https://example.org@{}/x",
        "https://example.org\\@{}/x",
        "https://example.org/{}",
        "https://example.org#.{}/x",
        "https://{}/x y",
        "https://{}/x\n",
        "https://notdiscord.com/x",
        "https://notpush.apple.com/x",
        "https://diſcord.com/x",
        "https://localhost/x",
        "https://127.0.0.1/x",
        "https://[::1]/x",
    ],
)
def test_any_other_address_is_refused(hosts, host, shape):
    assert accepted(shape.format(host), hosts) is None


def test_the_host_can_add_a_server_and_only_on_that_port(settings):
    settings.AKKAD_NOTICE_HOSTS = ["push.example.org:8443"]
    assert accepted("https://Push.Example.org:8443/x", PUSH_SERVICES).host == "push.example.org:8443"
    assert accepted("https://push.example.org/x", PUSH_SERVICES) is None
    assert accepted("http://push.example.org:8443/x", PUSH_SERVICES) is None


def test_the_hosts_list_is_read_as_hosts_write_it(monkeypatch):
    monkeypatch.setenv("HOSTS", "https://Push.example.org:443/, ntfy.example.org:8443")
    assert environment.hosts("HOSTS") == ["push.example.org", "ntfy.example.org:8443"]
    monkeypatch.setenv("HOSTS", "*.example.org")
    with pytest.raises(ImproperlyConfigured, match="HOSTS must list servers"):
        environment.hosts("HOSTS")


@pytest.mark.parametrize(
    "typed",
    [
        f"https://discord.com{PATH}",
        f"  <Https://Discord.com:443{PATH}/>\r\n",
        f"“https://discord.com{PATH}?wait=true”",
        f"https://discord.com/api/v9/webhooks/{ID}/\n{TOKEN}/github",
    ],
)
def test_a_webhook_is_read_however_it_was_pasted(typed):
    assert read_webhook(typed) == (f"https://discord.com/api/v10/webhooks/{ID}/{TOKEN}", "")


def test_a_webhook_may_name_its_thread():
    assert read_webhook(f"https://ptb.discordapp.com{PATH}?thread_id={OTHER}")[1] == OTHER


@pytest.mark.parametrize("typed", [f"https://example.org{PATH}", f"https://discord.com{PATH}/../../../users"])
def test_a_refusal_does_not_repeat_the_address(typed):
    with pytest.raises(Refusal) as refusal:
        read_webhook(typed)
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    "shape", ["{}", "<#{}>", "https://discord.com/channels/1/{}", "https://discord.com/channels/1/{}/77"]
)
def test_a_thread_is_named_by_its_id_or_a_link_to_it_or_to_one_of_its_messages(shape):
    assert read_thread(shape.format(OTHER)) == OTHER


def test_a_user_is_named_by_id_and_never_by_name():
    assert {read_user(shape.format(ID)) for shape in (" {} ", "<@{}>", "<@!{}>")} == {ID}
    for typed in ("gericht#1234", "@everyone", f"<@&{ID}>", "1234", "١" * 18):
        with pytest.raises(Refusal, match="17 to 20 digits"):
            read_user(typed)


@pytest.mark.parametrize(
    ("header", "data", "seconds"),
    [
        ("3", {"retry_after": 2.5}, 2.5),
        ("120", {}, 120),
        ("Fri, 01 Jan 2027 12:05:00 GMT", {}, 300),
        ("", {}, 60),
        ("nan", {}, 60),
    ],
)
def test_a_pause_is_read_from_the_body_or_the_header(header, data, seconds):
    with time_machine.travel(datetime(2027, 1, 1, 12, tzinfo=UTC), tick=False):
        assert Answer(429, header, data).pause == seconds
