"""One side of an engagement at one moment: what it holds, and what its traits and tile add."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from akkad.rules.catalogue import TERRAINS, Gear
from akkad.rules.character import Character
from akkad.rules.combat.fighter import Fighter, current
from akkad.rules.combat.situation import Position
from akkad.rules.derived import Derived, stat_total
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, Total, total
from akkad.rules.traits import traits_of

AURUMS_PER_CRIT = 200
DAUNT_REACH = 3


class Stance(NamedTuple):
    fighter: Fighter
    numbers: Derived
    weapon: Gear | None
    bonuses: dict[str, list[Part]]  # to "hit", "crit", "MGT", "AVO" and "DEF"
    carrying: bool = False

    def has(self, trait: str) -> bool:
        return trait in self.fighter.character.trait_names

    def bonus(self, number: str) -> list[Part]:
        return self.bonuses.get(number, [])


class Moment(NamedTuple):
    """The facts on which a side's bonuses turn."""

    position: Position
    initiates: bool
    daunted: bool
    in_or_into_forest: bool
    foe_began_unhurt: bool
    below_half: bool
    momentum: int
    hastened: int = 0  # the SPD that Hastened Spell adds

    def defends(self, terrain: str) -> bool:
        return self.position.terrain == terrain and not self.initiates


def under_pairity(fighter: Fighter, book: Rulebook) -> Fighter:
    """Only the traits that say what the fighter is, and not how it fights, are left."""
    character = fighter.character
    kept = {"Indomitable", "Mounted", *(trait.name for trait in traits_of(character, book) if trait.opens)}
    return replace(
        fighter,
        character=replace(character, traits=tuple(held for held in character.traits if held.name in kept)),
        statuses=tuple(status for status in fighter.statuses if not status.from_trait),
    )


class _Holder(NamedTuple):
    character: Character
    book: Rulebook

    @property
    def might(self) -> int:
        return stat_total(self.character, self.book, Stat.MGT).value

    def purse(self, position: Position) -> int:
        return self.character.aurums if position.purse is None else position.purse


# What each trait adds at a moment, if anything.
_TRAITS: dict[str, Callable[[Moment, _Holder], dict[str, int] | Literal[False]]] = {
    "Selfless Shield": lambda now, _: now.position.carrying and {"DEF": 3},
    "Desert Guardian": lambda now, _: now.defends("desert") and {"AVO": 20},
    "Hunter's Upbringing": lambda now, _: now.in_or_into_forest and now.initiates and {"hit": 10, "MGT": 2},
    "Altitude Conditioning": lambda now, _: now.defends("mountain") and {"DEF": 3},
    "Momentum": lambda now, _: {"MGT": now.momentum},
    "Hastened Spell": lambda now, _: {"AVO": now.hastened},
    "Battle Fury": lambda now, holder: now.below_half and {"MGT": holder.might // 3, "DEF": 3},
    "Bodyguard": lambda now, _: now.position.beside_caster and {"MGT": 2, "DEF": 2, "hit": 10},
    "Proper Incentive": lambda now, holder: {"crit": holder.purse(now.position) // AURUMS_PER_CRIT},
    "Chivalry": lambda now, holder: now.foe_began_unhurt and {"MGT": holder.might // 4},
    "Last Man Standing": lambda now, _: now.position.last_standing and {"DEF": 5, "AVO": 15},
    "Shield Wall": lambda now, _: {"DEF": now.position.adjacent_allies},
    "Phalanx": lambda now, _: {"MGT": now.position.adjacent_allies},
}
MOMENTARY_TRAITS = frozenset(_TRAITS)


def bonuses(fighter: Fighter, book: Rulebook, moment: Moment) -> dict[str, list[Part]]:
    terrain, held, rows = TERRAINS[moment.position.terrain], fighter.character.trait_names, []
    if (terrain.avoidance or terrain.defense) and not fighter.flags.flier:
        rows.append((terrain.name, {"AVO": terrain.avoidance, "DEF": terrain.defense}))
    if moment.daunted:
        rows.append(("Daunt", {"hit": -10, "crit": -10}))
    if moment.position.inspired:
        rows.append(("Inspirational", {"hit": 10, "AVO": 10}))
    for trait in _TRAITS if not held.isdisjoint(_TRAITS) else ():
        if trait in held and (added := _TRAITS[trait](moment, _Holder(fighter.character, book))):
            rows.append((trait, added))
    found: dict[str, list[Part]] = {}
    for label, amounts in rows:
        for number, amount in amounts.items():
            found.setdefault(number, []).append(Part(label, amount))
    return found


def avoidance_at(fighter: Fighter, book: Rulebook, position: Position) -> Total:
    """Outside an engagement, as against a mine: what turns on who began the fight does not count."""
    moment = Moment(position, True, False, False, False, False, 0)
    own = Part("AVO", current(fighter, book, position.carrying).avoidance.value)
    return total(own, *bonuses(fighter, book, moment).get("AVO", ()))
