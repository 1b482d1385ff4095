"""Orders that the site gives: suggestions for units with a stance, and standing orders for absent players.

A `Prospect` is one unit's turn as its side sees it. `strikes`, `support`, `supplies` and `leaps` list what it
could do, as `Idea`s; `marching` finds its way; `conduct` ranks them for each stance; and `choosing` makes an
order of the first that passes a rehearsal.

A `Council` is what a side's orders so far have settled. For a unit whose life counts, `danger`, `caution` and
`daring` set each idea against its risk. `company` is the players' stand-in, built on those.
"""

from akkad.rules.battle.tactics.choosing import suggest
from akkad.rules.battle.tactics.prospect import Idea
from akkad.rules.battle.tactics.standing import Policy, standing_order
from akkad.rules.battle.tactics.strikes import COUNTER_WEIGHT, HEX_WORTH, KILL_WORTH, MOST_TARGETS

FARTHEST_MARCH = 400  # deprecated: a march may be as long as the map allows

__all__ = [
    "COUNTER_WEIGHT",
    "FARTHEST_MARCH",
    "HEX_WORTH",
    "KILL_WORTH",
    "MOST_TARGETS",
    "Idea",
    "Policy",
    "standing_order",
    "suggest",
]
