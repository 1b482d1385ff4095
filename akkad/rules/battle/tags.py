"""The two or three letters on a unit's token. No two units of a battle have the same, whatever the case."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count


def _offers(name: str) -> Iterator[str]:
    """Gericht would be Ge, then Gr; Bandit B would be BB, then BaB. Only letters that any font has."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    first, *others = re.findall(r"[A-Za-z0-9]+", plain.replace("'", "")) or [""]
    initial, rest = first[:1].upper(), first[1:].lower()
    if others:
        last = others[-1].upper()
        ending = last if len(last) <= 2 and others[-1] == last else last[0]
        yield initial + ending
        yield from (initial + letter + ending for letter in rest if len(ending) == 1)
    elif initial:
        yield from (initial + letter for letter in rest or [""])
    yield from (f"{initial}{number}" for number in count(1))


def tags_for(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """One for each name. Neither Kael nor Karn gets Ka, which could be either."""
    wanted = Counter(next(_offers(name)).casefold() for name in set(names))
    used = {tag.casefold() for tag in taken} | {tag for tag, many in wanted.items() if many > 1}
    tags = []
    for name in names:
        tags.append(next(tag for tag in _offers(name) if tag.casefold() not in used))
        used.add(tags[-1].casefold())
    return tags
