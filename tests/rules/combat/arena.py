"""Plain fighters whose numbers are easy to check by hand, and dice that fall by purpose.

Two plain fighters with short swords have ACC 20, weight 2, attack speed 4 and AVO 6 + 3 - 2 = 7,
so each has hit 80 + 20 - 7 = 93, damage 6 + 4 = 10 and crit 10 / 2 = 5.
"""

from dataclasses import replace

from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import Flags, fresh_fighter
from akkad.rules.combat.forecast import forecast
from akkad.rules.combat.play import fight
from akkad.rules.combat.situation import Situation
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Mastery
from tests.characters import character, gear, seven

SWORD = "Bronze Short Sword"
PLAIN = {
    "stats": seven(30, 6, 10, 6, 0, 0, 0),
    "growths": seven(*[50] * 7),
    "ranks": dict.fromkeys(Mastery, "C"),
}


def unit(*traits, holds=SWORD, wears=(), vit=None, left=None, flags=None, statuses=(), book=BOOK, **more):
    """Stats go in capitals; `left` gives conditions by name."""
    stats = {name: more.pop(name) for name in list(more) if name.isupper()}
    pieces = gear(*(f"{name}*" for name in (holds, *wears) if name))
    pieces = [piece | {"condition": (left or {}).get(piece["name"])} for piece in pieces]
    made = character(PLAIN, book, stats=stats, traits=list(traits), gear=pieces, **{"aurums": 0} | more)
    fighter = fresh_fighter("", "", made, book, Flags(**flags or {}))
    return replace(fighter, vit=fighter.vit if vit is None else vit, statuses=tuple(statuses))


def engage(attacker=None, defender=None, /, book=BOOK, **situation):
    attacker = replace(attacker or unit(), id="a", name="Ash")
    return Engagement(attacker, replace(defender or unit(), id="d", name="Dun"), book, Situation(**situation))


def panel(*fighters, **situation):
    """The attacker's hit, damage and crit."""
    odds = forecast(engage(*fighters, **situation)).attacker.odds
    return odds.hit, odds.damage, odds.crit


class Loaded:
    """Unless told otherwise, every hit roll succeeds and every other roll fails."""

    def __init__(self, dice=None):
        self.dice, self.asked = dice or {}, []

    def roll(self, sides, purpose):
        self.asked.append(purpose)
        return self.dice.get(purpose, 1 if purpose.endswith("/hit") else sides)


def play(attacker=None, defender=None, dice=None, /, **situation):
    return fight(engage(attacker, defender, **situation), Loaded(dice))


def vits(outcome):
    return outcome.attacker.fighter.vit, outcome.defender.fighter.vit


def order(outcome):
    return "".join("AD"[strike.turn.side] for strike in outcome.strikes)
