"""Stat points and growth rates."""

from collections.abc import Iterator

from akkad.rules.character import BASE_VIT, Character
from akkad.rules.creation.findings import Budget, Finding
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.traits import trait_parts
from akkad.rules.wording import counted

LOWEST_STATS = dict.fromkeys(Stat, 1) | {Stat.VIT: BASE_VIT, Stat.SRT: 0, Stat.MND: 0}
LOWEST_GROWTHS = dict.fromkeys(Stat, 5) | {Stat.VIT: 20}


def highest_stat(stat: Stat, book: Rulebook) -> int:
    return book.house.stat_cap + (BASE_VIT if stat is Stat.VIT else 0)


def stat_budget(character: Character, book: Rulebook) -> Budget:
    return Budget(sum(character.stats.values()) - BASE_VIT, book.house.stat_points)


def growth_budget(character: Character, book: Rulebook) -> Budget:
    extra = sum(part.amount for part in trait_parts(character, book, "growth"))
    return Budget(sum(character.growths.values()), book.house.growth_pool + extra)


def stat_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    for stat in Stat:
        value, lowest, highest = character.stats[stat], LOWEST_STATS[stat], highest_stat(stat, book)
        if value < lowest:
            playable = value >= (1 if stat is Stat.VIT else 0)
            yield Finding("stats", f"{stat} is {value}. Raise it to at least {lowest}.", waivable=playable)
        elif value > highest:
            yield Finding("stats", f"{stat} is {value}. Lower it to {highest}, the most at creation.")
    budget = stat_budget(character, book)
    if budget.left > 0:
        yield Finding(
            "stats", f"Spend {counted(budget.left, 'more stat point')} to use all {budget.allowed}."
        )
    elif budget.left < 0:
        over = counted(-budget.left, "stat point")
        yield Finding("stats", f"Take back {over}: {budget.spent} are spent and {budget.allowed} allowed.")


def growth_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    for stat in Stat:
        rate, lowest = character.growths[stat], LOWEST_GROWTHS[stat]
        if rate < lowest:
            message = f"{stat} growth is {rate}%. Raise it to at least {lowest}%."
            yield Finding("growths", message, waivable=rate >= 0)
    budget = growth_budget(character, book)
    if budget.left > 0:
        yield Finding("growths", f"Add {budget.left}% more growth to use all {budget.allowed}%.")
    elif budget.left < 0:
        message = (
            f"Take back {-budget.left}% of growth: {budget.spent}% is spent and {budget.allowed}% allowed."
        )
        yield Finding("growths", message)
