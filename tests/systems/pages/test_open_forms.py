"""No form of the other games overwrites what it did not show, or drops what was typed."""

import pytest

from tests.company import fresh
from tests.open_form import OpenForm, is_clash
from tests.systems.pages.tables import build, type_into

SWORD = {"name": "Sword", "notes": "Her father's.", "active": "on", "attack": "6", "chance": "2"}


@pytest.fixture
def realm(table_of):
    table = table_of("highrealm")
    table.change(table.gm, "grant", **SWORD)
    table.change(table.gm, "grant", name="Shield", active="on", defense="3")
    return table


def assets(table):
    return {asset.name: asset for asset in fresh(table.rukia).content.assets}


def change_form(table, query):
    url = table.sheet_url("systems:change")
    form = OpenForm(table.gm, f"{url}?{query}")
    form.url = url + form.url
    return form


def correction(table):
    form = OpenForm(table.gm, table.sheet_url("campaigns:correct"))
    form.fields["reason"] = "A slip."
    return form


def row_of(form, name):
    """What the names of that row's boxes begin with."""
    return next(key.removesuffix("name") for key, sent in form.fields.items() if sent == [name])


def remove(form, name):
    row = row_of(form, name)
    form.fields = {key: sent for key, sent in form.fields.items() if not key.startswith(row)}


@pytest.mark.parametrize(("query", "typed"), [("&name=Sword", {}), ("", {"name": "Sword"})])
def test_rewriting_one_number_of_an_item_keeps_the_others(realm, query, typed):
    change_form(realm, f"do=grant{query}").send(defense="1", **typed)
    sword = assets(realm)["Sword"]
    assert (sword.defense, sword.attack, sword.chance, sword.notes) == (1, 6, 2, "Her father's.")


def test_an_items_form_opens_on_it_and_stays_as_typed_for_a_new_name(realm):
    assert change_form(realm, "do=grant&name=sword").fields["attack"] == ["6"]
    assert realm.gm.get(f"{realm.sheet_url('systems:change')}?do=grant&reopen=1&name=Axe").status_code == 204


def test_an_item_given_a_new_name_is_a_copy_with_all_that_the_form_showed(realm):
    change_form(realm, "do=grant&name=Sword").send(name="Swords")
    assert {name: asset.attack for name, asset in assets(realm).items()} == {
        "Sword": 6,
        "Shield": 0,
        "Swords": 6,
    }


def test_an_item_put_away_meanwhile_stays_put_away(realm):
    form = change_form(realm, "do=grant&name=Sword")
    realm.change(realm.player, "ready", name="Sword")
    form.send(attack="7")
    assert (assets(realm)["Sword"].attack, assets(realm)["Sword"].active) == (7, False)


def test_a_stats_form_opens_on_its_score(table_of):
    assert change_form(table_of("roll-under"), "do=set-stat&stat=Mind").fields["score"] == ["6"]


def test_two_devices_each_change_one_pool(table_of):
    table = table_of("roll-under")
    first, second = change_form(table, "do=set-pools"), change_form(table, "do=set-pools")
    first.send(max_hp="25")
    second.send(max_mana="15")
    assert (table.state["max_hp"], table.state["max_mana"]) == (25, 15)


def test_a_correction_keeps_a_wound_taken_while_it_was_open(table):
    form = correction(table)
    table.award(hp="-5")
    form.send(**{"stats-0": "50"})
    assert (table.state["wounds"], next(iter(fresh(table.rukia).content.stats.values()))) == (5, 50)


def test_a_correction_keeps_rows_that_came_and_went_here_and_elsewhere(realm):
    form = correction(realm)
    realm.change(realm.player, "discard", name="Sword")
    realm.change(realm.gm, "grant", name="Ring")
    form.send(
        **{f"{row_of(form, 'Shield')}name": "Buckler", "assets-17-name": "Helm", "assets-17-defense": "2"}
    )
    assert {name: asset.defense for name, asset in assets(realm).items()} == {
        "Buckler": 3,
        "Ring": 0,
        "Helm": 2,
    }


def test_a_true_clash_in_a_correction_names_its_row_and_sending_again_settles_it(realm):
    realm.change(realm.gm, "grant", name="Ring")
    form = correction(realm)
    realm.change(realm.gm, "grant", **SWORD | {"attack": "8"})
    realm.change(realm.player, "discard", name="Ring")
    remove(form, "Shield")
    answer = form.send(**{f"{row_of(form, 'Sword')}attack": "9", "assets-17-name": "Helm"})
    assert (is_clash(answer), "Sword, Physical attack" in answer.text) == (True, True)
    assert assets(realm)["Sword"].attack == 8
    form.send()
    assert {name: asset.attack for name, asset in assets(realm).items()} == {"Sword": 9, "Helm": 0}


def test_a_box_that_cannot_be_read_is_marked_and_every_row_is_kept(realm):
    sheet = build(
        realm.teammate, realm.campaign, "Renji", **{"assets-1-name": "Mail", "assets-1-defense": "4"}
    )
    rows = {
        "assets-1-name": "Mail",
        "assets-1-defense": "four",
        "assets-2-name": "Cloak",
        "assets-2-attack": "1",
    }
    answer = type_into(realm.teammate, sheet, **rows, **{"assets-2-defense": "1d6", "assets-3-name": "Axe"})
    kept = [(asset.name, asset.attack, asset.defense) for asset in fresh(sheet).content.assets]
    assert kept == [("Mail", 0, 4), ("Cloak", 1, 0), ("Axe", 0, 0)]
    assert "Cloak, Defense: “1d6” is not a whole number." in answer.text
    assert 'data-box="assets-2-defense"' in answer.text
