"""The Assist command: each spell's effect by its name, and the odd ones that need code of their own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from akkad.rules.battle import blessings, hexes, teleports
from akkad.rules.battle.attacking import attack
from akkad.rules.battle.casting import casting
from akkad.rules.battle.facts.effects import Foretold, LeftToGm
from akkad.rules.battle.items import add_zone, use_item
from akkad.rules.battle.movement import free_tiles, nearest_free_tile
from akkad.rules.battle.moving import shift
from akkad.rules.battle.omens import FORESEEABLE as FORESEEABLE
from akkad.rules.battle.omens import foreseeable
from akkad.rules.battle.orders import Action, Choice, Command
from akkad.rules.battle.state import Omen, Zone
from akkad.rules.battle.targeting import take_up
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Deed, Turn, Unanswered
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.support import ON_EVERY_ALLY, SHIELDS
from akkad.rules.equipment import carried
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Kind

LIGHT_RADIUS = 4


def command_for(gear: Gear) -> Command | None:
    """The command that uses a piece for what it is made for."""
    if gear.is_wielded:
        return Command.ATTACK if gear.use in ("attack", "area") else Command.ASSIST
    return Command.ITEM if gear.kind is Kind.ITEM else None


def assist(turn: Turn) -> Deed:
    spell = turn.gear
    if command_for(spell) is not Command.ASSIST:
        raise Refusal(f"{spell.name} is not cast with Assist.")
    take_up(turn)
    if spell.use == "heal" and spell.original not in SPELLS:
        return blessings.healing(turn, everyone=spell.original in ON_EVERY_ALLY)
    return SPELLS.get(spell.original, _homebrew)(turn)


def _homebrew(turn: Turn) -> Deed:
    spell, unit = turn.gear, turn.unit
    near = [unit, *turn.in_range(turn.seen.standing.values(), turn.distances)]
    target = turn.pick_unit(f"Cast {spell.name} on whom?", near, "")
    fact = LeftToGm(turn.scene.who(unit), spell.name, spell.description)
    perform = casting(turn, lambda: turn.scene.record(fact))
    return Deed(f"casts {spell.name} on {target.name}", perform, notes=(fact.sentence,))


def _illumination(turn: Turn) -> Deed:
    tile = turn.pick_tile("Light where?", turn.tiles_in_range(turn.distances), "No tile is in range.")
    zone = Zone("light", tile, turn.unit.side, LIGHT_RADIUS)
    return Deed(f"casts {turn.gear.name} at {tile}", casting(turn, lambda: add_zone(turn, zone)))


def _oracle(turn: Turn) -> Deed:
    scene, seen, unit = turn.scene, turn.seen, turn.unit
    fighters = [each for each in seen.standing.values() if seen.foes(each.side)]
    attacker = turn.pick_unit("Whose attack?", fighters, "No foe is in sight.")
    target = turn.pick_unit("Against whom?", seen.foes(attacker.side), "")
    rolls = foreseeable(attacker, target)
    roll = turn.pick(
        "Which roll?", {Choice(key, text[0].upper() + text[1:]): key for key, text in rolls.items()}, ""
    )
    subject = f"{rolls[roll]} if {attacker.name} attacks {target.name}"
    matter = (attacker.id, target.id, roll)

    def effect() -> None:
        twice = turn.book.house.two_dice_hit and roll.endswith("hit")
        shown = roll_chance(scene.dice_for(turn.id, "Oracle"), 50, "omen", "die", twice)
        omens = scene.battle.omens
        # A roll that is already foretold stays as it was shown.
        dice = next(
            (each.dice for each in omens if (each.attacker, each.target, each.roll) == matter), shown.dice
        )
        scene.alter(omens=(*omens, Omen(*matter, dice, unit.side, scene.battle.round)))
        die = replace(shown, dice=dice).die
        scene.record(Foretold(scene.who(unit), scene.who(attacker), scene.who(target), rolls[roll], die))

    return Deed(f"casts {turn.gear.name} to see {subject}", casting(turn, effect), chancy=True, private=True)


def use_piece(turn: Turn, piece_id: str) -> Deed:
    """Turn the present action, with the answers that it has left, to another carried piece."""
    command = command_for(turn.book.gear[turn.unit.fighter.character.piece(piece_id).name])
    if command is None:
        raise Refusal("That piece is worn, not used.")
    turn.action = Action(command, piece_id)
    return {Command.ATTACK: attack, Command.ASSIST: assist, Command.ITEM: use_item}[command](turn)


def _use_at(turn: Turn, tile: Tile, piece_id: str) -> tuple[Deed, list[Engagement]]:
    """The deed as it would be from that tile. The battle is left as it was."""
    battle, action = turn.scene.battle, turn.action
    try:
        turn.scene.put(turn.id, tile)
        deed = use_piece(turn, piece_id)
        return deed, deed.fights()
    finally:
        turn.scene.battle, turn.action = battle, action


def _is_of_use_at(turn: Turn, tile: Tile, piece_id: str) -> bool:
    trial = Turn(turn.scene, turn.id)
    try:
        _use_at(trial, tile, piece_id)
    except Refusal as refusal:
        return isinstance(refusal, Unanswered)
    return True


def _blink(turn: Turn) -> Deed:
    scene, unit = turn.scene, turn.unit
    pieces = {
        Choice(piece.id, gear.name): piece.id
        for piece, gear in carried(unit.fighter.character, turn.book)
        if command_for(gear) and gear.original not in ("Blink", "Oracle")
    }
    piece_id = turn.pick("Use what there?", pieces, "Blink needs another piece to use.")
    tiles = free_tiles(turn.remembered, unit, turn.tiles_in_range(turn.distances))
    if not turn.answers:
        tiles = [tile for tile in tiles if _is_of_use_at(turn, tile, piece_id)]
    tile = turn.pick_tile("Blink to where?", tiles, "That piece has no use on any tile in range.")
    answers = list(turn.answers)
    inner, fights = _use_at(turn, tile, piece_id)

    def effect() -> None:
        shift(scene, (unit, tile))
        if turn.unit.fighter.is_alive:
            turn.answers = answers
            use_piece(turn, piece_id).perform()
        if turn.unit.fighter.is_alive and (home := nearest_free_tile(scene.battle, turn.unit, unit.tile)):
            shift(scene, (turn.unit, home))

    phrase = f"blinks to {tile}, {inner.phrase} and returns"
    return replace(
        inner, phrase=phrase, perform=casting(turn, effect), fights=lambda: fights, tells_itself=False
    )


SPELLS: dict[str, Callable[[Turn], Deed]] = {
    "Restore": blessings.restore,
    **{
        name: partial(blessings.shielding, number=number, over=over, everyone=name in ON_EVERY_ALLY)
        for name, (number, over) in SHIELDS.items()
    },
    "Battle Cant": blessings.battle_cant,
    "Phase": blessings.phase,
    "Warp": teleports.warp,
    "Rescue": teleports.summon,
    "Dimension Door": teleports.dimension_door,
    "Scatter": teleports.scatter,
    "Word of Zuzu": hexes.word_of_zuzu,
    "Creeping Shade": hexes.creeping_shade,
    "Baffle": partial(hexes.on_the_mind, status=hexes.CONFUSION),
    "Slumber": partial(hexes.on_the_mind, status=hexes.SLEEP),
    "Illumination": _illumination,
    "Oracle": _oracle,
    "Blink": _blink,
}
