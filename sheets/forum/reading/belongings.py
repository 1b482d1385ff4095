"""Traits and gear, with the wear, size and choices that are written beside them."""

import re
from dataclasses import dataclass, field, replace

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.character import Character, HeldTrait
from akkad.rules.document import HIGHEST_NUMBER, MOST_PIECES, MOST_TRAITS, PieceDocument
from akkad.rules.equipment import carried, loadout
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, find_stat, name_key
from akkad.rules.wording import listed
from sheets.forum.reading.entries import Entry, Names
from sheets.forum.reading.headings import Section
from sheets.forum.reading.markup import DASHES, Line, words
from sheets.forum.reading.notes import Notes, excerpt, refusal

MOST_WORDS_IN_A_NAME = 4
MOST_OPTIONS = 6
MOST_UNKNOWN = 200
LISTS = (Section.TRAITS, Section.GEAR, Section.EQUIPPED)
_NOTHING = {"none", "nothing", "empty", "n", "a", "slot", "yet", "tbd"}
_EQUIPPED = re.compile(r"(?<!not )\b(?:equipped|worn|wielded|eq)\b")
_LETTER_E = re.compile(r"[(\[]e[)\]]", re.I)
_PUT_AWAY = re.compile(r"\b(?:not |un)equipped")
_DESCRIPTION = re.compile(rf"(?::| [{DASHES}-]++) [^\W\d]")
_ON_FOOT = re.compile(r"\W*+(?:currently )?(?:dismounted|on foot)\W*+$", re.I)
_GONE = re.compile(
    r"[\W\d]*+(sold|lost|dropped|discarded|given away|used up|stored|in storage)"
    r"(?: (?:for|in|to|at) [^.,;]{1,20})?\W*+$",
    re.I,
)
_SUM_AFTER = re.compile(r", (\d{1,9}) ?(?:au|aurums?|g)\b", re.I)
_FRACTION = re.compile(r"(?<![\d/])(\d{1,9}) ?/ ?(\d{1,9})(?![\d/])")
_TIMES = re.compile(r"[x×] ?(\d{1,9})\b|\b(\d{1,9}) ?[x×]")
_USES = re.compile(r"^(\d{1,9})$|\b(\d{1,9}) (?:uses?|left)\b")


