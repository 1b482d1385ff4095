"""Maps know enemies by name."""

from uuid import uuid4

from django.urls import reverse

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.ready_maps import READY_MAPS
from campaigns.battles.maps.library import add_map, edit, step
from campaigns.battles.models import Battle, Foe, Map
from tests.battles.foes import own_foe
from tests.battles.war import state_of
from tests.company import press


def placed(row):
    return [each.enemy for each in Map.objects.get(pk=row.pk).plan.placements]


def test_a_copy_under_a_taken_name_gets_one_of_its_own_and_says_so(browse, gm, campaign):
    client, url = browse(gm), reverse("battles:new_enemy", args=[campaign.pk])
    for _ in range(2):
        press(client, url, name="bandits", level=12, VIT=40)
    assert [str(foe) for foe in Foe.objects.order_by("pk")] == ["bandits (level 12)", "bandits (level 12, 2)"]
    assert (
        "another enemy has the one you gave"
        in client.get(reverse("battles:bestiary", args=[campaign.pk])).text
    )


def test_a_ready_map_keeps_its_ready_enemies_beside_an_older_namesake(browse, gm, campaign, chapter, alicia):
    own_foe(campaign, "Bandit", like="warlord")
    key = next(key for key, ready in READY_MAPS.items() if "Bandit" in ready.text)
    press(
        browse(gm), f"{reverse('battles:start', args=[campaign.pk])}?map={key}", **{f"tile-{alicia.uid}": ""}
    )
    bandits = [unit for unit in state_of(Battle.objects.get()).units if unit.kind == "Bandit"]
    assert {unit.fighter.flags.boss for unit in bandits} == {False}


def test_a_new_name_reaches_the_maps_and_their_undo(browse, gm, campaign):
    foe = own_foe(campaign, "Ur-Lugal")
    row = add_map(campaign.pk, uuid4(), read_plan("Name: Pit\n@ . .\nEnemy A-2: ur lugal\nEnemy A-3: Bandit"))
    edit(row, uuid4(), "Empty", lambda plan: read_plan("Name: Pit\n@ . .\nEnemy A-2: Ur-Lugal"))
    url = reverse("battles:edit_enemy", args=[campaign.pk, foe.pk])
    press(browse(gm), url, name="Lugal-Zage", VIT=30, version=foe.version)
    assert placed(row) == ["Lugal-Zage"]
    step(row, uuid4(), Map.objects.get().version, back=True)
    assert placed(row) == ["Lugal-Zage", "Bandit"]
