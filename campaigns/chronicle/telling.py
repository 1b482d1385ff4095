"""Putting chapters together. The number of queries is the same for one chapter and for all."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Q
from django.urls import reverse

from campaigns.battles.annals.annal import HEADING
from campaigns.battles.models import Battle
from campaigns.chronicle.battles import Fought, episode_of, fought
from campaigns.chronicle.deeds import TITLES, episodes_of
from campaigns.chronicle.models import CLOSE, EPILOGUE, OPENING, Gloss
from campaigns.chronicle.tale import Episode, Line, Section, Tale, act_key
from campaigns.models import Chapter
from sheets.models import Act
from sheets.prose.html import prose

BEGINS = "A battle begins: "


def tales_of(
    chapters: Sequence[Chapter], until: Chapter | None = None, with_notes: bool = False
) -> list[Tale]:
    """The chapters follow one another. Each has its intermission, so the last ends where `until` opens."""
    if not chapters:
        return []
    told = Q(kind__in=TITLES) | Q(kind=Act.Kind.CHAPTER, sentence__startswith=BEGINS)
    since = Act.objects.filter(
        told, party=chapters[0].campaign_id, undone=False, pk__gt=chapters[0].opened_at_id
    )
    since = since.filter(pk__lt=until.opened_at_id) if until else since
    openings = [chapter.opened_at_id for chapter in chapters]
    acts: list[list[Act]] = [[] for _ in chapters]
    for act in since.only("kind", "sentence", "details", "note", "aside").order_by("pk"):
        acts[bisect_right(openings, act.pk) - 1].append(act)
    battles: dict[int, list[Fought]] = defaultdict(list)
    for battle in fought(Battle.objects.filter(chapter__in=chapters)):
        battles[battle.chapter].append(battle)
    written = Gloss.objects.filter(chapter__in=chapters).order_by("pk")
    glosses: dict[int, list[Gloss]] = defaultdict(list)
    for gloss in written if with_notes else written.exclude(kind=Gloss.Kind.NOTE):
        glosses[gloss.chapter_id].append(gloss)
    return [
        _tale(chapter, list(_episodes(chapter, its, battles[chapter.pk])), glosses[chapter.pk])
        for chapter, its in zip(chapters, acts, strict=True)
    ]


def _episodes(chapter: Chapter, acts: list[Act], battles: list[Fought]) -> Iterator[Episode]:
    """Each battle stands where the log says that it began."""
    standing, endings = {act.pk: act for act in acts}, {battle.ending for battle in battles}
    waiting = iter(battles)

    def told(battle: Fought | None) -> Iterator[Episode]:
        if battle and not battle.abandoned:
            url = reverse("battles:battle", args=[chapter.campaign_id, battle.number])
            yield episode_of(battle, None if battle.running else standing.get(battle.ending or 0), url)

    run: list[Act] = []
    afterwards: list[Act] = []
    for act in acts:
        if chapter.closed_at_id and act.pk > chapter.closed_at_id:
            afterwards.append(act)
        elif act.kind == Act.Kind.CHAPTER:
            if begun := list(told(next(waiting, None))):
                yield from (*episodes_of(run), *begun)
                run = []
        elif act.pk not in endings:
            run.append(act)
    yield from episodes_of(run)
    for battle in waiting:
        yield from told(battle)
    yield from episodes_of(afterwards, "In camp, afterwards")


def _tale(chapter: Chapter, episodes: list[Episode], glosses: list[Gloss]) -> Tale:
    opening = Section(
        OPENING, lines=[Line("opening", "", prose(chapter.summary, 2))] if chapter.summary else []
    )
    tale = Tale(chapter, opening, episodes, Section(CLOSE), Section(EPILOGUE), set(), Section(""))
    places = {section.place: section for section in tale.sections if section.place}
    for gloss in glosses:
        if gloss.kind == Gloss.Kind.OMISSION:
            tale.hidden.add(act_key(gloss.act_id) if gloss.act_id else gloss.place)
            continue
        section = places.get(gloss.place, tale.strays)
        html = prose(gloss.text, HEADING if section.title else 2 if section is opening else 3)
        section.lines.append(Line("note" if gloss.kind == Gloss.Kind.NOTE else "added", str(gloss.pk), html))
    return tale
