"""Prose on a page. Only the tags written here can appear."""

import re
from html import escape

from django.utils.safestring import SafeString
from django.utils.text import Truncator

from sheets.prose.parsing import parsed
from sheets.prose.tree import (
    Items,
    Line,
    Part,
    Quotation,
    Run,
    SceneBreak,
    Spoiler,
    Style,
    Styled,
    Text,
    Title,
    nested,
    open_lines,
)

_PARAGRAPH_END = re.compile(r"\n\n(\n*)")  # further blank lines stay
_TAGS = {
    Style.SPOILER: '<span class="spoiler" tabindex="0" title="Spoiler">{}</span>',
    Style.BOLD: "<strong>{}</strong>",
    Style.ITALIC: "<em>{}</em>",
    Style.UNDERLINE: "<u>{}</u>",
    Style.STRUCK: "<s>{}</s>",
}


def prose(text: str, heading: int = 3) -> SafeString:
    """A `div`, or nothing. `heading` is the level that the text's own headings take on the page."""
    inner = _parts(parsed(text), heading) if text else ""
    return SafeString(inner and f'<div class="prose formatted">{inner}</div>')


def excerpt(text: str, longest: int = 200) -> str:
    """One line of plain text, without its spoilers."""
    return Truncator(" ".join(" ".join(open_lines(parsed(text))).split())).chars(longest)


def _parts(parts: tuple[Part, ...], heading: int) -> str:
    return "".join([_part(part, heading) for part in parts])


def _part(part: Part, heading: int) -> str:
    match part:
        case Text(lines):
            return "<p>{}</p>".format(_PARAGRAPH_END.sub(r"</p><p>\1", "\n".join(map(_line, lines))))
        case Title(size, line):
            return f'<h{heading} class="size-{size}">{_line(line)}</h{heading}>'
        case Quotation(inner):
            return f"<blockquote>{_parts(inner, heading)}</blockquote>"
        case Spoiler(title, inner):
            return f"<details><summary>{escape(title)}</summary>{_parts(inner, heading)}</details>"
        case Items(items, first):
            listed = "".join(f"<li>{_parts(item, heading)}</li>" for item in items)
            return f"<ul>{listed}</ul>" if first is None else f'<ol start="{first}">{listed}</ol>'
        case SceneBreak():
            return "<hr>"


def _line(line: Line) -> str:
    return "".join(map(_span, nested(line)))


def _span(span: Styled | Run) -> str:
    if isinstance(span, Styled):
        return _TAGS[span.style].format("".join(map(_span, span.inner)))
    words = escape(span.text)
    return f'<a href="{escape(span.url)}" rel="nofollow ugc noreferrer">{words}</a>' if span.url else words
