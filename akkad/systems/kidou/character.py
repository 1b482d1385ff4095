from dataclasses import dataclass
from typing import Annotated, Literal

from akkad.rules.levels import HIGHEST_LEVEL
from akkad.systems.entries import Entered, Term, asked, every, number, rows, text

XP_PER_LEVEL = 100


class Stat(Term):
    STR = "Strength"
    END = "Endurance"
    MND = "Mind"


class Skill(Term):
    CON = "Concentrate"
    DIS = "Disarm"
    EVA = "Evade"
    RES = "Resist"
    SRV = "Survive"
    THR = "Throw"


class Art(Term):
    SPELL = "Spell"
    ABILITY = "Ability"
    SPECIAL = "Special attack"


class Condition(Term):
    CONSCIOUS = "Conscious"
    UNCONSCIOUS = "Unconscious"
    DYING = "Mortally wounded"
    SLAIN = "Slain"


@dataclass(frozen=True)
class Technique(Entered):
    name: Annotated[str, text("Name")]
    kind: Annotated[Art, asked("Kind")] = Art.SPELL
    cost: Annotated[int, number("LP cost", "As the GM sets it.", highest=999)] = 0
    level: Annotated[int, number("Level", highest=999)] = 1
    notes: Annotated[str, text("What it does", longest=500)] = ""


@dataclass(frozen=True)
class Character(Entered):
    stats: Annotated[
        dict[Stat, Annotated[int, number("Score", highest=999)]],
        asked("Stats", "Each point costs 1 level point."),
        every(Stat),
    ]
    skills: Annotated[
        dict[Skill, Annotated[int, number("Score", highest=HIGHEST_LEVEL)]],
        asked("Skills", "Each point costs 1 skill point."),
        every(Skill),
    ]
    techniques: Annotated[tuple[Technique, ...], rows("Spells and abilities")] = ()
    hollow: Annotated[bool, asked("Hollow", "A Hollow is slain at 0 HP.")] = False
    level: Annotated[int, number("Level", lowest=1, highest=HIGHEST_LEVEL)] = 1
    xp: Annotated[int, number("EXP", "Toward the next level, so under 100.", highest=XP_PER_LEVEL - 1)] = 0
    wounds: Annotated[int, number("Wounds")] = 0
    condition: Annotated[Condition, asked("Condition")] = Condition.CONSCIOUS
    turns_left: Annotated[int, number("Turns until revival or death")] = 0
    disarmed: Annotated[bool, asked("Disarmed")] = False
    dodged: Annotated[bool, asked("Has dodged this turn")] = False
    format: Literal[1] = 1

    @property
    def is_down(self) -> bool:
        return self.condition in (Condition.UNCONSCIOUS, Condition.DYING)


def blank_character() -> Character:
    return Character(stats=dict.fromkeys(Stat, 0), skills=dict.fromkeys(Skill, 0))
