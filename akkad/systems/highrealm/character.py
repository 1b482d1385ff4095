from dataclasses import dataclass, field
from typing import Annotated, Literal

from akkad.systems.entries import Entered, Term, asked, every, number, rows, text

HIGHEST_LEVEL = 100
RACES = ("Gods", "Spirits", "Giants", "Titans", "Drakannia", "Ancestors", "Elhdes")


class Stat(Term):
    HP = "Health Points"
    INIT = "Initiative"
    MOV = "Movement"
    STAM = "Stamina"
    SE = "Spiritual Essence"
    STR = "Strength"
    MP = "Magical Power"
    DEF = "Defense"
    MDEF = "Magical Defense"
    SKL = "Skill"
    MBL = "Mobility"
    INT = "Intellect"
    CHA = "Charisma"
    LCK = "Luck"


FIXED_STATS = (Stat.INIT, Stat.MOV, Stat.CHA, Stat.LCK)  # levelling never raises these


class Approach(Term):
    PERSUASION = "Persuasion"
    INTIMIDATION = "Intimidation"
    CHARM = "Charm"


Name = Annotated[str, text("Name")]
Notes = Annotated[str, text("What it does", longest=500)]
Bonus = Annotated[int, number("Bonus", lowest=-999, highest=999)]


@dataclass(frozen=True)
class Training(Entered):
    """A class or a skill. With no points it is at Beginner; one that is not listed is Incapable."""

    name: Name
    points: Annotated[int, number("Points", highest=999)] = 0


@dataclass(frozen=True)
class Specialisation(Entered):
    skill: Annotated[str, text("Skill")]
    aspect: Annotated[str, text("Aspect", "Such as strength, range or casting speed.")]


@dataclass(frozen=True)
class Asset(Entered):
    """Equipment or an ability. The book lists none, so the GM sets every number."""

    name: Name
    notes: Notes = ""
    active: Annotated[bool, asked("In use", "Its bonuses count only while it is.")] = True
    attack: Annotated[Bonus, asked("Physical attack")] = 0
    magical_attack: Annotated[Bonus, asked("Magical attack")] = 0
    defense: Annotated[Bonus, asked("Defense")] = 0
    magical_defense: Annotated[Bonus, asked("Magical Defense")] = 0
    chance: Annotated[int, number("Chance", "Extra sides on the damage die.", highest=99)] = 0


Focus = Annotated[
    dict[Approach, Bonus],
    asked("Charisma focus", "Move points between the three: the changes must add up to 0."),
    every(Approach),
]


@dataclass(frozen=True)
class Character(Entered):
    stats: Annotated[
        dict[Stat, Annotated[int, number("Score")]],
        asked("Stats", "The book sets no budget: agree them with the GM. A humanoid has about 80 HP."),
        every(Stat),
    ]
    race: Annotated[str, text("Race", suggestions=RACES)] = ""
    focus: Focus = field(default_factory=lambda: dict.fromkeys(Approach, 0))
    classes: Annotated[tuple[Training, ...], rows("Classes")] = ()
    skills: Annotated[tuple[Training, ...], rows("Skills")] = ()
    specialisations: Annotated[tuple[Specialisation, ...], rows("Specialisations")] = ()
    assets: Annotated[tuple[Asset, ...], rows("Equipment and abilities")] = ()
    level: Annotated[int, number("Level", lowest=1, highest=HIGHEST_LEVEL)] = 1
    xp: Annotated[int, number("XP", "Enough to fill a level gains it.")] = 0
    gains_owed: Annotated[int, number("Levels still to give stat gains")] = 0
    wounds: Annotated[int, number("HP lost")] = 0
    stamina_spent: Annotated[int, number("Stamina spent")] = 0
    essence_spent: Annotated[int, number("Essence spent")] = 0
    format: Literal[1] = 1


def blank_character() -> Character:
    return Character(stats=dict.fromkeys(Stat, 0) | {Stat.HP: 80})
