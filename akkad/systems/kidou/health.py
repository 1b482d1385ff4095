"""Falling, dying and getting up again."""

from dataclasses import dataclass, replace
from typing import Annotated

from akkad.rules.refusal import Refusal
from akkad.rules.totals import Part
from akkad.rules.wording import counted
from akkad.systems.changes import shifted
from akkad.systems.entries import number
from akkad.systems.kidou.character import Character, Condition, Skill
from akkad.systems.kidou.derived import dying_turns, hp, max_hp, mortal_wound, revival_turns, score
from akkad.systems.rolling import Outcome, Resolver, added, worked

DefRoll = Annotated[int, number("Your DEF roll", "The one already made this turn.")]


def is_slain(character: Character) -> bool:
    return character.condition is Condition.SLAIN


def require_living(character: Character) -> None:
    if is_slain(character):
        raise Refusal("This character is slain. If that was a mistake, ask the GM to undo it or revive them.")


def require_conscious(character: Character) -> None:
    require_living(character)
    if character.condition is Condition.DYING:
        turns = counted(character.turns_left, "turn")
        raise Refusal(f"This character is unconscious and mortally wounded. Heal them within {turns}.")
    if character.is_down:
        raise Refusal("This character is unconscious. Heal them, or let turns pass, first.")


def standing_at(character: Character, left: int) -> Character:
    wounds = max_hp(character).value - left
    return replace(character, wounds=wounds, condition=Condition.CONSCIOUS, turns_left=0)


def revived(character: Character) -> tuple[Character, list[str]]:
    return (character, []) if hp(character).left else (standing_at(character, 1), ["has 1 HP"])


def settled(character: Character) -> Character:
    most = max_hp(character).value
    if character.condition is Condition.CONSCIOUS and character.wounds >= most > 0:
        raise Refusal(
            f"The conscious have at least 1 HP. Put Wounds below {most}, or choose another condition."
        )
    return character


def _fallen(character: Character, condition: Condition, turns: int = 0) -> Character:
    return replace(character, wounds=max_hp(character).value, condition=condition, turns_left=turns)


def felled(character: Character, mortally: bool = False) -> Character:
    if character.hollow:
        return _fallen(character, Condition.SLAIN)
    if mortally:
        return _fallen(character, Condition.DYING, dying_turns(character).value)
    return _fallen(character, Condition.UNCONSCIOUS, revival_turns(character).value)


def change_hp(character: Character, change: int) -> tuple[Character, list[str]]:
    """With no DEF roll to go by, a loss tests neither Survive nor a mortal wound."""
    meter = hp(character)
    wounds, told = shifted(meter, change, "HP")
    if wounds < meter.allowed:
        revived = ["revives"] if character.is_down else []
        return standing_at(character, meter.allowed - wounds), told + revived
    if character.is_down or not change:
        return character, told
    return felled(character), [*told, "is slain" if character.hollow else "falls unconscious"]


@dataclass(frozen=True)
class TakeWounds(Resolver[Character]):
    title = "Take wounds"
    summary = "A turn's wounds, with Survive and the mortal wound worked out."

    wounds: Annotated[int, number("Wounds this turn", "From all attacks together.", lowest=1)]
    def_roll: DefRoll
    last_blow: Annotated[
        int | None, number("Wounds from the felling attack", "Only if several attacks landed.", lowest=1)
    ] = None

    def resolve(self, character: Character) -> Outcome[Character]:
        require_conscious(character)
        blow = self.last_blow or self.wounds
        if blow > self.wounds:
            raise Refusal(
                f"One attack cannot deal more than the turn's {self.wounds}. Correct either number."
            )
        before = hp(character).left
        left = max(0, before - self.wounds)
        taken = f"{before} HP − {counted(self.wounds, 'wound')} leaves {left}."
        if left:
            return Outcome(standing_at(character, left), "Wounded", (taken,), left, f"with {left} HP left")
        will = added(score(character, Skill.SRV), Part("DEF roll", self.def_roll))
        if before > 1 and will.value > self.wounds:
            held = f"{worked(will)} beats {self.wounds}, so 1 HP remains."
            return Outcome(standing_at(character, 1), "Survives", (taken, held), 1)
        failed = (
            f"{worked(will)} does not beat {self.wounds}." if before > 1 else "Survive needs 2 HP or more."
        )
        after = felled(character, mortally=blow >= mortal_wound(character).value)
        return Outcome(after, after.condition.value, (taken, failed, _fate(after, blow)), 0)


