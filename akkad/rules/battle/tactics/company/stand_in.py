"""The company's orders for a phase. As at a forum, all are given before any is resolved."""

from collections.abc import Iterator
from copy import copy

from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tactics.caution import Heading, by_worth
from akkad.rules.battle.tactics.choosing import chosen
from akkad.rules.battle.tactics.company.errands import Errands, breaches
from akkad.rules.battle.tactics.company.lore import Lore
from akkad.rules.battle.tactics.company.strategy import Strategy, heals
from akkad.rules.battle.tactics.council import Almanac, Council
from akkad.rules.battle.tactics.daring import daring
from akkad.rules.battle.tactics.prospect import WAIT, Idea, Prospect
from akkad.rules.battle.tactics.routes import weapons
from akkad.rules.battle.tactics.supplies import WARY_HURT, light
from akkad.rules.frozen import replace
from akkad.rules.rulebook import Rulebook

BREACH_WORTH = 300  # of barring a foe from tiles that it must not reach


class StandIn:
    """Call one for each of the company's phases in a battle: it remembers what it has seen."""

    def __init__(self) -> None:
        self._lore, self._almanac = Lore(), Almanac()

    def __copy__(self) -> "StandIn":
        """One that remembers all that this does, and goes its own way from here."""
        twin, lore = object.__new__(type(self)), Lore()
        vars(lore).update({name: copy(known) for name, known in vars(self._lore).items()})
        vars(twin).update(vars(self), _lore=lore)
        return twin

    def __call__(self, battle: Battle, book: Rulebook) -> list[Order]:
        if battle.phase != COMPANY or not battle.yet_to_act:
            return []
        seen = view(Step(battle), book).battle
        scene, council = Scene(seen, book), Council(seen, self._almanac)
        self._lore.look(seen)
        council.rooted, council.unmoved, council.left_free = self._lore.rooted, self._lore.unmoved, 0
        company = (unit for unit in seen.standing.values() if unit.side == COMPANY)
        turns = [Prospect(seen, book, unit, council, wary=True) for unit in company]
        strategy = Strategy(turns, self._lore)
        errands, orders = Errands(turns, strategy), []
        for first in sorted((turn for turn in turns if not turn.unit.done), key=_place):
            turn = first.later(scene.battle)
            is_able = turn.unit.presence == "standing" and not turn.unit.fighter.under("sleep")
            orders.append(chosen(scene, turn, _ideas(turn, strategy, errands) if is_able else ()))
            for action in orders[-1].actions:
                errands.cross_off(turn, action)
        self._lore.note_bait(scene.battle, book, council)
        return orders


def _place(turn: Prospect) -> tuple[bool, ...]:
    """Those who shoot soften the foes up. The hurt, and then the healers, see where the rest will stand."""
    shoots = any(reach.start > 1 for reach in weapons(turn).values())
    return not turn.unit.has("Inspirational"), heals(turn), turn.health <= WARY_HURT, not shoots


def _ideas(turn: Prospect, strategy: Strategy, errands: Errands) -> Iterator[list[Idea]]:
    goals = errands.goals(turn) or strategy.goals(turn)
    temper = strategy.temper(turn, goals)
    ideas = daring(Heading(turn, goals, temper), errands.ideas(turn))
    if strategy.kept and (posts := breaches(turn, strategy.kept)):
        barring = daring(Heading(turn.within(posts), posts, temper))
        ideas = by_worth([*ideas, *(replace(idea, worth=idea.worth + BREACH_WORTH) for idea in barring)])
    if ideas[0].action == WAIT and (lamp := light(turn, ideas[0].tile)) != WAIT:
        yield [replace(ideas[0], action=lamp)]
    yield ideas
