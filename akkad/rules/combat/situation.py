"""What lies around an engagement. A map works it out; without one, the user says."""

from dataclasses import dataclass, field
from typing import Literal

from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.fighter import Fighter

FARTHEST = 99  # tiles; more than any map is across


@dataclass(frozen=True)
class Position:
    """One side's surroundings. State the facts: the engine checks who has the trait that uses them."""

    terrain: str = "clear"
    adjacent_allies: int = 0  # Shield Wall, Phalanx
    beside_caster: bool = False  # an adjacent ally has Theurgy or Mysticism at C or better: Bodyguard
    daunted: bool = False  # a foe with Daunt is within 3; the opponent's own is counted without this
    inspired: bool = False  # another ally with Inspirational has waited within 3
    last_standing: bool = False
    carrying: bool = False
    purse: int | None = None  # the company's Aurums, for Proper Incentive; None for the fighter's own


@dataclass(frozen=True)
class Situation:
    """The modes "area" and "parting" are one strike, with no range check, counter, crit or follow-up.

    "area" costs the caster nothing and earns no weapon XP: the cast pays once for all its targets, with
    `spend_use` and `weapon_xp_for`. "parting" always hits, and wears the weapon.
    """

    distance: int = 1
    attacker: Position = field(default_factory=Position)
    defender: Position = field(default_factory=Position)
    tiles_closed: int = 0  # how much nearer the attacker's own move brought it: Momentum
    gamble: bool = False
    mode: Literal["engagement", "area", "parting"] = "engagement"


def why_cannot_stand(fighter: Fighter, key: str) -> str | None:
    terrain, character = TERRAINS[key], fighter.character
    if fighter.flags.flier and key != "obstacle":
        return None
    if terrain.move is None:
        reason = "it is impassable"
    elif character.is_riding and terrain.move_mounted is None:
        reason = "it is closed to riders"
    elif key == "peak" and not character.has("Altitude Conditioning"):
        reason = "that takes Altitude Conditioning or wings"
    elif key == "lake" and not fighter.flags.swimmer:
        reason = "that takes a swimmer or a flier"
    else:
        return None
    return f"{fighter.name} cannot stand on {terrain.name}: {reason}."
