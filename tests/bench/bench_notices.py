"""What notices add to a phase."""

import time
from statistics import median
from types import SimpleNamespace

import pytest
from django.db import transaction

from campaigns.battles.play import table
from campaigns.members import membership
from campaigns.notices.models import Notice
from tests.battles.war import begin, desk, give, to
from tests.bench.bench_battle import big_map
from tests.cast import account
from tests.characters import ALICIA, ENHEDU, GERICHT
from tests.company import enlist

MOST_ADDED, ROUNDS = 0.10, 21


@pytest.fixture
def battle(browse, gm, campaign, chapter):
    """Each of 22 players has posted a step forward."""
    players, bases = [account(f"player {n}") for n in range(22)], [GERICHT, ALICIA, ENHEDU]
    for user in players:
        membership.seat_at(user, campaign.pk)
    company = [enlist(user, bases[n % 3], campaign, name=f"Recruit {n}") for n, user in enumerate(players)]
    battle = begin(gm, campaign, *company, text=big_map())
    for column, sheet in enumerate(company, 5):
        assert give(browse(sheet.owner), battle, sheet, to(f"N-{column}")).status_code == 200
    return battle


@pytest.mark.parametrize("side", ["company", "enemy"])
def test_what_notices_add_to_resolving_a_phase(browse, gm, battle, side, monkeypatch, capsys):
    client, spent, shares = browse(gm), [], []
    if side == "enemy":
        desk(client, battle)

    def on_the_clock(function):
        def timed(*args):
            start, result = time.process_time(), function(*args)
            spent.append(time.process_time() - start)
            return result

        return timed

    monkeypatch.setattr(table, "announce", on_the_clock(table.announce))
    monkeypatch.setattr(table, "Moment", SimpleNamespace(of=on_the_clock(table.Moment.of)))
    for _ in range(ROUNDS):
        with transaction.atomic():
            spent.clear()
            start = time.process_time()
            desk(client, battle)
            shares.append((sum(spent), time.process_time() - start - sum(spent)))
            written = Notice.objects.filter(topic__startswith="battle").count()
            transaction.set_rollback(True)
    added, rest = map(median, zip(*shares, strict=True))
    with capsys.disabled():
        times = f"{added * 1000:.1f} ms / {rest * 1000:.0f} ms"
        print(f"\nThe {side}'s phase, with {written} notices: {times} = {added / rest:.1%} more", end=" ")
    assert written >= 22 * (side == "enemy")
    assert added <= MOST_ADDED * rest
