from collections.abc import Iterator, Mapping
from uuid import UUID

from django.db import transaction

from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from akkad.rules.wording import listed
from akkad.stored import ENEMY
from campaigns.battles.artworks import keep
from campaigns.battles.bestiary.shelf import MOST_FOES, own_foes
from campaigns.battles.maps.files.faces import adopt
from campaigns.battles.maps.files.fitting import Fitting, fitted
from campaigns.battles.maps.files.parcel import Parcel
from campaigns.battles.maps.library import add_map
from campaigns.battles.maps.picture.keeping import keys_of
from campaigns.battles.models import Foe, Map
from campaigns.house_rules.amendments import add_homebrew
from campaigns.notices.acts import writing
from sheets.ledger.writer import lock
from sheets.models import Member

MOST_TOLD = 8


def _some(names: list[str]) -> str:
    more = len(names) - MOST_TOLD
    return listed([*names[:MOST_TOLD], f"{more} more"] if more > 1 else names)


def _told(fitting: Fitting, faces: Mapping[str, bool]) -> Iterator[str]:
    if fitting.enemies:
        yield f"New in the bestiary: {_some([each.name for each in fitting.enemies])}."
    if fitting.homebrew:
        yield f"New homebrew, which players can see: {_some([each.name for each in fitting.homebrew])}."
    if fitting.renamed:
        changes = _some([f"its {old} is {new}" for old, new in fitting.renamed])
        yield f"Where a name was taken, yours is unchanged, and the file's has another: {changes}."
    if new := [name for name, is_taken in faces.items() if is_taken]:
        yield f"New faces, on every map: {_some(new)}."
    if left := [name for name, is_taken in faces.items() if not is_taken]:
        yield f"You keep your own face for {_some(left)}."


@transaction.atomic
def load(gm: Member, once: UUID, parcel: Parcel) -> tuple[Map, str]:
    """The map, and what was done. All or nothing, and a second loading adds nothing."""
    party, maps = lock(gm.party_id), Map.objects.filter(campaign=gm.party_id)
    if already := maps.filter(once=once).first():
        return already, f"{already} is loaded."
    foes = own_foes(gm)
    usable = [*(foe.enemy for foe in foes if not foe.retired), *BESTIARY.values()]
    fitting = fitted(parcel, party.amendments, usable, [foe.enemy for foe in foes if foe.retired])
    if fitting.enemies and len(foes) + len(fitting.enemies) > MOST_FOES:
        raise Refusal(f"A bestiary holds at most {MOST_FOES} enemies, and has no room for this scenario's.")
    if fitting.homebrew:
        with writing(gm, once) as ledger:
            for entry in fitting.homebrew:
                add_homebrew(ledger, entry)
    Foe.objects.bulk_create(
        Foe(campaign_id=gm.party_id, state=ENEMY.dump(enemy)) for enemy in fitting.enemies
    )
    for key in keys_of(parcel.plan):
        keep(gm.party_id, *parcel.pictures[key])
    told = [*_told(fitting, dict(adopt(gm.party_id, parcel, dict(fitting.renamed))))]
    namesakes = [row for row in maps.filter(discarded=False) if row.plan.name == fitting.plan.name]
    if same := next((row for row in namesakes if row.plan == fitting.plan), None):
        return same, " ".join([f"{same} is in the library already.", *told])
    beside = ", beside another map of that name" if namesakes else ""
    row = add_map(gm.party_id, once, fitting.plan)
    return row, " ".join([f"{row} is loaded{beside}.", *told])
