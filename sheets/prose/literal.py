"""Plain text as prose that looks the same. All that 0.1.0 stored or sent was plain."""

import re
from typing import Literal

from sheets.prose.bbcode import SIGN
from sheets.prose.inline import plain_lines
from sheets.prose.parsing import parsed, with_line_feeds
from sheets.prose.tree import Text

Format = Literal["plain", "prose"]
_ACTIVE = re.compile(r"[\\*_\[~|]|:(?=//)|(?:^|(?<=\r))[ \t]*+(?:[>#+-]|\d{1,3}[.)](?=[ \t\xa0]))", re.M)
_ESCAPED = re.compile(rf"\\({SIGN})")


def as_prose(plain: str) -> str:
    """Unchanged, unless something in it would be read as markup."""
    if not _ACTIVE.search(plain):
        return plain
    lines = plain_lines(with_line_feeds(plain).strip(" \t\n"))
    if parsed(plain) == (Text(tuple(lines)),):
        return plain
    return _ACTIVE.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", plain)


def for_programs(prose: str) -> tuple[str, Format]:
    """What was plain text is given as it was, so that a program which read it before still can."""
    plain = _ESCAPED.sub(r"\1", prose)
    return (plain, "plain") if as_prose(plain) == prose else (prose, "prose")
