"""POST /forecast: how would this attack go?"""

from dataclasses import replace
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, BeforeValidator, Field

from akkad.api.check import EXAMPLE
from akkad.api.errors import Error
from akkad.rules.catalogue import TERRAINS
from akkad.rules.character import MOST_AURUMS
from akkad.rules.combat import forecast as forecasting
from akkad.rules.combat.fighter import Fighter, Flags, fresh_fighter
from akkad.rules.combat.matchup import engage
from akkad.rules.combat.situation import FARTHEST, Position, Situation
from akkad.rules.combat.status import earned_statuses
from akkad.rules.document import AnyCase, Count, SheetDocument, Whole
from akkad.rules.equipment import loadout
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Stat, name_key
from akkad.rules.wording import listed

router = Router()

BANDIT = {
    "name": "Bandit",
    "stats": {"VIT": 24, "MGT": 6, "SKI": 3, "SPD": 4, "SRT": 0, "MND": 0, "LUK": 1},
    "ranks": {"axes": "C"},
    "gear": [{"name": "Bronze Battle Axe", "equipped": True}],
}
TERRAIN_KEYS = {name_key(name): key for key, terrain in TERRAINS.items() for name in (key, terrain.name)}
DIGITS = 12  # more would only show the rounding of floats


def _terrain_key(given: Any) -> str:
    if key := TERRAIN_KEYS.get(name_key(str(given)[:40])):
        return key
    raise ValueError(f"{str(given)[:40]!r} is not one of {listed(TERRAINS, 'or')}")


TerrainKey = Annotated[str, BeforeValidator(_terrain_key)]


class Circumstances(AnyCase):
    """What a sheet does not say about one side."""

    monster: bool = False
    flier: bool = False
    swimmer: bool = False
    boss: bool = Field(False, description="Immune to Silencer.")
    innate_defense: Count = 0
    adjacent_allies: Annotated[int, Field(ge=0, le=4), Whole] = 0
    beside_caster: bool = Field(False, description="An adjacent ally has a magic rank of C or better.")
    daunted: bool = Field(False, description="Another foe with Daunt is within 3 tiles.")
    inspired: bool = Field(False, description="An ally with Inspirational has waited within 3 tiles.")
    last_standing: bool = False
    carrying: bool = False
    waited: bool = False
    avenging: bool = Field(False, description="An adjacent ally has just died.")
    purse: Annotated[int, Field(ge=0, le=MOST_AURUMS), Whole] | None = Field(
        None, description="The company's Aurums; the sheet's own if left out."
    )

    def position(self, terrain: str) -> Position:
        facts = {name: getattr(self, name) for name in vars(Position()) if name != "terrain"}
        return Position(terrain, **facts)


class Matchup(AnyCase):
    attacker: SheetDocument
    defender: SheetDocument
    distance: Annotated[int, Field(ge=1, le=FARTHEST), Whole] = 1
    attacker_terrain: TerrainKey = "clear"
    defender_terrain: TerrainKey = "clear"
    gamble: bool = False
    tiles_closed: Annotated[int, Field(ge=0, le=FARTHEST), Whole] = Field(0, description="For Momentum.")
    attacker_situation: Circumstances = Field(default_factory=Circumstances)
    defender_situation: Circumstances = Field(default_factory=Circumstances)


class Prospect(BaseModel):
    hit: int | None
    damage: int | None
    crit: int | None
    strikes: int = Field(
        description="As planned, before Feint and Alacrity. With 0, the three above are null."
    )
    death: float = Field(description="The probability of being dead at the end.")
    vit: dict[int, float] = Field(description="The probability of ending on each VIT.")


class Prospects(BaseModel):
    attacker: Prospect
    defender: Prospect
    exact: bool = Field(description="False if the fight had too many branches, and this is an estimate.")


def _fighter(side: str, sheet: SheetDocument, given: Circumstances) -> Fighter:
    character = sheet.to_character(BOOK)
    for kind, held, known, like in (
        ("gear", character.gear, BOOK.gear, BOOK.gear_like),
        ("traits", character.traits, BOOK.traits, BOOK.traits_like),
    ):
        if unknown := next((each.name for each in held if each.name not in known), None):
            hint = f" Did you mean {listed(near, 'or')}?" if (near := like(unknown)) else ""
            raise Refusal(f"{side}.{kind}: {unknown!r} is not in the catalogue.{hint}")
    if faults := loadout(character, BOOK).faults:
        raise Refusal(f"{side}.gear: {' '.join(faults.values())}")
    if character.stats[Stat.VIT] < 1 or min(character.stats.values()) < 0:
        raise Refusal(f"{side}.stats: VIT must be at least 1, and the others at least 0.")
    flags = Flags(
        defense=given.innate_defense,
        monster=given.monster,
        flier=given.flier,
        swimmer=given.swimmer,
        boss=given.boss,
    )
    fighter = fresh_fighter(side, sheet.name or f"The {side}", character, BOOK, flags)
    if sheet.vit is not None and sheet.vit > fighter.vit:
        raise Refusal(f"{side}.vit: {sheet.vit} is more than the maximum of {fighter.vit}.")
    statuses = earned_statuses(character, given.waited, given.avenging)
    return replace(fighter, vit=fighter.vit if sheet.vit is None else sheet.vit, statuses=statuses)


def _prospect(seen: forecasting.Prospect) -> Prospect:
    odds = seen.odds
    return Prospect(
        hit=odds.hit if odds else None,
        damage=odds.damage if odds else None,
        crit=odds.crit if odds else None,
        strikes=seen.strikes,
        death=round(seen.death, DIGITS),
        vit={vit: round(probability, DIGITS) for vit, probability in seen.vit_left.items()},
    )


@router.post(
    "/forecast",
    response={200: Prospects, 400: Error, 413: Error, 422: Error, 429: Error},
    operation_id="forecast",
    summary="Forecast an attack",
    openapi_extra={
        "requestBody": {
            "content": {"application/json": {"example": {"attacker": EXAMPLE, "defender": BANDIT}}}
        }
    },
)
def forecast(request: HttpRequest, matchup: Matchup) -> Prospects:
    """Each side fights with what is equipped. Nothing is rolled. An attack that is not possible is a 422."""
    mine, theirs = matchup.attacker_situation, matchup.defender_situation
    positions = mine.position(matchup.attacker_terrain), theirs.position(matchup.defender_terrain)
    situation = Situation(matchup.distance, *positions, matchup.tiles_closed, matchup.gamble)
    try:
        fighters = (
            _fighter("attacker", matchup.attacker, mine),
            _fighter("defender", matchup.defender, theirs),
        )
        seen = forecasting.forecast(engage(*fighters, BOOK, situation), with_xp=False)
    except Refusal as refusal:
        raise HttpError(422, str(refusal)) from None
    return Prospects(attacker=_prospect(seen.attacker), defender=_prospect(seen.defender), exact=seen.exact)
