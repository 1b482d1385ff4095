"""Free actions with gear, mounts and passengers."""

from dataclasses import replace

from akkad.rules.battle.harm import mine_under
from akkad.rules.battle.movement import free_tiles, movement_of
from akkad.rules.battle.orders import Choice, Command
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Unit
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.character import Character, Piece
from akkad.rules.combat.death import with_piece_added
from akkad.rules.combat.situation import why_cannot_stand
from akkad.rules.commerce import has_room
from akkad.rules.equipment import equip, set_riding, unequip
from akkad.rules.refusal import Refusal

NOTHING = Choice("", "Nothing")


def piece_choice(piece: Piece) -> Choice:
    return Choice(piece.id, f"{piece.name} ({piece.condition} left)")


def _clear_headed(turn: Turn) -> Character:
    if turn.unit.fighter.under("confusion"):
        raise Refusal(f"{turn.unit.name} is too confused to sort through gear.")
    return turn.unit.fighter.character


def equipping(turn: Turn) -> Deed:
    character = equip(_clear_headed(turn), turn.book, turn.action.piece)
    return Deed(f"equips {turn.gear.name}", lambda: turn.scene.outfit(turn.id, character))


def unequipping(turn: Turn) -> Deed:
    character = unequip(_clear_headed(turn), turn.action.piece)
    return Deed(f"puts away {turn.gear.name}", lambda: turn.scene.outfit(turn.id, character))


def mount(turn: Turn) -> Deed:
    unit = turn.unit
    if unit.fighter.character.is_riding:
        raise Refusal(f"{unit.name} is already riding.")
    if turn.spent or Command.MOUNT in turn.taken:
        raise Refusal("Mounting is done once a turn, before moving.")
    riding = set_riding(unit.fighter.character, turn.book, True)
    if reason := why_cannot_stand(
        replace(unit.fighter, character=riding), turn.seen.ground.at(unit.tile).key
    ):
        raise Refusal(reason)
    return Deed("mounts", lambda: turn.scene.outfit(turn.id, riding))


def dismount(turn: Turn) -> Deed:
    unit = turn.unit
    if not unit.fighter.character.is_riding:
        raise Refusal(f"{unit.name} is not riding.")
    if unit.passenger and not unit.has("Selfless Shield"):
        raise Refusal(f"{unit.name} must set down the passenger first.")

    def perform() -> None:
        turn.scene.outfit(turn.id, set_riding(unit.fighter.character, turn.book, False))
        # The mount's speed is not for walking on with.
        turn.halted = turn.halted or turn.spent > 0
        turn.allowance = turn.allowance and min(turn.allowance, movement_of(turn.unit, turn.book))

    return Deed("dismounts", perform)


def _has_own_gear(unit: Unit) -> bool:
    """A sheet's, or a recruit's. Any other unit's pieces are its template's, and must not reach a sheet."""
    return unit.is_character or (unit.turned and unit.side == COMPANY)


def trade(turn: Turn) -> Deed:
    unit, mine = turn.unit, _clear_headed(turn)
    if Command.TRADE in turn.taken:
        raise Refusal(f"{unit.name} has already traded this turn.")
    comrades = [
        ally
        for ally in turn.seen.allies_beside(unit)
        if (ally.side, _has_own_gear(ally)) == (unit.side, _has_own_gear(unit))
        and not ally.fighter.under("confusion")
    ]
    ally = turn.pick_unit("Trade with whom?", comrades, "No comrade is adjacent.")
    theirs = ally.fighter.character

    def offers(giver: Character, may_pass: bool) -> dict[Choice, Piece | None]:
        nothing: dict[Choice, Piece | None] = {NOTHING: None} if may_pass else {}
        return nothing | {piece_choice(piece): piece for piece in giver.gear}

    given = turn.pick("Give what?", offers(mine, has_room(mine, turn.book)), "There is nothing to trade.")
    may_pass = given is not None and has_room(theirs, turn.book)
    taken = turn.pick("Take what?", offers(theirs, may_pass), f"{ally.name} carries nothing.")

    def perform() -> None:
        for unit_id, character, lost, gained in (
            (unit.id, mine, given, taken),
            (ally.id, theirs, taken, given),
        ):
            kept = character.without_piece(lost.id) if lost else character
            turn.scene.outfit(unit_id, with_piece_added(kept, gained) if gained else kept)
        turn.paused = True

    if given and taken:
        return Deed(f"trades {given.name} for {ally.name}'s {taken.name}", perform, private=True)
    phrase = f"gives {given.name} to" if given else f"takes {taken.name if taken else ''} from"
    return Deed(f"{phrase} {ally.name}", perform, private=True)


def rescue(turn: Turn) -> Deed:
    unit = turn.unit
    if not (unit.fighter.character.is_riding or unit.has("Selfless Shield")):
        raise Refusal("Rescue takes a mount or the Selfless Shield trait.")
    if unit.passenger:
        raise Refusal(f"{unit.name} is already carrying someone.")
    allies = [
        ally
        for ally in turn.seen.allies_beside(unit)
        if not (ally.passenger or ally.fighter.character.is_riding)
    ]
    ally = turn.pick_unit("Rescue whom?", allies, "No ally on foot, with nobody to carry, is adjacent.")

    def perform() -> None:
        turn.scene.change(ally.id, presence="carried", tile=unit.tile)
        turn.scene.change(unit.id, passenger=ally.id)

    return Deed(f"rescues {ally.name}", perform)


def set_down(turn: Turn) -> Deed:
    unit, scene = turn.unit, turn.scene
    if not unit.passenger:
        raise Refusal(f"{unit.name} is carrying nobody.")
    passenger = scene[unit.passenger]
    tiles = free_tiles(turn.seen, passenger, unit.tile.neighbours)
    tile = turn.pick_tile("Set down where?", tiles, f"No adjacent tile is free for {passenger.name}.")
    turn.named.append(passenger)

    def perform() -> None:
        scene.change(unit.id, passenger="")
        scene.change(passenger.id, presence="standing", tile=tile, done=True)
        turn.paused, turn.halted = True, turn.halted or turn.command is not None
        mine_under(scene, passenger.id)

    return Deed(f"sets {passenger.name} down at {tile}", perform)
