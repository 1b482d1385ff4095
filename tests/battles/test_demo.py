from django.core.management import call_command
from django.urls import reverse

from akkad.accounts.models import User
from campaigns.battles.models import Battle
from campaigns.models import Campaign
from tests.battles.war import state_of, url


def test_the_demo_has_a_battle_in_its_second_round_that_waits_for_the_visitor(settings, browse):
    settings.AKKAD_DEMO = True
    call_command("seed_demo")
    battle, client = Battle.objects.get(running=True), browse(User.objects.get(username="player"))
    assert (state_of(battle).round, state_of(battle).phase) == (2, "Company")
    assert "Ilu&#x27;s order is wanted" in client.get(reverse("battles:errands")).text
    assert "Swimming is five." in client.get(url(battle, "steps/1/")).text
    assert "my grandmother" in client.get(url(battle, "latest/")).text
    hellions = client.get(reverse("chronicle:contents", args=[Campaign.objects.earliest("pk").pk])).text
    assert "The ferries run again." in hellions
