"""POST /check: is this sheet a legal new character?"""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from akkad.api.errors import Error
from akkad.rules.creation import verdict
from akkad.rules.creation.findings import Code
from akkad.rules.derived import derive
from akkad.rules.document import PerStat, SheetDocument
from akkad.rules.rulebook import BOOK

router = Router()

EXAMPLE = {
    "name": "Gericht",
    "stats": {"VIT": 16, "MGT": 4, "SKI": 7, "SPD": 6, "SRT": 1, "MND": 5, "LUK": 6},
    "growths": {"VIT": 50, "MGT": 60, "SKI": 45, "SPD": 30, "SRT": 25, "MND": 60, "LUK": 30},
    "ranks": {"blades": "D", "mysticism": "D"},
    "traits": ["Quick Learner", "Mystical Musing"],
    "gear": [
        {"name": "Seep", "equipped": True},
        {"name": "Flame"},
        {"name": "Leather & Hide", "equipped": True},
    ],
}


class NewSheet(SheetDocument):
    growths: PerStat = Field(description="In percent.")


class Finding(BaseModel):
    code: Code
    message: str


class DerivedNumbers(BaseModel):
    """On a clear tile, nobody near, with what is legally equipped."""

    VIT: int
    ACC: int
    AVO: int
    WGT: int
    attack_speed: int
    DEF: int
    RES: int
    MVT: int
    slots: int


class Judgement(BaseModel):
    legal: bool
    problems: list[Finding] = Field(description="Every broken rule.")
    warnings: list[Finding] = Field(description="Legal, but of no use yet.")
    aurums: int = Field(description="What is left of the starting purse; negative if overspent.")
    derived: DerivedNumbers


@router.post(
    "/check",
    response={200: Judgement, 400: Error, 413: Error, 422: Error, 429: Error},
    operation_id="check",
    summary="Check a new character",
    openapi_extra={"requestBody": {"content": {"application/json": {"example": EXAMPLE}}}},
)
def check(request: HttpRequest, sheet: NewSheet) -> Judgement:
    """Judges the sheet as a level 1 character. An illegal sheet is still a 200."""
    character = sheet.to_character(BOOK)
    found, derived = verdict.check(character, BOOK), derive(character, BOOK)
    return Judgement(
        legal=found.legal,
        problems=[Finding(code=problem.code, message=problem.message) for problem in found.problems],
        warnings=[Finding(code=warning.code, message=warning.message) for warning in found.warnings],
        aurums=found.aurums.left,
        derived=DerivedNumbers(
            VIT=derived.vitality.value,
            ACC=derived.accuracy.value,
            AVO=derived.avoidance.value,
            WGT=derived.weight.value,
            attack_speed=derived.attack_speed.value,
            DEF=derived.defense.value,
            RES=derived.resistance.value,
            MVT=derived.movement.value,
            slots=derived.slots.value,
        ),
    )
