from dataclasses import replace

from akkad.systems.grancrest.country import Country, Feature, Stage


def altirk(**changes):
    """A ready Knight's village: Food 2, Technology 1, Horses 3, Mineral 1, Forests 1, Finances 4."""
    return replace(
        Country(name="Altirk", lord="Theo", features=(Feature("Plains"), Feature("Harbor"))), **changes
    )


def founded(**changes):
    return altirk(**{"stage": Stage.FOUNDED, "support_count": 10_000} | changes)
