from django.urls import reverse

from akkad.accounts.models import User
from campaigns.battles.play.ending import end
from campaigns.battles.play.table import playing
from campaigns.members import membership
from sheets.models import Party, Sheet
from sheets.sharing import set_shared
from tests.battles.war import begin, url
from tests.cast import PASSWORD
from tests.characters import ENHEDU
from tests.company import acting, award, draft, fresh, press, seat


def delete(browse, user, password=PASSWORD):
    return press(browse(user), reverse("portable:account"), password=password)


def test_a_players_download_has_their_sheets_and_nobody_elses(browse, player, campaign, gericht, alicia):
    draft(player, ENHEDU)
    response = browse(player).get(reverse("portable:own_data"))
    assert [sheet["name"] for sheet in response.json()["sheets.sheet"]] == ["Gericht", "Enhedu"]
    assert player.password not in response.text


def test_deleting_an_account_needs_its_password(browse, player):
    assert (delete(browse, player, "guess").status_code, User.objects.count()) == (409, 1)


def test_a_deleted_players_character_and_history_stay_and_can_be_handed_on(
    browse, gm, player, teammate, campaign, gericht
):
    draft(player, ENHEDU, campaign)
    award(gm, campaign, gericht, xp=130)
    delete(browse, player)
    assert (fresh(gericht).owner, fresh(gericht).status, Sheet.objects.filter(name="Enhedu").count()) == (
        None,
        "benched",
        0,
    )
    assert "gains 130 XP" in browse(teammate).get(reverse("campaigns:history", args=[gericht.pk])).text
    press(browse(gm), reverse("portable:assign", args=[gericht.pk]), member=seat(teammate, campaign).pk)
    assert fresh(gericht).owner == teammate


def test_the_only_gm_hands_over_or_archives_first(browse, gm, campaign):
    assert "only GM of The Hellions of Gir" in delete(browse, gm).text
    with acting(gm, campaign) as ledger:
        membership.set_archived(ledger, True)
    delete(browse, gm)
    assert (User.objects.filter(username="gm").count(), Party.objects.count()) == (0, 1)


def test_a_campaign_with_nobody_else_goes_with_the_account(
    browse, gm, player, teammate, campaign, intermission
):
    for user in (player, teammate, gm):
        delete(browse, user)
    assert (Party.objects.count(), Sheet.objects.count()) == (0, 0)


def test_a_deleted_accounts_share_link_dies(browse, player, gericht):
    set_shared(gericht, True)
    link = reverse("sheets:shared", args=[fresh(gericht).share_token])
    assert browse().get(link).status_code == 200
    delete(browse, player)
    assert browse().get(link).status_code == 404


def test_a_character_in_a_battle_is_benched_too_and_the_battle_still_ends(
    browse, gm, player, campaign, chapter, gericht
):
    battle = begin(gm, campaign, gericht)
    delete(browse, player)
    assert (fresh(gericht).status, fresh(gericht).engaged) == ("benched", True)
    assert browse(gm).get(url(battle)).status_code == 200
    with playing(seat(gm, campaign), battle.number) as table:
        end(table)
    assert (fresh(gericht).status, fresh(gericht).engaged) == ("benched", False)
