from akkad.rules.creation.findings import Budget
from akkad.rules.totals import Part, Total, total
from akkad.rules.wording import counted
from akkad.systems.changes import pool
from akkad.systems.kidou.character import XP_PER_LEVEL, Character, Condition, Skill, Stat
from akkad.systems.rolling import added

FIRST_LP, LP_PER_LEVEL = 20, 2
LP, SP = "Level points", "Skill points"


def score(character: Character, skill: Skill) -> Part:
    return Part(skill.value, character.skills[skill])


def max_hp(character: Character) -> Total:
    endurance, mind = character.stats[Stat.END], character.stats[Stat.MND]
    return total(Part("Endurance × 4", endurance * 4), Part("Mind × 2", mind * 2))


def hp(character: Character) -> Budget:
    most = max_hp(character).value
    return pool(character.wounds if character.condition is Condition.CONSCIOUS else most, most)


def kidou_level(character: Character) -> Total:
    return total(Part("Base", 1), Part("Mind ÷ 15", character.stats[Stat.MND] // 15))


def revival_turns(character: Character) -> Total:
    thirds = -((character.skills[Skill.SRV] - 30) // 3)
    return total(Part("Base", 2), Part("(30 − Survive) ÷ 3", thirds)).at_least(2)


def dying_turns(character: Character) -> Total:
    return total(Part("Base", 2), score(character, Skill.SRV))


def mortal_wound(character: Character) -> Total:
    return total(Part("Half of max HP", (max_hp(character).value + 1) // 2))


def sure_casting(character: Character) -> Total:
    return added(score(character, Skill.CON), Part("Mind", character.stats[Stat.MND]))


def derived(character: Character) -> dict[str, Total]:
    return {
        "Max HP": max_hp(character),
        "Kidou Level": kidou_level(character),
        "Dodge dice": total(score(character, Skill.EVA)),
        "Spells never fail below level": sure_casting(character),
        "Turns to revive": revival_turns(character),
        "Wounds that make a mortal wound": mortal_wound(character),
        "Turns to live when mortally wounded": dying_turns(character),
    }


def meters(character: Character) -> dict[str, Budget]:
    return {"HP": hp(character), "EXP": Budget(XP_PER_LEVEL - character.xp, XP_PER_LEVEL)}


def budgets(character: Character) -> dict[str, Budget]:
    spent = sum(character.stats.values()) + sum(technique.cost for technique in character.techniques)
    return {
        LP: Budget(spent, FIRST_LP + LP_PER_LEVEL * (character.level - 1)),
        SP: Budget(sum(character.skills.values()), character.level),
    }


def troubles(character: Character) -> list[str]:
    turns = counted(character.turns_left, "turn")
    conditions = {
        Condition.UNCONSCIOUS: f"Unconscious: revives in {turns}",
        Condition.DYING: f"Mortally wounded: slain in {turns} unless healed",
        Condition.SLAIN: "Slain",
    }
    lines = [conditions.get(character.condition, ""), "Disarmed" if character.disarmed else ""]
    return [line for line in lines if line]


def standing(character: Character) -> list[str]:
    dodged = ["Has dodged this turn"] if character.dodged else []
    return [f"Level {character.level}{' Hollow' if character.hollow else ''}", *troubles(character), *dodged]
