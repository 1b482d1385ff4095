"""Who fights whom. Sides are known by name, and are hostile unless one lists the other as an ally."""

from collections.abc import Iterable
from dataclasses import dataclass

COMPANY = "Company"
OPPOSITION = "Opposition"


@dataclass(frozen=True)
class Faction:
    """A side beyond the usual two."""

    name: str
    allies: tuple[str, ...] = ()


def side_names(factions: Iterable[Faction]) -> tuple[str, ...]:
    """In the order of their phases."""
    return (COMPANY, OPPOSITION, *(faction.name for faction in factions))


def friends_of(side: str, factions: Iterable[Faction]) -> frozenset[str]:
    """The side itself and its allies."""
    friends = {side}
    for faction in factions:
        if faction.name == side:
            friends.update(faction.allies)
        elif side in faction.allies:
            friends.add(faction.name)
    return frozenset(friends)
