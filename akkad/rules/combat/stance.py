"""One side of an engagement at one moment: what it holds, and what its traits and tile add."""

from dataclasses import dataclass, replace

from akkad.rules.catalogue import TERRAINS, Gear
from akkad.rules.combat.fighter import Fighter, current
from akkad.rules.combat.situation import Position
from akkad.rules.derived import Derived, stat_total
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, Total, total
from akkad.rules.traits import traits_of

AURUMS_PER_CRIT = 200
DAUNT_REACH = 3


@dataclass(frozen=True)
class Stance:
    fighter: Fighter
    numbers: Derived
    weapon: Gear | None
    bonuses: dict[str, list[Part]]  # to "hit", "crit", "MGT", "AVO" and "DEF"

    def has(self, trait: str) -> bool:
        return self.fighter.character.has(trait)

    def bonus(self, number: str) -> list[Part]:
        return self.bonuses.get(number, [])


@dataclass(frozen=True)
class Moment:
    """The facts on which a side's bonuses turn."""

    position: Position
    initiates: bool
    daunted: bool
    in_or_into_forest: bool
    foe_began_unhurt: bool
    below_half: bool
    momentum: int
    hastened: int = 0  # the SPD that Hastened Spell adds


def under_pairity(fighter: Fighter, book: Rulebook) -> Fighter:
    """Only the traits that say what the fighter is, and not how it fights, are left."""
    character = fighter.character
    kept = {"Indomitable", "Mounted", *(trait.name for trait in traits_of(character, book) if trait.opens)}
    return replace(
        fighter,
        character=replace(character, traits=tuple(held for held in character.traits if held.name in kept)),
        statuses=tuple(status for status in fighter.statuses if not status.from_trait),
    )


def bonuses(fighter: Fighter, book: Rulebook, moment: Moment) -> dict[str, list[Part]]:
    position, character = moment.position, fighter.character
    terrain, allies = TERRAINS[position.terrain], position.adjacent_allies
    might = stat_total(character, book, Stat.MGT).value
    purse = character.aurums if position.purse is None else position.purse
    surroundings = (
        (terrain.name, not fighter.flags.flier, {"AVO": terrain.avoidance, "DEF": terrain.defense}),
        ("Daunt", moment.daunted, {"hit": -10, "crit": -10}),
        ("Inspirational", position.inspired, {"hit": 10, "AVO": 10}),
    )
    traits = (
        ("Selfless Shield", position.carrying, {"DEF": 3}),
        ("Desert Guardian", terrain.key == "desert" and not moment.initiates, {"AVO": 20}),
        ("Hunter's Upbringing", moment.in_or_into_forest and moment.initiates, {"hit": 10, "MGT": 2}),
        ("Altitude Conditioning", terrain.key == "mountain" and not moment.initiates, {"DEF": 3}),
        ("Momentum", True, {"MGT": moment.momentum}),
        ("Hastened Spell", True, {"AVO": moment.hastened}),
        ("Battle Fury", moment.below_half, {"MGT": might // 3, "DEF": 3}),
        ("Bodyguard", position.beside_caster, {"MGT": 2, "DEF": 2, "hit": 10}),
        ("Proper Incentive", True, {"crit": purse // AURUMS_PER_CRIT}),
        ("Chivalry", moment.foe_began_unhurt, {"MGT": might // 4}),
        ("Last Man Standing", position.last_standing, {"DEF": 5, "AVO": 15}),
        ("Shield Wall", True, {"DEF": allies}),
        ("Phalanx", True, {"MGT": allies}),
    )
    held = {trait.name for trait in character.traits}
    found: dict[str, list[Part]] = {}
    for label, applies, amounts in (*surroundings, *(row for row in traits if row[0] in held)):
        if applies:
            for number, amount in amounts.items():
                found.setdefault(number, []).append(Part(label, amount))
    return found


def avoidance_at(fighter: Fighter, book: Rulebook, position: Position) -> Total:
    """Outside an engagement, as against a mine: what turns on who began the fight does not count."""
    moment = Moment(position, True, False, False, False, False, 0)
    own = Part("AVO", current(fighter, book, position.carrying).avoidance.value)
    return total(own, *bonuses(fighter, book, moment).get("AVO", ()))
