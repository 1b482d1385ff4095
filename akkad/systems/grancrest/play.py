"""What a founded country does from day to day, and what comes back with time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from akkad.rules.refusal import Refusal
from akkad.systems.grancrest.country import Command, Country, Holding, Scenario
from akkad.systems.grancrest.forces import Muster, muster
from akkad.systems.grancrest.tables import ARTIFACTS, EXCHANGE, SUPPORTS, Resource

CHAPTERS_REMEMBERED = 3


def _require_founded(country: Country) -> None:
    if not country.is_founded:
        raise Refusal(f"{country} is not founded yet. The GM must approve it first.")


def new_session(country: Country) -> Country:
    refilled = tuple(replace(held, used=False) for held in country.artifacts)
    return replace(country, artifacts=refilled, exchange={})


def new_scenario(country: Country) -> Country:
    return replace(new_session(country), uses_spent={})


def _spend_again(country: Country, scenario: Scenario) -> Country:
    """Spends only what is not spent already, so that going to and fro counts nothing twice."""
    holdings = list(country.artifacts)
    lacking = Counter(held.name for held in scenario.used) - Counter(
        held.name for held in holdings if held.used
    )
    for name, count in lacking.items():
        carriers = {held.carrier for held in scenario.used if held.name == name}
        unused = [place for place, held in enumerate(holdings) if held.name == name and not held.used]
        for place in sorted(unused, key=lambda place: holdings[place].carrier not in carriers)[:count]:
            holdings[place] = replace(holdings[place], used=True)
    return replace(
        country,
        artifacts=tuple(holdings),
        uses_spent=dict(Counter(country.uses_spent) | Counter(scenario.uses_spent)),
        exchange=(scenario.exchange or country.exchange) if exchange_limit(country) else {},
    )


def in_chapter(country: Country, chapter: int) -> Country:
    """A chapter is a scenario. Moving on refills everything, and going back refills nothing."""
    if chapter == country.chapter:
        return country
    used = tuple(held for held in country.artifacts if held.used)
    left = Scenario(country.chapter, country.exchange, country.uses_spent, used)
    known = {one.chapter: one for one in (*country.set_aside, left) if one != Scenario(one.chapter)}
    resumed = known.pop(chapter, Scenario(chapter))
    moved = _spend_again(new_scenario(country) if chapter > country.chapter else country, resumed)
    near = tuple(one for number, one in known.items() if abs(number - chapter) <= CHAPTERS_REMEMBERED)
    return replace(moved, chapter=chapter, set_aside=near)


def use_support(country: Country, name: str) -> Country:
    _require_founded(country)
    if not (country.level_of(name) and SUPPORTS[name].has_uses):
        raise Refusal("Choose one of the country's Academy Supports that has uses.")
    if not country.uses_left(name):
        raise Refusal(f"{name} has no use left until the next scenario.")
    return replace(country, uses_spent=country.uses_spent | {name: country.uses_spent.get(name, 0) + 1})


def use_artifact(country: Country, name: str, carrier: str) -> Country:
    _require_founded(country)
    if not (country.count_of(name) and ARTIFACTS[name].is_consumable):
        raise Refusal("Choose one of the country's consumable artifacts.")
    holdings, unused = list(country.artifacts), Holding(name, carrier)
    if unused not in holdings:
        raise Refusal(f"{carrier or country} has no {name} left until the next session.")
    holdings[holdings.index(unused)] = replace(unused, used=True)
    return replace(country, artifacts=tuple(holdings))


def exchange_limit(country: Country) -> int:
    level = country.level_of(EXCHANGE)
    return level + 1 if level else 0


def exchange(country: Country, moves: Mapping[Resource, int]) -> Country:
    """Once a session. `moves` is what each resource gains or, if negative, gives."""
    _require_founded(country)
    if not (limit := exchange_limit(country)):
        raise Refusal(f"{country} needs {EXCHANGE} from the Academy to do that.")
    if country.exchange:
        raise Refusal("This session's exchange is made. Another can be made for the next session.")
    gained = sum(amount for amount in moves.values() if amount > 0)
    given = gained - sum(moves.values())
    if gained != given:
        raise Refusal(f"That gives up {given} and gains {gained}. Make the two the same.")
    if not 1 <= gained <= limit:
        raise Refusal(f"Move from 1 to {limit} points.")
    return replace(country, exchange={name: amount for name, amount in moves.items() if amount})


def _raised(country: Country, name: str) -> Muster:
    _require_founded(country)
    force = muster(country).get(name)
    if force is None:
        raise Refusal("Choose one of the country's forces.")
    if not force.is_available:
        raise Refusal(f"{country} cannot raise {name}. {force.supply.explanation}")
    return force


def command(country: Country, name: str, leader: str, morale: int) -> Country:
    most = _raised(country, name).force.morale
    if not 0 <= morale <= most:
        raise Refusal(f"The morale of {name} runs from 0 to {most}.")
    return replace(country, commands=country.commands | {name: Command(leader, most - morale)})


def use_ability(country: Country, name: str) -> Country:
    """Pays the morale. What the ability then does in mass combat is for the GM to run."""
    force = _raised(country, name)
    if force.ability is None:
        raise Refusal(f"{name} has no force ability.")
    if not force.leader:
        raise Refusal(f"Give {name} a leader first: the ability is the leader's to use.")
    if force.morale < force.ability.morale:
        raise Refusal(
            f"{force.ability.name} costs {force.ability.morale} morale, and {name} has {force.morale}."
        )
    return command(country, name, force.leader, force.morale - force.ability.morale)
