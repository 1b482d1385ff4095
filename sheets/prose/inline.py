"""Emphasis, links and spoilers within a paragraph: markdown-it, taught BBCode's tags and Discord's bars."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheets.forum.escaping import GUARD, LONGEST_URL, safe_url
from sheets.prose.tree import Line, Run, Style

_STYLES = {
    "b": Style.BOLD,
    "strong": Style.BOLD,
    "i": Style.ITALIC,
    "em": Style.ITALIC,
    "u": Style.UNDERLINE,
    "s": Style.STRUCK,
    "strike": Style.STRUCK,
    "del": Style.STRUCK,
    "ispoiler": Style.SPOILER,
}
_TAG = re.compile(rf"\[(/?)({'|'.join(_STYLES)}|url)(?:(?<=url)=([^\[\]\n]{{1,{LONGEST_URL}}}+))?\]", re.I)
_ADDRESS_IN_TAGS = re.compile(
    r"\[(url|img)(?: [^\[\]\n]{0,200}+)?\]\s*+(https?://[^\s\[\]]++)\s*+(?:\[/\1\])?", re.I
)
_SCHEME = re.compile(r"\bhttps?$", re.I)
_REST_OF_ADDRESS = re.compile(r'://[^\s\[\]<>"“”`|*\\]++')
_MAY_BE_MARKED = re.compile(r"[*_\[\\]|~~|\|\||://")
# "Blades [B]" is a rank, unless such a tag is closed.
_RANK = re.compile(r"\[[BS]\](?![\w\"“'‘\[*])")


def _address(url: str) -> str:
    safe = safe_url(url.strip("\"' ")) or ""
    return safe if len(safe) <= LONGEST_URL else ""


def _tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "[":
        return False
    if found := _ADDRESS_IN_TAGS.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("address", "", 0).content = found[2]
    elif found := _TAG.match(state.src, state.pos, state.posMax):
        name = found[2].lower()
        is_rank = name not in state.env["closed"] and _RANK.match(state.src, state.pos)
        if is_rank or state.src.startswith("(http", found.end()):
            return False
        if not silent:
            state.push("tag_close" if found[1] else "tag_open", name, 0).content = found[3] or ""
    else:
        return False
    state.pos = found.end()
    return True


def _bars(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("||", state.pos):
        return False
    if not silent:
        state.push("bars", "", 0)
    state.pos += 2
    return True


def _bare_address(state: StateInline, silent: bool) -> bool:
    """It is met at its colon, and taken whole, so that no underscore in it is emphasis."""
    scheme = (
        None if silent or state.linkLevel else _SCHEME.search(state.src, max(0, state.pos - 5), state.pos)
    )
    if not scheme or not (rest := _REST_OF_ADDRESS.match(state.src, state.pos, state.posMax)):
        return False
    address = rest[0].rstrip(".,;:!?'’_~" + ("" if "(" in rest[0] else ")"))
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("address", "", 0).content = scheme[0] + address
    state.pos += len(address)
    return True


_MARKDOWN = MarkdownIt("zero", {"html": False, "maxNesting": 4})
_MARKDOWN.enable(["escape", "emphasis", "strikethrough", "link", "image"])
_MARKDOWN.inline.add_terminator_char("|")
for _rule in (_tag, _bars, _bare_address):
    _MARKDOWN.inline.ruler.before("link", _rule.__name__, _rule)


class Inline:
    """Reads one text's paragraphs in order. A tag that is never closed ends with its paragraph."""

    def __init__(self, whole: str) -> None:
        self._closers = Counter(found[2].lower() for found in _TAG.finditer(whole) if found[1])
        self._closed = set(self._closers)
        self._open: Counter[str] = Counter()
        self._url = ""

    def lines(self, paragraph: str) -> list[Line]:
        if not (self._open or _MAY_BE_MARKED.search(paragraph)):
            return plain_lines(paragraph)
        tokens = _MARKDOWN.inline.parse(paragraph, _MARKDOWN, {"closed": self._closed}, [])
        lines: list[list[Run]] = [[]]
        for run in self._runs(tokens):
            for index, text in enumerate(run.text.replace(GUARD, "").split("\n")):
                lines += [[]] if index else []
                lines[-1] += [run._replace(text=text)] if text else []
        self._open = Counter({name: 1 for name in +self._open if self._closers[name] > 0})
        self._url = ""
        return [_tidied(line) for line in lines]

    def _runs(self, tokens: list[Token]) -> Iterator[Run]:
        bars = sum(token.type == "bars" for token in tokens) // 2 * 2
        marks: Counter[str] = Counter()
        style = self._style(marks)
        for token in tokens:
            match token.type:
                case "text" | "text_special":
                    yield Run(token.content, style, self._url)
                    continue
                case "hardbreak":
                    yield Run("\n")
                case "address":
                    yield Run(token.content, style, self._url or _address(token.content))
                case "image":  # never shown: it would tell a stranger's server who is reading
                    yield Run(token.content or "Picture", style, _address(str(token.attrs["src"])))
                case "link_open" | "link_close":
                    self._url = _address(str(token.attrs.get("href", "")))
                case "bars" if not bars:
                    yield Run("||", style, self._url)
                case "bars":
                    bars -= 1
                    marks["ispoiler"] = bars % 2
                case "tag_open" | "tag_close" if token.tag == "url":
                    self._url = _address(token.content)
                case "tag_open":
                    self._open[token.tag] += 1
                case "tag_close":
                    self._open[token.tag] = max(0, self._open[token.tag] - 1)
                    self._closers[token.tag] -= 1
                case _ if token.markup == "__":  # as on Discord
                    marks["u"] += token.nesting
                case _:
                    marks[token.tag] += token.nesting
            style = self._style(marks)

    def _style(self, marks: Counter[str]) -> Style:
        held = {_STYLES[name] for counts in (marks, self._open) for name in counts if counts[name]}
        return Style(sum(held))


def plain_lines(text: str) -> list[Line]:
    lines = (line.strip(" \t") for line in text.replace(GUARD, "").split("\n"))
    return [(Run(line),) if line else () for line in lines]


def _joined(runs: list[Run]) -> list[Run]:
    alike = groupby(runs, lambda run: run[1:])
    return [Run("".join(run.text for run in group), *how) for how, group in alike]


def _tidied(line: list[Run]) -> Line:
    """A space has only the style that is on both sides of it, since Markdown can write no other."""
    pieces = [run._replace(text=piece) for run in _joined(line) for piece in _edges_apart(run.text) if piece]
    tidy: list[Run] = []
    gap = ""
    for piece in pieces:
        if not piece.text.strip(" \t"):
            gap += piece.text
            continue
        if gap and tidy:
            tidy.append(Run(gap, tidy[-1].style & piece.style, piece.url * (piece.url == tidy[-1].url)))
        tidy.append(piece)
        gap = ""
    return tuple(_joined(tidy))


def _edges_apart(text: str) -> tuple[str, str, str]:
    return text.partition(core) if (core := text.strip(" \t")) else (text, "", "")
