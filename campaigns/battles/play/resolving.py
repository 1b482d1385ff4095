"""Playing the battle forward, and winding it back."""

from contextlib import suppress

from akkad.rules.battle import overrides, phases
from akkad.rules.battle.events import Step
from akkad.rules.battle.facts.rulings import Rewound
from akkad.rules.battle.orders import Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.teamwork import resolves_on_posting
from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from campaigns.battles.models import BattleStep, PostedOrder
from campaigns.battles.pace.standing import resolved_phase
from campaigns.battles.play import ordering, shelving
from campaigns.battles.play.history import History, line_to
from campaigns.battles.play.objectives import require_play, stopped_for
from campaigns.battles.play.table import Table


def give_order(table: Table, order: Order, prose: str, round: int, replaces: int = 0) -> PostedOrder:
    """Posts it and, for an Oracle or under the house rule, resolves it at once."""
    posted = ordering.post(table, order, prose, round, replaces)
    if table.state.phase == COMPANY and resolves_on_posting(table.state, table.book, order):
        resolve_one(table, order.unit)
        posted.resolved_in = table.head.number
        _release_followers(table)
    return posted


def _release_followers(table: Table) -> None:
    """Those that only waited for a teammate. One that has become impossible stays posted, with its clash."""
    for row in table.pending():
        if row.order.after and resolves_on_posting(table.state, table.book, row.order):
            with suppress(Refusal):
                resolve_one(table, row.unit)


def resolve_one(table: Table, unit_id: str) -> None:
    require_play(table.state)
    posted, fired = ordering.find(table.pending(), unit_id), table.state.fired
    try:
        step = phases.resolve_order(table.state, table.book, posted.order, table.dice)
    except Refusal as refusal:
        raise Refusal(f"That order cannot be carried out now, and nothing is spent. {refusal}") from None
    table.push(step, [posted])
    if table.state.fired != fired:
        ordering.reword(table)
        ordering.propose(table)


def resolve_phase(table: Table) -> None:
    """Or as much of it as comes before an objective is met."""
    require_play(table.state)
    posted = table.pending()
    step = resolved_phase(table, [each.order for each in posted])
    table.push(step, [each for each in posted if not stopped_for(step.battle) or each.unit in step.resolved])
    table.battle.deadline = None
    ordering.reword(table)
    ordering.propose(table)


def _step(table: Table, number: int) -> BattleStep:
    if found := table.battle.steps.filter(number=number).first():
        return found
    raise Refusal(f"This battle has no step {number}.")


def rewind(table: Table, number: int, reason: str = "", by_way_of: int = 0) -> None:
    """The orders resolved since then are waiting again, and will meet the same dice."""
    target = _step(table, number)
    if number == table.head.number:
        raise Refusal(f"The battle is at step {number} already.")
    if target.state.verdict and target.state.verdict.confirmed:
        raise Refusal(
            f"Step {number} is an ending. Rewind to step {target.parent}, and end the battle again."
        )
    history = History(table.battle)
    line = line_to(number, history.parents)
    is_noticed = history.public(line) != history.public(history.line)
    shown_as = max(history.players_numbers(line, table.state).values()) if is_noticed else None
    scene = Scene(target.state, table.book, BlankDice())
    scene.record(Rewound(shown_as, number, reason=reason))
    table.push(scene.step, after=target)
    shelving.bring_back(table.battle, history, number, by_way_of or number)
    ordering.reword(table)


def change_roll(table: Table, number: int, purpose: str, result: int, reason: str) -> None:
    """Goes back to just before the step that rolled it, for the GM to resolve again."""
    step = _step(table, number)
    die = next((die for event in step.events for die in event.dice if die.purpose == purpose), None)
    if die is None or not step.parent:
        raise Refusal(f"Step {number} has no such roll.")
    if result > die.sides:
        raise Refusal(f"That die has {die.sides} sides.")
    if step.parent != table.head.number:
        rewind(table, step.parent, by_way_of=number)
    table.push(overrides.set_roll(table.state, table.book, purpose, result, reason))


def overrule(table: Table, step: Step) -> None:
    """The suggestions are made anew, since the ground under them has shifted."""
    table.push(step)
    ordering.reword(table)
    ordering.propose(table)
