from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from akkad.rules.battle.tactics import Policy
from akkad.web.zones import zone_choices
from campaigns.battles.models import Rhythm, StandingOrder
from campaigns.battles.pace.beat import MOST_HOURS, WEEKDAYS
from sheets.fields import WholeNumberField
from sheets.models import Member, Sheet

LONGEST_ABSENCE = timedelta(days=366)
SWITCHES = ("when_all_in", "at_deadline", "other_sides", "paused")
NEEDS = {
    "hours": {"hours": "Say how many hours a phase lasts."},
    "days": {"days": "Tick at least one day.", "at": "Give the time.", "zone": "Choose the time zone."},
}


class RhythmForm(forms.Form):
    kind = forms.ChoiceField(
        label="Orders are due",
        choices=[
            ("none", "When I say"),
            ("hours", "Some hours after the phase opens"),
            ("days", "On set days"),
        ],
        widget=forms.RadioSelect,
    )
    hours = WholeNumberField(label="Hours a phase", min_value=1, max_value=MOST_HOURS, required=False)
    days = forms.MultipleChoiceField(
        choices=[(str(day), name) for day, name in enumerate(WEEKDAYS)],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    at = forms.TimeField(
        label="Time",
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"],
        widget=forms.TimeInput({"type": "time"}),
        error_messages={"invalid": "Write the time as 20:00."},
    )
    zone = forms.ChoiceField(label="Time zone", choices=zone_choices, required=False)
    when_all_in = forms.BooleanField(label="Resolve the phase when all orders are in", required=False)
    at_deadline = forms.BooleanField(label="Resolve the phase at the deadline", required=False)
    other_sides = forms.BooleanField(label="The other sides play their suggested orders", required=False)
    paused = forms.BooleanField(
        label="Paused: no deadline is set, and nothing resolves itself", required=False
    )

    def __init__(self, data: QueryDict | None, rhythm: Rhythm, own_zone: str) -> None:
        super().__init__(data)
        self.rhythm = rhythm
        self.initial = {name: getattr(rhythm, name) for name in SWITCHES} | {
            "kind": "days" if rhythm.days else "hours" if rhythm.hours else "none",
            "hours": rhythm.hours or 48,
            "days": list(rhythm.days),
            "at": f"{rhythm.at:%H:%M}",
            "zone": rhythm.zone if rhythm.days else own_zone,
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        for name, message in NEEDS.get(given.get("kind", ""), {}).items():
            if name not in self.errors and not given[name]:
                self.add_error(name, message)
        return given

    def save(self) -> None:
        given, rhythm = self.cleaned_data, self.rhythm
        rhythm.hours, rhythm.days = given["hours"] if given["kind"] == "hours" else None, ""
        if given["kind"] == "days":
            rhythm.days, rhythm.zone = "".join(sorted(set(given["days"]))), given["zone"]
            rhythm.minute = given["at"].hour * 60 + given["at"].minute
        for name in SWITCHES:
            setattr(rhythm, name, given[name])
        rhythm.save()


class AwayForm(forms.Form):
    until = forms.DateField(
        label="Away until the end of",
        input_formats=["%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": "Write the date as 2027-01-31.", "required": "Choose the last day away."},
    )

    def __init__(
        self, data: QueryDict | None, member: Member, seats: Sequence[Member], zone: ZoneInfo
    ) -> None:
        super().__init__(data)
        self.zone = zone
        others = [
            (seat.pk, f"{seat} (away)" if seat.is_away else str(seat)) for seat in seats if seat != member
        ]
        self.fields["deputy"] = forms.TypedChoiceField(
            choices=[("", "Nobody: use the standing orders"), *others],
            coerce=int,
            empty_value=None,
            required=False,
            error_messages={"invalid_choice": "Choose someone else who is in this campaign."},
        )
        if member.away_until and member.is_away:
            self.initial = {"until": member.away_until.astimezone(zone).date(), "deputy": member.deputy_id}

    def clean_until(self) -> datetime:
        day: date = self.cleaned_data["until"]
        today = timezone.localdate(timezone=self.zone)
        if not today <= day <= today + LONGEST_ABSENCE:
            raise forms.ValidationError("Choose a day between today and a year from now.")
        return datetime.combine(day, time(23, 59, 59), self.zone)


def _choice_of(sheet: Sheet) -> str:
    row: StandingOrder | None = getattr(sheet, "standing_order", None)
    return f"{row.policy} {row.leader_id or ''}".strip() if row else Policy.WAIT.value


class StandingForm(forms.Form):
    """A menu for each of `sheets`. Both lists come with their standing orders."""

    def __init__(self, data: QueryDict | None, sheets: Sequence[Sheet], company: Sequence[Sheet]) -> None:
        super().__init__(data)
        self.sheets = {f"sheet-{sheet.pk}": sheet for sheet in sheets}
        plain = [(policy.value, policy.label) for policy in Policy if policy is not Policy.FOLLOW]
        for name, sheet in self.sheets.items():
            leaders = [(f"follow {other.pk}", f"Follow {other}") for other in company if other != sheet]
            choices = dict([*plain, ("follow", "Follow the company"), *leaders])
            self.fields[name] = forms.ChoiceField(
                label=str(sheet),
                choices=choices,
                required=False,
                widget=forms.Select({"class": "form-select"}),
            )
            # A leader who has left the company is followed no more.
            self.initial[name] = chosen if (chosen := _choice_of(sheet)) in choices else "follow"

    def save(self) -> None:
        for name, sheet in self.sheets.items():
            if (chosen := self.cleaned_data[name]) and chosen != self.initial[name]:
                policy, _, leader = chosen.partition(" ")
                values = {"policy": policy, "leader_id": leader or None}
                StandingOrder.objects.update_or_create(sheet=sheet, defaults=values)
