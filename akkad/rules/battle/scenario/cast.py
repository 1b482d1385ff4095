"""Which units a scenario's words mean."""

from collections.abc import Iterator

from akkad.rules.battle.scenario.progress import Talk
from akkad.rules.battle.scenario.vocabulary import A_FOE, ANYONE, Cue, When, spelling_key
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit


def is_foe(battle: Battle, unit: Unit) -> bool:
    return unit.side not in battle.friends(COMPANY)


def answers_to(battle: Battle, unit: Unit, who: str) -> bool:
    if who in (ANYONE, A_FOE):
        return unit.side == COMPANY if who == ANYONE else is_foe(battle, unit)
    named = battle.named(who)
    return named is not None and named.id == unit.id


def members(battle: Battle, group: str) -> list[Unit]:
    return [unit for unit in battle.units if unit.group and spelling_key(unit.group) == spelling_key(group)]


def pending(battle: Battle) -> dict[int, Cue]:
    """The events that are yet to fire, by their places in the script. A side's view has none."""
    spent = {*battle.fired, *battle.cancelled}
    return {place: cue for place, cue in enumerate(battle.script) if place not in spent}


def talks(battle: Battle) -> Iterator[Talk]:
    """Among those who stand on the map, wherever they stand. It serves a side's view too."""
    yield from battle.talks
    for trigger in dict.fromkeys(cue.when for cue in pending(battle).values() if cue.when.kind is When.TALKS):
        if (listener := battle.named(trigger.name)) and listener.presence == "standing":
            for unit in battle.standing.values():
                if unit is not listener and answers_to(battle, unit, trigger.who):
                    yield Talk(unit.id, listener.id)
