from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import counted
from akkad.systems.entries import Term, asked, number
from akkad.systems.roll_under.character import Character, Stat
from akkad.systems.roll_under.derived import LUCK_DIE, MELEE_DIE, SPELL_COST, TASK_DIE, mana, melee_damage
from akkad.systems.rolling import Odds, Outcome, Roll, bands, shares, span, worked

CRITICAL, SUCCESS, FAILURE, FUMBLE = "Critical success", "Success", "Failure", "Critical failure"
LUCKY, UNLUCKY = "Lucky", "Unlucky"
MOST_BOOST = 5
INJURY = "The GM says whether anyone is hurt."


@dataclass(frozen=True)
class Trial:
    """One die against one stat."""

    stat: Stat
    score: int
    sides: int

    def result(self, face: int) -> str:
        if face in (1, self.sides):
            return CRITICAL if face == 1 else FUMBLE
        return SUCCESS if face <= self.score else FAILURE

    def odds(self, *notes: str, **totals: Total) -> Odds:
        faces = {face: self.result(face) for face in range(1, self.sides + 1)}
        legend = f"On a d{self.sides} against {self.stat} {self.score}, {bands(faces)}."
        return Odds(shares(faces.values()), (legend, *notes), totals)

    def roll(self, dice: Dice, purpose: str) -> tuple[str, str]:
        face = dice.roll(self.sides, purpose)
        result = self.result(face)
        return result, f"The d{self.sides} shows {face} against {self.stat} {self.score}: {result.lower()}."


def _trial(character: Character, stat: Stat, sides: int = TASK_DIE) -> Trial:
    return Trial(stat, character.stats[stat], sides)


def _dealt(amount: Total, times: int, noun: str) -> tuple[int, str]:
    multiplied = f", × {times} = {amount.value * times}" if times > 1 else ""
    return amount.value * times, f"{noun}: {worked(amount)}{multiplied}."


@dataclass(frozen=True)
class Task(Roll[Character]):
    title = "Task"
    summary = "A d12, at or under the stat."

    stat: Annotated[Stat, asked("Stat")] = Stat.BODY

    def odds(self, character: Character) -> Odds:
        return _trial(character, self.stat).odds()

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        result, rolled = _trial(character, self.stat).roll(dice, "task")
        return Outcome(character, result, (rolled, INJURY) if result == FUMBLE else (rolled,))


@dataclass(frozen=True)
class Melee(Roll[Character]):
    title = "Melee attack"
    summary = "A d6, at or under Combat. A 1 doubles the damage."

    def odds(self, character: Character) -> Odds:
        damage = melee_damage(character)
        note = f"A hit deals {damage.value}, and a critical {damage.value * 2}."
        return _trial(character, Stat.COMBAT, MELEE_DIE).odds(note, Damage=damage)

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        result, rolled = _trial(character, Stat.COMBAT, MELEE_DIE).roll(dice, "melee")
        if result in (FAILURE, FUMBLE):
            return Outcome(character, result, (rolled, INJURY) if result == FUMBLE else (rolled,), 0)
        amount, dealt = _dealt(melee_damage(character), 2 if result == CRITICAL else 1, "Damage")
        return Outcome(character, result, (rolled, dealt), amount, f"for {amount} damage")


@dataclass(frozen=True)
class Casting(Roll[Character]):
    """Mana is paid whatever the die shows, and twice over on a 12."""

    boost: Annotated[int, number("Extra mana", "Declared before the roll.", highest=MOST_BOOST)] = 0

    @abstractmethod
    def _stat(self) -> Stat: ...

    @abstractmethod
    def _effect(self, character: Character, critical: bool) -> tuple[int | None, str]: ...

    def _upshot(self, amount: int | None) -> str:
        return ""

    def _cost(self, character: Character) -> Total:
        cost, left = total(Part("Spell", SPELL_COST), Part("Boost", self.boost)), mana(character).left
        if cost.value > left:
            advice = f"Boost by {left - SPELL_COST} at most." if left >= SPELL_COST else "Regain mana first."
            raise Refusal(f"That costs {cost.value} mana, with {left} left. {advice}")
        return cost

    def odds(self, character: Character) -> Odds:
        cost = self._cost(character)
        fumbled = min(cost.value * 2, mana(character).left)
        dearer = f", or {fumbled} on a 12" if fumbled > cost.value else ", all that is left"
        return _trial(character, self._stat()).odds(
            f"On a success. {self._effect(character, critical=False)[1]}",
            f"On a critical. {self._effect(character, critical=True)[1]}",
            f"It costs {cost.value} mana{dearer}.",
            Mana=cost,
        )

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        cost, meter = self._cost(character), mana(character)
        result, rolled = _trial(character, self._stat()).roll(dice, self.title.lower())
        owed, price = _dealt(cost, 2 if result == FUMBLE else 1, "Mana")
        left = max(0, meter.left - owed)
        after = replace(character, mana_spent=meter.allowed - left)
        paid = f"{price} That leaves {left} of {meter.allowed}."
        if result in (FAILURE, FUMBLE):
            return Outcome(after, result, (rolled, paid), 0)
        amount, effect = self._effect(character, critical=result == CRITICAL)
        return Outcome(after, result, (rolled, effect, paid), amount, self._upshot(amount))


