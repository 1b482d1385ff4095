"""A post as sentences, with what its characters say aloud set apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheets.forum.reading.markup import lines_of

_SPEECH = re.compile(r"""(["“„«][^"“”«»]*+["”“»]|(?<!\w)['‘][A-Z].{0,300}?[,.!?…—]['’](?!\w))""")
_END = re.compile(r"(?<=[.!?…])\s++|(?<=[a-z0-9][.!?])(?=[A-Z][a-z])|\s*+(?=[(\[]*+\b(?i:ooc|edit)\b)")
# The work on a sentence grows faster than its length, so one that runs on is read in parts.
_READABLE = re.compile(r".{1,600}(?: |$)|.{600}")
_ABBREVIATED = re.compile(r"\b(vs|approx|e\.g|i\.e)\.", re.I)
# "To E5, no wait, E6". The weaker words count only before a tile.
_TILE_NEXT = r"(?=\W{1,3}(?:to )?[a-z]-?\d)"
_SECOND_THOUGHT = re.compile(
    rf"\b(?:no\W{{1,2}}wait|wait\W{{1,2}}no(?:(?= ?[^\w ]|$)|{_TILE_NEXT})|i mean(?! it\b| to (?![a-z]-?\d))"
    rf"|or rather|(?:make|scratch) that|(?:no|sorry|actually|oops){_TILE_NEXT})\b[ ,:;.!…–—-]*+",
    re.I,
)


class Sentence(NamedTuple):
    text: str
    is_speech: bool = False
    corrects: bool = False  # it follows a second thought


def prose_of(post: str) -> str:
    """The player's own words, without the forum's markup."""
    return "\n".join(line.text for line in lines_of(post) if not line.cited).strip()


def sentences_of(post: str) -> Iterator[Sentence]:
    """Quotations of other posts are left out."""
    text = prose_of(post)
    for line in (text[1:-1] if _SPEECH.fullmatch(text) else text).splitlines():
        narration = ""
        for index, part in enumerate(_SPEECH.split(_ABBREVIATED.sub(r"\1", line))):
            if index % 2 == 0:
                narration += part
            elif part[-2].isalnum() and len(part.split()) <= 3:
                narration += part[1:-1]  # a name in quotation marks
            else:
                yield Sentence(part, is_speech=True)
                narration += ". " if part[-2] in ".!?…" else ", "
        for sentence in _END.split(narration):
            for part in _READABLE.findall(sentence):
                for index, thought in enumerate(_SECOND_THOUGHT.split(part)):
                    if index or re.search(r"\w", thought):
                        yield Sentence(thought.strip(" ,"), corrects=index > 0)
