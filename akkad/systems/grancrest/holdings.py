"""A country's artifacts, and who carries them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from akkad.rules.refusal import Refusal
from akkad.systems.grancrest.country import Country, Holding
from akkad.systems.grancrest.tables import ARTIFACTS, Artifact


@dataclass(frozen=True)
class Stack:
    """All of one artifact in one carrier's hands."""

    holding: Holding
    count: int
    unused: int

    @property
    def artifact(self) -> Artifact:
        return ARTIFACTS[self.holding.name]


def stacks(country: Country) -> list[Stack]:
    alike = Counter(replace(held, used=False) for held in country.artifacts)
    unused = Counter(country.artifacts)
    return [Stack(holding, count, unused[holding]) for holding, count in alike.items()]


def with_artifacts(country: Country, counts: Mapping[str, int]) -> Country:
    """The first to go are the used, then those that nobody carries, then those with no choice made."""
    holdings: list[Holding] = []
    for name in ARTIFACTS:
        count = counts.get(name, 0)
        held = [holding for holding in country.artifacts if holding.name == name]
        if count < len(held):
            held = sorted(held, key=lambda holding: (holding.used, not holding.carrier, not holding.choice))[
                :count
            ]
        holdings += held + [Holding(name)] * (count - len(held))
    return replace(country, artifacts=tuple(holdings))


def hand_over(country: Country, stack: Holding, count: int, carrier: str, choice: str = "") -> Country:
    """Unused ones go first. A known carrier keeps their spelling, so that one person has one stack."""
    holdings = list(country.artifacts)
    places = [place for place, held in enumerate(holdings) if replace(held, used=False) == stack]
    if not places:
        raise Refusal("That artifact has changed hands since this page was opened. Reload it and look again.")
    if not 1 <= count <= len(places):
        raise Refusal(f"Hand over from 1 to {len(places)}.")
    others = {held.carrier.casefold(): held.carrier for held in holdings if held.carrier != stack.carrier}
    carrier = others.get(carrier.casefold(), carrier)
    choice = choice if ARTIFACTS[stack.name].asks else ""
    for place in sorted(places, key=lambda place: holdings[place].used)[:count]:
        holdings[place] = replace(holdings[place], carrier=carrier, choice=choice)
    return replace(country, artifacts=tuple(holdings))
