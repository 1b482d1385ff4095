from collections.abc import Callable

from akkad.rules.creation.findings import Budget
from akkad.rules.terms import name_key
from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import counted, listed
from akkad.systems.changes import pool
from akkad.systems.highrealm.character import HIGHEST_LEVEL, RACES, Approach, Asset, Character, Stat
from akkad.systems.highrealm.training import CLASSES, SKILLS, aspects, ladders

BASE_ATTACK = 20
DAMAGE_DIE = 10
LUCK_PER_FACE = 5


def xp_to_leave(level: int) -> int:
    return level * 10


def hp(character: Character) -> Budget:
    return pool(character.wounds, character.stats[Stat.HP])


def stamina(character: Character) -> Budget:
    return pool(character.stamina_spent, character.stats[Stat.STAM])


def essence(character: Character) -> Budget:
    return pool(character.essence_spent, character.stats[Stat.SE])


def _with_assets(character: Character, stat: Stat, bonus: Callable[[Asset], int], *base: Part) -> Total:
    bonuses = (Part(asset.name, bonus(asset)) for asset in character.assets if asset.active)
    return total(Part(stat.value, character.stats[stat]), *base, *bonuses)


def attack(character: Character) -> Total:
    return _with_assets(character, Stat.STR, lambda asset: asset.attack, Part("Base", BASE_ATTACK))


def magical_attack(character: Character) -> Total:
    return _with_assets(character, Stat.MP, lambda asset: asset.magical_attack, Part("Base", BASE_ATTACK))


def defense(character: Character) -> Total:
    return _with_assets(character, Stat.DEF, lambda asset: asset.defense)


def magical_defense(character: Character) -> Total:
    return _with_assets(character, Stat.MDEF, lambda asset: asset.magical_defense)


def mixed_defense(physical: int, magical: int) -> Total:
    return total(
        Part(f"Average of Defense {physical} and Magical Defense {magical}", (physical + magical) // 2)
    )


def damage_die(character: Character) -> Total:
    return _with_assets(character, Stat.LCK, lambda asset: asset.chance, Part("Base", DAMAGE_DIE))


def approach(character: Character, which: Approach) -> Total:
    return total(Part("Charisma", character.stats[Stat.CHA]), Part("Focus", character.focus[which]))


def derived(character: Character) -> dict[str, Total]:
    return {
        "Accuracy": total(Part("Skill", character.stats[Stat.SKL])),
        "Dodge": total(Part("Mobility", character.stats[Stat.MBL])),
        "Physical attack": attack(character),
        "Magical attack": magical_attack(character),
        "Sides on the damage die": damage_die(character),
        "Extra critical faces": total(Part("Luck ÷ 5", character.stats[Stat.LCK] // LUCK_PER_FACE)),
        "Defense": defense(character),
        "Magical Defense": magical_defense(character),
        "Mixed defense": mixed_defense(defense(character).value, magical_defense(character).value),
        **{which.value: approach(character, which) for which in Approach},
    }


def meters(character: Character) -> dict[str, Budget]:
    pools = {"HP": hp(character), "Stamina": stamina(character), "Essence": essence(character)}
    if character.level < HIGHEST_LEVEL:
        needed = xp_to_leave(character.level)
        pools["XP"] = Budget(needed - character.xp, needed)
    return pools


def budgets(character: Character) -> dict[str, Budget]:
    return {ladder.title: ladder.budget(held, character.level) for ladder, held in ladders(character).items()}


def troubles(character: Character) -> list[str]:
    return [] if hp(character).left else ["Out of the fight"]


def standing(character: Character) -> list[str]:
    race = next((race for race in RACES if name_key(race) == name_key(character.race)), character.race)
    lines = [f"Level {character.level}" + (f", of the {race}" if race else "")]
    lines += [f"{held.name}: {CLASSES.tier(held.points)} class" for held in character.classes]
    for skill in character.skills:
        chosen = listed(aspects(character, skill))
        lines.append(f"{skill.name}: {SKILLS.tier(skill.points)} skill" + (f" ({chosen})" if chosen else ""))
    if character.gains_owed:
        lines.append(f"The GM has yet to give stat gains for {counted(character.gains_owed, 'level')}")
    return lines + troubles(character)
