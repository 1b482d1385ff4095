"""What a restored campaign keeps for each of its people."""

import pytest
from django.urls import reverse

from akkad.rules.catalogue import Trait
from campaigns.house_rules import amendments
from campaigns.members import membership
from campaigns.models import Campaign, Claim
from campaigns.review import approval
from sheets.models import Sheet, Status
from tests.characters import ENHEDU
from tests.company import acting, award, draft, press, seat
from tests.portable.test_campaign_file import packed


@pytest.fixture
def move(campaign, restore):
    def moved():
        first = packed(campaign)
        restore(first)
        copy = Campaign.objects.exclude(pk=campaign.pk).get()
        assert packed(copy) == first
        return copy

    return moved


def take_up(browse, user):
    token = Claim.objects.filter(player=user.username).earliest("pk").token
    assert browse(user).get(reverse("portable:claim", args=[token])).status_code == 200
    press(browse(user), reverse("portable:claim", args=[token]))


@pytest.fixture
def shala(player, campaign):
    sheet = draft(player, ENHEDU, campaign, name="Shala")
    return approval.submit(seat(player, campaign), sheet.pk)


def test_a_character_that_was_sent_back_comes_with_its_comment(browse, gm, player, campaign, shala, move):
    approval.send_back(seat(gm, campaign), shala.pk, shala.version, "Fewer spells, please.")
    copy = move().party.sheets.get(name="Shala")
    take_up(browse, player)
    assert copy.status == Status.RETURNED
    assert "Fewer spells, please." in browse(player).get(reverse("campaigns:sent_back", args=[copy.pk])).text


def test_an_open_rebuild_comes_too(browse, gm, player, gericht, move):
    press(browse(gm), reverse("campaigns:tools", args=[gericht.pk]), rebuild="1")
    sheets = move().party.sheets
    take_up(browse, player)
    rebuild = sheets.get(status=Status.DRAFT)
    assert (rebuild.rebuilds, rebuild.owner) == (sheets.get(status=Status.ACTIVE), player)


def test_a_player_with_only_a_proposal_gets_a_link_and_owns_it_again(
    browse, stranger, player, campaign, move
):
    amendments.propose(seat(player, campaign), Trait("Bronze Skin", "battle", "Hard."))
    copy = move()
    page = browse(stranger).get(reverse("portable:unclaimed", args=[copy.pk])).text
    assert "the proposal of Bronze Skin" in page
    take_up(browse, player)
    assert (copy.proposals.get().by, Claim.objects.count()) == (player, 0)
    assert "Bronze Skin" in browse(player).get(reverse("campaigns:rules", args=[copy.pk])).text


def test_a_member_who_was_removed_gets_no_link(gm, player, campaign, gericht, alicia, move):
    amendments.propose(seat(player, campaign), Trait("Bronze Skin", "battle", "Hard."))
    with acting(gm, campaign) as ledger:
        membership.remove(ledger, seat(player, campaign).pk)
    copy = move()
    assert list(Claim.objects.values_list("player", "sheet__name")) == [("teammate", "Alicia")]
    assert copy.party.sheets.get(name="Gericht").status == Status.BENCHED


def test_pages_name_the_player_who_has_not_claimed_yet(browse, stranger, gericht, shala, move):
    copy, gm = move(), browse(stranger)
    waiting = Sheet.objects.get(party=copy.pk, name="Shala")
    assert "from player<" in gm.get(copy.get_absolute_url()).text
    assert "Played by player<" in gm.get(reverse("campaigns:review", args=[waiting.pk])).text
    assert "player</span>" in gm.get(reverse("campaigns:roster", args=[copy.pk])).text


def test_the_dice_page_lists_the_rolls_whose_secret_stayed_behind(
    browse, gm, stranger, campaign, gericht, move
):
    award(gm, campaign, gericht, xp=100)
    copy, client = move(), browse(stranger)
    rolls = reverse("campaigns:rolls", args=[copy.pk, campaign.party.seal])
    page = client.get(reverse("campaigns:dice", args=[copy.pk])).text
    assert (rolls in page, "7 rolls" in page) == (True, True)
    assert "before this campaign was restored" in client.get(rolls).text


@pytest.mark.parametrize("route", ["campaigns:manage", "portable:unclaimed", "portable:restore"])
def test_the_screen_says_what_stays_behind(browse, gm, campaign, route):
    url = reverse(route, args=[] if route == "portable:restore" else [campaign.pk])
    assert "Drafts that their players have not submitted" in browse(gm).get(url).text
