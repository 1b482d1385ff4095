"""Ids and names for enemies, given so that none tells the company of a unit that it has not seen."""

from collections import Counter
from collections.abc import Container
from hashlib import sha256
from itertools import count

from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.sight import is_seen, sight
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tags import tags_for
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
    """Each unit that the company now first sees takes its name, any letter that it needs, and a tag."""
    if not battle.has_unmet:
        return battle
    known = (COMPANY, OPPOSITION, *battle.banners)
    about = [
        unit
        for unit in battle.units
        if (unit.unmet or not unit.tag or unit.side not in known) and unit.presence in ("standing", "carried")
    ]
    if not about:
        return battle
    friends, seen = battle.friends(COMPANY), sight(battle, COMPANY)
    sighted = [unit for unit in about if is_seen(unit, friends, seen)]
    alike = Counter(unit.unmet for unit in sighted)
    for unit in (unit for unit in sighted if unit.unmet):
        name, taken = unit.unmet, known_names(battle)
        if alike[name] > 1 or name in taken or f"{name} {row_name(0)}" in taken:
            # One that was met alone has no letter, and counts as the first.
            name = lettered(name, taken, first=name in taken)
        battle = battle.with_unit(replace(unit, fighter=replace(unit.fighter, name=name), unmet=""))
    return _with_tags(battle, [battle.unit(unit.id) for unit in sighted]) if sighted else battle


def _with_tags(battle: Battle, sighted: list[Unit]) -> Battle:
    """Only those that the company has seen take one, so none is passed over for a secret's sake."""
    bare = [unit for unit in sighted if not unit.tag]
    tags = tags_for([unit.name for unit in bare], (unit.tag for unit in battle.units))
    tagged = {unit.id: replace(unit, tag=tag) for unit, tag in zip(bare, tags, strict=True)}
    factions = (unit.side for unit in sighted if unit.side not in (COMPANY, OPPOSITION))
    return replace(
        battle,
        units=tuple(tagged.get(unit.id, unit) for unit in battle.units),
        banners=tuple(dict.fromkeys([*battle.banners, *factions])),
    )
