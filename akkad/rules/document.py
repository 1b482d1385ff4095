"""The public JSON form of a sheet. Fields may be added here, never renamed or dropped."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from akkad.rules.character import MOST_AURUMS, Character, HeldTrait, Piece
from akkad.rules.creation.outfit import purse_budget
from akkad.rules.levels import HIGHEST_LEVEL, XP_PER_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank, Stat, find_mastery, find_stat
from akkad.rules.wording import listed

MOST_PIECES = 40
MOST_TRAITS = 70
MOST_FAULTS = 5  # that one message names
HIGHEST_NUMBER = 999
UNRANKED = {"", "-", "–", "—", "N/A", "NA", "NONE", "UNRANKED"}


def _keyed_by(find: Callable[[str], str | None], known: str) -> BeforeValidator:
    def rekey(given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        found: dict[str, Any] = {}
        for name, value in given.items():
            key = find(str(name)[:40])
            if key is None:
                raise ValueError(f"{str(name)[:40]!r} is not one of {known}")
            if key in found:
                raise ValueError(f"{key} is given twice")
            found[key] = value
        return found

    return BeforeValidator(rekey)


def _all_seven(given: dict[Stat, int]) -> dict[Stat, int]:
    if missing := [stat for stat in Stat if stat not in given]:
        raise ValueError(f"{listed(missing)} must be given")
    return {stat: given[stat] for stat in Stat}


def _not_a_flag(given: Any) -> Any:
    if isinstance(given, bool):
        raise ValueError("a whole number is needed, not true or false")
    return given


def _rank_letter(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    letter = given.strip().upper()
    return None if letter in UNRANKED else letter


def _lower(given: Any) -> Any:
    return given.strip().lower() if isinstance(given, str) else given


Whole = BeforeValidator(_not_a_flag)
Number = Annotated[int, Field(ge=-HIGHEST_NUMBER, le=HIGHEST_NUMBER), Whole]
Count = Annotated[int, Field(ge=0, le=HIGHEST_NUMBER), Whole]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]
PerStat = Annotated[dict[Stat, Number], _keyed_by(find_stat, listed(Stat)), AfterValidator(_all_seven)]
BY_MASTERY = _keyed_by(find_mastery, listed(Mastery))


class AnyCase(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _fold_field_names(cls, given: Any) -> Any:
        return {_lower(name): value for name, value in given.items()} if isinstance(given, dict) else given


class PieceDocument(AnyCase):
    name: Name
    equipped: bool = False
    condition: Count | None = Field(None, description="Full if left out.")

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given


class SheetDocument(AnyCase):
    format: Annotated[Literal[1], BeforeValidator(lambda given: 1 if given == "1" else given)] = 1
    system: Annotated[Literal["akkad"], BeforeValidator(_lower)] = "akkad"
    name: Name = ""
    stats: PerStat = Field(description="VIT with its base of 15; all before any trait.")
    growths: PerStat | None = Field(None, description="In percent.")
    ranks: Annotated[dict[Mastery, Annotated[Rank | None, BeforeValidator(_rank_letter)]], BY_MASTERY] = {}
    traits: list[Name] = Field(
        [], max_length=MOST_TRAITS, description="A choice goes in brackets: Rally (SPD)."
    )
    gear: list[PieceDocument] = Field([], max_length=MOST_PIECES)
    level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL), Whole] = 1
    xp: Annotated[int, Field(ge=0, lt=XP_PER_LEVEL), Whole] = 0
    weapon_xp: Annotated[dict[Mastery, Count], BY_MASTERY] = {}
    aurums: Annotated[int, Field(ge=0, le=MOST_AURUMS), Whole] | None = Field(
        None, description="If left out, the change from the starting purse."
    )
    vit: Count | None = Field(None, description="Current VIT; full if left out.")
    dismounted: bool = False

    def to_character(self, book: Rulebook) -> Character:
        """Known names become the catalogue's; unknown ones stay as typed, for the check to report."""
        character = Character(
            stats=self.stats,
            growths=self.growths or dict.fromkeys(Stat, 0),
            ranks={mastery: rank for mastery, rank in self.ranks.items() if rank},
            traits=tuple(read_trait(text, book) for text in self.traits if text),
            gear=tuple(_read_piece(slot, piece, book) for slot, piece in enumerate(self.gear, 1)),
            level=self.level,
            xp=self.xp,
            weapon_xp=self.weapon_xp,
            dismounted=self.dismounted,
        )
        change = max(0, purse_budget(character, book).left)
        return replace(character, aurums=change if self.aurums is None else self.aurums)


def why_not_a_sheet(error: ValidationError) -> str:
    faults = error.errors()
    if faults[0]["type"] == "json_invalid":
        return f"That JSON cannot be read: {faults[0]['ctx']['error']}."
    if any(fault["loc"] == ("system",) for fault in faults):
        return "That sheet is of another game than Akkad."
    sentences = (
        f"{'.'.join(map(str, fault['loc'])) or 'The file'}: {fault['msg'].removeprefix('Value error, ')}."
        for fault in faults[:MOST_FAULTS]
    )
    return f"That JSON is not a sheet. {' '.join(sentences)}"


def read_trait(text: str, book: Rulebook) -> HeldTrait:
    """Reads "Rally (SPD)", and the same with another separator or none."""
    if trait := book.find_trait(text):
        return HeldTrait(trait.name)
    bracketed = re.fullmatch(r"([^(\[]+)[(\[](.*)[)\]]", text)
    if bracketed and (trait := book.find_trait(bracketed[1])):
        return HeldTrait(trait.name, find_stat(bracketed[2]) if trait.chooses_stat else None)
    *words, last = re.findall(r"\w+", text) or [""]
    if (trait := book.find_trait(" ".join(words))) and trait.chooses_stat:
        return HeldTrait(trait.name, find_stat(last))
    return HeldTrait(text)


def _read_piece(slot: int, given: PieceDocument, book: Rulebook) -> Piece:
    gear = book.find_gear(given.name)
    full = gear.condition if gear else 0
    condition = full if given.condition is None else given.condition
    return Piece(str(slot), gear.name if gear else given.name, condition, given.equipped)
