"""What a side may know: `view` builds a state and its events from the fields that are permitted to it."""

from collections.abc import Container, Iterable, Sequence
from operator import attrgetter

from akkad.rules.battle.events import Event, Glimpse, Step
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.permits import permitted
from akkad.rules.battle.regions import Region, holds
from akkad.rules.battle.scenario.cast import public_names, talks
from akkad.rules.battle.scenario.progress import Aim
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.sight import as_seen_by, is_seen
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.combat.fighter import Fighter, max_vit
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat

MASKED_VIT = 100
MASKED_VIT_STEP = 25


def view(step: Step, book: Rulebook, side: str = COMPANY) -> Step:
    """All that a side may know. Draw pages, images and reports from this, and plan its orders on it."""
    return Step(_battle_for(step.battle, book, side), events_for(step.events, side))


def events_for(events: Iterable[Event], side: str = COMPANY) -> tuple[Event, ...]:
    """The half of `view` that a report needs."""
    return tuple(seen for event in events if (seen := event.seen_by(side)))


def glimpsed(unit: Unit, book: Rulebook, side: str = COMPANY) -> Unit:
    """What a side learns of a unit by seeing it."""
    return _unit_for(unit, book, unit.side == side, ())


def _battle_for(battle: Battle, book: Rulebook, side: str) -> Battle:
    friends, seen = battle.friends(side), as_seen_by(battle, side)
    shown = {
        unit.id: unit
        for unit in seen.units
        if unit.presence != "awaited"
        and (unit.is_present or unit.side in friends)
        and not (unit.unmet and side == COMPANY)
    }
    met = {battle.phase, side, *(each.side for each in shown.values()), *(zone.side for zone in seen.zones)}
    met |= {mine.side for mine in seen.ground.mines}
    own = {unit.id for unit in shown.values() if unit.side == side}
    offered = {talk for talk in talks(battle) if talk.speaker in own and talk.listener in shown}
    return permitted(
        battle,
        ground=_ground_for(seen.ground),
        units=tuple(_unit_for(unit, book, unit.side == side, shown) for unit in shown.values()),
        factions=tuple(
            permitted(faction, allies=tuple(ally for ally in faction.allies if ally in met))
            for faction in battle.factions
            if faction.name in met
        ),
        zones=tuple(map(permitted, seen.zones)),
        omens=tuple(permitted(omen) for omen in battle.omens if omen.side in friends),
        aims=tuple(_aim_for(battle, aim) for aim in battle.aims),
        talks=tuple(map(permitted, sorted(offered, key=attrgetter("speaker", "listener")))),
        verdict=battle.verdict and permitted(battle.verdict),
    )


def _aim_for(battle: Battle, aim: Aim) -> Aim:
    objective = aim.objective
    known = permitted(objective, names=public_names(battle, objective), reward=permitted(objective.reward))
    return permitted(aim, objective=known, state=aim.state)


def _ground_for(seen: Ground) -> Ground:
    """By tile, because their order tells which changed last."""
    obstacles, caches = (sorted(each, key=attrgetter("tile")) for each in (seen.obstacles, seen.caches))
    return permitted(
        seen,
        obstacles=tuple(map(permitted, obstacles)),
        caches=tuple(map(permitted, caches)),
        mines=tuple(map(permitted, seen.mines)),
        backdrop=seen.backdrop and permitted(seen.backdrop),
    )


def _unit_for(unit: Unit, book: Rulebook, own: bool, shown: Container[str]) -> Unit:
    fighter, claws = unit.fighter, unit.fighter.flags.natural_weapon
    stats = own or not fighter.flags.hidden
    if claws:
        claws = permitted(claws) if stats else permitted(claws, stats=False, might=0, accuracy=0)
    stand_ins = {} if stats else {"earns_xp": False}
    known = permitted(
        fighter,
        character=fighter.character if stats else _looks(fighter, book),
        vit=fighter.vit if stats else _rough_vit(fighter, book),
        flags=permitted(fighter.flags, stats=stats, own=own, natural_weapon=claws, **stand_ins),
        statuses=tuple(
            permitted(status, stats=stats, source=status.source if status.source in shown else "")
            for status in fighter.statuses
        ),
    )
    return permitted(
        unit, own=own, fighter=known.recalling(fighter) if stats else known, masked=unit.masked or not stats
    )


def _looks(fighter: Fighter, book: Rulebook) -> Character:
    """What anyone can tell by looking: what it holds and wears, and its mount."""
    return Character(
        stats=dict.fromkeys(Stat, 0) | {Stat.VIT: MASKED_VIT},
        growths=dict.fromkeys(Stat, 0),
        traits=(HeldTrait("Mounted"),) if fighter.character.is_riding else (),
        gear=tuple(
            Piece(piece.id, piece.name, book.gear[piece.name].condition, equipped=True, permitted=True)
            for piece in fighter.character.gear
            if piece.equipped
        ),
    )


def _rough_vit(fighter: Fighter, book: Rulebook) -> int:
    return -(-fighter.vit * MASKED_VIT // (max_vit(fighter, book) * MASKED_VIT_STEP)) * MASKED_VIT_STEP


def glimpse_of(
    event: Event, units: Sequence[Unit], side: str, friends: frozenset[str], seen: Region, discreet: str
) -> Glimpse | None:
    """Deprecated: for an event that is only a sentence, which a side hears whole (None) or not at all.

    `discreet` is the event's text without any hidden unit's numbers.
    """
    tiles = event.tiles if units and units[0].side not in friends else ()
    if not (all(is_seen(unit, friends, seen) for unit in units) and all(holds(seen, tile) for tile in tiles)):
        return Glimpse()
    guarded = any(unit.fighter.flags.hidden and unit.side != side for unit in units)
    return Glimpse(discreet, event.units, event.tiles) if guarded else None
