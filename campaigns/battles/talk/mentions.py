"""Whom a remark calls by name: "@Mira", "@mira dawn", "@Mira_Dawn's", "@GM", "@all"."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sheets.forum.reading.markup import simplified

LONGEST_NAME = 8  # in words
MOST_UNHEARD = 3
_MENTION = re.compile(r"(?<![\w/])[@＠](?=([^@＠\n]{1,120}))")
_WORD = re.compile(r"[^\W_]+|[^\w\s!-~’]")  # a name may be an emoji


class Name(NamedTuple):
    text: str
    users: Collection[int]  # who answer to it


class Mentions(NamedTuple):
    users: set[int]
    unheard: str  # why some sent no notice


def _words(text: str) -> list[str]:
    return _WORD.findall(simplified(text))


def mentions_in(text: str, names: Iterable[Name]) -> Mentions:
    """The longest whole name wins. One word of a name will do, unless it is also a word of another's."""
    wholes, parts = defaultdict[str, set[int]](set), defaultdict[str, list[Name]](list)
    for name in names:
        wholes["".join(words := _words(name.text))].update(name.users)
        for word in set(words) - {"the", "of"}:
            parts[word].append(name)
    users, faults = set[int](), dict[str, None]()
    for found in _MENTION.finditer(text):
        words = _words(found[1])[:LONGEST_NAME]
        spelled = ("".join(words[:count]) for count in range(len(words), 0, -1))
        if whole := next((each for each in spelled if each in wholes), None):
            users |= wholes[whole]
            fault = "" if wholes[whole] else "nobody plays that character"
        elif not words or found[1][0].isspace():
            continue  # "meet me @ C-4"
        elif len({frozenset(name.users) for name in parts[words[0]]}) == 1:
            users.update(parts[words[0]][0].users)
            fault = "" if parts[words[0]][0].users else "nobody plays that character"
        else:
            fault = "it could mean more than one" if parts[words[0]] else "nobody here goes by that name"
        if fault:
            faults[f"No notice for @{found[1].split()[0].rstrip('.,:;!?')[:40]}: {fault}."] = None
    return Mentions(users, " ".join(list(faults)[:MOST_UNHEARD]))
