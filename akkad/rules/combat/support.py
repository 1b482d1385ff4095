"""What the spells that neither strike nor heal do to a fighter. Who is in range is for the caller to say."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from akkad.rules.catalogue import Gear, Modified
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import Status
from akkad.rules.derived import Derived
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, Total, total

# All by `Gear.original`.
SHIELDS: dict[str, tuple[Modified, int]] = {  # the number raised, and what SRT is divided by
    "Bulwark": ("DEF", 2),
    "Protection": ("DEF", 3),
    "Ward": ("RES", 2),
    "Barrier": ("RES", 3),
}
ON_THE_CASTER = {
    "Battle Cant": Status("Battle Cant", {"MGT": 2, "SKI": 2, "SPD": 2, "DEF": -2}, turns=3),
    "Phase": Status("Phase", effect="phased", turns=3),
}
HEXES = {
    "Slumber": Status("Slumber", effect="sleep", turns=3, harmful=True),
    "Baffle": Status("Baffle", effect="confusion", turns=3, harmful=True),
    "Creeping Shade": Status("Blinded", effect="blind", turns=3, harmful=True),
    "Word of Zuzu": Status("Word of Zuzu", {"MVT": -2}, effect="sealed", turns=2, harmful=True),
}
ON_EVERY_ALLY = frozenset({"Fortify", "Invigoration", "Protection", "Barrier", "Battle Cant"})  # in range


@dataclass(frozen=True)
class Blessing:
    status: Status
    arithmetic: tuple[str, ...] = ()


def shield(spell: Gear, spirit: int, number: Modified, over: int) -> Blessing:
    if spirit < over:
        raise Refusal(f"{spell.name} needs at least {over} SRT to do anything.")
    status = Status(spell.original, {number: spirit // over}, fades=True)
    return Blessing(status, (f"{number} {spirit // over} = SRT {spirit} ÷ {over}",))


def ailments(fighter: Fighter) -> list[Status]:
    return [status for status in fighter.statuses if status.harmful]


def cured(fighter: Fighter) -> Fighter:
    return replace(fighter, statuses=tuple(status for status in fighter.statuses if not status.harmful))


def hex_chance(
    spell: Gear, caster: Mapping[Stat, int], victim: Fighter, numbers: Derived, is_ally: bool
) -> Total:
    """`caster` is the caster's stats, and `numbers` are the victim's."""
    stats, mind = numbers.stats, Part("MND", caster[Stat.MND])
    if spell.original == "Creeping Shade":
        return total(Part(spell.name, 40), mind, Part("Target's SRT", -stats[Stat.SRT]))
    if spell.original == "Word of Zuzu" and is_ally:
        return total(Part("A willing ally", 100))
    if spell.original == "Word of Zuzu":
        return total(Part(spell.name, 60), Part("SRT", caster[Stat.SRT]), Part("Foe's SPD", -stats[Stat.SPD]))
    will = stats[Stat.MND] + stats[Stat.SRT] + victim.character.level // 2
    return total(
        Part(spell.name, 50),
        mind,
        Part("Foe's RES", -numbers.resistance.value),
        Part("Foe's Force of Will", -will if victim.character.has("Force of Will") else 0),
    )
