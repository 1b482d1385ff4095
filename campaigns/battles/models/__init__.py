from campaigns.battles.models.artwork import Artwork
from campaigns.battles.models.battle import Battle, BattleStep
from campaigns.battles.models.charge import Charge
from campaigns.battles.models.foe import Foe
from campaigns.battles.models.likeness import Likeness
from campaigns.battles.models.map import Map, MapRevision
from campaigns.battles.models.order import PostedOrder, ShelvedOrder
from campaigns.battles.models.pace import Clock, Narration, Rhythm, StandingOrder
from campaigns.battles.models.playtest import Playtest, PlaytestStep
from campaigns.battles.models.practice import Practice
from campaigns.battles.models.remark import Remark
from campaigns.battles.models.telling import Telling
from campaigns.battles.models.watching import Bookmark, WatchLink

__all__ = [
    "Artwork",
    "Battle",
    "BattleStep",
    "Bookmark",
    "Charge",
    "Clock",
    "Foe",
    "Likeness",
    "Map",
    "MapRevision",
    "Narration",
    "Playtest",
    "PlaytestStep",
    "PostedOrder",
    "Practice",
    "Remark",
    "Rhythm",
    "ShelvedOrder",
    "StandingOrder",
    "Telling",
    "WatchLink",
]
