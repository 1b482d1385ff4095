"""What a campaign's front page says of its battle."""

from django.urls import reverse

from campaigns.notices.models import Outlet


def test_camp_leads_to_the_running_battle_and_to_the_orders_owed_in_it(war):
    camp, errands = war.campaign.get_absolute_url(), reverse("battles:errands")
    assert "Start a battle</a>" in war.gm.get(camp).text
    assert "battle</a>" not in war.player.get(camp).text
    war.begin()
    for client in (war.gm, war.player):
        page = client.get(camp).text
        assert "Go to the battle</a>" in page
        assert "Start a battle</a>" not in page
        assert f'hx-get="{errands}?campaign={war.campaign.pk}"' in page
    assert "Gericht&#x27;s order is wanted" in war.player.get(errands, {"campaign": war.campaign.pk}).text
    assert not war.player.get(errands, {"campaign": war.campaign.pk + 1}).text.strip()


def test_camp_offers_notices_to_a_newcomer_until_they_have_a_channel(browse, player, campaign):
    client, offer = browse(player), "have notices sent to you"
    assert offer in client.get(campaign.get_absolute_url()).text
    Outlet.objects.create(user=player, channel="email", address="scribe@example.org")
    assert offer not in client.get(campaign.get_absolute_url()).text
