"""Fits a parcel to a campaign. What is there already is used if it is the same, and never overwritten."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import TypeVar

from akkad.rules.battle.plan import Plan
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import Gear, Trait
from akkad.rules.homebrew import Amendments, require_new_name
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook, rulebook
from akkad.rules.terms import name_key
from campaigns.battles.bestiary.naming import LONGEST_ENEMY_NAME
from campaigns.battles.maps.files.parcel import Parcel
from campaigns.battles.maps.references import with_enemies_renamed, with_gear_renamed

Named = TypeVar("Named", bound=Enemy | Gear | Trait)


@dataclass
class Fitting:
    """The map as it will be, what must be added for it, and the names that had to change."""

    plan: Plan
    enemies: list[Enemy] = field(default_factory=list)
    homebrew: list[Gear | Trait] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)


def _names(name: str) -> Iterator[str]:
    yield name
    for number in count(1):
        mark = f" (imported{f' {number}' if number > 1 else ''})"
        yield name[: LONGEST_ENEMY_NAME - len(mark)].rstrip() + mark


def _settled(thing: Named, is_here: Callable[[Named], bool], is_free: Callable[[str], bool]) -> Named:
    """Under the first name that is free, or that an earlier loading gave it."""
    tries = (replace(thing, name=name) for name in _names(thing.name))
    return next(each for each in tries if is_here(each) or is_free(each.name))


def _is_new_to(book: Rulebook, name: str) -> bool:
    try:
        require_new_name(book, name)
    except Refusal:
        return False
    return True


def _fit_homebrew(fitting: Fitting, parcel: Parcel, amendments: Amendments) -> Callable[[str], str]:
    """Gives the function from a name in the file to its name here."""
    moved: dict[str, str] = {}

    def is_here(entry: Gear | Trait) -> bool:
        held = amendments.entries.get(entry.name)
        return held is not None and replace(held, retired=entry.retired) == entry

    for entry in parcel.homebrew:
        settled = _settled(entry, is_here, partial(_is_new_to, amendments.as_rulebook()))
        if not is_here(settled):
            amendments = amendments.with_entry(settled)
            fitting.homebrew.append(settled)
        if settled.name != entry.name:
            moved[entry.name] = settled.name
    fitting.renamed += moved.items()
    theirs = rulebook(entry for entry in parcel.homebrew if isinstance(entry, Gear))
    return lambda name: moved.get(gear.name if (gear := theirs.find_gear(name)) else name, name)


def _equipped(enemy: Enemy, swap: Callable[[str], str]) -> Enemy:
    character = replace(
        enemy.character,
        gear=tuple(replace(piece, name=swap(piece.name)) for piece in enemy.character.gear),
        traits=tuple(replace(held, name=swap(held.name)) for held in enemy.character.traits),
    )
    flags = replace(enemy.flags, drops=tuple(map(swap, enemy.flags.drops)))
    # This company has yet to meet it.
    return replace(enemy, character=character, flags=flags, shown=False)


def fitted(
    parcel: Parcel, amendments: Amendments, usable: Sequence[Enemy], removed: Sequence[Enemy]
) -> Fitting:
    """A removed enemy keeps its name, since it can be brought back."""
    fitting, moved = Fitting(parcel.plan), {}
    swap = _fit_homebrew(fitting, parcel, amendments)
    here = {name_key(enemy.name): replace(enemy, shown=False) for enemy in reversed(usable)}
    taken = {name_key(enemy.name) for enemy in (*usable, *removed)}

    def is_here(enemy: Enemy) -> bool:
        return here.get(name_key(enemy.name)) == enemy

    for enemy in parcel.enemies:
        settled = _settled(_equipped(enemy, swap), is_here, lambda name: name_key(name) not in taken)
        if not is_here(settled):
            taken.add(name_key(settled.name))
            fitting.enemies.append(settled)
        if settled.name != enemy.name:
            moved[enemy.name] = settled.name
    fitting.renamed += moved.items()
    fitting.plan = with_enemies_renamed(with_gear_renamed(parcel.plan, swap), moved, keeping_names=True)
    return fitting
