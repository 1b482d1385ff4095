import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.notices.channels.mail.channel import Mail
from campaigns.notices.models import Kind, Notice, Outlet
from campaigns.notices.telling import tell
from tests.channels.telling import notify, send_a_test
from tests.company import press
from tests.notices.post_office import work

pytest_plugins = ["tests.stand_ins.fixtures"]
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


def choose(client, address="scribe@example.org", digest_hour=""):
    return press(client, "/notices/mail/", address=address, digest_hour=digest_hour)


def link_in(text, to):
    return re.search(rf"https://akkad\.example\.org(/notices/mail/{to}/[\w-]+/)", text)[1]


@pytest.fixture
def confirmation(mail, browse, player):
    choose(browse(player))
    assert mail.letters == []
    work()
    return link_in(mail.letters.pop().get_content(), "confirm")


@pytest.fixture
def mailbox(confirmation, browse):
    assert "is confirmed" in browse().post(confirmation, follow=True).text
    return Outlet.objects.get()


def test_nothing_goes_to_an_address_whose_link_was_only_opened(mail, confirmation, browse, player, campaign):
    assert "scribe@example.org" in browse().get(confirmation).text
    notify(player, campaign, "Your order is wanted.")
    work(minutes=2)
    send_a_test(browse(player), outlet := Outlet.objects.get())
    assert (mail.letters, outlet.fault.startswith("Confirm the address first")) == ([], True)


def test_a_link_fails_when_it_is_old_cut_short_or_for_an_earlier_address(confirmation, browse, player):
    assert browse().post(confirmation[:-2] + "/").status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert browse().post(confirmation).status_code == 404
    choose(browse(player), "other@example.org")
    assert browse().post(confirmation).status_code == 404
    assert Outlet.objects.get().data["is_confirmed"] is False


def test_asking_again_sends_the_same_link(mail, confirmation, browse, player):
    choose(browse(player))
    work()
    assert link_in(mail.letters[0].get_content(), "confirm") == confirmation


def test_waiting_notices_make_one_letter_with_a_link_for_each(mail, mailbox, player, campaign):
    notify(player, campaign, "Géricht's <order>\r\nBcc: x@example.org", "Alicia fell.")
    work(minutes=2)
    [letter] = mail.letters
    subject = letter["Subject"].lstrip()  # a long one is folded onto the next line
    assert subject == "The Hellions of Gir: Géricht's <order> Bcc: x@example.org (and 1 more)"
    assert (letter["To"], letter["Bcc"]) == ("scribe@example.org", None)
    assert "Géricht's <order>" in letter.get_content()
    assert letter.get_content().count(f"https://akkad.example.org/campaigns/{campaign.pk}/") == 2


def test_a_mail_program_unsubscribes_with_one_post_and_no_cookie(mail, mailbox, browse, player, campaign):
    send_a_test(browse(player), mailbox)
    letter, program = mail.letters.pop(), Client(enforce_csrf_checks=True)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = link_in(re.fullmatch(r"\s*<(\S+)>", letter["List-Unsubscribe"])[1], "stop")
    assert (browse().get(link).status_code, Outlet.objects.count()) == (200, 1)
    notify(player, campaign, "Your order is wanted.")
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    work(minutes=2)
    assert (mail.letters, Outlet.objects.count()) == ([], 0)


@pytest.mark.parametrize("button", ["notices:test", "notices:forget"])
def test_a_tab_left_open_says_that_the_address_was_removed(mailbox, browse, player, button):
    press(browse(player), reverse("notices:forget", args=[mailbox.pk]))
    answer = press(browse(player), reverse(button, args=[mailbox.pk]))
    assert (answer.status_code, "That address has been removed" in answer.text) == (404, True)


def test_one_link_does_not_do_the_work_of_the_other(mailbox, confirmation, browse):
    assert browse().post(confirmation.replace("/confirm/", "/stop/")).status_code == 404


def test_a_digest_gathers_the_day_until_its_hour_in_the_readers_zone(mail, mailbox, browse, player, campaign):
    player.time_zone = "Asia/Tokyo"
    player.save()
    choose(browse(player), digest_hour=8)
    with time_machine.travel(timezone.now().replace(hour=12, minute=0) + timedelta(days=1)):  # 21:00 there
        for text, minutes in (("First.", 2), ("Second.", 659)):
            notify(player, campaign, text)
            work(minutes=minutes)
        assert mail.letters == []
        work(hours=11)
    assert [letter["Subject"] for letter in mail.letters] == ["The Hellions of Gir: First. (and 1 more)"]


