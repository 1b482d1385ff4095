"""Tokens as SVG. Each plate, sprite and badge is written once, however many tokens have it."""

from collections.abc import Collection, Sequence
from html import escape
from zlib import crc32

from campaigns.battles.drawing.shapes import corner
from campaigns.battles.drawing.shapes_svg import art_svg
from campaigns.battles.drawing.tokens import SPRITE_BOX, Chip, Token, chips, plate_of, tagged
from campaigns.battles.drawing.tokens_art import BADGES, PLATES

SHARED = {
    name: f'<g id="token-{name}">{art_svg(art)}</g>'
    for name, art in ({name: plate.art for name, plate in PLATES.items()} | BADGES).items()
}
SPRITE = '<image id="token-{{}}" href="{{}}" x="{0}" y="{1}" width="{2}" height="{2}"/>'.format(*SPRITE_BOX)


def _chip(chip: Chip) -> str:
    name, x, y, across, down, fill, text, ink = chip
    box = f'x="{x}" y="{y}" width="{across}" height="{down}" fill="{fill}"/>'
    if not text:
        return f'<rect class="token-{name}" {box}'
    middle = f'x="{x + across / 2}" y="{y + down / 2}"'
    return f'<rect {box}<text class="token-{name}" {middle} fill="{ink}">{escape(text)}</text>'


def _token(token: Token, plate: str, sprite: str) -> str:
    state = "acted" if token.acted else "awaited" if token.is_awaited else "ready"
    x, y = corner(token.tile)
    unit = token.id and f' data-unit="{escape(token.id)}"'
    figure = sprite and f'<use href="#token-{sprite}"/>'
    badges = "".join(f'<use href="#token-{badge}"/>' for badge in token.worn)
    return (
        f'<g{unit} data-tile="{token.tile}" transform="translate({x} {y})">'
        f"<title>{escape(token.description)}</title>"
        f'<g class="token-{state}"><use href="#token-{plate}"/>{figure}</g>'
        f"{''.join(map(_chip, chips(token, PLATES[plate].colour)))}{badges}</g>"
    )


def tokens_svg(tokens: Collection[Token], factions: Sequence[str] = ()) -> str:
    """A sprite's id comes from its content, so that two boards on one page agree about it."""
    plates = {token.side: plate_of(token.side, factions) for token in tokens}
    sprites = {each.sprite: f"{crc32(each.sprite.encode()):x}" for each in tokens if each.sprite}
    shared = dict.fromkeys([*plates.values(), *(badge for token in tokens for badge in token.worn)])
    return "".join(
        [
            "<defs>",
            *(SHARED[name] for name in shared),
            *(SPRITE.format(name, escape(address)) for address, name in sprites.items()),
            "</defs>",
            *(_token(token, plates[token.side], sprites.get(token.sprite, "")) for token in tagged(tokens)),
        ]
    )
