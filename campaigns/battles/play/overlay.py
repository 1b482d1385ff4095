"""What js/overlay.js draws over the map: who can reach where, and the posted orders as arrows."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from akkad.rules.battle import planning
from akkad.rules.battle.acting import up_to_command
from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.orders import ATTACKS, Action, Order
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.teamwork import in_resolving_order, outlook
from akkad.rules.battle.threat import strike_region, threats
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from campaigns.battles.play.planner import Planner
from campaigns.battles.play.vantage import Vantage, as_it_will_stand

Json = dict[str, Any]


def names(tiles: Iterable[Tile | str]) -> str:
    return " ".join(map(str, tiles))


def scene_of(vantage: Vantage, **more: object) -> str:
    """What the scripts need of a page. What is dear to work out follows, from the addresses given."""
    ready = [unit.id for unit in vantage.state.yet_to_act if vantage.commands(unit)]
    return json.dumps({"ready": ready, "overlay": f"{vantage.url}overlay/?at={vantage.pulse}", **more})


def _zone(unit: Unit, strikes: Iterable[Tile | str], is_foe: bool) -> Json:
    return {"name": unit.name, "tile": str(unit.tile), "foe": is_foe, "strikes": names(strikes)}


def reaches(state: State, book: Rulebook) -> Json:
    """Where each unit could go on its next turn, and what it could strike, as things stand."""
    # Foes may not know of the company's mines, and so would not walk round them.
    friends, unmined = state.friends(COMPANY), replace(state, ground=replace(state.ground, mines=()))
    found = {}
    for unit in state.standing.values():
        ground = state if unit.side in friends else unmined
        found[unit.id] = _zone(unit, tiles_of(strike_region(ground, unit, book)), unit.side not in friends)
        found[unit.id]["moves"] = names(tiles_of(reach(ground, unit, movement_of(unit, book)).ends))
    return found


def dangers(planner: Planner) -> Json:
    """What each foe could strike once the planning unit has left its tile."""
    state, unit, struck = planner.state, planner.unit, defaultdict(list)
    for tile, foes in threats(state, planner.book, unit.side, unit.id).items():
        name = str(tile)
        for foe in foes:
            struck[foe.id].append(name)
    return {foe.id: _zone(foe, struck[foe.id], is_foe=True) for foe in state.foes(unit.side)}


def risks(planner: Planner) -> Json:
    """For each tile that the unit could end on and a foe could strike: the damage, and how grave it is."""
    return {
        str(tile): [f"{each.damage}{'+' * each.has_unknowns}", each.grade]
        for tile, each in planner.exposure().items()
    }


def _aims(state: State, action: Action) -> Iterator[Tile]:
    """An answer may name a unit, a tile, or something with no place."""
    for pick in action.picks:
        if unit := state.by_id.get(pick):
            yield unit.tile
        else:
            with suppress(Refusal):
                if str(tile := read_tile(pick)) == pick:
                    yield tile


def _arrow(state: State, book: Rulebook, order: Order) -> Json:
    path, commanded = planning.route(state, book, order), up_to_command(order.actions)
    goes_on = len(commanded) < len(order.actions)
    before = planning.route(state, book, replace(order, actions=commanded)) if goes_on else path
    return {
        "unit": state.unit(order.unit).name,
        "path": names(path),
        "step": len(before) - 1,  # of the path, at which the command is given
        "aims": names(tile for tile in _aims(state, commanded[-1]) if tile != path[0]),
        "attacks": commanded[-1].command in ATTACKS,
    }


def arrows(vantage: Vantage, but: str = "") -> list[Json]:
    """An order that has become impossible has none."""
    if not vantage.orders or vantage.state.verdict:
        return []
    book, found = vantage.book, []
    state = as_it_will_stand(vantage.head, book, ())
    for order in in_resolving_order(state, [each.order for each in vantage.orders]):
        with suppress(Refusal):
            found += [_arrow(state, book, order)] if order.unit != but else []
            state = outlook(state, book, [order]).battle
    return found
