"""What js/overlay.js draws over the map: who can reach where, and the posted orders as arrows."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.orders import ATTACKS
from akkad.rules.battle.regions import Region, names_of
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.teamwork import Course
from akkad.rules.battle.threat import strike_region, strike_regions
from akkad.rules.battle.tiles import Tile
from akkad.rules.rulebook import Rulebook
from campaigns.battles.play.planner import Planner
from campaigns.battles.play.vantage import Vantage, outlook_of

Json = dict[str, Any]


def names(tiles: Iterable[Tile]) -> str:
    return " ".join(map(str, tiles))


def scene_of(vantage: Vantage, **more: object) -> str:
    """What the scripts need of a page. What is dear to work out follows, from the addresses given."""
    ready = [unit.id for unit in vantage.state.yet_to_act if vantage.commands(unit)]
    return json.dumps({"ready": ready, "overlay": f"{vantage.url}overlay/?at={vantage.pulse}", **more})


def _zone(unit: Unit, strikes: Region, is_foe: bool) -> Json:
    return {"name": unit.name, "tile": str(unit.tile), "foe": is_foe, "strikes": " ".join(names_of(strikes))}


def reaches(state: State, book: Rulebook) -> Json:
    """Where each unit could go on its next turn, and what it could strike, as things stand."""
    # Foes may not know of the company's mines, and so would not walk round them.
    friends, unmined = state.friends(COMPANY), replace(state, ground=replace(state.ground, mines=()))
    found = {}
    for unit in state.standing.values():
        ground = state if unit.side in friends else unmined
        found[unit.id] = _zone(unit, strike_region(ground, unit, book), unit.side not in friends)
        found[unit.id]["moves"] = " ".join(names_of(reach(ground, unit, movement_of(unit, book)).ends))
    return found


def dangers(planner: Planner) -> Json:
    """What each foe could strike once the planning unit has left its tile."""
    state, unit = planner.state, planner.unit
    struck = {foe.id: area for foe, area in strike_regions(state, planner.book, unit.side, unit.id)}
    return {foe.id: _zone(foe, struck.get(foe.id, 0), is_foe=True) for foe in state.foes(unit.side)}


def risks(planner: Planner) -> Json:
    """For each tile that the unit could end on and a foe could strike: the damage, and how grave it is."""
    return {
        str(tile): [f"{each.damage}{'+' * each.has_unknowns}", each.grade]
        for tile, each in planner.exposure().items()
    }


def _arrow(unit: Unit, course: Course) -> Json:
    return {
        "unit": unit.name,
        "path": names(course.path),
        "step": course.step,
        "aims": names(tile for tile in course.aims if tile != course.path[0]),
        "attacks": course.command in ATTACKS,
    }


def arrows(vantage: Vantage, but: str = "") -> list[Json]:
    """An order that has become impossible has none."""
    if not vantage.orders or vantage.state.verdict:
        return []
    ahead = outlook_of(vantage.head, vantage.book, (each.data for each in vantage.orders))
    return [_arrow(vantage.state.unit(unit), course) for unit, course in ahead.courses.items() if unit != but]
