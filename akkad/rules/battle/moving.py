"""Moving, and the traits that move an ally on the way."""

from akkad.rules.battle.facts.turns import Ambushed, Moved, Placed
from akkad.rules.battle.fighting import clash
from akkad.rules.battle.harm import captor_of, free_captives, mine_under
from akkad.rules.battle.movement import (
    Reach,
    free_tiles,
    move_cost,
    reach,
    springs_mines,
    why_closed,
    why_not_free,
)
from akkad.rules.battle.orders import ATTACKS, Command
from akkad.rules.battle.regions import holds, spot, tiles_of
from akkad.rules.battle.scenario.firing import square_up
from akkad.rules.battle.scenario.vocabulary import Goal, When
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.tiles import NUMBER_WORDS as NUMBER_WORDS
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.battle.tiles import tiles_text as tiles_text
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.refusal import Refusal

RIDES_ON_AFTER = {*ATTACKS, Command.RESCUE, Command.ITEM}
GETS_AWAY_AFTER = {Command.ITEM, Command.STEAL, Command.PICK_LOCK}
AWAIT_MOVES = (When.ENTERS, Goal.FOES_REACH)


def why_cannot_move(turn: Turn) -> str | None:
    return _why_cannot_go(turn, turn.movement_left())


def _why_cannot_go(turn: Turn, left: int) -> str | None:
    unit = turn.unit
    if turn.command and not (
        (unit.fighter.character.is_riding and turn.command in RIDES_ON_AFTER)
        or (unit.has("Clean Getaway") and turn.command in GETS_AWAY_AFTER)
    ):
        return f"{unit.name} cannot move after that command."
    if turn.halted or turn.paused:
        return f"{unit.name}'s move is over."
    return None if left else f"{unit.name} has no movement left."


def reach_now(turn: Turn) -> Reach:
    return _reach_with(turn, 0 if why_cannot_move(turn) else turn.movement_left())


def _reach_with(turn: Turn, budget: int) -> Reach:
    """Regroup lengthens only a whole move, made in one go."""
    return reach(turn.seen, turn.unit, budget, regrouping=not (turn.spent or turn.command))


def move(turn: Turn) -> Deed:
    unit = turn.unit
    goal = read_tile(turn.answers.pop(0)) if turn.answers else None
    if goal == unit.tile:
        return Deed("", lambda: None, tells_itself=True)
    if reason := _why_cannot_go(turn, left := turn.movement_left()):
        raise Refusal(reason)
    ways = _reach_with(turn, left)
    if goal is None:
        ends = tiles_of(ways.ends & ~spot(unit.tile))
        goal = turn.pick_tile("Move where?", ends, f"{unit.name} has nowhere to go.")
    if not holds(ways.ends, goal):
        too_far = f"{unit.name} cannot reach {goal} with {left} MVT."
        raise Refusal(why_not_free(turn.seen, unit, goal) or too_far)
    path, cost = ways.walk.path(goal), ways.walk.cost(goal) or 0
    notes = []
    if captor := captor_of(turn.scene, unit):
        notes.append(f"Leaving gives {captor.name} one sure hit.")
    if (mines := turn.seen.ground.mines) and springs_mines(unit) and goal in (mine.tile for mine in mines):
        notes.append(f"There is a mine at {goal}.")
    phrase = f"moves {tiles_text(len(path))} to {goal}"
    return Deed(phrase, lambda: _walk(turn, path, cost), notes=tuple(notes), tells_itself=True)


def break_free(turn: Turn) -> bool:
    """Whether it lives to go on."""
    scene = turn.scene
    captor = None if scene.rehearsal else captor_of(scene, turn.unit)
    is_idle = captor and any(
        unit.fighter.under(effect) for unit in (captor, turn.unit) for effect in ("sleep", "sealed")
    )
    if captor and not is_idle and square_up(scene, captor.id, turn.id):
        captor = scene[captor.id]
        clash(scene, engage(scene.battle, scene.book, captor, turn.unit, "parting"), f"parting {turn.id}")
    free_captives(scene, gone={turn.id})
    return turn.goes_on


def _walk(turn: Turn, path: list[Tile], cost: int) -> None:
    scene = turn.scene
    turn.spend_movement(cost)
    if not break_free(turn):
        return
    unit, battle = turn.unit, scene.battle
    walked, stop = _as_far_as_it_gets(turn, path)
    turn.trail += walked
    if walked:
        scene.put(unit.id, walked[-1], stirred=True)
        if not (scene.rehearsal or (scene.is_unheeded and scene.awaited.isdisjoint(AWAIT_MOVES))):
            scene.record(Moved(scene.who(unit), (unit.tile, *walked), walked[-1], len(walked)))
        scene.meet()
    turn.stood = turn.unit.tile
    turn.halted = walked != path or turn.command is not None
    mines = battle.ground.mines
    if mines and springs_mines(unit) and any(mine.tile == turn.stood for mine in mines):
        turn.halted = True
    if walked:
        mine_under(scene, unit.id)
    if stop is None:
        return
    lurker = battle.standing.get(stop)
    if lurker and not battle.are_hostile(unit, lurker):
        mine_under(scene, unit.id, stop)
    else:
        scene.record(Ambushed(scene.who(unit), (scene.who(lurker),) if lurker else ()))
        turn.ambushed = True


