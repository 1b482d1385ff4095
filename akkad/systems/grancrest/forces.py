"""Which forces the resources allow. Each is tested alone, and nothing is spent."""

from collections.abc import Mapping
from dataclasses import dataclass

from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import listed
from akkad.systems.grancrest.country import Country
from akkad.systems.grancrest.resources import resources
from akkad.systems.grancrest.tables import (
    ABILITIES,
    CHECKS,
    DEFENSES,
    ELITE,
    FORCES,
    Ability,
    Force,
    Resource,
)

FINANCES_PER_POINT = 3
ELITE_HP = 5
ELITE_BONUS = 2


@dataclass(frozen=True)
class Supply:
    """One way to meet a force's needs."""

    missing: dict[Resource, int]
    own_finances: int
    finances_held: int

    @property
    def finances_needed(self) -> int:
        return self.own_finances + FINANCES_PER_POINT * sum(self.missing.values())

    @property
    def is_enough(self) -> bool:
        # A country in debt still has the forces that ask nothing of its Finances.
        return self.finances_needed <= max(0, self.finances_held)

    @property
    def explanation(self) -> str:
        missing = listed(f"{amount} {name}" for name, amount in self.missing.items())
        if self.is_enough:
            standing_in = self.finances_needed - self.own_finances
            return f"{standing_in} Finances stand in for {missing}." if missing else ""
        cost = f"{self.finances_needed} Finances, and the country has {self.finances_held}"
        if not missing:
            return f"It takes {cost}."
        return f"Short of {missing}. To make do would take {cost}."


def supply(force: Force, held: Mapping[Resource, int]) -> Supply:
    """The way that leans least on Finances."""

    def meeting(needs: Mapping[Resource, int]) -> Supply:
        missing: dict[Resource, int] = {
            name: amount - held[name]
            for name, amount in needs.items()
            if name != Resource.FINANCES and amount > held[name]
        }
        return Supply(missing, needs.get(Resource.FINANCES, 0), held[Resource.FINANCES])

    if not force.needs_other:
        return meeting(force.needs)
    ways = [meeting(force.needs | {name: force.needs_other}) for name in Resource if name not in force.needs]
    return min(ways, key=lambda way: way.finances_needed)


@dataclass(frozen=True)
class Muster:
    """A force as one country has it, or lacks it."""

    force: Force
    supply: Supply
    is_elite: bool
    leader: str
    morale: int

    @property
    def is_available(self) -> bool:
        return self.supply.is_enough

    @property
    def ability(self) -> Ability | None:
        return ABILITIES.get(self.force.ability)

    @property
    def ability_effect(self) -> str:
        return self.ability.effect_at(self.force.level) if self.ability else ""

    def _raised(self, base: int, bonus: int) -> Total:
        return total(Part(self.force.name, base), Part(ELITE, bonus if self.is_elite else 0))

    @property
    def hp(self) -> Total:
        return self._raised(self.force.hp, ELITE_HP)

    @property
    def power(self) -> Total:
        return self._raised(self.force.power, ELITE_BONUS)

    @property
    def initiative(self) -> Total:
        return self._raised(self.force.initiative, 0)

    @property
    def movement(self) -> Total:
        return self._raised(self.force.movement, 0)

    @property
    def defense(self) -> dict[str, Total]:
        return {
            name: self._raised(base, 0 if name == "Internal" else ELITE_BONUS)
            for name, base in zip(DEFENSES, self.force.defense, strict=True)
        }

    @property
    def checks(self) -> dict[str, int]:
        return {name: bonus for name, bonus in zip(CHECKS, self.force.checks, strict=True) if bonus}


def muster(country: Country) -> dict[str, Muster]:
    held = {name: amount.value for name, amount in resources(country).items()}
    return {
        name: Muster(
            force,
            supply(force, held),
            is_elite=name in country.elite,
            leader=country.command_of(name).leader,
            morale=force.morale - country.command_of(name).morale_lost,
        )
        for name, force in FORCES.items()
    }
