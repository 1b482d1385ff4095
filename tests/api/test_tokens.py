import pytest
from django.urls import reverse

from akkad.accounts.models import Token
from tests.characters import ENHEDU
from tests.company import award, draft, press

TOKENS = reverse("accounts:tokens")


@pytest.fixture
def bot(browse, caller):
    def of(user):
        token = press(browse(user), TOKENS, name="Chat bot").context["made"]
        assert token not in str(Token.objects.values())
        return lambda path, **query: caller.get(
            f"/api/v1/{path}", query, headers={"Authorization": f"Bearer {token}"}
        )

    return of


def test_a_bot_finds_its_way_from_the_campaigns_to_a_sheet(bot, teammate, campaign, chapter, gericht):
    read = bot(teammate)
    assert read("campaigns").json() == {
        "campaigns": [{"id": campaign.pk, "name": "The Hellions of Gir", "role": "player", "archived": False}]
    }
    whole = read(f"campaigns/{campaign.pk}").json()
    assert (whole["chapters"][0]["title"], whole["sheets"][0]["player"]) == ("The Zagros Road", "player")
    assert read(f"sheets/{whole['sheets'][0]['id']}").json()["sheet"]["aurums"] == 25


def test_a_bot_follows_the_log_from_where_it_left_off(bot, gm, player, campaign, gericht):
    read = bot(player)
    last = read(f"campaigns/{campaign.pk}/log").json()["entries"][-1]["id"]
    award(gm, campaign, gericht, xp=100)
    [entry] = read(f"campaigns/{campaign.pk}/log", after=last).json()["entries"]
    assert (entry["sentence"], len(entry["rolls"])) == ("Gericht gains 100 XP and reaches level 2.", 7)


def test_a_token_sees_no_more_than_its_user(bot, gm, player, stranger, campaign, gericht):
    private = draft(player, ENHEDU, campaign)
    assert [bot(user)(f"sheets/{private.pk}").status_code for user in (player, gm)] == [200, 404]
    assert bot(stranger)(f"campaigns/{campaign.pk}/log").json()["detail"].startswith("There is no such thing")


def test_a_token_is_revoked_by_its_user_alone(bot, browse, player, teammate):
    read = bot(player)
    for user, status in ((teammate, 200), (player, 401)):
        press(browse(user), TOKENS, revoke=Token.objects.get().digest)
        assert read("sheets").status_code == status


def test_a_token_opens_no_page(browse, caller, player):
    token = press(browse(player), TOKENS, name="Chat bot").context["made"]
    assert caller.get(TOKENS, headers={"Authorization": f"Bearer {token}"}).status_code == 302


def test_an_id_too_large_to_exist_is_refused_in_json(bot, player):
    reply = bot(player)(f"sheets/{10**20}")
    assert (reply.status_code, reply.json()["errors"]) == (404, [])
