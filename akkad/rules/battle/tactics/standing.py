"""Standing orders: what a player's character does when no order is posted for it."""

from collections.abc import Sequence
from enum import StrEnum

from akkad.rules.battle.acting import why_cannot_act
from akkad.rules.battle.events import Step
from akkad.rules.battle.orders import ATTACKS, Order
from akkad.rules.battle.regions import region
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.secrecy import view
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tactics.blows import best_blow
from akkad.rules.battle.tactics.caution import Heading, Temper, safest_step, survivable
from akkad.rules.battle.tactics.choosing import chosen
from akkad.rules.battle.tactics.conduct import follow, hunted, leaders_of
from akkad.rules.battle.tactics.council import Council
from akkad.rules.battle.tactics.daring import daring
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.routes import weapons
from akkad.rules.battle.tactics.strikes import sorceries
from akkad.rules.battle.tactics.supplies import supplies
from akkad.rules.battle.teamwork import outlook
from akkad.rules.rulebook import Rulebook


class Policy(StrEnum):
    WAIT = "wait"
    EVADE = "evade"
    FOLLOW = "follow"
    HEAL = "heal"
    FIGHT = "fight"

    @property
    def label(self) -> str:
        return "Keep out of reach" if self is Policy.EVADE else self.capitalize()

    @property
    def description(self) -> str:
        return {
            Policy.WAIT: "Stays where it is.",
            Policy.EVADE: "Moves to where the foes in sight can do it least harm.",
            Policy.FOLLOW: "Keeps near someone and out of danger, and helps when that is safe.",
            Policy.HEAL: "Heals and cures where it can expect to live, and makes for whoever is worst hurt.",
            Policy.FIGHT: "Makes for the foes and attacks, but not where it would be likely to fall.",
        }[self]


def standing_order(
    battle: Battle,
    book: Rulebook,
    unit_id: str,
    policy: Policy,
    leader: str = "",
    posted: Sequence[Order] = (),
) -> Order:
    """It goes only by what the unit's side may know, and by the `posted` orders, which resolve before it.

    `leader` is the id of the unit to follow. Without one on the map, it keeps with the company.
    """
    if (
        policy is Policy.WAIT
        or why_cannot_act(battle, unit_id)
        or battle.unit(unit_id).fighter.under("sleep")
    ):
        return Order(unit_id)
    known = view(Step(battle), book, battle.phase).battle
    earlier = [order for order in posted if order.unit != unit_id and order.unit in known.by_id]
    council, ahead = _council_after(known, book, earlier), outlook(known, book, earlier).battle
    if why_cannot_act(ahead, unit_id):
        return Order(unit_id)
    turn = Prospect(ahead, book, ahead.unit(unit_id), council, wary=True)
    if turn.unit.has("Inspirational"):
        # Its Wait resolves before the posted orders, while the tiles that they leave are still taken.
        turn = turn.within(turn.ends & ~sum(known.held.values()) | turn.here)
    return chosen(Scene(ahead, book), turn, [_ranked(turn, policy, leader)])


def _council_after(known: Battle, book: Rulebook, orders: Sequence[Order]) -> Council:
    council = Council(known)
    for order in orders:
        council.ordered.add(order.unit)
        for action in order.actions:
            if action.command in ATTACKS and action.picks and (foe := known.by_id.get(action.picks[0])):
                blow = best_blow(known.unit(order.unit), foe, book).under(known.ground.at(foe.tile))
                council.count_on(foe, blow, blow.mean)
    return council


def _ranked(turn: Prospect, policy: Policy, leader: str) -> list[Idea]:
    if policy is Policy.EVADE:
        step = safest_step(turn)
        return [*supplies(turn.within(region([step.tile]))), step]
    if policy is Policy.HEAL:
        worst = min(turn.battle.allies(turn.unit), key=lambda ally: turn.of(ally).health, default=None)
        return follow(turn, [worst] if worst and turn.of(worst).health < 1 else leaders_of(turn))
    if policy is Policy.FOLLOW:
        return follow(turn, leaders_of(turn, leader))
    if (goals := hunted(turn)) and weapons(turn):
        return daring(Heading(turn, goals, Temper()))
    others = follow(turn, leaders_of(turn, leader))
    return [*survivable(turn, sorceries(turn), others[-1].tile), *others]
