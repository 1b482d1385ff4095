"""Every number in a text, and every name of a trait or a piece of gear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from akkad.rules.catalogue import Gear, Trait
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import find_mastery, name_key

_TOKEN = re.compile(r"(?P<number>\d{1,3}+(?:,\d{3}(?!\d))++|\d++)|[^\W\d_]++(?:['’][^\W\d_]++)*+|&")
_WITHIN_A_NAME = re.compile(r"[ +/-]{0,3}")


class Mention(NamedTuple):
    key: str  # the same however it is spelled
    written: str
    labels: tuple[str, ...] = ()  # of a number: the keys of the last word before it, and of a unit after it


class Finder:
    def __init__(self, book: Rulebook) -> None:
        known: list[Gear | Trait] = [*book.gear.values(), *book.traits.values()]
        names = [name for each in known for name in (each.name, *each.aliases)]
        names += [gear.family for gear in book.gear.values() if not find_mastery(gear.family)]
        self._keys = {name_key(re.sub(r"\d", " ", name)) for name in names} - {""}
        self._starts = {key[:end] for key in self._keys for end in range(1, len(key) + 1)}

    def mentions(self, text: str) -> Iterator[Mention]:
        tokens = list(_TOKEN.finditer(text))
        label, after_name = "", 0
        for index, token in enumerate(tokens):
            if token["number"]:
                unit = [each[0] for each in tokens[index + 1 : index + 2] if each.start() - token.end() < 3]
                yield Mention(name_key(token[0]), token[0], (label, *map(name_key, unit)))
                continue
            label = name_key(token[0])
            if label and index >= after_name and (name := self._name_at(tokens, index)):
                key, after_name = name
                yield Mention(key, text[token.start() : tokens[after_name - 1].end()])

    def _name_at(self, tokens: list[re.Match[str]], start: int) -> tuple[str, int] | None:
        """The longest one, and the index of the token after it."""
        key, longest = "", None
        for index in range(start, len(tokens)):
            token = tokens[index]
            joined = index == start or _WITHIN_A_NAME.fullmatch(
                token.string, tokens[index - 1].end(), token.start()
            )
            if not (joined and (word := name_key(token[0])) and (key := key + word) in self._starts):
                break
            if key in self._keys:
                longest = key, index + 1
        return longest
