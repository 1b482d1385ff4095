"""How a request finds the view for its game."""

from uuid import uuid4

import pytest
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.http import Http404, HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.views.decorators.http import require_POST

from sheets.access import member_of, view_sheet
from sheets.builder.autosave import own_draft
from sheets.routing import by_game, campaign_game, draft_game, every_game, sheet_game
from tests.characters import ENHEDU
from tests.company import draft
from tests.systems.pages.tables import build, found


def answering(words, fetch=member_of):
    def view(request, pk):
        fetch(request, pk)
        return HttpResponse(words)

    return view


@pytest.fixture
def asking(rf, player):
    def request_of(method="get"):
        request = getattr(rf, method)("/")
        request.user = player
        return request

    return request_of


@pytest.fixture
def kidou(gm, player):
    return found(gm, "kidou", player)


def test_a_route_that_says_nothing_of_games_is_akkads_alone(asking, campaign, kidou):
    view = answering("Here")
    assert view(asking(), pk=campaign.pk).text == "Here"
    with pytest.raises(Http404, match="the game here is Kidou"):
        view(asking(), pk=kidou.pk)


def test_opening_a_view_at_one_address_leaves_it_closed_at_another(asking, kidou):
    view = answering("Here")
    assert every_game(view)(asking(), pk=kidou.pk).text == "Here"
    with pytest.raises(Http404):
        view(asking(), pk=kidou.pk)


def test_each_of_two_views_keeps_its_own_decorators(asking, campaign, kidou):
    view = by_game(campaign_game, akkad=answering("Akkad"), others=require_POST(answering("Another")))
    assert view(asking(), pk=campaign.pk).text == "Akkad"
    assert view(asking(), pk=kidou.pk).status_code == 405
    assert view(asking("post"), pk=kidou.pk).text == "Another"


def test_two_views_that_the_middleware_would_treat_apart_cannot_share_an_address():
    with pytest.raises(ImproperlyConfigured, match="login_required"):
        by_game(campaign_game, akkad=login_not_required(answering("Akkad")), others=answering("Another"))


@pytest.mark.parametrize(
    ("played", "fetch"), [(campaign_game, member_of), (sheet_game, view_sheet), (draft_game, own_draft)]
)
def test_choosing_a_view_costs_no_query(asking, player, campaign, played, fetch):
    pk = campaign.pk if fetch is member_of else draft(player, ENHEDU, campaign).pk
    view, counts = answering("Here", fetch), []
    for routed in (view, by_game(played, akkad=view, others=view)):
        with CaptureQueriesContext(connection) as queries:
            routed(asking("post"), pk=pk)
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0


def test_another_games_builder_is_not_counted_as_a_write(browse, player, kidou, settings):
    client = browse(player)
    sheet = build(client, kidou)
    settings.AKKAD_WRITE_RATE = "1/m"
    fields = {"version": sheet.version, "tab": uuid4(), "name": "Renji"}
    answers = [client.post(reverse("sheets:builder", args=[sheet.pk]), fields) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302] * 3
