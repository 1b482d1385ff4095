"""What a missing field means in version 1, which left the defaults out of battles, events and orders.

These never change, whatever the classes come to say.
"""

from akkad.rules.battle.events import Glimpse, Record
from akkad.rules.battle.ground import Cache, Ground, Mine, Obstacle, Patch
from akkad.rules.battle.orders import Action, Order
from akkad.rules.battle.sides import Faction
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.character import Character, HeldTrait, LevelUp, Piece
from akkad.rules.combat.fighter import Fighter, Flags, NaturalWeapon
from akkad.rules.combat.status import Status
from akkad.stored.upgrading import added

FIRST_DEFAULTS = [
    added(
        Battle,
        key="battle",
        objective="",
        factions=[],
        fog=None,
        round=1,
        phase="Company",
        zones=[],
        omens=[],
        memories=[],
        set_rolls={},
        chest=0,
        spoils=[],
        pieces_found=0,
    ),
    added(Ground, obstacles=[], caches=[], mines=[], roofs=[], unbreakable=[]),
    added(Obstacle, door=False, vit=20, sealed=False),
    added(Cache, kind="chest", gear=[], aurums=0, sealed=False, opened=False),
    added(Mine, side="Opposition", layer=""),
    added(
        Unit,
        presence="standing",
        stance=None,
        kind="",
        arrives=1,
        passenger="",
        done=False,
        stirred=False,
        masked=False,
    ),
    added(
        Fighter,
        flags={
            "earns_xp": True,
            "exp_rate": "1",
            "defense": 0,
            "monster": False,
            "flier": False,
            "swimmer": False,
            "boss": False,
            "hidden": False,
            "drops": [],
            "natural_weapon": None,
        },
        statuses=[],
    ),
    added(
        Character,
        ranks={},
        traits=[],
        gear=[],
        level=1,
        xp=0,
        weapon_xp={},
        aurums=0,
        dismounted=False,
        level_ups=[],
        schools_by_trait=[],
        picks_made=[],
        swaps_made=[],
        perks_used={},
        tomes={},
    ),
    added(HeldTrait, choice=None),
    added(Piece, equipped=False, paid=None, permitted=False),
    added(LevelUp, rerolls=0),
    added(
        Flags,
        earns_xp=True,
        exp_rate="1",
        defense=0,
        monster=False,
        flier=False,
        swimmer=False,
        boss=False,
        hidden=False,
        drops=[],
        natural_weapon=None,
    ),
    added(NaturalWeapon, crit=0, farthest=1),
    added(
        Status,
        modifiers={},
        effect=None,
        amount=0,
        turns=None,
        fades=False,
        until_phase=False,
        fresh=True,
        harmful=False,
        from_trait=False,
        source="",
    ),
    added(Faction, allies=[]),
    added(Patch, obstacle=None, cache=None),
    added(Record, arithmetic=[], units=[], tiles=[], dice=[], glimpses={}),
    added(Glimpse, text="", units=[], tiles=[]),
    added(Order, actions=[], fallback=[]),
    added(Action, piece="", picks=[]),
]
