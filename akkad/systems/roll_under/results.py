"""What a chapter awards. The book has no levels, so all growth is the GM's to give."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from akkad.systems.changes import Change, shifted
from akkad.systems.entries import asked, number, signed
from akkad.systems.roll_under.character import Character, Contract, MaxMana, Score, Stat, Weapon, WeaponDamage
from akkad.systems.roll_under.derived import hp, mana


def revived(character: Character) -> tuple[Character, list[str]]:
    if hp(character).left or not character.max_hp:
        return character, []
    return replace(character, wounds=character.max_hp - 1), ["has 1 HP"]


@dataclass(frozen=True)
class Result(Change[Character]):
    title = "Award"
    gm_only = True

    hp: Annotated[int, signed("HP", "Healed, or with a minus sign lost.")] = 0
    mana: Annotated[int, signed("Mana", "Regained, or with a minus sign lost.")] = 0
    victories: Annotated[int, number("Victories", "Each gives one luck roll.", highest=99)] = 0

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        wounds, hurt = shifted(hp(character), self.hp, "HP")
        mana_spent, drained = shifted(mana(character), self.mana, "mana")
        won = [f"earns {counted(self.victories, 'luck roll')}"] if self.victories else []
        luck_rolls = character.luck_rolls + self.victories
        after = replace(character, wounds=wounds, mana_spent=mana_spent, luck_rolls=luck_rolls)
        return after, hurt + drained + won


@dataclass(frozen=True)
class SetStat(Change[Character]):
    title = "Change a stat"
    gm_only = True
    subject = "stat"

    stat: Annotated[Stat, asked("Stat")]
    score: Score

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"score": character.stats[Stat(named)]} if named in character.stats else {}

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        after = replace(character, stats=character.stats | {self.stat: self.score})
        return after, [f"goes from {self.stat} {character.stats[self.stat]} to {self.score}"]


@dataclass(frozen=True)
class SetPools(Change[Character]):
    title = "Change max HP and mana"
    gm_only = True

    max_hp: Annotated[int, number("Max HP", lowest=1)]
    max_mana: MaxMana

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"max_hp": character.max_hp, "max_mana": character.max_mana}

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        after = replace(character, max_hp=self.max_hp, max_mana=self.max_mana)
        after = replace(after, wounds=hp(after).spent, mana_spent=mana(after).spent)
        return after, [f"now has at most {self.max_hp:,} HP and {self.max_mana:,} mana"]


@dataclass(frozen=True)
class Wield(Change[Character]):
    title = "Change weapon"
    gm_only = True

    weapon: Weapon = ""
    weapon_damage: WeaponDamage = 0

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"weapon": character.weapon, "weapon_damage": character.weapon_damage}

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        if self.weapon_damage and not self.weapon:
            raise Refusal("Name the weapon, or set its damage to 0 to go unarmed.")
        told = f"takes up {self.weapon} ({self.weapon_damage} damage)" if self.weapon else "goes unarmed"
        return replace(character, weapon=self.weapon, weapon_damage=self.weapon_damage), [told]


@dataclass(frozen=True)
class SetContract(Change[Character]):
    title = "Make or end a contract"
    gm_only = True

    contract: Contract = False

    @classmethod
    def opening(cls, character: Character, named: str) -> dict[str, Any]:
        return {"contract": character.contract}

    def _changed(self, character: Character) -> tuple[Character, list[str]]:
        told = f"has {'a' if self.contract else 'no'} contract with a king spirit"
        return replace(character, contract=self.contract), [told]
