"""Our own pictures, each on a tile of 32 by 32. No two differ by colour alone."""

from campaigns.battles.drawing.shapes import (
    GOLD,
    INK,
    LAPIS,
    PAPER,
    RED,
    SIDE,
    Art,
    Shape,
    box,
    disc,
    enlarged,
    inset,
    lines,
    polygon,
)
from campaigns.battles.drawing.tokens import BADGE_NAMES
from campaigns.battles.drawing.tokens_art import BADGES, PLATES

GRASS, WOOD, GREEN = "#c5cf8e", "#8d5a2b", "#1d6b35"


def _field(colour: str) -> Shape:
    return box(0, 0, SIDE, SIDE, colour)


def _cedar(x: int, y: int) -> Art:
    half = ((0, 0), (4, 6), (2, 6), (6, 12), (3, 12), (7, 17))
    right = " ".join(f"{x + across},{y + down}" for across, down in half)
    left = " ".join(f"{x - across},{y + down}" for across, down in reversed(half))
    return (
        box(x - 1, y + 17, 2, 3, "#5b3a1c"),
        polygon(f"{right} {left}", "#4b8a4a", "#1f4527", 0.8),
        polygon(f"{right} {x},{y + 17}", "#2f6638"),
    )


TERRAIN: dict[str, Art] = {
    "clear": (_field(GRASS), *lines("#a9b873", 1, "6,9 7,11 8,8", "22,23 23,25 25,22")),
    "forest": (_field("#a3bd78"), *_cedar(22, 2), *_cedar(10, 9)),
    "desert": (
        _field("#efd9a0"),
        *lines("#c49c55", 1.2, "3,12 7,9 11,8 15,10 18,12", "13,24 17,21 21,20 25,22 29,24"),
        *(disc(x, y, 0.8, "#b98f4a") for x, y in ((24, 7), (27, 12), (6, 21), (9, 27))),
    ),
    "mountain": (
        _field("#c4bf86"),
        polygon("12,21 18,9 22,7 26,11 31,21", "#a98654", "#63482a"),
        polygon("1,28 8,15 12,13 16,15 25,28", "#c29d63", "#63482a"),
        polygon("12,13 16,15 25,28 15,28 15,21", "#94703f"),
    ),
    "peak": (
        _field("#a69f8a"),
        polygon("1,30 8,15 10,17 17,2 31,30", "#85808a", "#35313b"),
        polygon("17,2 31,30 19,30 20,19 16,13", "#5c5764"),
        polygon("17,2 22,12 19,11 17,15 15,11 12,13", "#ffffff", "#35313b", 0.6),
    ),
    "river": (
        _field("#8fc6dc"),
        *lines(
            "#3f86ad", 1.2, *(f"0,{y} 4,{y - 2} 12,{y + 2} 20,{y - 2} 28,{y + 2} 32,{y}" for y in (8, 24))
        ),
        *lines("#e4f5fa", 1.2, "0,16 4,14 12,18 20,14 28,18 32,16"),
    ),
    "lake": (
        _field("#35689f"),
        *lines("#a6cdec", 1.2, "4,9 6,11 9,11 11,8 13,11 16,11 18,9", "15,22 17,24 20,24 22,21 24,24 27,24"),
    ),
    "village": (
        _field(GRASS),
        box(15, 6, 13, 19, "#ead2a2", "#63482a"),
        box(14, 4, 15, 3, "#b3532f", "#63482a"),
        box(4, 16, 16, 12, "#f8ead0", "#63482a"),
        box(3, 14, 18, 3, "#b3532f", "#63482a"),
        polygon("9,28 9,22 11.5,20 14,22 14,28", "#4d3118"),
        box(22, 10, 3, 4, "#4d3118"),
    ),
    "fort": (
        _field(GRASS),
        polygon(
            "3,29 3,6 6,6 6,9 8,9 8,6 11,6 11,13 21,13 21,6 24,6 24,9 26,9 26,6 29,6 29,29", "#3a5fb0", INK
        ),
        *lines(GOLD, 1.4, "4.5,16 27.5,16"),
        polygon("12,29 12,22 16,19 20,22 20,29", "#16203c", GOLD),
        *lines(INK, 1, "16,13 16,2"),
        polygon("16,2 21,4 16,7", GOLD, INK, 0.5),
    ),
    "obstacle": (
        _field("#c9b78d"),
        *lines("#42290f", 6, "6,6 26,26", "26,6 6,26"),
        *lines("#b07c42", 4, "6,6 26,26", "26,6 6,26"),
        disc(16, 16, 1.4, "#42290f"),
    ),
    "wall": (
        _field("#6d5440"),
        *(box(x, y, 14.5, 6.5, "#8c6e52") for x in (0.75, 16.75) for y in (0.75, 16.75)),
        *(
            box(x, y, run, 6.5, "#7f6249")
            for x, run in ((0, 7.25), (8.75, 14.5), (24.75, 7.25))
            for y in (9, 25)
        ),
    ),
}

WALL_EDGE = "#3a2a1c"

