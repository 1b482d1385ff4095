"""What a campaign adds to the book, and changes in it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook, rulebook
from akkad.rules.terms import name_key

MOST_HOMEBREW = 300


@dataclass(frozen=True)
class Amendments:
    """Sheets refer to an entry by name, so it is never renamed or removed: only changed, or retired."""

    house: HouseRules = field(default_factory=HouseRules)
    gear: tuple[Gear, ...] = ()
    traits: tuple[Trait, ...] = ()
    format: Literal[1] = 1

    @property
    def entries(self) -> dict[str, Gear | Trait]:
        everything: tuple[Gear | Trait, ...] = (*self.gear, *self.traits)
        return {entry.name: entry for entry in everything}

    def as_rulebook(self) -> Rulebook:
        return rulebook(self.gear, self.traits, self.house)

    def with_entry(self, entry: Gear | Trait) -> "Amendments":
        entries = (self.entries | {entry.name: entry}).values()
        if len(entries) > MOST_HOMEBREW:
            raise Refusal(f"A campaign has at most {MOST_HOMEBREW} homebrew entries.")
        return replace(
            self,
            gear=tuple(entry for entry in entries if isinstance(entry, Gear)),
            traits=tuple(entry for entry in entries if isinstance(entry, Trait)),
        )


def require_new_name(book: Rulebook, name: str) -> None:
    """Names are matched loosely everywhere, so a new one must differ in more than case or a plural."""
    if not name_key(name):
        raise Refusal("A name needs a letter or a digit.")
    if taken := book.find_gear(name) or book.find_trait(name):
        raise Refusal(f"The name {taken.name} is taken. Choose another name.")
    if any(name_key(gear.family) == name_key(name) for gear in book.gear.values()):
        raise Refusal(f"The book has {name} in three metals. Add a word to the name.")
