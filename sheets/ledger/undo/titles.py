"""A title is the player's to edit, so no snapshot has it. The entry that gives one names the old one too."""

import re
from collections.abc import Sequence

from sheets.ledger.undo.effects import Effect
from sheets.models import Act

TAKEN = re.compile(r" takes the title “(.*)” and (?:keeps every trait|swaps .*) at level \d+\.$")
GIVEN_UP = re.compile(r"The title was “(.*)”")


def retitled(effects: Sequence[Effect], forward: bool) -> dict[int, str]:
    """The title of each sheet whose own goes or comes back. One that was edited since stays."""
    titles: dict[int, str] = {}
    for effect in effects if forward else reversed(effects):
        if effect.act.kind == Act.Kind.MILESTONE and (taken := TAKEN.search(effect.act.sentence)):
            old = next((found[1] for found in map(GIVEN_UP.fullmatch, effect.act.details) if found), "")
            was, now = (old, taken[1]) if forward else (taken[1], old)
            for pk, (moment, _) in effect.steps.items():
                if moment.sheet.is_character and titles.get(pk, moment.sheet.title) == was:
                    titles[pk] = now
    return titles
