"""The rolls that an Oracle can show, and their use when the time comes."""

from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Unit
from akkad.rules.combat.odds import DEFENSIVE
from akkad.rules.combat.odds import OFFENSIVE as STRIKERS_TRAITS

STRIKES = {1: "the attack's", 2: "the counter's", 3: "the follow-up's"}
OFFENSIVE = (*STRIKERS_TRAITS, "Quick Learner")
FIRST_STATUS = "strike 1/status"  # also the one roll of a spell that only afflicts
FORESEEABLE = {
    f"strike {number}/{roll}": f"{strike} {roll} roll"
    for number, strike in STRIKES.items()
    for roll in ("hit", "crit", "status")
}


def foreseeable(attacker: Unit, target: Unit) -> dict[str, str]:
    """By purpose. One whose stats are hidden is taken to have every trait, so that the list tells nothing."""

    def may_have(trait: str, *units: Unit) -> bool:
        return any(unit.fighter.flags.hidden or unit.has(trait) for unit in units)

    rolls = FORESEEABLE | ({"opening/Feint": "the Feint roll"} if may_have("Feint", attacker) else {})
    strikers = {1: [attacker], 2: [target], 3: [attacker, target]}
    struck = {1: [target], 2: [attacker], 3: [attacker, target]}
    for number, strike in STRIKES.items():
        for trait in (*OFFENSIVE, *DEFENSIVE):
            if may_have(trait, *(struck if trait in DEFENSIVE else strikers)[number]):
                extra = " extra" if trait == "Alacrity" else ""
                rolls[f"strike {number}{extra}/{trait}"] = f"{strike} {trait} roll"
    return rolls


def foretold(scene: Scene, attacker: str, target: str, roll: str = "") -> dict[str, int]:
    """The dice shown for this fight, or for one roll of it, by purpose. They are now used up."""
    omens = [
        omen
        for omen in scene.battle.omens
        if (omen.attacker, omen.target) == (attacker, target) and roll in ("", omen.roll)
    ]
    if omens:
        scene.alter(omens=tuple(omen for omen in scene.battle.omens if omen not in omens))
    return {
        purpose: die
        for omen in omens
        for purpose, die in zip((omen.roll, f"{omen.roll}, second die"), omen.dice, strict=False)
    }
