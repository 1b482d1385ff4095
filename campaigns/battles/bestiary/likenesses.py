"""Giving a name a face. Whatever changes one needs the party's lock."""

from django.db.models import Q

from akkad.rules.battle.state import Unit
from akkad.rules.refusal import Refusal
from akkad.rules.terms import name_key
from campaigns.battles import artworks
from campaigns.battles.bestiary.faces import Faces
from campaigns.battles.models import Artwork, Likeness
from sheets.models import Sheet
from sheets.pictures import PictureKind, set_picture

MOST_LIKENESSES = 600


def likenesses_of(campaign_id: int) -> dict[str, Likeness]:
    """By `name_key`."""
    return {
        name_key(each.name): each for each in Likeness.objects.filter(campaign=campaign_id).order_by("pk")
    }


def likeness_of(campaign_id: int, name: str) -> Likeness:
    """Blank and unsaved, if the name has none."""
    return likenesses_of(campaign_id).get(name_key(name)) or Likeness(campaign_id=campaign_id, name=name)


def save(likeness: Likeness) -> None:
    """One with nothing left in it is deleted."""
    if likeness.portrait or likeness.sprite or likeness.costume:
        if (
            not likeness.pk
            and Likeness.objects.filter(campaign=likeness.campaign_id).count() >= MOST_LIKENESSES
        ):
            raise Refusal(
                f"A campaign holds at most {MOST_LIKENESSES} faces. Clear one that is no longer needed."
            )
        likeness.save()
    elif likeness.pk:
        likeness.delete()


def set_artwork(likeness: Likeness, kind: PictureKind, data: bytes | None) -> None:
    """The picture that it replaces is deleted, unless another name has it too."""
    old, campaign_id = getattr(likeness, kind), likeness.campaign_id
    setattr(likeness, kind, artworks.keep(campaign_id, kind, data) if data else "")
    save(likeness)
    if old and not Likeness.objects.filter(Q(portrait=old) | Q(sprite=old), campaign=campaign_id).exists():
        Artwork.objects.filter(campaign=campaign_id, key=old, kind=kind).delete()


def pass_on(campaign_id: int, old: str, new: str) -> None:
    """To an enemy's new name. The old one keeps it too, for the battles in which it went by that."""
    given, heir = likeness_of(campaign_id, old), likeness_of(campaign_id, new)
    if given.pk:
        heir.portrait, heir.sprite, heir.costume = given.portrait, given.sprite, given.costume
        heir.save()


def bequeath(sheet: Sheet, unit: Unit, faces: Faces) -> None:
    """A recruit who is kept as a character keeps its face."""
    assert sheet.party_id
    looks = faces.looks_of(unit)
    sheet.costume = str(looks.costume)
    sheet.save(update_fields=["costume"])
    set_picture(sheet, "portrait", artworks.fetch(sheet.party_id, [looks.portrait]).get(looks.portrait))
    set_picture(sheet, "sprite", looks.upload)
