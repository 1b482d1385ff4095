"""Each editing form, open on two devices."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import pytest
from django.urls import reverse

from akkad.rules.battle.map_text import write_plan
from campaigns.battles.models import Foe, Map
from shop import counter
from shop.stock import Stock
from tests.battles.foes import own_foe
from tests.battles.maps import toll_house
from tests.campaigns.test_house_rules import KHOPESH, book
from tests.characters import GERICHT
from tests.company import acting, award, enlist, fresh, press
from tests.open_form import OpenForm, is_clash


@dataclass
class Page:
    url: str
    fields: tuple[str, str]  # two that take a number
    stored: Callable[[], tuple]


def at(route, *args):
    return reverse(route, args=args)


@pytest.fixture
def page_of(browse, gm, player, campaign, chapter):
    pk = campaign.pk

    def house_rules():
        rates = attrgetter("house.sell_rate", "house.repair_rate")
        return Page(
            at("campaigns:house_rules", pk), ("sell_rate", "repair_rate"), lambda: rates(book(campaign))
        )

    def terms():
        def stored():
            return Stock(pk).listed["Torch"].price, Stock(pk).listed["Torch"].left

        return Page(at("shop:terms", pk), ("price:Torch", "left:Torch"), stored)

    def details():
        words = attrgetter("party.name", "description")
        return Page(at("campaigns:details", pk), ("name", "description"), lambda: words(fresh(campaign)))

    def edit_chapter():
        words = attrgetter("title", "summary")
        return Page(at("campaigns:edit_chapter", pk, 1), ("title", "summary"), lambda: words(fresh(chapter)))

    def homebrew():
        press(browse(gm), f"{at('campaigns:new_homebrew', pk)}?kind=weapon", **KHOPESH)
        url, numbers = f"{at('campaigns:edit_homebrew', pk)}?name=Khopesh", attrgetter("might", "crit")
        return Page(url, ("might", "crit"), lambda: numbers(book(campaign).gear["Khopesh"]))

    def correction():
        sheet, numbers = enlist(player, GERICHT, campaign), attrgetter("xp", "aurums")
        return Page(
            at("campaigns:correct", sheet.pk), ("xp", "aurums"), lambda: numbers(fresh(sheet).character)
        )

    def enemy():
        foe, numbers = own_foe(campaign), attrgetter("enemy.character.level", "enemy.flags.defense")
        return Page(at("battles:edit_enemy", pk, foe.pk), ("level", "defense"), lambda: numbers(fresh(foe)))

    def map_settings():
        row, numbers = toll_house(campaign), attrgetter("plan.ground.width", "plan.objective")
        return Page(
            at("battles:map_settings", pk, row.pk), ("width", "objective"), lambda: numbers(fresh(row))
        )

    pages = house_rules, terms, details, edit_chapter, homebrew, correction, enemy, map_settings
    return lambda name: next(page for page in pages if page.__name__ == name)()


every_page = pytest.mark.parametrize(
    "name",
    ["house_rules", "terms", "details", "edit_chapter", "homebrew", "correction", "enemy", "map_settings"],
)


def send(form, typed):
    return form.send(reason="To be fair.", **typed)


@every_page
def test_the_older_page_saves_only_what_it_changed(page_of, browse, gm, name):
    page = page_of(name)
    older, newer = (OpenForm(browse(gm), page.url) for _ in range(2))
    send(newer, {page.fields[0]: "21"})
    send(older, {page.fields[1]: "22"})
    assert [*map(int, page.stored())] == [21, 22]


@every_page
def test_a_true_clash_is_shown_and_then_settled(page_of, browse, gm, name):
    page = page_of(name)
    older, newer = (OpenForm(browse(gm), page.url) for _ in range(2))
    send(newer, {page.fields[0]: "21"})
    answer = send(older, {page.fields[0]: "23", page.fields[1]: "22"})
    assert (is_clash(answer), "<dd>21</dd>" in answer.text, int(page.stored()[0])) == (True, True, 21)
    older.send()
    assert [*map(int, page.stored())] == [23, 22]


def test_a_correction_keeps_the_pay_and_loot_that_came_meanwhile(browse, gm, campaign, gericht):
    form = OpenForm(browse(gm), at("campaigns:correct", gericht.pk))
    award(gm, campaign, gericht, aurums=100, loot=book(campaign).gear["Torch"])
    send(form, {"stat_LUK": "9"})
    after = fresh(gericht).character
    assert (after.stats["LUK"], after.aurums, after.gear[-1].name) == (9, 125, "Torch")


def test_a_correction_to_a_piece_that_was_sold_meanwhile_is_named(browse, gm, campaign, gericht):
    form, seep = OpenForm(browse(gm), at("campaigns:correct", gericht.pk)), gericht.character.gear[0].id
    with acting(gm, campaign) as ledger:
        counter.sell(ledger, gericht.pk, seep)
    assert "Seep (of 10)" in send(form, {f"condition_{seep}": "3", "xp": "7"}).text
    form.send()
    assert fresh(gericht).character.xp == 7


def test_a_correction_never_takes_the_trait_that_moved_into_anothers_place(browse, gm, gericht):
    older, newer = (OpenForm(browse(gm), at("campaigns:correct", gericht.pk)) for _ in range(2))
    send(newer, {"keep_0": []})
    assert is_clash(send(older, {"keep_0": [], "xp": "7"}))
    older.send()
    assert (fresh(gericht).character.traits, fresh(gericht).character.xp) == (gericht.character.traits[1:], 7)


def test_a_new_price_restocks_nothing_and_a_blank_lifts_the_limit(browse, gm, campaign, gericht):
    url = at("shop:terms", campaign.pk)
    send(OpenForm(browse(gm), url), {"price:Torch": "10", "left:Torch": "2"})
    form = OpenForm(browse(gm), url)
    with acting(gm, campaign) as ledger:
        counter.buy(ledger, gericht.pk, "Torch")
    send(form, {"price:Torch": "12"})
    assert str(Stock(campaign.pk).listed["Torch"]) == "12 Aurums, 1 in stock"
    send(OpenForm(browse(gm), url), {"left:Torch": ""})
    assert str(Stock(campaign.pk).listed["Torch"]) == "12 Aurums, unlimited"


def test_retiring_homebrew_saves_what_was_typed_with_it(page_of, browse, gm, campaign):
    OpenForm(browse(gm), page_of("homebrew").url).send(might="12", retired="yes")
    assert attrgetter("might", "retired")(book(campaign).gear["Khopesh"]) == (12, True)


def test_putting_an_enemys_gear_in_another_order_is_a_change(page_of, browse, gm):
    url = page_of("enemy").url
    for gear in ["Bronze Short Sword", "Buckler"], ["Buckler", "Bronze Short Sword"]:
        OpenForm(browse(gm), url).send(gear=gear)
        assert [piece.name for piece in Foe.objects.get().enemy.character.gear] == gear


def test_map_text_that_was_left_alone_undoes_no_later_change(page_of, browse, gm, campaign):
    settings = OpenForm(browse(gm), page_of("map_settings").url)
    older, edited = (
        OpenForm(browse(gm), at("battles:map_text", campaign.pk, Map.objects.get().pk)) for _ in range(2)
    )
    settings.send(objective="Hold the gate")
    assert "HX-Redirect" in older.send()
    assert is_clash(edited.send(text=". . .\n. . ."))
    assert "Hold the gate" in write_plan(Map.objects.get().plan)


def test_the_scavengers_finds_keep_a_change_made_elsewhere(browse, gm, player, campaign):
    enlist(player, GERICHT, campaign, traits=["Scavenger"])
    older, newer = (OpenForm(browse(gm), at("campaigns:intermission", campaign.pk)) for _ in range(2))
    newer.send(aurums="40")
    older.send(consumable="Torch")
    assert fresh(campaign).finds == {"aurums": 40, "equipment": "", "consumable": "Torch"}
