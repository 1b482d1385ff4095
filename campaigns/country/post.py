"""The country as a forum post."""

from collections.abc import Iterator, Sequence

from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.forces import Muster, muster
from akkad.systems.grancrest.holdings import Stack, stacks
from akkad.systems.grancrest.resources import resources, support_budget
from akkad.systems.grancrest.tables import SUPPORTS
from sheets.forum.dialects import Dialect
from sheets.forum.post import Block, Bullets, Fold, Heading, Line, Paragraph, Table, labelled
from sheets.forum.rendering import render


def country_post(country: Country, dialect: Dialect) -> list[str]:
    """One post, or several where the forum's limit needs them."""
    return render([Fold(str(country), [*_blocks(country)])], dialect)


def _blocks(country: Country) -> Iterator[Block]:
    budget = support_budget(country)
    facts = {
        "Lord": country.lord,
        "Peer rank": f"{country.rank.name}, level {country.level}",
        "Location": country.location,
        "Support Count": f"{budget.spent:,} of {budget.allowed:,} spent",
    }
    yield Paragraph([labelled(label, fact) for label, fact in facts.items() if fact])
    yield Heading("Resources")
    yield Table(
        ("Resource", "Value"), [(name, str(amount.value)) for name, amount in resources(country).items()]
    )
    yield from _listing(
        "Characteristics",
        [labelled(feature.name, feature.effect or "to be chosen") for feature in country.features],
    )
    yield from _listing("Academy Support", [_support(country, name) for name in country.supports])
    yield from _listing("Artifacts", [_artifact(stack) for stack in stacks(country)])
    yield from _listing("Forces", [_force(force) for force in muster(country).values() if force.is_available])


def _listing(heading: str, lines: Sequence[Line]) -> list[Block]:
    return [Heading(heading), Bullets(lines)] if lines else []


def _noted(name: str, *notes: str) -> Line:
    return labelled(name, ", ".join(note for note in notes if note))


def _support(country: Country, name: str) -> Line:
    level = country.level_of(name)
    uses = f"{country.uses_left(name)} of {level} uses left" if SUPPORTS[name].has_uses else ""
    return _noted(name, f"level {level}", *country.picks_for(name), uses)


def _artifact(stack: Stack) -> Line:
    held = stack.holding
    left = f"{stack.unused} of {stack.count} left" if stack.artifact.is_consumable else f"×{stack.count}"
    return _noted(held.name, left, held.choice, held.carrier and f"carried by {held.carrier}")


def _force(force: Muster) -> Line:
    return _noted(
        force.force.name,
        "elite" if force.is_elite else "",
        force.leader and f"led by {force.leader}",
        f"morale {force.morale}/{force.force.morale}",
        f"HP {force.hp.value:+}",
        f"power {force.power.value:+}",
        f"defence {'/'.join(str(amount.value) for amount in force.defense.values())}",
        force.force.ability and f"{force.force.ability} {force.force.level}",
    )
