"""Spells that move units."""

from dataclasses import replace
from itertools import combinations

from akkad.rules.battle.casting import casting
from akkad.rules.battle.facts.turns import Thwarted
from akkad.rules.battle.movement import free_tiles
from akkad.rules.battle.moving import shift
from akkad.rules.battle.orders import Choice
from akkad.rules.battle.state import Unit
from akkad.rules.battle.turn import NOBODY, Deed, Turn, choice_of
from akkad.rules.wording import listed


def warp(turn: Turn) -> Deed:
    ally = turn.pick_ally_beside("Warp whom?")
    tiles = free_tiles(turn.remembered, ally, turn.tiles_in_range(turn.distances))
    tile = turn.pick_tile("To where?", tiles, f"No tile in range is free for {ally.name}.")
    return Deed(f"warps {ally.name} to {tile}", casting(turn, lambda: shift(turn.scene, (ally, tile))))


def summon(turn: Turn) -> Deed:
    allies = turn.in_range(turn.seen.allies(turn.unit), turn.distances)
    ally = turn.pick_unit("Bring whom?", allies, "No ally is in range.")
    tiles = free_tiles(turn.remembered, ally, turn.unit.tile.neighbours)
    tile = turn.pick_tile("To where?", tiles, f"No adjacent tile is free for {ally.name}.")
    phrase = f"casts {turn.gear.name} to bring {ally.name} to {tile}"
    return Deed(phrase, casting(turn, lambda: shift(turn.scene, (ally, tile))))


def dimension_door(turn: Turn) -> Deed:
    unit, seen = turn.unit, turn.remembered
    tiles = free_tiles(seen, unit, turn.tiles_in_range(turn.distances))
    tile = turn.pick_tile("Step to where?", tiles, "No tile in range is free.")
    emptied = seen.with_unit(replace(unit, presence="carried"))
    offers: dict[Choice, Unit | None] = {NOBODY: None}
    offers |= {
        choice_of(ally): ally
        for ally in seen.allies_beside(unit)
        if free_tiles(emptied, ally, tile.neighbours)
    }
    ally = turn.pick("Bring whom?", offers, "", optional=True) if len(offers) > 1 else None
    moves, phrase = [(unit, tile)], f"steps through a Dimension Door to {tile}"
    if ally:
        landing = turn.pick_tile(
            f"Where does {ally.name} land?", free_tiles(emptied, ally, tile.neighbours), ""
        )
        moves.append((ally, landing))
        phrase += f", bringing {ally.name} to {landing}"

    def effect() -> None:
        turn.scene.change(unit.id, stirred=True)
        shift(turn.scene, *moves)

    return Deed(phrase, casting(turn, effect))


def scatter(turn: Turn) -> Deed:
    scene, near = turn.scene, [turn.unit, *turn.seen.beside(turn.unit.tile)]
    groups = {
        Choice(" ".join(unit.id for unit in group), listed(unit.name for unit in group)): group
        for size in range(1, len(near) + 1)
        for group in combinations(near, size)
    }
    group, distances = turn.pick("Scatter whom?", groups, ""), turn.distances
    turn.named += group
    tiles = turn.tiles_in_range(distances)

    def effect() -> None:
        for unit in group:
            if landings := free_tiles(scene.battle, unit, tiles):
                die = scene.dice_for(turn.id, "Scatter").roll(len(landings), unit.id)
                shift(scene, (unit, landings[die - 1]))
            else:
                scene.record(Thwarted(scene.who(unit), "nowhere to land"))

    note = f"Each lands on a random free tile, {distances.start} to {distances.stop - 1} tiles away."
    return Deed(
        f"scatters {listed(unit.name for unit in group)}", casting(turn, effect), chancy=True, notes=(note,)
    )
