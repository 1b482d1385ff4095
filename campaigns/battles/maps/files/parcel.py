"""A map with all that it needs of its campaign."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from akkad.rules.battle.plan import Plan
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import Gear, Trait
from akkad.rules.homebrew import Amendments
from akkad.rules.terms import name_key
from campaigns.battles.maps.references import gear_named


class Portrayal(NamedTuple):
    """A name's face. Its portrait and sprite are keys of pictures, or blank."""

    name: str
    portrait: str
    sprite: str
    costume: str

    @property
    def pictures(self) -> dict[str, str]:
        """Each key with its kind."""
        return {key: kind for key, kind in ((self.portrait, "portrait"), (self.sprite, "sprite")) if key}


@dataclass(frozen=True)
class Parcel:
    plan: Plan
    enemies: tuple[Enemy, ...] = ()
    homebrew: tuple[Gear | Trait, ...] = ()
    pictures: Mapping[str, tuple[str, bytes]] = field(default_factory=dict)  # each kind and WebP, by key
    faces: tuple[Portrayal, ...] = ()


def belongings(enemy: Enemy) -> Iterator[str]:
    """The names of its gear, drops and traits."""
    yield from (piece.name for piece in enemy.character.gear)
    yield from enemy.flags.drops
    yield from (held.name for held in enemy.character.traits)


def wrapped(plan: Plan, own: Iterable[Enemy], amendments: Amendments) -> Parcel:
    """`own` are the campaign's enemies. Every site has the ready ones, and the book's gear."""
    by_name, book = {name_key(enemy.name): enemy for enemy in reversed([*own])}, amendments.as_rulebook()
    placed = dict.fromkeys(name_key(each.enemy) for each in plan.placements)
    enemies = tuple(by_name[key] for key in placed if key in by_name)
    names = {name for enemy in enemies for name in belongings(enemy)}
    names |= {gear.name for gear in map(book.find_gear, gear_named(plan)) if gear}
    return Parcel(plan, enemies, tuple(entry for name, entry in amendments.entries.items() if name in names))
