from dataclasses import replace

from akkad.rules.bestiary import BESTIARY
from campaigns.battles.models import Foe


def own_foe(campaign, name="Ur-Lugal", like="bandit", **flags):
    foe, enemy = Foe(campaign=campaign), BESTIARY[like]
    foe.enemy = replace(enemy, name=name, flags=replace(enemy.flags, **flags))
    foe.save()
    return foe
