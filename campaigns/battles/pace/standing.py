"""Playing the standing orders of the characters who have no order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from akkad.rules.battle import phases
from akkad.rules.battle.events import Event, Step
from akkad.rules.battle.facts.turns import Unordered
from akkad.rules.battle.orders import Order
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.supposing import in_sequence
from akkad.rules.battle.tactics import Policy, standing_order
from akkad.rules.dice import BlankDice
from campaigns.battles.models import StandingOrder
from campaigns.battles.play.table import Table


def _policies(table: Table, posted: Sequence[Order]) -> dict[str, tuple[Policy, str]]:
    """By unit id, each with its leader's."""
    ordered = {order.unit for order in posted}
    missing = [unit.id for unit in table.state.yet_to_act if unit.is_character and unit.id not in ordered]
    if table.state.phase != COMPANY or not missing:
        return {}
    rows = StandingOrder.objects.filter(sheet__party=table.battle.campaign_id, sheet__uid__in=missing)
    # Where nobody pressed the button, the report also explains those who have chosen nothing, and so wait.
    chosen = dict.fromkeys(missing if table.is_automatic else (), (Policy.WAIT, "")) | {
        uid: (Policy(policy), leader or "")
        for uid, policy, leader in rows.values_list("sheet__uid", "policy", "leader__uid")
    }
    # Followers go last, to see where their leaders went.
    in_turn = sorted(
        (uid for uid in missing if uid in chosen), key=lambda uid: chosen[uid][0] is Policy.FOLLOW
    )
    return {uid: chosen[uid] for uid in in_turn}


def _explained(table: Table, step: Step, policies: dict[str, tuple[Policy, str]]) -> Iterator[Event]:
    """Each turn by a standing order opens by saying so."""
    scene, untold = Scene(table.state, table.book, BlankDice()), dict(policies)
    for event in step.events:
        if event.kind == "phase":
            untold.clear()
        if untold and event.kind in ("move", "command") and event.units and event.units[0] in untold:
            unit = scene[event.units[0]]
            policy, leader = untold.pop(unit.id)
            led_by = scene.battle.by_id.get(leader) if policy is Policy.FOLLOW else None
            deed = policy.label.lower()
            if policy is Policy.FOLLOW:
                deed += f" {led_by.name if led_by and led_by.is_present else 'the company'}"
            scene.record(Unordered(scene.who(unit), deed))
            yield scene.events[-1]
        yield event


def resolved_phase(table: Table, posted: Sequence[Order]) -> Step:
    """Standing orders come after those posted, but for any that waits for them.

    None is stored, so a rewind brings none back.
    """
    policies, orders = _policies(table, posted), list(posted)
    idle = {unit.id for unit in table.state.yet_to_act}
    for unit_id, (policy, leader) in policies.items():
        if policy is not Policy.WAIT:
            turns = in_sequence([*orders, Order(unit_id)], lambda order: order, idle)
            earlier = turns[: turns.index(Order(unit_id))]
            orders.append(standing_order(table.state, table.book, unit_id, policy, leader, earlier))
    step = phases.resolve_phase(table.state, table.book, orders, table.dice)
    return replace(step, events=tuple(_explained(table, step, policies))) if policies else step
