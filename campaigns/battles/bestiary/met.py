"""Which enemies the company has met. It is read from the fights as they stand, so it follows any rewind."""

from functools import lru_cache

from django.db.models import F

from akkad.rules.terms import name_key
from campaigns.battles.models import BattleStep
from campaigns.battles.models.battle import unpacked
from sheets.models import Sheet, SheetKind


def names_met(party_id: int) -> set[str]:
    """Their names in the bestiary, each as a `name_key`."""
    heads = BattleStep.objects.filter(battle__campaign=party_id, number=F("battle__head"))
    met = {
        name for packed in heads.values_list("packed_state", flat=True) for name in _on_a_map(bytes(packed))
    }
    for sheet in Sheet.objects.filter(party=party_id, kind=SheetKind.FIELD):
        for fighter in sheet.content.enemies.values():
            kind, _, letter = fighter.name.rpartition(" ")
            met |= {name_key(fighter.name), name_key(kind if letter.isupper() else "")}
    return met


@lru_cache(maxsize=256)
def _on_a_map(packed: bytes) -> frozenset[str]:
    units = unpacked(packed).units
    return frozenset(name_key(unit.kind) for unit in units if not unit.unmet and unit.presence != "awaited")
