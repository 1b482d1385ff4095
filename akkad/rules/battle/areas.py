"""Spells that strike many at once."""

from collections.abc import Mapping
from itertools import takewhile

from akkad.rules.battle.fighting import clash, dangerous_sorcery, is_exposed, spread
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.scenario.firing import square_up
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.targeting import reveal
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.experience import Toll
from akkad.rules.combat.fighter import spend_use
from akkad.rules.combat.splash import Splash
from akkad.rules.combat.volley import RAIN as RAIN
from akkad.rules.combat.volley import Volley, rain_damage, rainfall, volley
from akkad.rules.wording import counted

SCORCH_LENGTH = 3


def aims(ground: Ground, here: Tile, spell: Gear, distances: range) -> dict[Tile, list[Tile]]:
    """The tiles struck, by the adjacent tile that gives the direction, or the caster's if there is none."""

    def is_open(tile: Tile) -> bool:
        return tile in ground and ground.at(tile).move is not None

    ways = [tile for tile in here.neighbours if tile in ground]
    if spell.original == "Scorch":
        lines = {way: [here.toward(way, step + 1) for step in range(SCORCH_LENGTH)] for way in ways}
        return {way: list(takewhile(is_open, line)) for way, line in lines.items()}
    if spell.original == "Blade Wind":
        return {way: here.toward(way, 2).square(1) for way in ways}
    around = here.within(min(distances.stop - 1, ground.height + ground.width))
    return {here: [tile for tile in around if here.distance(tile) in distances]}


def caught(battle: Battle, caster: Unit, tiles: list[Tile]) -> list[Unit]:
    units = (battle.standing[tile] for tile in tiles if tile in battle.standing)
    return [unit for unit in units if unit.id != caster.id and is_exposed(unit)]


def pick_aim(turn: Turn, prompt: str, shapes: Mapping[Tile, list[Tile]], none: str) -> Tile:
    """An order that names a unit, as a confused one may, aims so as to catch it and the fewest friends."""
    seen = turn.seen
    target = seen.by_id.get(turn.answers[0]) if turn.answers else None
    if target and (catching := [aim for aim, tiles in shapes.items() if target.tile in tiles]):
        friends = {tile for tile, unit in seen.standing.items() if not seen.are_hostile(turn.unit, unit)}
        turn.answers[0] = str(min(catching, key=lambda aim: len(friends.intersection(shapes[aim]))))
    return turn.pick_tile(prompt, shapes, none)


def area_attack(turn: Turn) -> Deed:
    unit, spell, scene = turn.unit, turn.gear, turn.scene
    if spell.original == RAIN:
        return _rain(turn)
    shapes = {
        aim: tiles
        for aim, tiles in aims(scene.battle.ground, unit.tile, spell, turn.distances).items()
        if any(scene.battle.are_hostile(unit, other) for other in caught(turn.seen, unit, tiles))
    }
    none = f"{spell.name} would catch no foe from here."
    aim = unit.tile if unit.tile in shapes else pick_aim(turn, "Toward which tile?", shapes, none)
    turn.places += [tile for tile in shapes[aim] if tile in scene.battle.ground and tile != aim]

    def engagement(target: Unit) -> Engagement:
        return engage(scene.battle, turn.book, turn.unit, target, "area")

    def perform() -> None:
        reveal(turn)
        for victim in caught(scene.battle, unit, shapes[aim]):
            square_up(scene, turn.id, victim.id)
        if not turn.goes_on:
            return
        on_foes = []
        for victim in caught(scene.battle, unit, shapes[aim]):
            outcome = clash(scene, engagement(scene[victim.id]), f"area {victim.id}")
            on_foes += [outcome] if scene.battle.are_hostile(unit, victim) else []
        _finish(turn, spell, volley(spell, on_foes))

    seen = caught(turn.seen, unit, shapes[aim])
    notes = tuple(
        f"{ally.name} is an ally, and is caught too."
        for ally in seen
        if not scene.battle.are_hostile(unit, ally)
    )
    phrase = f"casts {spell.name}" + ("" if aim == unit.tile else f" toward {aim}")
    return Deed(phrase, perform, chancy=True, fights=lambda: list(map(engagement, seen)), notes=notes)


def _finish(turn: Turn, spell: Gear, done: Volley) -> None:
    """The cast is paid for last, so that a spell on its last use still strikes everyone."""
    turn.scene.update(spend_use(turn.unit.fighter, turn.book, turn.action.piece))
    earn(turn.scene, turn.id, done.xp, done.practised)
    if done.sorcery_at:
        dangerous_sorcery(turn.scene, turn.unit, turn.scene[done.sorcery_at], spell)


def under_open_sky(battle: Battle, side: str) -> list[Unit]:
    return [foe for foe in battle.foes(side) if is_exposed(foe) and not battle.ground.is_covered(foe.tile)]


def _rain(turn: Turn) -> Deed:
    unit, spell, scene = turn.unit, turn.gear, turn.scene
    damage = rain_damage(unit.fighter, turn.book, spell).value

    def perform() -> None:
        reveal(turn)
        foes = under_open_sky(scene.battle, unit.side)
        tolls = spread(scene, (Splash(unit.id, foe.id, damage, spell.name, str(spell.power)) for foe in foes))
        _finish(turn, spell, rainfall(spell, tolls.get(unit.id, Toll(turn.book)).xp))

    exposed = counted(len(under_open_sky(turn.seen, unit.side)), "foe")
    note = f"Every foe without cover takes {damage} damage: {exposed} in sight."
    return Deed(f"casts {spell.name}", perform, chancy=True, notes=(note,))
