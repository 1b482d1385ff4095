"""Every change to a stored class, oldest first. Add a line at the end; never reorder or remove one.

    added(Unit, morale=0),
    changed(Unit, "kind", "species", by=_kind_as_species),

The first line makes version 2. A codec's version is that of the last line about a class that it holds.
"""

from akkad.rules.battle.events import Record
from akkad.rules.battle.ground import Ground
from akkad.rules.battle.orders import Order
from akkad.rules.battle.plan import Placement, Plan
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.bestiary import Enemy
from akkad.rules.character import Character
from akkad.stored.upgrading import Json, Upgrade, added, changed
from akkad.systems.grancrest.country import Country
from akkad.systems.highrealm import tracker

SAID = ("kind", "text", "arithmetic", "units", "tiles", "glimpses")


def _sentence_as_fact(old: Json) -> Json:
    return {
        "fact": {"what": "said"} | {name: old[name] for name in SAID},
        "dice": old["dice"],
        "witnesses": {},
    }


UPGRADES: list[Upgrade] = [
    changed(Record, *SAID, "fact", "witnesses", by=_sentence_as_fact),
    added(Battle, salt=""),
    added(Unit, unmet=""),
    added(Battle, deployment=[], sightings=[]),
    added(Unit, extra_turns=0),
    added(Character, perks_used_before={}),
    added(Country, set_aside=[]),
    added(tracker.Unit, assets=[], absence=""),
    added(Enemy, shown=False),
    added(Plan, objectives=[], script=[]),
    added(Placement, group="", waiting=False, goal=[], leader=""),
    added(Unit, called="", group="", waiting=False, goal=[], leader=""),
    added(Battle, aims=[], script=[], fired=[], cancelled=[], talks=[], verdict=None, latecomers=[]),
    added(Unit, turned=False),
    added(Battle, takings=0),
    added(Ground, looks=[], backdrop=None),
    added(Plan, tracing=None),
    added(Unit, tag=""),
    added(Battle, banners=[]),
    added(Order, assumes=[], after=""),
]
