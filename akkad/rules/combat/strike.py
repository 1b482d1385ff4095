"""One strike. Play and the forecast both call `strike`; they differ only in their `Luck`."""

from typing import NamedTuple, Protocol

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


MISS = Blow()


def strike(odds: Odds, me: Side, foe: Side, luck: Luck, paid: bool = False) -> tuple[Side, Side, Blow]:
    """The striker and the target afterwards. With `paid`, the strike costs its maker nothing."""
    passes, chances, gear = luck.passes, odds.chances, odds.weapon
    vit, most, lost, weapon, worn, _, _, silencer_tried, afflicted = me
    if not paid:
        vit -= gear.life_cost
        weapon -= weapon > 0

    def fires(trait: str) -> bool:
        return trait in chances and passes(chances[trait], trait)

    lands = (odds.hit < 100 and fires("Focused Strike")) or passes(odds.hit, "hit")
    if not lands or fires("Dire Parry"):
        return Side(vit, most, lost, weapon, worn, True, True, silencer_tried, afflicted), foe, MISS

    crit = False
    if not silencer_tried and fires("Silencer"):
        damage = foe.vit
    else:
        pierces = odds.unarmored_damage > odds.damage and fires("Kink in the Armor")
        damage = odds.unarmored_damage if pierces else odds.damage
        if crit := passes(odds.crit, "crit"):
            damage *= odds.crit_multiplier
    dealt = min(damage, foe.vit)
    if dealt == foe.vit > 1 and fires("Miracle"):
        dealt -= 1
    left = foe.vit - dealt

    drained = min(dealt // 2, most - vit)
    if drained and not (gear.drains or fires("The Black Word")):
        drained = 0
    vit += drained
    inflicted = left > 0 and gear.inflicts is not None and passes(odds.status, "status")
    can_riposte = left > 0 and dealt > 1 and foe.may_strike and foe.weapon != 0
    returned = min(dealt // 2, vit) if can_riposte and fires("Riposte") else 0

    guard = tuple([condition - (condition > 0) for condition in foe.worn]) if odds.physical else foe.worn
    tried = "Silencer" in chances
    return (
        Side(vit - returned, most, lost + returned, weapon, worn, True, True, tried, afflicted),
        Side(left, foe.max_vit, foe.lost + dealt, foe.weapon, guard, *foe[5:8], foe.afflicted or inflicted),
        Blow(True, crit, damage, dealt, drained, returned, inflicted),
    )
