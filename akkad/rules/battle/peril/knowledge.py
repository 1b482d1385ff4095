"""The battle that a figure is worked from, whatever secrets the caller's copy still holds."""

from dataclasses import replace

from akkad.rules.battle.events import Step
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Battle
from akkad.rules.rulebook import Rulebook


def as_known(battle: Battle, book: Rulebook, side: str, sighted: Battle | None = None) -> Battle:
    """A foe that is in sight in `sighted` stays known, though the moves that lead to `battle` lose it."""
    seen = as_seen_by(battle, side)
    if sighted is not None and len(seen.units) < len(battle.units):
        known = seen.by_id.keys() | as_seen_by(sighted, side).by_id.keys()
        seen = replace(seen, units=tuple(unit for unit in battle.units if unit.id in known))
    if any(unit.fighter.flags.hidden and not unit.masked and unit.side != side for unit in seen.units):
        lit = view(Step(replace(seen, fog=None, zones=())), book, side).battle
        return replace(lit, fog=seen.fog, zones=seen.zones)
    return seen
