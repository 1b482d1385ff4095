"""Starting a battle from a plan."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from akkad.rules.battle.events import Step
from akkad.rules.battle.movement import why_not_free
from akkad.rules.battle.phases import start_phase
from akkad.rules.battle.plan import Placement, Plan, problems
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile, row_name
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fighter import Fighter
from akkad.rules.combat.situation import why_cannot_stand
from akkad.rules.dice import BlankDice
from akkad.rules.equipment import put_away_unusable
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key


def begin(
    plan: Plan,
    book: Rulebook,
    company: Sequence[Fighter],
    enemies: Iterable[Enemy],
    tiles: Mapping[str, Tile] | None = None,
    key: str = "battle",
    chest: int = 0,
) -> Step:
    """`tiles` are the deployment tiles chosen, by fighter id; the others take the first that are free.

    Enemies get the ids "e1", "e2"... so the company's must differ from those, and from any tile's name.
    """
    bestiary = {name_key(enemy.name): enemy for enemy in enemies}
    if found := problems(plan, book, [enemy.name for enemy in bestiary.values()]):
        raise Refusal(" ".join(found))
    if not company:
        raise Refusal("Deploy at least one character.")
    battle = Battle(plan.ground, (), key, plan.objective, plan.factions, plan.fog, chest=chest)
    # Reinforcements are lettered last, so that no gap in the letters gives them away.
    placements = sorted(plan.placements, key=lambda placement: placement.arrives)
    kinds = Counter(name_key(each.enemy) for each in placements if not each.name)
    for placement in placements:
        enemy = bestiary[name_key(placement.enemy)]
        unit = enlist(battle, book, placement, enemy, lettered=kinds[name_key(enemy.name)] > 1)
        battle = replace(battle, units=(*battle.units, unit))
    chosen = tiles or {}
    for fighter in sorted(company, key=lambda fighter: fighter.id not in chosen):
        battle = replace(
            battle, units=(*battle.units, _deployed(battle, book, plan, fighter, chosen.get(fighter.id)))
        )
    foes = battle.units[: len(placements)]
    scene = Scene(
        replace(battle, units=(*(battle.unit(each.id) for each in company), *foes)), book, BlankDice()
    )
    start_phase(scene)
    return scene.step


def enlist(battle: Battle, book: Rulebook, placement: Placement, enemy: Enemy, lettered: bool = True) -> Unit:
    """The unit for a placement, with an id and a name that nobody in the battle has."""
    names, name = {unit.name for unit in battle.units}, placement.name or enemy.name
    if name in names or (lettered and not placement.name):
        name = next(
            each for number in range(len(names) + 1) if (each := f"{name} {row_name(number)}") not in names
        )
    unit_id = f"e{sum(not unit.is_character for unit in battle.units) + 1}"
    fighter = (enemy.at_level(placement.level) if placement.level else enemy).fighter(book, unit_id, name)
    if reason := why_cannot_stand(fighter, battle.ground.at(placement.tile).key):
        raise Refusal(f"{reason} Move it from {placement.tile}.")
    presence: Literal["awaited", "standing"] = "awaited" if placement.arrives > battle.round else "standing"
    return Unit(
        fighter, placement.side, placement.tile, presence, placement.stance, enemy.name, placement.arrives
    )


def _deployed(battle: Battle, book: Rulebook, plan: Plan, fighter: Fighter, tile: Tile | None) -> Unit:
    if fighter.id in battle.by_id:
        raise Refusal(f"{fighter.name} is deployed twice.")
    if not fighter.is_alive:
        raise Refusal(f"{fighter.name} has no VIT left and cannot be deployed.")
    fighter = replace(fighter, character=put_away_unusable(fighter.character, book))
    unit = Unit(fighter, COMPANY, tile or plan.deployment[0])
    if tile and tile not in plan.deployment:
        raise Refusal(f"{tile} is not a deployment tile, so {fighter.name} cannot start there.")
    if tile and (reason := why_not_free(battle, unit, tile)):
        raise Refusal(reason)
    tile = tile or next((each for each in plan.deployment if not why_not_free(battle, unit, each)), None)
    if tile is None:
        raise Refusal(
            f"No deployment tile is left for {fighter.name}. Mark more on the map, or deploy fewer."
        )
    return replace(unit, tile=tile)
