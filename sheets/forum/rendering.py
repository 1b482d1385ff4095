"""A post in one dialect, as the parts to send."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from sheets.forum import post
from sheets.forum.dialects import Dialect, Markup
from sheets.forum.escaping import ADDRESS, GUARD, safe_url
from sheets.forum.splitting import Group, length, split

CONTINUED = " (continued)"
LONGEST_TITLE = 80
LONGEST_URL = 800
LONGEST_REPEATED_HEADER = 400
WIDEST_COLUMN = 40
# Short enough to fit any post once escaped, and ending after a space where there is one.
_RUN = re.compile(r".{1,200}$|.{1,199} |.{200}")
_ADDRESS_RUN = re.compile(f".{{1,{LONGEST_URL}}}")
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff{GUARD}]")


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
            return _within(markup.heading, [_text(text, markup)])
        case post.Paragraph(lines):
            return Group([_line(line, markup) for line in lines], "\n")
        case post.Bullets(items):
            return _within(markup.bullets, [_within(markup.bullet, [_line(i, markup)]) for i in items], "\n")
        case post.Table():
            return _table(block, markup)
        case post.Monospace(text):
            return _monospace(text.splitlines(), markup)
        case post.Quote(text):
            quoted = [_within(markup.quoted_line, [_text(line, markup)]) for line in text.splitlines()]
            return _within(markup.quote, quoted, "\n")
        case post.Image(description, url):
            return _address(markup.image, description, url, markup)
        case post.Fold():
            return _fold(block, markup)


def _within(pattern: str, members: Sequence[Group | str], joint: str = "") -> Group:
    opening, _, closing = pattern.rpartition("{}")
    return Group(members, joint, opening, closing)


def _headed(heading: str, body: Group, markup: Markup) -> Group:
    written = _block(post.Heading(heading), markup)
    if len(heading) > 2 * LONGEST_TITLE:
        return Group([written, body], "\n")
    return Group([body], opening=f"{written}\n", reopening="")


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", _UNPRINTABLE.sub("", text))


def _runs(line: str, escape: Callable[[str], str], markup: Markup) -> Group:
    runs: list[str] = []
    for index, piece in enumerate(ADDRESS.split(line)):
        is_address = index % 2
        runs += (
            _ADDRESS_RUN.findall(markup.address(piece)) if is_address else map(escape, _RUN.findall(piece))
        )
    return Group(runs)


def _text(text: str, markup: Markup) -> Group:
    return _runs(_one_line(text), markup.text, markup)


def _line(line: post.Line, markup: Markup) -> Group:
    match line:
        case str():
            return _text(line, markup)
        case post.Bold(text) | post.Italic(text):
            pattern = markup.bold if isinstance(line, post.Bold) else markup.italic
            return _within(pattern, [_text(text.strip(), markup)]) if text.strip() else Group([])
        case post.Link(text, url):
            return _address(markup.link, text, url, markup)
        case _:
            return Group([_line(span, markup) for span in line])


def _address(pattern: str, text: str, url: str, markup: Markup) -> Group:
    address = safe_url(url)
    if address is None or len(address) > LONGEST_URL:
        return _text(text, markup)
    return Group([pattern.format(url=address, text=_text(text[: 2 * LONGEST_TITLE], markup))])


def _monospace(lines: Sequence[str], markup: Markup) -> Group:
    written = [_runs(_UNPRINTABLE.sub("", line), markup.code_text, markup) for line in lines]
    return _within(markup.monospace, written, "\n")


def _table(table: post.Table, markup: Markup) -> Group:
    if tags := markup.table:
        rows = [
            _within(tags.row, [_within(tags.cell if index else tags.head, [_text(c, markup)]) for c in row])
            for index, row in enumerate((table.header, *table.rows))
        ]
        group = _within(tags.table, rows)
    else:
        group = _monospace(_aligned([table.header, *table.rows]), markup)
    header = f"{group.members[0]}{group.joint}"
    if length(header) > LONGEST_REPEATED_HEADER or not table.rows:
        return group
    return replace(group, opening=group.opening + header, members=group.members[1:])


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[_one_line(cell) for cell in row] for row in rows]
    widths = [min(WIDEST_COLUMN, max(map(len, column))) for column in zip_longest(*cells, fillvalue="")]
    return [" | ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _fold(fold: post.Fold, markup: Markup) -> Group:
    body = _blocks(fold.blocks, markup)
    if markup.fold is None:
        return _headed(fold.title, body, markup)
    title = markup.title(_one_line(fold.title)[:LONGEST_TITLE])
    first, later = (_within(markup.fold.replace("{title}", t), [body]) for t in (title, title + CONTINUED))
    return replace(first, reopening=later.opening)
