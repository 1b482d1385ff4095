"""Reading a post line by line, each under the heading that came before it."""

import re
from dataclasses import dataclass

from akkad.rules.character import BASE_VIT, Character
from akkad.rules.creation.points import stat_budget
from akkad.rules.document import SheetDocument
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat, find_stat
from akkad.rules.traits import trait_parts
from akkad.rules.wording import listed
from sheets.forum.reading.belongings import LISTS, Belongings, first_usable
from sheets.forum.reading.entries import LONGEST_NAME, Names
from sheets.forum.reading.fields import one_field_each
from sheets.forum.reading.headings import Section, bare_label, heading
from sheets.forum.reading.markup import Line, lines_of, words
from sheets.forum.reading.notes import Notes, excerpt, refusal
from sheets.forum.reading.numbers import Numbers
from sheets.forum.reading.ranks import Ranks
from sheets.forum.rendering import CONTINUED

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


def read_post(post: str, book: Rulebook) -> Reading:
    """Raises a Refusal that names the line where the post is ambiguous or lacks a stat."""
    if len(post) > LONGEST_POST:
        raise Refusal(f"A post may have at most {LONGEST_POST:,} characters. Paste only the sheet.")
    lines = lines_of(post)
    if len(lines) > MOST_LINES:
        raise Refusal(f"A post may have at most {MOST_LINES:,} lines. Paste only the sheet.")
    reader = _Reader(book)
    own = [line for line in lines if not line.cited]
    if len(own) < len(lines) and len({find_stat(word) for line in own for word in words(line.text)}) > 5:
        reader.notes.on(next(line for line in lines if line.cited), "the quoted post was passed over.")
        lines = own
    for line in one_field_each(lines):
        reader.read(line)
    return reader.finish()


