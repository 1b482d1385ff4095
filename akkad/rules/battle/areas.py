"""Spells that strike many at once."""

from itertools import takewhile

from akkad.rules.attacks import main_use
from akkad.rules.battle.fighting import clash, dangerous_sorcery, has_hit, is_exposed
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.harm import kill_part, wound
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.surroundings import engage
from akkad.rules.battle.targeting import reveal
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.catalogue import Gear
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.experience import damage_xp
from akkad.rules.combat.fighter import spend_use
from akkad.rules.combat.workings import Workings
from akkad.rules.refusal import Refusal
from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import counted

SCORCH_LENGTH = 3
RAIN = "Reverent Rain"


def aims(ground: Ground, here: Tile, spell: Gear, distances: range) -> dict[Tile, list[Tile]]:
    """The tiles struck, by the adjacent tile that gives the direction, or the caster's if there is none."""

    def is_open(tile: Tile) -> bool:
        return tile in ground and ground.at(tile).move is not None

    ways = [tile for tile in here.neighbours if tile in ground]
    if spell.original == "Scorch":
        lines = {way: [here.toward(way, step + 1) for step in range(SCORCH_LENGTH)] for way in ways}
        return {way: list(takewhile(is_open, line)) for way, line in lines.items()}
    if spell.original == "Blade Wind":
        return {way: here.toward(way, 2).square(1) for way in ways}
    around = here.within(min(distances.stop - 1, ground.height + ground.width))
    return {here: [tile for tile in around if here.distance(tile) in distances]}


def caught(battle: Battle, caster: Unit, tiles: list[Tile]) -> list[Unit]:
    units = (battle.standing[tile] for tile in tiles if tile in battle.standing)
    return [unit for unit in units if unit.id != caster.id and is_exposed(unit)]


def area_attack(turn: Turn) -> Deed:
    unit, spell, scene = turn.unit, turn.gear, turn.scene
    if spell.original == RAIN:
        return _rain(turn)
    shapes = {
        aim: tiles
        for aim, tiles in aims(scene.battle.ground, unit.tile, spell, turn.distances).items()
        if any(scene.battle.are_hostile(unit, other) for other in caught(turn.seen, unit, tiles))
    }
    none = f"{spell.name} would catch no foe from here."
    aim = unit.tile if unit.tile in shapes else turn.pick_tile("Toward which tile?", shapes, none)
    turn.places += [tile for tile in shapes[aim] if tile in scene.battle.ground and tile != aim]

    def engagement(target: Unit) -> Engagement:
        return engage(scene.battle, turn.book, turn.unit, target, "area")

    def perform() -> None:
        reveal(turn)
        xp, hit, first_hurt = total(), False, None
        for victim in caught(scene.battle, unit, shapes[aim]):
            outcome = clash(scene, fought := engagement(scene[victim.id]), f"area {victim.id}")
            if scene.battle.are_hostile(unit, victim):
                hit = hit or has_hit(outcome)
                if outcome.defender.taken:
                    xp = xp.plus(*outcome.attacker.xp.parts)
                    first_hurt = first_hurt or (None if fought.pairity else victim)
        _finish(turn, spell, xp, hit)
        if first_hurt and unit.has("Dangerous Sorcery"):
            dangerous_sorcery(scene, unit, first_hurt, spell)

    seen = caught(turn.seen, unit, shapes[aim])
    notes = tuple(
        f"{ally.name} is an ally, and is caught too."
        for ally in seen
        if not scene.battle.are_hostile(unit, ally)
    )
    phrase = f"casts {spell.name}" + ("" if aim == unit.tile else f" toward {aim}")
    return Deed(phrase, perform, chancy=True, fights=lambda: list(map(engagement, seen)), notes=notes)


def _finish(turn: Turn, spell: Gear, xp: Total, hit: bool) -> None:
    """The cast is paid for last, so that a spell on its last use still strikes everyone."""
    turn.scene.update(spend_use(turn.unit.fighter, turn.book, turn.action.piece))
    earn(
        turn.scene,
        turn.id,
        xp if xp.value else total(Part("No damage dealt", 1)),
        spell.mastery if hit else None,
    )


def under_open_sky(battle: Battle, side: str) -> list[Unit]:
    return [foe for foe in battle.foes(side) if is_exposed(foe) and not battle.ground.is_covered(foe.tile)]


def _rain(turn: Turn) -> Deed:
    unit, spell, scene = turn.unit, turn.gear, turn.scene
    damage = main_use(unit.fighter.character, turn.book, turn.numbers, spell).damage or total()
    if damage.value < 1:
        raise Refusal(f"{spell.name} would deal no damage with so little SRT.")

    def perform() -> None:
        reveal(turn)
        xp, foes = total(), under_open_sky(scene.battle, unit.side)
        for foe in foes:
            removed = wound(
                scene, foe.id, damage.value, spell.name, unit, workings=Workings({"Damage": damage})
            )
            hurt = Part("Damage dealt", damage_xp(removed, foe.fighter.flags.exp_rate))
            xp = xp.plus(hurt if scene[foe.id].fighter.is_alive else kill_part(scene, foe))
        _finish(turn, spell, total(Part("Damage and kills", xp.value)), bool(foes))

    exposed = counted(len(under_open_sky(turn.seen, unit.side)), "foe")
    note = f"Every foe without cover takes {damage.value} damage: {exposed} in sight."
    return Deed(f"casts {spell.name}", perform, chancy=True, notes=(note,))
