"""The words of a sentence, with each unit, tile, piece and verb picked out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.rulebook import Rulebook
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.pieces import GearWords
from campaigns.battles.play.pasting.verbs import FORMS, LONGEST_PHRASE, Verb
from sheets.forum.reading.markup import simplified

_WORD = re.compile(r"\b[wW]/|[-=]*+>|→|[^\W\d_]++|\d++|[,;:|()&+?]|(?<!\w)[-–—]|[-–—](?!\w)|—")
_SIGNS = {"w/": "with", "w": "with", "&": "and", "+": "and", "→": "to", ">": "to", "->": "to", "=>": "to"}
_TYPED_OFTEN = ("attacks", "attack", "moves", "move", "casts", "waits", "rescues", "heals", "drinks")
_PLACING = words.TOWARD | {"at", "on", "from", "via"}
_BEFORE_A_PIECE = words.ARTICLES | words.OWNERS | {"with", "using", "cast", "casts", "casting", "s"}


@dataclass(frozen=True, eq=False)
class Token:
    word: str  # in lower case; the first, if it has several
    start: int
    end: int
    is_capitalised: bool = False
    after: str = ""  # the word before it, articles aside
    is_noun: bool = False  # it follows an article or "her"
    tile: Tile | None = None
    units: tuple[Unit, ...] = ()  # all that it could mean
    is_whole_name: bool = False
    is_stranger: bool = False  # "Bandit C", where there is none
    owns: bool = False  # it has an apostrophe and an s
    piece: tuple[str, ...] = ()
    is_a_weapon: bool = False  # or a spell that attacks
    verbs: tuple[Verb, ...] = ()
    is_past: bool = False

    @property
    def is_someone(self) -> bool:
        return bool(self.units) or self.is_stranger

    @property
    def is_a_name(self) -> bool:
        return self.is_someone or bool(self.tile or self.piece)


def _split(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", simplified(name)))


def _is_a_slip_for(typed: str, word: str) -> bool:
    """Two letters swapped or, in a long word, one left out, doubled or wrong."""
    if typed[0] != word[0] or abs(len(typed) - len(word)) > 1 or len(typed) < 4:
        return False
    ratio = SequenceMatcher(None, typed, word).ratio()
    return ratio >= 0.86 or (sorted(typed) == sorted(word) and ratio >= 0.75)


class Lexicon:
    def __init__(self, state: Battle, book: Rulebook) -> None:
        self.state, self.gear = state, GearWords(state, book)
        self.whole: dict[tuple[str, ...], list[Unit]] = defaultdict(list)
        self.partial: dict[tuple[str, ...], list[Unit]] = defaultdict(list)
        for unit in state.units:
            name = _split(unit.name)
            self.whole[name].append(unit)
            lettered = len(name) > 1 and (len(name[-1]) <= 2 or name[-1].isdigit())
            parts = {name[:-1] if lettered else name, _split(unit.kind), name[-2:] if lettered else name}
            parts |= {(word,) for word in name if len(word) > 2 and word not in words.SMALL}
            for part in parts - {()}:
                self.partial[part].append(unit)
        self.longest = max(map(len, (*self.whole, *self.partial)), default=1)
        names = {word for name in self.partial for word in name}
        self._known = names | self.gear.known | {form[0] for form in FORMS} | words.SMALL | words.GESTURES
        self._mistyped = sorted(word for word in names | self.gear.carried if len(word) > 4)

    def tokens(self, text: str) -> list[Token]:
        plain = [
            Token(self._spelled(found[0]), *found.span(), found[0][0].isupper())
            for found in _WORD.finditer(text)
        ]
        found: list[Token] = []
        index = 0
        while index < len(plain):
            before = found[-1] if found else Token("", 0, 0)
            is_noun = (before.word in words.ARTICLES | words.OWNERS and not before.is_a_name) or before.owns
            token = replace(plain[index], after=before.after if is_noun else before.word, is_noun=is_noun)
            rest = [token, *plain[index + 1 : index + 9]]
            token, length = next(self._readings(rest, before, text), (token, 1))
            index += length
            if token.is_someone and index < len(plain) and text[plain[index].start - 1 :][:2] in ("'s", "’s"):
                token, index = replace(token, owns=True), index + 1
            found.append(replace(token, end=plain[index - 1].end))
        return found

    def _spelled(self, typed: str) -> str:
        word = simplified(typed)
        if word in self._known or word.removesuffix("s") in self._known or not word.isalpha():
            return _SIGNS.get(word, word)
        slips = (each for each in (*self._mistyped, *_TYPED_OFTEN) if _is_a_slip_for(word, each))
        return next(slips, _SIGNS.get(word, word))

    def _readings(self, rest: Sequence[Token], before: Token, text: str) -> Iterator[tuple[Token, int]]:
        """What the next words may be, likeliest first, each with how many it takes."""
        token, said = rest[0], tuple(each.word for each in rest)
        piece, length = self.gear.at(said)
        yield from (each for each in self._units(rest, said) if each[1] >= length)
        yield from self._tile(rest, text)
        verbs = [size for size in range(LONGEST_PHRASE, 0, -1) if said[:size] in FORMS and size <= len(said)]
        is_label = said[1:2] == (":",)
        follows_a_verb = bool(before.verbs) or before.word in _BEFORE_A_PIECE or before.word == "("
        if before.word.startswith("us") and not set(piece) <= self.gear.carried:
            follows_a_verb = False  # "uses Rescue" is the command, where nobody has the spell
        if (
            verbs
            and (is_label or not token.is_noun)
            and not (piece and (follows_a_verb or length > verbs[0]))
        ):
            meanings, is_past = FORMS[said[: verbs[0]]]
            is_a_wish = token.word in words.UNREAL and said[1:2] == ("to",)  # "ready to strike"
            if not is_a_wish and (token.word != "using" or before.word in words.HELPERS):
                yield replace(token, verbs=tuple(meanings), is_past=is_past), verbs[0]
        if piece:
            yield replace(token, piece=piece, is_a_weapon=self.gear.could_attack(piece)), length

    def _units(self, rest: Sequence[Token], said: tuple[str, ...]) -> Iterator[tuple[Token, int]]:
        token = rest[0]
        for size in range(min(self.longest, len(said)), 0, -1):
            name, last = said[:size], rest[size - 1]
            if size > 1 and token.is_noun and last.word == "a" and not last.is_capitalised and said[size:]:
                continue  # "gives the bandit a taste of bronze"
            units = self.whole.get(name) or self.partial.get(name)
            units = units or self.partial.get((*name[:-1], name[-1].removesuffix("s")))
            if not units or (
                name not in self.whole and name in FORMS and not (token.is_noun or token.is_capitalised)
            ):
                continue
            letter = said[size] if said[size:] else ""
            is_lettered = len(letter) == 1 and letter.isalnum() and letter not in "sai"
            is_lettered |= letter in ("a", "i") and rest[size].is_capitalised
            is_a_tile = said[size + 1 : size + 2] and said[size + 1].isdigit()
            if (
                is_lettered
                and not is_a_tile
                and rest[size].start == last.end + 1
                and not units[0].is_character
            ):
                yield replace(token, is_stranger=True), size + 1
            present = [unit for unit in units if unit.presence != "fallen"] or units
            yield replace(token, units=tuple(present), is_whole_name=name in self.whole), size

    def _tile(self, rest: Sequence[Token], text: str) -> Iterator[tuple[Token, int]]:
        if len(rest) < 2 or not re.fullmatch("[a-z]{1,2} [1-9][0-9]?", f"{rest[0].word} {rest[1].word}"):
            return
        token, gap = rest[0], text[rest[0].end : rest[1].start]
        tile, is_placed = read_tile(token.word + rest[1].word), token.after in _PLACING
        is_a_count = gap == " " and (
            not (token.is_capitalised or is_placed) or any(each.word in words.STEPS for each in rest[2:3])
        )
        is_a_row = tile in self.state.ground or (is_placed and len(token.word) == 1)
        if len(gap) <= 1 and gap not in (".", "/") and is_a_row and not is_a_count:
            yield replace(token, word=str(tile), tile=tile), 2
