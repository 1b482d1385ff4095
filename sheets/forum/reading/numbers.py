"""Stats, growths and progress: the lines that pair labels with numbers."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import dropwhile

from akkad.rules.character import MOST_AURUMS
from akkad.rules.commerce import COINS
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.levels import HIGHEST_LEVEL, XP_PER_LEVEL
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat, find_stat
from akkad.rules.wording import listed
from sheets.forum.reading.figures import Figure, figures, pairs
from sheets.forum.reading.headings import Section
from sheets.forum.reading.markup import Line, simplified, words
from sheets.forum.reading.notes import Claims, Notes, excerpt, refusal
from sheets.forum.reading.slashes import Meaning, Slashed, meanings

LONGEST_LINE = 600
MOST_OTHER_COLUMNS = 9
_GROWTH = {"growth", "growths", "gr", "rate", "rates"}
_FILLER = _GROWTH | set(
    words("base bases stat stats value max current is of and at with left over remaining pts")
)
_PROGRESS = {
    "level": "level lv lvl",
    "xp": "xp exp experience",
    "aurums": "aurums aurum au gold money purse funds leftover",
    "derived": "acc accuracy avo avoid avoidance def defense defence res resistance mvt mov move movement "
    "wgt crit hit attackspeed tot total slots",
}
_PROGRESS_WORDS = {word: name for name, spellings in _PROGRESS.items() for word in spellings.split()}
_RANGES = {
    "level": (1, HIGHEST_LEVEL),
    "xp": (0, XP_PER_LEVEL - 1),
    "aurums": (0, MOST_AURUMS),
    "vit": (0, HIGHEST_NUMBER),
}
_UNITS = _FILLER | {*_PROGRESS_WORDS, *COINS, *words("g gp coin coins points in to out after before")}
_NEVER_GROW = set(words("level lv lvl xp exp mvt mov move movement con"))
_COIN = re.compile(rf"(?<![\d,.])(\d{{1,7}}) ?({'|'.join(COINS)})\b")
_ASIDES = (Section.STORY, Section.TRAITS, Section.GEAR, Section.EQUIPPED, Section.DERIVED)


def subject_of(label: list[str]) -> str | None:
    """A stat or a key of _PROGRESS, if the label names one and nothing else."""
    named = [word for word in label if word not in _FILLER]
    if len(named) > 3:
        return None
    each = {find_stat(word) or _PROGRESS_WORDS.get(word) for word in named}
    whole = "".join(named)
    return find_stat(whole) or _PROGRESS_WORDS.get(whole) or (each.pop() if len(each) == 1 else None)


def _header(named: list[str], words_in_line: int) -> list[str]:
    """The columns, from the first that holds a number, if these words head a table of the stats."""
    stats = {stat for word in named if (stat := find_stat(word))}
    if len(stats) < len(Stat) - 1 or words_in_line > len(Stat) + MOST_OTHER_COLUMNS:
        return []
    columns = [word for word in dropwhile(lambda word: not subject_of([word]), named) if word not in _FILLER]
    return columns if sum(not subject_of([word]) for word in columns) <= 2 else []


@dataclass
class SevenNumbers:
    """Numbers among gear or prose, such as a sword's Might, count only if the post has no others."""

    wording: str
    _found: dict[bool, Claims[Stat, int]] = field(default_factory=dict)
    _written: dict[Line, list[str]] = field(default_factory=dict)

    @property
    def are_given(self) -> bool:
        return bool(self._found)

    def add(self, stat: Stat, figure: Figure, line: Line, aside: bool) -> None:
        if abs(figure.value) > HIGHEST_NUMBER:
            raise refusal(line, f"{self.wording.format(stat)} can be at most {HIGHEST_NUMBER}.")
        self._found.setdefault(aside, Claims(self.wording)).add(stat, figure.value, line)
        self._written.setdefault(line, []).append(figure.written)

    def settled(self, notes: Notes) -> dict[Stat, int] | None:
        if not self._found:
            return None
        for found in self._found.values():
            found.given.sort(key=lambda given: given[2].number)
        claims, *others = sorted(self._found.values(), key=lambda found: -len({g[0] for g in found.given}))
        if others and len({stat for stat, _, _ in others[0].given}) > 3:
            claims = Claims(self.wording, sorted(claims.given + others[0].given, key=lambda g: g[2].number))
        values = claims.settled()
        for line in {line for _, _, line in claims.given}:
            notes.account.use(line, " ; ".join(self._written[line]))
        if missing := [stat for stat in Stat if stat not in values]:
            raise self._missing(missing, claims.given[0][2].number, claims.given[-1][2].number, notes)
        return {stat: values[stat] for stat in Stat}

    def _missing(self, missing: list[Stat], first: int, last: int, notes: Notes) -> Refusal:
        spellings = {name.lower(): stat for stat in missing for name in (stat, stat.label)}
        for line in [line for line in notes.unread if first - 2 <= line.number <= last + 2][:20]:
            for near in get_close_matches("".join(words(line.text)[:1])[:20], spellings, n=1, cutoff=0.65):
                stat = spellings[near]
                advice = f"{self.wording.format(stat)} is missing. Did you mean it here? Write it"
                return refusal(line, f"{advice} like “{stat.label}: 5 (40%)”.")
        place = f"line {first}" if first == last else f"lines {first} to {last}"
        magic = {Stat.SRT, Stat.MND} & set(missing)
        return Refusal(
            f"{listed(map(self.wording.format, missing))} {'is' if len(missing) == 1 else 'are'} missing "
            f"from {place}. Give all seven, each like “{missing[0]}: 5 (40%)”."
            + (" Magic is two stats here: Spirit for Theurgy and Mind for Mysticism." if magic else "")
        )


