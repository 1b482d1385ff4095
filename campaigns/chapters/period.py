"""Where a campaign stands: in a chapter, or in the intermission that counts with it."""

from dataclasses import dataclass

from akkad.rules.refusal import Refusal
from campaigns.chapters.lifecycle import latest_chapter
from campaigns.models import Chapter
from sheets.models import Member


@dataclass(frozen=True)
class Period:
    chapter: Chapter | None

    @property
    def number(self) -> int:
        return self.chapter.number if self.chapter else 0

    @property
    def is_intermission(self) -> bool:
        return self.chapter is not None and not self.chapter.is_open

    @property
    def shop_is_open(self) -> bool:
        return self.chapter is None or not self.chapter.is_open or self.chapter.shop_open

    def require_intermission(self) -> None:
        if not self.is_intermission:
            raise Refusal("That is done in the intermission after a chapter. Wait for the GM to close one.")

    def require_shop(self, member: Member) -> None:
        """The shop and the store never refuse a GM."""
        if not (self.shop_is_open or member.is_gm):
            raise Refusal(f"The shop and the store are closed until chapter {self.number} ends.")


def period_of(party_id: int) -> Period:
    return Period(latest_chapter(party_id))
