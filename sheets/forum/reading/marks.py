"""What is written beside a piece: its wear, size and number, and whether it is equipped."""

import re
from dataclasses import dataclass

from akkad.rules.catalogue import Gear
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, find_mastery
from akkad.rules.wording import listed
from sheets.forum.reading.listings import Listing
from sheets.forum.reading.markup import Line
from sheets.forum.reading.notes import Notes, excerpt, refusal

MOST_BARE_NUMBERS = 8
_EQUIPPED = re.compile(
    r"(?<!not )(?<!not currently )\b(?:equipped|worn(?! down)|wielded|wielding|wearing|in hand|in use|eq)\b"
)
_LETTER_E = re.compile(r"[(\[]e[)\]]", re.I)
_PUT_AWAY = re.compile(r"\b(?:not (?:currently )?|un)equipped")
_GONE = re.compile(
    r"[\W\d]*+(sold|lost|dropped|discarded|given away|used up|stored|in storage)"
    r"(?: (?:for|in|to|at) [^.,;]{1,20})?\W*+$",
    re.I,
)
_FRACTION = re.compile(r"(?<![\d/])(\d{1,9})(?: ?/ ?| (?:out )?of )(\d{1,9})(?![\d/])")
_TIMES = re.compile(r"[x×] ?(\d{1,9})\b|\b(\d{1,9}) ?[x×]")
_WEAR = r"(?:uses?|cond|condition|durability|dur|ql|left|remaining)"
_LABELLED_WEAR = re.compile(
    rf"\b(\d{{1,9}}) {_WEAR}\b(?!:? ?\d)|\b(?:{_WEAR}|down to)[:=.]? ?(\d{{1,9}})\b", re.I
)
_BROKEN = re.compile(r"(?<!not )(?<!not currently )\bbroken\b")
_BARE = re.compile(r"\d{1,9}")
_BATTLE_NUMBER = re.compile(r"\b(?:mt|might|hit|acc|accuracy|crit|rng|range|atk|damage|dmg)\W{0,3}\d", re.I)
_WORD = re.compile(r"[^\W\d_]++")
# The account checks the numbers that these label.
_LABELS = (
    "mt mgt might hit acc accuracy crit critical rng range atk attack damage dmg wt wgt weight def defense "
    "defence res avo speed spd cost price au aurums g gold rank uses use cond condition durability dur ql "
    "healing heals left remaining a b c d e s x of to and the weapon spell tome item armor armour"
)


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:6] for word in _WORD.findall(text.lower())}


def _number(found: re.Match[str] | None) -> int | None:
    return int(found[1] or found[2]) if found else None


@dataclass(frozen=True)
class Marks:
    listing: Listing
    line: Line
    notes: Notes

    @property
    def _text(self) -> str:
        return ", ".join(self.listing.marks)

    @property
    def gone(self) -> str:
        """Such as "sold"."""
        found = _GONE.match(self.listing.tail)
        return found[1].lower() if found else ""

    @property
    def is_put_away(self) -> bool:
        return bool(_PUT_AWAY.search(self._text))

    @property
    def give_battle_numbers(self) -> bool:
        tail = self.listing.tail
        return bool(_BATTLE_NUMBER.search(tail)) or len(_BARE.findall(_FRACTION.sub("", tail))) > 2

    def equipped(self, name: str) -> bool:
        if _EQUIPPED.search(self._text):
            return True
        if lettered := bool(_LETTER_E.search(self.listing.tail)):
            self.notes.on(self.line, f"the “E” beside {name} was read as “equipped”, not as its rank.")
        return lettered

    def doubt_remarks(self, gear: Gear) -> None:
        """Whatever is no mark, no label of a number and not the book's own word on it, as "half worn"."""
        known = _stems(f"{_LABELS} {gear.name} {gear.kind} {gear.range_text} {gear.description}")
        for part in self.listing.prose:
            strange = (word for word in _WORD.findall(part) if not _stems(word) <= known)
            if any(not gear.mastery or find_mastery(word) is not gear.mastery for word in strange):
                self.notes.remark(self.line, gear.name, part)

    def size_and_count(self, gear: Gear, book: Rulebook) -> tuple[Gear, int]:
        """“Vulnerary x3” is one of three uses, and “Flame x2” is two."""
        listing, times = self.listing, _number(_TIMES.search(self._text))
        self._use(f"{times or ''} ; {listing.lead if listing.lead[:1].isdigit() and listing.count else ''}")
        family = (other for other in book.gear.values() if other.family == gear.family != "")
        sizes = {size.condition: size for size in family if size.kind is Kind.ITEM}
        if len(sizes) > 1 and not re.search(r"\d", listing.written):
            fraction = _FRACTION.search(self._text)
            uses = _number(_LABELLED_WEAR.search(listing.tail)) or next(iter(self._bare()), None)
            wanted = int(fraction[2]) if fraction else uses or (times if times in sizes else None)
            gear = sizes[min((most for most in sizes if most >= (wanted or 0)), default=max(sizes))]
            if not fraction and uses not in sizes:
                written = excerpt(listing.written + listing.tail)
                reason = "" if wanted else ", the smallest size"
                self.notes.on(self.line, f"{written} was read as {gear.name}{reason}.")
            times = None if wanted == times else times
        return gear, (times or 1) * listing.count or 1

    def wear(self, name: str, full: int) -> int | None:
        """The condition that is left, if the post gives it."""
        left = self._fraction(name, full)
        if left is None:
            left = 0 if _BROKEN.search(self._text) else self._one_number(name, full)
        if left is not None and left > HIGHEST_NUMBER:
            raise refusal(self.line, f"a condition can be at most {HIGHEST_NUMBER}.")
        if left is not None and left > full > 0:
            self.notes.on(self.line, f"{name} is at {left}, though a new one has only {full}.")
        return left

    def _fraction(self, name: str, full: int) -> int | None:
        in_prose = (found for found in _FRACTION.finditer(self.listing.tail) if int(found[2]) == full)
        if not (fraction := _FRACTION.search(self._text) or next(in_prose, None)):
            return None
        self._use(fraction[0])
        if int(fraction[2]) != full:
            self.notes.on(self.line, f"a new {name} has {full}, not {fraction[2]}.")
        return int(fraction[1])

    def _one_number(self, name: str, full: int) -> int | None:
        labelled, bare = _number(_LABELLED_WEAR.search(self.listing.tail)), self._bare()
        if labelled is not None:
            self._use(str(labelled))
            return labelled
        # Of several bare numbers, as in a table of might and accuracy, none is known to be the wear.
        if len(bare) > 1:
            shown = listed(map(str, bare[:MOST_BARE_NUMBERS]))
            self.notes.on(self.line, f"{shown} beside {name} were not read. Write wear like “{full}/{full}”.")
        if len(bare) != 1 or bare[0] > full:
            return None
        if bare[0] < full:
            self.notes.on(self.line, f"{bare[0]} was read as what is left of {name}, out of {full}.")
        self._use(str(bare[0]))
        return bare[0]

    def _bare(self) -> list[int]:
        return [int(mark) for mark in self.listing.marks if _BARE.fullmatch(mark)]

    def _use(self, text: str) -> None:
        self.notes.account.use(self.line, text)
