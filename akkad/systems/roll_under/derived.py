from akkad.rules.creation.findings import Budget
from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import counted
from akkad.systems.changes import pool
from akkad.systems.roll_under.character import Character, Stat

SPELL_COST = 3
TASK_DIE, MELEE_DIE, LUCK_DIE = 12, 6, 20


def hp(character: Character) -> Budget:
    return pool(character.wounds, character.max_hp)


def mana(character: Character) -> Budget:
    return pool(character.mana_spent, character.max_mana)


def melee_damage(character: Character) -> Total:
    """The book's 1 + (Body − 2) / 2, rounded down, is half of Body."""
    weapon = Part(character.weapon or "Weapon", character.weapon_damage)
    return total(Part("Half of Body", character.stats[Stat.BODY] // 2), weapon).at_least(1)


def highest_success(character: Character, stat: Stat, sides: int) -> Total:
    score = character.stats[stat]
    return total(
        Part(stat.value, score),
        Part("A 1 always succeeds", max(0, 1 - score)),
        Part(f"A {sides} always fails", min(0, sides - 1 - score)),
    )


def luck_percent(character: Character) -> Total:
    percent = character.stats[Stat.LUCK] * 10
    return total(Part("Luck × 10", percent), Part("Never above 100", min(0, 100 - percent)))


def derived(character: Character) -> dict[str, Total]:
    return {
        "Melee hits on a d6 up to": highest_success(character, Stat.COMBAT, MELEE_DIE),
        "Melee damage": melee_damage(character),
        "Spells succeed on a d12 up to": highest_success(character, Stat.MIND, TASK_DIE),
        "Summons succeed on a d12 up to": highest_success(character, Stat.SPIRIT, TASK_DIE),
        "Luck roll, % chance": luck_percent(character),
    }


def meters(character: Character) -> dict[str, Budget]:
    return {"HP": hp(character), "Mana": mana(character)}


def budgets(character: Character) -> dict[str, Budget]:
    """The book has no points and no levels."""
    return {}


def owed(character: Character) -> dict[str, int]:
    return {"luck": character.luck_rolls}


def standing(character: Character) -> list[str]:
    lines = [f"Wields {character.weapon}" if character.weapon else "Unarmed"]
    if character.contract:
        lines.append("Has a contract with a king spirit")
    if character.luck_rolls:
        lines.append(f"{counted(character.luck_rolls, 'luck roll')} to make")
    return lines
