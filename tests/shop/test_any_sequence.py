"""Whatever happens in whatever order, the books balance."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from akkad.rules.refusal import Refusal
from akkad.rules.results import Result
from akkad.rules.rulebook import BOOK
from campaigns.chapters.results import Row, log_results
from campaigns.gm_tools.awards import Award, give_award
from sheets.ledger import undo
from sheets.models import Act, Change
from shop import counter, trades
from tests.company import acting, store_of

CHARACTER, ANYONE, SLOT = st.integers(0, 1), st.integers(0, 2), st.integers(0, 4)
WARE = st.sampled_from(["Torch", "Flame", "Bronze Short Spear", "Buckler", "Vulnerary (3)"])


def held(sheet):
    return sheet.store if sheet.is_store else sheet.character


def test_random_awards_purchases_trades_repairs_and_undos_keep_the_books(
    gm, campaign, gericht, alicia, chapter
):
    ids = [gericht.pk, alicia.pk, store_of(campaign).pk]
    start, first_act, done = (
        [sheet.snapshot for sheet in campaign.party.sheets.order_by("pk")],
        Act.objects.last().pk,
        Counter(),
    )

    def sheets():
        return list(campaign.party.sheets.order_by("pk"))

    def standing():
        return Act.objects.filter(pk__gt=first_act, undone=False).exclude(kind="undo")

    def piece(who, slot):
        gear = held(campaign.party.sheets.get(pk=ids[who])).gear
        return gear[slot % len(gear)].id if gear else "nothing"

    def attempt(operation, *given):
        with suppress(Refusal), acting(gm, campaign) as ledger:
            operation(ledger, *given)
            done[operation.__name__] += 1

    class Campaign(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()

        @rule(who=ANYONE, xp=st.integers(0, 150), aurums=st.integers(-300, 900), loot=st.none() | WARE)
        def award(self, who, xp, aurums, loot):
            attempt(give_award, [ids[who]], Award(xp, aurums, BOOK.gear.get(loot)))

        @rule(who=CHARACTER, name=WARE, bargain=st.booleans())
        def buy(self, who, name, bargain):
            attempt(counter.buy, ids[who], name, bargain)

        @rule(who=CHARACTER, slot=SLOT)
        def sell(self, who, slot):
            attempt(counter.sell, ids[who], piece(who, slot))

        @rule(who=CHARACTER, slot=SLOT, mend=st.booleans())
        def wear_and_repair(self, who, slot, mend):
            if piece(who, slot) in [
                one.id for one in held(campaign.party.sheets.get(pk=ids[who])).gear if one.condition > 1
            ]:
                attempt(log_results, 1, {ids[who]: Row(Result(wear={piece(who, slot): 1}))})
            if mend:
                attempt(counter.repair, ids[who], [piece(who, slot)])

        @rule(giver=ANYONE, taker=ANYONE, slot=SLOT)
        def give_piece(self, giver, taker, slot):
            attempt(trades.move_piece, ids[giver], ids[taker], piece(giver, slot))

        @rule(giver=ANYONE, taker=ANYONE, amount=st.integers(1, 300))
        def give_aurums(self, giver, taker, amount):
            before = sum(held(sheet).aurums for sheet in sheets())
            attempt(trades.move_aurums, ids[giver], ids[taker], amount)
            assert sum(held(sheet).aurums for sheet in sheets()) == before

        @rule(back=st.integers(0, 3), with_later=st.booleans())
        def undo(self, back, with_later):
            if acts := list(standing().order_by("-pk")[back : back + 1]):
                later = undo.in_the_way(campaign.party, acts) if with_later else []
                attempt(undo.undo, [act.pk for act in acts + later])

        @rule()
        def redo(self):
            if act := Act.objects.filter(undone=True).last():
                attempt(undo.redo, act.pk)

        @invariant()
        def nothing_is_copied_lost_or_overdrawn(self):
            everything = [held(sheet) for sheet in sheets()]
            pieces = [one.id for holder in everything for one in holder.gear]
            told = [act.sentence for act in standing()]
            gained = sum(
                " buys " in line or any(f"receives {name}" in line for name in BOOK.gear) for line in told
            )
            assert len(set(pieces)) == len(pieces) == 6 + gained - sum(" sells " in line for line in told)
            assert all(holder.aurums >= 0 for holder in everything)
            assert all(len(sheet.character.gear) <= 5 for sheet in sheets() if sheet.is_approved)

        def teardown(self):
            for sheet in sheets():
                changes = list(Change.objects.filter(sheet=sheet).order_by("pk"))
                assert all(earlier.after == later.before for earlier, later in pairwise(changes))
                assert not changes or changes[-1].after == sheet.snapshot
            attempt(undo.undo, [act.pk for act in standing()])
            assert [sheet.snapshot for sheet in sheets()] == start
            transaction.savepoint_rollback(self.savepoint)

    run_state_machine_as_test(Campaign, settings=settings(max_examples=15, stateful_step_count=30))
    assert done.keys() >= {"give_award", "buy", "sell", "repair", "move_piece", "move_aurums", "undo"}
