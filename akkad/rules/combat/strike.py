"""One strike. Play and the forecast share `stroke` and `aftermaths`; they differ only in their `Luck`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Protocol

from akkad.rules.combat.odds import Odds

# The condition of a piece that cannot break in this engagement. Not counting it lets more states merge.
STURDY = -1


class Luck(Protocol):
    def passes(self, chance: int, roll: str) -> bool: ...


class Side(NamedTuple):
    """All that can change about one fighter in an engagement."""

    vit: int
    max_vit: int
    lost: int  # damage taken so far, whatever was healed since
    weapon: int  # condition
    worn: tuple[int, ...]  # likewise
    may_strike: bool
    has_struck: bool = False
    silencer_tried: bool = False
    afflicted: bool = False  # by the foe's weapon


class Blow(NamedTuple):
    hit: bool = False
    crit: bool = False
    damage: int = 0  # as rolled, however little VIT the target had
    dealt: int = 0  # VIT removed
    drained: int = 0
    returned: int = 0  # by Riposte
    inflicted: bool = False


class Stroke(NamedTuple):
    """What luck decides of a strike that lands."""

    crit: bool
    damage: int
    dealt: int
    drains: bool
    inflicted: bool
    is_riposted: bool


MISS = Blow()
# All of two sides that luck depends on: the target's VIT and whether it can answer, and whether the
# striker is hurt and has tried Silencer.
Opening = tuple[int, bool, bool, bool]
_side: Callable[[tuple[Any, ...]], Side] = partial(tuple.__new__, Side)  # twice as quick as Side()


def opening(odds: Odds, me: Side, foe: Side, paid: bool) -> Opening:
    vit = me.vit if paid else me.vit - odds.weapon.life_cost
    return foe.vit, foe.may_strike and foe.weapon != 0, vit < me.max_vit, me.silencer_tried


def stroke(odds: Odds, given: Opening, luck: Luck) -> Stroke | None:
    """None for a miss."""
    passes, chances, gear = luck.passes, odds.chances, odds.weapon
    foes_vit, may_answer, is_hurt, silencer_tried = given

    def fires(trait: str) -> bool:
        return trait in chances and passes(chances[trait], trait)

    lands = (odds.hit < 100 and fires("Focused Strike")) or passes(odds.hit, "hit")
    if not lands or fires("Dire Parry"):
        return None

    crit = False
    if not silencer_tried and fires("Silencer"):
        damage = foes_vit
    else:
        pierces = odds.unarmored_damage > odds.damage and fires("Kink in the Armor")
        damage = odds.unarmored_damage if pierces else odds.damage
        if crit := passes(odds.crit, "crit"):
            damage *= odds.crit_multiplier
    dealt = min(damage, foes_vit)
    if dealt == foes_vit > 1 and fires("Miracle"):
        dealt -= 1
    survives = dealt < foes_vit

    drains = dealt > 1 and is_hurt and (gear.drains or fires("The Black Word"))
    inflicted = survives and gear.inflicts is not None and passes(odds.status, "status")
    is_riposted = survives and dealt > 1 and may_answer and fires("Riposte")
    return Stroke(crit, damage, dealt, drains, inflicted, is_riposted)


def aftermaths(
    odds: Odds, me: Side, foe: Side, strokes: Iterable[Stroke | None], paid: bool, counts_lost: bool = True
) -> list[tuple[Side, Side]]:
    """The striker and the target, as each of these strokes would leave them."""
    vit, most, lost, weapon, worn, _, _, silencer_tried, afflicted = me
    foes_vit, foes_most, foes_lost, foes_weapon, guard, may_strike, has_struck, has_tried, suffers = foe
    if not paid:
        vit -= odds.weapon.life_cost
        weapon -= weapon > 0
    if guard and odds.physical:
        guard = tuple([condition - (condition > 0) for condition in guard])
    tried, room = "Silencer" in odds.chances, most - vit
    found = []
    for landed in strokes:
        if landed is None:
            found.append((_side((vit, most, lost, weapon, worn, True, True, silencer_tried, afflicted)), foe))
            continue
        _, _, dealt, drains, inflicted, is_riposted = landed
        healed = vit + min(dealt // 2, room) if drains else vit
        returned = min(dealt // 2, healed) if is_riposted else 0
        mine, theirs = (lost + returned, foes_lost + dealt) if counts_lost else (lost, foes_lost)
        left, ails = foes_vit - dealt, suffers or inflicted
        striker = healed - returned, most, mine, weapon, worn, True, True, tried, afflicted
        target = left, foes_most, theirs, foes_weapon, guard, may_strike, has_struck, has_tried, ails
        found.append((_side(striker), _side(target)))
    return found


def strike(odds: Odds, me: Side, foe: Side, luck: Luck, paid: bool = False) -> tuple[Side, Side, Blow]:
    """The striker and the target afterwards. With `paid`, the strike costs its maker nothing."""
    landed = stroke(odds, opening(odds, me, foe, paid), luck)
    [(striker, target)] = aftermaths(odds, me, foe, [landed], paid)
    if landed is None:
        return striker, target, MISS
    returned = striker.lost - me.lost
    drained = striker.vit + returned - me.vit + (0 if paid else odds.weapon.life_cost)
    blow = Blow(True, landed.crit, landed.damage, landed.dealt, drained, returned, landed.inflicted)
    return striker, target, blow
