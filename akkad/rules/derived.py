"""The numbers that follow from a character: on a clear tile, nobody near, with what is legally equipped."""

from collections.abc import Mapping
from dataclasses import dataclass

from akkad.rules.catalogue import Gear
from akkad.rules.character import Character
from akkad.rules.equipment import Loadout, loadout, slots
from akkad.rules.mastery import rank_in
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.totals import Total, total
from akkad.rules.traits import trait_parts, traits_of

STATS = tuple(Stat)  # quicker to walk than the enum
BASE_MOVEMENT = 6
MOUNT_MOVEMENT = 2
MIGHT_PER_WEIGHT = 5
UNTETHERED_AVOIDANCE = 15


@dataclass(frozen=True)
class Derived:
    stats: dict[Stat, int]
    loadout: Loadout
    vitality: Total
    accuracy: Total
    avoidance: Total
    weight: Total
    attack_speed: Total
    defense: Total
    resistance: Total
    movement: Total
    slots: Total


def stat_total(character: Character, book: Rulebook, stat: Stat) -> Total:
    parts = ((stat.label, character.stats[stat]), *trait_parts(character, book, stat))
    return total(*parts).at_least(1 if stat is Stat.VIT else 0)


def permanent_stats(character: Character, book: Rulebook) -> dict[Stat, int]:
    """The stats with traits counted."""
    modified = {number for trait in traits_of(character, book) for number in trait.modifiers}
    return {
        stat: stat_total(character, book, stat).value if stat in modified else character.stats[stat]
        for stat in STATS
    }


def burden(character: Character, book: Rulebook, gear: Gear, might: int) -> Total:
    """What one equipped piece weighs for this bearer. Only permanent MGT lightens it."""
    reliefs = [(f"MGT {might} ÷ {MIGHT_PER_WEIGHT}", max(0, might) // MIGHT_PER_WEIGHT)]
    if (
        gear.mastery
        and character.has("Weapon Familiarity")
        and (rank := rank_in(character, book, gear.mastery))
    ):
        reliefs.append((f"Weapon Familiarity at rank {rank}", rank.step))
    weight = total((gear.name, gear.weight))
    for label, relief in reliefs:
        weight = weight.plus((f"{gear.name}: {label}", -min(relief, weight.value)))
    return weight


def movement_total(character: Character, book: Rulebook, held: Loadout) -> Total:
    return total(
        ("Base", BASE_MOVEMENT),
        ("Mounted", MOUNT_MOVEMENT if character.is_riding else 0),
        *((gear.name, gear.movement) for gear in held.equipped),
        *trait_parts(character, book, "MVT"),
    ).at_least(1)


def derive(character: Character, book: Rulebook, stats: Mapping[Stat, int] | None = None) -> Derived:
    """`stats` stand in for the permanent ones where an effect has changed them."""
    permanent = permanent_stats(character, book)
    now = dict(stats or permanent)
    skill, speed, luck, mind = now[Stat.SKI], now[Stat.SPD], now[Stat.LUK], now[Stat.MND]
    held = loadout(character, book)
    burdens = [burden(character, book, gear, permanent[Stat.MGT]) for gear in held.equipped]
    weight = Total(tuple(part for piece in burdens for part in piece.parts))
    slowed = ("WGT", -weight.value)
    untethered = held.weapon is None and character.has("Untethered")

    def with_traits(number: str, *parts: tuple[str, int]) -> Total:
        return total(*parts, *trait_parts(character, book, number))

    return Derived(
        stats=now,
        loadout=held,
        vitality=stat_total(character, book, Stat.VIT),
        accuracy=with_traits("ACC", (f"SKI {skill} × 2", skill * 2), (f"LUK {luck} ÷ 2", luck // 2)),
        avoidance=with_traits(
            "AVO",
            ("SPD", speed),
            ("LUK", luck),
            (f"SKI {skill} ÷ 3", skill // 3),
            slowed,
            *((gear.name, gear.avoidance) for gear in held.equipped),
            ("Untethered", UNTETHERED_AVOIDANCE if untethered else 0),
        ),
        weight=weight,
        attack_speed=total(("SPD", speed), slowed),
        defense=with_traits("DEF", *((gear.name, gear.defense or 0) for gear in held.worn)).at_least(0),
        resistance=with_traits("RES", ("SRT", now[Stat.SRT]), (f"MND {mind} ÷ 3", mind // 3)),
        movement=movement_total(character, book, held),
        slots=slots(character, book),
    )
