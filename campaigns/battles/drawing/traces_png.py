"""Arrows, wounds and falls in the PNG, and a key to them."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.tiles import Tile
from campaigns.battles.drawing.shapes import INK, PAPER, lines
from campaigns.battles.drawing.shapes_png import PIXELS, font, picture_of, stamp
from campaigns.battles.drawing.tokens import Token, plate_of
from campaigns.battles.drawing.tokens_art import PLATES
from campaigns.battles.drawing.tokens_png import draw_tokens
from campaigns.battles.drawing.traces import Traces

Point = tuple[float, float]

LOSS, GAIN = "#d01f10", "#157a32"
LANE = 5  # the company keeps to one side of a tile's middle, so that two arrows on one road both show
CROSS = (*lines(PAPER, 7, "7,7 25,25", "25,7 7,25"), *lines(INK, 4, "8,8 24,24", "24,8 8,24"))
HEAD = 11
LINE = 30  # the height of a line of the key


def _along(start: Point, end: Point, distance: float, aside: float = 0) -> Point:
    """On a line that runs straight across or down."""
    across, down = ((b > a) - (b < a) for a, b in zip(start, end, strict=True))
    return start[0] + across * distance - down * aside, start[1] + down * distance + across * aside


def _arrow(pen: ImageDraw.ImageDraw, points: Sequence[Point], colour: str, dashed: bool) -> None:
    *bends, tip = points
    neck = _along(tip, bends[-1], HEAD)
    head = [tip, _along(tip, bends[-1], HEAD, 9), _along(tip, bends[-1], HEAD, -9)]
    pen.line([*bends, neck], PAPER, 9, joint="curve")
    pen.line([*head, *head[:2]], PAPER, 4, joint="curve")
    for start, end in pairwise([*bends, neck]):
        length = round(abs(end[0] - start[0]) + abs(end[1] - start[1]))
        for done in range(-2, length, 12):
            pen.line(
                [_along(start, end, done), _along(start, end, min(done + (7 if dashed else 12), length))],
                colour,
                5,
            )
    pen.polygon(head, colour)
    pen.circle(bends[0], 7, colour, PAPER, 2)


def _route(tiles: Sequence[Tile], side: str, is_met: bool) -> list[Point]:
    """If a token stands at its end, it stops at that tile's edge, where its head will show."""
    middle = PIXELS / 2 + (-LANE if side == COMPANY else LANE)
    *bends, end = ((tile.column * PIXELS + middle, tile.row * PIXELS + middle) for tile in tiles)
    if is_met:
        is_onward = end > bends[-1]
        end = _along(end, bends[-1], middle - 1 if is_onward else PIXELS - middle - 1)
    return [*bends, end]


def _number(pen: ImageDraw.ImageDraw, left: float, top: float, change: int) -> None:
    text = f"{change:+}"
    width = font(14).getlength(text) + 8
    pen.rounded_rectangle([left, top, left + width, top + 16], 6, GAIN if change > 0 else LOSS, PAPER)
    pen.text((left + width / 2 + 0.5, top + 8.5), text, PAPER, font(14), "mm", stroke_width=0.3)


def draw_play(land: Image.Image, tokens: Collection[Token], factions: Sequence[str], traces: Traces) -> None:
    """The tokens, with arrows and falls beneath them and wounds above."""
    pen, held = ImageDraw.Draw(land), {token.tile for token in tokens}
    for side, tiles in traces.arrows:
        colour = PLATES[plate_of(side, factions)].colour
        _arrow(pen, _route(tiles, side, tiles[-1] in held), colour, dashed=side != COMPANY)
    stamp(land, picture_of(CROSS), traces.falls)
    draw_tokens(land, tokens, factions)
    for token in tokens:
        changes = filter(None, (-traces.lost.get(token.id, 0), traces.gained.get(token.id, 0)))
        for place, change in enumerate(changes):
            top = token.tile.row * PIXELS + 17 * place + (12 if token.boss else 0)
            _number(pen, max(0, token.tile.column * PIXELS - 5), top, change)


def with_legend(page: Image.Image, traces: Traces, margin: int) -> Image.Image:
    """A line or two under the map, for the marks that are in use."""
    sides = {arrow.side == COMPANY for arrow in traces.arrows}
    used = {
        "The company moved": True in sides,
        "Others moved": False in sides,
        "VIT lost": traces.lost,
        "VIT regained": traces.gained,
        "Fell": traces.falls,
    }
    if not any(used.values()):
        return page
    places, x, y = {}, margin + font(15).getlength(traces.title) + 20, page.height + LINE // 2 - 4
    for words in filter(used.get, used):
        width = 46 + font(15).getlength(words) + 16
        if x > margin and x + width > page.width:
            x, y = margin, y + LINE
        places[words], x = (x, y), x + width
    keyed = Image.new("RGB", (max(page.width, 240), y + LINE // 2 + 4), page.getpixel((0, 0)))
    keyed.paste(page)
    pen = ImageDraw.Draw(keyed)
    pen.text((margin, page.height + LINE // 2 - 4), traces.title, INK, font(15), "lm", stroke_width=0.3)
    for words, (x, y) in places.items():
        if words == "Fell":
            cross = picture_of(CROSS).reduce(2)
            keyed.paste(cross, (round(x) + 16, y - PIXELS // 4), cross)
        elif words.startswith("VIT"):
            _number(pen, x + 14, y - 8, -5 if words == "VIT lost" else 5)
        else:
            side = OPPOSITION if words == "Others moved" else COMPANY
            _arrow(pen, [(x, y), (x + 40, y)], PLATES[plate_of(side, ())].colour, dashed=side != COMPANY)
        pen.text((x + 46, y), words, INK, font(15), "lm")
    return keyed