@dataclass
class Belongings:
    names: Names
    notes: Notes
    traits: list[str] = field(default_factory=list)
    gear: list[PieceDocument] = field(default_factory=list)
    marks_equipped: bool = False
    put_away: set[int] = field(default_factory=set)  # slots, from 0, marked as not equipped
    dismounted: bool = False
    _unknown: int = 0
    _named_as_equipped: list[tuple[Entry, Line]] = field(default_factory=list)

    def read(self, line: Line, section: Section, after_label: bool) -> bool:
        """False, with nothing taken, if the line starts like prose."""
        if section in LISTS and set(words(line.text)) <= _NOTHING and words(line.text):
            self.marks_equipped |= section is Section.EQUIPPED
            return True
        is_list = after_label or (not line.bulleted and len(_DESCRIPTION.findall(line.text)) > 1)
        entries = self.names.entries(line.text, section is Section.TRAITS, is_list)
        for index, entry in enumerate(entries):
            is_prose = len(words(entry.written)) > MOST_WORDS_IN_A_NAME or entry.written.endswith(("!", "?"))
            if is_prose and not (index or after_label or entry.found or entry.is_unlisted):
                return False
            if entry.found:
                self._doubt_description(entry, entry.found.name, line)
            if section is Section.EQUIPPED:
                self.marks_equipped = True
                self._named_as_equipped.append((entry, line))
                if len(self._named_as_equipped) > MOST_PIECES:
                    raise refusal(line, f"at most {MOST_PIECES} pieces can be named as equipped.")
            else:
                self._take(entry, line, section)
        return bool(words(line.text)) or line.bulleted

    def _doubt_description(self, entry: Entry, name: str, line: Line) -> None:
        if others := self.names.passed_over(entry)[:MOST_OPTIONS]:
            advice = "To list several things, put commas between them."
            self.notes.on(line, f"only {name} was taken, not {listed(others, 'or')}. {advice}")
        for phrase, near in () if self.notes.is_full else self.names.misspelt(entry):
            self.notes.on(line, f"{excerpt(phrase)} was taken as a remark on {name}. Did you mean {near}?")

    def starts_with_a_name(self, line: Line, section: Section) -> bool:
        first = next(self.names.entries(line.text[:400], section is Section.TRAITS, False), None)
        return bool(first and (first.found or first.is_unlisted))

    def is_a_family(self, line: Line) -> bool:
        """Whether the line is just a weapon without its metal."""
        return len(line.masked) < 30 and line.masked.casefold() in self.names.families

    def _take(self, entry: Entry, line: Line, section: Section) -> None:
        if entry.is_unlisted:
            self.notes.on(line, f"{excerpt(entry.written)} is not in the catalogue, and was kept as written.")
            if section is Section.TRAITS:
                self.traits.append(entry.written)
            else:
                self._add(entry.written, 0, entry, line)
        elif isinstance(found := entry.found or self._recognise(entry, line, section), Trait):
            self._take_trait(found, entry, line)
        elif found:
            self._take_gear(found, entry, line)
        if len(self.traits) > MOST_TRAITS or len(self.gear) > MOST_PIECES:
            raise refusal(
                line, f"a sheet holds at most {MOST_TRAITS} traits and {MOST_PIECES} pieces of gear."
            )

    def _recognise(self, entry: Entry, line: Line, section: Section) -> Gear | Trait | None:
        book, traits, written = self.names.book, section is Section.TRAITS, entry.written[:80]
        first, _, last = written.rpartition(" ")
        if (trait := book.find_trait(first)) and trait.chooses_stat and find_stat(last):
            return trait
        options = self.names.partly_named(written, traits)
        narrowed = [option for option in options if words(option.name)[0] in words(entry.tail)[:1]]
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

    def _take_trait(self, trait: Trait, entry: Entry, line: Line) -> None:
        choice = None
        self.dismounted |= trait.name == "Mounted" and bool(_ON_FOOT.match(entry.tail))
        if trait.chooses_stat:
            beside = words(entry.written)[-1:] + words(entry.tail.partition(" — ")[0] or entry.tail)[:1]
            choice = next(filter(None, map(find_stat, beside)), None)
            if choice is None:
                self.notes.on(line, f"{trait.name} needs a stat, as in “{trait.name} (SPD)”.")
        self.traits.append(str(HeldTrait(trait.name, choice)))

    def _take_gear(self, gear: Gear, entry: Entry, line: Line) -> None:
        if gone := _GONE.match(entry.tail):
            self.notes.on(line, f"{gear.name} is marked {excerpt(gone[1].lower())}, and was left out.")
            return
        if (sum_after := _SUM_AFTER.search(entry.tail)) and int(sum_after[1]) != gear.cost:
            advice = f"If it is the purse, add a line like “Aurums: {sum_after[1]}”."
            self.notes.on(line, f"the {sum_after[1]} Aurums after {gear.name} were not counted. {advice}")
        marks = ", ".join(entry.marks)
        times = _number(_TIMES.search(marks))
        sizes = self._sizes(gear) if not re.search(r"\d", entry.written) else {}
        if len(sizes) > 1:
            fraction = _FRACTION.search(marks)
            uses = next(filter(None, (_number(_USES.search(mark)) for mark in entry.marks)), None)
            wanted = int(fraction[2]) if fraction else uses or (times if times in sizes else None)
            gear = next((size for most, size in sizes.items() if most >= (wanted or 0)), sizes[max(sizes)])
            if not fraction and uses not in sizes:
                reason = "" if wanted else ", the smallest size"
                self.notes.on(line, f"{excerpt(entry.written + entry.tail)} was read as {gear.name}{reason}.")
            times = None if wanted == times else times
        for _ in range(min((times or 1) * entry.count, MOST_PIECES + 1) or 1):
            self._add(gear.name, gear.condition, entry, line)

    def _sizes(self, gear: Gear) -> dict[int, Gear]:
        if gear.kind is not Kind.ITEM or not gear.family:
            return {}
        family = [other for other in self.names.book.gear.values() if other.family == gear.family]
        return {size.condition: size for size in sorted(family, key=lambda size: size.condition)}

    def _add(self, name: str, full: int, entry: Entry, line: Line) -> None:
        equipped = any(map(_EQUIPPED.search, entry.marks))
        if not equipped and _LETTER_E.search(entry.tail):
            self.notes.on(line, f"the “E” beside {name} was read as “equipped”, not as its rank.")
            equipped = True
        if any(map(_PUT_AWAY.search, entry.marks)):
            self.put_away.add(len(self.gear))
        self.marks_equipped |= equipped
        condition = self._condition(name, full, entry, line)
        if condition > HIGHEST_NUMBER:
            raise refusal(line, f"a condition can be at most {HIGHEST_NUMBER}.")
        if condition > full > 0:
            self.notes.on(line, f"{name} is at {condition}, though a new one has only {full}.")
        self.gear.append(PieceDocument(name=name, equipped=equipped, condition=condition))

    def _condition(self, name: str, full: int, entry: Entry, line: Line) -> int:
        if fraction := _FRACTION.search(", ".join(entry.marks)):
            if int(fraction[2]) != full:
                self.notes.on(line, f"a new {name} has {full}, not {fraction[2]}.")
            return int(fraction[1])
        for left, most in _FRACTION.findall(entry.tail):
            if int(most) == full:
                return int(left)
        # Of several bare numbers, as in a table of might and accuracy, none is known to be the wear.
        marks = entry.marks
        if sum(mark.isdigit() for mark in marks) > 1:
            self.notes.on(line, f"the bare numbers beside {name} were not read. Write wear like “7/{full}”.")
            marks = [mark for mark in marks if not mark.isdigit()]
        for mark in marks:
            uses = _number(_USES.search(mark))
            if mark == "broken":
                return 0
            if uses is not None and uses <= full:
                if mark.isdigit() and uses < full:
                    self.notes.on(line, f"{uses} was read as what is left of {name}, out of {full}.")
                return uses
        return full

    def settle_equipped(self) -> None:
        """An "Equipped" line marks pieces of the inventory, and adds any that the inventory lacks."""
        for entry, line in self._named_as_equipped:
            before = len(self.gear)
            named = [entry.found] if entry.found else self.names.partly_named(entry.written[:80], False)
            kin = {gear.name for gear in named}
            held = [piece for piece in self.gear if piece.name in kin]
            if len({piece.name for piece in held}) == 1:
                held[0].equipped = True
                continue
            self._take(entry, line, Section.GEAR)
            for piece in self.gear[before : before + 1]:
                piece.equipped = True


def _number(found: re.Match[str] | None) -> int | None:
    return int(found[1] or found[2]) if found else None


def first_usable(character: Character, book: Rulebook, put_away: set[int]) -> list[int]:
    """The slots, from 0, of the first usable weapon or spell and the first usable armour or shield."""
    chosen = []
    for kinds in ((Kind.WEAPON, Kind.SPELL), (Kind.ARMOR, Kind.SHIELD)):
        for piece, gear in carried(character, book):
            trying = character.with_piece(replace(piece, equipped=True))
            slot = character.gear.index(piece)
            if gear.kind in kinds and slot not in put_away and not loadout(trying, book).faults:
                chosen.append(slot)
                character = trying
                break
    return chosen
