"""Finding the names of traits and gear in a line, among commas, brackets and descriptions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import name_key
from sheets.forum.export import UNLISTED
from sheets.forum.reading.markup import DASHES, words

LONGEST_NAME = 80
MOST_PHRASES_DOUBTED = 12
NEAR_MISS = 0.82  # one swap in a name of six letters
_BEFORE_WEAR = r"(?:(?:down to|only|just|has|with|at) ){1,3}(?=\d)"
_MARK_WORDS = (
    rf"(?:currently )?(?:un)?equipped|worn|wielded|broken|uses?|condition|durability|[x×] ?\d|{_BEFORE_WEAR}"
)
_KINDS = "armou?r|tome|staff|spell"
_END_OF_NAME = re.compile(
    rf" ?(?:$|[^\w '’-]|(?<= )-|-(?![^\W\d])|\d|(?:and|{_KINDS}|{_MARK_WORDS})(?![a-z]))", re.I
)
_WORD_END = re.compile(r"(?<=[^ ])(?:(?!\w)|(?<!\w))")
_PART = re.compile(
    rf"(?P<bracket>\([^()]*+\)|\[[^\[\]]*+\])|(?P<joint>(?<!\d),|,(?!\d{{3}})|[;•·]| / |\band\b| [&+] )"
    rf"|(?P<dash>[:|{DASHES}]|(?<!\w)-|-(?!\w))",
    re.I,
)
_GAP = re.compile(r"[^\w '’&-]++|\d++| -++ ")
_BONUS = re.compile(rf" ?[:{DASHES}-]++ ?\+\d")
_COUNT = re.compile(r"(\d{1,2})(?: ?[x×])? (?=[^\W\d])|(?:level|lvl?\.?) ?\d+\W+|(?:an?|and) ", re.I)
_AFTER_NICKNAME = re.compile(rf" ?[(\[:{DASHES}-]++ ?(?:(?:an?|her|his|their|my) )?", re.I)
_FILLER = {"a", "an", "the", "of", "to", "in", "and", "tome", "staff", "spell", "scroll", "trait"}
_MARKS = re.compile(
    r"(?:[\W\d_]|\b(?:not|(?:un)?equipped|worn|wielded|broken|uses?|left|e|eq|au|aurums?|g|x|cond|condition"
    rf"|{_KINDS}|durability|dur|ql|remaining|(?:out )?of|currently|now|in (?:hand|use)|wielding|wearing"
    rf"|vit|mgt|ski|spd|srt|mnd|luk)\b|(?<=\d)(?:au|g|x)\b|\bx(?=\d)|\b{_BEFORE_WEAR})*+",
    re.I,
)


@dataclass(frozen=True)
class Listing:
    """One trait or piece as a post lists it."""

    written: str
    found: Gear | Trait | None
    tail: str  # what follows the name: its marks and description
    count: int = 1
    lead: str = ""  # what stands before the name: its count or level

    @property
    def is_unlisted(self) -> bool:
        return self.tail.startswith(UNLISTED)

    @property
    def _parts(self) -> list[str]:
        parts = re.split(rf"[()\[\]|;:{DASHES}]|,(?!\d)| -+ ", self.tail)
        return [part.strip() for part in parts if part.strip()]

    @property
    def marks(self) -> list[str]:
        """The parts of the tail that are not prose."""
        return [part.lower() for part in self._parts if _MARKS.fullmatch(part)]

    @property
    def prose(self) -> list[str]:
        return [part for part in self._parts if not _MARKS.fullmatch(part)]

    @property
    def phrases(self) -> list[str]:
        """The runs of words in the tail, outside brackets, that are of a name's length."""
        runs = _GAP.split(re.sub(r"\([^()]*+\)", "|", self.tail))
        return [run.strip() for run in runs if 2 < len(run) <= LONGEST_NAME]


