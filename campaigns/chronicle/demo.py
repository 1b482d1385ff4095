"""What the demo's GM has written in its chronicle."""

from campaigns.chronicle.editing import write_gloss
from campaigns.chronicle.models import EPILOGUE, OPENING, Gloss
from sheets.models import Member

# For each chapter, what happened in the thread and its epilogue.
STORY = (
    (
        "They come down the scree at noon, nine of them, and ask for the mules.\n\n"
        "> Which one? The grey bites.\n\n"
        "That is Alicia, buying time. Naram needs only enough of it to get his lance level.",
        "The tin reaches Gir a day late. The merchant docks a day's pay, and is *persuaded* to think again.",
    ),
    (
        "Three nights they sit in the reeds. On the fourth a light comes over the water, "
        "with nobody carrying it.\n\nGericht knows the spell. ||He knows the hand that wrote it, too.||",
        "The ferries run again. Gericht keeps a scorched tablet, and will not say why.",
    ),
    (
        "The captain names his toll: the scribe, in chains. Enhedu sings him the hymn for the dying, "
        "**all eleven verses**, while the others find the postern.",
        "Gir shuts its gates behind them. For once, they are on the inside.",
    ),
)


def write_story(gm: Member) -> None:
    for chapter, texts in zip(gm.party.campaign.chapters.all(), STORY, strict=True):
        for place, text in zip((OPENING, EPILOGUE), texts, strict=True):
            write_gloss(gm, Gloss(chapter=chapter, kind=Gloss.Kind.PASSAGE, place=place), text)
