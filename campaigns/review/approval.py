"""A sheet's way from draft to play."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from akkad.rules.refusal import Refusal
from campaigns.models import Review
from campaigns.notices.occasions import tell_of_review
from campaigns.review.rebuilds import take_effect
from sheets.ledger.writer import Ledger, lock
from sheets.models import Act, Member, Party, Sheet, Status
from sheets.prose.literal import as_prose
from sheets.systems import require_same_game, system_of

MOST_CHARACTERS = 200
STORY = ("name", "title", "biography", "portrait")


def _as_seen(sheet: Sheet) -> dict[str, Any]:
    return {"state": sheet.json, **{field: getattr(sheet, field) for field in STORY}}


def _note_step(member: Member, sheet: Sheet, step: Review.Step, seen: dict[str, Any], **more: Any) -> None:
    Review.objects.create(
        campaign_id=member.party_id,
        sheet=sheet,
        step=step,
        by=member.user,
        by_name=member.user.username,
        seen=seen,
        **more,
    )
    tell_of_review(member, sheet, step)


def _story_change(field: str, was: str, now: str) -> str:
    if field in ("name", "title"):
        return f"{field.capitalize()}: {was or 'none'} → {now or 'none'}"
    return f"The {field} has changed"


def changes_since(review: Review, sheet: Sheet) -> list[str]:
    seen = review.seen
    if as_prose(str(seen["biography"])) == sheet.biography:  # as 0.1.0 saw it
        seen = seen | {"biography": sheet.biography}
    pairs = ((field, seen[field], getattr(sheet, field)) for field in STORY)
    story = [_story_change(field, was, now) for field, was, now in pairs if was != now]
    return [*system_of(sheet).differences(review.seen["state"], sheet.json), *story]


def _move(member: Member, sheet: Sheet, status: Status, step: Review.Step, **more: Any) -> Sheet:
    sheet.status = status
    sheet.save(update_fields=["status", "party", "updated"])
    _note_step(member, sheet, step, _as_seen(sheet), **more)
    return sheet


def _locked(member: Member, sheet_id: int) -> Sheet:
    lock(member.party_id)
    return Sheet.objects.select_for_update().get(pk=sheet_id)


def _require_waiting(member: Member, sheet: Sheet) -> None:
    if sheet.status != Status.SUBMITTED or sheet.party_id != member.party_id:
        raise Refusal(f"{sheet} is no longer waiting for review.")


@transaction.atomic
def submit(member: Member, sheet_id: int, comment: str = "", asks_exception: bool = False) -> Sheet:
    sheet = _locked(member, sheet_id)
    if not sheet.is_editable:
        raise Refusal(f"{sheet} is not a draft, so it cannot be submitted.")
    if sheet.status == Status.SUBMITTED:
        _require_waiting(member, sheet)
        last = sheet.reviews.order_by("pk").last()
        if last and (last.step, last.comment, last.seen) == (Review.Step.SUBMITTED, comment, _as_seen(sheet)):
            return sheet
    require_same_game(sheet.system, member.party)
    if sheet.rebuilds_id and sheet.party_id != member.party_id:
        raise Refusal("A rebuild goes to the campaign of the character that it rebuilds.")
    if not sheet.name:
        raise Refusal("Give the character a name in the builder first.")
    problems = system_of(sheet).check(sheet, member.party.book).problems
    for problem in problems:
        if not (asks_exception and problem.waivable):
            raise Refusal(f"{sheet} breaks a rule. {problem.message}")
    if problems and not comment:
        raise Refusal("Tell the GM why you are asking for an exception.")
    sheet.party = member.party
    return _move(
        member, sheet, Status.SUBMITTED, Review.Step.SUBMITTED, comment=comment, asks_exception=bool(problems)
    )


@transaction.atomic
def withdraw(member: Member, sheet_id: int) -> Sheet:
    sheet = _locked(member, sheet_id)
    _require_waiting(member, sheet)
    return _move(member, sheet, Status.DRAFT, Review.Step.WITHDRAWN)


def _require_as_reviewed(gm: Member, sheet: Sheet, version: int) -> None:
    _require_waiting(gm, sheet)
    if sheet.version != version:
        raise Refusal(
            f"The player has changed {sheet} since you opened this page. Reload it to review the new version."
        )


@transaction.atomic
def send_back(gm: Member, sheet_id: int, version: int, comment: str) -> Sheet:
    sheet = _locked(gm, sheet_id)
    _require_as_reviewed(gm, sheet, version)
    if not comment:
        raise Refusal("Write a comment, so that the player knows what to change.")
    return _move(gm, sheet, Status.RETURNED, Review.Step.RETURNED, comment=comment)


def require_room(party: Party, for_so_many: int = 1) -> None:
    if for_so_many and party.sheets.approved().count() + for_so_many > MOST_CHARACTERS:
        raise Refusal(f"A campaign holds at most {MOST_CHARACTERS} characters.")


def _enlist(ledger: Ledger, sheet: Sheet, level: int, aurums: int) -> tuple[str, list[str]]:
    """Gives the act's sentence and details."""
    require_room(ledger.party)
    joins, details = system_of(sheet).begin_play(ledger, sheet, level, aurums)
    sheet.status = Status.ACTIVE
    return f"{sheet} {joins}.", details


def approve(
    ledger: Ledger,
    sheet_id: int,
    version: int,
    comment: str = "",
    waivers: Mapping[str, str] = {},
    level: int = 1,
    aurums: int = 0,
) -> Act:
    """`waivers` maps each broken rule's message to a reason. `level` and `aurums` are a late joiner's."""
    sheet = ledger.sheet(sheet_id)
    _require_as_reviewed(ledger.member, sheet, version)
    if not sheet.name:
        raise Refusal("This character has no name. Send the sheet back for one.")
    problems = system_of(sheet).check(sheet, ledger.book).problems
    for problem in problems:
        if not problem.waivable:
            raise Refusal(f"This cannot be waived, so send the sheet back: {problem.message}")
        if not waivers.get(problem.message):
            raise Refusal(f"Give a reason to waive this, or send the sheet back: {problem.message}")
    seen = _as_seen(sheet)
    if sheet.rebuilds_id:
        sentence, details = take_effect(ledger, sheet, sheet.rebuilds_id)
    else:
        sentence, details = _enlist(ledger, sheet, level, aurums)
    waived = [f"Waived: “{problem.message}” Reason: {waivers[problem.message]}" for problem in problems]
    act = ledger.record(Act.Kind.APPROVAL, sentence, details=waived + details)
    ledger.save()
    _note_step(ledger.member, sheet, Review.Step.APPROVED, seen, comment=comment, act=act)
    return act
