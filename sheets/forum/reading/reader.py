"""Reading a post line by line, each under the heading that came before it."""

import re
from dataclasses import dataclass

from akkad.rules.character import BASE_VIT, Character
from akkad.rules.creation.points import stat_budget
from akkad.rules.document import SheetDocument
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat, find_mastery, find_stat
from akkad.rules.traits import trait_parts
from akkad.rules.wording import listed
from sheets.forum.reading.account import Account
from sheets.forum.reading.belongings import LISTS, Belongings
from sheets.forum.reading.facts import Facts
from sheets.forum.reading.fields import fields_of, whole_rows
from sheets.forum.reading.headings import Section, bare_label, heading
from sheets.forum.reading.inventory import Inventory
from sheets.forum.reading.listings import LONGEST_NAME, Names
from sheets.forum.reading.markup import Line, lines_of, words
from sheets.forum.reading.notes import Notes, excerpt, refusal
from sheets.forum.reading.numbers import Numbers, subject_of
from sheets.forum.reading.page import as_a_post
from sheets.forum.reading.ranks import Ranks
from sheets.forum.reading.story import Story
from sheets.forum.spans import CONTINUED

LONGEST_POST = 200_000
MOST_LINES = 5_000
_NAME_ALONE = re.compile(r"[^\W\d][\w'’-]*+(?:,? [^\W\d][\w'’-]*+){0,3}")
_ONE_LINE = (Section.NAME, Section.TITLE, Section.RIDING)


@dataclass(frozen=True)
class Reading:
    sheet: SheetDocument
    notes: list[str]
    title: str
    biography: str
    formatted_biography: str


def read_post(post: str, book: Rulebook) -> Reading:
    """Raises a Refusal that names the line where the post is ambiguous or lacks a stat."""
    if len(post) > LONGEST_POST:
        raise Refusal(f"A post may have at most {LONGEST_POST:,} characters. Paste only the sheet.")
    lines = lines_of(post)
    if len(lines) > MOST_LINES:
        raise Refusal(f"A post may have at most {MOST_LINES:,} lines. Paste only the sheet.")
    notes = Notes(Account(book))
    reader = _Reader(book, notes)
    for line in whole_rows(as_a_post(_without_quoted_posts(lines, notes), notes)):
        reader.read(line)
    return reader.finish(post)


def _without_quoted_posts(lines: list[Line], notes: Notes) -> list[Line]:
    """Unless the sheet itself is in the quote."""
    own, cited = [line for line in lines if not line.cited], [line for line in lines if line.cited]
    if not cited or len({find_stat(word) for line in own for word in words(line.text)}) <= 5:
        return lines
    notes.account.enter(cited[0].number, " ; ".join(line.prose for line in cited))
    notes.on(cited[0], "the quoted post was passed over.")
    return own


