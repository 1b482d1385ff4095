"""The GM's word over the rules. Each change is told, with its reason."""

from collections.abc import Sequence
from dataclasses import replace

from akkad.rules.battle.events import Event, Record, Step
from akkad.rules.battle.facts.rulings import (
    EnemyAdded,
    LevelsShifted,
    MapChanged,
    PositionSet,
    RollSet,
    RulingFact,
    StanceSet,
    StatusSet,
    TurnSet,
    VitSet,
)
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.fighting import FEAR
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.harm import fall, free_captives
from akkad.rules.battle.movement import nearest_free_tile, why_not_free
from akkad.rules.battle.muster import enlist
from akkad.rules.battle.plan import (
    MOST_PLACEMENTS,
    Placement,
    Plan,
    Stance,
    fog_problems,
    ground_problems,
    placement_problems,
)
from akkad.rules.battle.playtest.levelling import shifted
from akkad.rules.battle.scenario.checks import check_stance
from akkad.rules.battle.scenario.firing import react
from akkad.rules.battle.scenario.names import Names
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import Enemy
from akkad.rules.combat.fact import Who, Witness
from akkad.rules.combat.fighter import healed, max_vit
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.combat.support import HEXES, ON_THE_CASTER
from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

READY_STATUSES = {
    status.name: status
    for status in (
        *(status for status in INFLICTED.values() if status.effect != "held"),
        *(status for status in HEXES.values() if status.effect != "blind"),
        FEAR,
        *ON_THE_CASTER.values(),
        Status("Silence", effect="silence", turns=3, harmful=True),
        Status("Berserk", effect="confusion", turns=3, harmful=True),
    )
}


def _given(reason: str) -> str:
    if not reason.strip():
        raise Refusal("Give a reason, so that the log can say why.")
    return " ".join(reason.split())


def _ruled(scene: Scene, ruling: RulingFact) -> Step:
    scene.record(ruling)
    return _settled(scene)


def _settled(scene: Scene) -> Step:
    """The GM's word sets off events and meets objectives, as play does."""
    free_captives(scene)
    react(scene)
    return scene.step


def _on_the_map(battle: Battle, unit_id: str) -> Unit:
    unit = battle.unit(unit_id)
    if not unit.is_present:
        raise Refusal(f"{unit.name} is not on the map.")
    return unit


def set_position(battle: Battle, book: Rulebook, unit_id: str, tile: Tile, reason: str) -> Step:
    """It also sets down a passenger, or brings in a reinforcement early."""
    scene, unit = Scene(battle, book, BlankDice()), battle.unit(unit_id)
    if unit.presence == "fallen":
        raise Refusal(f"{unit.name} has fallen. Set its VIT above 0 first.")
    if refusal := why_not_free(battle, unit, tile):
        raise Refusal(refusal)
    for carrier in battle.units:
        if carrier.passenger == unit_id:
            scene.change(carrier.id, passenger="")
    scene.change(unit_id, presence="standing", waiting=False)
    scene.put(unit_id, tile)
    return _ruled(scene, PositionSet(scene.who(unit), tile, reason=_given(reason)))


def set_vit(battle: Battle, book: Rulebook, unit_id: str, vit: int, reason: str) -> Step:
    """At 0 the unit falls; above 0 a fallen one gets up, on the nearest free tile."""
    scene, unit = Scene(battle, book, BlankDice()), battle.unit(unit_id)
    if not 0 <= vit <= (most := max_vit(unit.fighter, book)):
        raise Refusal(f"{unit.name}'s VIT must be from 0 to {most}.")
    scene.update(replace(unit.fighter, vit=vit))
    if vit and unit.presence == "fallen":
        tile = nearest_free_tile(battle, unit, unit.tile)
        if tile is None:
            raise Refusal(f"No tile is free for {unit.name}.")
        scene.change(unit_id, presence="standing", tile=tile)
    scene.record(VitSet(scene.who(unit), unit.fighter.vit, vit, reason=_given(reason)))
    if not vit and unit.presence == "awaited":
        scene.change(unit_id, presence="fallen")
    elif not vit and unit.presence != "fallen":
        fall(scene, unit_id, None)
    return _settled(scene)


def add_status(battle: Battle, book: Rulebook, unit_id: str, status: Status, reason: str) -> Step:
    """One of READY_STATUSES, or any other."""
    scene, unit = Scene(battle, book, BlankDice()), _on_the_map(battle, unit_id)
    scene.update(healed(unit.fighter.with_status(status), book, 0))
    given = replace(status, source="")
    return _ruled(scene, StatusSet(scene.who(unit), status.name, True, given, reason=_given(reason)))


