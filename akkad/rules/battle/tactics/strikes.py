"""Attacks and hexes, weighed by the real numbers of each fight."""

from collections.abc import Iterator

from akkad.rules.battle.areas import RAIN, aims, caught, under_open_sky
from akkad.rules.battle.fighting import is_exposed
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, holds, region, tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.targeting import wielding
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


def strikes(turn: Prospect) -> Iterator[Idea]:
    """Phased foes are weighed last, and the rehearsal throws out what Phase forbids."""
    if turn.unit.fighter.under("sealed"):
        return
    for piece_id, gear in turn.arms.items():
        if gear.use == "area":
            yield from _blasts(turn, piece_id, gear)
        elif gear.use == "attack" and not gear.as_melee:
            yield from attacks(turn, piece_id, gear)
        elif gear.use == "status":
            yield from _hexes(turn, piece_id, gear)


def _appeal(turn: Prospect, foe: Unit) -> float:
    purpose = turn.council.purpose
    appeal = (2 if foe.has("Provoke") else 1) * (0.5 if foe.has("Shade") else 1)
    if foe.id in purpose.marks or holds(purpose.tiles, foe.tile):
        appeal *= MARK_APPEAL
    return appeal * (DOOMED_APPEAL if turn.council.wounds[foe.id] >= DOOMED_SHARE * foe.fighter.vit else 1)


def _foes_near(turn: Prospect, distances: range) -> list[Unit]:
    battle, wounds = turn.battle, turn.council.wounds
    hostile = battle.held_against(turn.unit.side)
    foes = [battle.standing[tile] for tile in tiles_of(at_distance(turn.ends, distances) & hostile)]

    def weakness(foe: Unit) -> tuple[bool, float]:
        left = foe.fighter.vit - wounds[foe.id]
        return foe.fighter.under("phased"), (left if left > 0 else foe.fighter.vit) / _appeal(turn, foe)

    return sorted(filter(is_exposed, foes), key=weakness)[:MOST_TARGETS]


def _toll(engagement: Engagement, side: int, wounds: int = 0) -> tuple[float, float]:
    """The VIT that one side can expect to take off the other, and its chance of a kill."""
    count = engagement.planned_strikes(side)
    if not count:
        return 0, 0
    odds, vit = engagement.odds(engagement.start, side), engagement.start[1 - side].vit
    vit -= wounds if wounds < vit else 0
    hit, needed = odds.hit / 100, -(-vit // odds.damage) if odds.damage else count + 1
    kill = 0 if needed > count else 1 - (1 - hit) ** count if needed == 1 else hit**needed
    return hit * min(vit, count * odds.damage * (1 + odds.crit / 100 * (odds.crit_multiplier - 1))), kill


def attacks(turn: Prospect, piece_id: str, weapon: Gear) -> Iterator[Idea]:
    unit, distances = turn.unit, weapon.reach(turn.stats)
    foes = _foes_near(turn, distances)
    armed = wielding(unit, turn.book, piece_id) if foes else unit
    for foe in foes:
        rings = [turn.near(foe.tile, range(each, each + 1)) for each in distances[:MOST_RINGS]]
        areas = [ring for ring in rings if ring] or [turn.near(foe.tile, distances)]
        # Only the nearest and the farthest can differ in whether they draw a counter.
        for area in dict.fromkeys((areas[0], areas[-1])):
            tile = turn.best_tile(area)
            closed = max(0, unit.tile.distance(foe.tile) - tile.distance(foe.tile))
            engagement = engage(turn.battle, turn.book, replace(armed, tile=tile), foe, tiles_closed=closed)
            dealt, kill = _toll(engagement, ATTACKER, turn.council.wounds[foe.id])
            taken, death = _toll(engagement, DEFENDER)
            worth = (1 + dealt + kill * KILL_WORTH) * _appeal(turn, foe)
            worth -= COUNTER_WEIGHT * (taken + death * KILL_WORTH)
            yield Idea(worth, tile, Action(Command.ATTACK, piece_id, (foe.id,)), dealt=dealt, taken=taken)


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
                    dealt, kill = _toll(engage(battle, turn.book, armed, victim, "area"), ATTACKER)
                    appeal = _appeal(turn, victim) if battle.are_hostile(unit, victim) else -1
                    worths[victim.id] = (1 + dealt + kill * KILL_WORTH) * appeal
            if (worth := sum(worths[victim.id] for victim in victims)) > 0:
                yield Idea(worth, tile, Action(Command.ATTACK, piece_id, () if aim == tile else (str(aim),)))


def _hexes(turn: Prospect, piece_id: str, spell: Gear) -> Iterator[Idea]:
    distances = spell.reach(turn.stats)
    for foe in _foes_near(turn, distances):
        if not any(status.harmful for status in foe.fighter.statuses):
            aim = str(foe.tile) if spell.original == "Creeping Shade" else foe.id
            tile = turn.best_tile(turn.near(foe.tile, distances))
            yield Idea(HEX_WORTH * _appeal(turn, foe), tile, Action(Command.ASSIST, piece_id, (aim,)))
