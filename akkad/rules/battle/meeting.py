"""Ids and names for enemies, given so that none tells the company of a unit that it has not seen."""

from collections import Counter
from collections.abc import Container
from hashlib import sha256
from itertools import count

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import is_seen, sight
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile, row_name
from akkad.rules.frozen import replace


def new_id(battle: Battle, tile: Tile, arrives: int, seen: bool) -> str:
    """Those in sight count up from "e1". The others' ids are tokens, if the battle has a salt."""
    ids = (f"e{number}" for number in count(1))
    if battle.salt and not seen:
        seeds = (f"{battle.salt}/{battle.round}/{tile}/{arrives}/{number}" for number in count())
        ids = (f"e{sha256(seed.encode()).hexdigest()[:10]}" for seed in seeds)
    return next(each for each in ids if each not in battle.by_id)


def known_names(battle: Battle) -> set[str]:
    return {unit.name for unit in battle.units if not unit.unmet}


def lettered(name: str, taken: Container[str], first: int = 0) -> str:
    return next(each for number in count(first) if (each := f"{name} {row_name(number)}") not in taken)


def numbered(battle: Battle, name: str, alone: bool) -> str:
    """What the GM calls a unit until the company meets it."""
    taken = {unit.name for unit in battle.units}
    if alone and name not in taken:
        return name
    return next(each for number in count(1) if (each := f"{name} {number}") not in taken)


def with_sighted_met(battle: Battle) -> Battle:
    """Each unit that the company now first sees takes its name, and the next letter if it needs one."""
    if not battle.has_unmet:
        return battle
    about = [unit for unit in battle.units if unit.unmet and unit.presence in ("standing", "carried")]
    if not about:
        return battle
    friends, seen = battle.friends(COMPANY), sight(battle, COMPANY)
    sighted = [unit for unit in about if is_seen(unit, friends, seen)]
    alike = Counter(unit.unmet for unit in sighted)
    for unit in sighted:
        name, taken = unit.unmet, known_names(battle)
        if alike[name] > 1 or name in taken or f"{name} {row_name(0)}" in taken:
            # One that was met alone has no letter, and counts as the first.
            name = lettered(name, taken, first=name in taken)
        battle = battle.with_unit(replace(unit, fighter=replace(unit.fighter, name=name), unmet=""))
    return battle
