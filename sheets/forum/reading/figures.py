"""Numbers as people write them: "20 (60%)", "15+5", "4 -> 5", "1,200"."""

import re
from typing import NamedTuple

from akkad.rules.levels import XP_PER_LEVEL
from sheets.forum.reading.markup import Line, simplified, words
from sheets.forum.reading.notes import Notes, excerpt, refusal

# A dash is a minus sign only where another sign has already parted the number from its label.
_MINUS = r"(?:(?<=[:|-] )-)?"
_NUMBERS = re.compile(rf"({_MINUS}\d[\W\d_]*+)")
_FIGURE = re.compile(rf"(/ ?)?((?:^-|{_MINUS})\d++(?: ?\+ ?\d++(?! ?%))*+)( ?%)?")
_REMARK = re.compile(r"\((?![^()]*(?:growth|gr\b|xp\b|%))(?=[^()]*\d)[^()]*(?:[a-z+])[^()]*\)(?! ?%)")
_SUM_OF_RATES = re.compile(r"\((\d{1,9})%? ?\+ ?(\d{1,9})(?:%\)|\) ?%)")
_WORKING = re.compile(
    r"(?<!\d)\d++(%)?(?: ?[-+] ?\d++%?)*+ ?(?:=>?|-++>|→) ?(?=\d++(?(1)|(?! ?%)))"  # "4 = 60%" is no sum
)
_OUT_OF_A_LEVEL = re.compile(rf"\d++ ?/ ?{XP_PER_LEVEL}\)")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}+(?:[,.' ]\d{3}(?![\d%]))++(?![,.]\d)")


class Figure(NamedTuple):
    value: int
    percent: bool = False
    after_slash: bool = False
    written: str = ""


def pairs(text: str) -> tuple[list[tuple[list[str], str]], list[str]]:
    """Each label's words with its numbers, and the words that run straight on from the last number."""
    text = re.sub(r" ?per ?cent\b", "%", simplified(text))
    *parts, last = _NUMBERS.split(_REMARK.sub("", text))
    labels, numbers = [words(part) for part in parts[::2]], parts[1::2]
    if len(labels) == 1 and (both := numbers[0].split("(", 1))[1:]:
        toward_a_level = labels[0][-1:] in (["level"], ["lv"], ["lvl"]) and _OUT_OF_A_LEVEL.match(both[1])
        if toward_a_level or words(last)[:1] in (["xp"], ["exp"]):
            return [(labels[0], both[0]), (["xp"], both[1])], []
    if labels and not labels[0]:
        return list(zip([*labels[1:], words(last)], numbers, strict=True)), []
    runs_on = numbers and numbers[-1].rstrip()[-1].isdigit()
    return list(zip(labels, numbers, strict=True)), words(last) if runs_on else []


def figures(text: str, line: Line, notes: Notes) -> list[Figure]:
    """Whoever puts a figure on the sheet strikes it off the account."""

    def add_rates(found: re.Match[str]) -> str:
        notes.on(line, f"{excerpt(found[0])} was read as {int(found[1]) + int(found[2])}%.")
        return f" {int(found[1]) + int(found[2])}%"

    def check_working(found: re.Match[str]) -> str:
        terms = re.findall(r"[-+]?\d{1,9}", found[0].replace(" ", ""))
        if len(terms) > 1 and re.match(rf"{sum(map(int, terms))}(?!\d)", found.string[found.end() :][:12]):
            notes.account.use(line, found[0])
        return ""

    text = _WORKING.sub(check_working, _SUM_OF_RATES.sub(add_rates, text))
    grouped = {re.sub(r"\D", "", found): found for found in _THOUSANDS.findall(text)}
    text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    if re.search(r"\d{10}|\d\.\d|^\d++,\d(?![\d,])", text):
        raise refusal(line, "a whole number is needed, of at most nine digits.")
    if remark := _REMARK.search(simplified(line.text)):
        notes.on(line, f"{excerpt(remark[0])} was taken as a remark, and not counted.")
    found = []
    for slash, terms, percent in _FIGURE.findall(text):
        value = sum(map(int, terms.split("+")))
        if "+" in terms:
            notes.on(line, f"{excerpt(terms)} was read as {value}.")
        found.append(Figure(value, bool(percent), bool(slash), grouped.get(terms, terms)))
    return found
