"""The roster and a chapter's results as forum posts."""

from collections.abc import Sequence

from akkad.rules.terms import Stat
from campaigns.models import Chapter
from sheets.figures import Figures
from sheets.forum.dialects import Dialect
from sheets.forum.post import Block, Bold, Bullets, Heading, Line, Paragraph, Table, labelled
from sheets.forum.rendering import render
from sheets.models import Act, Party, Sheet


def _numbers(sheet: Sheet, figures: Figures) -> list[str]:
    character, stats = figures.character, figures.derived.stats
    return [str(cell) for cell in (sheet, character.level, character.xp, *(stats[stat] for stat in Stat))]


def _belongings(sheet: Sheet, figures: Figures) -> Line:
    gear = ", ".join(
        f"{line.gear.name} {line.piece.condition}/{line.gear.condition}" for line in figures.gear
    )
    return Bold(str(sheet)), f": {figures.character.aurums:,} Aurums; {gear or 'no gear'}"


def roster_post(
    party: Party, company: Sequence[tuple[Sheet, Figures]], absent: Sequence[Sheet], dialect: Dialect
) -> list[str]:
    blocks: list[Block] = [
        Heading(f"Roster of {party}"),
        Table(("Name", "Lv", "XP", *Stat), [_numbers(*marching) for marching in company]),
        Bullets([_belongings(*marching) for marching in company]),
    ]
    if absent:
        names = ", ".join(f"{sheet} ({sheet.get_status_display().lower()})" for sheet in absent)
        blocks.append(Paragraph([labelled("Not marching", names)]))
    return render(blocks, dialect)


def _bullets(act: Act) -> list[str]:
    """A detail that is a sentence, such as one unit's fate in a battle, has a bullet of its own."""
    phrases = [f"{detail}." for detail in act.details if not detail.endswith(".")]
    sentences = [detail for detail in act.details if detail.endswith(".")]
    return [" ".join((act.sentence, *phrases, act.note)).strip(), *sentences]


def results_post(
    chapter: Chapter, results: Sequence[Act], awards: Sequence[Act], dialect: Dialect
) -> list[str]:
    blocks: list[Block] = []
    for heading, acts in (
        (f"Results of {chapter}", results),
        ("Awards" if results else f"Awards in {chapter}", awards),
    ):
        if acts:
            blocks += [Heading(heading), Bullets([line for act in acts for line in _bullets(act)])]
    return render(blocks, dialect)