@dataclass
class Numbers:
    notes: Notes
    stats: SevenNumbers = field(default_factory=lambda: SevenNumbers("{}"))
    growths: SevenNumbers = field(default_factory=lambda: SevenNumbers("{} growth"))
    progress: Claims[str, int] = field(default_factory=Claims)
    _slashed: list[Slashed] = field(default_factory=list)
    _columns: list[str] = field(default_factory=list)

    def read(self, line: Line, section: Section) -> bool:
        if len(line.masked) > LONGEST_LINE:
            return False
        return self._read_coins(line) or self._read_table(line, section) or self._read_pairs(line, section)

    def _read_coins(self, line: Line) -> bool:
        """A purse in the book's coins. Gold alone is the usual word for Aurums, and is not read here."""
        text = simplified(line.text)
        coins, rest = _COIN.findall(text), _COIN.sub(" ", text)
        label = words(rest)
        is_purse = subject_of(["purse", *label]) == "aurums" and not re.search(r"\d", rest)
        if not (is_purse and {coin for _, coin in coins} - {"gold"} and (label or len(coins) > 1)):
            return False
        worth = sum(int(count) * COINS[coin] for count, coin in coins)
        self.notes.on(line, f"the coins were counted as {worth:,} Aurums.")
        self.notes.account.use(line, line.text)
        self._read_progress("aurums", [Figure(worth)], line)
        return True

    def _read_table(self, line: Line, section: Section) -> bool:
        """The stats' names across one line, and a row of numbers after them."""
        named = words(line.text)
        before, *after = re.split(r"(?=\d)", simplified(line.text), maxsplit=1)
        if header := _header(words(before), len(named)):
            self._columns = header
            if not after:
                return True
        elif not after or any(map(find_stat, named)):
            return False
        row = figures(after[0], line, self.notes) if header or self._may_be_a_row(named) else []
        is_labelled = bool(header) or set(named) <= _FILLER
        fitting = [each for each in self._layouts() if len(row) in (len(each), 2 * len(each))]
        if not fitting:
            if self._columns and len(row) > 3 and is_labelled:
                count = len(self._columns)
                raise refusal(line, f"there are {len(row)} numbers for {count} stats. Give one each.")
            return False
        if not self._columns:
            if not named and section not in (Section.STATS, Section.GROWTHS):
                return False
            self.notes.on(line, f"the numbers have no names, so they were taken as {listed(Stat)}, in order.")
        rates = section is Section.GROWTHS or bool(_GROWTH & set(named))
        self._read_row(fitting[0], row, line, rates or row[-1].percent)
        return True

    def _may_be_a_row(self, named: list[str]) -> bool:
        """The first row under a header may start with a name or a class."""
        return set(named) <= _FILLER or (bool(self._columns) and not self.stats.are_given and len(named) <= 4)

    def _layouts(self) -> list[list[str]]:
        """A row may leave the cells blank that are not the game's stats."""
        columns = self._columns or [*Stat]
        return [columns, [each for each in columns if each not in _NEVER_GROW], [*filter(find_stat, columns)]]

    def _read_row(self, columns: list[str], row: list[Figure], line: Line, rates: bool) -> None:
        each = len(row) // len(columns)
        for index, column in enumerate(columns):
            cell, subject = row[index * each : (index + 1) * each], subject_of([column])
            if isinstance(subject, Stat):
                self._read_stat(subject, cell, line, Section.STATS, rates)
            elif subject in _RANGES and not rates:
                self._read_progress(subject, cell, line)
            else:
                self.notes.account.label(line, cell[0].written, column)

    def _read_pairs(self, line: Line, section: Section) -> bool:
        found, trailing = pairs(line.text)
        subjects = [subject_of(label) for label, _ in found]
        if len(found) == 1 and subjects[0] in _RANGES and trailing and trailing[0] not in _UNITS:
            # "Experience: 10 years" is prose anywhere, and "Level 3 guard" is in a story.
            if subjects[0] != "level" or section is Section.STORY or len(trailing) > 2:
                return False
            self.notes.on(line, f"{excerpt(line.text)} was read as the level.")
        if sum(bool(label and find_stat(label[-1])) for label, _ in found) >= 3:
            subjects = [s or subject_of(label[-1:]) for s, (label, _) in zip(subjects, found, strict=True)]
        elif not found or not subjects[0] or (len(trailing) > 2 and section is not Section.STATS):
            return False
        rates = section is Section.GROWTHS or bool(_GROWTH & set(found[0][0]))
        previous = None
        for subject, (label, text) in zip(subjects, found, strict=True):
            if subject is None and isinstance(previous, Stat) and (_GROWTH & set(label) or label == ["pts"]):
                subject, label = previous, ["growth"]
            previous = subject
            if label == ["or"]:
                raise refusal(line, f"{listed(filter(None, subjects[:1]))} is undecided. Give one number.")
            if subject is None:
                self.notes.on(line, f"{excerpt(' '.join([*label, text.strip(' ,;|')]))} was not understood.")
            elif subject is Stat.VIT and {"current", "remaining"} & set(label):
                self._read_progress("vit", figures(text, line, self.notes), line)
            elif isinstance(subject, Stat):
                as_rate = rates or label[-1] in _GROWTH
                self._read_stat(subject, figures(text, line, self.notes), line, section, as_rate)
            elif subject != "derived":
                self._read_progress(subject, figures(text, line, self.notes), line)
        return True

    def _read_stat(self, stat: Stat, given: list[Figure], line: Line, section: Section, rates: bool) -> None:
        plain = [figure for figure in given if not figure.percent]
        growths = [figure for figure in given if figure.percent]
        if len(plain) == 2 and plain[1].after_slash:
            pair = Slashed(stat, plain[0].value, plain[1].value, bool(growths), line, section in _ASIDES)
            self._slashed.append(pair)
            self.notes.account.use(line, plain[0].written)
            plain = []
        if not growths and (len(plain) == 2 or rates) and plain:
            growths = [plain.pop()]
        if len(plain) > 1 or len(growths) > 1:
            raise refusal(line, f"{stat} has too many numbers. Give its value and growth: “{stat}: 5 (40%)”.")
        for figure in plain:
            self.stats.add(stat, figure, line, section in _ASIDES)
        for figure in growths:
            self.growths.add(stat, figure, line, section in _ASIDES)

    def settle_slashes(self) -> None:
        """What follows a slash can be told only from the whole post."""
        caps: set[int] = set()
        for pair, meaning in meanings(self._slashed, has_growths=self.growths.are_given):
            line = pair.line
            self.notes.account.use(line, str(pair.second))
            if meaning is Meaning.WOUND:
                self.notes.on(line, f"VIT was read as {pair.first} left out of {pair.second}.")
                self._read_progress("vit", [Figure(pair.first)], line)
            elif meaning is Meaning.CAP and pair.second not in caps:
                caps.add(pair.second)
                self.notes.on(line, f"{pair.second} after a slash was read as {meaning.value}.")
            elif meaning is Meaning.GROWTH and pair.stat is Stat.MGT:
                self.notes.on(line, f"the number after each slash was read as {meaning.value}.")
            value = pair.second if meaning is Meaning.WOUND else pair.first
            self.stats.add(pair.stat, Figure(value), line, pair.aside)
            if meaning is Meaning.GROWTH:
                self.growths.add(pair.stat, Figure(pair.second), line, pair.aside)

    def _read_progress(self, name: str, given: list[Figure], line: Line) -> None:
        out_of = len(given) == 2 and given[1].after_slash and name != "aurums"
        if len(given) != 1 and not out_of:
            self.notes.on(line, f"{excerpt(line.text)} was left out: give one number for “{name}”.")
            return
        lowest, highest = _RANGES[name]
        if not lowest <= given[0].value <= highest:
            raise refusal(line, f"“{name}” must be from {lowest} to {highest:,}.")
        self.progress.add(name, given[0].value, line)
        self.notes.account.use(line, given[0].written)
        if name == "xp" and out_of:
            self.notes.account.label(line, given[1].written, name)
