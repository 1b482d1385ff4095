SALT_GATE = """\
Name: The salt gate
Objective: Take the gate before the relief column comes.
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
MAP = SALT_GATE[: SALT_GATE.index("Win:")]  # twelve lines
