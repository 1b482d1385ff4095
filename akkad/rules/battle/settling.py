"""What a battle leaves behind."""

from dataclasses import dataclass

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle
from akkad.rules.character import Character, Piece
from akkad.rules.combat.death import is_final
from akkad.rules.differences import differences
from akkad.rules.levels import XP_PER_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.store import Store, bequeath


@dataclass(frozen=True)
class Fate:
    unit: str
    name: str
    character: Character  # for the sheet: XP, levels, weapon XP, wear and loot are all in it
    vit: int
    xp: int  # gained
    fell: bool
    dead: bool  # False for one who fell under the house rule of retreat
    changes: tuple[str, ...]


@dataclass(frozen=True)
class Settlement:
    fates: tuple[Fate, ...]
    to_store: tuple[Piece, ...]  # the spoils, and the gear of the dead


def victor(battle: Battle) -> str | None:
    """A hint for the GM, who ends the battle: the company if no foe is left or due, else who beat it."""
    living = [unit for unit in battle.units if unit.presence != "fallen"]
    foes = [unit.side for unit in living if unit.side not in battle.friends(COMPANY)]
    if not foes:
        return COMPANY
    return None if any(unit.side == COMPANY for unit in living) else foes[0]


def _wear(before: Character, after: Character) -> list[str]:
    was = {piece.id: piece.condition for piece in before.gear}
    worn = (piece for piece in after.gear if was.get(piece.id, piece.condition) != piece.condition)
    return [f"{piece.name}: {was[piece.id]} → {piece.condition}" for piece in worn]


def settle(opening: Battle, battle: Battle, book: Rulebook) -> Settlement:
    """`opening` is the state that `begin` gave."""
    fates, store = [], Store(battle.spoils)
    for unit in battle.units:
        if not unit.is_character:
            continue
        before, after = opening.unit(unit.id).fighter.character, unit.fighter.character
        changes = [*differences(before, after), *_wear(before, after)]
        if after.aurums != before.aurums:
            changes.append(f"Aurums: {before.aurums:,} → {after.aurums:,}")
        xp = (after.level - before.level) * XP_PER_LEVEL + after.xp - before.xp
        fell = unit.presence == "fallen"
        if dead := fell and is_final(book):
            after, store = bequeath(after, store)
        fates.append(Fate(unit.id, unit.name, after, unit.fighter.vit, xp, fell, dead, tuple(changes)))
    return Settlement(tuple(fates), store.gear)
