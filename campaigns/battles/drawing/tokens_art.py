"""The plates that tokens stand on, and the badges that they wear."""

from typing import NamedTuple

from campaigns.battles.drawing.shapes import GOLD, INK, LAPIS, PAPER, RED, Art, disc, lines, polygon


class Plate(NamedTuple):
    colour: str
    art: Art


def _plate(points: str, colour: str, pale: str) -> Plate:
    """Pale, so that a sprite's outline shows, and edged in white, so that it stands out on any ground."""
    return Plate(colour, (polygon(points, PAPER, PAPER, 3.6), polygon(points, pale, colour, 2)))


# Each side has a shape of its own, as well as a colour.
PLATES = {
    "company": Plate(LAPIS, (disc(16, 15.5, 15.3, PAPER), disc(16, 15.5, 13.5, "#c4dcff", LAPIS, 2))),
    "opposition": _plate("2.5,2.5 29.5,2.5 29.5,28 2.5,28", RED, "#ffcdbd"),
    "faction-0": _plate("16,1.8 30,9 30,28 2,28 2,9", "#25693a", "#c9efc0"),
    "faction-1": _plate("16,1.8 30.2,15 16,30 1.8,15", "#6b3596", "#e6d2fa"),
    "faction-2": _plate("2,2.5 30,2.5 23,28 9,28", "#7d5100", "#ffe9a6"),
    "faction-3": _plate("2.5,2 10,6 16,2 22,6 29.5,2 29.5,28 2.5,28", "#11676e", "#bdeeea"),
    "faction-4": _plate("10,2.5 22,2.5 30,28 2,28", "#96286a", "#fbd0e8"),
    "faction-5": _plate("2,2.5 30,2.5 25,13 30,28 2,28 7,13", "#474747", "#e2e2e2"),
}
FACTION_PLATES = len(PLATES) - 2

BADGES: dict[str, Art] = {
    "boss": (polygon("1.5,8 0.5,1.5 3.5,4 5.5,0.5 7.5,4 10.5,1.5 9.5,8", GOLD, INK, 0.7),),
    "acted": (disc(27, 19, 4.2, PAPER, INK, 0.7), *lines(INK, 1.3, "24.8,19 26.5,21 29.2,17")),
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
