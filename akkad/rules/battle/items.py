"""Items, and opening doors, chests and villages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from akkad.rules.battle.facts.effects import Freed, LeftToGm, VitChanged
from akkad.rules.battle.facts.gains import FoundNothing
from akkad.rules.battle.facts.turns import Opened
from akkad.rules.battle.ground import Cache, Mine, Obstacle
from akkad.rules.battle.orders import Choice
from akkad.rules.battle.rewards import earn, loot
from akkad.rules.battle.state import Zone
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Deed, Turn, tile_choice
from akkad.rules.catalogue import Gear
from akkad.rules.combat.experience import THIEVERY_XP
from akkad.rules.combat.fighter import healed, spend_use
from akkad.rules.combat.status import Status
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind
from akkad.rules.totals import Part, total

VULNERARY_VIT = 10
GLYPH_TURNS = 3
SHADE_DISTANCE = 2
TORCHLIGHT = Status("Torchlight", effect="torch", amount=4, fades=True)


def family_of(gear: Gear, book: Rulebook) -> str:
    """Which of the book's items it works as, whatever its size."""
    return book.gear.get(gear.original, gear).family


def _called(turn: Turn, article: str = "") -> str:
    """A copy goes by its own name, which may not take the article."""
    return f"{article} {turn.gear.family}".strip() if turn.gear.family else turn.gear.name


def use_item(turn: Turn) -> Deed:
    gear, piece_id = turn.gear, turn.action.piece
    if gear.kind is not Kind.ITEM:
        raise Refusal(f"{gear.name} is not an item.")
    if turn.unit.fighter.character.piece(piece_id).condition < 1:
        raise Refusal(f"{gear.name} has no uses left.")
    deed = ITEMS.get(family_of(gear, turn.book), _homebrew)(turn)

    def perform() -> None:
        turn.scene.update(spend_use(turn.unit.fighter, turn.book, piece_id))
        deed.perform()

    return replace(deed, perform=perform)


def _homebrew(turn: Turn) -> Deed:
    unit, gear = turn.unit, turn.gear
    fact = LeftToGm(turn.scene.who(unit), gear.name, gear.description)
    return Deed(f"uses {gear.name}", lambda: turn.scene.record(fact), notes=(fact.sentence,))


def _vulnerary(turn: Turn) -> Deed:
    unit, scene = turn.unit, turn.scene
    gain = healed(unit.fighter, turn.book, VULNERARY_VIT).vit - unit.fighter.vit
    if not gain:
        raise Refusal(f"{unit.name} is unhurt.")

    def perform() -> None:
        scene.update(after := healed(turn.unit.fighter, turn.book, gain))
        scene.record(VitChanged(scene.who(unit), "", True, gain, after.vit))

    return Deed(f"uses {_called(turn, 'a')}", perform, notes=(f"{unit.name} regains {gain} VIT.",))


def _antitoxin(turn: Turn) -> Deed:
    near = [turn.unit, *turn.seen.allies_beside(turn.unit)]
    sick = [unit for unit in near if unit.fighter.under("poison")]
    patient = turn.pick_unit("Cure whom?", sick, "Neither the user nor an adjacent ally is poisoned.")

    def perform() -> None:
        turn.scene.update(turn.scene[patient.id].fighter.without("poison"))
        turn.scene.record(Freed(turn.scene.who(patient), "cured", ("Poisoned",)))

    return Deed(f"uses {_called(turn)}" + ("" if patient.id == turn.id else f" on {patient.name}"), perform)


def _taken(verb: str, status: Status, turn: Turn, article: str = "") -> Deed:
    phrase = f"{verb} {_called(turn, article)}"
    return Deed(phrase, lambda: turn.scene.afflict(turn.id, status), notes=(turn.gear.description,))


def _empty_tiles_beside(turn: Turn) -> list[Tile]:
    seen = turn.seen
    return [
        tile
        for tile in turn.tiles_in_range(range(1, 2))
        if tile not in seen.standing and seen.ground.at(tile).move and not seen.is_barred(tile)
    ]


def _mine(turn: Turn) -> Deed:
    mined = {mine.tile for mine in turn.seen.ground.mines}
    tiles = [tile for tile in _empty_tiles_beside(turn) if tile not in mined]
    tile = turn.pick_tile("Lay it where?", tiles, "No adjacent tile is empty.")

    def perform() -> None:
        ground = turn.scene.battle.ground.without_mine(tile)
        turn.scene.alter(ground=replace(ground, mines=(*ground.mines, Mine(tile, turn.unit.side, turn.id))))

    return Deed(f"lays {_called(turn, 'a')} at {tile}", perform, private=True)


