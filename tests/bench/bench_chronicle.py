"""30 rounds in which each of 22 players writes a formatted paragraph, and the GM narrates."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from akkad.rules.battle.events import Event, Record, Step
from akkad.rules.battle.facts.turns import Moved
from akkad.rules.battle.sides import COMPANY
from akkad.rules.combat.fact import Who, Witness
from akkad.rules.frozen import replace
from campaigns.battles.play.table import add_step
from tests.battles.war import begin, state_of
from tests.bench.bench_battle import big_map
from tests.bench.long_campaign import muster
from tests.chronicle.saga import address

PROSE = (
    'She steps *lightly* over the reeds. "**Burn**," she says. ' + "The whole bank goes up in smoke. " * 10
)


def test_a_long_chapter(browse, gm, player, campaign, chapter, costs_at_most):
    company = muster(player, campaign)
    battle = begin(gm, campaign, *company, text=big_map())
    state, book = state_of(battle), campaign.party.book
    moves = tuple(
        Event.of(Record(Moved(Who(sheet.uid, sheet.name, COMPANY)), (), {COMPANY: Witness((sheet.uid,))}))
        for sheet in company
    )
    for round in range(1, 31):
        state = replace(state, round=round)
        written = {sheet.uid: f"{PROSE} {round}, {sheet}." for sheet in company}
        add_step(battle, Step(state, moves), state, battle.head, written, book)
        add_step(battle, Step(replace(state, round=round + 1), moves), state, battle.head, {}, book)
        battle.narrations.create(round=round, text=f"{PROSE} {round}.")
    battle.save()
    client = browse(player)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address(campaign)).text.count("<em>lightly</em>") == 30 * 23
    assert len(queries) <= 12

    costs_at_most(25, "A chronicle of 30 rounds", lambda: client.get(address(campaign)), rounds=15)
