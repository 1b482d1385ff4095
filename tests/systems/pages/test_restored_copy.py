"""A campaign that is restored beside its original."""

import pytest
from django.urls import reverse

from campaigns.models import Claim
from sheets.models import Party
from tests.battles.test_recruits import restored
from tests.company import press


@pytest.fixture
def kidou(table_of):
    """Rukia has points to spend, and news of an undo."""
    table = table_of("kidou")
    table.award(xp="100")
    table.award(hp="-3")
    table.undo()
    return table


def errands_after_claiming(client):
    press(client, reverse("portable:claim", args=[Claim.objects.get().token]))
    return [errand.sentence for errand in client.get("/").context["errands"]]


def test_it_is_named_as_a_copy_only_for_someone_who_has_the_original(kidou, gm, stranger):
    names = [restored(kidou.campaign, user).party.name for user in (gm, gm, stranger)]
    assert names == ["The Hellions of Gir (copy)", "The Hellions of Gir (copy 2)", "The Hellions of Gir"]


def test_the_longest_name_makes_room(kidou, gm):
    Party.objects.update(name="x" * 80)
    assert restored(kidou.campaign, gm).party.name == "x" * 73 + " (copy)"


def test_news_comes_once_and_each_errand_names_its_campaign(kidou, gm):
    restored(kidou.campaign, gm)
    points = "Rukia has 2 level points and 1 skill point to spend."
    assert errands_after_claiming(kidou.player) == [
        "The Hellions of Gir: Rukia's sheet was changed by gm. Undone: Rukia loses 3 HP (35/38).",
        f"The Hellions of Gir: {points}",
        f"The Hellions of Gir (copy): {points}",
    ]


def test_news_moves_with_a_campaign_whose_original_is_put_away(kidou, gm):
    restored(kidou.campaign, gm)
    Party.objects.filter(pk=kidou.campaign.pk).update(archived=True)
    assert errands_after_claiming(kidou.player)[0].startswith("Rukia's sheet was changed by gm.")
