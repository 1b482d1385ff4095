"""Moving an engagement on by one step, whatever settles its chances."""

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, Engagement, State, Turn
from akkad.rules.combat.odds import Odds
from akkad.rules.combat.strike import Blow, Luck, strike


def open_with_feint(engagement: Engagement, luck: Luck) -> State:
    start = engagement.start
    if engagement.feint and luck.passes(engagement.feint, "Feint"):
        return start[ATTACKER], start[DEFENDER]._replace(may_strike=False)
    return start


def take_turn(
    engagement: Engagement, state: State, turn: Turn, odds: Odds, luck: Luck
) -> tuple[State, Blow | None]:
    """For a side that can strike. There is no blow if the turn hung on Alacrity, and that failed."""
    if turn.extra and not luck.passes(odds.chances["Alacrity"], "Alacrity"):
        return state, None
    paid = engagement.situation.mode == "area"
    me, foe, blow = strike(odds, state[turn.side], state[1 - turn.side], luck, paid)
    return ((me, foe) if turn.side == ATTACKER else (foe, me)), blow
