"""One shape for everything that the compendium lists, so that one search and one template serve it all."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from akkad.rules.catalogue import Gear, RankTable, Terrain, Trait
from akkad.rules.mastery import THRESHOLDS
from akkad.rules.terms import Kind, Rank, name_key
from akkad.rules.wording import listed

NOTHING = "—"
KIND_NAMES = {
    Kind.WEAPON: "Weapons",
    Kind.ARMOR: "Armour",
    Kind.SHIELD: "Shields",
    Kind.ITEM: "Items",
    Kind.SPELL: "Spells",
}
USE_NAMES = {"attack": "Attack", "area": "Area", "heal": "Healing", "support": "Support", "status": "Status"}


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"['’]", "", text.casefold()).replace("&", " and "))


@dataclass(frozen=True)
class Article:
    name: str
    group: str
    description: str = ""
    tags: tuple[str, ...] = ()
    figures: dict[str, str] = field(default_factory=dict)
    glyph: str = ""
    is_club: bool = False  # its Might and Accuracy are starred
    formula: str = ""
    table: dict[str, list[str]] = field(default_factory=dict)  # the first row is the heading
    keywords: tuple[str, ...] = ()  # searched, never shown
    facets: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int | None] = field(default_factory=dict)  # for limits and sorting

    def is_named(self, words: list[str]) -> bool:
        return all(word in self._letters for word in words)

    def matches(self, words: list[str]) -> bool:
        """Each word is part of the name, starts a word of the text, or is another spelling of one."""
        return all(
            word in self._letters
            or any(own.startswith(word) for own in self._words)
            or name_key(word) in self._keys
            for word in words
        )

    @cached_property
    def _letters(self) -> str:
        return "".join(words_of(self.name))

    @cached_property
    def _words(self) -> set[str]:
        texts = (self.name, self.group, self.description, self.formula, self.glyph)
        return set(words_of(" ".join((*texts, *self.tags, *self.keywords))))

    @cached_property
    def _keys(self) -> set[str]:
        return {name_key(word) for word in self._words}


def _plain(number: int | None) -> str:
    return NOTHING if number is None else f"{number:,}".replace("-", "−")


def _bonus(number: int) -> str:
    return f"+{number}" if number > 0 else _plain(number)


def _gear_figures(gear: Gear) -> dict[str, str]:
    cost = {"Cost": "Not sold" if gear.cost is None else _plain(gear.cost)}
    if gear.kind is Kind.ITEM:
        return {"Uses": _plain(gear.condition)} | cost
    bulk = {"Weight": _plain(gear.weight), "Condition": _plain(gear.condition)}
    if gear.is_worn:
        return {"DEF": _plain(gear.defense)} | bulk | cost
    star = "*" if gear.as_melee else ""
    blow = {"Might": _plain(gear.might) + star, "Accuracy": _plain(gear.accuracy) + star}
    return blow | {"Range": gear.range_text} | bulk | cost


def _gear_tags(gear: Gear) -> tuple[str, ...]:
    if gear.kind is not Kind.SPELL:
        return (f"Rank {gear.rank}",) if gear.rank else ()
    if gear.xp is None:
        return (USE_NAMES[gear.use],)
    return USE_NAMES[gear.use], f"{gear.xp} base XP" if gear.use == "heal" else f"{gear.xp} XP"


def gear_entry(gear: Gear) -> Article:
    return Article(
        name=gear.name,
        group=gear.mastery.label if gear.mastery else KIND_NAMES[gear.kind],
        description=gear.description,
        tags=_gear_tags(gear),
        figures=_gear_figures(gear),
        glyph=gear.glyph,
        is_club=gear.as_melee,
        keywords=(gear.kind, *gear.aliases),
        facets={"kind": gear.kind, "mastery": gear.mastery or "", "use": gear.use},
        numbers={
            "cost": gear.cost,
            "rank": gear.rank.step if gear.rank else 0,
            "might": None if gear.as_melee else gear.might,
            "accuracy": None if gear.as_melee else gear.accuracy,
            "weight": gear.weight,
            "condition": gear.condition,
            "defense": gear.defense,
        },
    )


def trait_entry(trait: Trait) -> Article:
    tags = {
        f"Needs {listed(trait.requires_one_of, 'or')}": bool(trait.requires_one_of),
        "Choose a stat": trait.chooses_stat,
        "Cannot be swapped out": trait.permanent,
    }
    return Article(
        name=trait.name,
        group=f"{trait.section.title()} traits",
        description=trait.description,
        tags=tuple(tag for tag, applies in tags.items() if applies),
        keywords=trait.aliases,
        facets={"section": trait.section},
    )


def terrain_entry(terrain: Terrain) -> Article:
    return Article(
        name=terrain.name,
        group="Terrain",
        description=terrain.description,
        figures={
            "DEF": _bonus(terrain.defense),
            "AVO": _bonus(terrain.avoidance),
            "Heals": f"{terrain.heal}%",
            "MVT cost": _plain(terrain.move),
            "Mounted": _plain(terrain.move_mounted),
        },
        numbers={
            "defense": terrain.defense,
            "avoidance": terrain.avoidance,
            "heal": terrain.heal,
            "move": terrain.move,
        },
    )


def rank_entry(table: RankTable) -> Article:
    return Article(
        name=table.mastery.label,
        group="Rank tables",
        description=table.description,
        tags=(f"Beats {table.beats.label}",) if table.beats else (),
        table={
            "Rank": list(Rank),
            "Hit": [_bonus(table.accuracy[rank]) for rank in Rank],
            "Damage": [_bonus(table.might[rank]) for rank in Rank],
            "XP to rise": [_plain(THRESHOLDS.get(rank)) for rank in Rank],
        },
        keywords=("mastery", "proficiency"),
    )
