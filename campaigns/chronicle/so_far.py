"""The story so far: a few lines for each chapter."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from akkad.rules.wording import listed
from campaigns.battles.models import Battle
from campaigns.chronicle.models import EPILOGUE, Gloss
from campaigns.models import Chapter
from campaigns.review.succession import DEATH, JOINING
from sheets.models import Act, Change, Status
from sheets.prose.html import excerpt

LONGEST = 420
_KEPT = Q(before__status=Status.UNKEPT, after__status=Status.ACTIVE)  # a recruit, as a battle ends
_VERBS = {"victory": "won", "defeat": "lost", "": "fought"}


@dataclass
class Recap:
    chapter: Chapter
    opening: str
    battles: list[tuple[str, str]] = field(
        default_factory=list
    )  # what the company did, and the battle's name
    joined: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    epilogue: str = ""

    @property
    def arrivals(self) -> str:
        return listed(self.joined)

    @property
    def losses(self) -> str:
        return listed(self.fallen)


def recaps_of(party_id: int, chapters: Sequence[Chapter]) -> list[Recap]:
    recaps = {chapter.pk: Recap(chapter, excerpt(chapter.summary, LONGEST)) for chapter in chapters}
    stands = Q(running=True) | Q(ending__undone=False, ending__omissions=None)
    battles = Battle.objects.filter(stands, chapter__in=chapters).order_by("number")
    for chapter, name, running, result in battles.values_list("chapter", "name", "running", "result"):
        recaps[chapter].battles.append(("is fighting" if running else _VERBS.get(result, "fought"), name))
    for gloss in Gloss.objects.filter(chapter__in=chapters, kind=Gloss.Kind.PASSAGE, place=EPILOGUE):
        recaps[gloss.chapter_id].epilogue = excerpt(gloss.text, LONGEST)
    openings = [chapter.opened_at_id for chapter in chapters]
    changes = Change.objects.filter(
        JOINING | _KEPT | DEATH, sheet__party=party_id, act__undone=False, act__omissions=None
    )
    changes = changes.exclude(act__kind=Act.Kind.UNDO)
    for act, name, status in changes.order_by("act").values_list("act", "sheet__name", "after__status"):
        if begun := bisect_right(openings, act):
            recap = recaps[chapters[begun - 1].pk]
            (recap.fallen if status == Status.DEAD else recap.joined).append(name)
    return list(recaps.values())
