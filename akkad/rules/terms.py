"""The game's fixed vocabulary."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache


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


_STAT_LABELS = dict(
    zip(Stat, ("Vitality", "Might", "Skill", "Speed", "Spirit", "Mind", "Luck"), strict=True)
)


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
        return None if self is Rank.S else list(Rank)[self.step + 1]


class Kind(StrEnum):
    WEAPON = "weapon"
    SPELL = "spell"
    ARMOR = "armor"
    SHIELD = "shield"
    ITEM = "item"


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """What is left of a name once case, accents, spacing, punctuation and plurals are set aside."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("&", " and ")
    words = re.findall(r"[^\W_]+", re.sub(r"['’`\u0300-\u036f]", "", letters).replace("armour", "armor"))
    return "".join(word.removesuffix("s") for word in words)
