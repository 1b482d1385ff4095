from django import forms
from django.utils.html import format_html

from sheets.fields import LineField, ProseField
from sheets.models.party import AKKAD
from sheets.systems import SYSTEMS


def thread_field(help_text: str) -> forms.URLField:
    return forms.URLField(
        label="Link to the thread",
        max_length=500,
        required=False,
        assume_scheme="https",
        help_text=help_text,
        widget=forms.TextInput(attrs={"inputmode": "url"}),
    )


class CampaignForm(forms.Form):
    name = LineField(max_length=80)
    description = ProseField(max_length=5000, required=False, help_text="Shown to the people you invite.")
    thread_url = thread_field("Where the game is played. You can add it later.")


class FoundingForm(CampaignForm):
    system = forms.TypedChoiceField(
        label="Game",
        choices=[
            (
                system.key,
                format_html(
                    '<b>{}</b> <span class="d-block small muted">{}</span>', system.name, system.summary
                ),
            )
            for system in SYSTEMS.values()
        ],
        widget=forms.RadioSelect,
        initial=AKKAD,
        empty_value=AKKAD,
        required=False,
        help_text="This cannot be changed later.",
    )
