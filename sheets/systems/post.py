"""Any game's sheets, roster and rolls as forum posts."""

from collections.abc import Iterator, Sequence

from sheets.forum.dialects import Dialect
from sheets.forum.post import Block, Bold, Bullets, Fold, Heading, Paragraph, Prose, Table, labelled
from sheets.forum.rendering import render
from sheets.models import Act, Party, Sheet
from sheets.systems.display import Display


def sheet_post(sheet: Sheet, display: Display, dialect: Dialect) -> list[str]:
    story = [Fold("Biography", [Prose(sheet.biography, quoted=True)])] if sheet.biography else []
    return render([Fold(str(sheet), [*_numbers(sheet, display)]), *story], dialect)


def _summary(display: Display) -> str:
    pools = (f"{label} {pool.left:,}/{pool.allowed:,}" for label, pool in display.meters.items())
    stats = (f"{term} {score}" for term, score in display.scores[0][1].items())
    return "; ".join([*display.standing, ", ".join(pools), ", ".join(stats)])


def roster_post(party: Party, company: Sequence[tuple[Sheet, Display]], dialect: Dialect) -> list[str]:
    lines = [labelled(str(sheet), _summary(display)) for sheet, display in company]
    return render([Heading(f"Roster of {party}"), Bullets(lines)], dialect)


def act_post(act: Act, dialect: Dialect) -> list[str]:
    return render([Paragraph([Bold(act.sentence), *act.details, *filter(None, [act.note])])], dialect)


def _numbers(sheet: Sheet, display: Display) -> Iterator[Block]:
    pools = display.meters | {f"{label} left": budget for label, budget in display.budgets.items()}
    yield Paragraph(
        [
            *([labelled("Title", sheet.title)] if sheet.title else []),
            *display.standing,
            *(labelled(label, f"{pool.left:,}/{pool.allowed:,}") for label, pool in pools.items()),
        ]
    )
    for label, scores in display.scores:
        yield Table((label, "Score"), [(str(term), str(score)) for term, score in scores.items()])
    yield Bullets([labelled(label, total.value) for label, total in display.derived.items()])
    for label, rows in display.lists:
        yield Heading(label)
        yield Bullets([labelled(name, facts) if facts else name for name, facts in rows])
