"""A battle at one moment. It is all plain data, so each step can be stored and brought back."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from akkad.rules.battle.ground import Ground, Patch
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.regions import Region, region
from akkad.rules.battle.scenario.progress import Aim, Talk, Verdict
from akkad.rules.battle.scenario.vocabulary import Cue, spelling_key
from akkad.rules.battle.sides import COMPANY, Faction, friends_of, side_names
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import Piece
from akkad.rules.combat.fighter import Fighter
from akkad.rules.refusal import Refusal

DARKNESS_RADIUS = 2
# One that has escaped did so by the Escape command. One that has left fled, or was sent off by an event.
Presence = Literal["standing", "carried", "awaited", "fallen", "escaped", "left"]


@dataclass(frozen=True)
class Unit:
    fighter: Fighter
    side: str
    tile: Tile  # off the map, it is where the unit fell, will arrive, or is being carried
    presence: Presence = "standing"
    stance: Stance | None = None  # None for a player's character
    kind: str = ""  # its name in the bestiary
    arrives: int = 1
    passenger: str = ""
    done: bool = False  # it has had its turn in this phase
    stirred: bool = False  # it has moved or attacked in this phase
    masked: bool = False  # only in a side's view: its numbers are stand-ins, and its VIT a rough percentage
    unmet: str = ""  # until the company first sees it, the name that it will then go by, less its letter
    extra_turns: int = 0  # that the GM has given it in this phase; each has dice of its own
    called: str = ""  # the name by which the scenario knows it; a character goes by its own
    group: str = ""
    waiting: bool = False  # it is awaited until an event calls its group, whatever the round
    goal: tuple[Tile, ...] = ()  # where it is to flee or go
    leader: str = ""  # the name of the unit that it follows, for `Battle.named`; none for the company
    turned: bool = False  # it has changed side

    @property
    def id(self) -> str:
        return self.fighter.id

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def is_character(self) -> bool:
        return not self.kind

    @property
    def is_present(self) -> bool:
        return self.presence in ("standing", "carried")

    @property
    def is_in_play(self) -> bool:
        """On the map, or due by round."""
        return self.is_present or (self.presence == "awaited" and not self.waiting)

    @property
    def is_gone(self) -> bool:
        """Alive, and off the map for good."""
        return self.presence in ("escaped", "left")

    def has(self, trait: str) -> bool:
        return self.fighter.character.has(trait)


@dataclass(frozen=True)
class Zone:
    """A Radiant Glyph, a Shade Glyph or an Illumination."""

    kind: Literal["barrier", "darkness", "light"]
    centre: Tile
    side: str
    turns: int  # counted down as its side's phase starts; a light's radius is the same number

    @property
    def tiles(self) -> list[Tile]:
        """Some may be off the map."""
        if self.kind == "light":
            return list(self.centre.within(self.turns))
        return self.centre.square(DARKNESS_RADIUS if self.kind == "darkness" else 0)


@dataclass(frozen=True)
class Omen:
    """What an Oracle showed. It lapses when its side's next phase ends."""

    attacker: str
    target: str
    roll: str  # such as "strike 1/hit"
    dice: tuple[int, ...]
    side: str
    round: int


@dataclass(frozen=True)
class Memory:
    """How a side takes a tile to be, because it changed out of that side's sight."""

    side: str
    patch: Patch


@dataclass(frozen=True)
class Sighting:
    """Where a side last saw a foe."""

    side: str
    unit: str
    tile: Tile


