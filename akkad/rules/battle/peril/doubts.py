"""What a figure leaves out, each as a sentence. With none, it is exact for the attacks that it lists."""

from collections.abc import Iterator, Sequence

from akkad.rules.battle.movement import springs_mines
from akkad.rules.battle.peril.menace import Charge, LineUp, Menace
from akkad.rules.battle.peril.own_turn import OwnTurn
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.combat.engagement import ATTACKER, Engagement
from akkad.rules.wording import listed

SAMPLED = "There are too many ways for it to go, so the rarer ones are sampled."
NEIGHBOURLY = ("Phalanx", "Shield Wall", "Bodyguard")


def splashes(engagement: Engagement, side: int) -> bool:
    weapon = engagement.weapons[side]
    spreads = weapon is not None and weapon.original in ("Meteor", "Voltaic Waltz")
    return spreads or engagement.fighters[side].character.has("Dangerous Sorcery")


def hidden(foes: Sequence[Unit]) -> Iterator[str]:
    if names := listed(dict.fromkeys(foe.name for foe in foes if foe.masked)):
        yield f"The stats of {names} are hidden. Only their gear is counted, so the risk may be far higher."


def about_the_turn(turn: OwnTurn, unit: Unit) -> Iterator[str]:
    battle, attacks = turn.battle, [each for each in turn.fights if each.fighters[ATTACKER].id == unit.id]
    if turn.unrolled:
        yield f"What {turn.unrolled} does is not counted."
    if attacks and unit.has("Juggernaut"):
        yield "Juggernaut's step and second attack are not counted."
    if attacks and unit.fighter.under("confusion"):
        yield f"{unit.name} is confused, and may use another slot."
    if any(splashes(each, side) for each in turn.fights for side in (0, 1)):
        yield "Harm that spreads from a spell's target is not counted."
    if springs_mines(unit) and any(mine.tile == unit.tile for mine in battle.ground.mines):
        yield f"The mine at {unit.tile} is not counted."
    if any(unit.id in (omen.attacker, omen.target) for omen in battle.omens):
        yield "The rolls that an Oracle has shown are counted as unknown."


def about_the_foes(battle: Battle, unit: Unit, near: Sequence[Menace], line: LineUp) -> Iterator[str]:
    attackers = [charge.foe for charge in line.charges]
    for menace in near:
        if menace.hexes:
            yield f"{menace.foe.name} could cast {listed((gear.name for gear in menace.hexes), 'or')}."
    if not attackers:
        return
    if riders := line.crowded_out and [foe.name for foe in attackers if foe.fighter.character.is_riding]:
        yield f"{listed(riders)} could ride on, and leave a tile to another."
    if unit.fighter.under("phased"):
        yield f"Under Phase {unit.name} is passed over by a foe that has another target."
    for foe in attackers:
        if foe.fighter.under("confusion"):
            yield f"{foe.name} is confused, and may not attack."
    if unit.has("Fear of the Gods") or unit.has("Dangerous Sorcery"):
        yield f"What {unit.name}'s spells do to the foes around their target is not counted."
    for charge in line.charges:
        if traits := _swayed(battle, charge, line):
            yield f"{charge.foe.name}'s {listed(traits)} would change if another attacker fell."


def _swayed(battle: Battle, charge: Charge, line: LineUp) -> list[str]:
    """Its traits whose worth turns on which of the attackers a counter fells."""
    foe, place = charge.foe, line.charges.index(charge)
    fellows = [
        unit.id for unit in battle.units if unit.side == foe.side and unit.is_present and unit.id != foe.id
    ]
    earlier = line.charges[:place]
    applies = {
        "Daunt": place + 1 < len(line.charges),
        "Revenge": any(each.tile.distance(foe.tile) == 1 for each in earlier),
        "Last Man Standing": bool(fellows) and set(fellows) <= {each.foe.id for each in earlier},
    } | dict.fromkeys(NEIGHBOURLY, any(each.tile.distance(charge.tile) == 1 for each in earlier))
    return [trait for trait, matters in applies.items() if matters and foe.has(trait)]
