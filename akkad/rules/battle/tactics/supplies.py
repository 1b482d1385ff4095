"""Items, and light for a side that is lost in the fog."""

from collections.abc import Iterator

from akkad.rules.battle.items import VULNERARY_VIT, family_of
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, holds, region, terrain_regions, tiles_of
from akkad.rules.battle.sight import sight
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.strikes import HEX_WORTH
from akkad.rules.battle.tactics.support import BLESSING_WORTH, CURE_WORTH, bears
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import Fighter, once_a_makeup
from akkad.rules.equipment import carried
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind

BADLY_HURT = 1 / 3
WARY_HURT = 1 / 2
STOPS_PHYSICAL = {"Iron Nuts": True, "Pure Water": False}


def items_of(turn: Prospect) -> dict[str, Action]:
    """The command that uses each, by its family."""
    return _items(turn.unit.fighter, turn.book)


@once_a_makeup
def _items(fighter: Fighter, book: Rulebook) -> dict[str, Action]:
    return {
        family_of(gear, book): Action(Command.ITEM, piece.id)
        for piece, gear in carried(fighter.character, book)
        if gear.kind is Kind.ITEM
    }


def supplies(turn: Prospect) -> Iterator[Idea]:
    unit, items = turn.unit, items_of(turn)
    if not items or (items.keys() == {"Vulnerary"} and turn.health > WARY_HURT):
        return
    tile = unit.tile if holds(turn.ends, unit.tile) and not turn.wary else turn.best_tile(turn.ends)
    for family, use in items.items():
        if family == "Vulnerary" and turn.health <= (WARY_HURT if turn.wary else BADLY_HURT):
            yield Idea(HEX_WORTH, tile, use, healed=VULNERARY_VIT)
        elif family == "Antitoxin":
            for patient in (unit, *turn.battle.allies(unit)):
                area = region([tile]) if patient is unit else turn.near(patient.tile, range(1, 2))
                if area and patient.fighter.under("poison"):
                    yield Idea(CURE_WORTH, turn.best_tile(area), use.picking(patient.id))
        elif family in STOPS_PHYSICAL and not bears(unit, family):
            kinds = {blow.physical for blow in turn.danger.blows(tile)}
            if STOPS_PHYSICAL[family] in kinds:
                yield Idea(BLESSING_WORTH, tile, use)


def light(turn: Prospect, tile: Tile) -> Action:
    """For the end of a march with no foe in sight: a Torch, an Illumination, or else a Wait."""
    battle, unit = turn.battle, turn.unit
    if battle.fog is None or turn.council.foes:
        return WAIT
    if (torch := items_of(turn).get("Torch")) and not unit.fighter.under("torch"):
        return torch
    for piece_id, gear in turn.arms.items():
        if gear.original == "Illumination" and not any(zone.kind == "light" for zone in battle.zones):
            dark = sum(terrain_regions(battle.ground.rows).values()) & ~sight(battle, unit.side)
            if area := dark & at_distance(region([tile]), gear.reach(turn.stats)):
                return Action(Command.ASSIST, piece_id, (str(max(tiles_of(area), key=unit.tile.distance)),))
    return WAIT


def opener(turn: Prospect, key: str) -> Action | None:
    if turn.unit.has("Locksmith"):
        return Action(Command.PICK_LOCK)
    items = items_of(turn)
    return items.get(key) or items.get("Thief's Tools")
