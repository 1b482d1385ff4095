"""Wait, and the commands that traits give."""

from collections.abc import Container

from akkad.rules.battle.facts.turns import Thwarted
from akkad.rules.battle.handling import piece_choice
from akkad.rules.battle.movement import springs_mines, why_not_free
from akkad.rules.battle.moving import shift
from akkad.rules.battle.orders import Choice
from akkad.rules.battle.rewards import earn, found_piece
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile, tiles_text
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.character import Piece
from akkad.rules.combat.death import with_piece_added
from akkad.rules.combat.experience import THIEVERY_XP
from akkad.rules.combat.fighter import healed, max_vit
from akkad.rules.combat.status import EARNED, Status, earned_statuses
from akkad.rules.commerce import has_room
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, total

RALLY_BONUS = 5
ON_WAITING = {
    trait: status for trait, status in EARNED.items() if status.until_phase
}  # see `earned_statuses`


def wait(turn: Turn) -> Deed:
    unit = turn.unit
    if unit.fighter.under("sleep"):
        return Deed("sleeps on", lambda: None)

    def perform() -> None:
        for status in earned_statuses(unit.fighter.character, waited=True):
            turn.scene.afflict(unit.id, status)

    return Deed("waits", perform)


def steal(turn: Turn) -> Deed:
    unit, scene, stats = turn.unit, turn.scene, turn.numbers.stats
    if not has_room(unit.fighter.character, turn.book):
        raise Refusal(f"{unit.name} has no free slot.")

    def loose(foe: Unit) -> list[Piece]:
        return [piece for piece in foe.fighter.character.gear if not piece.equipped]

    marks = [
        foe
        for foe in turn.in_range(turn.seen.foes(unit.side), range(1, 2))
        if (foe.masked or loose(foe))
        and not foe.fighter.under("sealed")
        and any(stats[stat] > turn.numbers_of(foe).stats[stat] for stat in (Stat.SPD, Stat.SKI))
    ]
    foe = turn.pick_unit(
        "Steal from whom?", marks, "No adjacent foe has both a spare piece and less SPD or SKI."
    )
    pockets: dict[Choice, Piece | None] = {piece_choice(piece): piece for piece in loose(foe)}
    if foe.fighter.flags.hidden:
        pockets = {Choice("any", "Whatever comes to hand"): next(iter(loose(foe)), None)}
    piece = turn.pick("Steal what?", pockets, "There is nothing to steal.")

    def perform() -> None:
        if piece:
            scene.outfit(foe.id, foe.fighter.character.without_piece(piece.id))
            _drop_no_more(turn, foe.id, piece.name)
            # The count of pieces found shows in their ids, so only the company's thefts may add to it.
            is_find = unit.side == COMPANY and not foe.is_character
            taken = found_piece(scene, piece.name, piece.condition) if is_find else piece
            scene.outfit(unit.id, with_piece_added(unit.fighter.character, taken))
            earn(scene, unit.id, total(Part("Thievery", THIEVERY_XP)))

    return Deed(f"steals {piece.name if piece else 'what it can'} from {foe.name}", perform)


def _drop_no_more(turn: Turn, foe_id: str, name: str) -> None:
    """A piece that was stolen cannot also be found on the body."""
    fighter = turn.scene[foe_id].fighter
    drops = list(fighter.flags.drops)
    if name in drops:
        drops.remove(name)
        turn.scene.update(replace(fighter, flags=replace(fighter.flags, drops=tuple(drops))))


def _pushed_to(battle: Battle, origin: Tile, target: Unit, force: int) -> Tile:
    mines = {mine.tile for mine in battle.ground.mines} if springs_mines(target) else set()
    tile = target.tile
    for distance in range(2, force + 2):
        onward = origin.toward(target.tile, distance)
        if why_not_free(battle, target, onward):
            break
        tile = onward
        if tile in mines:
            break
    return tile


def smite(turn: Turn) -> Deed:
    here, scene = turn.unit.tile, turn.scene
    movable = [unit for unit in turn.seen.beside(here) if _pushed_to(turn.seen, here, unit, 1) != unit.tile]
    target = turn.pick_unit("Smite whom?", movable, "No adjacent unit has a free tile behind it.")
    force = 1 + max(0, turn.stat(Stat.MGT) - turn.numbers_of(target).stats[Stat.MGT]) // 2
    landing = _pushed_to(turn.seen, here, target, force)
    note = f"{target.name} is pushed {tiles_text(target.tile.distance(landing))}, to {landing}."

    def perform() -> None:
        if (tile := _pushed_to(scene.battle, here, target, force)) == target.tile:
            scene.record(Thwarted(scene.who(target), "push blocked"))
        else:
            shift(scene, (target, tile))

    return Deed(f"smites {target.name}", perform, notes=() if target.masked else (note,))


def rally(turn: Turn) -> Deed:
    scene = turn.scene
    stat = next(held.choice for held in turn.unit.fighter.character.traits if held.name == "Rally")
    if stat is None:
        raise Refusal("Rally has no stat chosen. The GM can set one on the sheet.")
    ally = turn.pick_ally_beside("Rally whom?")
    status = Status(f"Rally of {stat.label}", {stat.value: RALLY_BONUS}, source=turn.id)

    def perform() -> None:
        before = max_vit(ally.fighter, turn.book)
        scene.afflict(ally.id, status)
        rallied = scene[ally.id].fighter
        scene.update(healed(rallied, turn.book, max_vit(rallied, turn.book) - before))

    return Deed(f"rallies {ally.name}", perform, notes=(f"{ally.name} gains +{RALLY_BONUS} {stat}.",))


def end_old_rallies(turn: Turn) -> None:
    """Those that the unit gave in an earlier turn end with this one."""
    if turn.unit.has("Rally"):
        end_rallies_of(turn.scene, {turn.id})


def end_rallies_of(scene: Scene, ralliers: Container[str]) -> None:
    """But for those given in this phase."""
    for unit in scene.battle.units:
        if not unit.fighter.statuses:
            continue
        lasting = tuple(
            status
            for status in unit.fighter.statuses
            if status.fresh or status.source not in ralliers or not status.name.startswith("Rally of")
        )
        if lasting != unit.fighter.statuses:
            scene.update(healed(replace(unit.fighter, statuses=lasting), scene.book, 0))


def tutor(turn: Turn) -> Deed:
    pupils = [ally for ally in turn.seen.allies_beside(turn.unit) if not ally.fighter.under("tutored")]
    ally = turn.pick_unit("Tutor whom?", pupils, "No ally who is not already tutored is adjacent.")
    return Deed(
        f"tutors {ally.name}", lambda: turn.scene.afflict(ally.id, Status("Tutoring", effect="tutored"))
    )
