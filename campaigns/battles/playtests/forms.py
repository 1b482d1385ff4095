from django import forms

from akkad.rules.battle.plan import MOST_PLACEMENTS
from akkad.rules.levels import HIGHEST_LEVEL
from campaigns.battles.playtests.asking import MOST_SHIFT
from campaigns.battles.playtests.running import LONGEST_WATCH
from sheets.fields import WholeNumberField


class ShiftForm(forms.Form):
    shift = WholeNumberField(
        label="Every enemy's level, up or down",
        min_value=-MOST_SHIFT,
        max_value=MOST_SHIFT,
        required=False,
        help_text="Such as +2 or -1. Nothing changes unless you keep it afterwards.",
    )


class ReadyForm(forms.Form):
    size = WholeNumberField(label="How many", min_value=1, max_value=MOST_PLACEMENTS)
    level = WholeNumberField(min_value=1, max_value=HIGHEST_LEVEL)


class PieceForm(forms.Form):
    first = WholeNumberField(min_value=1, max_value=LONGEST_WATCH)
