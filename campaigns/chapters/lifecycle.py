"""Opening and closing chapters, and telling which one a ledger entry belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from akkad.rules.refusal import Refusal
from akkad.web.queries import Prepared
from campaigns.models import Chapter
from campaigns.notices.channels.discord.announcing import announce_results
from campaigns.notices.occasions import forget_chapter, tell_of_chapter
from sheets.ledger.dice import reveal
from sheets.ledger.writer import Ledger
from sheets.models import Act
from sheets.systems import system_of

MOST_CHAPTERS = 1000


@Prepared
def _latest(party_id: int) -> QuerySet[Chapter]:
    return Chapter.objects.filter(campaign=party_id).order_by("-number")[:1]


def latest_chapter(party_id: int) -> Chapter | None:
    return _latest.first(party_id)


def require_open(ledger: Ledger, number: int) -> Chapter:
    chapter = latest_chapter(ledger.party.pk)
    if chapter is None or chapter.number != number or not chapter.is_open:
        raise Refusal(f"Chapter {number} is not open.")
    return chapter


def require_no_battle(ledger: Ledger) -> None:
    if system_of(ledger.party).is_in_battle(ledger.party):
        raise Refusal("A battle is under way. End it first.")


def _mark(ledger: Ledger, sentence: str, *details: str) -> Act:
    act = ledger.record(Act.Kind.CHAPTER, sentence, details=details)
    ledger.save()
    return act


def unnumbered(title: str, number: int) -> str:
    """The site puts "Chapter 3" before every title, so one typed there would be said twice."""
    return re.sub(rf"(?i)^chapter ?0*{number} ?[:.\-–—](?: |(?=[^\d ]))", "", title)


def open_chapter(ledger: Ledger, title: str, summary: str = "", thread_url: str = "") -> Chapter:
    last = latest_chapter(ledger.party.pk)
    if last and last.is_open:
        raise Refusal(f"Chapter {last.number} is still open. Close it first.")
    number = last.number + 1 if last else 1
    if number > MOST_CHAPTERS:
        raise Refusal(f"A campaign has at most {MOST_CHAPTERS:,} chapters.")
    title = unnumbered(title, number)
    system_of(ledger.party).turn_chapter(ledger)
    chapter = Chapter.objects.create(
        campaign_id=ledger.party.pk,
        number=number,
        title=title,
        summary=summary,
        thread_url=thread_url,
        opened_at=_mark(ledger, f"Chapter {number} opens: {title}"),
    )
    return tell_of_chapter(ledger.member, chapter)


def close_chapter(ledger: Ledger, number: int) -> Chapter:
    chapter = require_open(ledger, number)
    require_no_battle(ledger)
    system_of(ledger.party).turn_chapter(ledger)
    close = f"close of chapter {number}"
    if earlier := ledger.party.revealed_secrets.filter(occasion__endswith=close).count():
        close = f"{ordinal(earlier + 1)} {close}"
    resealed = reveal(ledger.party, f"Up to the {close}")
    chapter.closed_at = _mark(ledger, f"Chapter {number} closes, and the intermission begins.", resealed)
    chapter.save(update_fields=["closed_at"])
    announce_results(ledger.party.pk, chapter.pk)
    return tell_of_chapter(ledger.member, chapter)


def reopen_chapter(ledger: Ledger, number: int) -> Chapter:
    chapter = latest_chapter(ledger.party.pk)
    if chapter is None or chapter.number != number or chapter.is_open:
        raise Refusal("Only the latest chapter can be reopened, once it is closed.")
    _mark(ledger, f"Chapter {number} is reopened.")
    chapter.closed_at = None
    chapter.save(update_fields=["closed_at"])
    return tell_of_chapter(ledger.member, chapter)


def cancel_chapter(ledger: Ledger, number: int) -> None:
    """Takes back an opening, while no result stands in the chapter."""
    chapter = require_open(ledger, number)
    require_no_battle(ledger)
    standing = ledger.party.acts.filter(pk__gt=chapter.opened_at_id, undone=False)
    if standing.filter(kind__in=(Act.Kind.RESULT, Act.Kind.FIGHT)).exists():
        raise Refusal(f"Chapter {number} has results. Undo them first, or close the chapter instead.")
    _mark(ledger, f"The opening of chapter {number} is taken back.")
    chapter.delete()
    forget_chapter(ledger.member)


def by_period(acts: Iterable[Act], chapters: Sequence[Chapter]) -> list[tuple[str, list[Act]]]:
    """Runs of entries under the name of their chapter or intermission, in the order given."""
    openings = [chapter.opened_at_id for chapter in chapters]

    def period(act: Act) -> str:
        begun = bisect_right(openings, act.pk)
        if not begun:
            return "Before the first chapter"
        chapter = chapters[begun - 1]
        is_after = chapter.closed_at_id is not None and act.pk > chapter.closed_at_id
        return f"Intermission after chapter {chapter.number}" if is_after else str(chapter)

    return [(name, list(run)) for name, run in groupby(acts, period)]