def test_the_warning_of_a_deadline_does_not_wait_for_the_digest(mail, mailbox, browse, player, campaign):
    choose(browse(player), digest_hour=(timezone.now().hour + 12) % 24)
    tell(campaign.pk, [Notice(user=player, kind=Kind.DEADLINE, text="Soon.", url="/")], by=None)
    work(minutes=2)
    assert [letter["Subject"] for letter in mail.letters] == ["The Hellions of Gir: Soon."]


@pytest.mark.parametrize(("zone", "named"), [("", "UTC"), ("America/New_York", "America/New York")])
def test_the_settings_say_by_which_clock_a_digest_comes(mailbox, browse, player, zone, named):
    player.time_zone = zone
    player.save()
    choose(client := browse(player), digest_hour=18)
    page = client.get("/notices/settings/").text
    assert f"Email comes daily at 18:00, {named} time." in page
    assert ("until you save a time zone below" in page) == (not zone)


def test_a_digest_keeps_its_hour_when_the_clocks_change(player):
    player.time_zone = "Europe/London"
    due = Mail().due(Outlet(user=player, data={"digest_hour": 8}), datetime(2027, 3, 27, 9, tzinfo=UTC))
    assert due == datetime(2027, 3, 28, 7, tzinfo=UTC)


def test_leaving_the_digest_sends_what_waited_for_it(mail, mailbox, browse, player, campaign):
    choose(browse(player), digest_hour=(timezone.now().hour + 12) % 24)
    notify(player, campaign, "Your order is wanted.")
    work(minutes=2)
    assert mail.letters == []
    choose(browse(player))
    work(minutes=3)
    assert len(mail.letters) == 1


def test_a_refused_letter_is_shown_to_its_owner_and_tried_again(mail, mailbox, browse, player, campaign):
    mail.refusals = ["451 Try later"] * 3
    notify(player, campaign, "Your order is wanted.")
    for minutes in (2, 3, 5):
        work(minutes=minutes)
    assert (mail.letters, "error 451" in browse(player).get("/notices/settings/").text) == ([], True)
    work(minutes=8)
    assert len(mail.letters) == 1


@pytest.mark.parametrize("typed", [" scribe@Example.ORG ", "A Scribe <scribe@example.org>"])
def test_an_address_is_read_as_people_paste_it(mail, browse, player, typed):
    choose(browse(player), typed)
    assert Outlet.objects.get().address == "scribe@example.org"


@pytest.mark.parametrize("typed", ["", "scribe", "a@example.org, b@example.org", "a@example.org\nBcc: b"])
def test_anything_but_one_address_is_refused_and_the_old_one_stays(mailbox, browse, player, typed):
    assert choose(browse(player), typed).text == "Give one address, like you@example.org."
    assert Outlet.objects.get() == mailbox


def test_an_eleventh_confirmation_in_a_day_is_refused(mail, browse, player):
    client = browse(player)
    assert [choose(client).status_code for _ in range(11)] == [302] * 10 + [409]


def test_a_site_without_a_mail_server_says_so(browse, player):
    assert "This site sends no email" in browse(player).get("/notices/settings/").text
    assert (choose(browse(player)).status_code, Outlet.objects.count()) == (409, 0)


@pytest.mark.parametrize(
    ("chosen", "device", "kept"),
    [("", "Asia/Tokyo", "Asia/Tokyo"), ("UTC", "Asia/Tokyo", "UTC"), ("", "Mars/Olympus", ""), ("", "", "")],
)
def test_saving_an_address_takes_the_devices_zone_unless_one_is_chosen(
    mail, browse, player, chosen, device, kept
):
    player.time_zone = chosen
    player.save()
    press(client := browse(player), "/notices/mail/", address="scribe@example.org", device_zone=device)
    page = client.get("/notices/settings/").text
    player.refresh_from_db()
    assert (player.time_zone, "Your time zone is now Asia/Tokyo" in page) == (kept, kept != chosen)
