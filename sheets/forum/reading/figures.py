"""Numbers as people write them: "20 (60%)", "15+5", "4 -> 5", "1,200"."""

import re
from typing import NamedTuple

from sheets.forum.reading.markup import Line, simplified, words
from sheets.forum.reading.notes import Notes, excerpt, refusal

# A dash is a minus sign only where another sign has already parted the number from its label.
_MINUS = r"(?:(?<=[:|-] )-)?"
_NUMBERS = re.compile(rf"({_MINUS}\d[\W\d_]*+)")
_FIGURE = re.compile(rf"(/ ?)?((?:^-|{_MINUS})\d++(?: ?\+ ?\d++(?! ?%))*+)( ?%)?")
_REMARK = re.compile(r"\((?![^()]*(?:growth|gr\b|xp\b|%))(?=[^()]*\d)[^()]*(?:[a-z+])[^()]*\)")
_WORKING = re.compile(
    r"(?<!\d)\d++(%)?(?: ?[-+] ?\d++%?)*+ ?(?:=>?|-++>|→) ?(?=\d++(?(1)|(?! ?%)))"  # "4 = 60%" is no sum
)
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}+(?:[,.' ]\d{3}(?![\d%]))++(?![,.]\d)")


class Figure(NamedTuple):
    value: int
    percent: bool
    after_slash: bool


def pairs(text: str) -> tuple[list[tuple[list[str], str]], int]:
    """Each label's words with its numbers, and how many words run straight on from the last number."""
    text = re.sub(r" ?per ?cent\b", "%", simplified(text))
    *parts, last = _NUMBERS.split(_REMARK.sub("", text))
    labels, numbers = [words(part) for part in parts[::2]], parts[1::2]
    if len(labels) == 1 and words(last)[:1] in (["xp"], ["exp"]) and (both := numbers[0].split("(", 1))[1:]:
        return [(labels[0], both[0]), (["xp"], both[1])], 0
    if labels and not labels[0]:
        return list(zip([*labels[1:], words(last)], numbers, strict=True)), 0
    runs_on = numbers and numbers[-1].rstrip()[-1].isdigit()
    return list(zip(labels, numbers, strict=True)), len(words(last)) if runs_on else 0


def figures(text: str, line: Line, notes: Notes) -> list[Figure]:
    text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), _WORKING.sub("", text))
    if re.search(r"\d{10}|\d\.\d|^\d++,\d(?![\d,])", text):
        raise refusal(line, "a whole number is needed, of at most nine digits.")
    if remark := _REMARK.search(simplified(line.text)):
        notes.on(line, f"{excerpt(remark[0])} was taken as a remark, and not counted.")
    found = []
    for slash, terms, percent in _FIGURE.findall(text):
        value = sum(map(int, terms.split("+")))
        if "+" in terms:
            notes.on(line, f"{excerpt(terms)} was read as {value}.")
        found.append(Figure(value, bool(percent), bool(slash)))
    return found
