"""Who is on a chapter's field, where fights have no map, and how they stand."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from akkad.rules.combat.death import is_final
from akkad.rules.combat.fighter import Fighter, healed
from akkad.rules.combat.status import Status
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Wounds:
    vit: int
    statuses: tuple[Status, ...] = ()


@dataclass
class Field:
    enemies: dict[str, Fighter] = field(default_factory=dict)
    wounds: dict[str, Wounds] = field(default_factory=dict)  # the company's, by each sheet's uid
    fights: int = 0  # names the next one's dice

    def wounded(self, fighter: Fighter, book: Rulebook) -> Fighter:
        """A living character as the chapter's fights have left it. With no VIT, it has retreated."""
        wounds = self.wounds.get(fighter.id)
        # Where a fall is death, one who fell and yet lives has been revived by the GM.
        if wounds is None or (wounds.vit == 0 and is_final(book)):
            return fighter
        return healed(replace(fighter, vit=wounds.vit, statuses=wounds.statuses), book, 0)

    def deploying(self, fighter: Fighter, book: Rulebook) -> Fighter:
        """As it enters a battle unrested. One who had retreated, and is sent in all the same, has 1 VIT."""
        wounded = self.wounded(fighter, book)
        lasting = (each for each in wounded.statuses if not (each.from_trait or each.effect == "held"))
        return replace(wounded, vit=max(1, wounded.vit), statuses=tuple(lasting))

    def mended(self, living: Container[str]) -> "Field":
        """A battle's end gives back all VIT, and clears every effect."""
        return replace(self, wounds={uid: wounds for uid, wounds in self.wounds.items() if uid not in living})
