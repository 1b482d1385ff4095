"""What the GM can have happen, but for spells. Each gives the sentence that sums it up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from akkad.rules.bestiary import Enemy
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import max_vit
from akkad.rules.combat.splash import splashes
from akkad.rules.combat.status import earned_statuses
from akkad.rules.combat.telling import summary
from akkad.rules.combat.upkeep import end_phase, lapsed, side_upkeep
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.skirmish.state import Skirmish
from akkad.rules.wording import listed

MOST_NEIGHBOURS = 4
MOST_ENEMIES = 100


def bring_on(skirmish: Skirmish, enemy: Enemy, number: int = 1) -> str:
    """Each is lettered, but for a lone boss."""
    present = len(skirmish.fighters) - len(skirmish.company)
    if present + number > MOST_ENEMIES:
        raise Refusal(f"A chapter's field holds at most {MOST_ENEMIES} enemies, and has {present}.")
    taken = {fighter.name for fighter in skirmish.fighters.values()}
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    free = (name for letter in letters if (name := f"{enemy.name} {letter}") not in taken)
    is_unique = enemy.flags.boss and number == 1 and enemy.name not in taken
    names = [enemy.name] if is_unique else [next(free) for _ in range(number)]
    for place, name in enumerate(names, present + 1):
        skirmish.update(enemy.fighter(skirmish.book, f"enemy-{place}", name))
    return f"{listed(names)} {'takes' if number == 1 else 'take'} the field."


def attack(skirmish: Skirmish, engagement: Engagement, dice: Dice, beside: Sequence[str] = ()) -> str:
    """`beside` are those next to the defender. A status that only this engagement supposes is not kept."""
    attacker, defender = (fighter.id for fighter in engagement.fighters)
    near = [unit for unit in dict.fromkeys(beside) if unit not in (attacker, defender)]
    near += [attacker] if engagement.situation.distance == 1 else []
    if len(near) > MOST_NEIGHBOURS:
        raise Refusal(
            f"At most four units stand beside {skirmish[defender].name}, an adjacent attacker included."
        )
    skirmish.adjacent = [(defender, unit) for unit in near]
    supposed = {
        fighter.id: [status for status in fighter.statuses if status not in skirmish[fighter.id].statuses]
        for fighter in engagement.fighters
    }
    outcome = skirmish.clash(engagement, dice)
    for unit, passing in supposed.items():
        lasting = tuple(status for status in skirmish[unit].statuses if status not in passing)
        skirmish.update(replace(skirmish[unit], statuses=lasting))
    skirmish.update(skirmish[attacker].without("phased"))
    for caster, toll in skirmish.spread(splashes(outcome, skirmish.beside, skirmish.are_hostile)).items():
        skirmish.earn(caster, toll.xp, near)
    return summary(outcome)


def wait(skirmish: Skirmish, units: Sequence[str]) -> str:
    for unit in units:
        if not skirmish[unit].is_alive or skirmish[unit].under("sleep"):
            raise Refusal(f"{skirmish[unit].name} is down or asleep, and gains nothing by waiting.")
        for status in earned_statuses(skirmish[unit].character, waited=True):
            skirmish.afflict(unit, status)
    return f"{listed(skirmish[unit].name for unit in units)} {'waits' if len(units) == 1 else 'wait'}."


def begin_phase(skirmish: Skirmish, of_company: bool) -> str:
    """Ends the other side's phase, and starts this one's."""
    book = skirmish.book
    before = {unit: fighter for unit, fighter in skirmish.fighters.items() if fighter.is_alive}
    side = [unit for unit in before if (unit in skirmish.company) == of_company]
    ended = {unit: fighter if unit in side else end_phase(fighter, book) for unit, fighter in before.items()}
    upkeep = side_upkeep(ended, dict.fromkeys(side, "clear"), book, skirmish.are_hostile)
    skirmish.fighters |= upkeep.fighters
    for bearer, tick in upkeep.ticks:
        change = f"{tick.cause} {'gives' if tick.change > 0 else 'costs'} {bearer.name}"
        end = "VIT." if bearer.is_alive else "VIT, and it is fatal."
        skirmish.tell(f"{change} {abs(tick.change)} {end}", [bearer.id], discreet=f"{change} {end}")
    for unit, fighter in before.items():
        for status in lapsed(fighter, skirmish[unit]):
            skirmish.tell(f"{fighter.name} is no longer under {status.name}.")
    for victim, killer in upkeep.deaths.items():
        skirmish.fall(victim, killer)
    for unit, xp in upkeep.earned.items():
        skirmish.earn(unit, xp, list(upkeep.deaths))
    return f"The {'player' if of_company else 'enemy'} phase begins."


def set_vit(
    skirmish: Skirmish,
    unit: str,
    vit: int | None,
    cure: bool = False,
    reason: str = "",
    is_change: bool = False,
) -> str:
    """For all that needs a map or an item: a fort, a mine, a Vulnerary."""
    fighter = skirmish[unit]
    most = max_vit(fighter, skirmish.book)
    if vit is not None and is_change:
        vit = min(most, max(0, fighter.vit + vit))
    if vit is not None and vit > most:
        raise Refusal(f"{fighter.name} has at most {most} VIT.")
    after = replace(
        fighter, vit=fighter.vit if vit is None else vit, statuses=() if cure else fighter.statuses
    )
    if after == fighter:
        raise Refusal(f"That changes nothing about {fighter.name}. Give another VIT, or clear a status.")
    change = after.vit - fighter.vit
    deeds = [
        f"{'regains' if change > 0 else 'loses'} {abs(change)} VIT" if change else "",
        "is rid of every status" if after.statuses != fighter.statuses else "",
    ]
    skirmish.update(after)
    if fighter.is_alive and not after.is_alive:
        skirmish.fall(unit)
    return f"{fighter.name} {listed(filter(None, deeds))}{f' ({reason})' if reason else ''}."
