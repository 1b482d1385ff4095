"""Judging a country whole. Every finding is a sentence that says how to mend it."""

from collections.abc import Iterator
from dataclasses import dataclass

from akkad.rules.creation.findings import Budget
from akkad.rules.wording import counted
from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.forces import muster
from akkad.systems.grancrest.resources import point_budget, support_budget
from akkad.systems.grancrest.tables import APPRENTICE, ARTIFACTS, ELITE, FINE_ARMS, PEERAGE, POSSESSION

HIGHEST_ADVISED = PEERAGE["Viscount"]
BEST_ARTIFACT = max(artifact.level for artifact in ARTIFACTS.values())


@dataclass(frozen=True)
class Verdict:
    problems: list[str]  # rules that are broken
    to_do: list[str]  # what must be settled before founding, and may wait after growth
    warnings: list[str]
    points: Budget
    support: Budget

    @property
    def is_ready(self) -> bool:
        return not (self.problems or self.to_do)


def _overspending(country: Country) -> Iterator[str]:
    if (over := -point_budget(country).left) > 0:
        allowed = counted(country.level - 1, "free point")
        yield f"A country of level {country.level} has {allowed}. Take back {over:,}."
    if (over := -support_budget(country).left) > 0:
        yield (
            f"Academy Support and artifacts cost {over:,} more than the Support Count of "
            f"{country.support_count:,}. Give something up."
        )


def _artifact_problems(country: Country) -> Iterator[str]:
    for name, artifact in ARTIFACTS.items():
        count = country.count_of(name)
        if count and artifact.level > country.level_of(POSSESSION):
            yield f"{name} needs {POSSESSION} {artifact.level}. Raise that, or give up the artifact."
        if artifact.most and count > artifact.most:
            yield f"A country may hold {artifact.most} of {name}. Give up {count - artifact.most}."


def _picks(country: Country) -> Iterator[tuple[str, str, int]]:
    """Supports that give one pick a level: the support, what is picked, and how many picks are left."""
    yield ELITE, "elite force", country.level_of(ELITE) - len(country.elite)
    yield FINE_ARMS, "fine piece", country.level_of(FINE_ARMS) - len(country.fine_arms)


def _problems(country: Country) -> Iterator[str]:
    if country.is_founded:
        yield from _missing_names(country)
    yield from _overspending(country)
    yield from _artifact_problems(country)
    for support, noun, left in _picks(country):
        if left < 0:
            yield f"That is {counted(-left, noun)} too many. Raise {support}, or choose fewer."
    for feature in country.features:
        if len(set(feature.chosen)) < len(feature.chosen):
            yield f"{feature.name} raises different resources. Change one of the two."


def _missing_names(country: Country) -> Iterator[str]:
    if not country.name:
        yield "Name the country."
    if not country.lord:
        yield "Name the Lord who rules it."


def _to_do(country: Country) -> Iterator[str]:
    if not country.is_founded:
        yield from _missing_names(country)
    if country.rolls_left > 0:
        yield f"Roll {counted(country.rolls_left, 'characteristic')}."
    for feature in country.features:
        if len(feature.chosen) < feature.row.choices:
            yield f"Choose {counted(feature.row.choices, 'resource')} for {feature.name}."
    if (left := point_budget(country).left) > 0:
        yield f"Place {counted(left, 'free point')} among the resources."


def _warnings(country: Country) -> Iterator[str]:
    if not country.is_founded and country.rank.level > HIGHEST_ADVISED.level:
        yield f"The book advises starting no higher than {HIGHEST_ADVISED.name}."
    if country.level_of(POSSESSION) > BEST_ARTIFACT:
        yield f"No artifact is above level {BEST_ARTIFACT}, so more {POSSESSION} than that buys nothing."
    if country.level_of(POSSESSION) and not country.artifacts:
        yield f"{POSSESSION} does nothing until the country takes an artifact."
    for support, noun, left in _picks(country):
        if left > 0:
            yield f"{support} has room for {counted(left, f'more {noun}')}."
    if country.level_of(APPRENTICE) and not country.apprentice_spell:
        yield "The apprentice Mage has no spell yet."
    for name, force in muster(country).items():
        if force.is_elite and not force.is_available:
            yield f"{name} is marked elite, but the country cannot raise that force."
    if uncarried := sum(not held.carrier for held in country.artifacts):
        yield f"Name a carrier for {counted(uncarried, 'artifact')}."
    for held in country.artifacts:
        if ARTIFACTS[held.name].asks and not held.choice:
            yield f"{held.name} has no {ARTIFACTS[held.name].asks.lower()} yet."


def check(country: Country) -> Verdict:
    return Verdict(
        problems=list(dict.fromkeys(_problems(country))),
        to_do=list(dict.fromkeys(_to_do(country))),
        warnings=list(dict.fromkeys(_warnings(country))),
        points=point_budget(country),
        support=support_budget(country),
    )
