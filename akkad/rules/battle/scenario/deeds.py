"""The commands that a scenario gives: Seize, Escape and Talk."""

from akkad.rules.battle.scenario.cast import talks
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile, spans_text
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.refusal import Refusal


def tiles_to(battle: Battle, unit: Unit, goal: Goal) -> list[Tile]:
    """Where the unit could seize, or escape. A way out stays open after enough have taken it."""
    aims = (
        aim.objective
        for aim in battle.aims
        if aim.objective.kind is goal and (aim.state == "open" or goal is Goal.ESCAPE)
    )
    return list(dict.fromkeys(tile for aim in aims for tile in aim.tiles)) if unit.side == COMPANY else []


def _require_place(turn: Turn, goal: Goal, nowhere: str) -> None:
    unit = turn.unit
    if not (tiles := tiles_to(turn.seen, unit, goal)):
        raise Refusal(f"{unit.name} has {nowhere} in this battle.")
    if unit.tile not in tiles:
        raise Refusal(f"To {goal}, {unit.name} must stand on {spans_text(tiles, ' or ')}.")
    turn.places.append(unit.tile)


def seize(turn: Turn) -> Deed:
    _require_place(turn, Goal.SEIZE, "nothing to seize")
    return Deed(f"seizes {turn.unit.tile}", lambda: None)


def escape(turn: Turn) -> Deed:
    _require_place(turn, Goal.ESCAPE, "no way to escape")
    unit, scene = turn.unit, turn.scene

    def perform() -> None:
        for each in filter(None, (unit.id, unit.passenger)):
            scene.change(each, presence="escaped", passenger="")

    company = f" with {scene[unit.passenger].name}" if unit.passenger else ""
    return Deed(
        f"escapes at {unit.tile}{company}", perform, notes=(f"{unit.name} leaves the battle for good.",)
    )


def listeners(turn: Turn) -> list[Unit]:
    """Those in sight to whom the unit has something to say, near or far."""
    ids = {each.listener for each in talks(turn.scene.battle) if each.speaker == turn.id}
    return [unit for unit in turn.seen.standing.values() if unit.id in ids]


def talk(turn: Turn) -> Deed:
    near = turn.in_range(listeners(turn), range(1, 2))
    listener = turn.pick_unit("Talk to whom?", near, "Nobody adjacent has anything to talk about.")
    return Deed(f"talks to {listener.name}", lambda: None)
