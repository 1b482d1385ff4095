"""What people add to the chronicle. The rest of it is read from battles and the ledger."""

from django.conf import settings
from django.db import models

from akkad.stored.filing import Carried, LeftBehind
from campaigns.models import Campaign, Chapter
from sheets.models import Act, Sheet

OPENING, CLOSE, EPILOGUE = "opening", "close", "epilogue"


class Gloss(models.Model):
    """A GM's hand on a chapter."""

    class Kind(models.TextChoices):
        PASSAGE = "passage", "Passage"
        NOTE = "note", "Private note"
        OMISSION = "omission", "Hidden passage"

    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="glosses")
    kind = models.CharField(max_length=10, choices=Kind)
    place = models.CharField(
        max_length=80, blank=True
    )  # the section that it follows, or the key that it hides
    act = models.ForeignKey(
        Act, models.CASCADE, null=True, related_name="omissions"
    )  # or the entry that it hides
    text = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="glosses")

    in_files = Carried("chronicle.gloss", "chapter kind place act text", left="by")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} in {self.chapter}"


class LastWords(models.Model):
    """Written for a memorial, in place of the last that the character said in battle."""

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="last_words")
    text = models.TextField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    in_files = Carried("chronicle.lastwords", "sheet text", left="by")

    def __str__(self) -> str:
        return f"Last words of {self.sheet}"


class Publication(models.Model):
    """While it exists, the campaign's read-only link opens the chronicle too."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="publication")

    in_files = LeftBehind("A link is one site's own, and so is what it opens.")

    def __str__(self) -> str:
        return f"The chronicle of {self.campaign}"
