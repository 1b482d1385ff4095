from uuid import uuid4

from akkad.rules.battle.map_text import EXAMPLE, read_plan
from campaigns.battles.maps.library import add_map

SALT_GATE = """\
Name: The salt gate
    1  2  3  4  5  6  7  8
A   @  .  v  .  r  .  #  #
B   @  .  .  .  .  .  +  o
C   @  .  f  .  r  .  #  #
Village A-3: Vulnerary (3)
Faction: Temple, allied with Company
Enemy C-2: Priest, side Temple, follow, called Nanna
Enemy B-6: Cutthroat, guard, called Lilit
Enemy B-8: Warlord, hold, called Ur-Zababa
Enemy A-6, C-6: Rider, charge, group Relief, waiting
Win: seize B-8
Lose: Nanna falls
Lose: round 8 ends
Bonus: visit A-3, 20 XP
When battle starts:
  Narrate: The salt wind has not let up since Gir.
When anyone talks to Lilit:
  Lilit says: You still owe me a horse.
  Lilit joins Company
When Ur-Zababa is first fought:
  Ur-Zababa says: Sound the horn!
  Group Relief arrives
"""


def salt_gate(campaign, text=SALT_GATE):
    return add_map(campaign.pk, uuid4(), read_plan(text))


def toll_house(campaign):
    return add_map(campaign.pk, uuid4(), read_plan(EXAMPLE))
