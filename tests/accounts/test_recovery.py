import re
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from akkad.accounts.models import Token, User
from campaigns.members.membership import set_inviting
from campaigns.models import Claim
from tests.accounts.test_accounts import SIGN_UP, sign_in, sign_up, start_a_draft, unanswered
from tests.cast import PASSWORD
from tests.company import fresh, seat
from tests.server import free_port

FORGOT, EMAIL = reverse("accounts:forgot"), reverse("accounts:email")
NEW = {"new_password1": "reed stylus", "new_password2": "reed stylus"}


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


def printed_link(*words):
    call_command(*words, stdout=(printed := StringIO()))
    return link_in(printed.getvalue())


@pytest.fixture
def mailing(settings, player):
    settings.AKKAD_SENDS_MAIL, settings.AKKAD_URL = True, urlsplit("https://akkad.example.org/")
    User.objects.filter(pk=player.pk).update(email="player@example.org")


def test_without_mail_the_page_says_to_ask_the_host_and_nobody_is_asked_for_an_address(browse):
    assert "Ask its host for a reset link" in browse().get(FORGOT).text
    assert 'name="email"' not in browse().get(SIGN_UP).text


def test_the_hosts_link_sets_a_password_once_and_signs_other_devices_out(browse, player):
    elsewhere, link = browse(player), printed_link("reset_link", "PLAYER")
    assert "Well met, player" in browse().post(link, NEW, follow=True).text
    assert browse().post(link, dict.fromkeys(NEW, "another password")).status_code == 404
    assert elsewhere.get(EMAIL).status_code == 302


def test_a_reset_lifts_the_lockout_that_led_to_it(browse, player):
    for _ in range(5):
        sign_in(browse(), "Player", "wrong")
    browse().post(printed_link("reset_link", "player"), NEW)
    assert sign_in(browse(), "player", "reed stylus").status_code == 302


def test_a_link_is_for_one_account_and_a_few_days(browse, player, gm, settings):
    link = printed_link("reset_link", "player")
    assert browse().get(link).status_code == 200
    assert browse().get(link.replace(f"reset/{player.pk}-", f"reset/{gm.pk}-")).status_code == 404
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "no longer works" in browse().get(link).text


def test_a_misspelt_name_gets_a_suggestion(player):
    with pytest.raises(CommandError, match="Did you mean player"):
        printed_link("reset_link", "playr")


@pytest.mark.parametrize("typed", ["Player", " PLAYER@example.org "])
def test_a_link_is_mailed_for_a_name_or_an_address(browse, mailing, mailoutbox, typed):
    browse().post(FORGOT, {"who": typed})
    [letter] = mailoutbox
    assert letter.to == ["player@example.org"]
    assert link_in(letter.body).startswith("https://akkad.example.org/accounts/reset/")
    assert browse().post(link_in(letter.body), NEW).url == "/"


@pytest.mark.parametrize("typed", ["nobody", "gm"])
def test_the_page_does_not_tell_who_has_an_address(browse, mailing, gm, mailoutbox, typed):
    assert "Look in your mail" in browse().post(FORGOT, {"who": typed}).text
    assert mailoutbox == []


def test_the_eleventh_letter_in_an_hour_is_refused(browse, mailing, mailoutbox):
    answers = [browse().post(FORGOT, {"who": "player"}) for _ in range(11)]
    assert (len(mailoutbox), "Too many links" in answers[-1].text) == (10, True)


def test_a_mail_server_that_is_down_is_logged_for_the_host(browse, mailing, settings, caplog):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert browse().post(FORGOT, {"who": "player"}).status_code == 200
    assert "check AKKAD_MAIL_URL" in caplog.text


def test_changing_the_address_takes_the_password(browse, mailing, player):
    for password, kept in (("wrong", "player@example.org"), (PASSWORD, "new@example.org")):
        browse(player).post(EMAIL, {"email": "new@example.org", "current_password": password})
        assert User.objects.get().email == kept


def test_an_address_is_optional_at_sign_up(browse, mailing):
    assert 'name="email"' in browse().get(SIGN_UP).text
    assert sign_up(browse(), "newcomer").status_code == 302


def test_by_invitation_only_a_live_link_lets_someone_sign_up(browse, gm, campaign, settings):
    settings.AKKAD_SIGN_UP = "invited"
    invited = f"?next={campaign.invitations.get().get_absolute_url()}"
    for query in ("", "?next=/build/", "?next=/join/guess/", "?next=/nowhere/"):
        assert "Sign-up is by invitation" in sign_up(browse(), "early", query=query).text
    assert sign_up(browse(), "welcome", query=invited).status_code == 302
    set_inviting(seat(gm, campaign), False)
    assert sign_up(browse(), "late", query=invited).status_code == 403
    assert not User.objects.filter(username__in=["early", "late"]).exists()


def test_the_link_that_claims_a_restored_character_is_an_invitation_too(browse, gericht, settings):
    settings.AKKAD_SIGN_UP = "invited"
    Claim.objects.create(sheet=gericht, player="returning", token="real")
    assert sign_up(browse(), "returning", query="?next=/claim/guess/").status_code == 403
    assert sign_up(browse(), "returning", query="?next=/claim/real/").status_code == 302


def test_the_host_makes_the_first_account(browse, settings):
    settings.AKKAD_SIGN_UP = "invited"
    browse().post(printed_link("add_user", "Lady", "of", "Ur"), NEW)
    assert sign_in(browse(), "lady of ur", "reed stylus").status_code == 302
    with pytest.raises(CommandError, match="has that name already"):
        printed_link("add_user", "LADY OF UR")


def test_a_link_sent_twice_with_no_first_answer_signs_in_with_the_draft(browse, player):
    visitor, link = browse(), printed_link("reset_link", "player")
    sheet = start_a_draft(visitor)
    unanswered(visitor, lambda: visitor.post(link, NEW))
    assert "Well met, player" in visitor.post(link, NEW, follow=True).text
    assert fresh(sheet).owner == player


def test_a_reset_revokes_tokens(browse, player):
    Token.objects.create(user=player, name="bot", digest="0")
    browse().post(printed_link("reset_link", "player"), NEW)
    assert not Token.objects.exists()


def test_a_dead_link_offers_a_new_one(browse):
    assert "I forgot my password" in browse().get(reverse("accounts:reset", args=["1-dead"])).text


@pytest.mark.parametrize(("door", "name"), [(sign_up, "newcomer"), (sign_in, "stranger")])
def test_an_invitation_waits_for_a_visitor_who_wanders_off(browse, campaign, stranger, settings, door, name):
    settings.AKKAD_SIGN_UP = "invited"
    visitor, link = browse(), campaign.invitations.get().get_absolute_url()
    visitor.get(link)
    sheet = start_a_draft(visitor)
    assert door(visitor, name).url == link
    visitor.post(link)
    assert (fresh(sheet).owner.username, fresh(sheet).party) == (name, campaign.party)
    assert visitor.cookies["invitation"].value == ""


def test_a_remembered_invitation_is_worth_nothing_once_revoked(browse, gm, campaign, settings):
    settings.AKKAD_SIGN_UP = "invited"
    visitor = browse()
    visitor.get(campaign.invitations.get().get_absolute_url())
    set_inviting(seat(gm, campaign), False)
    assert sign_up(visitor, "late").status_code == 403
