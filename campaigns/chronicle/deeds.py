"""The ledger's standing entries as episodes: fights without a map, the other games, results and arrivals."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby, pairwise, starmap

from campaigns.chronicle.reckoning import level_in_private, retold
from campaigns.chronicle.tale import Episode, Line, Section, act_key
from sheets.models import Act

TITLES: dict[str, str] = {
    Act.Kind.FIGHT: "Deeds",
    Act.Kind.RESULT: "The reckoning",
    Act.Kind.AWARD: "The reckoning",
    Act.Kind.MILESTONE: "The reckoning",
    Act.Kind.APPROVAL: "",
    Act.Kind.STANDING: "",
}
_FALLS = re.compile(r"\b(?:falls|is dead|is slain)\b")
_NOTABLE = re.compile(r"\b(?:falls|is dead|is slain|[Cc]ritical|Miracle|[Ff]umble)\b")


def _line(act: Act, following: Act | None) -> Line:
    if act.aside:
        return Line("result", act_key(act.pk), escape(level_in_private(act.sentence, act.aside)))
    name, joins, _ = act.sentence.partition(" is approved and joins ")
    if joins and act.kind == Act.Kind.APPROVAL:
        return Line("arrival", act_key(act.pk), escape(f"{name} joins the company."), name=name)
    if act.kind == Act.Kind.FIGHT:
        notable = [each for each in act.details if _NOTABLE.search(each) and not _FALLS.search(act.sentence)]
        told = " ".join([act.sentence, *notable])
        kind = "turn" if _NOTABLE.search(told) else "deed" if act.note else "quiet"
    else:
        told = retold(act.sentence, act.details)
        kind = "loss" if _FALLS.search(told) else "result" if TITLES[act.kind] else "turn"
    # An award to several is an entry for each, and says once what it is for.
    is_shared = following and act.kind == following.kind == Act.Kind.AWARD and act.note == following.note
    if act.note and not is_shared:
        return Line(kind, act_key(act.pk), f"{escape(told or act.sentence)} <i>{escape(act.note)}</i>")
    return Line(kind, act_key(act.pk), escape(told))


def episodes_of(acts: Iterable[Act], title: str = "") -> Iterator[Episode]:
    """With a `title`, they are all one episode."""
    public = (act for act in acts if not act.aside or level_in_private(act.sentence, act.aside))
    told = (act for act in public if act.kind in TITLES)
    for heading, run in groupby(told, lambda act: title or TITLES[act.kind]):
        if lines := [line for line in starmap(_line, pairwise([*run, None])) if line.html]:
            yield Episode(heading, [Section("", lines=lines)])
