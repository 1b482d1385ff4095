"""A new campaign's checklist for its GMs. Nothing is stored: each step is read from what has been done."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from campaigns.models import Chapter
from sheets.models import Act, Member, Sheet
from sheets.models.party import AKKAD


class FirstStep(NamedTuple):
    label: str
    hint: str
    url: str  # none while it cannot be taken yet
    is_done: bool


def first_steps(member: Member, chapters: Sequence[Chapter], sheets: Sequence[Sheet]) -> list[FirstStep]:
    """None once a chapter has closed, even if a step was passed over."""
    party = member.party
    if not member.is_gm or party.archived or any(not chapter.is_open for chapter in chapters):
        return []

    def page(name: str) -> str:
        return reverse(f"campaigns:{name}", args=[party.pk])

    chapter = chapters[0].get_absolute_url() if chapters else ""
    played = party.acts.filter(kind__in=(Act.Kind.RESULT, Act.Kind.FIGHT), undone=False)
    ways = "Start a battle on a ready map, or log" if party.system == AKKAD else "Log"
    return [
        FirstStep(
            "Say what it is about",
            "A few lines and your thread's address, for those whom you invite.",
            page("details"),
            bool(party.campaign.description or party.campaign.thread_url),
        ),
        FirstStep(
            "Bring in a player",
            "Post the invitation link in your thread.",
            page("members"),
            party.members.exclude(pk=member.pk).exists(),
        ),
        FirstStep(
            "Approve a character",
            "Sheets appear on this page as they are submitted.",
            "",
            any(sheet.is_approved for sheet in sheets),
        ),
        FirstStep(
            "Begin the story",
            "Write an opening, or use one from the starter campaign."
            if party.system == AKKAD
            else "A title will do.",
            page("new_chapter"),
            bool(chapters),
        ),
        FirstStep(
            "Play the chapter",
            f"{ways} what happened in the thread.",
            chapter,
            bool(chapters) and played.exists(),
        ),
        FirstStep("Bring it to a close", "Closing the chapter starts the intermission.", chapter, False),
    ]
