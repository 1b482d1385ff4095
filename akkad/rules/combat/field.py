"""Who is on a chapter's field, where fights have no map, and how they stand."""

from dataclasses import dataclass, field

from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.status import Status


@dataclass(frozen=True)
class Wounds:
    vit: int
    statuses: tuple[Status, ...] = ()


@dataclass
class Field:
    enemies: dict[str, Fighter] = field(default_factory=dict)
    wounds: dict[str, Wounds] = field(default_factory=dict)  # the company's, by each sheet's uid
    fights: int = 0  # names the next one's dice
