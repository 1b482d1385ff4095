"""The skills in a fight. The book omits how ATT and DEF are rolled, so those numbers are typed in."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import Annotated

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.totals import Part, Total
from akkad.rules.wording import counted
from akkad.systems.entries import Term, asked, number
from akkad.systems.kidou.character import Character, Skill, Stat
from akkad.systems.kidou.derived import score, sure_casting
from akkad.systems.kidou.health import DefRoll, require_conscious, require_living
from akkad.systems.rolling import Chance, Odds, Outcome, Resolver, Roll, added, decimal, worked

DODGES_FROM = 8
DODGE_SHARE = Fraction(11 - DODGES_FROM, 10)
FoeDisarm = Annotated[int, number("Foe's Disarm")]
Disarming = Annotated[bool, asked("Disarming attack", "It deals no damage, and the margin grows by half.")]


@dataclass(frozen=True)
class Dodge(Roll[Character]):
    title = "Dodge"
    summary = "Once a turn, a d10 for each point of Evade. Each 8, 9 or 10 adds 1 to Effective DEF."

    effective_def: Annotated[int | None, number("Effective DEF", "Optional: before the bonus.")] = None

    def _dice(self, character: Character) -> int:
        require_conscious(character)
        if not character.skills[Skill.EVA]:
            raise Refusal("With Evade 0 there are no dodge dice. Spend a skill point on Evade first.")
        if character.dodged:
            raise Refusal(
                "The dodge dice are rolled once a turn. When the next begins, use “Let turns pass”."
            )
        return character.skills[Skill.EVA]

    def odds(self, character: Character) -> Odds:
        count = self._dice(character)
        chances = (
            Chance(
                f"Dodge +{hits}", comb(count, hits) * DODGE_SHARE**hits * (1 - DODGE_SHARE) ** (count - hits)
            )
            for hits in range(count + 1)
        )
        return Odds(tuple(chances), (f"The average of {count}d10 is +{decimal(count * DODGE_SHARE)}.",))

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        faces = [dice.roll(10, f"dodge/die {die}") for die in range(1, self._dice(character) + 1)]
        bonus = sum(face >= DODGES_FROM for face in faces)
        telling = [f"{len(faces)}d10 ({', '.join(map(str, faces))}): {bonus} at {DODGES_FROM} or more."]
        if self.effective_def is not None:
            telling.append(
                f"{worked(added(Part('Effective DEF', self.effective_def), Part('Dodge', bonus)))}."
            )
        return Outcome(replace(character, dodged=True), f"Dodge +{bonus}", tuple(telling), bonus)


def lapsed(character: Character) -> tuple[Character, list[str]]:
    """No turn runs on from one chapter into the next."""
    return replace(character, dodged=False), ["dodge"] if character.dodged else []


@dataclass(frozen=True)
class Concentrate(Resolver[Character]):
    title = "Concentrate"
    summary = "Whether a spell holds in a turn when you take wounds."

    spell_level: Annotated[int, number("Spell's level")]
    wounds: Annotated[int, number("Wounds this turn")]
    effective_mind: Annotated[int, number("Your Effective MIND")]

    def resolve(self, character: Character) -> Outcome[Character]:
        # The wounds may already have felled the caster, so being conscious is not asked.
        require_living(character)
        sure = sure_casting(character)
        focus = added(score(character, Skill.CON), Part("Effective MIND", self.effective_mind))
        if self.spell_level < sure.value:
            holds, why = True, f"Level {self.spell_level} is below {worked(sure)}, so the spell cannot fail."
        elif not self.wounds:
            holds, why = True, "With no wounds taken, the spell cannot fail."
        else:
            holds = focus.value > self.wounds
            why = f"{worked(focus)} {'beats' if holds else 'does not beat'} {counted(self.wounds, 'wound')}."
        return Outcome(character, "Spell holds" if holds else "Spell fails", (why,))


def _disarming(attack: Total, defense: Total, level: int, on_purpose: bool) -> tuple[bool, tuple[str, ...]]:
    margin = attack.value - defense.value
    telling = [f"{worked(attack)} against {worked(defense)}."]
    if on_purpose:
        telling.append("A disarming attack deals no damage.")
    if margin <= 0:
        return False, (*telling, "The attack is not the higher, so nothing is dropped.")
    final = margin * 3 // 2 if on_purpose else margin
    rounded = " (rounded down)" if margin % 2 else ""
    shown = f"{margin} × 1.5 = {final}{rounded}" if on_purpose else margin
    reach = "reaches" if final >= level else "is short of"
    return final >= level, (*telling, f"The margin of {shown} {reach} the defender's level of {level}.")


@dataclass(frozen=True)
class Disarm(Resolver[Character]):
    title = "Disarm"
    summary = "When you and a foe attack each other in melee in the same turn."

    att_roll: Annotated[int, number("Your ATT roll")]
    foe_disarm: FoeDisarm
    foe_def_roll: Annotated[int, number("Foe's DEF roll")]
    foe_level: Annotated[int, number("Foe's level", lowest=1)]
    on_purpose: Disarming = False

    def resolve(self, character: Character) -> Outcome[Character]:
        require_conscious(character)
        attack = added(score(character, Skill.DIS), Part("ATT roll", self.att_roll))
        defense = added(Part("Disarm", self.foe_disarm), Part("DEF roll", self.foe_def_roll))
        dropped, telling = _disarming(attack, defense, self.foe_level, self.on_purpose)
        return Outcome(character, "Foe disarmed" if dropped else "Foe keeps the weapon", telling)


@dataclass(frozen=True)
class KeepWeapon(Resolver[Character]):
    title = "Keep your weapon"
    summary = "The foe's side of the same exchange: whether you are disarmed."

    def_roll: DefRoll
    foe_disarm: FoeDisarm
    foe_att_roll: Annotated[int, number("Foe's ATT roll")]
    on_purpose: Disarming = False

    def resolve(self, character: Character) -> Outcome[Character]:
        _require_armed(character)
        attack = added(Part("Disarm", self.foe_disarm), Part("ATT roll", self.foe_att_roll))
        defense = added(score(character, Skill.DIS), Part("DEF roll", self.def_roll))
        dropped, telling = _disarming(attack, defense, character.level, self.on_purpose)
        return Outcome(
            replace(character, disarmed=dropped), "Disarmed" if dropped else "Weapon kept", telling
        )


def _require_armed(character: Character) -> None:
    require_conscious(character)
    if character.disarmed:
        raise Refusal("This character is already disarmed. Take a turn to recover the weapon first.")


@dataclass(frozen=True)
class RecoverWeapon(Resolver[Character]):
    title = "Recover your weapon"
    summary = "Takes one turn."

    def resolve(self, character: Character) -> Outcome[Character]:
        require_conscious(character)
        if not character.disarmed:
            raise Refusal("The weapon is already in hand. Use the turn for something else.")
        return Outcome(replace(character, disarmed=False), "Armed", ("Recovering it takes the turn.",))


class Source(Term):
    WEAPON = "Weapon"
    SPELL = "Spell"


@dataclass(frozen=True)
class Resist(Resolver[Character]):
    title = "Resist"
    summary = "Whether a status ailment takes hold."

    def_roll: DefRoll
    foe_score: Annotated[int, number("Foe's score", "Strength for a weapon, Mind for a spell.")]
    source: Annotated[Source, asked("It came from")] = Source.WEAPON

    def resolve(self, character: Character) -> Outcome[Character]:
        require_living(character)
        will = added(score(character, Skill.RES), Part("DEF roll", self.def_roll))
        stat = Stat.STR if self.source is Source.WEAPON else Stat.MND
        resisted = will.value > self.foe_score
        telling = (
            f"{worked(will)} {'beats' if resisted else 'does not beat'} the foe's {stat} {self.foe_score}.",
            "The rest of the attack applies either way.",
        )
        return Outcome(character, "Resisted" if resisted else "Afflicted", telling)


class Missile(Term):
    THROWING = "Throwing weapon"
    MELEE = "Melee weapon"


@dataclass(frozen=True)
class Throw(Resolver[Character]):
    title = "Throw"
    summary = "A ranged attack, in which Throw stands in for Strength and for the foe's Endurance."

    foe_throw: Annotated[int, number("Foe's Throw")]
    weapon: Annotated[Missile, asked("What is thrown")] = Missile.THROWING

    def resolve(self, character: Character) -> Outcome[Character]:
        require_conscious(character)
        throw = character.skills[Skill.THR]
        telling = (
            f"Work out Effective ATT from Throw {throw} in place of Strength {character.stats[Stat.STR]}.",
            f"The foe works out Effective DEF from Throw {self.foe_throw} in place of Endurance.",
        )
        if self.weapon is Missile.THROWING:
            return Outcome(character, "Weapon lost", (*telling, "Hit or miss, the weapon is lost."), throw)
        _require_armed(character)
        cost = "Hit or miss, the thrower is disarmed until a turn is spent recovering the weapon."
        return Outcome(replace(character, disarmed=True), "Disarmed", (*telling, cost), throw)


@dataclass(frozen=True)
class SuggestWounds(Resolver[Character]):
    title = "Suggest wounds (house rule)"
    summary = "The book does not say how wounds are dealt. This takes Effective DEF from Effective ATT."

    effective_att: Annotated[int, number("Attacker's Effective ATT")]
    effective_def: Annotated[int, number("Defender's Effective DEF", "With any dodge bonus.")]

    def resolve(self, character: Character) -> Outcome[Character]:
        dealt = added(Part("Effective ATT", self.effective_att), Part("Effective DEF", -self.effective_def))
        wounds = max(0, dealt.value)
        return Outcome(character, counted(wounds, "wound"), (f"By house rule, {worked(dealt)}.",), wounds)
