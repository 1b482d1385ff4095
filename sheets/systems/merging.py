"""Saving only what was changed, in a form whose rows may come and go."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import QueryDict

from akkad.systems.entries import Entry
from sheets.merging import BOXES, SHOWN, Box, Clash, boxes_shown, merged
from sheets.systems.forms import EntryForm, cell_name, keyed_rows, sent_rows


def merged_entries(asked: Sequence[Entry], sent: QueryDict, stored: Mapping[str, Any]) -> EntryForm:
    """A row that was added or removed, here or elsewhere, stays so."""
    if SHOWN not in sent:
        return EntryForm(asked, sent, stored)
    shown, kept = boxes_shown(sent), {}
    for entry in (entry for entry in asked if entry.kind == "rows"):
        here, now = sent_rows(entry, sent), keyed_rows(entry, stored[entry.name])
        seen = sent_rows(entry, shown)
        removed = [key for key in seen if key not in here]
        added = [key for key in here if key not in seen and key not in now]
        kept[entry.name] = [*(key for key in now if key not in removed), *added]
        shown |= {cell_name(entry, key, column): Box("", []) for key in removed for column in entry.columns}
    data = sent.copy()
    data[SHOWN] = BOXES.dump_json(shown).decode()
    try:
        return merged(EntryForm(asked, data, stored, kept))
    except Clash as clash:
        # The page must go on knowing the rows that have gone, or sending it again would bring them back.
        gone = {name: Box(box.label, sent.getlist(name)) for name, box in shown.items()}
        raise Clash(
            clash.disputes, BOXES.dump_json(gone | BOXES.validate_json(clash.shown)).decode()
        ) from None