@dataclass(frozen=True)
class Battle:
    ground: Ground
    units: tuple[Unit, ...]
    key: str = "battle"  # makes the ids of the pieces found here differ from those of any other battle
    objective: str = ""
    factions: tuple[Faction, ...] = ()
    fog: int | None = None
    round: int = 1
    phase: str = COMPANY  # the side whose phase it is
    zones: tuple[Zone, ...] = ()
    omens: tuple[Omen, ...] = ()
    memories: tuple[Memory, ...] = ()
    set_rolls: dict[str, int] = field(default_factory=dict)  # by purpose, as the GM has set them
    chest: int = 0  # the company's Aurums, for Proper Incentive
    spoils: tuple[Piece, ...] = ()  # loot that nobody had room for
    pieces_found: int = 0
    format: Literal[1] = 1
    salt: str = ""  # hides what the ids of unseen units are made from; a battle begun in 0.1.0 has none
    deployment: tuple[Tile, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    aims: tuple[Aim, ...] = ()
    script: tuple[Cue, ...] = ()  # the same from first to last
    fired: tuple[int, ...] = ()  # places in the script, in the order of firing
    cancelled: tuple[int, ...] = ()
    talks: tuple[Talk, ...] = ()  # only in a side's view, which has no script to tell them from
    verdict: Verdict | None = None  # while there is one, nobody can act
    latecomers: tuple[Fighter, ...] = ()  # characters who entered after the start, as they came
    takings: int = 0  # Aurums won for the store

    @cached_property
    def by_id(self) -> dict[str, Unit]:
        return {unit.fighter.id: unit for unit in self.units}

    @cached_property
    def standing(self) -> dict[Tile, Unit]:
        """Every unit on the map, by its tile."""
        return {unit.tile: unit for unit in self.units if unit.presence == "standing"}

    @cached_property
    def held(self) -> dict[str, Region]:
        """The tiles that each side stands on."""
        standing = self.standing.items()
        return {side: region(tile for tile, unit in standing if unit.side == side) for side in self.sides}

    @cached_property
    def regroupers(self) -> list[Unit]:
        return [unit for unit in self.standing.values() if not unit.stirred and unit.has("Regroup")]

    @property
    def sides(self) -> tuple[str, ...]:
        return side_names(self.factions)

    @property
    def yet_to_act(self) -> list[Unit]:
        if self.verdict:
            return []
        return [unit for unit in self.standing.values() if unit.side == self.phase and not unit.done]

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.by_id:
            raise Refusal("That unit is not in this battle, or is out of sight.")
        return self.by_id[unit_id]

    @cached_property
    def _by_name(self) -> dict[str, Unit]:
        names = {spelling_key(unit.name): unit for unit in self.units if not unit.unmet}
        names |= {spelling_key(unit.name): unit for unit in self.units if unit.is_character}
        return names | {spelling_key(unit.called): unit for unit in self.units if unit.called}

    def named(self, name: str) -> Unit | None:
        """The unit that a scenario means by a name."""
        return self._by_name.get(spelling_key(name)) if name else None

    def friends(self, side: str) -> frozenset[str]:
        return friends_of(side, self.factions)

    def are_hostile(self, one: Unit, other: Unit) -> bool:
        return other.side not in self.friends(one.side)

    def are_foes(self, one_id: str, other_id: str) -> bool:
        return self.are_hostile(self.unit(one_id), self.unit(other_id))

    def foes(self, side: str) -> list[Unit]:
        friends = self.friends(side)
        return [unit for unit in self.standing.values() if unit.side not in friends]

    def allies(self, unit: Unit) -> list[Unit]:
        """Those on the map, without the unit itself."""
        friends, own = self.friends(unit.side), unit.id
        return [other for other in self.standing.values() if other.side in friends and other.id != own]

    def beside(self, tile: Tile) -> list[Unit]:
        return [self.standing[other] for other in tile.neighbours if other in self.standing]

    def allies_beside(self, unit: Unit) -> list[Unit]:
        return [other for other in self.beside(unit.tile) if not self.are_hostile(unit, other)]

    def is_barred(self, tile: Tile) -> bool:
        return any(zone.kind == "barrier" and zone.centre == tile for zone in self.zones)

    def with_unit(self, changed: Unit) -> "Battle":
        own = changed.id
        return replace(
            self, units=tuple([changed if unit.fighter.id == own else unit for unit in self.units])
        )
