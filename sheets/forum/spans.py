"""Text as pieces that are safe in a dialect, and short enough for any post."""

import re
from collections.abc import Callable, Sequence

from sheets.forum.dialects import Markup
from sheets.forum.escaping import ADDRESS, GUARD, LONGEST_URL
from sheets.forum.splitting import Group

CONTINUED = " (continued)"
LONGEST_TITLE = 80
# Short enough to fit any post once escaped, and ending after a space where there is one.
LONGEST_RUN = 200
_RUN = re.compile(f".{{1,{LONGEST_RUN}}}$|.{{1,{LONGEST_RUN - 1}}} |.{{{LONGEST_RUN}}}")
_ADDRESS_RUN = re.compile(f".{{1,{LONGEST_URL}}}")
UNPRINTABLE = re.compile(f"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff{GUARD}]")


def within(pattern: str, members: Sequence[Group | str], joint: str = "") -> Group:
    opening, _, closing = pattern.rpartition("{}")
    return Group(members, joint, opening, closing)


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", UNPRINTABLE.sub("", text))


def runs_of(line: str, escape: Callable[[str], str], markup: Markup) -> Group:
    runs: list[str] = []
    for index, piece in enumerate(ADDRESS.split(line)):
        is_address = index % 2
        runs += (
            _ADDRESS_RUN.findall(markup.address(piece)) if is_address else map(escape, _RUN.findall(piece))
        )
    return Group(runs)


def text_of(text: str, markup: Markup) -> Group:
    is_tidy = text.isprintable() and "  " not in text
    if is_tidy and 0 < len(text) <= LONGEST_RUN and not ADDRESS.search(text):
        return Group([markup.text(text)])
    return runs_of(text if is_tidy else one_line(text), markup.text, markup)


def folded(title: str, body: Group, pattern: str, markup: Markup) -> Group:
    title = markup.title(one_line(title)[:LONGEST_TITLE])
    first, later = (within(pattern.replace("{title}", t), [body]) for t in (title, title + CONTINUED))
    return first._replace(reopening=later.opening)
