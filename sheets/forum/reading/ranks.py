"""Masteries: their ranks and weapon XP."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches

from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.mastery import THRESHOLDS
from akkad.rules.terms import Mastery, Rank, find_mastery
from akkad.rules.wording import listed
from sheets.forum.export import OWN_RANK
from sheets.forum.reading.headings import LATER, Section
from sheets.forum.reading.markup import Line, simplified, words
from sheets.forum.reading.notes import Claims, Notes, excerpt, refusal

LONGEST_LINE = 400
_UNRANKED = "N/A"
_TOKEN = re.compile(r"\bn/a\b|(?<!\d)\d++(?: ?/ ?\d++)?|[^\W\d_]++")
_ARTICLE = re.compile(
    r"\ba (?!rank|in\b|and\b|sword|blade|lance|polearm|axe|bow|ranged|theurg|mystic)(?=[a-z])"
)
_OUTGROWN = re.compile(r"\b[a-e] ?(?:-++>|=>|→) ?(?=[a-ds]\b)")
_CLAUSE = re.compile(r"(?:[^,;|()\[\]]|[(\[][^()\[\]]*+[)\]])++")
_BRACKET = re.compile(r"[(\[][^()\[\]]*+[)\]]")
_RANKS = {rank.lower(): rank.value for rank in Rank} | dict.fromkeys(
    ("n/a", "na", "none", "unranked", "x"), _UNRANKED
)
_LETTERS = [[letter] for letter in "edcbs"]
_FILLER = set(words("rank ranks mastery in and at weapon weapons xp exp wexp wxp magic own by trait"))
_FILLER |= {"primary", "secondary"}
_REST = {"rest", "others", "other", "else", "everything", "all", "the"}


def _apart_from_plans(text: str) -> tuple[str, list[str]]:
    """Takes out "Blades B (later)" whole, but only the bracket of "Axes D (C at level 5)"."""
    planned = []
    for clause in filter(LATER.search, _CLAUSE.findall(text)):
        asides = filter(LATER.search, _BRACKET.findall(clause))
        planned += [aside for aside in asides if set("edcbas") & set(words(aside))] or [clause]
    for plan in planned:
        text = text.replace(plan, " ")
    return text, [plan.strip() for plan in planned]


@dataclass
class Ranks:
    notes: Notes
    letters: Claims[Mastery, str] = field(default_factory=lambda: Claims("the rank in {}"))
    weapon_xp: Claims[Mastery, int] = field(default_factory=lambda: Claims("the weapon XP in {}"))
    _columns: list[Mastery] = field(default_factory=list)

    def read(self, line: Line, section: Section) -> bool:
        if len(line.masked) > LONGEST_LINE:
            return False
        expected = section in (Section.RANKS, Section.WEAPON_XP)
        present, planned = _apart_from_plans(line.text)
        if self._read_present(line, present, section, expected):
            for plan in planned:
                self.notes.on(line, f"{excerpt(plan)} is for later, and was left out.")
            return True
        return False

    def _read_present(self, line: Line, present: str, section: Section, expected: bool) -> bool:
        text = _ARTICLE.sub("", _OUTGROWN.sub("", simplified(present)))
        tokens = [token for token in _TOKEN.findall(text) if token not in _FILLER]
        if self._read_table(tokens, line):
            return True
        # Among gear or prose, "A sword" is no rank.
        may_lead = expected or "rank" in words(line.text) or tokens[:1] != ["a"]
        letter_first = may_lead and bool(tokens) and tokens[0] in _RANKS
        if expected and tokens and tokens[0] in _REST and tokens[-1] in ("e", "n/a") and len(tokens) < 4:
            return True
        if not tokens or not (
            letter_first or find_mastery(tokens[0]) or (expected and tokens[1:2] in _LETTERS)
        ):
            return False
        strange = [t for t in tokens if not (t in _RANKS or t in _REST or t[0].isdigit() or find_mastery(t))]
        if strange and not (expected and re.search(r"[(,;|-]", simplified(line.text))):
            return False
        if not self._read_tokens(tokens, line, letter_first, section):
            return expected and not strange and len(tokens) <= 2 and self._is_blank(line)
        if strange:
            self.notes.on(line, f"{excerpt(' '.join(strange))} was not read.{self._advice(strange[0])}")
        return True

    def _read_table(self, tokens: list[str], line: Line) -> bool:
        """The masteries across one line, and their letters across the next."""
        columns, self._columns = self._columns, []
        masteries = [mastery for token in tokens if (mastery := find_mastery(token))]
        if len(masteries) == len(tokens) and len(set(masteries)) == len(Mastery):
            self._columns = list(dict.fromkeys(masteries))
            return True
        cells = re.findall(r"n/a|-+|\w+", simplified(line.text).removeprefix("rank"))
        if not columns or len(cells) != len(columns) or not all(c in _RANKS or "-" in c for c in cells):
            return False
        for mastery, cell in zip(columns, cells, strict=True):
            self.letters.add(mastery, _RANKS.get(cell, _UNRANKED), line)
        return True

    @staticmethod
    def _is_blank(line: Line) -> bool:
        return simplified(line.text).endswith("-")

    def _read_tokens(self, tokens: list[str], line: Line, letter_first: bool, section: Section) -> bool:
        before = len(self.letters.given) + len(self.weapon_xp.given)
        waiting: list[Mastery] = []
        letter, latest = "", None
        for token in tokens:
            if token in _RANKS:
                letter = _RANKS[token]
            elif mastery := find_mastery(token):
                waiting.append(latest := mastery)
            elif not token[0].isdigit():
                waiting, letter, latest = [], "", None
            elif latest and (section is Section.WEAPON_XP or not waiting):
                self._read_weapon_xp(latest, token, line)
                waiting, latest = [], None
            if letter and (letter_first or token in _RANKS):
                for mastery in waiting:
                    self.letters.add(mastery, letter, line)
                waiting = []
        return len(self.letters.given) + len(self.weapon_xp.given) > before

    def _read_weapon_xp(self, mastery: Mastery, token: str, line: Line) -> None:
        earned, *goal = map(int, token.split("/"))
        if earned > HIGHEST_NUMBER:
            raise refusal(line, f"weapon XP can be at most {HIGHEST_NUMBER}.")
        self.notes.account.use(line, token if set(goal) <= set(THRESHOLDS.values()) else str(earned))
        if earned:
            self.weapon_xp.add(mastery, earned, line)

    def explain(self, line: Line) -> None:
        """For a line under the masteries' heading that holds none."""
        named = words(line.text)
        if len(named) > 3 or not named:
            self.notes.unread.append(line)
        elif find_mastery(named[0]):
            self.notes.on(line, f"{excerpt(line.text)} was left out: a rank is one of {listed(Rank, 'or')}.")
        else:
            advice = self._advice(named[0]) or f" The masteries are {listed(m.label for m in Mastery)}."
            self.notes.on(line, f"{excerpt(line.text)} was left out.{advice}")

    @staticmethod
    def _advice(word: str) -> str:
        near = get_close_matches(word[:20], [*Mastery, "sword", "lance"], n=1, cutoff=0.7)
        return "".join(f" Did you mean {mastery.label}?" for mastery in map(find_mastery, near) if mastery)

    def settled(self, opened: Collection[Mastery | None]) -> dict[Mastery, Rank | None]:
        """Only what differs from the default. `opened` are the schools that a trait gives at rank E."""
        if not self.letters.given:
            self.notes.add("No masteries were found, so weapons are at rank E and magic is unranked.")
        ranks = self.letters.settled()
        for mastery, letter, line in self.letters.given:
            if letter == Rank.E and mastery in opened and OWN_RANK not in simplified(line.text):
                ranks[mastery] = _UNRANKED
                if "trait" not in words(line.text):
                    self.notes.on(line, f"rank E in {mastery.label} was taken as the one that a trait gives.")
        return {
            mastery: Rank(ranks[mastery])
            for mastery in Mastery
            if ranks.get(mastery, _UNRANKED) != _UNRANKED and (mastery.is_magic or ranks[mastery] != Rank.E)
        }
