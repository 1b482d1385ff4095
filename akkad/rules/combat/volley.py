"""An area spell: one strike at each who is caught, and one reward for the whole cast."""

from collections.abc import Sequence
from dataclasses import dataclass

from akkad.rules.attacks import main_use
from akkad.rules.catalogue import Gear
from akkad.rules.combat.fighter import Fighter, current
from akkad.rules.combat.play import Outcome
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery
from akkad.rules.totals import Part, Total, total

RAIN = "Reverent Rain"


@dataclass(frozen=True)
class Volley:
    xp: Total
    practised: Mastery | None  # the school that earns weapon XP, if a foe was hit
    sorcery_at: str = ""  # the foe around whom Dangerous Sorcery bursts


def volley(spell: Gear, on_foes: Sequence[Outcome]) -> Volley:
    hurt = [outcome for outcome in on_foes if outcome.defender.taken]
    xp = total(*(part for outcome in hurt for part in outcome.attacker.xp.parts))
    hit = any(strike.blow.hit for outcome in on_foes for strike in outcome.strikes)
    burst = (each for each in hurt if each.engagement.acting[0].character.has("Dangerous Sorcery"))
    return Volley(
        _at_least_one(xp), spell.mastery if hit else None, next((e.defender.fighter.id for e in burst), "")
    )


def rainfall(spell: Gear, xp: Total) -> Volley:
    """`xp` is the rain's `Toll`."""
    return Volley(_at_least_one(xp), spell.mastery if xp.value else None)


def rain_damage(caster: Fighter, book: Rulebook, spell: Gear) -> Total:
    damage = main_use(caster.character, book, current(caster, book), spell).damage or total()
    if damage.value < 1:
        raise Refusal(f"{spell.name} would deal no damage with so little SRT.")
    return damage


def _at_least_one(xp: Total) -> Total:
    return xp if xp.value else total(Part("No damage dealt", 1))
