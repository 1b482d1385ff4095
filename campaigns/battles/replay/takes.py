"""Stored steps as takes."""

from collections.abc import Sequence

from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.models.battle import unpacked
from campaigns.battles.replay.seeing import Take


def takes_of(battle: Battle, steps: Sequence[BattleStep]) -> dict[BattleStep, Take]:
    """The opening starts from its own state."""
    packed = {step.number: step.packed_state for step in steps}
    if missing := {step.parent for step in steps if step.parent} - packed.keys():
        packed |= dict(battle.steps.filter(number__in=missing).values_list("number", "packed_state"))
    states = {number: unpacked(bytes(state)) for number, state in packed.items()}
    return {
        step: Take(states[step.parent or step.number], step.events, states[step.number], step.prose)
        for step in steps
    }
