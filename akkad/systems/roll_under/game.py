from akkad.systems.free_roll import FreeRoll
from akkad.systems.game import Game
from akkad.systems.roll_under import derived, results, rolls
from akkad.systems.roll_under.character import Character, blank_character
from akkad.systems.roll_under.creation import check

GAME = Game(
    key="roll-under",
    name="Roll-under",
    summary="Five stats, HP and mana. Roll at or under a stat; there are no levels.",
    character=Character,
    built_from=("stats", "max_hp", "max_mana", "weapon", "weapon_damage", "contract"),
    blank_character=blank_character,
    check=check,
    derived=derived.derived,
    meters=derived.meters,
    budgets=derived.budgets,
    standing=derived.standing,
    result=results.Result,
    changes={
        "set-stat": results.SetStat,
        "set-pools": results.SetPools,
        "wield": results.Wield,
        "contract": results.SetContract,
    },
    rolls={
        "task": rolls.Task,
        "melee": rolls.Melee,
        "spell": rolls.Spell,
        "summon": rolls.Summon,
        "channel": rolls.Channel,
        "luck": rolls.LuckRoll,
        "free": FreeRoll,
    },
    revived=results.revived,
    owed=derived.owed,
)
