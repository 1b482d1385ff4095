"""Battles for tests, played through the pages."""

from dataclasses import replace

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.orders import Action, Command, Order, move_to
from akkad.rules.battle.tiles import read_tile
from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.starting import start
from sheets.models import Roll
from tests.company import acting, fresh, press

# The company deploys at A-1, then B-1. Bandit A is e1, and Bandit B is e2.
ROAD = """
Name: The tin road
@ . . . . . . . . . . .
@ . . . . . . . . . . .
. . . . . . . . . . . .
Enemy A-4: Bandit, hold
Enemy B-12: Bandit, charge
"""


def begin(gm, campaign, *sheets, text=ROAD):
    with acting(gm, campaign) as ledger:
        return start(ledger, read_plan(text), dict.fromkeys(sheet.pk for sheet in sheets))


def state_of(battle):
    return battle.steps.latest("number").state


def to(tile):
    return move_to(read_tile(tile))


def attack(sheet, target, slot=0):
    return Action(Command.ATTACK, sheet.character.gear[slot].id, (target,))


def url(battle, rest=""):
    return battle.get_absolute_url() + rest


def give(client, battle, sheet, *actions, fallback=(), assumes=(), after="", **fields):
    """Posts an order from a page that is up to date."""
    standing = battle.orders.filter(unit=sheet.uid, round=state_of(battle).round).first()
    fields = {"round": state_of(battle).round, "replaces": standing.version if standing else ""} | fields
    order = Draft(Order(sheet.uid, actions, fallback, assumes, after)).text
    return press(client, url(battle, f"units/{sheet.uid}/order/"), order=order, **fields)


def desk(client, battle, do="phase"):
    return press(client, url(battle, "desk/"), pulse=fresh(battle).pulse, do=do)


def rule(client, battle, rest, **fields):
    return press(client, url(battle, rest), **{"head": fresh(battle).head, "reason": "So be it."} | fields)


def load_dice(battle, unit, round=1, hit=1, crit=100):
    """Stores the dice of a unit's attack beforehand: every strike of the engagement rolls these."""
    Roll.objects.bulk_create(
        Roll(
            party_id=battle.campaign_id,
            scope=battle.dice_scope,
            purpose=f"round {round}/{unit}/attack/strike {strike}/{name}",
            sides=100,
            result=result,
            veiled=True,
        )
        for strike in range(1, 5)
        for name, result in (("hit", hit), ("crit", crit))
    )


def house(campaign, rules):
    party = fresh(campaign.party)
    party.amendments = replace(party.amendments, house=rules)
    party.save()


def lengthen(battle, steps):
    """Repeats the latest step until there are so many."""
    last = battle.steps.latest("number")
    kept = {name: getattr(last, name) for name in ("round", "phase", "packed_state", "packed_events")}
    BattleStep.objects.bulk_create(
        BattleStep(battle=battle, number=number + 1, parent=number, **kept)
        for number in range(last.number, steps)
    )
    Battle.objects.filter(pk=battle.pk).update(head=steps)