@dataclass(frozen=True)
class Names:
    book: Rulebook

    def listings(self, text: str, traits_first: bool, is_list: bool) -> Iterator[Listing]:
        """Outside a list, a description runs to the end of its line."""
        name, unlisted, rest = text.rpartition(UNLISTED)
        if unlisted and 0 < len(name) <= LONGEST_NAME:
            yield Listing(name, None, unlisted + rest)
            return
        start = 0
        while start < len(text):
            listing, start = self._listing(text, start, traits_first, is_list)
            if words(listing.written) or listing.found:
                yield listing

    def _listing(self, text: str, start: int, traits_first: bool, is_list: bool) -> tuple[Listing, int]:
        start += text.startswith(" ", start)
        count, before = 1, ""
        found, end = self._name_at(text, start, traits_first)
        if not found and (lead := _COUNT.match(text, start)):
            count, before, start = int(lead[1] or 1), lead[0], lead.end()
            found, end = self._name_at(text, start, traits_first)
        if not found:
            stop = _PART.search(text, start)
            end = stop.start() if stop else len(text)
            if mark := re.search(rf" (?:\d|(?:{_MARK_WORDS})(?![a-z]))", text[start:end], re.I):
                end = start + mark.start()
        tail_end, following = self._end_of_tail(text, end, traits_first, is_list)
        return Listing(text[start:end].strip(" ."), found, text[end:tail_end], count, before), following

    def _end_of_tail(self, text: str, start: int, traits_first: bool, is_list: bool) -> tuple[int, int]:
        if text.startswith("/", start) and self._name_at(text, start + 1, traits_first)[0]:
            return start, start + 1
        described = bool(_BONUS.match(text, start))  # "+7 VIT" looks like a mark, but starts a description
        for part in _PART.finditer(text, start):
            if part["bracket"]:
                continue
            following = _PART.search(text, part.end())
            after = text[part.end() : following.start() if following else len(text)]
            if _MARKS.fullmatch(after):
                continue
            if part["joint"] and not described:
                return part.span()
            may_part = (part["joint"] and is_list) or (part[0] == "|" and not described)
            if may_part and self._name_at(text, part.end() + after.startswith(" "), traits_first)[0]:
                return part.span()
            described = True
        return len(text), len(text)

    def _name_at(self, text: str, start: int, traits_first: bool) -> tuple[Gear | Trait | None, int]:
        """The longest name that starts here and is not the mere start of a sentence."""
        window = text[start : start + LONGEST_NAME + 12]
        ends = [cut.end() for cut in _WORD_END.finditer(window) if _END_OF_NAME.match(window, cut.end())]
        kept = [
            window[:end]
            for end in ends
            if window[:end] in self.book.gear or window[:end] in self.book.traits or _is_whole(window, end)
        ]
        exact = [name for name in kept if name in self.book.gear or name in self.book.traits]
        for name in (*exact[-1:], *reversed(kept[:6])) if self._is_odd(exact) else reversed(kept[:6]):
            gear = self.book.find_gear(name) or self.book.find_gear(name.replace("+", "&"))
            trait = self.book.find_trait(name)
            if found := (trait or gear) if traits_first else (gear or trait):
                return found, start + len(name)
        return None, start

    @staticmethod
    def _is_odd(exact: list[str]) -> bool:
        """Homebrew names may hold any sign, and are then taken letter for letter."""
        return bool(exact and re.search(r"[^\w ]", exact[-1]))

    def behind_nickname(self, listing: Listing, traits_first: bool) -> Listing | None:
        """The sword in "Reedcutter (Iron Short Sword)"."""
        opening = _AFTER_NICKNAME.match(listing.tail)
        if listing.found or listing.is_unlisted or not opening:
            return None
        found, end = self._name_at(listing.tail, opening.end(), traits_first)
        written, tail = listing.tail[opening.end() : end], listing.tail[end:]
        return replace(listing, written=written, found=found, tail=tail) if found else None

    def passed_over(self, listing: Listing) -> list[str]:
        """Other names of its own sort that stand alone in what was taken for its description."""
        find = self.book.find_trait if isinstance(listing.found, Trait) else self.book.find_gear
        others = map(find, listing.phrases)
        return [*dict.fromkeys(other.name for other in others if other and other is not listing.found)]

    def misspelt(self, listing: Listing) -> Iterator[tuple[str, str]]:
        """What stands alone in its description and is nearly another name, each with that name."""
        names = self._spellings[isinstance(listing.found, Trait)]
        for phrase in listing.phrases[:MOST_PHRASES_DOUBTED]:
            for near in get_close_matches(phrase.casefold(), names, n=1, cutoff=NEAR_MISS):
                if names[near] is not listing.found and name_key(near) != name_key(phrase):
                    yield phrase, names[near].name

    def partly_named(self, written: str, traits: bool) -> list[Gear | Trait]:
        """Everything whose name holds all of these words, as "Iron Sword" or "Grindstone" do."""
        given = _keys(written)
        fitting = [(keys, named) for keys, named in self._by_words[traits] if given and given <= keys]
        if not fitting and "armor" in given and len(given) > 1:
            fitting = [(keys, named) for keys, named in self._by_words[traits] if given - {"armor"} <= keys]
        return [named for keys, named in fitting if keys == given] or [named for _, named in fitting]

    @cached_property
    def families(self) -> set[str]:
        return {gear.family.casefold() for gear in self.book.gear.values()}

    @cached_property
    def _spellings(self) -> dict[bool, dict[str, Gear | Trait]]:
        return {
            traits: {named.name.casefold(): named for _, named in known}
            for traits, known in self._by_words.items()
        }

    @cached_property
    def _by_words(self) -> dict[bool, list[tuple[set[str], Gear | Trait]]]:
        return {
            True: [(_keys(name), trait) for name, trait in self.book.traits.items()],
            False: [(_keys(name), gear) for name, gear in self.book.gear.items()],
        }


def _keys(name: str) -> set[str]:
    return {name_key(word) for word in words(name.replace("’", "").replace("'", "")) if word not in _FILLER}


def _is_whole(text: str, end: int) -> bool:
    """Whether a cut here follows a word or a bracket, and leaves brackets and fractions in one piece."""
    name = text[:end]
    balanced = name.count("(") + name.count("[") == name.count(")") + name.count("]")
    return balanced and (name[-1].isalnum() or name[-1] in ")]") and not re.match(r" ?/ ?\d", text[end:])
