"""The numbers that follow from a sheet, under the labels that posts give them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from akkad.rules.attacks import armaments
from akkad.rules.catalogue import Gear
from akkad.rules.character import BASE_VIT, Character
from akkad.rules.creation.outfit import bargain_price, purse_budget
from akkad.rules.creation.points import growth_budget, stat_budget
from akkad.rules.derived import derive
from akkad.rules.levels import XP_PER_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key

Labelled = Counter[tuple[str, str]]


def _labelled(numbers: Mapping[str, Iterable[int | None]]) -> Labelled:
    return Counter(
        (name_key(label), str(abs(value)))
        for labels, values in numbers.items()
        for value in values
        for label in labels.split()
        if value is not None
    )


class Facts:
    def __init__(self, character: Character, book: Rulebook) -> None:
        self.book, self.derived = book, derive(character, book)
        self.armaments = armaments(character, book, self.derived)
        self.of_sheet = self._of_sheet(character)

    def about(self, pieces: Iterable[str]) -> Labelled:
        known = (self.book.gear[name] for name in pieces if name in self.book.gear)
        return sum(map(self._of_gear, known), self.of_sheet.copy())

    def _of_sheet(self, character: Character) -> Labelled:
        derived, book = self.derived, self.book
        points = sum(character.stats.values()) - BASE_VIT, stat_budget(character, book).allowed
        growth, purse = growth_budget(character, book), purse_budget(character, book)
        rates, aurums = (growth.spent, growth.allowed), (purse.spent, purse.allowed)
        slots = derived.slots.value
        return _labelled(
            {
                **{stat: [value] for stat, value in derived.stats.items()},
                "hp vitality": [derived.vitality.value],
                "acc accuracy": [derived.accuracy.value],
                "avo avoid avoidance": [derived.avoidance.value],
                "def defense defence": [derived.defense.value],
                "res resistance": [derived.resistance.value],
                "mvt mov move movement": [derived.movement.value],
                "wgt weight": [derived.weight.value],
                "speed": [derived.attack_speed.value],
                "xp exp experience": [XP_PER_LEVEL],
                "stats points pts": points,
                "growths rates": rates,
                "au aurums spent cost": aurums,
                "tot total": (*points, *rates, *aurums),
                "inventory equipment gear items": (len(character.gear), slots),
                "slot item weapon": range(1, slots + 1),
                "trait ability": range(1, len(character.traits) + 1),
            }
        )

    def _of_gear(self, gear: Gear) -> Labelled:
        facts = _labelled(
            {
                "mt mgt might": [gear.might],
                "hit acc accuracy": [gear.accuracy],
                "crit": [gear.crit],
                "wt wgt weight": [gear.weight],
                "def defense defence": [gear.defense],
                "au aurums g gold cost price": [gear.cost, gear.cost and bargain_price(gear.cost)],
            }
        )
        for armament in [each for each in self.armaments if each.gear is gear][:1]:
            totals = {name: [total.value] for name, total in vars(armament.attack).items() if total}
            facts += _labelled(totals | {"range rng": [armament.reach.start, armament.reach.stop - 1]})
        return facts
