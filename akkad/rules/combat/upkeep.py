"""What happens to a fighter as its side's phase starts and ends."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.experience import kill_part, restoration_xp
from akkad.rules.combat.fighter import Fighter, Hostility, healed, hurt, max_vit
from akkad.rules.combat.healing import communal_share
from akkad.rules.combat.status import Status
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook
from akkad.rules.totals import Part, Total, total


@dataclass(frozen=True)
class Tick:
    cause: str
    change: int  # in VIT
    source: str = ""  # the id of the fighter to credit


@dataclass(frozen=True)
class Upkeep:
    """A side's, to be applied in this order. Deaths come last, so that list order decides nothing."""

    ticks: tuple[tuple[Fighter, Tick], ...]  # each with its bearer as that tick left it
    fighters: dict[str, Fighter]  # afterwards
    deaths: dict[str, str]  # the id of each who died, with its poisoner's
    earned: dict[str, Total]  # XP, by id


def side_upkeep(
    fighters: Mapping[str, Fighter], terrains: Mapping[str, str], book: Rulebook, are_hostile: Hostility
) -> Upkeep:
    """`terrains` says whose phase starts, and where each stands. The other `fighters` may be due credit."""
    after, ticks = dict(fighters), list[tuple[Fighter, Tick]]()

    def apply(unit: str, due: Iterable[Tick]) -> None:
        for fighter, tick in _ticked(after[unit], book, due):
            after[unit] = fighter
            ticks.append((fighter, tick))

    for unit, terrain in terrains.items():
        apply(unit, _mending(after[unit], book, terrain))
    restored: dict[str, list[int]] = {}
    for _, tick in ticks:
        if tick.source in after:
            restored.setdefault(tick.source, []).append(tick.change)
    for healer, amounts in restored.items():
        apply(healer, [Tick("Communal Healing", communal_share(after[healer], sum(amounts)))])
    for unit in terrains:
        if after[unit].statuses:
            apply(unit, _poisoning(after[unit], book))
            after[unit] = _begun(after[unit], book)

    earned = {
        healer: total(*(Part(f"{vit} VIT restored × 1.5", restoration_xp(vit)) for vit in amounts))
        for healer, amounts in restored.items()
    }
    deaths = {fighter.id: tick.source for fighter, tick in ticks if not fighter.is_alive}
    for victim, killer in deaths.items():
        if killer in after and are_hostile(killer, victim):
            earned[killer] = earned.get(killer, total()).plus(kill_part(fighters[victim], book))
    return Upkeep(tuple(ticks), after, deaths, earned)


def start_phase(fighter: Fighter, book: Rulebook, terrain: str = "clear") -> tuple[Fighter, list[Tick]]:
    """One fighter's alone. Terrain heals, then regeneration, then poison; then bonuses fade."""
    ticked = list(_ticked(fighter, book, [*_mending(fighter, book, terrain), *_poisoning(fighter, book)]))
    return _begun(ticked[-1][0] if ticked else fighter, book), [tick for _, tick in ticked]


def _mending(fighter: Fighter, book: Rulebook, terrain: str) -> Iterator[Tick]:
    tile = TERRAINS[terrain]
    if tile.heal and not fighter.flags.flier:
        yield Tick(tile.name, max(1, max_vit(fighter, book) * tile.heal // 100))
    if fighter.character.has("Mystic Vigor"):
        yield Tick("Mystic Vigor", max(1, max_vit(fighter, book) // 10))
    for status in fighter.statuses:
        if status.effect == "regeneration":
            yield Tick(status.name, max(1, status.amount), status.source)


def _poisoning(fighter: Fighter, book: Rulebook) -> Iterator[Tick]:
    for status in fighter.statuses:
        if status.effect == "poison":
            yield Tick("Poison", -max(1, max_vit(fighter, book) // 6), status.source)


def _ticked(fighter: Fighter, book: Rulebook, due: Iterable[Tick]) -> Iterator[tuple[Fighter, Tick]]:
    """Those that change anything, by as much as they do."""
    for tick in due:
        after = healed(fighter, book, tick.change) if tick.change > 0 else hurt(fighter, -tick.change)
        if fighter.is_alive and after.vit != fighter.vit:
            yield after, replace(tick, change=after.vit - fighter.vit)
            fighter = after


def _begun(fighter: Fighter, book: Rulebook) -> Fighter:
    if not fighter.statuses:
        return fighter
    begun = (_faded(status) for status in fighter.statuses if not status.until_phase)
    lasting = [replace(status, fresh=False) for status in begun if status.strength or not status.fades]
    return _bearing(fighter, book, lasting)


def lapsed(before: Fighter, after: Fighter) -> list[Status]:
    """Those worth a word: a Wait's bonus goes unremarked, and so does all that the fallen bore."""
    lasting = {status.name for status in after.statuses}
    gone = (status for status in before.statuses if status.name not in lasting)
    return [status for status in gone if after.is_alive and not status.until_phase]


def end_phase(fighter: Fighter, book: Rulebook) -> Fighter:
    counted = (
        replace(status, turns=status.turns - 1) if status.turns and not status.fresh else status
        for status in fighter.statuses
    )
    return _bearing(fighter, book, [status for status in counted if status.turns != 0])


def _faded(status: Status) -> Status:
    if not status.fades:
        return status
    modifiers = {number: amount - (amount > 0) + (amount < 0) for number, amount in status.modifiers.items()}
    return replace(status, modifiers=modifiers, amount=max(0, status.amount - 1))


def _bearing(fighter: Fighter, book: Rulebook, statuses: list[Status]) -> Fighter:
    """When a bonus to VIT ends, current VIT falls no further than the new maximum."""
    return healed(replace(fighter, statuses=tuple(statuses)), book, 0)
