"""The book has no rules of creation, so the check asks only for what play needs."""

from collections.abc import Iterator

from akkad.systems.checking import BOUNDS, Finding, Verdict, bound_problems
from akkad.systems.roll_under.character import Character, Stat
from akkad.systems.roll_under.derived import LUCK_DIE, MELEE_DIE, SPELL_COST, TASK_DIE, budgets

STATS, POOLS, WEAPON = "Stats", "HP and mana", "Weapon"
# Body is absent because it goes on adding damage.
MOST_USEFUL = {
    Stat.COMBAT: (MELEE_DIE - 1, "to melee"),
    Stat.MIND: (TASK_DIE - 1, "to any roll"),
    Stat.SPIRIT: (TASK_DIE - 1, "to any roll"),
    Stat.LUCK: (LUCK_DIE // 2, "to a luck roll"),
}


def _problems(character: Character) -> Iterator[Finding]:
    if not any(character.stats.values()):
        yield Finding(STATS, "Every stat is 0. Enter the scores that you agreed with the GM.")
    if character.max_hp < 1:
        yield Finding(POOLS, "You have no HP. Enter a max HP of at least 1.", waivable=False)
    if character.weapon_damage and not character.weapon:
        yield Finding(WEAPON, "There is weapon damage but no weapon. Name it, or set the damage to 0.")


def _warnings(character: Character) -> Iterator[Finding]:
    for stat, (most, rolls) in MOST_USEFUL.items():
        if character.stats[stat] > most:
            yield Finding(STATS, f"{stat} above {most} adds no chance {rolls}. You could lower it to {most}.")
    if character.max_mana < SPELL_COST:
        yield Finding(POOLS, f"A spell costs {SPELL_COST} mana. Raise max mana if you mean to cast any.")


def check(character: Character) -> Verdict:
    return Verdict(
        rules=(STATS, POOLS, WEAPON, BOUNDS),
        problems=[*_problems(character), *bound_problems(character)],
        warnings=[*_warnings(character)],
        budgets=budgets(character),
    )
