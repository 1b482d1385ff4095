from campaigns.battles.models.foe import Foe
from campaigns.battles.models.telling import Telling

__all__ = ["Foe", "Telling"]
