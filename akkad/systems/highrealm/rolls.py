"""Rolls from one sheet, with the foe's numbers typed in. The tracker runs a whole battle."""

from dataclasses import dataclass, replace
from typing import Annotated

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.systems.changes import shifted
from akkad.systems.entries import number
from akkad.systems.highrealm.character import Character, Stat
from akkad.systems.highrealm.derived import essence, hp, stamina
from akkad.systems.highrealm.strike import (
    Attacker,
    Blow,
    Defender,
    Effort,
    Stance,
    Strike,
    as_attacker,
    as_defender,
    pay,
)
from akkad.systems.rolling import Odds, Outcome, Resolver, Roll

STAMINA_PER_TURN = 20
STAMINA_PER_SPACE = 2


def _require_fighting(character: Character) -> None:
    if not hp(character).left:
        raise Refusal("This character is out of the fight at 0 HP. Ask the GM to restore some HP first.")


def _upshot(damage: int) -> str:
    return f"for {damage} damage" if damage else ""


@dataclass(frozen=True)
class Attack(Effort, Blow, Stance, Defender, Roll[Character]):
    title = "Attack"
    summary = "A d20 to hit, then the damage die. The cost is paid whether it lands or not."

    def _prepared(self, character: Character) -> tuple[Character, Strike]:
        _require_fighting(character)
        paid = replace(
            character,
            stamina_spent=pay(stamina(character), self.stamina, "stamina"),
            essence_spent=pay(essence(character), self.essence, "essence"),
        )
        return paid, Strike(
            as_attacker(character), defender=self, stance=self, blow=self, arms=character.assets
        )

    def odds(self, character: Character) -> Odds:
        return self._prepared(character)[1].odds()

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        after, strike = self._prepared(character)
        landed = strike.roll(dice, "attack")
        costs = (("stamina", self.stamina, stamina(after)), ("essence", self.essence, essence(after)))
        paid = (f"It costs {cost} {noun}, leaving {meter.left}." for noun, cost, meter in costs if cost)
        return Outcome(after, landed.result, (*landed.telling, *paid), landed.damage, _upshot(landed.damage))


@dataclass(frozen=True)
class Defend(Blow, Stance, Attacker, Roll[Character]):
    title = "Be attacked"
    summary = "A foe attacks you, and any damage comes off your HP."

    def _strike(self, character: Character) -> Strike:
        _require_fighting(character)
        return Strike(self, as_defender(character), stance=self, blow=self, armour=character.assets)

    def odds(self, character: Character) -> Odds:
        return self._strike(character).odds()

    def make(self, character: Character, dice: Dice) -> Outcome[Character]:
        landed = self._strike(character).roll(dice, "defend")
        after = replace(character, wounds=shifted(hp(character), -landed.damage, "HP")[0])
        left = hp(after)
        state = f"{left.left} of {left.allowed} HP remain." if left.left else "At 0 HP, out of the fight."
        return Outcome(after, landed.result, (*landed.telling, state), landed.damage, _upshot(landed.damage))


@dataclass(frozen=True)
class StartTurn(Resolver[Character]):
    title = "Start a turn"
    summary = f"Regain {STAMINA_PER_TURN} stamina, then pay for any movement."

    spaces: Annotated[int, number("Spaces moved")] = 0
    extra: Annotated[int, number("Extra stamina", "For obstacles or a heavy load.")] = 0

    def resolve(self, character: Character) -> Outcome[Character]:
        _require_fighting(character)
        if self.spaces > (most := character.stats[Stat.MOV]):
            raise Refusal(f"Movement is {most}. Move no more spaces than that in one turn.")
        before = stamina(character)
        rested = replace(character, stamina_spent=shifted(before, STAMINA_PER_TURN, "stamina")[0])
        cost = self.spaces * STAMINA_PER_SPACE + self.extra
        after = replace(rested, stamina_spent=pay(stamina(rested), cost, "stamina"))
        telling = [
            f"Stamina {before.left} + {STAMINA_PER_TURN} gives {stamina(rested).left} of {before.allowed}."
        ]
        if cost:
            extra = f" + {self.extra} = {cost}" if self.extra else f" = {cost}"
            telling.append(
                f"Moving costs {self.spaces} × {STAMINA_PER_SPACE}{extra}, leaving {stamina(after).left}."
            )
        return Outcome(after, "Ready", tuple(telling), stamina(after).left)