def _as_far_as_it_gets(turn: Turn, path: list[Tile]) -> tuple[list[Tile], Tile | None]:
    """The tiles walked, and the tile where something unseen barred the way, or a mine lay under an ally."""
    battle, unit = turn.scene.battle, turn.unit
    if turn.scene.rehearsal or (battle is turn.opening and battle is turn.seen and not battle.ground.mines):
        return path, None
    mines = {mine.tile for mine in battle.ground.mines} if springs_mines(unit) else set()
    walked: list[Tile] = []
    for count, tile in enumerate(path, 1):
        occupant = battle.standing.get(tile)
        if battle.is_barred(tile) or (occupant and battle.are_hostile(unit, occupant)):
            return walked, tile
        if occupant and tile in mines:
            return walked, tile
        if occupant is None:
            walked = path[:count]
            if tile in mines:
                break
    return walked, None


def shift(scene: Scene, *moves: tuple[Unit, Tile]) -> None:
    """Put units down all at once, unless something unseen is in the way."""
    movers = {unit.id for unit, _ in moves}
    for _, tile in moves:
        occupant = scene.battle.standing.get(tile)
        if scene.battle.is_barred(tile) or (occupant and occupant.id not in movers):
            raise Refusal(f"Something unseen is at {tile}.")
    for unit, tile in moves:
        scene.put(unit.id, tile)
    for unit, tile in moves:
        scene.record(Placed(scene.who(unit), "shifted", tile))
    free_captives(scene, gone=movers)
    for unit, _ in moves:
        mine_under(scene, unit.id)


def _partners(turn: Turn) -> list[Unit]:
    unit = turn.unit
    if turn.action.command in turn.taken:
        raise Refusal(f"{unit.name} has already done that this turn.")
    if turn.halted or turn.paused or turn.rooted:
        raise Refusal(f"That is part of a move, and {unit.name} cannot move now.")
    if allies := turn.seen.allies_beside(unit):
        return allies
    raise Refusal("No ally is adjacent.")


def _step_cost(turn: Turn, tile: Tile) -> int | None:
    """None if the step cannot be taken or paid for."""
    if why_closed(turn.seen, turn.unit, tile):
        return None
    cost = move_cost(turn.unit.fighter, turn.seen.ground.at(tile).key)
    return cost if cost and cost <= turn.movement_left() else None


def _step_with(turn: Turn, ally: Unit, tile: Tile) -> None:
    """The unit steps to the tile, and the ally takes the one that it left."""
    unit = turn.unit
    turn.spend_movement(_step_cost(turn, tile) or 0)
    if break_free(turn):
        turn.scene.change(unit.id, stirred=True)
        shift(turn.scene, (unit, tile), (ally, unit.tile))
        turn.stood = tile


def reposition(turn: Turn) -> Deed:
    here = turn.unit.tile
    allies = [ally for ally in _partners(turn) if free_tiles(turn.seen, ally, [here.toward(ally.tile, -1)])]
    ally = turn.pick_unit("Reposition whom?", allies, "The tile on the other side is taken or closed.")
    tile = here.toward(ally.tile, -1)
    turn.places.append(tile)
    return Deed(f"repositions {ally.name} to {tile}", lambda: shift(turn.scene, (ally, tile)))


def tag_in(turn: Turn) -> Deed:
    here = turn.unit.tile
    allies = [
        ally
        for ally in _partners(turn)
        if _step_cost(turn, ally.tile) and not why_closed(turn.seen, ally, here)
    ]
    ally = turn.pick_unit("Tag in for whom?", allies, "A tile is closed to one of them, or costs too much.")
    return Deed(f"tags in for {ally.name} at {ally.tile}", lambda: _step_with(turn, ally, ally.tile))


def draw_back(turn: Turn) -> Deed:
    here = turn.unit.tile
    allies = [
        ally
        for ally in _partners(turn)
        if here.toward(ally.tile, -1) not in turn.seen.standing
        and _step_cost(turn, here.toward(ally.tile, -1))
        and not why_closed(turn.seen, ally, here)
    ]
    ally = turn.pick_unit(
        "Draw back with whom?", allies, "The tile behind is taken, closed or costs too much."
    )
    tile = here.toward(ally.tile, -1)
    turn.places.append(tile)
    return Deed(f"draws back to {tile} with {ally.name}", lambda: _step_with(turn, ally, tile))
