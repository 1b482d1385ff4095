"""Spells that only afflict. Each rolls its own chance, and draws no counter."""

from collections.abc import Callable

from akkad.rules.battle.areas import caught
from akkad.rules.battle.casting import casting
from akkad.rules.battle.facts.effects import Resisted
from akkad.rules.battle.state import Unit
from akkad.rules.battle.targeting import refuse_if_sealed, reveal, targets
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.combat.luck import roll_chance
from akkad.rules.combat.status import Status
from akkad.rules.combat.workings import Workings
from akkad.rules.terms import Stat
from akkad.rules.totals import Part, Total, total

SLEEP = Status("Slumber", effect="sleep", turns=3, harmful=True)
CONFUSION = Status("Baffle", effect="confusion", turns=3, harmful=True)
BLINDNESS = Status("Blinded", effect="blind", turns=3, harmful=True)
SPHERE = Status("Word of Zuzu", {"MVT": -2}, effect="sealed", turns=2, harmful=True)


def _hex(
    turn: Turn, phrase: str, status: Status, chance: Callable[[Unit], Total], victims: list[Unit]
) -> Deed:
    scene, caster, spell = turn.scene, turn.unit, turn.gear.name

    def effect() -> bool:
        if any(scene.battle.are_hostile(caster, victim) for victim in victims):
            reveal(turn)
        worked = False
        for victim in victims:
            roll = roll_chance(scene.dice_for(turn.id, spell), chance(victim).value, victim.id, "status")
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
    name, mind = turn.gear.name, turn.stat(Stat.MND)
    foe = turn.pick_unit(f"Cast {name} on whom?", targets(turn, turn.distances), "No foe is in range.")

    def chance(victim: Unit) -> Total:
        numbers = turn.numbers_of(victim)
        will = numbers.stats[Stat.MND] + numbers.stats[Stat.SRT] + victim.fighter.character.level // 2
        return total(
            Part(name, 50),
            Part("MND", mind),
            Part("Foe's RES", -numbers.resistance.value),
            Part("Foe's Force of Will", -will if victim.has("Force of Will") else 0),
        )

    return _hex(turn, f"casts {name} on {foe.name}", status, chance, [foe])


def creeping_shade(turn: Turn) -> Deed:
    refuse_if_sealed(turn)
    unit, mind, seen = turn.unit, turn.stat(Stat.MND), turn.seen
    centres = [
        tile
        for tile in turn.tiles_in_range(turn.distances)
        if any(seen.are_hostile(unit, other) for other in caught(seen, unit, tile.square(1)))
    ]
    centre = turn.pick_tile("Centre it where?", centres, "No foe is near enough.")
    square = centre.square(1)
    victims = caught(turn.scene.battle, unit, square) + ([unit] if unit.tile in square else [])

    def chance(victim: Unit) -> Total:
        spirit = turn.numbers_of(victim).stats[Stat.SRT]
        return total(Part("Creeping Shade", 40), Part("MND", mind), Part("Target's SRT", -spirit))

    return _hex(turn, f"casts {turn.gear.name} around {centre}", BLINDNESS, chance, victims)


def word_of_zuzu(turn: Turn) -> Deed:
    unit, spirit = turn.unit, turn.stat(Stat.SRT)
    foes = [] if unit.fighter.under("sealed") else targets(turn, turn.distances)
    allies = turn.in_range(turn.seen.allies(unit), turn.distances)
    target = turn.pick_unit("Seal whom?", foes + allies, "Nobody is in range.")

    def chance(victim: Unit) -> Total:
        if victim in allies:
            return total(Part("A willing ally", 100))
        speed = turn.numbers_of(victim).stats[Stat.SPD]
        return total(Part("Word of Zuzu", 60), Part("SRT", spirit), Part("Foe's SPD", -speed))

    return _hex(turn, f"casts {turn.gear.name} on {target.name}", SPHERE, chance, [target])
