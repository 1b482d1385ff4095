"""The shading and the danger figure in the battle of 22 against 30, as first seen after a change."""

from akkad.rules.battle.orders import Order
from campaigns.battles.play.drafting import Draft
from tests.battles.war import attack, rule, to, url
from tests.bench.bench_battle import battle as battle


def test_selecting_a_unit_with_its_shading(browse, player, costs_at_most, battle):
    client, page = browse(player), url(battle, f"units/{battle.last.uid}/")
    assert len(client.get(f"{page}overlay/").json()["risks"]) > 40

    def select():
        client.get(page)
        return client.get(f"{page}overlay/")

    costs_at_most(15, "Selecting a unit, with the shading", select, 15)


def test_the_danger_of_a_tile_with_seven_attackers(browse, gm, player, costs_at_most, battle):
    rule(browse(gm), battle, "overrule/?kind=position", unit="e26", tile="P-27")
    order = Order(battle.last.uid, (to("P-26"), attack(battle.last, "e26")))
    client, page = browse(player), url(battle, f"units/{battle.last.uid}/peril/?{Draft(order).query}")
    assert client.get(page).text.count("data-light") >= 7
    costs_at_most(25, "The danger of a tile with seven attackers", lambda: client.get(page), 15)
