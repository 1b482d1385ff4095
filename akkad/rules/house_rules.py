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
    repair_rate: int = 100  # percent of the worn share of the list price
    sell_rate: int = 50  # percent of the remaining share of the list price
    retreat: bool = False  # at 0 VIT a character leaves the fight alive, with their gear
    two_dice_hit: bool = False
    doubling_gap: int = 5
    crit_multiplier: int = 3
    effective_multiplier: int = 2
    resolve_on_posting: bool = False
