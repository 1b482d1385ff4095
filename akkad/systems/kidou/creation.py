from collections.abc import Iterator

from akkad.systems.changes import spelling
from akkad.systems.checking import (
    BOUNDS,
    Finding,
    Verdict,
    bound_problems,
    naming_problems,
    overspending,
    savings,
    start_problems,
)
from akkad.systems.kidou.character import Character
from akkad.systems.kidou.derived import LP, SP, budgets, max_hp

HEALTH, TECHNIQUES, START = "HP", "Spells and abilities", "Starting level"


def _health_problems(character: Character) -> Iterator[Finding]:
    if max_hp(character).value < 1:
        yield Finding(HEALTH, "You have no HP. Put at least 1 point in Endurance or Mind.", waivable=False)


def _cost_warnings(character: Character) -> Iterator[Finding]:
    if character.techniques:
        yield Finding(TECHNIQUES, "The book prices no spell or ability. Agree each LP cost with the GM.")


def check(character: Character) -> Verdict:
    points = budgets(character)
    return Verdict(
        rules=(LP, SP, HEALTH, TECHNIQUES, START, BOUNDS),
        problems=[
            *overspending(LP, points[LP], "level point"),
            *overspending(SP, points[SP], "skill point"),
            *_health_problems(character),
            *naming_problems(
                TECHNIQUES, (held.name for held in character.techniques), "spell or ability", spelling
            ),
            *start_problems(START, character.level, character.xp),
            *bound_problems(character),
        ],
        warnings=[
            *savings(LP, points[LP], "level point"),
            *savings(SP, points[SP], "skill point"),
            *_cost_warnings(character),
        ],
        budgets=points,
    )
