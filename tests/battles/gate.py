"""A small scenario, played through the pages. Alicia deploys at A-1, and Gericht at B-1."""

from akkad.rules.battle.orders import Action, Command, Order
from campaigns.battles.play.drafting import Draft
from tests.battles.war import desk, give, state_of, to, url
from tests.company import press

GATE = """
Name: The salt gate
@ . . . . . . . . . . .
@ . . . . . . . . . . .
. v . . . . . . . . . .
Village C-2: Vulnerary
Enemy A-4: Cutthroat, hold, called Lilit
Enemy A-12: Bandit, hold, called Ur-Zababa
Enemy C-12: Rider, charge, group Relief, waiting
Win: seize B-4
Lose: round 3 ends
Bonus: visit C-2, 20 XP
Bonus: by round 2, 150 Aurums
When battle starts:
  Narrate: The salt wind has not let up since Gir.
When anyone talks to Lilit:
  Lilit says: You still owe me a [b]horse[/b] <i>@everyone
  Lilit joins Company
When Ur-Zababa is first fought:
  Ur-Zababa says: Sound the horn!
  Group Relief arrives
When battle is won:
  Narrate: The gate swings wide.
"""
LILIT = "e1"
SEIZE, ESCAPE, TALK = Action(Command.SEIZE), Action(Command.ESCAPE), Action(Command.TALK, picks=(LILIT,))


def order(client, battle, unit, *actions):
    """For a unit that has no sheet."""
    text = Draft(Order(unit, actions)).text
    return press(client, url(battle, f"units/{unit}/order/"), order=text, round=state_of(battle).round)


def recruit(master, battle, alicia):
    give(master, battle, alicia, to("A-3"), TALK)
    assert desk(master, battle, f"resolve {alicia.uid}").status_code < 400


def win(master, battle, gericht):
    give(master, battle, gericht, to("B-4"), SEIZE)
    assert desk(master, battle).status_code < 400
