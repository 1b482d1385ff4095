from dataclasses import replace

import pytest
from django.urls import reverse

from akkad.rules.house_rules import HouseRules
from akkad.rules.rulebook import BOOK
from campaigns.battles.templatetags.odds import chance
from campaigns.house_rules.amendments import add_homebrew, set_house_rules
from sheets.models import Roll
from tests.characters import ALICIA, GERICHT
from tests.company import acting, draft
from tests.systems.pages.tables import found

LIVE = {"HX-Request": "true", "HX-Trigger": "setup"}


def look(client, headers=None, **fields):
    query = {name.replace("_", "-", 1) if name[1] == "_" else name: value for name, value in fields.items()}
    return client.get(reverse("battles:forecast"), query, headers=headers)


def numbers(page, side=0):
    odds = page.context["setup"].result.columns[side].prospect.odds
    return odds.hit, odds.damage, odds.crit


def test_a_visitor_gets_a_forecast_at_once(browse):
    assert '<b class="good">100%</b> that Bandit falls' in look(browse()).text


def test_a_players_own_character_comes_first_and_nothing_is_rolled(browse, teammate, gericht, alicia):
    page = look(browse(teammate))
    assert (numbers(page), numbers(page, 1)) == ((100, 13, 2), (31, 10, 0))
    assert not Roll.objects.exists()


def test_weapons_are_ranked_best_first(browse, player, gericht):
    assert [option.weapon for option in look(browse(player)).context["setup"].options] == ["Flame", "Seep"]


def test_a_campaigns_house_rules_and_homebrew_apply_inside_it_alone(browse, gm, campaign):
    with acting(gm, campaign) as ledger:
        set_house_rules(ledger, HouseRules(doubling_gap=20))
        add_homebrew(ledger, replace(BOOK.gear["Bronze Short Sword"], name="Star Blade", family="", might=9))
    typed = {"a_who": "typed", "a_VIT": 20, "a_SPD": 15, "a_blades": "C", "a_gear": "star blade"}
    prospect = look(browse(gm), **typed).context["setup"].result.columns[0].prospect
    assert (prospect.strikes, prospect.odds.damage) == (1, 9 + 1)
    assert "is not known" in look(browse(gm), campaign="none", **typed).text


def test_each_sides_chance_traits_are_listed_under_it(browse):
    typed = {"d_who": "typed", "d_VIT": 20, "d_LUK": 4, "d_traits": "Miracle, Riposte"}
    columns = look(browse(), **typed).context["setup"].result.columns
    assert [column.traits for column in columns] == [[("Alacrity", 1 + 3 + 5)], [("Miracle", 12)]]


def test_stats_can_be_typed_in(browse):
    typed = {"a_VIT": 20, "a_MGT": 6, "a_SKI": 6, "a_LUK": 3, "a_blades": "C", "a_gear": "iron short sword"}
    assert numbers(look(browse(), a_who="typed", d_terrain="fort", **typed)) == (88, 11, 2)


def test_typing_starts_from_the_fighter_that_was_shown(browse):
    page = look(browse(), LIVE, d_who="typed", d_shown="bandit")
    assert numbers(page, 1) == numbers(look(browse()), 1)
    assert 'value="Bronze Battle Axe"' in page.text


def test_another_fighter_does_not_inherit_the_last_ones_weapon_or_wounds(browse):
    page = look(browse(), LIVE, a_who="build-rider", a_shown="build-mystic", a_weapon="3", a_wounded_to="2")
    column = page.context["setup"].result.columns[0]
    assert (column.weapon, column.prospect.vit) == ("Bronze Lance", 21)


def test_an_enemy_can_be_met_at_any_level(browse):
    assert look(browse(), d_at_level=11).context["setup"].result.columns[1].prospect.vit == 32


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"distance": 4}, "Out of range"),
        ({"distance": "far"}, "not a whole number"),
        ({"a_terrain": "wall"}, "impassable"),
        ({"d_wounded_to": 99}, "at most 24 VIT"),
        ({"a_weapon": "9"}, "not open to you"),
        ({"a_who": "typed", "a_VIT": 5, "a_gear": "Flaem"}, "Did you mean Flame"),
    ],
)
def test_what_cannot_be_forecast_says_why(browse, fields, cause):
    assert cause in look(browse(), LIVE, **fields).text


def test_other_peoples_sheets_and_campaigns_are_out_of_reach(browse, stranger, campaign, gericht):
    assert "Gericht" not in look(browse(stranger), a_who=gericht.uid).text
    assert look(browse(stranger), campaign=campaign.pk).status_code == 404
    assert "/sign-in/" in look(browse(), campaign=campaign.pk)["Location"]


def test_the_builder_shows_how_a_draft_fares(browse, player):
    page = browse(player).get(reverse("battles:fares", args=[draft(player, ALICIA).pk]))
    assert "Deals <b>24</b> of 24 VIT; kills 100%" in page.text


@pytest.mark.parametrize("stats", [{}, {"VIT": 0}])
def test_an_unfinished_draft_fares_without_a_fault(browse, player, stats):
    sheet = draft(player, GERICHT, gear=["Nothing Known"], traits=["Nor This"], stats=stats)
    assert "nothing to attack with" in browse(player).get(reverse("battles:fares", args=[sheet.pk])).text


def test_only_certainty_reads_as_certain():
    assert [chance(p) for p in (0, 0.00001, 0.3038, 0.99999, 1)] == ["0%", "<0.1%", "30.4%", ">99.9%", "100%"]


def test_a_campaign_of_another_game_is_neither_offered_nor_chosen(browse, gm, stranger, campaign):
    other = found(gm, "kidou")
    page = look(browse(gm))
    assert [seat.party_id for seat in page.context["seats"]] == [campaign.pk]
    assert page.context["member"].party_id == campaign.pk
    asked = look(browse(gm), campaign=other.pk)
    assert (asked.status_code, "the game here is Kidou" in asked.text) == (404, True)
    assert "Kidou" not in look(browse(stranger), campaign=other.pk).text
    assert {look(browse(gm), campaign=junk).status_code for junk in ("x", "²", "9" * 5000)} == {404}
