"""The builder's list of traits: those held, those that suit, and the rest by what they are for."""

from dataclasses import dataclass, field

from akkad.rules.advice.traits import PURPOSES, purpose_of, suited
from akkad.rules.catalogue import Trait
from akkad.rules.character import Character
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Row:
    trait: Trait
    home: str  # the group that it goes back to
    reason: str
    is_held: bool


@dataclass(frozen=True)
class Group:
    key: str
    label: str
    is_open: bool = False
    rows: list[Row] = field(default_factory=list)


def trait_groups(character: Character, book: Rulebook) -> list[Group]:
    """Each trait is in one group, since it has one box. An empty group is there for a trait to move to."""
    reasons = suited(character, book)
    first = [Group("held", "Yours so far", True), Group("suited", "These suit your build", True)]
    groups = {group.key: group for group in (*first, *(Group(each.key, each.label) for each in PURPOSES))}
    for name in dict.fromkeys([*reasons, *sorted(book.traits)]):
        trait, home, is_held = book.traits[name], purpose_of(name).key, character.has(name)
        if is_held or not trait.retired:
            key = "held" if is_held else "suited" if name in reasons else home
            groups[key].rows.append(Row(trait, home, reasons.get(name, ""), is_held))
    return [*groups.values()]