def _fate(character: Character, blow: int) -> str:
    if character.condition is Condition.SLAIN:
        return "A Hollow is slain at 0 HP."
    if character.condition is Condition.UNCONSCIOUS:
        return f"Revives with 1 HP after {worked(revival_turns(character))} turns."
    return (
        f"One attack dealt {blow}, at least half of {max_hp(character).value} HP: "
        f"slain after {character.turns_left} turns (2 + Survive {character.skills[Skill.SRV]}) unless healed."
    )


@dataclass(frozen=True)
class Heal(Resolver[Character]):
    title = "Be healed"
    summary = "Any healing revives the unconscious and ends a mortal wound."

    amount: Annotated[int, number("Wounds healed", lowest=1)]

    def resolve(self, character: Character) -> Outcome[Character]:
        require_living(character)
        after, _ = change_hp(character, self.amount)
        before, now = hp(character), hp(after)
        telling = f"{before.left} HP + {self.amount} healed gives {now.left} of {now.allowed}."
        result = "Revives" if character.is_down else "Healed"
        return Outcome(after, result, (telling,), now.left, f"and has {now.left} HP")


@dataclass(frozen=True)
class PassTurns(Resolver[Character]):
    title = "Let turns pass"
    summary = "Brings back the dodge dice, and counts down to revival or, after a mortal wound, to death."

    turns: Annotated[int, number("Turns", lowest=1)] = 1

    def resolve(self, character: Character) -> Outcome[Character]:
        require_living(character)
        if not (character.is_down or character.dodged):
            raise Refusal("This character is conscious. Count turns only after a dodge or a fall to 0 HP.")
        character = replace(character, dodged=False)
        if not character.is_down:
            return Outcome(character, "New turn", ("The dodge dice can be rolled again.",))
        left = max(0, character.turns_left - self.turns)
        count = f"{counted(character.turns_left, 'turn')} − {self.turns} leaves {left}."
        if left:
            return Outcome(replace(character, turns_left=left), character.condition.value, (count,), left)
        if character.condition is Condition.DYING:
            return Outcome(
                _fallen(character, Condition.SLAIN), "Slain", (count, "No healing came in time."), 0
            )
        return Outcome(standing_at(character, 1), "Revives", (count, "Revives with 1 HP."), 0)


def _coup_de_grace(effective_att: int, survive: int, def_roll: int) -> tuple[bool, str]:
    will = added(Part("Survive", survive), Part("DEF roll", def_roll))
    slain = effective_att > will.value
    return slain, f"Effective ATT {effective_att} {'beats' if slain else 'does not beat'} {worked(will)}."


@dataclass(frozen=True)
class CoupDeGrace(Resolver[Character]):
    title = "Deliver a coup de grace"
    summary = "Spend the turn trying to slay an unconscious foe."

    effective_att: Annotated[int, number("Your Effective ATT")]
    foe_survive: Annotated[int, number("Foe's Survive")]
    foe_def_roll: Annotated[int, number("Foe's DEF roll")]

    def resolve(self, character: Character) -> Outcome[Character]:
        require_conscious(character)
        slain, telling = _coup_de_grace(self.effective_att, self.foe_survive, self.foe_def_roll)
        return Outcome(character, "Foe slain" if slain else "Foe lives", (telling,))


@dataclass(frozen=True)
class FaceCoupDeGrace(Resolver[Character]):
    title = "Face a coup de grace"
    summary = "A foe tries to slay you while you are unconscious."

    foe_effective_att: Annotated[int, number("Foe's Effective ATT")]
    def_roll: DefRoll

    def resolve(self, character: Character) -> Outcome[Character]:
        require_living(character)
        if not character.is_down:
            raise Refusal("A coup de grace needs an unconscious target. Use “Take wounds” instead.")
        slain, telling = _coup_de_grace(self.foe_effective_att, character.skills[Skill.SRV], self.def_roll)
        if slain:
            return Outcome(_fallen(character, Condition.SLAIN), "Slain", (telling,))
        return Outcome(character, "Lives", (telling,))