def remove_status(battle: Battle, book: Rulebook, unit_id: str, name: str, reason: str) -> Step:
    scene, unit = Scene(battle, book, BlankDice()), _on_the_map(battle, unit_id)
    lasting = tuple(status for status in unit.fighter.statuses if status.name != name)
    if lasting == unit.fighter.statuses:
        raise Refusal(f"{unit.name} is not under {name}.")
    scene.update(healed(replace(unit.fighter, statuses=lasting), book, 0))
    return _ruled(scene, StatusSet(scene.who(unit), name, False, reason=_given(reason)))


def set_done(battle: Battle, book: Rulebook, unit_id: str, done: bool, reason: str) -> Step:
    scene, unit = Scene(battle, book, BlankDice()), _on_the_map(battle, unit_id)
    scene.change(unit_id, done=done, extra_turns=unit.extra_turns + (unit.done and not done))
    return _ruled(scene, TurnSet(scene.who(unit), done, reason=_given(reason)))


def set_stance(
    battle: Battle, unit_id: str, stance: Stance, reason: str, goal: Sequence[Tile] = (), leader: str = ""
) -> Step:
    """`goal` is where to flee or go, and `leader` the name of the unit to follow."""
    unit = battle.unit(unit_id)
    check_stance(Names(Plan(battle.ground)), stance, goal, leader)
    if leader and not battle.named(leader):
        raise Refusal(f"No unit of this battle is called “{leader}”.")
    ruling = StanceSet(Who.of(unit.fighter, unit.side), stance, reason=_given(reason))
    record = Record(ruling, witnesses=dict.fromkeys(battle.sides, Witness()))
    return Step(
        battle.with_unit(replace(unit, stance=stance, goal=tuple(goal), leader=leader)), (Event.of(record),)
    )


def set_roll(battle: Battle, book: Rulebook, purpose: str, result: int, reason: str) -> Step:
    """Rewind to before the roll, set it by its `Die.purpose`, and resolve again."""
    if not 1 <= result <= 100:
        raise Refusal("A roll is from 1 to 100.")
    scene = Scene(replace(battle, set_rolls=battle.set_rolls | {purpose: result}), book, BlankDice())
    return _ruled(scene, RollSet(result, purpose, reason=_given(reason)))


def change_map(battle: Battle, book: Rulebook, ground: Ground, fog: int | None, reason: str) -> Step:
    """Anyone who can no longer stand where they are is moved to the nearest free tile."""
    if found := ground_problems(ground, book) or fog_problems(fog):
        raise Refusal(" ".join(found))
    memories = tuple(
        memory
        for memory in battle.memories
        if (spot := memory.patch.tile) in ground and ground.patch_at(spot) == battle.ground.patch_at(spot)
    )
    scene = Scene(replace(battle, ground=ground, fog=fog, memories=memories), book, BlankDice())
    scene.record(MapChanged(reason=_given(reason)))
    for unit in battle.standing.values():
        tile = nearest_free_tile(scene.battle, unit, unit.tile)
        if tile is None:
            raise Refusal(f"That map has no tile left for {unit.name} to stand on.")
        if tile != unit.tile:
            scene.put(unit.id, tile)
            scene.record(Placed(scene.who(unit), "shifted", tile))
    return _settled(scene)


def add_enemy(battle: Battle, book: Rulebook, placement: Placement, enemy: Enemy, reason: str) -> Step:
    """It appears at once, unless it `arrives` in a later round."""
    if found := placement_problems(
        Plan(battle.ground, placements=(placement,), factions=battle.factions), [enemy.name]
    ):
        raise Refusal(" ".join(found))
    if len(battle.units) >= 2 * MOST_PLACEMENTS:
        raise Refusal(f"A battle holds at most {2 * MOST_PLACEMENTS} units, the fallen included.")
    unit = enlist(battle, book, placement, enemy)
    scene = Scene(replace(battle, units=(*battle.units, unit)), book, BlankDice())
    arrives = unit.arrives if unit.presence == "awaited" else None
    if not arrives and (refusal := why_not_free(battle, unit, unit.tile)):
        raise Refusal(refusal)
    return _ruled(scene, EnemyAdded(scene.who(unit), unit.tile, arrives, reason=_given(reason)))


def shift_levels(battle: Battle, book: Rulebook, levels: int) -> Step:
    """Every foe of the company, on the map or to come."""
    return _ruled(Scene(shifted(battle, book, levels), book, BlankDice()), LevelsShifted(levels, reason=""))