class Aim(Term):
    DAMAGE = "Damage"
    HEALING = "Healing"


BASE_AND_BOOST = {Aim.DAMAGE: (7, 1), Aim.HEALING: (10, 2)}


@dataclass(frozen=True)
class Spell(Casting):
    title = "Spell"
    summary = "A d12, at or under Mind. Each extra mana adds 1 damage or 2 healing, and a 1 triples it all."

    aim: Annotated[Aim, asked("Cast for")] = Aim.DAMAGE

    def _stat(self) -> Stat:
        return Stat.MIND

    def _effect(self, character: Character, critical: bool) -> tuple[int, str]:
        base, per_mana = BASE_AND_BOOST[self.aim]
        amount = total(Part("Base", base), Part("Boost", self.boost * per_mana))
        return _dealt(amount, 3 if critical else 1, self.aim)

    def _upshot(self, amount: int | None) -> str:
        return f"for {amount} {self.aim.lower()}"


@dataclass(frozen=True)
class Summon(Casting):
    title = "Summon"
    summary = "A d12, at or under Spirit. Extra mana summons more than one."

    boost: Annotated[int, number("Extra mana", "Declared before the roll.")] = 0
    mana_each: Annotated[int, number("Mana for each extra summon", "As the GM sets it.", lowest=1)] = 1

    def _stat(self) -> Stat:
        return Stat.SPIRIT

    def _cost(self, character: Character) -> Total:
        if spare := self.boost % self.mana_each:
            raise Refusal(
                f"At {self.mana_each} mana for each extra summon, {spare} would buy nothing. "
                f"Boost by {self.boost - spare} or {self.boost - spare + self.mana_each}."
            )
        return super()._cost(character)

    def _effect(self, character: Character, critical: bool) -> tuple[int, str]:
        extra = self.boost // self.mana_each
        sum_shown = f" (1 + {self.boost} extra mana ÷ {self.mana_each})" if extra else ""
        stronger = ", in a stronger form" + (" or as a king spirit" if character.contract else "")
        return 1 + extra, f"Summoned: {1 + extra}{sum_shown}{stronger if critical else ''}."

    def _upshot(self, amount: int | None) -> str:
        return f"for {amount} summoned"


@dataclass(frozen=True)
class Channel(Casting):
    title = "Channel"
    summary = "A d12, at or under Spirit, for a boost to stats and save rolls."

    def _stat(self) -> Stat:
        return Stat.SPIRIT

    def _effect(self, character: Character, critical: bool) -> tuple[None, str]:
        more = ", and adds either damage or one more save roll" if critical else ""
        return None, f"The GM names the boost to stats and the save rolls{more}."


def _luck_result(luck: int, face: int) -> str:
    return LUCKY if face <= luck or face > LUCK_DIE - luck else UNLUCKY


def _lucky_faces(luck: int) -> str:
    if not 0 < luck < LUCK_DIE // 2:
        return "every face" if luck else "no face"
    return f"{span(range(1, luck + 1))} or {span(range(LUCK_DIE + 1 - luck, LUCK_DIE + 1))}"


@dataclass(frozen=True)
class LuckRoll(Roll[Character]):
    title = "Luck roll"
    summary = "Once after each victory, a d20. Each point of Luck wins on one more face at each end."

    def _luck(self, character: Character) -> int:
        if not character.luck_rolls:
            raise Refusal("A luck roll comes once after each victory. Ask the GM to award the victory first.")
        return character.stats[Stat.LUCK]

    def odds(self, character: Character) -> Odds:
        luck = self._luck(character)
        chances = shares(_luck_result(luck, face) for face in range(1, LUCK_DIE + 1))
        return Odds(chances, (f"Luck {luck} wins on {_lucky_faces(luck)} of a d{LUCK_DIE}.",))

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        luck = self._luck(character)
        face = dice.roll(LUCK_DIE, "luck")
        result, after = _luck_result(luck, face), replace(character, luck_rolls=character.luck_rolls - 1)
        telling = [f"The d{LUCK_DIE} shows {face}, and Luck {luck} wins on {_lucky_faces(luck)}."]
        if result == LUCKY:
            telling.append("The GM names the prize.")
        if after.luck_rolls:
            telling.append(f"{counted(after.luck_rolls, 'luck roll')} still to make.")
        return Outcome(after, result, tuple(telling))
