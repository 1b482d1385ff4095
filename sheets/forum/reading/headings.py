"""The headings and labels by which people divide a sheet."""

import re
from enum import Enum, auto

from akkad.rules.terms import name_key
from sheets.forum.reading.markup import DASHES, Line, words


class Section(Enum):
    OPEN = auto()
    NAME = auto()
    TITLE = auto()
    STORY = auto()
    STATS = auto()
    GROWTHS = auto()
    RANKS = auto()
    WEAPON_XP = auto()
    TRAITS = auto()
    GEAR = auto()
    EQUIPPED = auto()
    RIDING = auto()
    DERIVED = auto()
    PLANS = auto()


_NAMES = {
    Section.NAME: "name, full name",
    Section.TITLE: "title, epithet",
    Section.STORY: "biography, bio, background, backstory, history, personality, appearance, description",
    Section.STATS: "stats, statistics, attributes, bases, stat block, stat spread, stat value, stat total",
    Section.GROWTHS: "growths, growth rates, stat growths, stat growth rates",
    Section.RANKS: "masteries, ranks, proficiencies, weapon masteries, weapon ranks, weapon levels, "
    "weapon proficiencies, weapon skills, magic ranks, magic masteries, mastery ranks, melee, martial",
    Section.WEAPON_XP: "weapon xp, weapon exp, weapon experience, wexp, wxp",
    Section.TRAITS: "traits, skills, abilities, perks, feats, utility traits, battle traits, combat traits",
    Section.GEAR: "equipment, inventory, inv, gear, items, weapons, spells, tomes, armor, belongings, "
    "loadout, possessions, pack, bag, kit, consumables, carrying, magic, shield, slot",
    Section.EQUIPPED: "equipped, equipped weapon, equipped armor, equipped spell, equipped gear, wielding, "
    "wearing, worn, held",
    Section.RIDING: "dismounted",
    Section.DERIVED: "in battle, derived, derived stats, combat stats, battle stats, tot, total, totals, "
    "weapon stats, stat card, total cost, total spent, total growths, spent",
}
_SECTIONS = {name_key(name): section for section, names in _NAMES.items() for name in names.split(",")}
_FILLER = set(
    words("base starting current currently character s my her his their the known picks chosen list")
)
_COLUMNS = {"value", "score", "base", "condition", "cond", "uses", "cost", "price", "notes", "slot", "effect"}
_LABELLED = re.compile(
    rf"(?P<label>[^:：=|(\[{DASHES}-]{{1,40}}+)(?:[(\[][^()\[\]]{{0,40}}+[)\]])? ?"
    rf"(?:(?::-(?= )|[:：]|=++|\||[{DASHES}-]++>?)(?P<value>.*)|$)"
)
_PLANS = r"planned|future|later|eventually|upcoming|wish ?list|promotion|promoted"
LATER = re.compile(rf"\b(?:{_PLANS}|(?:at|by|on) (?:level|lvl?)\.? ?\d)", re.I)
_ORNAMENT = re.compile(r"[^\w\ud800-\udfff]*+")


def section_named(label: str) -> Section | None:
    named = [word for word in words(label) if word not in _FILLER]
    present = [word for word in named if not re.fullmatch(_PLANS, word)]
    section = _SECTIONS.get(name_key(" ".join(present)))
    return Section.PLANS if present != named and section else section


def heading(line: Line) -> tuple[Section, Line] | None:
    """The section that the line opens, and whatever follows its label."""
    if section := _joint_heading(line.text):
        return section, line.holding("")
    found = _LABELLED.match(_ORNAMENT.sub("", line.masked, count=1))
    if not found or not (section := section_named(found["label"])):
        return None
    # "Skill 6" and "Skill: 6" are the stat, whatever "Skills" heads.
    if name_key("".join(words(found["label"]))) == "skill" and not _lists_skills(found):
        return None
    if re.search(r"\d", found["label"]) and section not in (Section.TRAITS, Section.GEAR, Section.DERIVED):
        return None
    return section, line.holding(found["value"] or "")


def bare_label(line: Line) -> tuple[Section, Line] | None:
    """A label of one word with no sign after it, as typed on a phone: "traits miracle"."""
    label, _, rest = line.masked.partition(" ")
    section = section_named(label[:20])
    return (section, line.holding(rest)) if section and rest else None


def _lists_skills(found: re.Match[str]) -> bool:
    return "skills" in words(found["label"]) and not re.match(r"\W*\d", found["value"] or "")


def _joint_heading(text: str) -> Section | None:
    """Such as "Stats & Growths", or the header of a table."""
    if len(text) > 80 or re.search(r"[\d:]", text):
        return None
    parts = [part for part in re.split(r"[|/&+,]|\band\b", text, flags=re.I) if words(part)]
    named = [section_named(part) for part in parts if not set(words(part)) <= _COLUMNS]
    sections = [section for section in named if section and section is not Section.NAME]
    return sections[0] if len(parts) > 1 and sections and None not in named else None
