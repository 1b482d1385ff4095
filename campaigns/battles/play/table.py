"""A running battle under the party's lock: the one way to add a step to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4

from akkad.rules.battle.events import Step
from akkad.rules.battle.playtest import SeededDice
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from campaigns.battles.annals.annal import annal_of
from campaigns.battles.models import Battle, BattleStep, PostedOrder
from campaigns.battles.play import shelving
from campaigns.battles.play.guests import entrust, sheetless
from campaigns.battles.play.holding import follow_latecomers
from campaigns.battles.play.noticing import Moment, Played, announce
from campaigns.battles.play.rolls import BattleDice
from campaigns.battles.play.solitaire import without_a_gm
from campaigns.battles.play.vantage import pending_orders
from campaigns.notices.acts import writing
from sheets.ledger.writer import Ledger
from sheets.models import Member

MOST_STEPS = 5000


def _shows_nothing(step: Step, before: State, book: Rulebook) -> bool:
    """Something done out of sight can still change what is seen, as a glyph's darkness does."""
    is_told = any(event.seen_by(COMPANY) for event in step.events)
    return not is_told and view(Step(before), book) == view(Step(step.battle), book)


def add_step(
    battle: Battle, step: Step, played_in: State, parent: int, prose: dict[str, str], book: Rulebook
) -> BattleStep:
    battle.head += 1
    row = BattleStep(battle=battle, number=battle.head, parent=parent, prose=prose)
    row.round, row.phase = played_in.round, played_in.phase
    row.is_secret = _shows_nothing(step, played_in, book)
    row.state, row.events = step.battle, step.events
    row.annal = annal_of(step.battle, step.events, prose)
    row.save()
    return row


class Table:
    def __init__(self, ledger: Ledger, battle: Battle) -> None:
        self.ledger, self.battle, self.book = ledger, battle, ledger.book
        self.head = battle.steps.get(number=battle.head)
        self.state, self._public_steps = self.head.state, 0
        self.played: list[Played] = []
        self.entrusted: set[str] = set()
        self.is_automatic = False  # the site acts in a GM's name, so that GM hears of it too

    @property
    def dice(self) -> Dice:
        if self.ledger.member.is_practice:
            return SeededDice(int(self.battle.uid, 16))
        return BattleDice(self.ledger.cup, self.battle, self.state)

    def pending(self) -> list[PostedOrder]:
        return pending_orders(self.battle, self.state)

    def public_signs(self) -> object:
        """It differs whenever a player's page would."""
        orders = self.pending() if self.state.phase == COMPANY else ()
        written = [(each.data, each.sentence, each.prose, each.by_name) for each in orders]
        return self._public_steps, self.battle.deadline, written

    def push(self, step: Step, resolved: Sequence[PostedOrder] = (), after: BattleStep | None = None) -> None:
        """The step follows the latest one, unless it comes `after` an earlier."""
        is_the_ending = any(each.verdict and each.verdict.confirmed for each in (self.state, step.battle))
        if self.battle.head >= MOST_STEPS and not is_the_ending:
            raise Refusal(f"A battle has at most {MOST_STEPS:,} steps. End this one, and start another.")
        if self.ledger.member.is_practice:
            step = without_a_gm(step)
        parent, prose = after or self.head, {order.unit: order.prose for order in resolved if order.prose}
        self.head = add_step(self.battle, step, parent.state, parent.number, prose, self.book)
        follow_latecomers(self.ledger, self.state, step.battle)
        if after is None:
            self._forget_old_allegiances(step.battle)
        self.played.append(Played(self.head.number, self.state, step, after is not None))
        self.state = step.battle
        self._public_steps += not self.head.is_secret
        self.battle.orders.filter(pk__in=[order.pk for order in resolved]).update(
            resolved_in=self.head.number
        )

    def entrust(self, unit_id: str, member_id: int | None) -> str:
        self.entrusted.add(unit_id)
        return entrust(self.battle, self.state, unit_id, member_id)

    def _forget_old_allegiances(self, state: State) -> None:
        """A rewind may have brought back the secret order that a recruit had as a foe."""
        was = self.state.by_id
        joined = [unit.id for unit in sheetless(state) if unit.id in was and was[unit.id].side != COMPANY]
        if joined and state.phase == COMPANY:
            for order in self.battle.orders.filter(round__gte=state.round, unit__in=joined, resolved_in=None):
                shelving.forget(self.battle, order)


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
        table = Table(ledger, battle)
        before, was = table.public_signs(), Moment.of(battle, table.state)
        yield table
        battle.public_pulse += table.public_signs() != before
        battle.save()
        announce(ledger, battle, table.state, was, table.played, table.is_automatic, table.entrusted)
