from akkad.systems.free_roll import FreeRoll
from akkad.systems.game import Game
from akkad.systems.kidou import derived, health, results, rolls
from akkad.systems.kidou.character import Character, blank_character
from akkad.systems.kidou.creation import check

GAME = Game(
    key="kidou",
    name="Kidou",
    summary="Three stats and six skills, bought with level points. The GM supplies the attack dice.",
    character=Character,
    built_from=("stats", "skills", "techniques", "hollow"),
    blank_character=blank_character,
    check=check,
    derived=derived.derived,
    meters=derived.meters,
    budgets=derived.budgets,
    standing=derived.standing,
    troubles=derived.troubles,
    result=results.Result,
    changes={
        "raise-stat": results.RaiseStat,
        "raise-skill": results.RaiseSkill,
        "learn": results.Learn,
        "pump": results.Pump,
        "revive": results.Revive,
    },
    rolls={
        "dodge": rolls.Dodge,
        "take-wounds": health.TakeWounds,
        "concentrate": rolls.Concentrate,
        "disarm": rolls.Disarm,
        "keep-weapon": rolls.KeepWeapon,
        "recover-weapon": rolls.RecoverWeapon,
        "resist": rolls.Resist,
        "throw": rolls.Throw,
        "coup-de-grace": health.CoupDeGrace,
        "face-coup-de-grace": health.FaceCoupDeGrace,
        "heal": health.Heal,
        "pass-turns": health.PassTurns,
        "suggest-wounds": rolls.SuggestWounds,
        "free": FreeRoll,
    },
    settled=health.settled,
    is_slain=health.is_slain,
    revived=health.revived,
    lapsed=rolls.lapsed,
)
