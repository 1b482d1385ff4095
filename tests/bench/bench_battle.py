"""22 against 30 on a map of 30 by 30, with the two lines close enough to fight."""

import pytest
from django.db import transaction

from tests.battles.war import begin, desk, give, to, url
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import enlist, fresh

KINDS = ["Bandit", "Spearman", "Archer", "Mystic", "Cutthroat", "Rider"]


def big_map():
    rows = [["f" if (row * 7 + column * 3) % 11 == 0 else "." for column in range(30)] for row in range(30)]
    enemies = [f"Enemy R-{n}: {KINDS[n % len(KINDS)]}, charge" for n in range(1, 31)]
    return "\n".join([*map(" ".join, rows), "Deploy L-5 to L-26", *enemies])


@pytest.fixture
def battle(browse, gm, player, campaign, chapter):
    """All but the last of the company have posted a step forward."""
    bases = [GERICHT, ALICIA, ENHEDU]
    company = [enlist(player, bases[n % 3], campaign, name=f"Recruit {n}") for n in range(22)]
    battle, client = begin(gm, campaign, *company, text=big_map()), browse(player)
    for column, sheet in enumerate(company[:-1], 5):
        assert give(client, battle, sheet, to(f"N-{column}")).status_code == 200
    battle.last = company[-1]
    return battle


@pytest.mark.parametrize("who", ["gm", "teammate"])
def test_the_battle_page(request, browse, costs_at_most, battle, who):
    client = browse(request.getfixturevalue(who))
    costs_at_most(10, f"The battle page, for the {who}", lambda: client.get(url(battle)))


def test_selecting_a_unit(browse, player, costs_at_most, battle):
    client, page = browse(player), url(battle, f"units/{battle.last.uid}/")
    assert "Tap a blue tile" in client.get(page).text
    costs_at_most(10, "Selecting a unit", lambda: client.get(page))


def test_a_poll_when_nothing_has_changed(browse, player, costs_at_most, battle):
    client, page = browse(player), url(battle, f"?pulse={fresh(battle).public_pulse}")
    assert client.get(page).status_code == 204
    costs_at_most(1.5, "A poll when nothing has changed", lambda: client.get(page), rounds=100)


def test_a_whole_phase(browse, gm, costs_at_most, battle):
    client = browse(gm)
    desk(client, battle)

    def suggest_and_resolve():
        with transaction.atomic():
            desk(client, battle, "suggest")
            assert battle.orders.filter(by_name="", sentence__contains="attacks").count() >= 20
            response = desk(client, battle)
            transaction.set_rollback(True)
        return response

    costs_at_most(100, "Suggesting and resolving a phase", suggest_and_resolve, rounds=5)
