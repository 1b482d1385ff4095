"""A post in one dialect, as the parts to send."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from sheets.forum import post
from sheets.forum.dialects import Dialect, Markup
from sheets.forum.escaping import LONGEST_URL, safe_url
from sheets.forum.prose import written
from sheets.forum.spans import (
    LONGEST_RUN,
    LONGEST_TITLE,
    UNPRINTABLE,
    folded,
    one_line,
    runs_of,
    text_of,
    within,
)
from sheets.forum.splitting import Group, length, split

LONGEST_REPEATED_HEADER = 400
WIDEST_COLUMN = 40
_PLAIN_ROW = re.compile(f"(?:[A-Za-z0-9%+]| (?! )){{1,{LONGEST_RUN}}}")


def render(blocks: Sequence[post.Block], dialect: Dialect) -> list[str]:
    markup = dialect.markup
    whole = _blocks(blocks, markup)
    return split(whole, markup.post_length) if markup.post_length else [str(whole)]


def _blocks(blocks: Sequence[post.Block], markup: Markup) -> Group:
    groups: list[Group] = []
    for block in reversed(blocks):
        if isinstance(block, post.Heading) and groups:
            groups[-1] = _headed(block.text, groups[-1], markup)
        else:
            groups.append(_block(block, markup))
    return Group(groups[::-1], "\n\n")


def _block(block: post.Block, markup: Markup) -> Group:
    match block:
        case post.Heading(text):
            return within(markup.heading, [text_of(text, markup)])
        case post.Paragraph(lines):
            return Group([_line(line, markup) for line in lines], "\n")
        case post.Bullets(items):
            return within(markup.bullets, [within(markup.bullet, [_line(i, markup)]) for i in items], "\n")
        case post.Table():
            return _table(block, markup)
        case post.Monospace(text):
            return _monospace(text.splitlines(), markup)
        case post.Quote(text):
            quoted = [within(markup.quoted_line, [text_of(line, markup)]) for line in text.splitlines()]
            return within(markup.quote, quoted, "\n")
        case post.Image(description, url):
            return _address(markup.image, description, url, markup)
        case post.Prose():
            return written(block, markup)
        case post.Fold():
            return _fold(block, markup)


def _headed(heading: str, body: Group, markup: Markup) -> Group:
    head = _block(post.Heading(heading), markup)
    if len(heading) > 2 * LONGEST_TITLE:
        return Group([head, body], "\n")
    return Group([body], opening=f"{head}\n", reopening="")


def _line(line: post.Line, markup: Markup) -> Group:
    match line:
        case str():
            return text_of(line, markup)
        case post.Bold(text) | post.Italic(text):
            pattern = markup.bold if isinstance(line, post.Bold) else markup.italic
            return within(pattern, [text_of(text.strip(), markup)]) if text.strip() else Group([])
        case post.Link(text, url):
            return _address(markup.link, text, url, markup)
        case post.Prose():
            return written(line, markup)
        case _:
            return Group([_line(span, markup) for span in line])


def _address(pattern: str, text: str, url: str, markup: Markup) -> Group:
    address = safe_url(url)
    if address is None or len(address) > LONGEST_URL:
        return text_of(text, markup)
    return Group([pattern.format(url=address, text=text_of(text[: 2 * LONGEST_TITLE], markup))])


def _monospace(lines: Sequence[str], markup: Markup) -> Group:
    coded = [runs_of(UNPRINTABLE.sub("", line), markup.code_text, markup) for line in lines]
    return within(markup.monospace, coded, "\n")


def _cells(pattern: str, row: Sequence[str], markup: Markup) -> Sequence[Group | str]:
    """Most rows are a few words and numbers, with nothing to escape and no need to be cut."""
    if _PLAIN_ROW.fullmatch("".join(row)):
        opening, _, closing = pattern.rpartition("{}")
        return [opening + (closing + opening).join(row) + closing]
    return [within(pattern, [text_of(text, markup)]) for text in row]


def _table(table: post.Table, markup: Markup) -> Group:
    if tags := markup.table:
        rows = [
            within(tags.row, _cells(tags.cell if index else tags.head, row, markup))
            for index, row in enumerate((table.header, *table.rows))
        ]
        group = within(tags.table, rows)
    else:
        group = _monospace(_aligned([table.header, *table.rows]), markup)
    header = f"{group.members[0]}{group.joint}"
    if length(header) > LONGEST_REPEATED_HEADER or not table.rows:
        return group
    return group._replace(opening=group.opening + header, members=group.members[1:])


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [min(WIDEST_COLUMN, max(map(len, column))) for column in zip_longest(*cells, fillvalue="")]
    return [" | ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _fold(fold: post.Fold, markup: Markup) -> Group:
    body = _blocks(fold.blocks, markup)
    return folded(fold.title, body, markup.fold, markup) if markup.fold else _headed(fold.title, body, markup)
