from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    """The numbers that a campaign may change. The defaults are the book's."""

    stat_points: int = 30
    stat_cap: int = 15
    growth_pool: int = 300
    starting_traits: int = 2
    purse: int = 650
    slots: int = 5
    armor_and_shield: bool = False
    level_cap: int | None = None