THINGS: dict[str, Art] = {
    "door": (
        _field("#6d5440"),
        polygon("5,31 5,11 9,5 16,2 23,5 27,11 27,31", "#c08a48", INK, 1.5),
        *lines("#6b4420", 1, "10.5,5 10.5,30", "16,3 16,30", "21.5,5 21.5,30"),
        *lines(INK, 1.6, "5,13 27,13", "5,25 27,25"),
        disc(21, 19, 2, GOLD, INK),
    ),
    "chest": (
        polygon("5,26 5,12 9,8 23,8 27,12 27,26", WOOD, INK, 1.2),
        *lines(GOLD, 2, "10,9 10,25", "22,9 22,25"),
        *lines(INK, 1.2, "5,16 27,16"),
        box(14, 14, 4, 6, GOLD, INK),
    ),
    "opened-chest": (polygon("5,17 8,6 24,6 27,17", "#3a2412", INK, 1.2), box(5, 17, 22, 9, WOOD, INK)),
    "village": (disc(7, 7, 5.5, GOLD, INK), *lines(INK, 1.6, "7,4 7,7.5"), disc(7, 10, 0.9, INK)),
    "opened-village": (disc(7, 7, 5.5, PAPER, INK), *lines(INK, 1.4, "4.5,7 6.5,9.5 9.5,4.5")),
    "seal": (polygon("25,1 27,5 31,7 27,9 25,13 23,9 19,7 23,5", "#e2c8ff", "#46207a"),),
    "unbreakable": (polygon("2,21 10,21 10,27 6,31 2,27", "#d9dde2", INK),),
    "mine": (
        *lines(INK, 2, "16,7 16,25", "7,16 25,16", "9.5,9.5 22.5,22.5", "22.5,9.5 9.5,22.5"),
        disc(16, 16, 6.5, "#4a4440", INK),
        disc(16, 16, 2.4, "#ff7a59"),
    ),
    "glyph": (
        disc(16, 16, 13, "#e2c8ffb0", "#46207a", 1.5),
        *lines("#46207a", 1.6, "16,7 16,25", "7,16 25,16", "10,10 22,22", "22,10 10,22"),
        polygon("13,6 19,6 16,11", "#46207a"),
        polygon("6,13 6,19 11,16", "#46207a"),
    ),
}

# The GM's picture has its own door or chest, which these only point out.
THINGS |= {f"pictured-{name}": inset(THINGS[name]) for name in ("door", "chest")}

# What covers a region, and the colour of its outline, in the order of drawing.
COVERS: dict[str, tuple[Art, str]] = {
    "roof": (
        (
            _field("#b3532f26"),
            *lines("#7c2f1459", 1, "0,4 8,10 16,4 24,10 32,4", "0,20 8,26 16,20 24,26 32,20"),
        ),
        "#7c2f14",
    ),
    "fog": ((_field("#1d223380"), *lines("#dfe4f150", 1.5, "3,9 15,9", "8,13 19,13", "17,25 29,25")), ""),
    "deployment": (
        (
            box(3, 3, 26, 26, "#ffffff70", LAPIS),
            *lines(LAPIS, 1.6, "12,25 12,8"),
            polygon("12,8 23,12 12,16", LAPIS),
        ),
        "",
    ),
    "move": ((_field("#2f6dff73"), disc(16, 16, 2.2, PAPER, LAPIS)), LAPIS),
    "threat": ((*lines("#b3200fa0", 1.3, "0,16 16,0", "0,32 32,0", "16,32 32,16"),), RED),
    "seize": (
        (
            box(1.5, 1.5, 29, 29, "#ffd95e99", "#7a5200"),
            polygon("7,24 5,10 11,15 16,7 21,15 27,10 25,24", GOLD, INK, 1.2),
            *lines(INK, 1, "7,20.5 25,20.5"),
        ),
        "#7a5200",
    ),
    "escape": (
        (
            _field("#7ddb8699"),
            *lines(GREEN, 2, "16,6 6,6 6,26 16,26"),
            polygon("11,13.5 19,13.5 19,9 28,16 19,23 19,18.5 11,18.5", PAPER, GREEN, 1.2),
        ),
        GREEN,
    ),
    "defend": (
        (
            _field("#dfe4f199"),
            polygon("16,4 26,8 25,19 16,28 7,19 6,8", PAPER, LAPIS, 1.6),
            polygon("16,4 26,8 25,19 16,28", LAPIS),
        ),
        LAPIS,
    ),
    "bonus": (
        (polygon("25,17 27,22 31.5,22 28,25.5 29.5,31 25,28 20.5,31 22,25.5 18.5,22 23,22", GOLD, INK),),
        "#7a5200",
    ),
    "target": (
        (
            _field("#ff4a2e59"),
            *lines(RED, 2.5, "2,9 2,2 9,2", "23,2 30,2 30,9", "30,23 30,30 23,30", "9,30 2,30 2,23"),
        ),
        "",
    ),
    "selected": ((polygon("2,2 30,2 30,30 2,30", "#ffe9a070", GOLD, 3),), INK),
}

# What a scenario marks: tiles, by COVERS, and units, by BADGES.
SIGNS = {
    "seize": "Seize",
    "escape": "Escape",
    "defend": "Keep foes out",
    "bonus": "Bonus",
    **BADGE_NAMES,
}


def sign(name: str) -> Art:
    """One of SIGNS, for a key."""
    return TERRAIN["clear"] + (COVERS[name][0] if name in COVERS else enlarged(BADGES[name]))


TOOL_PICTURES: dict[str, Art] = {
    "look": (_field(PAPER), disc(14, 14, 8, "#dfe4f1", INK, 2), *lines(INK, 3.5, "20.5,20.5 27,27")),
    "enemy": (
        *PLATES["opposition"].art,
        *lines(WOOD, 2.4, "12,24 14,7"),
        polygon("14.5,10 18,9.5 21,7 23,13 20,19 17.5,15.5 14,14.5", INK),
    ),
    "gift": TERRAIN["village"] + THINGS["village"],
    "unbreakable": TERRAIN["wall"] + THINGS["unbreakable"],
    "erase": (_field(PAPER), *lines(RED, 4, "8,8 24,24", "24,8 8,24")),
}
