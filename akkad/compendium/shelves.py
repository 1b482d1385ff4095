"""The compendium's pages: what each lists, and how it can be narrowed and sorted."""

from dataclasses import dataclass

from akkad.compendium.entries import Article, gear_entry, rank_entry, terrain_entry, trait_entry
from akkad.compendium.formulas import FORMULAS
from akkad.rules.catalogue import GEAR, RANK_TABLES, TERRAINS, TRAITS


@dataclass(frozen=True)
class Shelf:
    key: str
    title: str
    blurb: str
    entries: tuple[Article, ...]
    filters: tuple[str, ...] = ()
    sorts: tuple[str, ...] = ()
    note: str = ""

    @property
    def route(self) -> str:
        return f"compendium:{self.key}"


_GEAR = tuple(map(gear_entry, GEAR))

SHELVES = (
    Shelf(
        "gear",
        "Gear",
        "Every weapon, armour, shield, item and spell, with its price in Aurums.",
        _GEAR,
        filters=("kind", "mastery", "rank", "cost"),
        sorts=("name", "cost", "might", "accuracy", "defense", "weight", "condition"),
    ),
    Shelf(
        "spells",
        "Spells",
        "Theurgy and Mysticism, sign by sign. Any rank in a school casts all of its spells.",
        tuple(entry for entry in _GEAR if entry.glyph),
        filters=("school", "use", "cost"),
        sorts=("name", "cost", "might", "accuracy", "weight", "condition"),
    ),
    Shelf(
        "traits",
        "Traits",
        "Start with any two, and add a utility trait at every fifth level.",
        tuple(map(trait_entry, TRAITS)),
        filters=("section",),
        sorts=("name",),
    ),
    Shelf(
        "terrain",
        "Terrain",
        "What each tile gives the unit on it, and what it costs to enter.",
        tuple(map(terrain_entry, TERRAINS.values())),
        sorts=("name", "defense", "avoidance", "heal", "move"),
        note="A dash means that the tile cannot be entered that way.",
    ),
    Shelf(
        "ranks",
        "Ranks",
        "What your rank adds to each strike, and the weapon XP that raises it.",
        tuple(map(rank_entry, RANK_TABLES.values())),
    ),
    Shelf(
        "formulas",
        "Formulas",
        "The arithmetic of creation, combat, experience and money.",
        FORMULAS,
        note="Each fraction is rounded down before it is added, unless it says otherwise.",
    ),
)

EVERYTHING = Shelf(
    "index",
    "Compendium",
    "All the gear, spells, traits and sums of The Dweomer of Akkad.",
    tuple(entry for shelf in SHELVES if shelf.key != "spells" for entry in shelf.entries),
)
