"""Taking up a weapon or spell, and whom it may be aimed at."""

from akkad.rules.battle.fighting import is_exposed
from akkad.rules.battle.regions import holds
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.state import Unit
from akkad.rules.battle.threat import strike_region
from akkad.rules.battle.turn import Turn
from akkad.rules.combat.fighter import current, why_cannot_use
from akkad.rules.equipment import carried, equip, unequip
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook


def wielding(unit: Unit, book: Rulebook, piece_id: str) -> Unit:
    """With that piece equipped or, for a natural weapon, with empty hands."""
    character = unit.fighter.character
    if piece_id and character.piece(piece_id).equipped and not current(unit.fighter, book).loadout.faults:
        return unit
    if piece_id:
        character = equip(character, book, piece_id)
    for piece, gear in () if piece_id else carried(character, book):
        character = unequip(character, piece.id) if gear.is_wielded else character
    return replace(unit, fighter=replace(unit.fighter, character=character))


def take_up(turn: Turn) -> None:
    gear = turn.gear
    if not gear.is_wielded:
        raise Refusal(f"{gear.name} is not a weapon or spell.")
    if reason := why_cannot_use(turn.unit.fighter, gear):
        raise Refusal(reason)
    armed = wielding(turn.unit, turn.book, turn.action.piece)
    if armed is not turn.unit:
        turn.scene.update(armed.fighter)


def refuse_if_sealed(turn: Turn) -> None:
    if turn.unit.fighter.under("sealed"):
        raise Refusal(f"{turn.unit.name} is sealed in glass and cannot attack.")


def targets(turn: Turn, distances: range) -> list[Unit]:
    """The foes in range. One under Phase is passed over if any other could have been reached this turn."""
    foes = turn.seen.foes(turn.unit.side)
    return unless_phased(turn, [foe for foe in turn.in_range(foes, distances) if is_exposed(foe)], foes)


def unless_phased(turn: Turn, near: list[Unit], foes: list[Unit]) -> list[Unit]:
    """Those `near` that may be picked, where `foes` are all that there are to choose from."""
    plain = [foe for foe in near if not foe.fighter.under("phased")]
    if plain or not near:
        return plain
    opening = as_seen_by(turn.opening, turn.unit.side)
    reached = strike_region(opening, opening.unit(turn.id), turn.book)
    others = (foe for foe in foes if is_exposed(foe) and not foe.fighter.under("phased"))
    return [] if any(holds(reached, foe.tile) for foe in others) else near


def reveal(turn: Turn) -> None:
    """To attack is to give up Phase, and the stillness that Regroup needs."""
    if not turn.unit.stirred or turn.unit.fighter.under("phased"):
        turn.scene.change(turn.id, stirred=True, fighter=turn.unit.fighter.without("phased"))
