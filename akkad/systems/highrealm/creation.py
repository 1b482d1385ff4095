from collections.abc import Iterator

from akkad.rules.terms import name_key
from akkad.rules.wording import counted, listed
from akkad.systems.changes import find, spelling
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
from akkad.systems.highrealm.character import RACES, Approach, Character, Stat
from akkad.systems.highrealm.derived import approach, budgets
from akkad.systems.highrealm.training import CLASSES, SKILLS, aspect_budget, aspects, ladders

RACE, STATS, FOCUS, ASPECTS = "Race", "Stats", "Charisma focus", "Specialisations"
ASSETS, START = "Equipment and abilities", "Starting level"
CRIPPLING_AT_ZERO = {Stat.INIT: "never get a turn", Stat.MOV: "cannot move", Stat.STAM: "can hardly act"}


def _identity_problems(character: Character) -> Iterator[Finding]:
    if not character.race:
        yield Finding(RACE, f"Choose a race: {listed([*RACES, 'one agreed with the GM'], 'or')}.")
    if character.stats[Stat.HP] < 1:
        yield Finding(STATS, "You have no HP. Enter at least 1; a humanoid has about 80.", waivable=False)


def focus_problems(character: Character) -> Iterator[Finding]:
    if surplus := sum(character.focus.values()):
        advice = f"Take {surplus} away" if surplus > 0 else f"Add {-surplus}"
        yield Finding(
            FOCUS, f"The changes of focus add up to {surplus:+}. {advice} to make them add up to 0."
        )
    for which in Approach:
        if (score := approach(character, which).value) < 0:
            yield Finding(FOCUS, f"{which} comes to {score}. Raise its focus by {-score}.")


def _training_problems(character: Character) -> Iterator[Finding]:
    for ladder, held in ladders(character).items():
        yield from overspending(ladder.title, ladder.budget(held, character.level), ladder.point)
        yield from naming_problems(ladder.title, (training.name for training in held), ladder.noun)
        for training in held:
            if training.points > ladder.most:
                message = f"{training.name} has {training.points} points. Lower it to {ladder.most} or fewer."
                yield Finding(ladder.title, message)


def _aspect_problems(character: Character) -> Iterator[Finding]:
    for chosen in character.specialisations:
        if find(character.skills, chosen.skill) is None:
            message = f"“{chosen.skill}” is not one of your skills. Add it, or remove its specialisation."
            yield Finding(ASPECTS, message, waivable=False)
    for skill in character.skills:
        yield from naming_problems(ASPECTS, aspects(character, skill), f"aspect of {skill.name}")
        if (budget := aspect_budget(character, skill)).left < 0:
            allowed = counted(budget.allowed, "specialisation")
            message = f"{skill.name} is at {SKILLS.tier(skill.points)}, which allows {allowed}."
            yield Finding(ASPECTS, f"{message} Remove {-budget.left}.")


def _warnings(character: Character) -> Iterator[Finding]:
    if character.race and name_key(character.race) not in map(name_key, RACES):
        yield Finding(RACE, f"“{character.race}” is not among the book's races. Agree it with the GM.")
    for stat, effect in CRIPPLING_AT_ZERO.items():
        if not character.stats[stat]:
            yield Finding(STATS, f"With {stat} 0 you {effect}. Raise it unless that is meant.")
    for ladder, held in ladders(character).items():
        yield from savings(ladder.title, ladder.budget(held, character.level), ladder.point)


def check(character: Character) -> Verdict:
    return Verdict(
        rules=(RACE, STATS, FOCUS, CLASSES.title, SKILLS.title, ASPECTS, ASSETS, START, BOUNDS),
        problems=[
            *_identity_problems(character),
            *focus_problems(character),
            *_training_problems(character),
            *_aspect_problems(character),
            *naming_problems(ASSETS, (asset.name for asset in character.assets), "item or ability", spelling),
            *start_problems(START, character.level, character.xp),
            *bound_problems(character),
        ],
        warnings=[*_warnings(character)],
        budgets=budgets(character),
    )
