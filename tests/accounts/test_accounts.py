from copy import deepcopy

import pytest
from django.test import Client
from django.urls import reverse

from akkad.accounts.models import Token, User
from sheets.models import Sheet
from tests.cast import PASSWORD, account
from tests.company import fresh, once

SIGN_IN, SIGN_UP = reverse("accounts:sign_in"), reverse("accounts:sign_up")


def sign_up(client, name, password=PASSWORD, query=""):
    return client.post(SIGN_UP + query, {"username": name, "password1": password, "password2": password})


def sign_in(client, name, password=PASSWORD, **more):
    return client.post(SIGN_IN, {"username": name, "password": password}, **more)


def test_a_forum_name_with_spaces_signs_up_and_goes_on_to_where_it_was_headed(browse):
    assert sign_up(browse(), " Lady  of Ur ", query="?next=/build/").url == "/build/"
    assert User.objects.get().username == "Lady of Ur"


def test_signing_up_never_leads_off_the_site(browse):
    assert sign_up(browse(), "wanderer", query="?next=//example.org/").url == "/"


def test_a_name_is_taken_in_every_letter_case(browse, player):
    assert "has that name already" in sign_up(browse(), "PLAYER", "another password").text


def test_a_common_password_is_refused(browse):
    assert "too common" in sign_up(browse(), "newcomer", "password1").text


@pytest.mark.parametrize("typed", ["player", "Player", " PLAYER "])
def test_a_name_signs_in_however_the_phone_typed_it(browse, player, typed):
    assert sign_in(browse(), typed).url == "/"


def test_five_wrong_passwords_lock_that_name_at_that_address_only(browse, player, gm):
    for name in ("player", "Player", "PLAYER", "player", "player"):
        sign_in(browse(), name, "wrong")
    locked = sign_in(browse(), "player")
    assert (locked.status_code, "Wait 15 minutes" in locked.text) == (429, True)
    assert sign_in(browse(), "gm").status_code == 302
    assert sign_in(browse(), "player", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_forwarded_address_counts_only_behind_a_proxy(browse, settings):
    settings.AKKAD_API_RATE = "1/h"

    def call(forwarded):
        return browse().get("/api/v1/catalogue", headers={"X-Forwarded-For": forwarded}).status_code

    assert [call("127.0.0.2"), call("127.0.0.3")] == [200, 429]
    settings.AKKAD_PROXIES = 1
    assert [call("127.0.0.2"), call("127.0.0.3"), call("127.0.0.9, 127.0.0.3")] == [200, 200, 429]


def test_a_new_password_signs_other_devices_out(browse, player):
    here, there, url = browse(player), browse(player), reverse("accounts:password")
    here.post(url, {"old_password": PASSWORD, "new_password1": "reed stylus", "new_password2": "reed stylus"})
    assert (here.get(url).status_code, there.get(url).status_code) == (200, 302)


def test_a_plain_form_sent_while_signed_out_keeps_what_was_typed(browse):
    response = browse().post(reverse("campaigns:new"), {"name": 'The "Hellions"'})
    assert response.status_code == 401
    assert 'name="name" value="The &quot;Hellions&quot;"' in response.text


def test_one_click_sign_in_exists_in_the_demo_only(browse, gm, settings):
    url = reverse("accounts:demo")
    assert browse().post(url, {"who": "gm"}).status_code == 404
    assert "Be the GM" not in browse().get("/").text
    settings.AKKAD_DEMO = True
    assert "Well met, gm" in browse().post(url, {"who": "gm"}, follow=True).text


def start_a_draft(client):
    client.post(reverse("sheets:start"), once())
    return Sheet.objects.latest("pk")


def unanswered(client, send):
    """The server acts, and the browser never hears of it."""
    before = deepcopy(client.cookies)
    send()
    client.cookies = before


@pytest.mark.parametrize("door", [sign_up, sign_in])
def test_a_way_in_taken_twice_with_no_first_answer_gives_one_account_with_its_draft(browse, door):
    if door is sign_in:
        account("newcomer")
    visitor = browse()
    sheet = start_a_draft(visitor)
    unanswered(visitor, lambda: door(visitor, "newcomer"))
    assert door(visitor, "newcomer").url == "/"
    assert visitor.get(reverse("sheets:builder", args=[sheet.pk])).status_code == 200
    assert fresh(sheet).owner == User.objects.get()


def test_a_sign_up_sent_again_with_the_token_that_the_first_outdated_goes_on(db):
    client = Client(enforce_csrf_checks=True)
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    form["csrfmiddlewaretoken"] = client.get(SIGN_UP).cookies["csrftoken"].value
    assert [client.post(f"{SIGN_UP}?next=/build/", form).url for _ in range(2)] == ["/build/"] * 2


def test_signing_up_is_no_way_round_the_lockout(browse, player):
    for _ in range(5):
        sign_up(browse(), "player", "a wrong guess")
    assert sign_up(browse(), "player").status_code == 429


def test_a_new_password_revokes_tokens_and_says_so(browse, player):
    Token.objects.create(user=player, name="bot", digest="0")
    form = {"old_password": PASSWORD, "new_password1": "reed stylus", "new_password2": "reed stylus"}
    assert "revoked 1 token" in browse(player).post(reverse("accounts:password"), form, follow=True).text
    assert not Token.objects.exists()


def test_a_token_asked_for_twice_is_made_once(browse, player):
    for _ in range(2):
        browse(player).post(reverse("accounts:tokens"), {"name": "bot"})
    assert Token.objects.count() == 1
