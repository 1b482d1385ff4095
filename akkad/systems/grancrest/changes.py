"""What differs between two states of a country, in lines for the log."""

from collections import Counter

from akkad.rules.wording import listed
from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.tables import ARTIFACTS


def carriers(country: Country, artifact: str) -> str:
    """Such as "Siluca ×2 and Theo"; those that nobody carries are left out."""
    counts = Counter(held.carrier for held in country.artifacts if held.name == artifact and held.carrier)
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _entries(country: Country) -> dict[str, object]:
    features = {
        f"Characteristic {number}": f"{feature.name} ({feature.effect or 'to be chosen'})"
        for number, feature in enumerate(country.features, 1)
    }
    choices = {
        f"{name}, {artifact.asks.lower()}": listed(
            held.choice for held in country.artifacts if held.name == name and held.choice
        )
        for name, artifact in ARTIFACTS.items()
        if artifact.asks
    }
    return {
        "Name": country.name,
        "Lord": country.lord,
        "Location": country.location,
        "Peer rank": country.rank.name,
        "Level": country.level,
        "Support Count": f"{country.support_count:,}",
        **features,
        **{f"Free points in {name}": amount for name, amount in country.points.items()},
        **country.supports,
        **Counter(held.name for held in country.artifacts),
        **{f"{name}, carried by": carriers(country, name) for name in ARTIFACTS},
        **choices,
        "Elite": listed(country.elite),
        "Fine arms": listed(country.fine_arms),
        "The apprentice's spell": country.apprentice_spell,
        **{f"{name} exchanged": f"{amount:+}" for name, amount in country.exchange.items()},
    }


def changes(before: Country, after: Country) -> list[str]:
    old, new = _entries(before), _entries(after)
    return [
        f"{label}: {old[label]} → {new.get(label) or 'none'}" if old.get(label) else f"{label}: {new[label]}"
        for label in new | old
        if (old.get(label) or None) != (new.get(label) or None)
    ]
