"""What a battle leaves behind."""

from dataclasses import dataclass, replace
from itertools import count

from akkad.rules.battle.scenario.checklist import Item, checklist
from akkad.rules.battle.scenario.progress import Outcome
from akkad.rules.battle.sides import COMPANY, OPPOSITION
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
    escaped: bool = False


@dataclass(frozen=True)
class Recruit:
    """A living unit of the company that has no sheet."""

    unit: str
    name: str
    character: Character  # fit for a sheet
    guest: bool  # it was on the company's side from the first
    xp: int = 0  # from the bonuses, due if it is kept


@dataclass(frozen=True)
class Settlement:
    fates: tuple[Fate, ...]
    to_store: tuple[Piece, ...]  # the spoils, and the gear of the dead
    outcome: Outcome | None = None  # once the GM has confirmed one
    bonuses: tuple[Item, ...] = ()  # those paid: their XP is in the fates, and the rest goes to the store
    aurums: int = 0  # for the store
    recruits: tuple[Recruit, ...] = ()


def victor(battle: Battle) -> str | None:
    """A hint for the GM, who ends the battle: the company if no foe is left or due, else who beat it.

    Once there is a verdict, it goes by that.
    """
    living = [unit for unit in battle.units if unit.is_in_play]
    foes = [unit.side for unit in living if unit.side not in battle.friends(COMPANY)]
    if battle.verdict:
        return COMPANY if battle.verdict.outcome == "won" else next(iter(foes), OPPOSITION)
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
    came = {
        fighter.id: fighter for fighter in (*battle.latecomers, *(unit.fighter for unit in opening.units))
    }
    for unit in battle.units:
        if not unit.is_character:
            continue
        before, after = came[unit.id].character, unit.fighter.character
        changes = [*differences(before, after), *_wear(before, after)]
        if after.aurums != before.aurums:
            changes.append(f"Aurums: {before.aurums:,} → {after.aurums:,}")
        xp = (after.level - before.level) * XP_PER_LEVEL + after.xp - before.xp
        fell = unit.presence == "fallen"
        if dead := fell and is_final(book):
            after, store = bequeath(after, store)
        fates.append(
            Fate(unit.id, unit.name, after, unit.fighter.vit, xp, fell, dead, tuple(changes), unit.is_gone)
        )
    outcome = battle.verdict.outcome if battle.verdict and battle.verdict.confirmed else None
    paid = (item for item in checklist(battle) if outcome and item.role == "bonus" and item.state == "met")
    bonus = sum(aim.objective.reward.xp for aim in battle.aims if outcome and aim.state == "met")
    return Settlement(
        tuple(fates), store.gear, outcome, tuple(paid), battle.takings, _recruits(battle, bonus)
    )


def _recruits(battle: Battle, xp: int) -> tuple[Recruit, ...]:
    """An enemy's pieces have the ids of its template's, so each gets one of its own."""
    numbers, recruits = count(battle.pieces_found + 1), []
    for unit in battle.units:
        if unit.side == COMPANY and not unit.is_character and (unit.is_present or unit.presence == "escaped"):
            character = unit.fighter.character
            gear = tuple(replace(piece, id=f"{battle.key}-{next(numbers)}") for piece in character.gear)
            recruits.append(Recruit(unit.id, unit.name, replace(character, gear=gear), not unit.turned, xp))
    return tuple(recruits)
