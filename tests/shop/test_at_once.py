"""Real threads and real transactions, on whichever database the tests run against."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from shop import counter, trades
from shop.stock import Terms, set_terms
from tests.company import acting, award, carrying, store_of

pytestmark = pytest.mark.django_db(transaction=True)


def race(campaign, runners, operation):
    """What each was told: a refusal's sentence, or "done"."""
    start = Barrier(len(runners))

    def run(runner):
        user, sheet = runner
        try:
            writing = acting(user, campaign)
            start.wait()
            with writing as ledger:
                operation(ledger, sheet)
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(runners)) as pool:
        return sorted(pool.map(run, runners))


def test_the_last_piece_in_stock_is_sold_once(gm, player, teammate, campaign, gericht, alicia):
    with acting(gm, campaign) as ledger:
        set_terms(ledger, {"Torch": Terms(price=1, left=1)})
    runners = [(player, gericht), (teammate, alicia)] * 3
    told = race(campaign, runners, lambda ledger, sheet: counter.buy(ledger, sheet.pk, "Torch"))
    assert told == ["Torch is out of stock."] * 5 + ["done"]
    assert (carrying(gericht) + carrying(alicia)).count("Torch") == 1


def test_the_last_piece_in_the_store_is_taken_once(gm, player, teammate, campaign, gericht, alicia):
    award(gm, campaign, store_of(campaign), loot=BOOK.gear["Torch"])
    store = store_of(campaign)
    runners, torch = [(player, gericht), (teammate, alicia)], store.store.gear[0]
    told = race(
        campaign, runners, lambda ledger, sheet: trades.move_piece(ledger, store.pk, sheet.pk, torch.id)
    )
    assert told == ["That piece is no longer in the store: someone took it first.", "done"]
    assert (carrying(gericht) + carrying(alicia)).count("Torch") == 1
