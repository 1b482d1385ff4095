"""A sheet as separate facts, so that one entry's share of it can be taken back and the rest left alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from akkad.rules.character import MOST_AURUMS, Piece
from akkad.rules.combat.field import Field
from akkad.rules.dice import Dice
from akkad.rules.rulebook import Rulebook
from akkad.rules.store import MOST_STORED, Store

# Its first part names it for people. One that extends another belongs to that fact, like a row's points.
Key = tuple[Any, ...]


@dataclass
class Facts:
    counts: dict[Key, int] = field(default_factory=dict)  # entries add to these, in any order
    values: dict[Key, Any] = field(default_factory=dict)  # entries set these, one after another
    details: dict[Key, Any] = field(default_factory=dict)  # these go back only if nothing has changed them
    pieces: tuple[Piece, ...] = ()


class Margin(NamedTuple):
    """What must not go below zero, and the words for when it would."""

    left: int
    trouble: str
    is_need: bool = False  # it is 0 or -1, and there only while something needs it


def need(is_met: bool, trouble: str) -> Margin:
    return Margin(0 if is_met else -1, trouble, is_need=True)


def purse_margins(aurums: int, noun: str) -> dict[Key, Margin]:
    return {
        (noun,): Margin(aurums, f"would be {-aurums:,} AU short"),
        (noun, "room"): Margin(MOST_AURUMS - aurums, f"would have more Aurums than a {noun} holds"),
    }


@dataclass(frozen=True)
class Bookkeeper:
    """Reads one kind of sheet. This one takes it whole, as a country or a tracker is."""

    book: Rulebook

    def facts(self, content: Any) -> Facts:
        return Facts(values={("state",): content})

    def made_of(self, facts: Facts, now: Any, past: Sequence[Any], dice: Dice) -> Any:
        """The content with these facts, even if a margin is then below zero. `past` is what it once was."""
        return facts.values["state",]

    def margins(self, content: Any) -> Mapping[Key, Margin]:
        return {}

    def settled(self, kind: str, before: Any, after: Any, shifted: Collection[Key]) -> Collection[Key]:
        """What an entry short of a correction set outright, though other entries only add to it."""
        return ()

    def lost(self, now: Any, after: Any) -> Collection[Key]:
        """What goes as a consequence of the counts."""
        return ()

    def kinds_that_set(self) -> Collection[str] | None:
        """The only kinds of entry that set a count outright, or None if any may."""
        return None


class StoreKeeper(Bookkeeper):
    def facts(self, content: Store) -> Facts:
        return Facts({("Aurums",): content.aurums}, pieces=content.gear)

    def made_of(self, facts: Facts, now: Store, past: Sequence[Store], dice: Dice) -> Store:
        return replace(now, gear=facts.pieces, aurums=facts.counts["Aurums",])

    def margins(self, content: Store) -> Mapping[Key, Margin]:
        room = Margin(MOST_STORED - len(content.gear), f"would hold more than {MOST_STORED:,} pieces")
        return purse_margins(content.aurums, "chest") | {("slots",): room}

    def kinds_that_set(self) -> Collection[str]:
        return ()


class FieldKeeper(Bookkeeper):
    """Each fighter stands apart, so a fight between two leaves the others' fights alone."""

    def facts(self, content: Field) -> Facts:
        enemies: dict[Key, Any] = {("enemies", key): enemy for key, enemy in content.enemies.items()}
        wounds = {("wounds", key): wounds for key, wounds in content.wounds.items()}
        # An enemy's id follows from how many came before it, and a fight's dice likewise.
        muster = {("muster",): len(enemies)}
        return Facts(values=enemies | wounds | muster, details={("fights",): content.fights})

    def made_of(self, facts: Facts, now: Field, past: Sequence[Field], dice: Dice) -> Field:
        def of(group: str) -> dict[str, Any]:
            return {key[1]: value for key, value in facts.values.items() if key[0] == group}

        return replace(now, enemies=of("enemies"), wounds=of("wounds"), fights=facts.details["fights",])
