from uuid import uuid4

from akkad.rules.battle.map_text import EXAMPLE, read_plan
from campaigns.battles.maps.library import add_map


def toll_house(campaign):
    return add_map(campaign.pk, uuid4(), read_plan(EXAMPLE))
