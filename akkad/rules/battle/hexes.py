"""Spells that only afflict. Each rolls its own chance, and draws no counter."""

from akkad.rules.battle.areas import caught, pick_aim
from akkad.rules.battle.casting import casting
from akkad.rules.battle.facts.effects import Resisted
from akkad.rules.battle.omens import FIRST_STATUS, foretold
from akkad.rules.battle.state import Unit
from akkad.rules.battle.targeting import refuse_if_sealed, reveal, targets
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.status import Status
from akkad.rules.combat.support import HEXES, hex_chance
from akkad.rules.combat.workings import Workings
from akkad.rules.totals import Total

SLEEP, CONFUSION = HEXES["Slumber"], HEXES["Baffle"]
BLINDNESS, SPHERE = HEXES["Creeping Shade"], HEXES["Word of Zuzu"]


def _hex(turn: Turn, phrase: str, status: Status, victims: list[Unit]) -> Deed:
    scene, caster, gear, stats = turn.scene, turn.unit, turn.gear, turn.numbers.stats
    spell = gear.name

    def chance(victim: Unit) -> Total:
        is_ally = not scene.battle.are_hostile(caster, victim)
        return hex_chance(gear, stats, victim.fighter, turn.numbers_of(victim), is_ally)

    def effect() -> bool:
        if any(scene.battle.are_hostile(caster, victim) for victim in victims):
            reveal(turn)
        worked = False
        for victim in victims:
            omen = foretold(scene, turn.id, victim.id, FIRST_STATUS)
            dice = scene.dice_for(turn.id, spell, {f"{victim.id}/status": die for die in omen.values()})
            roll = roll_chance(dice, chance(victim).value, victim.id, "status")
            workings = Workings({"Chance": chance(victim)}, (roll,))
            if roll.passed:
                scene.afflict(victim.id, status, by=[caster], workings=workings)
            else:
                scene.record(Resisted(scene.who(victim), spell, scene.who(caster), workings))
            worked = worked or roll.passed
        return worked

    notes = (
        f"{victim.name}: {_percent(victim, chance(victim))} chance of {status}."
        for victim in victims
        if victim.id in turn.seen.by_id
    )
    return Deed(phrase, casting(turn, effect), chancy=True, notes=tuple(notes))


def _percent(victim: Unit, chance: Total) -> str:
    return "an unknown" if victim.masked else f"{max(0, min(100, chance.value))}%"


def on_the_mind(turn: Turn, status: Status) -> Deed:
    """Slumber and Baffle."""
    refuse_if_sealed(turn)
    name = turn.gear.name
    foe = turn.pick_unit(f"Cast {name} on whom?", targets(turn, turn.distances), "No foe is in range.")
    return _hex(turn, f"casts {name} on {foe.name}", status, [foe])


def creeping_shade(turn: Turn) -> Deed:
    refuse_if_sealed(turn)
    unit, seen = turn.unit, turn.seen
    centres = [
        tile
        for tile in turn.tiles_in_range(turn.distances)
        if any(seen.are_hostile(unit, other) for other in caught(seen, unit, tile.square(1)))
    ]
    centre = pick_aim(
        turn, "Centre it where?", {tile: tile.square(1) for tile in centres}, "No foe is near enough."
    )
    square = centre.square(1)
    victims = caught(turn.scene.battle, unit, square) + ([unit] if unit.tile in square else [])
    return _hex(turn, f"casts {turn.gear.name} around {centre}", BLINDNESS, victims)


def word_of_zuzu(turn: Turn) -> Deed:
    unit = turn.unit
    foes = [] if unit.fighter.under("sealed") else targets(turn, turn.distances)
    allies = turn.in_range(turn.seen.allies(unit), turn.distances)
    target = turn.pick_unit("Seal whom?", foes + allies, "Nobody is in range.")
    return _hex(turn, f"casts {turn.gear.name} on {target.name}", SPHERE, [target])