class _Reader:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.notes = Notes()
        self.numbers = Numbers(self.notes)
        self.ranks = Ranks(self.notes)
        self.belongings = Belongings(Names(book), self.notes)
        self.section = Section.OPEN
        self.heading_depth = 0
        self.fields: dict[Section, Line] = {}
        self.fold_title: Line | None = None
        self.story: list[str] = []
        self.loose_story: list[Line] = []  # with no quotation marks to show where it ends

    def read(self, line: Line) -> None:
        if line.struck:
            self.notes.on(line, "what is crossed out was left out.")
        if self.section is Section.STORY and (line.quote_depth > self.heading_depth or not line.masked):
            self.story.append(line.text)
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
        if line.text.endswith(CONTINUED):
            return
        opened = heading(line)
        if opened and not opened[1].masked and opened[0] not in _ONE_LINE:
            self._open(line, *opened)
        elif self.fold_title is None and "sheet" not in words(line.text)[1:2]:
            self.fold_title = line

    def _open(self, line: Line, section: Section, rest: Line) -> None:
        # A trait or a piece may have a form of its own, with a name and a description.
        if self.section in LISTS and rest.masked:
            if section is Section.NAME and section in self.fields:
                section = self.section
            elif words(line.text)[0] == "description":
                return
        if line.bulleted and words(line.text) == ["shield"] and ":" not in line.masked:
            rest = line
        before, self.section, self.heading_depth = self.section, section, line.quote_depth
        if section is Section.STORY:
            self.story += ["", rest.text]
            self.loose_story += [rest] if rest.masked else []
        elif section in _ONE_LINE and rest.masked:
            self._read_content(rest, after_label=True)
        elif section is Section.RIDING:
            self.fields[section], self.section = line.holding("yes"), before
        elif section is not Section.DERIVED and any(sign.isalnum() for sign in rest.masked):
            self._read_content(rest, after_label=True)
        # What is said on the label's own line does not govern the lines below.
        if section in (Section.DERIVED, Section.EQUIPPED) and (rest.masked or re.search(r"\d", line.masked)):
            self.section = before

    def _read_content(self, line: Line, after_label: bool) -> None:
        section, belongings = self.section, self.belongings
        if section in _ONE_LINE:
            if self.fields.setdefault(section, line) is not line:
                self.notes.unread.append(line)
            self.section = Section.OPEN
        elif section in LISTS and belongings.starts_with_a_name(line, section):
            belongings.read(line, section, after_label)
        elif self.numbers.read(line, section) or self.ranks.read(line, section):
            pass
        elif section is Section.STORY:
            self.story.append(line.text)
            self.loose_story.append(line)
        elif section in LISTS and belongings.read(line, section, after_label):
            pass
        elif belongings.is_a_family(line) or (
            (line.bulleted or len(line.masked) < 60) and belongings.starts_with_a_name(line, section)
        ):
            self.notes.on(
                line, f"{excerpt(line.text)} was read as traits or gear, though no heading says so."
            )
            belongings.read(line, Section.GEAR, after_label)
        elif section is Section.RANKS or re.fullmatch(r"[^\W\d]{3,20}\W{1,5}[A-ES]\W?", line.text):
            self.ranks.explain(line)
        else:
            self.notes.unread.append(line)

    def finish(self) -> Reading:
        self.numbers.settle_slashes()
        stats = self.numbers.stats.settled(self.notes)
        if stats is None:
            raise Refusal(f"No stats were found. Give {listed(Stat)}, each on a line like “VIT: 20 (60%)”.")
        growths = self.numbers.growths.settled(self.notes)
        if growths is None:
            self.notes.add("No growth rates were found.")
        self.belongings.settle_equipped()
        held = [self.book.find_trait(name) for name in self.belongings.traits]
        riding = self.fields.get(Section.RIDING)
        on_foot = riding is not None and words(riding.text)[:1] in (["yes"], ["true"], ["y"])
        sheet = SheetDocument.model_validate(
            self.numbers.progress.settled()
            | {
                "name": self._name(),
                "stats": stats,
                "growths": growths,
                "ranks": self.ranks.settled([trait.opens for trait in held if trait]),
                "weapon_xp": self.ranks.weapon_xp.settled(),
                "traits": self.belongings.traits,
                "gear": self.belongings.gear,
                "dismounted": on_foot or self.belongings.dismounted,
            }
        )
        character = sheet.to_character(self.book)
        self._fill_in(sheet, character)
        self._doubt_vitality(character)
        title = self.fields[Section.TITLE].text[:LONGEST_NAME] if Section.TITLE in self.fields else ""
        if self.loose_story:
            first, last = self.loose_story[0], self.loose_story[-1]
            self.notes.on(first, f"the biography was taken to start here and end on line {last.number}.")
        biography = re.sub(r"\n{3,}", "\n\n", "\n".join(self.story)).strip()
        return Reading(sheet, self.notes.written(), title, biography)

    def _name(self) -> str:
        if line := self.fields.get(Section.NAME):
            if len(line.text) > LONGEST_NAME:
                raise refusal(line, f"a name may have at most {LONGEST_NAME} characters.")
            return line.text
        top = [
            line for line in self.notes.unread[:1] if line.number <= 3 and _NAME_ALONE.fullmatch(line.text)
        ]
        for line in filter(None, (self.fold_title, *top)):
            if len(line.text) <= LONGEST_NAME and len(words(line.text)) <= 5 and ":" not in line.text:
                self.notes.on(line, f"{excerpt(line.text)} was taken as the name.")
                self.notes.unread = [other for other in self.notes.unread if other is not line]
                return line.text
        self.notes.add("No name was found. To give one, add a line like “Name: Gericht”.")
        return ""

    def _fill_in(self, sheet: SheetDocument, character: Character) -> None:
        slots = first_usable(character, self.book, self.belongings.put_away)
        if slots and not self.belongings.marks_equipped:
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
            if character.level == 1 and over == part.amount:
                self.notes.add(f"VIT {vit} seems to include {part.label}. If so, lower it to {vit - over}.")
