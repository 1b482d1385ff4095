"""A stand-in for the players, which plays the company to win and goes only by what the company may know.

`lore` is what it remembers from round to round, `strategy` what it makes of the objectives, `errands` the
commands that are no fight, and `stand_in` gives the orders.
"""

from akkad.rules.battle.tactics.company.stand_in import StandIn

__all__ = ["StandIn"]
