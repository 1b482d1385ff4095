"""Taking BBCode, HTML and Markdown off a post, and keeping each line's number."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheets.forum.escaping import ADDRESS, GUARD

DASHES = "‐‑‒–—―−"
_FOLDS = {"hider", "spoiler", "tab", "accordion", "slide", "summary", "fieldset"}
_ROWS = {"row", "tr"}
_CELLS = {"cell", "td", "th"}
_BREAKS = {
    "br",
    "p",
    "div",
    "hr",
    "list",
    "ul",
    "ol",
    "table",
    "code",
    "pre",
    "heading",
    "h1",
    "h2",
    "h3",
    "h4",
}
_STYLES = (
    "b|i|u|s|strike|del|em|strong|span|a|color|colour|size|font|center|centre|left|right|justify|align|indent"
    "|sub|sup|url|img|noparse|plain|icode|ispoiler|abbr|mark|highlight|bgcolor|tabs|tbody|thead|details|user"
)
_TAG_NAMES = "|".join((_STYLES, "quote|li|\\*", *_FOLDS, *_ROWS, *_CELLS, *_BREAKS))
_TOKEN = re.compile(
    rf"\n|(?:(?P<square>\[)|<)(?P<closing>/?)(?P<tag>{_TAG_NAMES})"
    r"(?P<option>[= \xa0:/](?(square)[^\[\]\n]|[^<>\n]){0,400}+)?(?(square)\]|>)",
    re.I,
)
_PICTURE = re.compile(r"\[img[^\[\]\n]{0,200}+\][^\[\n]*+\[/img\]|!\[[^\[\]\n]*+\]\([^()\s]*+\)", re.I)
_STRUCK = re.compile(r"~~\w[^~\n]*+(?<! )~~|\[(s|strike|del)\][^\[\n]*+\[/\1\]", re.I)
_LINK = re.compile(r"\[([^\[\]]*+)\]\(<?https?:[^()\s]*+\)")
_EMPHASIS = re.compile(r"^```\w*$|[*`]|~~|(?<!\w)_++|(?<!_)_++(?!\w)")
_BULLET = re.compile(rf"(?:[-*+{DASHES}] |[•◦▪▫‣·●○■►▸➤→]|\(?\d{{1,2}}(?:[.)](?!\d)|: (?=[^\W\d]))) ?")
_INVISIBLE = re.compile(f"\x1b\\[[0-9;]*+m|[\x00-\x08\x0e-\x1b\x7f\xad\u200e\u200f\u2060\ufeff{GUARD}]")
_ESCAPED = re.compile(rf"(:) {GUARD}|\\([!-/:-@\[-`{{-~])|([\[*_`~|\\<@&:;]){GUARD}")
_IN_AN_ADDRESS = re.compile("[_~]|&(?!amp;)")
# While markup is stripped, an escaped sign hides among the surrogates, which no real text holds.
_HIDDEN = 0xD800
_REVEAL = {_HIDDEN + code: code for code in range(128)}


@dataclass(frozen=True)
class Line:
    number: int
    masked: str  # the text, with escaped signs still hidden
    bullet: str = ""  # as it was typed, with any space after it
    fold_title: bool = False
    quote_depth: int = 0
    cited: bool = False  # quoted from somebody's earlier post
    struck: str = ""  # what was crossed out, and taken from it

    @property
    def text(self) -> str:
        return self.masked.translate(_REVEAL)

    @property
    def bulleted(self) -> bool:
        return bool(self.bullet)

    @property
    def prose(self) -> str:
        return self.bullet + self.text

    def holding(self, masked: str) -> "Line":
        return replace(self, masked=masked.strip(" |"))


def _hidden(sign: str) -> str:
    return chr(_HIDDEN + ord(sign))


def lines_of(post: str) -> list[Line]:
    """A table's row is one line, with a bar between its cells."""
    text = "\n".join(unicodedata.normalize("NFC", re.sub("[\ud800-\udfff]", "", post)).splitlines())
    text = _ESCAPED.sub(lambda found: _hidden(found[1] or found[2] or found[3]), text)
    text = ADDRESS.sub(lambda found: _IN_AN_ADDRESS.sub(lambda sign: _hidden(sign[0]), found[0]), text)
    text = _PICTURE.sub("", _INVISIBLE.sub("", text))
    struck = {
        number: " ".join(re.sub(r"~~|\[/?\w+\]", "", found[0]) for found in _STRUCK.finditer(line))
        for number, line in enumerate(text.split("\n"), 1)
    }
    lines = _without_tags(_STRUCK.sub("", text))
    return [_without_markdown(line, struck.pop(line.number, "").translate(_REVEAL)) for line in lines]


def _without_tags(text: str) -> Iterator[Line]:
    number, start, in_row = 1, 0, False
    line, pieces = Line(1, ""), []
    quotes: list[bool] = []
    # "Sword [B]" is a rank, unless the post closes such a tag.
    letters = {f"[{letter}]" for letter in "BS" if f"[/{letter}]" not in text}
    for token in _TOKEN.finditer(text):
        if token[0] in letters:
            continue
        pieces.append(text[start : token.start()])
        start = token.end()
        tag, opens, option = (token["tag"] or "\n").lower(), not token["closing"], token["option"] or ""
        number += tag == "\n"
        if tag in _ROWS or tag == "table":
            in_row = opens and tag in _ROWS
        elif tag in _CELLS:
            pieces.append(" | " if opens else "")
            continue
        elif tag == "quote":
            if opens:
                quotes.append(bool(option) or True in quotes[-1:])
            elif quotes:
                quotes.pop()
        elif tag == "\n" and in_row and len(pieces) < 40:
            pieces.append(" ")
            continue
        elif tag not in ("\n", "*", "li") and tag not in _BREAKS and tag not in _FOLDS:
            continue
        content = "".join(pieces)
        if content.strip() or (tag == "\n" and text[token.start() - 1 : token.start()] == "\n"):
            yield replace(line, masked=content)
        line, pieces = Line(number, "", quote_depth=len(quotes), cited=True in quotes[-1:]), []
        if opens and tag in _FOLDS and option:
            yield replace(line, masked=option[1:].removeprefix("title=").strip("\"'“” "), fold_title=True)
        elif opens and tag in ("*", "li"):
            line = replace(line, bullet="- ")
    yield replace(line, masked="".join(pieces) + text[start:])


def _without_markdown(line: Line, struck: str) -> Line:
    text = " ".join(html.unescape(line.masked).strip().replace("\t", " | ").split())
    unquoted = text.lstrip("> ")
    depth = line.quote_depth + (unquoted != text)
    text = re.sub(r"^#{1,6}+(?!\d) ?", "", unquoted)
    bullet = None if line.bulleted else _BULLET.match(text)
    text = _EMPHASIS.sub("", _LINK.sub(r"\1", text[bullet.end() :] if bullet else text))
    return Line(
        line.number,
        " ".join(text.replace("│", "|").split()).strip(" |"),
        bullet[0] if bullet else line.bullet,
        line.fold_title,
        depth,
        line.cited,
        struck,
    )


def simplified(text: str) -> str:
    """For finding words and numbers: one case, one dash, no accents and no wide forms."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.sub(f"[{DASHES}]", "-", re.sub("[\u0300-\u036f]", "", letters))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", simplified(text))
