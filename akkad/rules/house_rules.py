"""The numbers that a campaign may change. The defaults are the book's."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Setting:
    group: str
    label: str
    hint: str = ""
    lowest: int = 0
    highest: int = 0  # 0 for a yes or no
    unit: str = ""

    def show(self, value: int | None) -> str:
        if not self.highest:
            return "yes" if value else "no"
        return "none" if value is None else f"{value:,}{self.unit}"


def _rule(default: int | None, *described: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(*described)})


NEW, COMPANY, FIGHTS = "New characters", "The company", "Fights"


@dataclass(frozen=True)
class HouseRules:
    stat_points: int = _rule(30, NEW, "Stat points", "", 4, 200)
    stat_cap: int = _rule(15, NEW, "Most points on one stat", "", 1, 100)
    growth_pool: int = _rule(300, NEW, "Growth to share out", "", 50, 1000, "%")
    starting_traits: int = _rule(2, NEW, "Starting traits", "", 0, 10)
    purse: int = _rule(650, NEW, "Starting Aurums", "", 0, 100_000)
    slots: int = _rule(5, COMPANY, "Inventory slots", "Nobody loses gear if this is lowered.", 1, 12)
    armor_and_shield: bool = _rule(False, COMPANY, "Armour and a shield together")
    level_cap: int | None = _rule(None, COMPANY, "Level cap", "Blank for none.", 1, 200)
    repair_rate: int = _rule(
        100, COMPANY, "Repair price", "In percent of the worn share's price.", 0, 500, "%"
    )
    sell_rate: int = _rule(
        50, COMPANY, "Selling price", "In percent of the unworn share's price.", 0, 100, "%"
    )
    retreat: bool = _rule(False, FIGHTS, "Retreat instead of death", "At 0 VIT a character leaves alive.")
    two_dice_hit: bool = _rule(False, FIGHTS, "Hit rolls average two dice", "High odds rise, low odds fall.")
    doubling_gap: int = _rule(5, FIGHTS, "Attack speed gap to strike twice", "", 1, 50)
    crit_multiplier: int = _rule(3, FIGHTS, "Critical damage multiplier", "", 1, 10)
    effective_multiplier: int = _rule(2, FIGHTS, "Effective Might multiplier", "", 1, 10)
    resolve_on_posting: bool = _rule(False, FIGHTS, "Battle orders resolve as they are posted")

    def changes_from(self, other: "HouseRules") -> Iterator[str]:
        for name, setting in SETTINGS.items():
            was, now = getattr(other, name), getattr(self, name)
            if was != now:
                yield f"{setting.label}: {setting.show(was)} → {setting.show(now)}"


SETTINGS: dict[str, Setting] = {rule.name: rule.metadata["setting"] for rule in fields(HouseRules)}
