"""The game's arithmetic, written out for readers."""

from akkad.compendium.entries import Article
from akkad.rules.character import BASE_VIT
from akkad.rules.derived import BASE_MOVEMENT, MIGHT_PER_WEIGHT, MOUNT_MOVEMENT
from akkad.rules.levels import XP_PER_LEVEL
from akkad.rules.mastery import THRESHOLDS
from akkad.rules.rulebook import BOOK

HOUSE = BOOK.house

# Each row is a name, the formula, and what the formula leaves unsaid.
_SECTIONS = {
    "Creation": [
        (
            "Stat points",
            f"{HOUSE.stat_points} points, at most {HOUSE.stat_cap} in one stat",
            f"VIT starts at {BASE_VIT} for free. MGT, SKI, SPD and LUK each need 1 point. Spend them all.",
        ),
        (
            "Growth rates",
            f"{HOUSE.growth_pool}% in all",
            "VIT needs 20% and every other stat 5%, out of that total. There is no ceiling.",
        ),
        (
            "Starting ranks",
            "Weapons C + D, or magic D + weapon D, or magic D + magic E",
            "Every other weapon mastery is at E. A school of magic that you do not pick has no rank.",
        ),
        ("Starting traits", f"{HOUSE.starting_traits} different traits", "From either list."),
        (
            "Starting gear",
            f"{HOUSE.purse} Aurums, {HOUSE.slots} slots",
            "You keep the change. Equip one weapon or spell, and one armour or shield.",
        ),
    ],
    "Derived numbers": [
        ("Accuracy (ACC)", "SKI × 2 + LUK/2", ""),
        ("Avoidance (AVO)", "SPD + LUK + SKI/3 − WGT", "It can fall below 0."),
        (
            "Weight (WGT)",
            f"weight − MGT/{MIGHT_PER_WEIGHT}, for each equipped piece",
            "No piece weighs less than 0, and spares weigh nothing.",
        ),
        ("Attack speed", "SPD − WGT", "It can fall below 0."),
        ("Defense (DEF)", "armour or shield + terrain + traits", "It stops physical damage only."),
        ("Resistance (RES)", "SRT + MND/3", "It stops magic damage only."),
        ("Movement (MVT)", f"{BASE_MOVEMENT}, +{MOUNT_MOVEMENT} if riding", "A diagonal step is two tiles."),
    ],
    "Combat": [
        (
            "Hit rate",
            "weapon's Accuracy + ACC + rank + triangle − foe's AVO",
            "A d100 at or under it hits. The foe's terrain adds to its AVO.",
        ),
        ("Physical damage", "MGT + weapon's Might + rank + triangle − foe's DEF", "Never below 0."),
        (
            "Magic damage",
            "SRT or MND + spell's Might + rank − foe's RES",
            "Theurgy uses SRT and Mysticism uses MND. Never below 0.",
        ),
        (
            "Critical rate",
            "SKI/2 + weapon's crit + bonuses − foe's LUK",
            "Rolled only on a hit. A crit triples the damage that is left after DEF or RES.",
        ),
        (
            "Double attack",
            "attack speed − foe's attack speed ≥ 5",
            "The attack comes first, then the counter, then the faster fighter's second strike.",
        ),
        (
            "Weapon triangle",
            "Blades › Axes › Polearms › Blades",
            "The better placed fighter has +20 hit and +1 damage; the other has −20 and −1.",
        ),
        ("Effective damage", "weapon's Might × 2", "It never applies twice to one strike."),
        (
            "Wear",
            "−1 condition for each attack made or physical hit taken",
            "Weapons and spells wear even on a miss. At 0 a piece is useless until it is repaired.",
        ),
    ],
    "Experience": [
        (
            "Levelling up",
            f"{XP_PER_LEVEL} XP a level",
            "Each stat rises by 1 if a d100 is at or under its growth rate; every full 100% is a sure "
            "point. Spare XP carries over.",
        ),
        (
            "New traits",
            "a utility trait every 5 levels",
            "Every 10 levels you may also swap one trait for any other.",
        ),
        (
            "Weapon XP",
            ", ".join(f"{xp} to reach {rank.following}" for rank, xp in THRESHOLDS.items()),
            "Each hit or successful cast gives 1. The count starts again at each rank, with what was spare.",
        ),
        (
            "XP for damage",
            "VIT the foe lost × foe's XP rate",
            "At least 1, even for a miss. The GM sets the rate.",
        ),
        ("XP for a kill", "foe's max VIT × 2 × foe's XP rate", "In place of the XP for damage."),
        ("XP for being hurt", "damage taken/3 + 1", "Once an engagement, if you survive it."),
        ("XP for healing", "spell's XP + VIT restored × 1.5 − level/3", "At least 1."),
        ("XP for other spells", "spell's XP − level/3", "At least 1, even if the spell is resisted."),
        ("XP for thievery", "15", "For a theft, or for unlocking a door or chest."),
        ("XP for an obstacle", "1", "For attacking it or breaking it."),
    ],
    "Money": [
        ("Coins", "copper 1, bronze 5, iron 20, silver 50, gold 100", "Their worth in Aurums."),
        ("Repairs", "price × missing condition / full condition", "Rounded up. Items cannot be repaired."),
        ("Selling", "price × condition left / full condition / 2", "Never more than you paid."),
    ],
}

FORMULAS = tuple(
    Article(name, section, note, formula=formula, keywords=("formula",))
    for section, rows in _SECTIONS.items()
    for name, formula, note in rows
)
