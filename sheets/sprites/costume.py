"""A figure and the colours chosen for it."""

from base64 import b64encode
from functools import cache
from typing import NamedTuple
from zlib import crc32

from sheets.sprites.figures import CLEAR, FIGURES

# Each colour has a lit and a shaded tone.
DYES = {
    "lapis": ("3f6fd8", "274596"),
    "sky": ("6ec3ee", "3a86bd"),
    "turquoise": ("35c2b0", "1c8079"),
    "reed": ("62b04a", "35753a"),
    "gold": ("f7cf45", "c98f22"),
    "ochre": ("ec8f35", "b05a22"),
    "madder": ("dd4538", "962630"),
    "rose": ("f28bb0", "bb5183"),
    "murex": ("9a5ad0", "63368f"),
    "linen": ("f8f1dc", "c4b595"),
    "earth": ("a06e42", "6b4429"),
    "bitumen": ("5a5870", "3a384c"),
}
SKINS = {
    "fair": ("ffdcb8", "e0a882"),
    "olive": ("f0bd86", "c68a58"),
    "tan": ("d99a62", "a86a3e"),
    "brown": ("b0703f", "824c2a"),
    "dark": ("855336", "5e3826"),
    "ashen": ("b9c4c9", "84929e"),
}
HAIRS = {
    "black": ("4a4560", "312c42"),
    "brown": ("84522e", "59351f"),
    "henna": ("c9532a", "8c321f"),
    "flax": ("f0cf6e", "c0953c"),
    "grey": ("a9a9b4", "74748a"),
    "white": ("f6f4ee", "c2bfc4"),
}
# The parts that can be coloured, each with its letter in a figure's rows. The capital is its shade.
PARTS = {"cloth": ("c", DYES), "trim": ("t", DYES), "skin": ("s", SKINS), "hair": ("h", HAIRS)}
CHOSEN_SLOTS = "".join(slot + slot.upper() for slot, _ in PARTS.values())
STRIDE = 5  # through a list of colours: it reaches each, and never goes to a neighbouring hue
FIXED = {
    "#": "241a1c",  # outline
    "b": "f2b95a",  # bronze
    "B": "b0742c",
    "w": "ffffff",  # a blade's edge, teeth, the white of an eye
    "W": "b4c0cc",
    "o": "a9713a",  # wood and leather
    "O": "6a4226",
    "f": "ffe873",  # fire
    "F": "ff7a2e",
    "e": "e8362c",  # a monster's eye
}


def data_address(picture: bytes, kind: str) -> str:
    """A sprite is smaller than the request that would fetch it."""
    return f"data:image/{kind};base64,{b64encode(picture).decode()}"


@cache
def _palette(figure: str) -> str:
    """Its colours in the order of its slots, with a gap for each of CHOSEN_SLOTS."""
    colours = FIXED | {CLEAR: "000000"} | {slot: f"{{{place}}}" for place, slot in enumerate(CHOSEN_SLOTS)}
    return "".join(colours[slot] for slot in FIGURES[figure].slots)


class Costume(NamedTuple):
    figure: str
    cloth: str = "lapis"
    trim: str = "gold"
    skin: str = "tan"
    hair: str = "black"

    def __str__(self) -> str:
        """As it is stored."""
        return " ".join(self)

    @classmethod
    def read(cls, text: str) -> "Costume | None":
        """None unless it names a figure and a colour for each part."""
        figure, *colours = text.split() or [""]
        if figure not in FIGURES or len(colours) != len(PARTS):
            return None
        known = all(colour in tones for colour, (_, tones) in zip(colours, PARTS.values(), strict=True))
        return cls(figure, *colours) if known else None

    @classmethod
    def usual(cls, figure: str) -> "Costume":
        return cls(figure, **FIGURES[figure].wears)

    @classmethod
    def by_lot(cls, figure: str, lot: str) -> "Costume":
        """Colours for someone who has chosen none. One lot always gives the same."""
        dyes, number = list(DYES), crc32(lot.encode())
        cloth = dyes.pop(number % len(dyes))
        wears = FIGURES[figure].wears
        return cls(figure, cloth, dyes[(number >> 8) % len(dyes)], wears["skin"], wears["hair"])

    def varied(self, place: int) -> "Costume":
        """For the second of a kind, the third, and so on."""
        if not place:
            return self
        part = FIGURES[self.figure].varies
        colours = list(PARTS[part][1])
        colour = colours[(colours.index(getattr(self, part)) + place * STRIDE) % len(colours)]
        return self._replace(**{part: colour})

    @property
    def address(self) -> str:
        figure, cloth, trim, skin, hair = self
        palette = _palette(figure).format(*DYES[cloth], *DYES[trim], *SKINS[skin], *HAIRS[hair])
        return data_address(FIGURES[figure].png(bytes.fromhex(palette)), "png")
