"""GET /catalogue: the book's gear, traits and terrain."""

from functools import cache
from typing import Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from akkad.api.errors import Error
from akkad.rules.catalogue import GEAR, TERRAINS, TRAITS, Gear
from akkad.rules.terms import Kind, Mastery, Rank

router = Router()


class ListedGear(BaseModel):
    """A field that does not apply to a piece is left out."""

    name: str
    kind: Kind
    cost: int | None = Field(description="In Aurums; null if it is not sold.")
    condition: int = Field(description="For an item, its uses.")
    description: str
    mastery: Mastery | None = None
    rank: Rank | None = Field(None, description="The least rank that may wield a weapon.")
    might: int | None = None
    accuracy: int | None = None
    range: str | None = Field(None, description="For people to read.", examples=["1–2", "1 to SRT/2"])
    weight: int | None = None
    defense: int | None = None
    glyph: str | None = Field(None, description="A spell's cuneiform sign.")


class ListedTrait(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    section: Literal["utility", "battle"]
    description: str


class ListedTerrain(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    key: str
    name: str
    defense: int
    avoidance: int
    heal: int = Field(description="Percent of max VIT.")
    move: int | None = Field(description="Null if it is impassable.")
    move_mounted: int | None = Field(description="Null if it is closed to riders.")
    description: str


class Catalogue(BaseModel):
    gear: list[ListedGear]
    traits: list[ListedTrait]
    terrains: list[ListedTerrain]


def _listed(gear: Gear) -> ListedGear:
    optional = {
        "mastery": gear.mastery,
        "rank": gear.rank,
        "might": gear.might,
        "accuracy": gear.accuracy,
        "range": gear.range_text if gear.is_wielded else None,
        "weight": None if gear.kind is Kind.ITEM else gear.weight,
        "defense": gear.defense,
        "glyph": gear.glyph or None,
    }
    always = {name: getattr(gear, name) for name in ("name", "kind", "cost", "condition", "description")}
    return ListedGear(**always, **{name: value for name, value in optional.items() if value is not None})


@cache
def _catalogue_json() -> str:
    return Catalogue(
        gear=[_listed(gear) for gear in GEAR],
        traits=[ListedTrait.model_validate(trait) for trait in TRAITS],
        terrains=[ListedTerrain.model_validate(terrain) for terrain in TERRAINS.values()],
    ).model_dump_json(exclude_unset=True)


@router.get(
    "/catalogue", response={200: Catalogue, 429: Error}, operation_id="catalogue", summary="List the book"
)
def catalogue(request: HttpRequest) -> HttpResponse:
    """Every piece of gear, trait and terrain, in the book's order."""
    return HttpResponse(_catalogue_json(), content_type="application/json; charset=utf-8")
