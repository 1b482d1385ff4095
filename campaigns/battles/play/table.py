"""A running battle under the party's lock: the one way to add a step to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

from akkad.rules.battle.events import Step
from akkad.rules.battle.secrecy import events_for
from akkad.rules.battle.state import Battle as State
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle, BattleStep, PostedOrder
from campaigns.battles.play.vantage import pending_orders
from sheets.ledger.writer import Ledger, writing
from sheets.models import Member

MOST_STEPS = 5000


def describe_roll(state: State, purpose: str) -> str:
    """ "round 2/e3/attack/strike 1/hit" with the unit's name, and commas."""
    parts = (state.by_id[part].name if part in state.by_id else part for part in purpose.split("/"))
    return ", ".join(parts)


@dataclass(frozen=True)
class BattleDice:
    """A level's dice are the character's own, as in any other award. The rest are veiled until the end."""

    table: "Table"

    def roll(self, sides: int, purpose: str) -> int:
        battle, state, cup = self.table.battle, self.table.state, self.table.ledger.cup
        kind, unit, rest = purpose.split("/", 2)
        if kind == "growth" and state.unit(unit).is_character:
            return cup.roll(
                f"sheet {unit}", rest, sides, f"{state.unit(unit).name}: {describe_roll(state, rest)}"
            )
        label = f"{battle}: {describe_roll(state, purpose)}"
        return cup.roll(battle.dice_scope, purpose, sides, label, veiled=True)


def add_step(battle: Battle, step: Step, played_in: State, parent: int, prose: dict[str, str]) -> BattleStep:
    battle.head += 1
    row = BattleStep(battle=battle, number=battle.head, parent=parent, prose=prose)
    row.round, row.phase, row.is_secret = played_in.round, played_in.phase, not events_for(step.events)
    row.state, row.events = step.battle, step.events
    row.save()
    return row


class Table:
    def __init__(self, ledger: Ledger, battle: Battle) -> None:
        self.ledger, self.battle, self.book = ledger, battle, ledger.book
        self.head = battle.steps.get(number=battle.head)
        self.state, self.dice = self.head.state, BattleDice(self)

    def pending(self) -> list[PostedOrder]:
        return pending_orders(self.battle, self.state)

    def push(self, step: Step, resolved: Sequence[PostedOrder] = (), after: BattleStep | None = None) -> None:
        """The step follows the latest one, unless it comes `after` an earlier."""
        if self.battle.head >= MOST_STEPS:
            raise Refusal(f"A battle has at most {MOST_STEPS:,} steps. End this one, and start another.")
        parent, prose = after or self.head, {order.unit: order.prose for order in resolved if order.prose}
        self.head = add_step(self.battle, step, parent.state, parent.number, prose)
        self.state = step.battle
        self.battle.orders.filter(pk__in=[order.pk for order in resolved]).update(
            resolved_in=self.head.number
        )


@contextmanager
def playing(
    member: Member, number: int, pulse: int | None = None, head: int | None = None
) -> Iterator[Table]:
    """Give the `pulse` or the `head` that the user saw. A form sent twice is stale the second time."""
    with writing(member, uuid4()) as ledger:
        battle = Battle.objects.filter(campaign=member.party_id, number=number, running=True).first()
        if battle is None:
            raise Refusal("That battle is over.")
        if pulse not in (None, battle.pulse) or head not in (None, battle.head):
            raise Refusal(
                "The battle has changed since this page was drawn, so nothing was done. Look again."
            )
        battle.pulse += 1
        yield Table(ledger, battle)
        battle.save()
