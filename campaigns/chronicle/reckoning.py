"""A logged result as a reader wants it: levels, ranks, losses and pay, without the wear and the weapon XP."""

import re
from collections import Counter
from collections.abc import Sequence

from akkad.rules.terms import Stat
from akkad.rules.wording import listed

_ENTRY = re.compile(r"(.+?) ((?:gains|wears|uses|breaks|receives|loses|falls|is noted)\b.*)\.", re.S)
_BOOKKEEPING = re.compile(r"gains [\d,]+ \w+ weapon XP|wears .* to \d+/\d+|uses .* down to \d+|is noted")
_RANK = re.compile(r"gains [\d,]+ (\w+) weapon XP and reaches (rank \w)")
_LEVEL = re.compile(r"gains [\d,]+ E?XP and (reaches level \d+)")


def _gains(details: Sequence[str]) -> str:
    """Of all the levels together."""
    rises: Counter[str] = Counter()
    for stat, rise in re.findall(
        r"(\w+) \+(\d+)", " ".join(each for each in details if each.startswith("Level "))
    ):
        rises[stat] += int(rise)
    risen = ", ".join(f"{stat}\xa0+{rises[stat]}" for stat in Stat if rises[stat])
    return risen and f" ({risen})"


def level_in_private(sentence: str, aside: str) -> str:
    """All that the company knows of a private award is the level that it gave. Blank if it gave none."""
    name = sentence.removesuffix(" receives a private award.")
    # Matched from the start, so that nothing in the GM's reason can be taken for it.
    level = _LEVEL.match(aside.removeprefix(f"{name} "))
    return f"{name} {level[1]}." if level else ""


def retold(sentence: str, details: Sequence[str]) -> str:
    """Blank if it is all bookkeeping. What it does not know, it keeps."""
    if not (entry := _ENTRY.fullmatch(sentence)):
        return sentence
    name, clauses = entry[1], entry[2].split("; ")
    if clauses[-1] in ("falls", "falls, leaving all gear to the company store"):
        return f"{name} falls."
    told = []
    for clause in clauses:
        if level := _LEVEL.match(clause):
            told.append(level[1] + _gains(details))
        elif rank := _RANK.fullmatch(clause):
            told.append(f"reaches {rank[2]} in {rank[1]}")
        elif not _BOOKKEEPING.fullmatch(clause):
            told.append(clause)
    return f"{name} {listed(told)}." if told else ""
