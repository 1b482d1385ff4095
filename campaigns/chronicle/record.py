"""What one character has done, from the play that stands and that the company saw."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

from django.db.models import Q

from akkad.rules.outlook import outlooks
from campaigns.battles.annals.blows import Tally, blow_in
from campaigns.battles.models import Battle
from campaigns.chronicle.battles import Fought, fought
from campaigns.chronicle.models import Gloss
from sheets.models import Act, Change, Sheet

NO_MAP = "a fight without a map"


class Luck(NamedTuple):
    rolls: int
    hits: int
    expected: float
    variance: float

    @classmethod
    def of(cls, rolls: list[tuple[float, bool]]) -> "Luck":
        chances = [odds for odds, _ in rolls]
        return cls(len(rolls), sum(hit for _, hit in rolls), sum(chances), sum(p * (1 - p) for p in chances))


class Growth(NamedTuple):
    stat: str
    now: int
    expected: float

    @property
    def lead(self) -> float:
        return round(self.now - self.expected, 1)


@dataclass
class Record:
    battles: list[tuple[Fought, int]] = field(default_factory=list)  # each with its kills
    skirmishes: int = 0  # exchanges without a map, and the other games' rolls
    total: Tally = field(default_factory=Tally)
    closest: tuple[int, str, str] | None = None  # the VIT left, who dealt the wound, and where
    fell: tuple[str, str] | None = None  # to whom, and where
    last_words: str = ""  # as HTML

    def add(self, tally: Tally, where: str) -> None:
        self.total.kills += tally.kills
        self.total.crits += tally.crits
        self.total.struck += tally.struck
        self.total.faced += tally.faced
        for vit, by in tally.calls:
            self.closest = (vit, by, where) if not self.closest or vit < self.closest[0] else self.closest
        if tally.felled_by is not None:
            self.fell = tally.felled_by, where

    @property
    def kills(self) -> list[tuple[str, int]]:
        """Bandit A and Bandit B are two of a kind."""
        return Counter(re.sub(r" [A-Z]{1,2}$", "", name) for name in self.total.kills).most_common()

    @property
    def struck(self) -> Luck:
        return Luck.of(self.total.struck)

    @property
    def faced(self) -> Luck:
        return Luck.of(self.total.faced)

    @property
    def fortune(self) -> float:
        """The hit rolls that went the character's way, beyond those that the odds promised."""
        struck, faced = self.struck, self.faced
        return round(struck.hits - struck.expected + faced.expected - faced.hits, 1)

    @property
    def verdict(self) -> str:
        """Within one standard deviation, it is no luck to speak of."""
        spread = sqrt(self.struck.variance + self.faced.variance)
        if abs(self.fortune) <= max(spread, 1):
            return "The dice have been about fair."
        very = "very " * (abs(self.fortune) > 2 * spread)
        return f"The dice have been {very}{'kind' if self.fortune > 0 else 'cruel'}."


def record_of(sheet: Sheet) -> Record:
    record = Record()
    endings = Change.objects.filter(sheet=sheet, act__undone=False, act__kind=Act.Kind.RESULT).values("act")
    took_part = Q(ending__in=endings, running=False) | (Q(running=True) if sheet.engaged else Q())
    omissions = Gloss.objects.filter(chapter__campaign=sheet.party_id or 0, kind=Gloss.Kind.OMISSION)
    hidden = set(omissions.values_list("place", flat=True))
    fights = Act.objects.filter(changes__sheet=sheet, kind=Act.Kind.FIGHT, undone=False).order_by("pk")
    for details, passages, is_secret in fights.values_list(
        "details", "telling__passages", "telling__is_secret"
    ):
        record.skirmishes += 1
        open_sums = passages if passages and not is_secret else [{"text": text} for text in details]
        record.add(_tally_in(open_sums, str(sheet)), NO_MAP)
    for battle in fought(Battle.objects.filter(took_part, campaign=sheet.party_id or 0)):
        before = len(record.total.kills)
        for leaf in battle.leaves:
            tally: Any = leaf.annal["tallies"].get(sheet.uid)
            if tally:
                record.add(Tally(**tally), f"round {leaf.round} of {battle.name}")
            for kind, key, html, unit, *_ in leaf.annal["entries"]:
                if unit == sheet.uid and kind in ("prose", "speech") and battle.key(leaf, key) not in hidden:
                    record.last_words = html
        record.battles.append((battle, len(record.total.kills) - before))
    return record


def _tally_in(passages: list[dict[str, Any]], name: str) -> Tally:
    """A fight without a map keeps only its sentences. The character is one of the two in each exchange."""
    tally = Tally()
    blows = [
        (each["text"], blow)
        for each in passages
        if (blow := blow_in(each["text"], each.get("arithmetic", ())))
    ]
    for text, blow in blows:
        fallen = text.removesuffix(" falls.").rpartition(". ")[2] if text.endswith(" falls.") else ""
        if blow.by == name:
            tally.strike(blow)
            tally.kills += [fallen] if fallen not in ("", name) else []
        elif any(other.by == name or f" attacks {name} with " in said for said, other in blows):
            tally.face(blow)
            tally.felled_by = blow.by if fallen == name else tally.felled_by
    return tally


def growth_of(sheet: Sheet) -> Iterator[Growth]:
    """Nothing until a level has been rolled here."""
    for outlook in outlooks(sheet.character, sheet.book) if sheet.character.level_ups else ():
        levels = len(outlook.rolled) - 1
        yield Growth(
            outlook.stat, outlook.start + outlook.rolled[-1], outlook.start + outlook.expected[levels].mean
        )
