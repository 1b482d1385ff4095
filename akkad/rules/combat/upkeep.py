"""What happens to a fighter as its side's phase starts and ends."""

from dataclasses import dataclass, replace

from akkad.rules.catalogue import TERRAINS
from akkad.rules.combat.fighter import Fighter, healed, hurt, max_vit
from akkad.rules.combat.status import Status
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Tick:
    cause: str
    change: int  # in VIT
    source: str = ""  # the id of the fighter to credit


def start_phase(fighter: Fighter, book: Rulebook, terrain: str = "clear") -> tuple[Fighter, list[Tick]]:
    """Terrain heals, then regeneration, then poison; then bonuses fade."""
    most, tile, statuses = max_vit(fighter, book), TERRAINS[terrain], fighter.statuses
    due = []
    if tile.heal and not fighter.flags.flier:
        due.append(Tick(tile.name, max(1, most * tile.heal // 100)))
    if fighter.character.has("Mystic Vigor"):
        due.append(Tick("Mystic Vigor", max(1, most // 10)))
    due += [Tick(s.name, max(1, s.amount), s.source) for s in statuses if s.effect == "regeneration"]
    due += [Tick("Poison", -max(1, most // 6), s.source) for s in statuses if s.effect == "poison"]
    ticks = []
    for tick in due:
        if fighter.is_alive:
            before = fighter.vit
            fighter = healed(fighter, book, tick.change) if tick.change > 0 else hurt(fighter, -tick.change)
            ticks.append(replace(tick, change=fighter.vit - before))
    begun = (_faded(status) for status in fighter.statuses if not status.until_phase)
    lasting = [replace(status, fresh=False) for status in begun if status.strength or not status.fades]
    return _bearing(fighter, book, lasting), [tick for tick in ticks if tick.change]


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
