"""The one place where secrets are kept from a side: `view` for a state and its events."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from operator import attrgetter

from akkad.rules.battle.events import Event, Glimpse, Step
from akkad.rules.battle.ground import Cache
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import as_seen_by, is_seen
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import read_tile
from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.combat.fighter import Flags, max_vit
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

MASKED_VIT = 100
MASKED_VIT_STEP = 25


def view(step: Step, book: Rulebook, side: str = COMPANY) -> Step:
    """All that a side may know. Draw pages, images and reports from this, and plan its orders on it."""
    return Step(_battle_for(step.battle, book, side), events_for(step.events, side))


def events_for(events: Iterable[Event], side: str = COMPANY) -> tuple[Event, ...]:
    """The half of `view` that a report needs."""
    return tuple(seen for event in events if (seen := _event_for(event, side)).text)


def _event_for(event: Event, side: str) -> Event:
    if glimpse := event.glimpses.get(side):
        return Event(event.kind, glimpse.text, units=glimpse.units, tiles=glimpse.tiles)
    return replace(event, glimpses={})


def _battle_for(battle: Battle, book: Rulebook, side: str) -> Battle:
    friends, seen = battle.friends(side), as_seen_by(battle, side)
    shown = {
        unit.id: unit
        for unit in seen.units
        if unit.presence != "awaited" and (unit.presence != "fallen" or unit.side in friends)
    }
    known = (_without_unseen_causes(unit, shown) for unit in shown.values())
    units = tuple(unit if unit.side == side else _as_stranger(unit, book) for unit in known)
    met = {battle.phase, side, *(unit.side for unit in units), *(zone.side for zone in seen.zones)}
    met |= {mine.side for mine in seen.ground.mines}
    return replace(
        seen,
        units=units,
        ground=replace(
            seen.ground,
            # By tile, because their order tells which changed last.
            obstacles=tuple(sorted(seen.ground.obstacles, key=attrgetter("tile"))),
            caches=tuple(
                Cache(cache.tile, cache.kind, opened=cache.opened)
                for cache in sorted(seen.ground.caches, key=attrgetter("tile"))
            ),
        ),
        factions=tuple(
            replace(faction, allies=tuple(ally for ally in faction.allies if ally in met))
            for faction in battle.factions
            if faction.name in met
        ),
        omens=tuple(omen for omen in battle.omens if omen.side in friends),
        set_rolls={},
        pieces_found=0,
    )


def _without_unseen_causes(unit: Unit, shown: Container[str]) -> Unit:
    statuses = tuple(
        each if each.source in shown else replace(each, source="") for each in unit.fighter.statuses
    )
    return replace(unit, fighter=replace(unit.fighter, statuses=statuses)) if statuses else unit


def _as_stranger(unit: Unit, book: Rulebook) -> Unit:
    """No stance, no word of what it drops, and no numbers if they are hidden."""
    fighter = replace(unit.fighter, flags=replace(unit.fighter.flags, drops=()))
    unit = replace(unit, fighter=fighter, stance=None, arrives=1)
    return _masked(unit, book) if fighter.flags.hidden and not unit.masked else unit


def _masked(unit: Unit, book: Rulebook) -> Unit:
    """What anyone can tell by looking: what it holds and wears, its mount, and roughly how hurt it is."""
    fighter, flags = unit.fighter, unit.fighter.flags
    looks = Character(
        stats=dict.fromkeys(Stat, 0) | {Stat.VIT: MASKED_VIT},
        growths=dict.fromkeys(Stat, 0),
        traits=(HeldTrait("Mounted"),) if fighter.character.is_riding else (),
        gear=tuple(
            Piece(piece.id, piece.name, book.gear[piece.name].condition, equipped=True, permitted=True)
            for piece in fighter.character.gear
            if piece.equipped
        ),
    )
    claws = flags.natural_weapon and replace(flags.natural_weapon, might=0, accuracy=0, crit=0)
    steps = -(-fighter.vit * MASKED_VIT // (max_vit(fighter, book) * MASKED_VIT_STEP))
    fighter = replace(
        fighter,
        character=looks,
        vit=steps * MASKED_VIT_STEP,
        flags=Flags(False, monster=flags.monster, flier=flags.flier, hidden=True, natural_weapon=claws),
        statuses=tuple(replace(status, modifiers={}, amount=0) for status in fighter.statuses),
    )
    return replace(unit, fighter=fighter, masked=True)


def glimpse_of(
    event: Event, units: Sequence[Unit], side: str, friends: frozenset[str], seen: Region, discreet: str
) -> Glimpse | None:
    """None if the side sees it all. It is worked out as the event happens, since sight changes.

    `discreet` is the event's text without any hidden unit's numbers.
    """
    unseen = [unit for unit in units if not is_seen(unit, friends, seen)]
    if units and len(unseen) == len(units):
        return Glimpse()
    guarded = any(unit.fighter.flags.hidden and unit.side != side for unit in units)
    text, tiles = discreet if guarded else event.text, event.tiles
    if units and units[0].side not in friends:
        text, tiles = _without_places(text, seen), tuple(tile for tile in tiles if holds(seen, tile))
        if event.kind == "move" and tiles != event.tiles:
            # The length of a move would say how far into the fog it began or ended.
            text = re.sub(r" moves \S+ tiles? to ", " moves to ", text)
    if unseen:
        text = _without_names(text, unseen, units)
    if not (guarded or unseen) and (text, tiles) == (event.text, event.tiles):
        return None
    return Glimpse(text, tuple(unit.id for unit in units if unit not in unseen), tiles)


def _without_places(text: str, seen: Region) -> str:
    return re.sub(
        r"\b[A-Z]{1,2}-[1-9][0-9]?\b",
        lambda name: name[0] if holds(seen, read_tile(name[0])) else "a tile out of sight",
        text,
    )


def _without_names(text: str, unseen: Iterable[Unit], named: Iterable[Unit]) -> str:
    secret = {unit.name for unit in unseen}
    for name in secret:
        text = re.sub(rf" \({re.escape(name)}: \d+ VIT\)", "", text)
    # Longest first, so that an unseen "Bandit" is not found inside a seen "Bandit Chief".
    names = "|".join(map(re.escape, sorted((unit.name for unit in named), key=len, reverse=True)))
    text = re.sub(
        rf"(?<!\w)({names})(?!\w)", lambda name: "someone unseen" if name[0] in secret else name[0], text
    )
    return re.sub(r"(^|\. )someone unseen", r"\1Someone unseen", text)
