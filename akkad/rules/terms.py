"""The game's fixed vocabulary."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

Term = TypeVar("Term", bound=str)


class Stat(StrEnum):
    VIT = "VIT"
    MGT = "MGT"
    SKI = "SKI"
    SPD = "SPD"
    SRT = "SRT"
    MND = "MND"
    LUK = "LUK"

    @property
    def label(self) -> str:
        return _STAT_LABELS[self]


_STAT_LABELS = dict(zip(Stat, ("Vitality", "Might", "Skill", "Speed", "Spirit", "Mind", "Luck"), strict=True))


class Mastery(StrEnum):
    BLADES = "blades"
    POLEARMS = "polearms"
    AXES = "axes"
    BOWS = "bows"
    THEURGY = "theurgy"
    MYSTICISM = "mysticism"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def is_magic(self) -> bool:
        return self in SCHOOL_STAT


SCHOOL_STAT = {Mastery.THEURGY: Stat.SRT, Mastery.MYSTICISM: Stat.MND}


class Rank(StrEnum):
    """Compare ranks by `step`: as strings they sort in the wrong order."""

    E = "E"
    D = "D"
    C = "C"
    B = "B"
    A = "A"
    S = "S"

    @property
    def step(self) -> int:
        return "EDCBAS".index(self)

    @property
    def following(self) -> "Rank | None":
        return None if self is Rank.S else Rank("EDCBAS"[self.step + 1])


class Kind(StrEnum):
    WEAPON = "weapon"
    SPELL = "spell"
    ARMOR = "armor"
    SHIELD = "shield"
    ITEM = "item"


_SPELLINGS = {
    "armour": "armor",
    "saviour": "savior",
    "knives": "knife",
    "ballistae": "ballista",
    "&": " and ",
}


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """What is left of a name once case, accents, spacing, punctuation and plurals are set aside."""
    letters = re.sub(r"['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())
    for other, ours in _SPELLINGS.items():
        letters = letters.replace(other, ours)
    words = re.findall(r"[^\W_]+", letters)
    return "".join(re.sub(r"(?<=ch)es$|s$", "", re.sub(r"ies$", "y", word)) for word in words)


def _by_key(names: dict[Term, str]) -> dict[str, Term]:
    return {name_key(name): term for term, others in names.items() for name in (term, *others.split(","))}


_STATS = _by_key(
    {
        Stat.VIT: "vitality,hp,health,hit points",
        Stat.MGT: "might,mt,str,strength",
        Stat.SKI: "skill,skl,dex,dexterity",
        Stat.SPD: "speed,spe",
        Stat.SRT: "spirit,spr",
        Stat.MND: "mind",
        Stat.LUK: "luck,lck",
    }
)
_MASTERIES = _by_key(
    {
        Mastery.BLADES: "sword,sword/blade",
        Mastery.POLEARMS: "lance,spear,lance/polearm",
        Mastery.AXES: "blunt,axes/blunt",
        Mastery.BOWS: "ranged,bows/ranged",
        Mastery.THEURGY: "theurg",
        Mastery.MYSTICISM: "mystic",
    }
)


def find_stat(name: str) -> Stat | None:
    return _STATS.get(name_key(name))


def find_mastery(name: str) -> Mastery | None:
    return _MASTERIES.get(name_key(name))
