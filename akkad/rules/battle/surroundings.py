"""What the map adds to a fight."""

from typing import Literal

from akkad.rules.battle.regions import around, tiles_of
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.situation import Position, Situation
from akkad.rules.combat.stance import DAUNT_REACH, avoidance_at
from akkad.rules.mastery import rank_in
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import SCHOOL_STAT, Rank

INSPIRATION_REACH = 3
_INSPIRING = range(INSPIRATION_REACH + 1)


def _is_adept(unit: Unit, book: Rulebook) -> bool:
    ranks = (rank_in(unit.fighter.character, book, school) for school in SCHOOL_STAT)
    return any(rank and rank.step >= Rank.C.step for rank in ranks)


def purse_of(battle: Battle) -> int:
    """The company's."""
    living = (other for other in battle.units if other.is_character and other.fighter.is_alive)
    return battle.chest + sum(other.fighter.character.aurums for other in living)


def position(battle: Battle, unit: Unit, book: Rulebook) -> Position:
    """The unit's own `tile` counts, so that one can be tried somewhere without moving it in the battle."""
    friends, own = battle.friends(unit.side), unit.id
    allied = sum(battle.held.values()) & ~battle.held_against(unit.side)
    adjacent, inspired = [], False
    for tile in tiles_of(allied & around(unit.tile, _INSPIRING)):
        if (ally := battle.standing[tile]).id != own:
            adjacent += [ally] if tile.distance(unit.tile) == 1 else []
            inspired |= ally.fighter.under("inspiring")
    has_company = battle.held.get(unit.side, 0).bit_count() > 1 or any(
        other.is_present for other in battle.units if other.side == unit.side and other.id != own
    )
    daunters = [other for other in battle.bearers("Daunt") if other.side not in friends]
    return Position(
        terrain=battle.ground.at(unit.tile).key,
        adjacent_allies=len(adjacent),
        beside_caster=unit.has("Bodyguard") and any(_is_adept(ally, book) for ally in adjacent),
        daunted=bool(daunters) and any(unit.tile.distance(other.tile) <= DAUNT_REACH for other in daunters),
        inspired=inspired,
        last_standing=not has_company,
        carrying=bool(unit.passenger),
        purse=purse_of(battle) if unit.has("Proper Incentive") and unit.side == COMPANY else None,
    )


def engage(
    battle: Battle,
    book: Rulebook,
    attacker: Unit,
    defender: Unit,
    mode: Literal["engagement", "area", "parting"] = "engagement",
    tiles_closed: int = 0,
    gamble: bool = False,
) -> Engagement:
    positions = position(battle, attacker, book), position(battle, defender, book)
    situation = Situation(attacker.tile.distance(defender.tile), *positions, tiles_closed, gamble, mode)
    return Engagement(attacker.fighter, defender.fighter, book, situation)


def avoidance_on_tile(battle: Battle, unit: Unit, book: Rulebook) -> int:
    return avoidance_at(unit.fighter, book, position(battle, unit, book)).value
