"""Everything that a rule looks up: the catalogue, and the numbers that a campaign plays by."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property

from akkad.rules.catalogue import GEAR, TRAITS, Gear, Trait
from akkad.rules.house_rules import HouseRules
from akkad.rules.terms import Kind, name_key
from akkad.rules.totals import Part


@dataclass(frozen=True, eq=False)
class Rulebook:
    gear: Mapping[str, Gear]
    traits: Mapping[str, Trait]
    house: HouseRules = field(default_factory=HouseRules)

    def find_gear(self, name: str) -> Gear | None:
        """The piece with this name, however it is spelled. An item without a size is the smallest."""
        return self.gear.get(name) or self._gear_by_key.get(name_key(name))

    def find_trait(self, name: str) -> Trait | None:
        return self.traits.get(name) or self._traits_by_key.get(name_key(name))

    def gear_like(self, name: str) -> list[str]:
        """What an unknown name may have meant: each metal of a weapon, or the nearest spelling."""
        other_metal = name.partition(" ")[2]
        return self._family(name) or _nearest(name, self._gear_by_key) or self._family(other_metal)

    def _family(self, name: str) -> list[str]:
        return [gear.name for gear in self.gear.values() if name_key(gear.family) == name_key(name) != ""]

    def traits_like(self, name: str) -> list[str]:
        return _nearest(name, self._traits_by_key)

    @cached_property
    def modifiers(self) -> dict[str, list[Part]]:
        """For each number, what each trait that changes it adds."""
        found: dict[str, list[Part]] = {}
        for trait in self.traits.values():
            for number, amount in trait.modifiers.items():
                found.setdefault(number, []).append(Part(trait.name, amount))
        return found

    @cached_property
    def _gear_by_key(self) -> dict[str, Gear]:
        smallest_last = sorted(self.gear.values(), key=lambda gear: -gear.condition)
        return {name_key(name): gear for gear in smallest_last for name in _spellings(gear)}

    @cached_property
    def _traits_by_key(self) -> dict[str, Trait]:
        return {
            name_key(name): trait for trait in self.traits.values() for name in (trait.name, *trait.aliases)
        }


def _spellings(gear: Gear) -> Iterator[str]:
    yield from (gear.name, *gear.aliases)
    if gear.family and gear.kind is Kind.ITEM:
        yield gear.family
    elif gear.family:
        yield f"{gear.family} {gear.name.removesuffix(gear.family)}"


def _nearest(name: str, known: Mapping[str, Gear | Trait]) -> list[str]:
    return [known[key].name for key in get_close_matches(name_key(name), known, n=1, cutoff=0.75)]


def rulebook(
    gear: Iterable[Gear] = (), traits: Iterable[Trait] = (), house: HouseRules | None = None
) -> Rulebook:
    """The book, with a campaign's additions and house rules."""
    return Rulebook(
        {piece.name: piece for piece in (*GEAR, *gear)},
        {trait.name: trait for trait in (*TRAITS, *traits)},
        house or HouseRules(),
    )


BOOK = rulebook()
