"""Indexes of a battle's units that outlast their moves and wounds."""

from operator import attrgetter
from typing import TYPE_CHECKING

from akkad.rules.battle.scenario.vocabulary import spelling_key
from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.frozen import kept_while

if TYPE_CHECKING:
    from akkad.rules.battle.state import Unit

# All that `Roster` reads of a unit, and all that says whether it is in play.
billing = attrgetter(
    *("side", "presence", "unmet", "called", "kind", "tag", "turned", "waiting"),
    "fighter.name",
    "fighter.character.traits",
)


class Roster:
    """Places in a battle's `units`."""

    def __init__(self, units: tuple["Unit", ...]) -> None:
        self._units = units
        self.by_id = {unit.fighter.id: place for place, unit in enumerate(units)}
        present = [unit for unit in units if unit.is_present]
        self.standing = [unit.presence for unit in present].count("standing")
        self.has_unmet = any(unit.unmet or not unit.tag for unit in present)
        self.factions = {unit.side for unit in present} - {COMPANY, OPPOSITION}
        self.by_trait: dict[str, list[int]] = {}
        for place, unit in enumerate(units):
            for trait in unit.fighter.character.trait_names:
                self.by_trait.setdefault(trait, []).append(place)

    @kept_while()
    def by_name(self) -> dict[str, int]:
        units = list(enumerate(self._units))
        names = {spelling_key(unit.name): place for place, unit in units if not unit.unmet}
        names |= {spelling_key(unit.name): place for place, unit in units if unit.is_character}
        return names | {spelling_key(unit.called): place for place, unit in units if unit.called}
