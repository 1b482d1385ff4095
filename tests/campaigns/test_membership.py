from django.urls import reverse

from campaigns.models import Campaign, Claim
from tests.characters import ALICIA
from tests.company import enlist, once, press, seat


def test_a_campaign_form_sent_twice_founds_one_campaign(browse, stranger):
    form = once(name="  The   Long March ", thread_url="forum.example/t/1")
    for _ in range(2):
        browse(stranger).post(reverse("campaigns:new"), form)
    campaign = Campaign.objects.get()
    assert (str(campaign), campaign.thread_url) == ("The Long March", "https://forum.example/t/1")
    assert seat(stranger, campaign).is_gm


def test_a_thread_link_cannot_be_a_script(browse, stranger):
    press(browse(stranger), reverse("campaigns:new"), name="March", thread_url="javascript:alert(1)")
    assert not Campaign.objects.exists()


def test_opening_an_invitation_joins_nobody_until_they_agree(browse, stranger, campaign):
    link = campaign.invitations.get().get_absolute_url()
    browse(stranger).get(link)
    assert not stranger.memberships.exists()
    browse(stranger).post(link)
    assert seat(stranger, campaign).role == "player"


def test_a_revoked_link_stays_dead_when_a_new_one_is_made(browse, gm, stranger, campaign):
    old = campaign.invitations.get().get_absolute_url()
    press(browse(gm), reverse("campaigns:invite", args=[campaign.pk]), revoke="1")
    press(browse(gm), reverse("campaigns:invite", args=[campaign.pk]))
    assert browse(stranger).post(old).status_code == 404
    assert (
        browse(stranger).post(campaign.invitations.get(revoked=False).get_absolute_url()).status_code == 302
    )


def test_there_may_be_several_gms_but_never_none(browse, gm, player, campaign):
    url = reverse("campaigns:role", args=[campaign.pk])
    assert "needs a GM" in press(browse(gm), url, member=seat(gm, campaign).pk, role="player").text
    press(browse(gm), url, member=seat(player, campaign).pk, role="gm")
    press(browse(gm), url, member=seat(gm, campaign).pk, role="player")
    assert (seat(gm, campaign).role, seat(player, campaign).role) == ("player", "gm")


def test_a_gm_may_play(gm, campaign):
    assert enlist(gm, ALICIA, campaign).status == "active"


def test_someone_who_is_removed_needs_a_new_link_and_their_return_is_logged(browse, gm, player, campaign):
    old = campaign.invitations.get().get_absolute_url()
    press(
        browse(gm),
        reverse("campaigns:role", args=[campaign.pk]),
        member=seat(player, campaign).pk,
        role="gone",
    )
    assert browse(player).post(old).status_code == 404
    for _ in range(2):
        browse(player).post(campaign.invitations.get(revoked=False).get_absolute_url())
    assert campaign.party.acts.filter(sentence="player joins the campaign.").count() == 1


def test_leaving_keeps_the_link(browse, player, campaign):
    press(browse(player), reverse("campaigns:leave", args=[campaign.pk]))
    assert not campaign.invitations.get().revoked


def test_a_claim_link_says_what_it_does_and_a_gm_is_asked_first(browse, gm, stranger, gericht):
    Claim.objects.create(sheet=gericht, player="returning", token="real")
    link = reverse("portable:claim", args=["real"])
    assert "Join the campaign and take this character" in browse(stranger).get(link).text
    page = browse(gm).get(link).text
    assert "Join the campaign" not in page
    assert """data-ask="Take returning's characters as your own?""" in page
