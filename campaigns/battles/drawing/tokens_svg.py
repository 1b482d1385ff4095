"""Tokens as SVG. Each plate, sprite and badge is written once, however many tokens have it."""

from collections.abc import Collection, Sequence
from html import escape
from zlib import crc32

from campaigns.battles.drawing.shapes import Art, corner
from campaigns.battles.drawing.shapes_svg import art_svg
from campaigns.battles.drawing.tokens import Token, bar, labels, plate_of, tagged
from campaigns.battles.drawing.tokens_art import BADGES, BAR_BOX, LABELS, PLATES, SPRITE_BOX, TAG, Label


def _defined(name: str, art: Art) -> str:
    return f'<g id="token-{name}">{art_svg(art)}</g>'


def _opening(name: str, label: Label) -> str:
    return f'<text class="token-{name}" x="{label.x}" y="{label.y}" fill="{label.ink}">'


SIDES = {
    name: _defined(name, each.art) + _defined(f"{name}-tag", each.label) for name, each in PLATES.items()
}
TRIMMINGS = "".join(
    _defined(name, art) for name, art in (BADGES | {name: each.art for name, each in LABELS.items()}).items()
)
OPENINGS = {name: f'<use href="#token-{name}"/>{_opening(name, each)}' for name, each in LABELS.items()}
TAG_OPENING = _opening("tag", TAG)
SPRITE_PLACE = 'x="{0}" y="{1}" width="{2}" height="{2}" image-rendering="pixelated"'.format(*SPRITE_BOX)
BAR_PLACE = 'x="{}" y="{}" height="{}"'.format(*BAR_BOX)


def _token(token: Token, plate: str, sprite: str) -> str:
    state = "acted" if token.acted else "awaited" if token.is_awaited else "ready"
    x, y = corner(token.tile)
    unit = token.id and f' data-unit="{escape(token.id)}"'
    figure = sprite and f'<use href="#token-{sprite}"/>'
    rest = ""
    for name, text in labels(token):
        rest += f"{OPENINGS[name]}{escape(text)}</text>"
    if gauge := bar(token):
        rest += f'<rect class="token-bar" {BAR_PLACE} width="{gauge[0]}" fill="{gauge[1]}"/>'
    for badge in token.worn:
        rest += f'<use href="#token-{badge}"/>'
    return (
        f'<g{unit} data-tile="{token.tile}" transform="translate({x} {y})">'
        f"<title>{escape(token.description)}</title>"
        f'<g class="token-{state}"><use href="#token-{plate}"/>{figure}</g>'
        f'<use href="#token-{plate}-tag"/>{TAG_OPENING}{escape(token.tag)}</text>{rest}</g>'
    )


def tokens_svg(tokens: Collection[Token], factions: Sequence[str] = ()) -> str:
    """A sprite's id comes from its content, so that two boards on one page agree about it."""
    plates = {side: plate_of(side, factions) for side in dict.fromkeys([token.side for token in tokens])}
    sprites = {each.sprite: f"{crc32(each.sprite.encode()):x}" for each in tokens if each.sprite}
    sides = [SIDES[name] for name in dict.fromkeys(plates.values())]
    images = [
        f'<image id="token-{name}" href="{escape(at)}" {SPRITE_PLACE}/>' for at, name in sprites.items()
    ]
    placed = [_token(token, plates[token.side], sprites.get(token.sprite, "")) for token in tagged(tokens)]
    return "".join(["<defs>", TRIMMINGS if tokens else "", *sides, *images, "</defs>", *placed])
