"""Damage that comes from outside an engagement, and what follows a death."""

from collections.abc import Iterable
from dataclasses import replace

from akkad.rules.battle.facts.effects import Freed, MineMet, Wounded
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.movement import springs_mines
from akkad.rules.battle.rewards import earn, loot
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import avoidance_on_tile
from akkad.rules.combat.experience import THIEVERY_XP, kill_xp, wound_xp
from akkad.rules.combat.fight_facts import Fell
from akkad.rules.combat.fighter import hurt, max_vit
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.status import Status
from akkad.rules.combat.workings import Workings
from akkad.rules.equipment import loadout
from akkad.rules.totals import Part, total

MINE_ACCURACY = 95
MINE_DAMAGE = 15
REVENGE = Status("Revenge", {"MGT": 2, "SPD": 2, "DEF": 2, "AVO": 10, "CRIT": 5}, turns=1, from_trait=True)


def wound(
    scene: Scene,
    unit_id: str,
    amount: int,
    cause: str,
    source: Unit | None,
    arithmetic: Iterable[str] = (),
    workings: Workings | None = None,
) -> int:
    """Damage that nothing lessens. Gives the VIT removed; crediting the source is for the caller."""
    unit, sums = scene[unit_id], workings or Workings(notes=tuple(arithmetic))
    scene.update(after := hurt(unit.fighter, amount))
    scene.record(Wounded(scene.who(unit), cause, amount, after.vit, scene.cause(source), sums))
    return _after_wound(scene, unit, source)


def _after_wound(scene: Scene, unit: Unit, source: Unit | None) -> int:
    """`unit` is as it was before."""
    unit_id, after = unit.id, scene[unit.id].fighter
    removed = unit.fighter.vit - after.vit
    if not after.is_alive:
        fall(scene, unit_id, source)
    elif removed and (source is None or scene.battle.are_hostile(source, unit)):
        earn(scene, unit_id, total(Part(f"{removed} damage taken ÷ 3 + 1", wound_xp(removed))))
    return removed


def kill_part(scene: Scene, victim: Unit) -> Part:
    most, rate = max_vit(victim.fighter, scene.book), victim.fighter.flags.exp_rate
    return Part("Kill", kill_xp(most, rate))


def credit_kill(scene: Scene, source: Unit | None, victim_id: str) -> None:
    victim = scene[victim_id]
    if source and victim.presence == "fallen" and scene.battle.are_hostile(source, victim):
        earn(scene, source.id, total(kill_part(scene, victim)))


def fall(scene: Scene, unit_id: str, killer: Unit | None, told: bool = False) -> None:
    unit = scene[unit_id]
    if not told:
        scene.record(Fell(scene.who(unit), scene.cause(killer)))
    mourners = scene.battle.allies_beside(unit) if unit.presence == "standing" else []
    scene.change(unit_id, presence="fallen", passenger="", fighter=replace(unit.fighter, vit=0, statuses=()))
    for carrier in scene.battle.units:
        if carrier.passenger == unit_id:
            scene.change(carrier.id, passenger="")
    if unit.passenger:
        scene.change(unit.passenger, presence="standing")
        scene.record(Placed(scene.who(scene[unit.passenger]), "landed", unit.tile))
    for ally in mourners:
        if ally.has("Revenge") and ally.fighter.is_alive:
            scene.afflict(ally.id, REVENGE)
    _drop(scene, unit, killer)


def _drop(scene: Scene, unit: Unit, killer: Unit | None) -> None:
    fighter = scene[unit.id].fighter
    if killer and fighter.flags.drops:
        scene.update(replace(fighter, flags=replace(fighter.flags, drops=())))
        if scene[killer.id].fighter.is_alive:
            loot(scene, killer, fighter.flags.drops)
        elif killer.side == COMPANY:
            loot(scene, None, fighter.flags.drops)


def mine_under(scene: Scene, unit_id: str) -> None:
    """For a unit that has just come to rest on a tile, by whatever means."""
    unit = scene[unit_id]
    mine = next((mine for mine in scene.battle.ground.mines if mine.tile == unit.tile), None)
    if mine is None or scene.rehearsal or not (springs_mines(unit) or unit.has("Trapsmith")):
        return
    scene.alter(ground=scene.battle.ground.without_mine(unit.tile))
    if unit.has("Trapsmith"):
        scene.record(MineMet(scene.who(unit), "disarmed", unit.tile))
        earn(scene, unit_id, total(Part("Disarming", THIEVERY_XP)))
        return
    hit = total(Part("Mine", MINE_ACCURACY), Part("AVO", -avoidance_on_tile(scene.battle, unit, scene.book)))
    dice, twice = scene.dice_for(unit_id, "mine"), scene.book.house.two_dice_hit
    roll = roll_chance(dice, hit.value, str(unit.tile), "hit", twice)
    workings = Workings({"Hit": hit}, (roll,))
    if not roll.passed:
        scene.record(MineMet(scene.who(unit), "miss", unit.tile, workings=workings))
        return
    layer = scene.battle.by_id.get(mine.layer)
    scene.update(after := hurt(scene[unit_id].fighter, MINE_DAMAGE))
    scene.record(MineMet(scene.who(unit), "hit", unit.tile, MINE_DAMAGE, after.vit, workings))
    _after_wound(scene, unit, layer)
    credit_kill(scene, layer, unit_id)


def captor_of(scene: Scene, unit: Unit) -> Unit | None:
    """Whoever still holds this unit in a Mancatcher."""
    for status in unit.fighter.statuses:
        captor = scene.battle.by_id.get(status.source) if status.effect == "held" else None
        if captor and captor.presence == unit.presence == "standing" and captor.tile.distance(unit.tile) == 1:
            weapon = loadout(captor.fighter.character, scene.book).weapon
            return captor if weapon and weapon.inflicts == "hold" else None
    return None


def free_captives(scene: Scene) -> None:
    for unit in scene.battle.units:
        if unit.fighter.statuses and unit.fighter.under("held") and not captor_of(scene, unit):
            scene.update(unit.fighter.without("held"))
            scene.record(Freed(scene.who(unit), "let go", ("Held",)))
