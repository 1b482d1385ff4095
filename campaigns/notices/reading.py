"""Finding the news in what an operation changed. It reads snapshots, so no operation needs to know of it."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse

from akkad.rules.combat.field import Field
from akkad.rules.combat.fighter import fresh_fighter
from akkad.systems.grancrest.country import Country, Stage
from akkad.systems.highrealm.tracker import Tracker
from campaigns.notices.models import Kind, Notice
from campaigns.notices.telling import for_gms, sheet_topic
from sheets.ledger.writer import Ledger
from sheets.models import Act, Change, Sheet, SheetKind, Status
from sheets.systems import system_of

TURN, COUNTRY = "tracker turn", "country"


class Reading:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.party = ledger, ledger.party
        self.notices: list[Notice] = []
        self.stale: list[str] = []
        by_sheet: dict[Sheet, list[Change]] = {}
        for change in ledger.changes:
            by_sheet.setdefault(change.sheet, []).append(change)
        for sheet, changes in by_sheet.items():
            before, acts = changes[0].before, [change.act for change in changes]
            if before == changes[-1].after:
                continue
            if sheet.is_character:
                self._of_doom(sheet, before)
                self._of_character(sheet, before, acts)
            elif sheet.kind == SheetKind.FIELD:
                self._of_field(sheet, sheet.codec.load(before["state"]), acts[-1])
            elif sheet.kind == SheetKind.TRACKER:
                self._of_tracker(sheet.content, sheet.codec.load(before["state"]))
            elif sheet.kind == SheetKind.COUNTRY:
                self._of_country(sheet.content, sheet.codec.load(before["state"]))

    def _say(self, users: Iterable[int | None], kind: Kind, text: str, url: str, topic: str) -> None:
        self.notices += [
            Notice(user_id=user, kind=kind, text=text, url=url, topic=topic) for user in users if user
        ]

    def _to_player(self, sheet: Sheet, kind: Kind, text: str, url: str = "") -> None:
        self._say([sheet.owner_id], kind, text, url or sheet.get_absolute_url(), sheet_topic(sheet.pk, kind))

    def _of_doom(self, sheet: Sheet, before: dict[str, Any]) -> None:
        system, topic = system_of(sheet), f"sheet {sheet.pk} slain"
        was, now = (
            system.is_doomed(before["status"], before["state"]),
            system.is_doomed(sheet.status, sheet.json),
        )
        if now and not was:
            text = f"{sheet} is slain, and waits for you to confirm it."
            url = reverse("campaigns:tools", args=[sheet.pk])
            self.notices += for_gms(self.party.pk, Kind.WAITING, text, url, topic)
        elif was and not now:
            self.stale += [topic, sheet_topic(sheet.pk, Kind.HARM)]

    def _of_character(self, sheet: Sheet, before: dict[str, Any], acts: list[Act]) -> None:
        system, was, now = system_of(sheet), before["state"], sheet.json
        kinds = {act.kind for act in acts}
        if Act.Kind.UNDO in kinds:
            self._of_undo(sheet, before, acts[-1])
            return
        if Act.Kind.MILESTONE in kinds or system.has_rolled_owed(was, now):
            self.stale.append(sheet_topic(sheet.pk, Kind.LEVEL))
        if sheet.owner_id == self.ledger.member.user_id or before["status"] == Status.SUBMITTED:
            return
        if sheet.pk in self.ledger.followed:
            if sheet.is_in_company and system.advance(sheet, was, now) and (pick := system.unclaimed(sheet)):
                self._to_player(sheet, Kind.LEVEL, pick.sentence, pick.url)
            return
        if before["status"] == Status.UNKEPT:
            self._to_player(sheet, Kind.REVIEW, f"{sheet} stays with the company, and is yours to play.")
        elif sheet.status == Status.DEAD != before["status"]:
            self._to_player(sheet, Kind.HARM, f"{sheet} has fallen.")
        elif before["status"] == Status.DEAD != sheet.status:
            self.stale.append(sheet_topic(sheet.pk, Kind.HARM))
        elif wound := system.wound(sheet, was, now):
            self._to_player(sheet, Kind.HARM, wound)
        if sheet.is_in_company and (gain := system.advance(sheet, was, now)):
            self._to_player(sheet, Kind.LEVEL, gain.sentence, gain.url)

    def _of_undo(self, sheet: Sheet, before: dict[str, Any], act: Act) -> None:
        """Its page of news says what changed, so a redo tells of no level a second time."""
        system, was, now = system_of(sheet), before["state"], sheet.json
        lapsed = {
            Kind.LEVEL: system.advance(sheet, now, was),
            Kind.HARM: system.wound(sheet, now, was) or before["status"] == Status.DEAD != sheet.status,
            Kind.REVIEW: sheet.is_editable or sheet.status == Status.UNKEPT,
        }
        self.stale += [sheet_topic(sheet.pk, kind) for kind, is_so in lapsed.items() if is_so]
        # The notice that lapses had replaced any earlier one, whose pick may still be open.
        if lapsed[Kind.LEVEL] and sheet.is_in_company and (left := system.unclaimed(sheet)):
            self._to_player(sheet, Kind.LEVEL, left.sentence, left.url)
        text = f"{sheet}'s sheet was changed by {act.actor_name}. {act}"
        is_gone = sheet.status == Status.UNKEPT  # and its pages with it
        url = reverse("campaigns:home") if is_gone else reverse("campaigns:news", args=[sheet.pk])
        self._to_player(sheet, Kind.UNDO, text, url)

    def _of_field(self, row: Sheet, before: Field, act: Act) -> None:
        was, now = ({uid: hurt.vit for uid, hurt in each.wounds.items()} for each in (before, row.content))
        if not (changed := [uid for uid in was | now if was.get(uid) != now.get(uid)]):
            return
        url = reverse("battles:field", args=[self.party.pk, row.uid.removeprefix("field-")])
        pks = self.party.sheets.approved().filter(uid__in=changed).values_list("pk", flat=True)
        for sheet in self.ledger.sheets(pks):
            whole = fresh_fighter(sheet.uid, str(sheet), sheet.character, self.ledger.book).vit
            had, has = was.get(sheet.uid, whole), now.get(sheet.uid, whole)
            if act.kind == Act.Kind.UNDO and has > had:
                self.stale.append(sheet_topic(sheet.pk, Kind.HARM))
            elif has < had and sheet.status != Status.DEAD:
                left = f"is wounded, and has {has} of {whole} VIT" if has else "has fallen, and retreats"
                self._to_player(sheet, Kind.HARM, f"{sheet} {left}.", url)

    def _of_tracker(self, now: Tracker, was: Tracker) -> None:
        if (now.round, now.acting) == (was.round, was.acting):
            return
        self.stale.append(TURN)
        url = reverse("systems:tracker", args=[self.party.pk])
        text = f"It is {now.acting}'s turn, in round {now.round}."
        if now.acting and (uid := now.unit(now.acting).sheet):
            players = self.party.sheets.in_play().filter(uid=uid).values_list("owner", flat=True)
            self._say(players, Kind.ORDER, text, url, TURN)
        elif now.units:
            text = text if now.acting else "The battle waits for you to call a turn."
            self.notices += for_gms(self.party.pk, Kind.ALL_IN, text, url, TURN)

    def _of_country(self, now: Country, was: Country) -> None:
        if (now.stage, now.in_use) == (was.stage, was.in_use):
            return
        self.stale.append(COUNTRY)
        named, url = now.name or "The country", reverse("campaigns:country", args=[self.party.pk])
        answers = {Stage.RETURNED: "was sent back by the GM", Stage.FOUNDED: "is founded"}
        if now.in_use and now.stage == Stage.SUBMITTED:
            self.notices += for_gms(
                self.party.pk, Kind.WAITING, f"{named} waits to be founded.", url, COUNTRY
            )
        elif was.stage == Stage.SUBMITTED != now.stage and now.stage in answers:
            members = self.party.members.values_list("user", flat=True)
            self._say(members, Kind.REVIEW, f"{named} {answers[now.stage]}.", url, COUNTRY)
