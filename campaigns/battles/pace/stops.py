"""What makes play that resolves itself stop for the GM."""

from akkad.rules.battle.settling import victor
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from campaigns.battles.models import Clock
from campaigns.battles.pace.owing import has_written
from campaigns.battles.play.table import Table

SILENT_ROUNDS = 3


def _fallen(state: State) -> set[str]:
    return {unit.id for unit in state.units if unit.is_character and unit.presence == "fallen"}


def stop_after(table: Table, before: State) -> Clock.Stop | None:
    state = table.state
    if any(each.is_rewind for each in table.played):
        return Clock.Stop.REWOUND
    if (state.verdict and not before.verdict) or (not state.aims and victor(state) and not victor(before)):
        return Clock.Stop.DECIDED
    if _fallen(state) - _fallen(before):
        return Clock.Stop.FALL
    if table.is_automatic and before.phase == COMPANY and before.round >= SILENT_ROUNDS:
        lately = range(before.round + 1 - SILENT_ROUNDS, before.round + 1)
        return None if has_written(table.battle, state, lately) else Clock.Stop.SILENCE
    return None
