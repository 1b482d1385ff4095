"""One codec for each kind of stored JSON. A change to a class that one holds needs a line in `history`."""

from typing import Any

from akkad.rules.battle.events import Record
from akkad.rules.battle.orders import Order
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.playtest.findings import Findings
from akkad.rules.battle.scenario.vocabulary import Cue
from akkad.rules.battle.state import Battle
from akkad.rules.bestiary import Enemy
from akkad.rules.catalogue import Gear, Trait
from akkad.rules.character import Character
from akkad.rules.combat.field import Field
from akkad.rules.homebrew import Amendments
from akkad.rules.store import Store
from akkad.stored.codec import Codec
from akkad.systems.grancrest.country import Country
from akkad.systems.highrealm.game import GAME as HIGHREALM
from akkad.systems.highrealm.tracker import Tracker
from akkad.systems.kidou.game import GAME as KIDOU
from akkad.systems.roll_under.game import GAME as ROLL_UNDER

CHARACTER: Codec[Character] = Codec(Character)
STORE: Codec[Store] = Codec(Store)
COUNTRY: Codec[Country] = Codec(Country)
FIELD: Codec[Field] = Codec(Field)
TRACKER: Codec[Tracker] = Codec(Tracker)
ENEMY: Codec[Enemy] = Codec(Enemy)
PLAN: Codec[Plan] = Codec(Plan)
BATTLE: Codec[Battle] = Codec(Battle)
SCRIPT: Codec[tuple[Cue, ...]] = Codec(tuple[Cue, ...])
ORDER: Codec[Order] = Codec(Order)
EVENTS: Codec[tuple[Record, ...]] = Codec(tuple[Record, ...])
FINDINGS: Codec[Findings] = Codec(Findings)
AMENDMENTS: Codec[Amendments] = Codec(Amendments)
PROPOSAL: Codec[Gear | Trait] = Codec(Gear | Trait)

# By the key of each game.
CHARACTERS: dict[str, Codec[Any]] = {
    "akkad": CHARACTER,
    KIDOU.key: Codec(KIDOU.character),
    ROLL_UNDER.key: Codec(ROLL_UNDER.character),
    HIGHREALM.key: Codec(HIGHREALM.character),
}
