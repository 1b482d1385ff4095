from decimal import Decimal
from uuid import uuid4

import pytest
from django.urls import reverse

from akkad.rules.combat.fighter import NaturalWeapon
from akkad.rules.skirmish.acts import bring_on
from campaigns.battles.field.scene import Scene
from campaigns.battles.models import Foe
from tests.battles.foes import own_foe
from tests.company import acting, fresh, press

SCORPION = {
    "name": "Scorpion Man",
    "VIT": 30,
    "MGT": 8,
    "polearms": "C",
    "gear": ["bronze lance, Buckler", ""],
}


@pytest.fixture
def save(browse, gm, campaign):
    def post(url=None, **fields):
        return press(browse(gm), url or reverse("battles:new_enemy", args=[campaign.pk]), **SCORPION | fields)

    return post


def test_an_enemy_is_read_as_people_type_it(save):
    claws = {"natural_name": "Sting", "natural_might": 5, "natural_accuracy": "70%"}
    save(exp_rate="1,5", traits="riposte; rally spd", drops="vulnerary", monster="on", defense=2, **claws)
    enemy = Foe.objects.get().enemy
    assert [(piece.name, piece.equipped) for piece in enemy.character.gear] == [
        ("Bronze Lance", True),
        ("Buckler", True),
    ]
    assert list(map(str, enemy.character.traits)) == ["Riposte", "Rally (SPD)"]
    flags = enemy.flags
    assert (flags.exp_rate, flags.drops, flags.monster, flags.defense) == (
        Decimal("1.5"),
        ("Vulnerary (1)",),
        True,
        2,
    )
    assert flags.natural_weapon == NaturalWeapon("Sting", 5, 70)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"gear": "Lance"}, "Did you mean Bronze Lance"),
        ({"polearms": "E"}, "needs Polearms at rank D"),
        ({"traits": "Ripost"}, "Did you mean Riposte"),
        ({"exp_rate": "NaN"}, "Enter a number"),
        ({"VIT": 0}, "Enter 1 or more"),
        ({"natural_might": 3}, "A natural weapon needs this"),
    ],
)
def test_a_faulty_enemy_is_not_saved_and_the_page_says_why(save, fields, cause):
    assert cause in save(**fields).text
    assert not Foe.objects.exists()


def test_a_form_sent_twice_makes_one_enemy(save):
    once = str(uuid4())
    assert [save(once=once).status_code for _ in range(2)] == [200, 200]
    assert Foe.objects.count() == 1


def test_a_copy_starts_from_the_template_grown_to_the_level(browse, gm, campaign):
    page = browse(gm).get(reverse("battles:new_enemy", args=[campaign.pk]), {"copy": "bandit", "level": 11})
    assert [page.context["form"][name].value() for name in ("level", "VIT", "gear")] == [
        11,
        32,
        ["Bronze Battle Axe"],
    ]


def test_an_edit_never_overwrites_another(save, campaign):
    foe = own_foe(campaign)
    url = reverse("battles:edit_enemy", args=[campaign.pk, foe.pk])
    save(url, version=1)
    assert "has been edited" in save(url, version=1, name="Other").text
    assert str(fresh(foe)) == "Scorpion Man"


def test_a_removed_enemy_can_be_brought_back(browse, gm, campaign):
    client, foe = browse(gm), own_foe(campaign)
    url = reverse("battles:retire_enemy", args=[campaign.pk, foe.pk])
    assert "Bring back Ur-Lugal" in client.post(url, follow=True).text
    assert foe.key not in client.get(reverse("battles:forecast")).text
    client.post(url, {"restore": 1})
    assert foe.key in client.get(reverse("battles:forecast")).text


def test_players_read_an_entry_before_meeting_it_only_if_the_gm_shows_it(save, browse, player, campaign):
    save()
    save(name="Sand Viper", shown_early="on")
    page = browse(player).get(reverse("battles:bestiary", args=[campaign.pk])).text
    assert ("Scorpion Man" in page, "Sand Viper" in page) == (False, True)


def test_an_enemy_is_met_in_a_fight_without_a_map_too(browse, gm, player, campaign, chapter):
    foe = own_foe(campaign)
    with acting(gm, campaign) as ledger:
        scene = Scene(ledger, chapter.number)
        scene.record(bring_on(scene.skirmish, foe.enemy, 2))
    assert "Ur-Lugal" in browse(player).get(reverse("battles:bestiary", args=[campaign.pk])).text
