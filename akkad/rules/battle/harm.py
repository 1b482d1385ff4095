"""Damage that comes from outside an engagement, and what follows a death."""

from collections.abc import Container, Iterable

from akkad.rules.battle.facts.effects import Freed, MineMet, Wounded
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.movement import nearest_free_tile, springs_mines
from akkad.rules.battle.rewards import earn, loot
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Unit
from akkad.rules.battle.surroundings import avoidance_on_tile
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat import experience
from akkad.rules.combat.death import die
from akkad.rules.combat.experience import THIEVERY_XP
from akkad.rules.combat.fight_facts import Fell
from akkad.rules.combat.fighter import hurt
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.status import EARNED
from akkad.rules.combat.workings import Workings
from akkad.rules.equipment import loadout
from akkad.rules.frozen import replace
from akkad.rules.totals import Part, total

MINE_ACCURACY = 95
MINE_DAMAGE = 15
REVENGE = EARNED["Revenge"]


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
        earn(scene, unit_id, total(experience.wound_part(removed)))
    return removed


def kill_part(scene: Scene, victim: Unit) -> Part:
    return experience.kill_part(victim.fighter, scene.book)


def credit_kill(scene: Scene, source: Unit | None, victim_id: str) -> None:
    victim = scene[victim_id]
    if source and victim.presence == "fallen" and scene.battle.are_hostile(source, victim):
        earn(scene, source.id, total(kill_part(scene, victim)))


def fall(scene: Scene, unit_id: str, killer: Unit | None, told: bool = False) -> None:
    unit = scene[unit_id]
    if not told:
        scene.record(Fell(scene.who(unit), scene.cause(killer)))
    mourners = scene.battle.allies_beside(unit) if unit.presence == "standing" else []
    is_known = unit_id in scene.seen_by(COMPANY).by_id
    death = die(unit.fighter, (ally.fighter for ally in mourners))
    scene.change(unit_id, presence="fallen", passenger="", fighter=death.body)
    for carrier in scene.battle.units:
        if carrier.passenger == unit_id:
            scene.change(carrier.id, passenger="")
    if unit.passenger:
        tile = nearest_free_tile(scene.battle, scene[unit.passenger], unit.tile) or unit.tile
        scene.change(unit.passenger, presence="standing", tile=tile)
        scene.record(Placed(scene.who(scene[unit.passenger]), "landed", tile))
    for ally_id, status in death.revenge:
        scene.afflict(ally_id, status)
    if killer and scene[killer.id].fighter.is_alive:
        loot(scene, killer, death.drops)
    # What falls unseen, by no hand of the company's, would give the death away.
    elif is_known or (killer and killer.side == COMPANY):
        loot(scene, None, death.drops)


def mine_under(scene: Scene, unit_id: str, tile: Tile | None = None) -> None:
    """For a unit that has just come to rest on a tile, by whatever means, or tried to cross this `tile`."""
    if not scene.battle.ground.mines:
        return
    unit = replace(scene[unit_id], tile=tile or scene[unit_id].tile)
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


def free_captives(scene: Scene, gone: Container[str] = ()) -> None:
    """Those `gone` have left their tiles, and are free wherever they now stand."""
    for unit in scene.battle.units if scene.battle.has_captives else ():
        if unit.fighter.under("held") and (unit.id in gone or not captor_of(scene, unit)):
            scene.update(unit.fighter.without("held"))
            scene.record(Freed(scene.who(unit), "let go", ("Held",)))
