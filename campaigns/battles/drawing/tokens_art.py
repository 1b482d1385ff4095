"""The plates that tokens stand on, and the badges that they wear."""

from typing import NamedTuple

from campaigns.battles.drawing.shapes import GOLD, INK, LAPIS, PAPER, RED, Art, box, disc, lines, polygon


class Plate(NamedTuple):
    colour: str
    art: Art

    @property
    def label(self) -> Art:
        """What its tokens' tags are written on."""
        return (box(0.5, 21, 17, 8.5, self.colour),)


class Label(NamedTuple):
    """Small writing, centred on a point, and what it is written on."""

    x: float
    y: float
    ink: str
    art: Art = ()


SPRITE_BOX = 4, 0, 24  # its left, top and side
BAR, BAR_BOX = 30, (1, 29.7, 1.9)  # the length of a full bar of VIT; its left, top and height
TAG = Label(9, 25, PAPER)
LABELS = {
    "vit": Label(24.5, 25, PAPER, (box(17.5, 21, 14, 8.5, INK), box(0.5, 29.3, 31, 2.7, INK))),
    "due": Label(24.5, 25, INK, (box(17.5, 21, 14, 8.5, PAPER),)),
    "status": Label(25.5, 4, INK, (box(19, 0, 13, 8, GOLD),)),
}


def _plate(points: str, colour: str, pale: str) -> Plate:
    """Pale, so that a sprite's outline shows, and edged in white, so that it stands out on any ground."""
    return Plate(colour, (polygon(points, PAPER, PAPER, 3.6), polygon(points, pale, colour, 2)))


# Each side has a shape of its own, as well as a colour.
PLATES = {
    "company": Plate(LAPIS, (disc(16, 15.5, 15.3, PAPER), disc(16, 15.5, 13.5, "#c4dcff", LAPIS, 2))),
    "opposition": _plate("2.5,2.5 29.5,2.5 29.5,28 2.5,28", RED, "#ffcdbd"),
    "faction-0": _plate("16,1.5 30.5,14 16,30 1.5,14", "#25693a", "#c9efc0"),
    "faction-1": _plate("2,2.5 30,2.5 23,28 9,28", "#6b3596", "#e6d2fa"),
    "faction-2": _plate("2,2.5 30,2.5 24,12 30,22 30,28 2,28 2,22 8,12", "#7d5100", "#ffe9a6"),
    "faction-3": _plate("11,2.5 21,2.5 30,24 30,28 2,28 2,24", "#11676e", "#bdeeea"),
    "faction-4": _plate(
        "8,2.5 24,2.5 30,6 26,10 30,14 26,18 30,22 30,28 2,28 2,22 6,18 2,14 6,10 2,6", "#96286a", "#fbd0e8"
    ),
    "faction-5": _plate("11,2 21,2 21,9 30,9 30,28 2,28 2,9 11,9", "#474747", "#e2e2e2"),
}
FACTION_PLATES = len(PLATES) - 2

BADGES: dict[str, Art] = {
    "boss": (polygon("1.5,8 0.5,1.5 3.5,4 5.5,0.5 7.5,4 10.5,1.5 9.5,8", GOLD, INK, 0.7),),
    "acted": (disc(27.3, 17, 4, PAPER, INK, 0.7), *lines(INK, 1.3, "25.2,17 26.8,18.8 29.4,15.2")),
    "quarry": (
        disc(27, 12.5, 4.2, PAPER, RED, 1.2),
        *lines(RED, 1, "27,7.5 27,17.5", "22,12.5 32,12.5"),
    ),
    "ward": (
        polygon("27,8 31.5,9.5 31,14 27,18 23,14 22.5,9.5", PAPER, INK, 0.7),
        polygon("27,9.5 30,10.5 29.7,13.5 27,16.3", LAPIS),
    ),
    "talk": (
        polygon("0.5,13.5 11,13.5 11,19.5 5.5,19.5 3,22 3,19.5 0.5,19.5", PAPER, INK, 0.7),
        *(disc(x, 16.5, 0.9, INK) for x in (3, 5.75, 8.5)),
    ),
}
