"""What may befall a unit before its next turn. Nothing is rolled, and only what its side knows is used.

reckoning   `peril(battle, book, order)`: the chance of falling, each foe's part, and what is left out
shading     `exposure(battle, book, unit, tiles)`: the damage that could reach each tile
felling     `felling(battle, book, orders, foe)`: the chance that these orders bring a foe down

menace      where each foe could strike from, and with what; `line_up` gives each attacker a tile
seating     the matching of attackers to tiles
duel        one engagement after another, by the same `strike` as play, with wounds and wear carried over
own_turn    the fights of the order itself
doubts      what a figure leaves out
"""

from akkad.rules.battle.peril.felling import Felling, felling
from akkad.rules.battle.peril.reckoning import Assault, Peril, peril
from akkad.rules.battle.peril.shading import Exposure, exposure

__all__ = ["Assault", "Exposure", "Felling", "Peril", "exposure", "felling", "peril"]
