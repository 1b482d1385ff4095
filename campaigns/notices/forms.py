from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from akkad.accounts.models import User
from akkad.web.zones import zone_choices
from campaigns.notices.channel import CHANNELS, Channel
from campaigns.notices.models import FOR_GMS, OF_BATTLES, OF_MAPS, Kind, Preferences
from sheets.systems.games import GAMES

CHOSEN: list[Kind] = [kind for kind in Kind if kind != Kind.FAULT]


def personal_channels() -> list[Channel]:
    return [channel for channel in CHANNELS.values() if channel.section]


def _kinds_for(user: User) -> list[Kind]:
    """Those that the user's games can send; all of them for someone with no campaign yet."""
    played = set(user.memberships.values_list("party__system", flat=True))
    if not played or played - GAMES.keys():
        return CHOSEN
    absent = OF_MAPS if any(GAMES[key].tracker for key in played) else (*OF_MAPS, *OF_BATTLES)
    return [kind for kind in CHOSEN if kind not in absent]


def _clock(label: str) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=zone_choices,
        required=False,
        help_text="Until you set one, pages follow your device's clock, and messages give UTC.",
    )
    quiet_from = _clock("Quiet from")
    quiet_until = _clock("Quiet until")

    def __init__(self, data: QueryDict | None, preferences: Preferences) -> None:
        super().__init__(data)
        self.preferences, self.kinds = preferences, _kinds_for(preferences.user)
        self.initial = {
            "time_zone": preferences.user.time_zone,
            "quiet_from": preferences.quiet_from and f"{preferences.quiet_from:%H:%M}",
            "quiet_until": preferences.quiet_until and f"{preferences.quiet_until:%H:%M}",
        }
        for channel in personal_channels():
            for kind in self.kinds:
                name, label = f"{channel.name}-{kind}", f"{channel.label}: {kind.label}"
                box = forms.CheckboxInput({"class": "form-check-input", "aria-label": label})
                self.fields[name] = forms.BooleanField(label=label, required=False, widget=box)
                self.initial[name] = preferences.wants(kind, channel.name)

    def rows(self) -> Iterator[tuple[Kind, bool, list[forms.BoundField]]]:
        for kind in self.kinds:
            yield kind, kind in FOR_GMS, [self[f"{channel.name}-{kind}"] for channel in personal_channels()]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        start, end = given.get("quiet_from"), given.get("quiet_until")
        if self.errors or (start is None and end is None):
            return given
        if start is None or end is None:
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Give both ends of the quiet hours, or neither.")
        elif start == end:
            self.add_error("quiet_until", "Quiet hours must end at another time than they begin.")
        elif not given["time_zone"]:
            self.add_error("time_zone", "Choose the time zone that your quiet hours are in.")
        return given

    def save(self) -> None:
        given, preferences = self.cleaned_data, self.preferences
        preferences.quiet_from, preferences.quiet_until = given["quiet_from"], given["quiet_until"]
        for channel in personal_channels():
            preferences.muted[channel.name] = [
                kind
                for kind in CHOSEN  # one that has no box stays as it was
                if not given.get(f"{channel.name}-{kind}", preferences.wants(kind, channel.name))
            ]
        preferences.save()
        preferences.user.time_zone = given["time_zone"]
        preferences.user.save(update_fields=["time_zone"])
