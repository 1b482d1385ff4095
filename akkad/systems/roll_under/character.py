from dataclasses import dataclass
from typing import Annotated, Literal

from akkad.systems.entries import Entered, Term, asked, every, number, text


class Stat(Term):
    BODY = "Body"
    COMBAT = "Combat"
    MIND = "Mind"
    SPIRIT = "Spirit"
    LUCK = "Luck"


Score = Annotated[int, number("Score", highest=99)]
MaxMana = Annotated[int, number("Max mana")]
Weapon = Annotated[str, text("Weapon", "Leave empty to fight unarmed.")]
WeaponDamage = Annotated[int, number("Weapon damage", highest=999)]
Contract = Annotated[bool, asked("Contract with a king spirit")]


@dataclass(frozen=True)
class Character(Entered):
    stats: Annotated[
        dict[Stat, Score], asked("Stats", "The book sets no budget: agree them with the GM."), every(Stat)
    ]
    max_hp: Annotated[int, number("Max HP")] = 0
    max_mana: MaxMana = 0
    weapon: Weapon = ""
    weapon_damage: WeaponDamage = 0
    contract: Contract = False
    wounds: Annotated[int, number("HP lost")] = 0
    mana_spent: Annotated[int, number("Mana spent")] = 0
    luck_rolls: Annotated[int, number("Luck rolls owed")] = 0
    format: Literal[1] = 1


def blank_character() -> Character:
    return Character(stats=dict.fromkeys(Stat, 0))
