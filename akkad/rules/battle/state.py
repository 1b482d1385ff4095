"""A battle at one moment. It is all plain data, so each step can be stored and brought back."""

from dataclasses import dataclass, field
from typing import Any, Literal

from akkad.rules.battle.ground import Ground, Patch
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.regions import Region, region, spot
from akkad.rules.battle.roster import Roster, billing
from akkad.rules.battle.scenario.progress import Aim, Talk, Verdict
from akkad.rules.battle.scenario.vocabulary import Cue, spelling_key
from akkad.rules.battle.sides import COMPANY, Faction, friends_of, side_names
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import Piece
from akkad.rules.combat.fighter import Fighter
from akkad.rules.frozen import kept_while, replace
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
    tag: str = ""  # the letters on its token, from when the company first sees it

    @kept_while("fighter")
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
        return trait in self.fighter.character.trait_names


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
    banners: tuple[str, ...] = ()  # the factions that the company has seen, in order: each has its own token

    @kept_while("units")
    def by_id(self) -> dict[str, Unit]:
        return {unit.fighter.id: unit for unit in self.units}

    @kept_while("units")
    def standing(self) -> dict[Tile, Unit]:
        """Every unit on the map, by its tile."""
        return {unit.tile: unit for unit in self.units if unit.presence == "standing"}

    @kept_while("units", "factions")
    def held(self) -> dict[str, Region]:
        """The tiles that each side stands on."""
        held = dict.fromkeys(self.sides, 0)
        for tile, unit in self.standing.items():
            if unit.side in held:
                held[unit.side] |= spot(tile)
        return held

    def held_against(self, side: str) -> Region:
        """The tiles that its foes stand on."""
        friends, area = self.friends(side), 0
        for other, held in self.held.items():
            if other not in friends:
                area |= held
        return area

    @kept_while("units", "ground", "zones", "factions")
    def reaches(self) -> dict[tuple[object, ...], Any]:
        """For `movement.reach`, which is asked the same for an order, its fallback and its wording."""
        return {}

    @kept_while("units")
    def has_captives(self) -> bool:
        return any(unit.fighter.statuses and unit.fighter.under("held") for unit in self.units)

    @kept_while("zones")
    def barred(self) -> Region:
        return region(zone.centre for zone in self.zones if zone.kind == "barrier")

    @kept_while("zones")
    def darkened(self) -> bool:
        return any(zone.kind == "darkness" for zone in self.zones)

    @kept_while("units")
    def _roster(self) -> Roster:
        return Roster(self.units)

    @property
    def regroupers(self) -> list[Unit]:
        bearers = self.bearers("Regroup")
        return bearers and [unit for unit in bearers if not unit.stirred]

    def bearers(self, trait: str) -> list[Unit]:
        """Those standing who have it."""
        places = self._roster.by_trait.get(trait)
        return [unit for at in places if (unit := self.units[at]).presence == "standing"] if places else []

    @property
    def has_unmet(self) -> bool:
        """Whether a unit on the map lacks its name or its tag, or a faction its banner."""
        roster = self._roster
        return roster.has_unmet or not roster.factions.issubset(self.banners)

    def has_the_cast_of(self, earlier: "Battle") -> bool:
        """If so, nobody has come, gone or changed side since. If not, someone may have."""
        return self._roster is earlier._roster

    @kept_while("factions")
    def sides(self) -> tuple[str, ...]:
        return side_names(self.factions)

    @kept_while("factions")
    def _friends(self) -> dict[str, frozenset[str]]:
        return {side: friends_of(side, self.factions) for side in self.sides}

    @property
    def yet_to_act(self) -> list[Unit]:
        if self.verdict:
            return []
        return [unit for unit in self.standing.values() if unit.side == self.phase and not unit.done]

    def unit(self, unit_id: str) -> Unit:
        if unit_id not in self.by_id:
            raise Refusal("That unit is not in this battle, or is out of sight.")
        return self.by_id[unit_id]

    def named(self, name: str) -> Unit | None:
        """The unit that a scenario means by a name."""
        place = self._roster.by_name.get(spelling_key(name)) if name else None
        return None if place is None else self.units[place]

    def friends(self, side: str) -> frozenset[str]:
        return self._friends.get(side) or friends_of(side, self.factions)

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
        return bool(self.barred & spot(tile))

    def with_unit(self, changed: Unit) -> "Battle":
        """The indexes that the change leaves true are handed on, which is most of them, most of the time."""
        roster, units = self._roster, list(self.units)
        if (place := roster.by_id.get(unit_id := changed.fighter.id)) is None:
            return self
        old, units[place] = units[place], changed
        battle = replace(self, units=tuple(units))
        known, handed = vars(self), vars(battle)
        handed["by_id"] = self.by_id | {unit_id: changed}
        if billing(old) == billing(changed):
            handed["_roster"] = roster
        if known.get("has_captives") is False and not changed.fighter.under("held"):
            handed["has_captives"] = False
        if "held" in known and old.side == changed.side and old.presence == changed.presence == "standing":
            held = self.held
            if old.tile == changed.tile:
                handed["held"] = held
                if "standing" in known and self.standing[old.tile] is old:
                    handed["standing"] = self.standing | {old.tile: changed}
            else:
                taken, landing = sum(held.values()), spot(changed.tile)
                if landing & ~taken and taken.bit_count() == roster.standing:  # nobody shares a tile
                    handed["held"] = held | {old.side: held[old.side] ^ spot(old.tile) | landing}
        return battle

    def with_sums_shared(self) -> "Battle":
        """Itself. Foes of one kind now work out each number once between them."""
        first: dict[str, Fighter] = {}
        for unit in self.units:
            if unit.kind:
                unit.fighter.recalling(first.setdefault(unit.kind, unit.fighter))
        return self

    def rested(self) -> "Battle":
        """With every unit free to act again."""
        units = [
            replace(unit, done=False, stirred=False, extra_turns=0)
            if unit.done or unit.stirred or unit.extra_turns
            else unit
            for unit in self.units
        ]
        battle = replace(self, units=tuple(units))
        vars(battle)["_roster"] = self._roster
        return battle
