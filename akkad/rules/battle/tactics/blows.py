"""Attacks in round figures, and the VIT that they may leave."""

from typing import NamedTuple

from akkad.rules.attacks import is_physical
from akkad.rules.battle.state import Unit
from akkad.rules.battle.threat import usable_arms
from akkad.rules.catalogue import Gear, Terrain
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import Fighter, blow_with, current
from akkad.rules.combat.odds import TRIANGLE_HIT, triangle
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

UNKNOWN_MIGHT = 8  # stands in for the stats of a foe whose numbers are hidden

Spread = dict[int, float]  # the chance of each VIT that a unit may have left. What is missing from 1 is death


class Blow(NamedTuple):
    """One side's part in a fight. Until it is `under` some cover, its hit may pass 100."""

    damage: int = 0
    hit: int = 0
    strikes: int = 1
    physical: bool = True
    crit: int = 0
    crit_damage: int = 0

    def under(self, cover: Terrain | None) -> "Blow":
        damage, hit, strikes, physical, crit, crit_damage = self
        if 0 <= hit <= 100 and not (cover and (cover.defense or cover.avoidance)):
            return self
        if cover and cover.defense and physical and damage:
            left = max(0, damage - cover.defense)
            damage, crit_damage = left, crit_damage // damage * left
        hit -= cover.avoidance if cover else 0
        return Blow(damage, 100 if hit > 100 else max(0, hit), strikes, physical, crit, crit_damage)

    @property
    def mean(self) -> float:
        return self.damage * self.strikes * self.hit / 100

    def after(self, spread: Spread, chance: float = 1) -> Spread:
        """With the `chance` that the attack is made at all."""
        damage, hit, strikes, _, crit, crit_damage = self
        if not (damage and hit and chance):
            return spread
        lands, struck = hit / 100, spread
        misses, crits = 1 - lands, lands * crit / 100
        for _ in range(strikes):
            before, struck = struck, {}
            for vit, share in before.items():
                if misses:
                    struck[vit] = struck.get(vit, 0) + share * misses
                if vit > damage:
                    # A crit that does not kill counts as a hit, which keeps the spread small.
                    lives = share * (lands - crits if crit_damage >= vit else lands)
                    struck[vit - damage] = struck.get(vit - damage, 0) + lives
        if chance < 1:
            struck = {vit: share * chance for vit, share in struck.items()}
            for vit, share in spread.items():
                struck[vit] = struck.get(vit, 0) + share * (1 - chance)
        return struck


NO_BLOW = Blow()


def sketch(striker: Fighter, gear: Gear, target: Fighter, book: Rulebook, masked: bool = False) -> Blow:
    """From the two sheets alone: no trait that turns on the moment is counted."""
    attack = blow_with(striker, book, gear)
    if not (attack.hit and attack.damage and attack.crit):
        return NO_BLOW
    mine, theirs, house = current(striker, book), current(target, book), book.house
    physical, edge, unknown = is_physical(gear), triangle(gear, theirs.loadout.weapon), UNKNOWN_MIGHT * masked
    power = attack.damage.value + edge + unknown
    if gear.effective_against_mounted and target.character.is_riding:
        power += (gear.might or 0) * (house.effective_multiplier - 1)
    damage = max(0, power - (theirs.defense if physical else theirs.resistance).value)
    hit = attack.hit.value + edge * TRIANGLE_HIT + 2 * unknown - theirs.avoidance.value
    doubles = mine.attack_speed.value - theirs.attack_speed.value >= house.doubling_gap
    crit = max(0, min(100, attack.crit.value - theirs.stats[Stat.LUK]))
    strikes = 1 + (doubles and not gear.never_doubles)
    return Blow(damage, hit, strikes, physical, crit, damage * house.crit_multiplier)


def best_blow(striker: Unit, target: Unit, book: Rulebook) -> Blow:
    best = NO_BLOW
    for gear in usable_arms(striker, book).values():
        if not gear.as_melee:
            blow = sketch(striker.fighter, gear, target.fighter, book, striker.masked)
            best = blow if best is NO_BLOW or blow.mean > best.mean else best
    return best


def blow_in(engagement: Engagement, side: int) -> Blow:
    """By the fight's real numbers."""
    if not (strikes := engagement.planned_strikes(side)):
        return NO_BLOW
    odds = engagement.odds(engagement.start, side)
    return Blow(odds.damage, odds.hit, strikes, odds.physical, odds.crit, odds.damage * odds.crit_multiplier)
