"""Attacks and hexes, weighed by the real numbers of each fight."""

from collections.abc import Iterator
from functools import partial

from akkad.rules.battle.areas import RAIN, aims, caught, under_open_sky
from akkad.rules.battle.fighting import is_exposed
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, holds, region, tiles_of
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tactics.blows import Blow, blow_in
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.sallies import Sally, sketched, weighed
from akkad.rules.battle.targeting import wielding
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import ATTACKER

# Worths are in points of VIT.
KILL_WORTH = 20
HEX_WORTH = 6
COUNTER_WEIGHT = 0.4
MARK_APPEAL = 3  # of a foe whose fall the side needs, or who stands on the tile that it needs
DOOMED_APPEAL = 0.25  # of one that earlier orders should already fell
DOOMED_SHARE = 0.8  # of its VIT, which they can be expected to take
MOST_TARGETS = 4  # weighed for each weapon, the weakest first


def strikes(turn: Prospect) -> Iterator[Idea]:
    """Phased foes are weighed last, and the rehearsal throws out what Phase forbids."""
    yield from weighed(turn, sallies(turn), partial(_weigh, turn))
    yield from sorceries(turn)


def sallies(turn: Prospect) -> Iterator[Sally]:
    for piece_id, gear in () if turn.unit.fighter.under("sealed") else turn.arms.items():
        if gear.use == "attack" and not gear.as_melee:
            yield from sketched(turn, piece_id, foes_near(turn, gear.reach(turn.stats)))


def attacks(turn: Prospect, piece_id: str, weapon: Gear) -> list[Idea]:
    """With one weapon."""
    foes = foes_near(turn, weapon.reach(turn.stats))
    return weighed(turn, sketched(turn, piece_id, foes), partial(_weigh, turn))


def sorceries(turn: Prospect) -> Iterator[Idea]:
    """Hexes, and spells that strike an area."""
    for piece_id, gear in () if turn.unit.fighter.under("sealed") else turn.arms.items():
        if gear.use == "area":
            yield from _blasts(turn, piece_id, gear)
        elif gear.use == "status":
            yield from _hexes(turn, piece_id, gear)


def appeal(turn: Prospect, foe: Unit) -> float:
    purpose, worth = turn.council.purpose, turn.council.appeal.get(foe.id, 1)
    traits = foe.fighter.character.trait_names
    worth *= (2 if "Provoke" in traits else 1) * (0.5 if "Shade" in traits else 1)
    is_mark = foe.id in purpose.marks or (purpose.tiles and holds(purpose.tiles, foe.tile))
    return worth * (MARK_APPEAL if is_mark else 1)


def _urge(turn: Prospect, foe: Unit) -> float:
    is_doomed = turn.council.wounds[foe.id] >= DOOMED_SHARE * foe.fighter.vit
    return appeal(turn, foe) * (DOOMED_APPEAL if is_doomed else 1)


def foes_near(turn: Prospect, distances: range) -> list[Unit]:
    battle, wounds = turn.battle, turn.council.wounds
    hostile = battle.held_against(turn.unit.side)
    if not turn.may_reach(hostile, distances):
        return []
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


def _weigh(turn: Prospect, sally: Sally) -> tuple[float, float]:
    foe = sally.foe
    dealt, kill = _toll(sally.blow, foe.fighter.vit, turn.council.wounds[foe.id])
    taken, death = _toll(sally.counter, turn.unit.fighter.vit)
    worth = (1 + dealt + kill * KILL_WORTH) * _urge(turn, foe)
    return worth - COUNTER_WEIGHT * (taken + death * KILL_WORTH), dealt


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