class _Reader:
    def __init__(self, book: Rulebook, notes: Notes) -> None:
        self.book, self.notes, self.account = book, notes, notes.account
        self.numbers = Numbers(notes)
        self.ranks = Ranks(notes)
        self.inventory = Inventory(notes)
        self.belongings = Belongings(Names(book), notes, self.inventory)
        self.story = Story(notes)
        self.section = Section.OPEN
        self.heading_depth = 0
        self.fields: dict[Section, Line] = {}
        self.fold_titles: list[Line] = []
        self.list_numbers = {0}  # a number before a line is the list's own if it counts on from one of these

    def read(self, line: Line) -> None:
        self.account.enter(line.number, f"{line.prose} ; {line.struck}")
        if numbered := re.search(r"\d+", line.bullet):
            if int(numbered[0]) - 1 in self.list_numbers:
                self.account.use(line, line.bullet)
            self.list_numbers.add(int(numbered[0]))
        is_quoted_story = self.section is Section.STORY and line.quote_depth > self.heading_depth
        if is_quoted_story:
            self.account.use(line, line.struck)
        elif line.struck:
            self.notes.on(line, f"{excerpt(line.struck)} is crossed out, and was left out.")
        if is_quoted_story or (self.section is Section.STORY and not line.masked):
            self.story.keep(line, is_loose=False)
        else:
            for field in fields_of(line):
                self._read_field(field)

    def _read_field(self, line: Line) -> None:
        if self.section in LISTS and self.belongings.read_description(line):
            pass
        elif line.fold_title:
            self._read_fold_title(line)
        elif (
            line.bulleted and self.section in LISTS and self.belongings.starts_with_a_name(line, self.section)
        ):
            self.belongings.read(line, self.section, after_label=False)
        elif self.section is Section.RANKS and words(line.text)[:1] == ["magic"]:
            self._read_magic(line)
        elif opened := heading(line) or self._bare_heading(line):
            self._open(line, *opened)
        elif any(sign.isalnum() for sign in line.masked):
            if self.section in _ONE_LINE and ":" in line.masked:
                self.section = Section.OPEN
            self._read_content(line, after_label=False)

    def _read_magic(self, line: Line) -> None:
        """Under the masteries it may label a school's rank, or start the list of spells."""
        if not self.ranks.read(line, self.section):
            self._open(line, *(heading(line) or (self.section, line)))

    def _bare_heading(self, line: Line) -> tuple[Section, Line] | None:
        if self.section is Section.STORY or not (opened := bare_label(line)):
            return None
        section, rest = opened
        if section is Section.NAME:
            return opened if len(rest.masked.split()) <= 2 and self.section is Section.OPEN else None
        is_list = section in LISTS and not self.belongings.starts_with_a_name(line, section)
        return opened if is_list and self.belongings.starts_with_a_name(rest, section) else None

    def _read_fold_title(self, line: Line) -> None:
        opened = heading(line)
        if (
            opened
            and not opened[1].masked
            and opened[0] not in _ONE_LINE
            and not line.text.endswith(CONTINUED)
        ):
            self._open(line, *opened)
        else:
            self.fold_titles.append(line)

    def _goes_on_with_the_story(self, section: Section, rest: Line) -> bool:
        """As "Weapons: she never liked them" does."""
        if self.section is not Section.STORY or section is Section.STORY or not words(rest.text):
            return False
        if section in LISTS:
            return not self.belongings.could_be_a_list(rest, section)
        if section in _ONE_LINE:
            return section in self.fields
        return not (re.search(r"\d", rest.text) or any(map(find_mastery, words(rest.text))))

    def _open(self, line: Line, section: Section, rest: Line) -> None:
        if self._goes_on_with_the_story(section, rest):
            self.story.keep(line)
            return
        # A trait or a piece may have a form of its own, with a name and a description.
        if self.section in LISTS and rest.masked:
            if section is Section.NAME and section in self.fields:
                section = self.section
            elif words(line.text)[0] == "description":
                self.belongings.read_description(rest)
                return
        if line.bulleted and words(line.text) == ["shield"] and ":" not in line.masked:
            rest = line
        before, self.section, self.heading_depth = self.section, section, line.quote_depth
        self.belongings.headings += 1
        if section is Section.STORY:
            self.story.open(line, rest)
        elif section is Section.PLANS:
            self.notes.on(line, f"what is under {excerpt(line.text)} is for later, and was left out.")
        elif section in _ONE_LINE and rest.masked:
            self._read_content(rest, after_label=True)
        elif section is Section.RIDING:
            self.fields[section], self.section = line.holding("yes"), before
        elif section is not Section.DERIVED and any(sign.isalnum() for sign in rest.masked):
            self._read_content(rest, after_label=True)
        # What is said on the label's own line does not govern the lines below.
        if (section is Section.EQUIPPED and rest.masked) or (
            section in (Section.DERIVED, Section.EQUIPPED) and re.search(r"\d", line.masked)
        ):
            self.section = before

    def _read_content(self, line: Line, after_label: bool) -> None:
        section, belongings = self.section, self.belongings
        if section in _ONE_LINE:
            if self.fields.setdefault(section, line) is not line:
                self.notes.unread.append(line)
            self.section = Section.OPEN
        elif section is Section.PLANS:
            if not (subject_of(words(line.text)) == "aurums" and self.numbers.read(line, section)):
                self.notes.unread.append(line)
        elif section in (*LISTS, Section.DERIVED) and belongings.starts_with_a_name(line, section):
            belongings.read(line, section, after_label)
        elif self.numbers.read(line, section) or self.ranks.read(line, section):
            pass
        elif section is Section.STORY:
            self.story.keep(line)
        elif section in LISTS and belongings.read(line, section, after_label):
            pass
        elif belongings.is_a_family(line) or (
            (line.bulleted or len(line.masked) < 60) and belongings.starts_with_a_name(line, section)
        ):
            self.notes.on(
                line, f"{excerpt(line.text)} was read as traits or gear, though no heading says so."
            )
            belongings.read(line, section, after_label)
        elif section is Section.RANKS or re.fullmatch(r"[^\W\d]{3,20}\W{1,5}[A-ES]\W?", line.text):
            self.ranks.explain(line)
        else:
            self.notes.unread.append(line)

    def finish(self, post: str) -> Reading:
        self.numbers.settle_slashes()
        stats = self.numbers.stats.settled(self.notes)
        if stats is None:
            raise Refusal(f"No stats were found. Give {listed(Stat)}, each on a line like “VIT: 20 (60%)”.")
        growths = self.numbers.growths.settled(self.notes)
        if growths is None:
            self.notes.add("No growth rates were found.")
        self.belongings.settle_equipped()
        progress = self.numbers.progress.settled()
        traits = self.belongings.traits_at(progress.get("level", 1))
        held = map(self.book.find_trait, traits)
        riding = self.fields.get(Section.RIDING)
        on_foot = riding is not None and words(riding.text)[:1] in (["yes"], ["true"], ["y"])
        sheet = SheetDocument.model_validate(
            progress
            | {
                "name": self._name(),
                "stats": stats,
                "growths": growths,
                "ranks": self.ranks.settled([trait.opens for trait in held if trait]),
                "weapon_xp": self.ranks.weapon_xp.settled(),
                "traits": traits,
                "gear": self.inventory.pieces,
                "dismounted": on_foot or self.belongings.dismounted,
            }
        )
        character = sheet.to_character(self.book)
        self._fill_in(sheet, character)
        title = self.fields[Section.TITLE].text[:LONGEST_NAME] if Section.TITLE in self.fields else ""
        for section, text in ((Section.NAME, sheet.name), (Section.TITLE, title)):
            for line in filter(None, (self.fields.get(section), *self.fold_titles)):
                self.account.use(line, text)
        self.account.check_against(Facts(sheet.to_character(self.book), self.book))
        self._doubt_vitality(character)
        biography = self.story.told()
        return Reading(sheet, self.notes.written(), title, biography, self.story.formatted(post))

    def _name(self) -> str:
        if line := self.fields.get(Section.NAME):
            if len(line.text) > LONGEST_NAME:
                raise refusal(line, f"a name may have at most {LONGEST_NAME} characters.")
            return line.text
        top = [
            line for line in self.notes.unread[:1] if line.number <= 3 and _NAME_ALONE.fullmatch(line.text)
        ]
        folds = [
            line
            for line in self.fold_titles
            if not line.text.endswith(CONTINUED) and "sheet" not in words(line.text)[1:2]
        ]
        for line in (*folds[:1], *top):
            if len(line.text) <= LONGEST_NAME and len(words(line.text)) <= 5 and ":" not in line.text:
                self.notes.on(line, f"{excerpt(line.text)} was taken as the name.")
                self.notes.unread = [other for other in self.notes.unread if other is not line]
                return line.text
        self.notes.add("No name was found. To give one, add a line like “Name: Gericht”.")
        return ""

    def _fill_in(self, sheet: SheetDocument, character: Character) -> None:
        slots = self.inventory.first_usable(character, self.book)
        if slots and not self.inventory.says_what_is_equipped:
            for slot in slots:
                sheet.gear[slot].equipped = True
            chosen = listed(sheet.gear[slot].name for slot in slots)
            self.notes.add(f"Nothing is marked as equipped, so the first usable gear is: {chosen}.")
        if sheet.aurums is None:
            sheet.aurums = character.aurums
            if sheet.level > 1 or sheet.xp:
                self.notes.add(
                    f"No purse was found, so it holds the {sheet.aurums:,} Aurums left at creation."
                )

    def _doubt_vitality(self, character: Character) -> None:
        vit, over = character.stats[Stat.VIT], -stat_budget(character, self.book).left
        if vit < BASE_VIT:
            self.notes.add(f"VIT was read as {vit}. If that leaves out the base of {BASE_VIT}, add it.")
        for part in trait_parts(character, self.book, Stat.VIT):
            # Past level 1 the points prove nothing, but the post may give the total apart.
            is_apart = ("vit", str(vit + part.amount)) in self.account.restated
            could_be_in = vit - part.amount >= BASE_VIT and part.amount > 0 and not is_apart
            if over == part.amount if character.level == 1 else could_be_in:
                self.notes.add(
                    f"VIT {vit} seems to include {part.label}. If so, lower it to {vit - part.amount}."
                )
