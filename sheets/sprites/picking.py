"""The picker, in which a player or a GM chooses a figure and its colours."""

import json
from typing import Any

from django.http import QueryDict

from akkad.rules.refusal import Refusal
from sheets.sprites.costume import FIXED, PARTS, Costume
from sheets.sprites.figures import FIGURES

PALETTE = json.dumps(FIXED)


def picker(chosen: Costume, is_own_choice: bool) -> dict[str, Any]:
    """For sheets/picker.html."""
    return {
        "chosen": chosen,
        "is_own_choice": is_own_choice,
        "figures": [{"key": key, "figure": each, "group": each.group} for key, each in FIGURES.items()],
        "parts": [
            (part, slot, getattr(chosen, part), tones.items()) for part, (slot, tones) in PARTS.items()
        ],
        "palette": PALETTE,
    }


def is_pick(sent: QueryDict) -> bool:
    return "figure" in sent or "by_weapon" in sent


def picked(sent: QueryDict) -> str:
    """The costume as it is stored: blank to go by the weapon again."""
    if "by_weapon" in sent:
        return ""
    if costume := Costume.read(" ".join(str(sent.get(name, "")) for name in Costume._fields)):
        return str(costume)
    raise Refusal("Choose a figure, and a colour for its cloth, trim, skin and hair.")
