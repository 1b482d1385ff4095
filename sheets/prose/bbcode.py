"""BBCode's blocks, which may open and close anywhere in a line. What is left open ends with the text."""

import re
from dataclasses import dataclass, field

from sheets.forum.escaping import GUARD

DEEPEST = 8
UNTITLED = "Spoiler"
SIGN = r"[!-/:-@\[-`{-~]"
_OPTION = r"(?:[= ][^\[\]\n]{0,400}+)?"
_LOOKS = (
    "colou?r|bgcolor|size|font|cent(?:er|re)|left|right|justify|align|indent|sub|sup|mark|highlight"
    "|user|abbr|email|youtube"
)
_TABLE_TAG = r"\[/?(?:table|row|cell|t[rdh])(?:(?:=| \w+=)[^\[\]\n]{0,400}+)?\](?!\(<?http)"
_VERBATIM = "noparse|plain|code|icode|pre"
# As the dialects without a tag for a heading write one.
_SIZES = {"7": 1, "6": 2, "5": 3, "170": 1, "150": 2, "130": 3}
_CLEANING = re.compile(
    rf"\\{SIGN}"
    rf"|(?P<guarded>[\[*_`~|\\]){GUARD}"
    rf"|\[(?P<tag>{_VERBATIM})(?:=\w{{1,20}})?\](?P<verbatim>(?s:.*?))(?:\[/(?P=tag)\]|\Z)"
    rf"|\[size=(?P<size>{'|'.join(_SIZES)})\]\[b\]"
    r"(?=(?:(?!\[/?size).){1,2000}+\[/size\](?:$|\[/(?:quote|list)\]))(?P<large>.*?)\[/size\]"
    rf"|(?P<look>\[/?(?:{_LOOKS})(?:=[^\[\]\n]{{0,400}}+)?\])(?!\(<?http)"
    r"|\[@(?P<mention>[^\[\]\n]{1,60}+)\](?!\(<?http)"
    rf"|(?P<table>(?:{_TABLE_TAG}\s*+)++)"
    r"|\[media=youtube\](?P<video>[\w-]{1,40}+)\[/media\]"
    r"|(?P<break>\[br\])",
    re.I | re.M,
)
_SHORT_SPOILER = re.compile(
    rf"\\{SIGN}|\[(spoiler|hider)(?:={UNTITLED})?\]((?:(?!\[/?(?:spoiler|hider|quote|list)).)++)\[/\1\]", re.I
)
_BLOCK = re.compile(
    rf"\\{SIGN}|\[(?P<closing>/?)(?P<tag>quote|spoiler|hider|list|ul|ol|li|\*|h[1-6r]|heading)"
    rf"(?P<option>{_OPTION})\](?!\(<?http)",
    re.I,
)
_KINDS = {"hider": "spoiler", "ul": "list", "ol": "list", "li": "*"}


@dataclass
class Box:
    kind: str
    option: str = ""
    inner: list["Box | str"] = field(default_factory=list)


def _cleaned(found: re.Match[str]) -> str:
    if found["guarded"]:
        return f"\\{found['guarded']}"
    if found["tag"]:
        return re.sub(
            r"[\[*_~|\\#>]|^(?=[-+\d])", _disarmed, found["verbatim"].replace(GUARD, ""), flags=re.M
        )
    if found["size"]:
        size, words = _SIZES[found["size"]], re.sub(r"(?i)\[/b\]$", "", found["large"])
        return f"[h{size}]{cleaned(words)}[/h{size}]"
    if found["table"]:
        return "\n" if re.search(r"(?i)\[/?(?:table|row|tr)", found["table"]) else " · "
    if found["video"]:
        return f"https://youtu.be/{found['video']}"
    if found["mention"]:
        return f"@{found['mention']}"
    return "" if found["look"] else "\n" if found["break"] else found[0]


def _disarmed(sign: re.Match[str]) -> str:
    return f"\\{sign[0]}" if sign[0] else GUARD


def cleaned(text: str) -> str:
    """With a backslash for each of the forums' own escapes, and without colours, sizes or layout."""
    return _CLEANING.sub(_cleaned, text)


def boxes(text: str) -> tuple[Box, bool]:
    """Also whether a tag was left as text for being nested too deeply."""
    text = _SHORT_SPOILER.sub(
        lambda found: f"[ispoiler]{found[2]}[/ispoiler]" if found[1] else found[0], text
    )
    stack, start, too_deep = [Box("")], 0, False
    for found in _BLOCK.finditer(text):
        tag, option = (found["tag"] or "").lower(), found["option"] or ""
        if not tag or (option.startswith(" ") and "=" not in option):
            continue  # as in "[list of names]"
        kind = "heading" if tag[1:].isdigit() else _KINDS.get(tag, tag)
        kinds = [box.kind for box in stack]
        if not found["closing"] and kind != "*" and len(kinds) - kinds.count("*") > DEEPEST:
            too_deep = True
            continue
        stack[-1].inner.append(text[start : found.start()])
        start = found.end()
        if found["closing"]:
            if kind in kinds:
                del stack[len(kinds) - 1 - kinds[::-1].index(kind) :]
            continue
        if kind == "*" and "list" in kinds:
            del stack[len(kinds) - kinds[::-1].index("list") :]
        elif kind == "*":
            stack[-1].inner.append("\n" * (text[: found.start()][-1:] not in "\n") + "- ")
            continue
        box = Box(kind, "1" if tag == "ol" else tag[1] if tag[1:].isdigit() else _value(option))
        stack[-1].inner.append(box)
        stack += [] if kind == "hr" else [box]
    stack[-1].inner.append(text[start:])
    return stack[0], too_deep


def _value(option: str) -> str:
    return option.partition("=")[2].replace(GUARD, "").strip("\"'“” ")


def without_citations(post: str) -> str:
    """A forum post without the earlier posts that it quotes."""
    kept, start, depth = [], 0, 0
    for found in re.finditer(rf"\[(/?)quote({_OPTION})\]", post, re.I):
        if depth:
            depth += -1 if found[1] else 1
            start = found.end()
        elif found[2] and not found[1]:
            kept.append(post[start : found.start()])
            start, depth = found.end(), 1
    return "".join([*kept, post[start:]]).strip()
