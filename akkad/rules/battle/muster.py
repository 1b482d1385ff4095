"""Starting a battle from a plan."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from akkad.rules.battle import meeting
from akkad.rules.battle.events import Step
from akkad.rules.battle.movement import why_not_free
from akkad.rules.battle.phases import start_phase
from akkad.rules.battle.plan import Placement, Plan, problems
from akkad.rules.battle.regions import holds
from akkad.rules.battle.scenario.advice import with_villages
from akkad.rules.battle.scenario.firing import after_phase_start
from akkad.rules.battle.scenario.names import called
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import sight
from akkad.rules.battle.state import Battle, Presence, Unit
from akkad.rules.battle.tiles import Tile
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
    salt: str = "",
) -> Step:
    """`tiles` are the deployment tiles chosen, by fighter id; the others take the first that are free.

    Enemies get the ids "e1", "e2"... so the company's must differ from those, and from any tile's name.
    With a secret `salt`, those that start out of sight get tokens instead, and leave no gap to be counted.
    """
    bestiary = {name_key(enemy.name): enemy for enemy in enemies}
    if found := problems(plan, book, [enemy.name for enemy in bestiary.values()]):
        raise Refusal(" ".join(found))
    if not company:
        raise Refusal("Deploy at least one character.")
    battle = Battle(
        with_villages(plan), (), key, plan.objective, plan.factions, plan.fog, chest=chest, salt=salt
    )
    battle, chosen = replace(battle, deployment=plan.deployment), tiles or {}
    battle = replace(battle, aims=tuple(map(Aim, plan.objectives)), script=plan.script)
    for fighter in sorted(company, key=lambda fighter: fighter.id not in chosen):
        battle = replace(
            battle, units=(*battle.units, _deployed(battle, book, plan, fighter, chosen.get(fighter.id)))
        )
    battle = replace(battle, units=tuple(battle.unit(each.id) for each in company))
    scene = Scene(_with_enemies(battle, book, plan, bestiary), book, BlankDice())
    # The statuses that a character brings along have had their tick, so they sit the first upkeep out.
    for fighter in company:
        scene.update(replace(scene[fighter.id].fighter, statuses=()))
    start_phase(scene)
    for fighter in company:
        scene.update(replace(scene[fighter.id].fighter, statuses=fighter.statuses))
    after_phase_start(scene)
    return scene.step


def _with_enemies(battle: Battle, book: Rulebook, plan: Plan, bestiary: Mapping[str, Enemy]) -> Battle:
    """A kind is lettered only if the company sees several of it."""
    placements = sorted(plan.placements, key=lambda placement: (placement.waiting, placement.arrives))
    in_sight = _in_sight(battle, placements)
    unnamed = [each for each in placements if not each.name]
    seen = Counter(name_key(each.enemy) for each in unnamed if each in in_sight)
    every = Counter(name_key(each.enemy) for each in unnamed)
    for placement, name in zip(placements, called(placements), strict=True):
        kind, shown = name_key(placement.enemy), placement in in_sight
        several = (seen if shown else every)[kind] > 1
        unit = _enlisted(battle, book, placement, bestiary[kind], several, shown)
        battle = replace(battle, units=(*battle.units, replace(unit, called=name)))
    return battle


def _in_sight(battle: Battle, placements: Iterable[Placement]) -> set[Placement]:
    """Before any allies among them have looked around."""
    friends, seen = battle.friends(COMPANY), sight(battle, COMPANY)
    present = (each for each in placements if each.arrives <= battle.round and not each.waiting)
    return {each for each in present if each.side in friends or holds(seen, each.tile)}


def enlist(battle: Battle, book: Rulebook, placement: Placement, enemy: Enemy, lettered: bool = True) -> Unit:
    """The unit for a placement, with an id and a name that nobody in the battle has."""
    return _enlisted(battle, book, placement, enemy, lettered, bool(_in_sight(battle, [placement])))


def _enlisted(
    battle: Battle, book: Rulebook, placement: Placement, enemy: Enemy, several: bool, seen: bool
) -> Unit:
    name = plain = placement.name or enemy.name
    alone = bool(placement.name) or not several
    if not seen:
        name = meeting.numbered(battle, plain, alone)
    elif plain in (taken := meeting.known_names(battle)) or not alone:
        name = meeting.lettered(plain, taken)
    unit_id = meeting.new_id(battle, placement.tile, placement.arrives, seen)
    fighter = (enemy.at_level(placement.level) if placement.level else enemy).fighter(book, unit_id, name)
    if reason := why_cannot_stand(fighter, battle.ground.at(placement.tile).key):
        raise Refusal(f"{reason} Move it from {placement.tile}.")
    presence: Presence = "awaited" if placement.waiting or placement.arrives > battle.round else "standing"
    unit = Unit(
        fighter,
        placement.side,
        placement.tile,
        presence,
        placement.stance,
        enemy.name,
        placement.arrives,
        group=placement.group,
        waiting=placement.waiting,
        goal=placement.goal,
        leader=placement.leader,
    )
    return unit if seen else replace(unit, unmet=plain)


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
