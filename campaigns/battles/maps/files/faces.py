"""The faces of a map's enemies and named units, into a scenario file and out of one."""

from collections.abc import Iterator, Mapping

from akkad.rules.battle.plan import Plan
from akkad.rules.terms import name_key
from campaigns.battles.artworks import keep
from campaigns.battles.bestiary.faces import COPIED
from campaigns.battles.bestiary.likenesses import likenesses_of, save
from campaigns.battles.maps.files.parcel import Parcel, Portrayal
from campaigns.battles.models import Likeness


def _portrayal(likeness: Likeness) -> Portrayal:
    return Portrayal(likeness.name, likeness.portrait, likeness.sprite, likeness.costume)


def portrayals(campaign_id: int, plan: Plan) -> tuple[Portrayal, ...]:
    known = likenesses_of(campaign_id)
    names = (name for each in plan.placements for name in (each.name, each.enemy, COPIED.sub("", each.enemy)))
    return tuple(_portrayal(known[key]) for key in dict.fromkeys(map(name_key, names)) if key in known)


def adopt(campaign_id: int, parcel: Parcel, renamed: Mapping[str, str]) -> Iterator[tuple[str, bool]]:
    """Each name whose face is new here, and whether it was taken: a face given here is never replaced."""
    known, moved = likenesses_of(campaign_id), {name_key(old): new for old, new in renamed.items()}
    for face in parcel.faces:
        name = moved.get(name_key(face.name), face.name)
        if here := known.get(name_key(name)):
            if _portrayal(here)[1:] != face[1:]:
                yield name, False
            continue
        for key in face.pictures:
            keep(campaign_id, *parcel.pictures[key])
        save(Likeness(campaign_id=campaign_id, **face._replace(name=name)._asdict()))
        yield name, True
