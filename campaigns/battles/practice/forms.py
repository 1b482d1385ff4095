"""Setting up a practice on a ready map, or a GM's rehearsal on their own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast
from urllib.parse import urlencode

from django import forms

from akkad.rules.battle.plan import Plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.bestiary import Enemy
from akkad.rules.builds import BUILDS
from akkad.rules.homebrew import Amendments
from akkad.rules.levels import HIGHEST_LEVEL
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted
from campaigns.battles.practice.bouts import FIRST_FIGHT, Bout, copy_of, ready_band
from sheets.fields import WholeNumberField, cleaned
from sheets.models import Party, Sheet

FIRST, COMPANY = "first", "company"
MOST_COMPANIONS = 11
READY_BUILDS = ("Ready builds", [(key, build.label) for key, build in BUILDS.items()])


class BoutForm(forms.Form):
    who = forms.ChoiceField(
        label="Who you play", error_messages={"invalid_choice": "That character is no longer on offer."}
    )
    companions = WholeNumberField(
        min_value=0, max_value=MOST_COMPANIONS, initial=4, help_text="Ready builds, who fight beside you."
    )
    level = WholeNumberField(label="Level of the ready builds", min_value=1, max_value=HIGHEST_LEVEL)
    by_hand = forms.BooleanField(label="I give the companions' orders too", required=False)

    def _address(self, path: str) -> str:
        chosen = ((name, value) for name, value in self.cleaned_data.items() if value or name == "companions")
        return f"{path}?{urlencode(dict(chosen))}"

    def _offer(self, heading: str, own: list[tuple[str, str]]) -> None:
        who = cast(forms.ChoiceField, self.fields["who"])
        who.choices = [(heading, own), READY_BUILDS] if own else [READY_BUILDS]

    def _bout(self, path: str, plan: Plan, sheets: Sequence[Sheet], party: Party | None, level: int) -> Bout:
        given, amendments = self.cleaned_data, party.amendments if party else Amendments()
        book, room = amendments.as_rulebook(), len(plan.deployment)
        company = [copy_of(sheet, book) for sheet in sheets]
        company += ready_band(None if sheets else given["who"], given["companions"], level, book)
        if room and len(company) > room:
            raise Refusal(
                f"{plan.name} has room for {counted(room, 'character')}, not {len(company)}. "
                "Take fewer companions."
            )
        return Bout(plan, company, self._address(path), given["by_hand"], sheets, amendments)


class PracticeForm(BoutForm):
    map = forms.ChoiceField(
        choices=[
            (FIRST, f"{FIRST_FIGHT.name} (short and gentle)"),
            *((key, f"{each.plan.name} (level {each.level})") for key, each in READY_MAPS.items()),
        ],
        initial=next(iter(READY_MAPS)),
    )
    level = WholeNumberField(
        label="Level of the ready builds",
        min_value=1,
        max_value=HIGHEST_LEVEL,
        required=False,
        help_text="Blank for the map's own.",
    )
    field_order = ["who", "map"]

    def __init__(self, sheets: Sequence[Sheet], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.sheets = {str(sheet.pk): sheet for sheet in sheets}
        own = [(key, f"{sheet}, level {sheet.glance.level}") for key, sheet in self.sheets.items()]
        self._offer("Your own", own)

    def bout(self, path: str) -> Bout:
        given = cleaned(self)
        sheet, ready = self.sheets.get(given["who"]), READY_MAPS.get(given["map"])
        plan, level = (ready.plan, ready.level) if ready else (FIRST_FIGHT, 1)
        return self._bout(
            path, plan, [sheet] if sheet else [], sheet.party if sheet else None, given["level"] or level
        )


class RehearsalForm(BoutForm):
    def __init__(self, company: Sequence[Sheet], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.company = company
        own = [(str(sheet.pk), str(sheet)) for sheet in company]
        self._offer("This campaign's", own and [(COMPANY, "The company"), *own])

    def bout(self, path: str, plan: Plan, party: Party, enemies: Sequence[Enemy]) -> Bout:
        given = cleaned(self)
        sheets = [sheet for sheet in self.company if given["who"] in (COMPANY, str(sheet.pk))]
        if given["who"] == COMPANY:
            sheets = sheets[: len(plan.deployment) or None]
        return replace(
            self._bout(path, plan, sheets, party, given["level"]), enemies=enemies, rehearses=party.pk
        )
