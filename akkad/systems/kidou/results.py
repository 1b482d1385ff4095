"""What a chapter awards, and how the points are spent."""

from dataclasses import dataclass, replace
from typing import Annotated

from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from akkad.systems.changes import Change, afford, namesake, pick, with_new_row, with_row, xp_phrase
from akkad.systems.entries import asked, number, signed, text
from akkad.systems.kidou.character import XP_PER_LEVEL, Art, Character, Skill, Stat, Technique
from akkad.systems.kidou.derived import LP, SP, budgets
from akkad.systems.kidou.health import change_hp, is_slain, require_living, revived

Points = Annotated[int, number("Points", lowest=1)]


@dataclass(frozen=True)
class Result(Change[Character]):
    title = "Award"
    gm_only = True

    xp: Annotated[int, number("EXP")] = 0
    hp: Annotated[int, signed("HP", "Healed, or with a minus sign lost.")] = 0

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        if not (self.xp or self.hp):
            return character, []
        require_living(character)
        level = min(HIGHEST_LEVEL, character.level + (character.xp + self.xp) // XP_PER_LEVEL)
        surplus = character.xp + self.xp - (level - character.level) * XP_PER_LEVEL
        kept = min(surplus, XP_PER_LEVEL - 1)
        gained = [xp_phrase(self.xp, "EXP", (character.level, level), surplus - kept)] if self.xp else []
        after, told = change_hp(replace(character, level=level, xp=kept), self.hp)
        return after, gained + told


def _pay(character: Character, budget: str, cost: int) -> None:
    require_living(character)
    afford(budgets(character)[budget], cost, budget.lower().removesuffix("s"))


@dataclass(frozen=True)
class RaiseStat(Change[Character]):
    title = "Raise a stat"

    stat: Annotated[Stat, asked("Stat")]
    points: Points = 1

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        _pay(character, LP, self.points)
        raised = character.stats[self.stat] + self.points
        after = replace(character, stats=character.stats | {self.stat: raised})
        return after, [f"spends {self.points} LP to raise {self.stat} to {raised}"]


@dataclass(frozen=True)
class RaiseSkill(Change[Character]):
    title = "Raise a skill"

    skill: Annotated[Skill, asked("Skill")]
    points: Points = 1

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        _pay(character, SP, self.points)
        raised = character.skills[self.skill] + self.points
        after = replace(character, skills=character.skills | {self.skill: raised})
        return after, [f"spends {self.points} SP to raise {self.skill} to {raised}"]


@dataclass(frozen=True)
class Learn(Technique, Change[Character]):
    title = "Learn a spell or ability"
    gm_only = True

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        if known := namesake(character.techniques, self.name):
            raise Refusal(f"{known.name} is already known. Learn something with another name.")
        _pay(character, LP, self.cost)
        learned = Technique(self.name, self.kind, self.cost, self.level, self.notes)
        after = replace(character, techniques=with_new_row(character.techniques, learned))
        return after, [f"spends {self.cost} LP to learn {self.name}"]


@dataclass(frozen=True)
class Pump(Change[Character]):
    title = "Increase an ability or special attack"
    gm_only = True

    name: Annotated[str, text("Name")]
    cost: Annotated[int, number("LP cost", "For one more level, as the GM sets it.")]

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        known = pick(character.techniques, self.name, "ability or special attack")
        if known.kind is Art.SPELL:
            raise Refusal(f"{known.name} is a spell. Choose an ability or a special attack to increase.")
        _pay(character, LP, self.cost)
        pumped = replace(known, cost=known.cost + self.cost, level=known.level + 1)
        after = replace(character, techniques=with_row(character.techniques, pumped))
        return after, [f"spends {self.cost} LP to raise {known.name} to level {pumped.level}"]


@dataclass(frozen=True)
class Revive(Change[Character]):
    title = "Revive the slain"
    gm_only = True

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        if not is_slain(character):
            raise Refusal("This character is not slain. Any healing wakes the unconscious.")
        return revived(character)[0], ["is revived with 1 HP"]
