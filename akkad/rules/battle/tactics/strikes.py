"""Attacks and hexes, weighed by the real numbers of each fight."""

from collections.abc import Iterator

from akkad.rules.battle.areas import RAIN, aims, caught, under_open_sky
from akkad.rules.battle.fighting import is_exposed
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, holds, region, tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tactics.blows import Blow, blow_in
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.targeting import wielding
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, Engagement
from akkad.rules.frozen import replace

# Worths are in points of VIT.
KILL_WORTH = 20
HEX_WORTH = 6
COUNTER_WEIGHT = 0.4
MARK_APPEAL = 3  # of a foe whose fall the side needs, or who stands on the tile that it needs
DOOMED_APPEAL = 0.25  # of one that earlier orders should already fell
DOOMED_SHARE = 0.8  # of its VIT, which they can be expected to take
MOST_TARGETS = 4  # weighed for each weapon, the weakest first
MOST_RINGS = 12


def strikes(turn: Prospect, plain: bool = True) -> Iterator[Idea]:
    """Phased foes are weighed last, and the rehearsal throws out what Phase forbids."""
    if turn.unit.fighter.under("sealed"):
        return
    for piece_id, gear in turn.arms.items():
        if gear.use == "area":
            yield from _blasts(turn, piece_id, gear)
        elif plain and gear.use == "attack" and not gear.as_melee:
            yield from attacks(turn, piece_id, gear)
        elif gear.use == "status":
            yield from _hexes(turn, piece_id, gear)


def sorceries(turn: Prospect) -> Iterator[Idea]:
    """Hexes, and spells that strike an area."""
    return strikes(turn, plain=False)


def appeal(turn: Prospect, foe: Unit) -> float:
    purpose, worth = turn.council.purpose, turn.council.appeal.get(foe.id, 1)
    worth *= (2 if foe.has("Provoke") else 1) * (0.5 if foe.has("Shade") else 1)
    return worth * (MARK_APPEAL if foe.id in purpose.marks or holds(purpose.tiles, foe.tile) else 1)


def _urge(turn: Prospect, foe: Unit) -> float:
    is_doomed = turn.council.wounds[foe.id] >= DOOMED_SHARE * foe.fighter.vit
    return appeal(turn, foe) * (DOOMED_APPEAL if is_doomed else 1)


def foes_near(turn: Prospect, distances: range) -> list[Unit]:
    battle, wounds = turn.battle, turn.council.wounds
    hostile = battle.held_against(turn.unit.side)
    foes = [battle.standing[tile] for tile in tiles_of(at_distance(turn.ends, distances) & hostile)]
    foes = [foe for foe in foes if is_exposed(foe) and turn.council.appeal.get(foe.id) != 0]

    def weakness(foe: Unit) -> tuple[bool, float]:
        left = foe.fighter.vit - wounds[foe.id]
        return foe.fighter.under("phased"), (left if left > 0 else foe.fighter.vit) / _urge(turn, foe)

    return sorted(foes, key=weakness)[:MOST_TARGETS] if len(foes) > 1 else foes


def _toll(blow: Blow, vit: int, wounds: int = 0) -> tuple[float, float]:
    """The VIT that it can be expected to take, and its chance of a kill."""
    if not blow.damage:
        return 0, 0
    vit -= wounds if wounds < vit else 0
    hit, count, needed = blow.hit / 100, blow.strikes, -(-vit // blow.damage)
    kill = 0 if needed > count else 1 - (1 - hit) ** count if needed == 1 else hit**needed
    return hit * min(vit, count * (blow.damage + blow.crit / 100 * (blow.crit_damage - blow.damage))), kill


def engaging(turn: Prospect, armed: Unit, foe: Unit, tile: Tile) -> Engagement:
    closed = max(0, armed.tile.distance(foe.tile) - tile.distance(foe.tile))
    return engage(turn.battle, turn.book, replace(armed, tile=tile), foe, tiles_closed=closed)


def attacks(turn: Prospect, piece_id: str, weapon: Gear) -> Iterator[Idea]:
    unit, distances = turn.unit, weapon.reach(turn.stats)
    foes = foes_near(turn, distances)
    armed = wielding(unit, turn.book, piece_id) if foes else unit
    for foe in foes:
        rings = [turn.near(foe.tile, range(each, each + 1)) for each in distances[:MOST_RINGS]]
        areas = [ring for ring in rings if ring] or [turn.near(foe.tile, distances)]
        # Only the nearest and the farthest can differ in whether they draw a counter.
        for area in dict.fromkeys((areas[0], areas[-1])):
            tile = turn.best_tile(area)
            engagement = engaging(turn, armed, foe, tile)
            blow = blow_in(engagement, ATTACKER)
            dealt, kill = _toll(blow, foe.fighter.vit, turn.council.wounds[foe.id])
            taken, death = _toll(blow_in(engagement, DEFENDER), unit.fighter.vit)
            worth = (1 + dealt + kill * KILL_WORTH) * _urge(turn, foe)
            worth -= COUNTER_WEIGHT * (taken + death * KILL_WORTH)
            attack = Action(Command.ATTACK, piece_id, (foe.id,))
            yield Idea(worth, tile, attack, dealt=dealt, taken=taken, blow=blow)


def _blasts(turn: Prospect, piece_id: str, spell: Gear) -> Iterator[Idea]:
    battle, unit, distances = turn.battle, turn.unit, spell.reach(turn.stats)
    if spell.original == RAIN:
        if foes := under_open_sky(battle, unit.side):
            tile = unit.tile if holds(turn.ends, unit.tile) else turn.best_tile(turn.ends)
            yield Idea(HEX_WORTH * len(foes), tile, Action(Command.ATTACK, piece_id))
        return
    armed, worths = wielding(unit, turn.book, piece_id), {}
    near = at_distance(region(foe.tile for foe in battle.foes(unit.side)), distances)
    for tile in tiles_of(turn.ends & near):
        for aim, tiles in aims(battle.ground, tile, spell, distances).items():
            victims = caught(battle, unit, tiles)
            for victim in victims:
                if victim.id not in worths:
                    blow = blow_in(engage(battle, turn.book, armed, victim, "area"), ATTACKER)
                    dealt, kill = _toll(blow, victim.fighter.vit)
                    urge = _urge(turn, victim) if battle.are_hostile(unit, victim) else -1
                    worths[victim.id] = (1 + dealt + kill * KILL_WORTH) * urge
            if (worth := sum(worths[victim.id] for victim in victims)) > 0:
                yield Idea(worth, tile, Action(Command.ATTACK, piece_id, () if aim == tile else (str(aim),)))


def _hexes(turn: Prospect, piece_id: str, spell: Gear) -> Iterator[Idea]:
    distances = spell.reach(turn.stats)
    for foe in foes_near(turn, distances):
        if not any(status.harmful for status in foe.fighter.statuses):
            aim = str(foe.tile) if spell.original == "Creeping Shade" else foe.id
            tile = turn.best_tile(turn.near(foe.tile, distances))
            yield Idea(HEX_WORTH * _urge(turn, foe), tile, Action(Command.ASSIST, piece_id, (aim,)))