def add_zone(turn: Turn, zone: Zone) -> None:
    turn.scene.alter(zones=(*turn.scene.battle.zones, zone))


def _radiant_glyph(turn: Turn) -> Deed:
    tile = turn.pick_tile("Bar which tile?", _empty_tiles_beside(turn), "No adjacent tile is empty.")
    zone = Zone("barrier", tile, turn.unit.side, GLYPH_TURNS)
    return Deed(f"bars {tile} with {_called(turn, 'a')}", lambda: add_zone(turn, zone))


def _shade_glyph(turn: Turn) -> Deed:
    tiles = turn.tiles_in_range(range(SHADE_DISTANCE, SHADE_DISTANCE + 1))
    tile = turn.pick_tile("Centre it where?", tiles, "The map is too small.")
    zone = Zone("darkness", tile, turn.unit.side, GLYPH_TURNS)
    return Deed(f"darkens the tiles around {tile} with {_called(turn, 'a')}", lambda: add_zone(turn, zone))


def _caches_at_hand(turn: Turn, kind: str) -> list[Cache]:
    caches, here = turn.scene.battle.ground.caches, turn.unit.tile
    return [
        cache
        for cache in caches
        if cache.kind == kind and not cache.opened and cache.tile.distance(here) <= 1
    ]


def _empty(turn: Turn, cache: Cache) -> None:
    scene = turn.scene
    scene.change_ground(
        cache.tile, scene.battle.ground.with_cache(Cache(cache.tile, cache.kind, opened=True))
    )
    if not (cache.gear or cache.aurums):
        scene.record(FoundNothing(scene.who(turn.unit), cache.kind))
    # What is inside stays a secret until it is really opened.
    if not scene.rehearsal:
        loot(scene, turn.unit, cache.gear, cache.aurums)


def unlock(turn: Turn, doors: bool = True, chests: bool = True) -> Deed:
    scene, ground = turn.scene, turn.scene.battle.ground
    locks: dict[Choice, Obstacle | Cache] = {}
    for tile in turn.tiles_in_range(range(1, 2)) if doors else ():
        if (obstacle := ground.obstacle_at(tile)) and obstacle.door:
            locks[tile_choice(tile, "The door")] = obstacle
    for cache in _caches_at_hand(turn, "chest") if chests else ():
        locks[tile_choice(cache.tile, "The chest")] = cache
    wanted = " or ".join(noun for noun, opens in (("door", doors), ("chest", chests)) if opens)
    lock = turn.pick("Open what?", locks, f"No locked {wanted} is at hand.")
    noun: Literal["chest", "door"] = "chest" if isinstance(lock, Cache) else "door"
    key = _called(turn) if turn.action.piece else ""
    if lock.sealed:
        raise Refusal(f"The {noun} at {lock.tile} is sealed by magic.")

    def perform() -> None:
        scene.record(Opened(scene.who(turn.unit), noun, lock.tile, key))
        if isinstance(lock, Cache):
            _empty(turn, lock)
        else:
            scene.change_ground(lock.tile, ground.painted(lock.tile, "clear"))
        earn(scene, turn.id, total(Part("Thievery", THIEVERY_XP)))

    return Deed(f"opens the {noun} at {lock.tile}{key and f' with {key}'}", perform, tells_itself=True)


def visit(turn: Turn) -> Deed:
    villages = {tile_choice(cache.tile, "The village"): cache for cache in _caches_at_hand(turn, "village")}
    village = turn.pick("Visit which?", villages, "No village that is yet to be visited is at hand.")

    def perform() -> None:
        turn.scene.record(Opened(turn.scene.who(turn.unit), "village", village.tile))
        _empty(turn, village)

    return Deed(f"visits the village at {village.tile}", perform, tells_itself=True)


# By `family_of`.
ITEMS: dict[str, Callable[[Turn], Deed]] = {
    "Door Key": partial(unlock, chests=False),
    "Chest Key": partial(unlock, doors=False),
    "Thief's Tools": unlock,
    "Vulnerary": _vulnerary,
    "Antitoxin": _antitoxin,
    "Torch": partial(_taken, "lights", TORCHLIGHT, article="a"),
    "Mine": _mine,
    "Radiant Glyph": _radiant_glyph,
    "Shade Glyph": _shade_glyph,
    "Pure Water": partial(_taken, "uses", Status("Pure Water", {"RES": 7}, fades=True)),
    "Iron Nuts": partial(_taken, "eats", Status("Iron Nuts", {"DEF": 5}, fades=True)),
}
