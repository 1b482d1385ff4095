"""The lists of traits and gear, and the names in them that are unknown, partial or for later."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.character import HeldTrait
from akkad.rules.document import MOST_PIECES, MOST_TRAITS
from akkad.rules.terms import find_stat, name_key
from akkad.rules.wording import listed
from sheets.forum.reading.headings import LATER, Section
from sheets.forum.reading.inventory import Inventory
from sheets.forum.reading.listings import Listing, Names
from sheets.forum.reading.marks import Marks
from sheets.forum.reading.markup import DASHES, Line, words
from sheets.forum.reading.notes import Notes, excerpt, refusal

MOST_WORDS_IN_A_NAME = 4
MOST_OPTIONS = 6
MOST_UNKNOWN = 200
LONGEST_TEXT = 2_000
LISTS = (Section.TRAITS, Section.GEAR, Section.EQUIPPED)
_NOTHING = {"none", "nothing", "empty", "n", "a", "slot", "yet", "tbd"}
_DESCRIPTION = re.compile(rf"(?::| [{DASHES}-]++) [^\W\d]")
_ON_FOOT = re.compile(r"\W*+(?:currently )?(?:dismounted|on foot)\W*+$", re.I)
_SUM_AFTER = re.compile(r", (\d{1,9}) ?(?:au|aurums?|g)\b", re.I)
_LEVEL = re.compile(r"\W*+(?:[a-z]++ ){0,3}?(?:level|lvl?)\W{0,2}(\d{1,3}) ?(?:[^\w ]|$)", re.I)
_FIRST_ASIDE = re.compile(r" ?(?:[(\[][^()\[\]]{0,30}[)\]] ?)++|.{0,30}$")


class ListedTrait(NamedTuple):
    name: str  # with its choice
    line: Line
    level: int = 1  # from which it is held


@dataclass
class Belongings:
    names: Names
    notes: Notes
    inventory: Inventory
    dismounted: bool = False
    headings: int = 0  # how many the post has had so far
    _traits: list[ListedTrait] = field(default_factory=list)
    _latest: Gear | Trait | None = None
    _nicknames: dict[str, Gear | Trait | None] = field(default_factory=dict)
    _unknown: int = 0
    _named_as_equipped: list[Marks] = field(default_factory=list)

    def read(self, line: Line, section: Section, after_label: bool) -> bool:
        """False, with nothing taken, if the line starts like prose."""
        if section in LISTS and set(words(line.text)) <= _NOTHING and words(line.text):
            self.inventory.says_what_is_equipped |= section is Section.EQUIPPED
            return True
        is_list = after_label or (not line.bulleted and len(_DESCRIPTION.findall(line.text)) > 1)
        for index, written in enumerate(self.names.listings(line.text, section is Section.TRAITS, is_list)):
            listing = self._without_nickname(written, line, section)
            is_prose = len(words(listing.written)) > MOST_WORDS_IN_A_NAME or listing.written.endswith(
                ("!", "?")
            )
            if is_prose and not (index or after_label or listing.found or listing.is_unlisted):
                return False
            if listing.found:
                self._doubt_description(listing, listing.found.name, line)
            if section is Section.EQUIPPED:
                self.inventory.says_what_is_equipped = True
                self._named_as_equipped.append(Marks(listing, line, self.notes))
                if len(self._named_as_equipped) > MOST_PIECES:
                    raise refusal(line, f"at most {MOST_PIECES} pieces can be named as equipped.")
            else:
                self._take(listing, line, section)
        return bool(words(line.text)) or line.bulleted

    def read_description(self, line: Line) -> bool:
        """Whether the line is the book's own text on the trait or piece above it."""
        if not self._latest:
            return False
        self.notes.account.about(line, self._latest.name)
        if is_the_books := "" != name_key(self._latest.description) == name_key(line.prose[:LONGEST_TEXT]):
            self.notes.account.use(line, line.text)
        return is_the_books

    def _without_nickname(self, listing: Listing, line: Line, section: Section) -> Listing:
        if not (real := self.names.behind_nickname(listing, section is Section.TRAITS)):
            return listing
        self._nicknames[name_key(listing.written[:80])] = real.found
        self.notes.on(
            line, f"{excerpt(listing.written)} was read as {real.written}. Its own name is not kept."
        )
        return real

    def _doubt_description(self, listing: Listing, name: str, line: Line) -> None:
        if others := self.names.passed_over(listing)[:MOST_OPTIONS]:
            advice = "To list several things, put commas between them."
            self.notes.on(line, f"only {name} was taken, not {listed(others, 'or')}. {advice}")
        for phrase, near in () if self.notes.is_full else self.names.misspelt(listing):
            self.notes.on(line, f"{excerpt(phrase)} was taken as a remark on {name}. Did you mean {near}?")

    def starts_with_a_name(self, line: Line, section: Section) -> bool:
        first = next(self.names.listings(line.text[:400], section is Section.TRAITS, False), None)
        return bool(first and (first.found or first.is_unlisted))

    def is_a_family(self, line: Line) -> bool:
        """Whether the line is just a weapon without its metal."""
        return len(line.masked) < 30 and line.masked.casefold() in self.names.families

    def could_be_a_list(self, line: Line, section: Section) -> bool:
        """Whether something in it is a name, a part of one or nearly one, or it says "none"."""
        book, traits = self.names.book, section is Section.TRAITS
        return set(words(line.text)) <= _NOTHING or any(
            listing.found
            or self.names.behind_nickname(listing, traits)
            or self.names.partly_named(listing.written[:80], traits)
            or (book.traits_like if traits else book.gear_like)(listing.written[:80])
            for listing in islice(self.names.listings(line.text[:400], traits, True), MOST_OPTIONS)
        )

    def _take(self, listing: Listing, line: Line, section: Section) -> None:
        marks = Marks(listing, line, self.notes)
        if listing.is_unlisted:
            self.notes.on(
                line, f"{excerpt(listing.written)} is not in the catalogue, and was kept as written."
            )
            if section is Section.TRAITS:
                self._traits.append(ListedTrait(listing.written, line))
            else:
                self.inventory.add(listing.written, 0, 1, marks, self.headings, False)
        elif found := listing.found or self._recognise(listing, line, section):
            self._latest = found
            # A player's own account of a thing may repeat the numbers and names in the book's.
            self.notes.account.use(line, f"{listing.written} ; {found.description if listing.tail else ''}")
            if isinstance(found, Trait):
                self._take_trait(found, listing, line)
            else:
                self._take_gear(found, marks, section)
        if len(self._traits) > MOST_TRAITS or len(self.inventory.slots) > MOST_PIECES:
            raise refusal(
                line, f"a sheet holds at most {MOST_TRAITS} traits and {MOST_PIECES} pieces of gear."
            )

    def _recognise(self, listing: Listing, line: Line, section: Section) -> Gear | Trait | None:
        book, traits, written = self.names.book, section is Section.TRAITS, listing.written[:80]
        first, _, last = written.rpartition(" ")
        if (trait := book.find_trait(first)) and trait.chooses_stat and find_stat(last):
            return trait
        options = self.names.partly_named(written, traits)
        narrowed = [option for option in options if words(option.name)[0] in words(listing.tail)[:1]]
        options = narrowed or options
        if len({name_key("".join(words(option.name))) for option in options}) == 1:
            self.notes.on(line, f"{excerpt(written)} was read as {options[0].name}.")
            return options[0]
        if options:
            shown = [option.name for option in options[:MOST_OPTIONS]] + ["others"][
                : len(options) > MOST_OPTIONS
            ]
            raise refusal(line, f"{excerpt(written)} could be {listed(shown, 'or')}. Write the whole name.")
        self._unknown += 1
        if self._unknown > MOST_UNKNOWN:
            raise refusal(line, f"more than {MOST_UNKNOWN} names are unknown. Paste only the sheet.")
        near = [] if self.notes.is_full else (book.traits_like if traits else book.gear_like)(written)
        advice = f" Did you mean {listed(near, 'or')}?" if near else ""
        noun = "a known trait" if traits else "known gear"
        self.notes.on(line, f"{excerpt(written)} is not {noun}, and was left out.{advice}")
        return None

    def _take_trait(self, trait: Trait, listing: Listing, line: Line) -> None:
        choice = None
        self.dismounted |= trait.name == "Mounted" and bool(_ON_FOOT.match(listing.tail))
        if trait.chooses_stat:
            beside = words(listing.written)[-1:] + words(listing.tail.partition(" — ")[0] or listing.tail)[:1]
            choice = next(filter(None, map(find_stat, beside)), None)
            if choice is None:
                self.notes.on(line, f"{trait.name} needs a stat, as in “{trait.name} (SPD)”.")
        if not self._is_planned(listing, line):
            level = _LEVEL.match(listing.lead) or _LEVEL.match(
                re.sub(r"^ ?\(\w+\)(?= ?\()", "", listing.tail)
            )
            self._traits.append(
                ListedTrait(str(HeldTrait(trait.name, choice)), line, int(level[1]) if level else 1)
            )
            self.notes.account.use(line, level[1] if level else "")

    def _is_planned(self, listing: Listing, line: Line) -> bool:
        """As in "Celerity (later)". A level is judged apart, once the character's own is known."""
        aside = _FIRST_ASIDE.match(listing.tail)
        if planned := bool(aside and LATER.search(re.sub(r"\d", "", aside[0]))):
            self.notes.on(line, f"{excerpt(listing.written + listing.tail)} is for later, and was left out.")
        return planned

    def _take_gear(self, gear: Gear, marks: Marks, section: Section) -> None:
        listing, line = marks.listing, marks.line
        if marks.gone:
            self.notes.on(line, f"{gear.name} is marked {excerpt(marks.gone)}, and was left out.")
            return
        if self._is_planned(listing, line):
            return
        if (sum_after := _SUM_AFTER.search(listing.tail)) and int(sum_after[1]) != gear.cost:
            advice = f"If it is the purse, add a line like “Aurums: {sum_after[1]}”."
            self.notes.on(line, f"the {sum_after[1]} Aurums after {gear.name} were not counted. {advice}")
        gear, count = marks.size_and_count(gear, self.names.book)
        self.notes.account.about(line, gear.name)
        marks.doubt_remarks(gear)
        in_a_stat_block = section not in LISTS or marks.give_battle_numbers
        self.inventory.add(gear.name, gear.condition, count, marks, self.headings, in_a_stat_block)

    def traits_at(self, level: int) -> list[str]:
        for name, line, later in self._traits:
            if later > level:
                self.notes.on(line, f"{name} is for level {later}, and was left out at level {level}.")
        return [trait.name for trait in self._traits if trait.level <= level]

    def settle_equipped(self) -> None:
        """An "Equipped" line marks pieces of the inventory, and adds any that the inventory lacks."""
        slots = self.inventory.slots
        for marks in self._named_as_equipped:
            listing, before = marks.listing, len(slots)
            found = listing.found or self._nicknames.get(name_key(listing.written[:80]))
            names = {
                gear.name
                for gear in ([found] if found else self.names.partly_named(listing.written[:80], False))
            }
            if self.inventory.equip(names, marks):
                self.notes.account.use(marks.line, listing.written)
                for name in names:
                    self.notes.account.about(marks.line, name)
                for name in names & {slot.name for slot in slots}:
                    marks.doubt_remarks(self.names.book.gear[name])
                continue
            self._take(listing, marks.line, Section.GEAR)
            for slot in slots[before : before + 1]:
                slot.equipped = True
