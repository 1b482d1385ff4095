"""The Attack command against one foe or one obstacle."""

from dataclasses import replace

from akkad.rules.attacks import strike_with
from akkad.rules.battle.areas import area_attack
from akkad.rules.battle.facts.effects import Battered
from akkad.rules.battle.fighting import clash, is_exposed
from akkad.rules.battle.movement import why_closed, why_not_free
from akkad.rules.battle.moving import break_free, shift
from akkad.rules.battle.orders import Choice, Command
from akkad.rules.battle.regions import at_distance, spot, terrain_regions, tiles_of
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.scenario.firing import square_up
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.targeting import refuse_if_sealed, reveal, take_up, targets, unless_phased
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Deed, Turn, choice_of, tile_choice
from akkad.rules.combat.engagement import Engagement, reach_of
from akkad.rules.combat.experience import OBSTACLE_XP, THIEVERY_XP
from akkad.rules.combat.fighter import spend_use
from akkad.rules.combat.workings import Workings
from akkad.rules.equipment import loadout
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Kind
from akkad.rules.totals import Part, total

STAY, STEP_IN = Choice("stay", "Stay put"), Choice("step", "Step in, and no more")


def attack(turn: Turn) -> Deed:
    """Also Gamble, and clubbing with a support spell's medium."""
    command, gear = turn.action.command, turn.gear
    refuse_if_sealed(turn)
    take_up(turn)
    if command is Command.CLUB and not gear.as_melee:
        raise Refusal(f"{gear.name} is not a medium to club with.")
    if command is Command.ATTACK and gear.use == "area":
        return area_attack(turn)
    if command is not Command.CLUB and (gear.use != "attack" or gear.as_melee):
        raise Refusal(f"{gear.name} is not for that kind of attack.")
    distances = reach_of(gear, turn.numbers.stats)
    offers: dict[Choice, Unit | Tile] = {choice_of(foe): foe for foe in targets(turn, distances)}
    if command is not Command.GAMBLE:
        offers |= _breakable(turn, distances)
    target = turn.pick("Attack whom?", offers, f"No foe is in range of {gear.name}.")
    return _on_foe(turn, target) if isinstance(target, Unit) else _on_obstacle(turn, target)


def _on_foe(turn: Turn, foe: Unit) -> Deed:
    scene, gear, command = turn.scene, turn.gear, turn.action.command
    closed = max(0, turn.origin.distance(foe.tile) - turn.stood.distance(foe.tile))
    onward = _pick_onward(turn, foe)

    def engagement() -> Engagement:
        gamble = command is Command.GAMBLE
        return engage(scene.battle, turn.book, turn.unit, scene[foe.id], tiles_closed=closed, gamble=gamble)

    def perform() -> None:
        reveal(turn)
        if not square_up(scene, turn.id, foe.id):
            return
        fought = engagement()
        clash(scene, fought, "attack")
        if onward != STAY and not fought.pairity:
            _trample(turn, foe, onward)

    verb = {Command.GAMBLE: "gambles on an attack against", Command.CLUB: "clubs"}.get(command, "attacks")
    phrase = f"{verb} {foe.name} with {gear.name}"
    if onward != STAY:
        second = "" if onward == STEP_IN else f" and attack {scene[onward.value].name}"
        phrase += f" (on a kill, to step in{second})"
    return Deed(phrase, perform, chancy=True, fights=lambda: [engagement()])


def _pick_onward(turn: Turn, foe: Unit) -> Choice:
    unit, seen = turn.unit, turn.seen
    melee = turn.gear.kind is Kind.WEAPON and unit.tile.distance(foe.tile) == 1
    if not (melee and unit.has("Juggernaut")) or why_closed(seen, unit, foe.tile):
        return STAY
    left = [other for other in seen.foes(unit.side) if is_exposed(other) and other.id != foe.id]
    others = unless_phased(turn, [other for other in left if other.tile.distance(foe.tile) == 1], left)
    offers = {STAY: STAY, STEP_IN: STEP_IN} | {
        replace(choice_of(other), label=f"Step in and attack {other.name}"): choice_of(other)
        for other in others
    }
    onward = turn.pick(f"If {foe.name} falls?", offers, "", optional=True)
    turn.named += [other for other in others if other.id == onward.value]
    return onward


def _trample(turn: Turn, foe: Unit, onward: Choice) -> None:
    scene = turn.scene
    if scene[foe.id].fighter.is_alive or not turn.unit.fighter.is_alive:
        return
    if turn.rooted or why_not_free(scene.battle, turn.unit, foe.tile) or not break_free(turn):
        return
    shift(scene, (turn.unit, foe.tile))
    fighter = turn.unit.fighter
    armed = not turn.action.piece or loadout(fighter.character, turn.book).weapon
    if onward != STEP_IN and armed and fighter.is_alive and _is_still_there(turn, onward.value):
        clash(scene, engage(scene.battle, turn.book, turn.unit, scene[onward.value]), "Juggernaut")


def _is_still_there(turn: Turn, foe_id: str) -> bool:
    scene = turn.scene
    is_foe = scene[foe_id].presence == "standing" and scene.battle.are_foes(turn.id, foe_id)
    return is_foe and square_up(scene, turn.id, foe_id)


def _breakable(turn: Turn, distances: range) -> dict[Choice, Tile]:
    ground = turn.scene.battle.ground
    kinds = ("obstacle", "wall") if turn.unit.has("Demolisher") else ("obstacle",)
    terrains = terrain_regions(ground.rows)
    if not (area := sum(terrains.get(kind, 0) for kind in kinds)):
        return {}
    return {
        tile_choice(tile, f"The {_structure(turn, tile)}"): tile
        for tile in tiles_of(area & at_distance(spot(turn.unit.tile), distances))
        if tile not in ground.unbreakable and tile not in turn.seen.standing
    }


def _structure(turn: Turn, tile: Tile) -> str:
    obstacle = turn.scene.battle.ground.obstacle_at(tile)
    return obstacle.name if obstacle else "wall"


def _on_obstacle(turn: Turn, tile: Tile) -> Deed:
    scene, unit, gear, name = turn.scene, turn.unit, turn.gear, _structure(turn, tile)
    ground, demolishes = scene.battle.ground, unit.has("Demolisher")
    obstacle = ground.obstacle_at(tile)
    damage = strike_with(unit.fighter.character, turn.book, turn.numbers, gear).damage or total()
    left = 0 if demolishes or obstacle is None else max(0, obstacle.vit - max(0, damage.value))
    result = f"The {name} at {tile} " + (f"has {left} VIT left." if left else "comes down.")

    def perform() -> None:
        reveal(turn)
        if turn.action.piece:
            scene.update(spend_use(turn.unit.fighter, turn.book, turn.action.piece))
        standing = obstacle and left and ground.with_obstacle(replace(obstacle, vit=left))
        scene.change_ground(tile, standing or ground.painted(tile, "clear"))
        workings = None if demolishes else Workings({"Damage": damage})
        scene.record(Battered(scene.who(unit), name, tile, left, workings))
        xp = Part("Demolisher", THIEVERY_XP) if demolishes else Part("Obstacle", OBSTACLE_XP)
        earn(scene, unit.id, total(xp), gear.mastery)

    return Deed(f"attacks the {name} at {tile} with {gear.name}", perform, notes=(result,))
