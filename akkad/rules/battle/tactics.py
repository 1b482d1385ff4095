"""Orders suggested for units that the GM runs, weighed by the real numbers of each fight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from akkad.rules.battle.acting import rehearse, with_command
from akkad.rules.battle.areas import RAIN, aims, caught, under_open_sky
from akkad.rules.battle.fighting import is_exposed
from akkad.rules.battle.items import family_of
from akkad.rules.battle.marching import advance, best_tile
from akkad.rules.battle.movement import movement_of, reach
from akkad.rules.battle.orders import Action, Command, Order, move_to
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.regions import Region, at_distance, region, tiles_of
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.targeting import wielding
from akkad.rules.battle.threat import usable_arms
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, Engagement
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

# Worths are in points of VIT.
KILL_WORTH = 20
HEX_WORTH = 6
COUNTER_WEIGHT = 0.4
MOST_TARGETS = 4  # weighed for each weapon, the weakest first
FARTHEST_MARCH = 400


@dataclass(frozen=True)
class Idea:
    worth: float
    tile: Tile
    action: Action


def suggest(battle: Battle, book: Rulebook) -> list[Order]:
    """For each unit with a stance that is yet to act, in the order in which to resolve them."""
    seen = as_seen_by(battle, battle.phase)
    foes = [foe.tile for foe in seen.foes(seen.phase)]
    units = [unit for unit in seen.yet_to_act if unit.stance]
    scene, orders = Scene(seen, book), []
    for unit in sorted(units, key=lambda unit: min(map(unit.tile.distance, foes), default=0)):
        orders.append(_order(scene, scene[unit.id], foes))
    return orders


def _order(scene: Scene, unit: Unit, foes: list[Tile]) -> Order:
    """The scene is left with the unit where it will stand, so that the next does not plan for that tile."""
    before, battle, book = scene.battle, scene.seen_by(unit.side), scene.book
    if unit.fighter.under("sleep"):
        return Order(unit.id)
    ends = reach(battle, unit, 0 if unit.stance is Stance.HOLD else movement_of(unit, book)).ends
    ends &= ~region([*foes, *(mine.tile for mine in battle.ground.mines)]) | region([unit.tile])
    ideas = sorted(_ideas(battle, book, unit, ends), key=lambda idea: -idea.worth)
    if unit.stance is Stance.CHARGE:
        ideas.append(Idea(0, *advance(battle, book, unit, ends, foes)))

    def actions(idea: Idea) -> tuple[Action, ...]:
        return (idea.action,) if idea.tile == unit.tile else (move_to(idea.tile), idea.action)

    for idea in ideas:
        try:
            rehearse(scene, unit.id, with_command(actions(idea)))
        except Refusal:
            scene.battle = before
            continue
        if idea.action.command is Command.WAIT:
            return Order(unit.id, actions(idea))
        others = (other for other in ideas if other.action.picks != idea.action.picks)
        second = next((other for other in others if other.tile == idea.tile), None)
        return Order(unit.id, actions(idea), actions(second or replace(idea, action=Action(Command.WAIT))))
    return Order(unit.id)


def _ideas(battle: Battle, book: Rulebook, unit: Unit, ends: Region) -> Iterator[Idea]:
    """Phased foes are weighed last, and the rehearsal throws out what Phase forbids."""
    stats = current(unit.fighter, book, bool(unit.passenger)).stats
    for piece_id, gear in usable_arms(unit, book).items():
        distances = gear.reach(stats)
        if gear.use == "heal":
            yield from _healings(battle, book, unit, ends, piece_id, distances)
        elif unit.fighter.under("sealed"):
            continue
        elif gear.use == "area":
            yield from _blasts(battle, book, unit, ends, piece_id, gear, distances)
        elif gear.use == "attack" and not gear.as_melee:
            yield from _attacks(battle, book, unit, ends, piece_id, distances)
        elif gear.use == "status":
            for foe in _foes_near(battle, unit, ends, distances):
                if not any(status.harmful for status in foe.fighter.statuses):
                    aim = str(foe.tile) if gear.original == "Creeping Shade" else foe.id
                    tile = best_tile(battle, unit, ends & at_distance(region([foe.tile]), distances))
                    yield Idea(HEX_WORTH * _appeal(foe), tile, Action(Command.ASSIST, piece_id, (aim,)))
    if unit.fighter.vit * 3 <= max_vit(unit.fighter, book):
        for piece, gear in carried(unit.fighter.character, book):
            if family_of(gear, book) == "Vulnerary":
                yield Idea(HEX_WORTH, unit.tile, Action(Command.ITEM, piece.id))


def _appeal(foe: Unit) -> float:
    return (2 if foe.has("Provoke") else 1) * (0.5 if foe.has("Shade") else 1)


def _foes_near(battle: Battle, unit: Unit, ends: Region, distances: range) -> list[Unit]:
    tiles = tiles_of(at_distance(ends, distances) & region(foe.tile for foe in battle.foes(unit.side)))
    foes = [battle.standing[tile] for tile in tiles if is_exposed(battle.standing[tile])]
    return sorted(foes, key=lambda foe: (foe.fighter.under("phased"), foe.fighter.vit / _appeal(foe)))[
        :MOST_TARGETS
    ]


def _toll(engagement: Engagement, side: int) -> float:
    """The VIT that one side can expect to take off the other, and a bonus for the chance of a kill."""
    strikes = engagement.planned_strikes(side)
    if not strikes:
        return 0
    odds, vit = engagement.odds(engagement.start, side), engagement.start[1 - side].vit
    hit, needed = odds.hit / 100, -(-vit // odds.damage) if odds.damage else strikes + 1
    kill = 0 if needed > strikes else 1 - (1 - hit) ** strikes if needed == 1 else hit**needed
    return (
        hit * min(vit, strikes * odds.damage * (1 + odds.crit / 100 * (odds.crit_multiplier - 1)))
        + kill * KILL_WORTH
    )


def _attacks(
    battle: Battle, book: Rulebook, unit: Unit, ends: Region, piece_id: str, distances: range
) -> Iterator[Idea]:
    foes = _foes_near(battle, unit, ends, distances)
    armed = wielding(unit, book, piece_id) if foes else unit
    for foe in foes:
        rings = [ends & at_distance(region([foe.tile]), range(each, each + 1)) for each in distances[:12]]
        areas = [ring for ring in rings if ring] or [ends & at_distance(region([foe.tile]), distances)]
        # Only the nearest and the farthest can differ in whether they draw a counter.
        for area in dict.fromkeys((areas[0], areas[-1])):
            tile = best_tile(battle, unit, area)
            closed = max(0, unit.tile.distance(foe.tile) - tile.distance(foe.tile))
            engagement = engage(battle, book, replace(armed, tile=tile), foe, tiles_closed=closed)
            worth = (1 + _toll(engagement, ATTACKER)) * _appeal(foe) - COUNTER_WEIGHT * _toll(
                engagement, DEFENDER
            )
            yield Idea(worth, tile, Action(Command.ATTACK, piece_id, (foe.id,)))


def _blasts(
    battle: Battle, book: Rulebook, unit: Unit, ends: Region, piece_id: str, spell: Gear, distances: range
) -> Iterator[Idea]:
    if spell.original == RAIN:
        if foes := under_open_sky(battle, unit.side):
            yield Idea(HEX_WORTH * len(foes), unit.tile, Action(Command.ATTACK, piece_id))
        return
    armed, worths = wielding(unit, book, piece_id), {}
    near = at_distance(region(foe.tile for foe in battle.foes(unit.side)), distances)
    for tile in tiles_of(ends & near):
        for aim, tiles in aims(battle.ground, tile, spell, distances).items():
            victims = caught(battle, unit, tiles)
            for victim in victims:
                if victim.id not in worths:
                    toll = 1 + _toll(engage(battle, book, armed, victim, "area"), ATTACKER)
                    worths[victim.id] = toll * (_appeal(victim) if battle.are_hostile(unit, victim) else -1)
            if (worth := sum(worths[victim.id] for victim in victims)) > 0:
                yield Idea(worth, tile, Action(Command.ATTACK, piece_id, () if aim == tile else (str(aim),)))


def _healings(
    battle: Battle, book: Rulebook, unit: Unit, ends: Region, piece_id: str, distances: range
) -> Iterator[Idea]:
    for ally in battle.allies(unit):
        area = ends & at_distance(region([ally.tile]), distances)
        if area and (lack := max_vit(ally.fighter, book) - ally.fighter.vit):
            yield Idea(lack, best_tile(battle, unit, area), Action(Command.ASSIST, piece_id, (ally.id,)))
