"""Ready characters at a level, and every enemy some levels up or down."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle

from akkad.rules.battle.plan import MOST_PLACEMENTS, Placement, Plan
from akkad.rules.battle.scenario.cast import is_foe
from akkad.rules.battle.sides import COMPANY, friends_of
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.bestiary import Enemy
from akkad.rules.builds import BUILDS
from akkad.rules.character import Character
from akkad.rules.combat.fighter import Fighter, Flags, fresh_fighter, max_vit
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.terms import name_key

ROLES = ("swordsman", "rider", "mystic", "theurg", "archer")


def _at_level(character: Character, level: int) -> Character:
    return Enemy("", character, Flags()).at_level(level).character


def _moved(level: int, levels: int) -> int:
    return max(1, min(HIGHEST_LEVEL, level + levels))


def ready_fighter(key: str, id: str, level: int, book: Rulebook = BOOK) -> Fighter:
    return fresh_fighter(id, BUILDS[key].label, _at_level(BUILDS[key].character, level), book)


def ready_company(size: int, level: int, book: Rulebook = BOOK) -> list[Fighter]:
    """The ROLES in turn, on average growths, with their first gear and traits. Ids run from "c1"."""
    if not 1 <= size <= MOST_PLACEMENTS:
        raise Refusal(f"A company has 1 to {MOST_PLACEMENTS} characters, not {size:,}.")
    if not 1 <= level <= HIGHEST_LEVEL:
        raise Refusal(f"A level is from 1 to {HIGHEST_LEVEL}, not {level:,}.")
    company = []
    for count, role in zip(range(size), cycle(ROLES)):
        fighter, lap = ready_fighter(role, f"c{count + 1}", level, book), count // len(ROLES)
        company.append(replace(fighter, name=f"{fighter.name} {lap + 1}") if lap else fighter)
    return company


def shifted(battle: Battle, book: Rulebook, levels: int) -> Battle:
    """For the company's foes, on the map or to come. None goes below level 1, and a wound keeps its share."""

    def changed(unit: Unit) -> Unit:
        if unit.is_character or not is_foe(battle, unit) or not unit.fighter.is_alive or unit.is_gone:
            return unit
        before = unit.fighter
        character = _at_level(before.character, _moved(before.character.level, levels))
        after = replace(before, character=character)
        vit = max(1, before.vit * max_vit(after, book) // max_vit(before, book))
        return replace(unit, fighter=replace(after, vit=vit))

    return replace(battle, units=tuple(map(changed, battle.units))) if levels else battle


def shifted_plan(plan: Plan, enemies: Iterable[Enemy], levels: int) -> Plan:
    """The same change to a map, so that it can be kept."""
    own_levels = {name_key(enemy.name): enemy.character.level for enemy in enemies}
    friends = friends_of(COMPANY, plan.factions)

    def changed(placement: Placement) -> Placement:
        level = placement.level or own_levels.get(name_key(placement.enemy))
        if level is None or placement.side in friends or _moved(level, levels) == level:
            return placement
        return replace(placement, level=_moved(level, levels))

    return replace(plan, placements=tuple(map(changed, plan.placements)))
