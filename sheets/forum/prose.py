"""Prose in one dialect's own markup."""

from collections.abc import Iterator

from sheets.forum import post
from sheets.forum.dialects import Markup
from sheets.forum.escaping import GUARD
from sheets.forum.spans import folded, text_of, within
from sheets.forum.splitting import Group
from sheets.prose.parsing import OPENS_A_BLOCK, parsed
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
)

LONGEST_LINK = 160  # so that it fits any post beside its address


def written(prose: post.Prose, markup: Markup) -> Group:
    parts = parsed(prose.text)
    if prose.spoken and len(parts) == 1 and isinstance(text := parts[0], Text):
        lines = [(Run("“"), *text.lines[0]), *text.lines[1:]]
        parts = (Text((*lines[:-1], (*lines[-1], Run("”")))),)
    parts = (Quotation(parts),) if prose.quoted else parts
    return Group(list(_parts(parts, markup, Style.ITALIC if prose.italic else Style.NONE)), "\n")


def _parts(parts: tuple[Part, ...], markup: Markup, style: Style) -> Iterator[Group]:
    """Each is a line, where the dialect marks a block at the start of its lines."""
    for before, part in zip((None, *parts), parts, strict=False):
        if isinstance(before, Quotation) and isinstance(part, Quotation) and markup.quoted_line != "{}":
            yield Group([])
        yield from _part(part, markup, style)


def _part(part: Part, markup: Markup, style: Style) -> Iterator[Group]:
    match part:
        case Text(lines):
            yield from (_line(line, markup, style) for line in lines)
        case Title(size, line):
            yield within(markup.titles[size - 1], [_line(line, markup, style & Style.SPOILER)])
        case SceneBreak():
            yield Group([markup.scene_break])
        case Quotation(inner) if markup.quoted_line == "{}":
            yield within(markup.quote, list(_parts(inner, markup, style)), "\n")
        case Quotation(inner):
            yield from (within(markup.quoted_line, [line]) for line in _parts(inner, markup, style))
        case Spoiler(title, inner) if markup.fold:
            yield folded(title, Group(list(_parts(inner, markup, style)), "\n"), markup.fold, markup)
        case Spoiler(title, inner):
            yield _line((Run(title, Style.BOLD),), markup, style)
            yield from _parts(inner, markup, style | Style.SPOILER)
        case Items():
            yield from _items(part, markup, style)


def _items(part: Items, markup: Markup, style: Style) -> Iterator[Group]:
    items = [list(_parts(item, markup, style)) or [Group([])] for item in part.items]
    tags = markup.bullets if part.first is None else markup.numbers if part.first == 1 else "{}"
    if tags != "{}":
        yield within(tags, [within(markup.bullet, item, "\n") for item in items], "\n")
        return
    for place, (first, *rest) in enumerate(items):
        mark = "- " if part.first is None else f"{part.first + place}. "
        yield Group([first], opening=mark, reopening="")
        yield from (Group([line], opening="  ") for line in rest)


def _line(line: Line, markup: Markup, style: Style) -> Group:
    styled = tuple(run._replace(style=run.style | style) for run in line)
    group = Group([_span(span, markup) for span in nested(styled)])
    is_unmarked = bool(line) and not styled[0].style and str(group.members[0])[:1] == line[0].text[:1]
    # Or a line that only looks like a list or a heading would read back as one.
    return Group([group], opening=GUARD) if is_unmarked and OPENS_A_BLOCK.match(str(group)) else group


def _span(span: Styled | Run, markup: Markup) -> Group:
    if isinstance(span, Styled):
        return within(markup.styled(span.style), [_span(inner, markup) for inner in span.inner])
    if not span.url or span.text == span.url:
        return text_of(span.text, markup)
    label, rest = (text_of(words, markup) for words in (span.text[:LONGEST_LINK], span.text[LONGEST_LINK:]))
    return Group([markup.link.format(url=span.url, text=label), rest])
