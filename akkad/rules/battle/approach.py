"""Where to stand for an attack, when a player names only the foe."""

from collections.abc import Iterator
from contextlib import suppress

from akkad.rules.battle import planning
from akkad.rules.battle.acting import rehearse
from akkad.rules.battle.orders import Action, Command, Order, move_to
from akkad.rules.battle.regions import region
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.threat import threats, usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.engagement import reach_of
from akkad.rules.combat.fighter import current
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook


def _counter_reach(foe: Unit, book: Rulebook) -> range:
    numbers, claws = current(foe.fighter, book), foe.fighter.flags.natural_weapon
    weapon = numbers.loadout.weapon or (claws and claws.gear)
    return reach_of(weapon, numbers.stats) if weapon else range(0)


def _safest_first(battle: Battle, book: Rulebook, order: Order, unit: Unit, foe: Unit) -> list[Tile]:
    costs, countered = planning.destinations(battle, book, order), _counter_reach(foe, book)
    danger = threats(battle, book, unit.side, unit.id, region(costs))

    def risk(tile: Tile) -> tuple[int, ...]:
        terrain = battle.ground.at(tile)
        cover = terrain.avoidance + 10 * terrain.defense
        return tile.distance(foe.tile) in countered, len(danger.get(tile, ())), -cover, costs[tile]

    mined = {mine.tile for mine in battle.ground.mines if mine.side in battle.friends(unit.side)}
    return sorted((tile for tile in costs if tile not in mined), key=risk)


def _ways(battle: Battle, book: Rulebook, order: Order, foe: Unit) -> Iterator[Order]:
    unit = rehearse(planning.stage(battle, book, order.unit), order.unit, order.actions).unit
    numbers = current(unit.fighter, book, bool(unit.passenger))
    held = {piece.id for piece in unit.fighter.character.gear if piece.equipped}
    tiles = _safest_first(battle, book, order, unit, foe)
    for piece_id, gear in sorted(usable_arms(unit, book).items(), key=lambda arm: arm[0] not in held):
        for tile in tiles if gear.use == "attack" else ():
            if tile.distance(foe.tile) in reach_of(gear, numbers.stats):
                moved = order if tile == unit.tile else order.then(move_to(tile))
                yield moved.then(Action(Command.ATTACK, piece_id, (foe.id,)))


def closing_on(battle: Battle, book: Rulebook, order: Order, foe: Unit) -> Order:
    """The order, then a move and an attack: with the weapon in hand, and from the safest tile that serves."""
    for way in _ways(battle, book, order, foe):
        with suppress(Refusal):
            planning.question(battle, book, way)
            return way
    raise Refusal(f"{battle.unit(order.unit).name} cannot get at {foe.name} this turn.")
