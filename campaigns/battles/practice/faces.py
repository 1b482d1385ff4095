"""A practice's party has no pictures of its own, so it borrows those of what it copied."""

from django.db.models import OuterRef, Subquery

from campaigns.battles.bestiary.faces import Choice, Faces, faces_of
from campaigns.battles.models import Practice
from sheets.models import Party, Picture, Sheet


def borrowed_faces(practice: Practice) -> Faces:
    if practice.rehearses_id:
        return faces_of(Party(pk=practice.rehearses_id))
    sprite = Picture.objects.filter(sheet=OuterRef("pk"), kind="sprite").values("data")
    sheets = Sheet.objects.filter(pk__in=practice.sheets).annotate(upload=Subquery(sprite))
    rows = sheets.values_list("uid", "pk", "portrait", "costume", "upload")
    return Faces(
        {
            uid: Choice(pk, portrait, costume, data and bytes(data))
            for uid, pk, portrait, costume, data in rows
        }
    )
