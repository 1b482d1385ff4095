"""Map pictures as a tile editor would save them, made from a small set of 16-pixel tiles."""

from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

KEEP = (
    "ff..r...,,######",
    "f...r..,,,#____#",
    "..,.r...f.#_##_#",
    "....=.....+____#",
    ".f..r..f..#____#",
    ".f..rr....######",
    "..,..r..f....,..",
    "m....r......ff..",
    "mm...rr..,..ff.m",
    "mmm...r.......mm",
)


def _speckled(seed, base, *flecks):
    luck, tile = Random(seed), Image.new("RGB", (16, 16), base)
    for _ in range(30):
        tile.putpixel((luck.randrange(16), luck.randrange(16)), luck.choice(flecks))
    return tile, ImageDraw.Draw(tile)


def _tiles():
    def grass(seed=1):
        return _speckled(seed, (120, 184, 88), (96, 160, 72), (152, 208, 104))

    (plain, _), (flowers, petals), (tree, leaves), (hill, slope) = grass(), grass(), grass(), grass()
    for x, y in ((3, 3), (10, 6), (5, 11)):
        petals.rectangle((x, y, x + 2, y + 2), (248, 240, 200))
    leaves.rectangle((7, 10, 8, 14), (96, 64, 32))
    leaves.ellipse((2, 1, 13, 11), (40, 112, 56), (16, 64, 40))
    slope.polygon((1, 14, 8, 2, 14, 14), (176, 136, 80), (96, 64, 32))
    (water, _), (deck, planks) = (_speckled(2, (64, 128, 208), (136, 192, 240)) for _ in range(2))
    for x in range(0, 16, 4):
        planks.rectangle((x, 2, x + 3, 13), (192, 144, 80), (112, 72, 32))
    (wall, bricks), (door, leaf) = (_speckled(3, (112, 104, 120), (96, 88, 104)) for _ in range(2))
    for y in range(0, 16, 4):
        bricks.line((0, y, 15, y), (56, 48, 64))
        for x in range(y % 8, 16, 8):
            bricks.line((x, y, x, y + 3), (56, 48, 64))
    leaf.rectangle((3, 2, 12, 15), (152, 88, 40), (48, 24, 8))
    floor, joints = _speckled(4, (200, 192, 176), (184, 176, 160))
    joints.line((0, 15, 15, 15, 15, 0), (152, 144, 128))
    return dict(zip(".,fmr=#+_", (plain, flowers, tree, hill, water, deck, wall, door, floor), strict=True))


TILES = _tiles()


def tiled(rows=KEEP, times=1, margin=0, around=(0, 0, 0, 0)):
    picture = Image.new("RGBA", (16 * len(rows[0]), 16 * len(rows)))
    for y, symbols in enumerate(rows):
        for x, symbol in enumerate(symbols):
            if symbol in TILES:
                picture.paste(TILES[symbol], (16 * x, 16 * y))
    size = [round(side * times) for side in picture.size]
    framed = Image.new("RGBA", [side + 2 * margin for side in size], around)
    framed.paste(picture.resize(size, Image.Resampling.NEAREST), (margin, margin))
    return framed


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    (picture.convert("RGB") if kind == "JPEG" else picture).save(file, kind, **options)
    return file.getvalue()


def upload(picture=None, kind="PNG", **options):
    return SimpleUploadedFile(f"The_keep.{kind.lower()}", saved(picture or tiled(), kind, **options))
