"""A form that the page sends again, with the same key, because its answer was lost."""

import pytest
from django.urls import reverse

from akkad.accounts.models import Receipt
from campaigns.review import approval
from tests.characters import GERICHT
from tests.company import draft, fresh, seat


@pytest.fixture
def waiting(player, campaign):
    return approval.submit(seat(player, campaign), draft(player, GERICHT, campaign).pk)


def send(client, route, sheet, key="first", **fields):
    headers = {"HX-Request": "true", "Idempotency-Key": key}
    return client.post(reverse(route, args=[sheet.pk]), fields, headers=headers)


def test_a_repeat_gets_the_first_answer_and_its_notice_and_does_nothing(browse, player, campaign, waiting):
    first = send(browse(player), "campaigns:withdraw", waiting)
    approval.submit(seat(player, campaign), waiting.pk)
    client = browse(player)
    assert send(client, "campaigns:withdraw", waiting).url == first.url
    assert client.get(first.url).text.count("is a private draft again") == 1
    assert fresh(waiting).status == "submitted"


def test_a_repeat_leaves_the_page_if_the_first_did(browse, gm, campaign, waiting):
    form = {"version": waiting.version, "comment": "Again."}
    answers = [send(browse(gm), "campaigns:review", waiting, **form) for _ in range(2)]
    assert [answer["HX-Redirect"] for answer in answers] == [campaign.get_absolute_url()] * 2


def test_a_refused_form_may_be_sent_again(browse, gm, waiting):
    assert send(browse(gm), "campaigns:review", waiting, version=waiting.version).status_code == 409
    send(browse(gm), "campaigns:review", waiting, version=waiting.version, comment="Again.")
    assert fresh(waiting).status == "returned"


def test_a_repeat_is_told_to_wait_while_the_first_is_at_work(browse, player, waiting):
    send(browse(player), "campaigns:withdraw", waiting)
    Receipt.objects.update(location="")
    assert send(browse(player), "campaigns:withdraw", waiting).status_code == 503


def test_a_key_gives_nobody_else_the_answer(browse, player, stranger, waiting):
    send(browse(player), "campaigns:withdraw", waiting)
    assert send(browse(stranger), "campaigns:withdraw", waiting).status_code == 404
