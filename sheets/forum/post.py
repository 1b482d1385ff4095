"""A post in no dialect. Every string here is text: the dialect sees to it that none acts as markup."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Italic:
    text: str


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Prose:
    """The one exception: what somebody typed, whose Markdown and BBCode become the dialect's own markup."""

    text: str
    quoted: bool = False
    italic: bool = False
    spoken: bool = False  # in quotation marks


Span = str | Bold | Italic | Link | Prose
Line = Span | tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    """It stays in the same post as the block that follows."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Line]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Monospace:
    text: str


@dataclass(frozen=True)
class Quote:
    """Plain text that keeps its own line breaks."""

    text: str


@dataclass(frozen=True)
class Image:
    description: str
    url: str


@dataclass(frozen=True)
class Fold:
    """Where a dialect cannot fold, the title becomes a heading."""

    title: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Table | Monospace | Quote | Prose | Image | Fold


def labelled(label: str, value: object) -> Line:
    return Bold(label), f": {value}"
