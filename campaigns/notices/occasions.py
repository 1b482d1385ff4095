"""Notices of what changes no sheet in play: the steps of a review, and the turns of a chapter."""

from django.urls import reverse

from campaigns.models import Chapter, Review
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import for_gms, sheet_topic, tell, withdraw
from sheets.models import Member, Sheet

CHAPTER = "chapter"


def tell_of_review(member: Member, sheet: Sheet, step: Review.Step) -> None:
    topic, notices = sheet_topic(sheet.pk, Kind.REVIEW), []
    withdraw(member.party_id, topic)
    named = f"The rebuild of {sheet}" if sheet.rebuilds_id else str(sheet)
    if step == Review.Step.SUBMITTED:
        url = reverse("campaigns:review", args=[sheet.pk])
        notices = for_gms(member.party_id, Kind.WAITING, f"{named} waits for your review.", url, topic)
        for notice in notices:
            notice.while_waiting = sheet
    elif step in (Review.Step.APPROVED, Review.Step.RETURNED):
        text, url = f"{named} was sent back by the GM.", reverse("sheets:builder", args=[sheet.pk])
        if step == Review.Step.APPROVED:
            text, url = f"{named} is approved.", reverse("sheets:sheet", args=[sheet.rebuilds_id or sheet.pk])
        notices = [Notice(user_id=sheet.owner_id, kind=Kind.REVIEW, text=text, url=url, topic=topic)]
    tell(member.party_id, notices, member.user_id)


def forget_chapter(gm: Member) -> None:
    withdraw(gm.party_id, CHAPTER)


def tell_of_chapter(gm: Member, chapter: Chapter) -> Chapter:
    forget_chapter(gm)
    text = f"Chapter {chapter.number} {'is open' if chapter.is_open else 'has closed'}: {chapter.title}"
    url = reverse("campaigns:chapter", args=[gm.party_id, chapter.number])
    users = Member.objects.filter(party=gm.party_id).values_list("user", flat=True)
    notices = [Notice(user_id=user, kind=Kind.CHAPTER, text=text, url=url, topic=CHAPTER) for user in users]
    tell(gm.party_id, notices, gm.user_id)
    return chapter
