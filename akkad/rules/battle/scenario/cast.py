"""Which units a scenario's words mean."""

from collections.abc import Iterator
from dataclasses import replace

from akkad.rules.battle.regions import Region, region
from akkad.rules.battle.scenario.progress import Talk
from akkad.rules.battle.scenario.vocabulary import A_FOE, ANYONE, Cue, Goal, Objective, When, spelling_key
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.combat.fact import Who

UNMET = "someone not yet seen"
# By a trigger's kind and the id of the unit that it is about, if any: all their tiles, and their places.
CueIndex = dict[tuple[When | Goal, str], tuple[Region, list[int]]]


def is_foe(battle: Battle, unit: Unit | Who) -> bool:
    return unit.side not in battle.friends(COMPANY)


def answers_to(battle: Battle, unit: Unit | Who, who: str) -> bool:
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


def index_of(battle: Battle) -> CueIndex:
    """So that a turn costs the same however many events it leaves alone."""
    index: CueIndex = {}
    for place, cue in pending(battle).items():
        trigger = cue.when
        if (subject := battle.named(trigger.name)) or not trigger.name:
            key = trigger.kind, subject.id if subject else ""
            area, places = index.get(key, (0, []))
            places.append(place)
            index[key] = area | region(trigger.tiles), places
    return index


def talks(battle: Battle) -> Iterator[Talk]:
    """Among those who stand on the map, wherever they stand. It serves a side's view too."""
    yield from battle.talks
    for trigger in dict.fromkeys(cue.when for cue in pending(battle).values() if cue.when.kind is When.TALKS):
        if (listener := battle.named(trigger.name)) and listener.presence == "standing":
            for unit in battle.standing.values():
                if unit is not listener and answers_to(battle, unit, trigger.who):
                    yield Talk(unit.id, listener.id)


def is_routed(battle: Battle) -> bool:
    friends = battle.friends(COMPANY)
    return not any(unit.side not in friends and unit.is_in_play for unit in battle.units)


def is_beaten(unit: Unit | None) -> bool:
    return unit is not None and (unit.presence == "fallen" or unit.is_gone or unit.turned)


def escapees(battle: Battle, objective: Objective) -> tuple[int, int]:
    """How many have left by its tiles, and how many must."""
    alive = [
        unit
        for unit in battle.units
        if unit.side == COMPANY and (unit.is_present or unit.presence == "escaped")
    ]
    out = sum(unit.presence == "escaped" and unit.tile in objective.tiles for unit in alive)
    return out, objective.number or max(1, len(alive))


def public_names(battle: Battle, objective: Objective) -> tuple[str, ...]:
    """However many the company has yet to meet, they are one blank, so that they cannot be counted."""
    named = [(name, battle.named(name)) for name in objective.names]
    known = tuple(unit.name if unit else name for name, unit in named if name and not (unit and unit.unmet))
    return known if len(known) == len(named) else (*known, "")


def public_condition(battle: Battle, objective: Objective) -> str:
    return replace(objective, names=public_names(battle, objective)).condition(lambda name: name or UNMET)
