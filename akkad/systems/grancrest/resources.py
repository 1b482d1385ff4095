"""The six resources and the two budgets, each with its parts."""

from collections import Counter

from akkad.rules.creation.findings import Budget
from akkad.rules.totals import Part, Total, total
from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.tables import ARTIFACTS, EXCHANGE, SUPPORTS, Resource


def _times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def resource(country: Country, which: Resource) -> Total:
    features = Counter((feature.name, feature.gives.get(which, 0)) for feature in country.features)
    return total(
        Part("Base", 1),
        *(Part(_times(name, count), amount * count) for (name, amount), count in features.items()),
        *(Part(name, level) for name, level in country.supports.items() if SUPPORTS[name].raises == which),
        Part("Free points", country.points.get(which, 0)),
        Part(EXCHANGE, country.exchange.get(which, 0)),
    )


def resources(country: Country) -> dict[Resource, Total]:
    return {which: resource(country, which) for which in Resource}


def spending(country: Country) -> Total:
    held = Counter(holding.name for holding in country.artifacts)
    return total(
        *(Part(f"{name} {level}", SUPPORTS[name].price(level)) for name, level in country.supports.items()),
        *(Part(_times(name, count), ARTIFACTS[name].cost * count) for name, count in held.items()),
    )


def support_budget(country: Country) -> Budget:
    return Budget(spending(country).value, country.support_count)


def point_budget(country: Country) -> Budget:
    return Budget(sum(country.points.values()), country.level - 1)
