"""Wounds pass between fights without a map, battles and the forecast."""

import re

import pytest
from django.urls import reverse

from akkad.rules.house_rules import HouseRules
from campaigns.battles.models import Battle
from tests.battles.test_field import BANDIT, Table
from tests.battles.war import begin, house, rule, state_of
from tests.characters import ENHEDU, GERICHT, gear
from tests.company import enlist, fresh, press


@pytest.fixture
def table(browse, gm, chapter):
    return Table(browse(gm), chapter)


def deploy(table, *sheets, **more):
    tiles = {f"tile-{sheet.uid}": "" for sheet in sheets}
    press(table.client, reverse("battles:start", args=[table.party.pk]), **tiles, **more)
    return Battle.objects.get()


@pytest.mark.parametrize(("form", "vit"), [({}, 5), ({"rested": "on"}, 20)])
def test_a_character_deploys_with_the_chapters_wounds_unless_rested(table, alicia, form, vit):
    table.set_vit(alicia.uid, 5)
    assert "5/20 VIT" in table.client.get(reverse("battles:start", args=[table.party.pk])).text
    assert state_of(deploy(table, alicia, **form)).unit(alicia.uid).fighter.vit == vit


def test_poison_goes_into_battle_without_an_extra_tick(table, alicia, gericht):
    table.load_dice(1, {"strike 1/status": 1})
    table.attack(gericht.uid, alicia.uid, distance=2)
    fighter = state_of(deploy(table, alicia)).unit(alicia.uid).fighter
    assert (fighter.vit, fighter.under("poison")) == (15, True)


def test_one_who_retreated_stays_behind_unless_sent_in(table, campaign, alicia, gericht):
    house(campaign, HouseRules(retreat=True))
    table.set_vit(alicia.uid, 0)
    page = table.client.get(reverse("battles:start", args=[campaign.pk])).text
    assert re.findall(r'value="out" *(selected)?', page) == ["selected", ""]
    assert state_of(deploy(table, alicia)).unit(alicia.uid).fighter.vit == 1


def test_a_battles_end_heals_the_wounds_from_before_it_and_its_undo_brings_them_back(table, alicia, gericht):
    table.set_vit(alicia.uid, 5)
    table.set_vit(gericht.uid, 6)
    battle = deploy(table, alicia)
    rule(table.client, battle, "end/")
    assert table.vits == {"Alicia": 20, "Gericht": 16}
    table.undo(fresh(battle).ending)
    assert table.vits == {"Alicia": 5, "Gericht": 6}


def test_the_forecast_has_a_running_battles_vit_statuses_and_foes_in_sight(
    table, browse, gm, player, campaign, alicia
):
    text = "Fog: 3\n@ . . . . . . .\nEnemy A-2: Bandit, hold\nEnemy A-8: Archer, hold, called Lurker"
    battle = begin(gm, campaign, alicia, text=text)
    rule(table.client, battle, "overrule/?kind=vit", unit=alicia.uid, vit=3)
    rule(table.client, battle, "overrule/?kind=status", unit=alicia.uid, change="+Blinded")
    page = browse(player).get(reverse("battles:forecast"), {"campaign": campaign.pk})
    attacker, defender = page.context["setup"].engagement().fighters
    assert (attacker.vit, attacker.under("blind"), defender.name) == (3, True, "Bandit")
    assert "Lurker" not in page.text
    assert "Lurker" in table.client.get(reverse("battles:forecast")).text


def test_the_headers_forecast_link_opens_this_campaign(browse, player, campaign, alicia):
    link = f'href="{reverse("battles:forecast")}?campaign={campaign.pk}">Forecast'
    for url in (
        campaign.get_absolute_url(),
        alicia.get_absolute_url(),
        reverse("battles:bestiary", args=[campaign.pk]),
    ):
        assert link in browse(player).get(url).text


def test_a_support_spell_is_cast_from_the_page_and_undone(table, campaign, player, alicia):
    priest = enlist(player, ENHEDU | {"gear": gear("Bulwark*")}, campaign)
    table.do(
        "cast", **{"cast-spell": f"{priest.uid} {priest.character.gear[0].id}", "cast-targets": alicia.uid}
    )
    assert table.last.details[:2] == ["Alicia is now under Bulwark (DEF +5).", "Enhedu earns 20 XP."]
    assert (fresh(priest).character.xp, fresh(priest).character.gear[0].condition) == (20, 5)
    table.undo(table.last)
    assert "Bulwark (DEF" not in table.client.get(table.url("field_panel")).text


def test_an_area_spell_strikes_each_ticked_and_wears_once(table, campaign, player):
    mystic = enlist(player, GERICHT | {"gear": gear("Scorch*")}, campaign)
    table.bring(how_many=2)
    both = [BANDIT, "enemy-2"]
    table.load_dice(1, {f"{unit}/strike 1/hit": 80 for unit in both} | {"practice/Quick Learner": 100})
    spell = f"{mystic.uid} {mystic.character.gear[0].id}"
    table.do("cast", **{"cast-spell": spell, "cast-targets": both, "cast-on-enemy-2": "fort"})
    assert table.vits == {"Gericht": 16, "Bandit A": 18, "Bandit B": 24}  # 5 MND + 2 - 1 for rank D
    assert (fresh(mystic).character.xp, fresh(mystic).character.gear[0].condition) == (6, 14)


def test_a_wait_that_is_only_ticked_is_not_kept_and_one_that_is_made_is(table, campaign, player):
    guard = enlist(player, ENHEDU | {"traits": ["Unyielding", "Miracle"]}, campaign)
    table.bring()
    table.load_dice(1, {"strike 1/hit": 100})
    table.load_dice(2, {"strike 1/hit": 100})
    table.attack(BANDIT, guard.uid, **{"d-waited": "on"})
    assert "Unyielding (" not in table.client.get(table.url("field_panel")).text
    table.do("wait", **{"wait-units": guard.uid})
    table.attack(BANDIT, guard.uid, **{"d-waited": "on"})
    assert table.client.get(table.url("field_panel")).text.count("Unyielding (DEF +5)") == 1


def test_the_chosen_spell_is_described_with_the_targets_that_it_can_take(table, campaign, player, alicia):
    enlist(player, ENHEDU | {"gear": gear("Protection*")}, campaign)
    table.bring()
    page = table.client.get(table.url("field")).text
    assert "Range 1–3: you judge" in page
    assert re.findall(r'name="cast-targets" value="(.+?)"', page) == [alicia.uid]
