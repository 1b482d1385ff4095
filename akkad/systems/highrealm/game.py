from akkad.systems.free_roll import FreeRoll
from akkad.systems.game import Game
from akkad.systems.highrealm import derived, results, rolls
from akkad.systems.highrealm.character import Character, blank_character
from akkad.systems.highrealm.creation import check

GAME = Game(
    key="highrealm",
    name="Highrealm",
    summary="Fourteen stats, classes and skills over 100 levels, with initiative and stamina in battle.",
    character=Character,
    built_from=("race", "stats", "focus", "classes", "skills", "specialisations", "assets"),
    blank_character=blank_character,
    check=check,
    derived=derived.derived,
    meters=derived.meters,
    budgets=derived.budgets,
    standing=derived.standing,
    troubles=derived.troubles,
    result=results.Result,
    changes={
        "train-class": results.TrainClass,
        "train-skill": results.TrainSkill,
        "specialise": results.Specialise,
        "ready": results.Ready,
        "discard": results.Discard,
        "gain-stats": results.GainStats,
        "set-stat": results.SetStat,
        "refocus": results.Refocus,
        "grant": results.Grant,
    },
    rolls={"attack": rolls.Attack, "defend": rolls.Defend, "start-turn": rolls.StartTurn, "free": FreeRoll},
    settled=results.settled,
    revived=results.revived,
)
