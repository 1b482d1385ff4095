"""What one line of a map's text says: a setting, or a thing and its details."""

import csv
import re
from dataclasses import replace
from itertools import takewhile

from akkad.rules.battle.ground import OBSTACLE_VIT, Cache, Ground, Mine, Obstacle
from akkad.rules.battle.plan import USUAL_SIGHT, Placement, Plan, Stance
from akkad.rules.battle.scenario import phrases
from akkad.rules.battle.sides import OPPOSITION, Faction, side_names
from akkad.rules.battle.tiles import TILE_NAME, Tile
from akkad.rules.refusal import Refusal

MOST_MARKS = 5_000
TOO_MANY_MARKS = f"The lines name more than {MOST_MARKS:,} tiles in all. Name fewer."
TILES_AND_DETAILS = (
    r"s?\b[\s:]*(?:at )?"
    rf"(?P<tiles>{TILE_NAME}\b(?:(?:[\s,]|to\b|and\b)+{TILE_NAME}\b)*)[\s:,=–-]*(?P<details>.*)"
)
SETTING = re.compile(
    r"\s*(name|title|objective|fog|faction)(?: of war)?\s*(?:[:=]|$|(?=\d+\s*$))(.*)", re.IGNORECASE
)
THING = re.compile(
    rf"\s*(deploy(?:ment)?|roof|unbreakable|door|obstacle|chest|village|mine|enemy|enemie){TILES_AND_DETAILS}",
    re.IGNORECASE,
)


def read_details(text: str) -> list[str]:
    unseparated = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    cells = next(csv.reader([unseparated], skipinitialspace=True))
    return [cell.strip() for cell in cells if cell.strip()]


def _take(details: list[str], pattern: str) -> str:
    """Remove the detail that fits, and give the pattern's group."""
    for detail in details:
        if found := re.fullmatch(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"), detail, re.IGNORECASE):
            details.remove(detail)
            return found[1]
    return ""


def side_named(plan: Plan, name: str) -> str:
    known = {side.casefold(): side for side in side_names(plan.factions)}
    return known.get(name.casefold(), name or OPPOSITION)


def with_setting(plan: Plan, keyword: str, value: str) -> Plan:
    if keyword == "objective":
        return replace(plan, objective=value)
    if keyword == "fog":
        if sight := re.fullmatch(r"([0-9]{1,3})( tiles?)?", value):
            return replace(plan, fog=int(sight[1]))
        if value.lower() not in ("", "yes", "on", "no", "off", "none"):
            raise Refusal("After “Fog:” give how many tiles a unit sees, or “no”.")
        return replace(plan, fog=USUAL_SIGHT if value.lower() in ("", "yes", "on") else None)
    if keyword == "faction":
        name, *allies = read_details(value) or [""]
        faction = Faction(name, tuple(re.sub(r"(?i)^allied\s+(with|to)\s+", "", ally) for ally in allies))
        return replace(plan, factions=(*plan.factions, faction))
    return replace(plan, name=value)


def with_thing(plan: Plan, keyword: str, tile: Tile, details: list[str]) -> Plan:
    if keyword.startswith("enem"):
        plan = replace(plan, placements=(*plan.placements, _placement(plan, tile, details)))
    elif keyword.startswith("deploy"):
        plan = replace(plan, deployment=_adding(plan.deployment, tile))
    else:
        plan = replace(plan, ground=_ground_with(plan, keyword, tile, details))
    if details:
        raise Refusal(
            f"“{details[0][:40]}” means nothing at {tile}. See the example for what a line can say."
        )
    return plan


def _adding(tiles: tuple[Tile, ...], tile: Tile) -> tuple[Tile, ...]:
    return tiles if tile in tiles else (*tiles, tile)


def _ground_with(plan: Plan, keyword: str, tile: Tile, details: list[str]) -> Ground:
    ground = plan.ground
    if keyword == "roof":
        return replace(ground, roofs=_adding(ground.roofs, tile))
    if keyword == "unbreakable":
        return replace(ground, unbreakable=_adding(ground.unbreakable, tile))
    if keyword == "mine":
        return replace(
            ground, mines=(*ground.mines, Mine(tile, side_named(plan, _take(details, "side (.+)"))))
        )
    sealed = bool(_take(details, "(sealed)"))
    if keyword in ("door", "obstacle"):
        vit = _take(details, r"(?:vit )?([0-9]{1,9})(?: ?vit| ?hp)?")
        return ground.with_obstacle(Obstacle(tile, keyword == "door", int(vit or OBSTACLE_VIT), sealed))
    aurums = int(_take(details, rf"([0-9]{{1,9}}) ?{phrases.MONEY}") or 0)
    cache = Cache(tile, "chest" if keyword == "chest" else "village", tuple(details), aurums, sealed)
    details.clear()
    return ground.with_cache(cache)


def _placement(plan: Plan, tile: Tile, details: list[str]) -> Placement:
    if not details:
        raise Refusal(f"Say which enemy stands at {tile}, as in “Enemy {tile}: Bandit”.")
    enemy = details.pop(0)
    level = _take(details, r"(?:level|lvl?\.?) ?([0-9]{1,9})")
    stance, goal, leader = _stance(plan.ground, details)
    return Placement(
        tile,
        enemy,
        level=int(level) if level else None,
        side=side_named(plan, _take(details, "side (.+)")),
        stance=stance,
        arrives=int(_take(details, r"(?:arrives )?(?:in )?(?:round|turn) ?([0-9]{1,9})") or 1),
        name=_take(details, "(?:called|named) (.+)"),
        group=" ".join(_take(details, r"(?:in\s+)?group[\s:]+(.+)").split()),
        waiting=bool(_take(details, "(wait(?:ing|s)?)")),
        goal=goal,
        leader=leader,
    )


def _stance(ground: Ground, details: list[str]) -> tuple[Stance, tuple[Tile, ...], str]:
    """Takes it from the details, with any further tiles that follow it."""
    for place, detail in enumerate(details):
        if phrases.STANCE.fullmatch(" ".join(detail.split())):
            parts = [detail, *takewhile(phrases.is_tiles, details[place + 1 :])]
            del details[place : place + len(parts)]
            return phrases.read_stance(ground, " ".join(", ".join(parts).split()))
    return Stance.GUARD, (), ""
