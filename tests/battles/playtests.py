"""Playtests for tests. They have few runs, to be quick."""

from uuid import uuid4

from akkad.background.queue import LONG, run_due
from campaigns.battles.models import Playtest
from campaigns.battles.playtests.asking import Terms, ask
from campaigns.battles.playtests.subjects import Subject
from tests.company import seat

# The Warlord cannot be hurt by a new character, and nobody can reach the walled-in village.
DOOM = """
Name: The lion's den
@ . . # #
@ . . # v
Enemy A-3: Warlord, level 40, charge, called Ur-Zababa
Win: rout
When battle starts:
  Narrate: It is dark in here.
When B-5 is visited:
  Narrate: Nobody is home.
"""
SKIRMISH = """
Name: The lane
@ . . . .
@ . . . .
Enemy A-5: Bandit, level 3, charge
"""


def ask_for(gm, campaign):
    return ask(Subject(seat(gm, campaign), ready="ford"), uuid4(), Terms(level=1, size=4))


def finish(runs=3):
    """As the worker would. Gives the latest."""
    Playtest.objects.filter(running=True).update(runs=runs)
    run_due(LONG)
    return Playtest.objects.latest("pk")
