"""Harm that spreads from a spell's target to those beside it. Nothing lessens it, and nothing is rolled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import SIDES
from akkad.rules.combat.fighter import Fighter, Hostility
from akkad.rules.combat.play import Outcome

Neighbours = Callable[[str], Sequence[Fighter]]  # of the fighter with this id, as they are now


@dataclass(frozen=True)
class Splash:
    caster: str
    target: str
    amount: int
    cause: str
    arithmetic: str
    kills_only: bool = False  # the damage alone earns no XP


def splashes(outcome: Outcome, beside: Neighbours, are_hostile: Hostility) -> Iterator[Splash]:
    """Apply each before asking for the next, so that none falls on the dead."""
    engagement = outcome.engagement
    sorcerers = {side for side in SIDES if engagement.acting[side].character.has("Dangerous Sorcery")}
    for strike in outcome.strikes:
        side, blow, spell = strike.turn.side, strike.blow, strike.odds.weapon
        if not blow.hit or strike.odds.physical:
            continue
        caster, target = engagement.fighters[side].id, engagement.fighters[1 - side].id
        links: list[tuple[str, int]] = []
        if spell.original == "Meteor":
            links = [(fighter.id, blow.damage) for fighter in beside(target) if fighter.is_exposed]
        elif spell.original == "Voltaic Waltz":
            links = list(_chain(caster, target, blow.damage, beside, are_hostile))
        for unit, before in links:
            if before // 2:
                yield Splash(caster, unit, before // 2, spell.name, f"{before} ÷ 2")
        if blow.dealt and side in sorcerers:
            sorcerers.remove(side)
            yield from sorcery(caster, spell, beside(target))


def sorcery(caster: str, spell: Gear, neighbours: Sequence[Fighter]) -> Iterator[Splash]:
    might = spell.might or 0
    for fighter in neighbours:
        if might > 0 and fighter.is_exposed:
            arithmetic = f"Might {might} ÷ 2, rounded up"
            yield Splash(caster, fighter.id, -(-might // 2), "Dangerous Sorcery", arithmetic, kills_only=True)


def _chain(
    caster: str, target: str, damage: int, beside: Neighbours, are_hostile: Hostility
) -> Iterator[tuple[str, int]]:
    """Each foe that the lightning reaches, with the damage of the link before it."""
    touched, links = {target}, [target]
    while links and damage // 2:
        near = {fighter.id: fighter for link in links for fighter in beside(link)}
        links = [
            unit
            for unit in near
            if unit not in touched and are_hostile(caster, unit) and near[unit].is_exposed
        ]
        touched.update(near)
        yield from ((unit, damage) for unit in links)
        damage //= 2
