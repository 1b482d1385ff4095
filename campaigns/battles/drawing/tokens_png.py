"""Tokens in the PNG."""

from base64 import b64decode
from collections.abc import Collection, Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageEnhance

from campaigns.battles.drawing.shapes_png import SCALE, font, picture_of, stamp
from campaigns.battles.drawing.tokens import Token, bar, labels, plate_of, tagged
from campaigns.battles.drawing.tokens_art import BADGES, BAR_BOX, LABELS, PLATES, SPRITE_BOX, TAG
from sheets.pictures import is_sprite


def _sprite(address: str) -> Image.Image | None:
    data = b64decode(address.partition(",")[2])
    if not is_sprite(data):
        return None
    side = round(SPRITE_BOX[2] * SCALE)
    with Image.open(BytesIO(data)) as sprite:
        # Its pixels are no whole number of ours, and would come out uneven if it were enlarged at one go.
        return sprite.convert("RGBA").resize((side * 4,) * 2, Image.Resampling.NEAREST).reduce(4)


def _token(token: Token, factions: Sequence[str]) -> Image.Image:
    plate = PLATES[plate_of(token.side, factions)]
    picture = picture_of(plate.art).copy()
    if sprite := _sprite(token.sprite):
        picture.alpha_composite(sprite, (round(SPRITE_BOX[0] * SCALE), round(SPRITE_BOX[1] * SCALE)))
    if token.acted or token.is_awaited:
        picture = ImageEnhance.Color(picture).enhance(0.25)
    written = [(LABELS[name], text) for name, text in labels(token)]
    picture.alpha_composite(picture_of(sum((label.art for label, _ in written), plate.label)))
    pen = ImageDraw.Draw(picture)
    if (gauge := bar(token)) and gauge[0]:
        left, top, down = BAR_BOX
        pen.rectangle(
            [left * SCALE, round(top * SCALE), (left + gauge[0]) * SCALE, (top + down) * SCALE], gauge[1]
        )
    for label, text in [(TAG, token.tag), *written]:
        pen.text((label.x * SCALE, label.y * SCALE), text, label.ink, font(12), "mm", stroke_width=0.25)
    for badge in token.worn:
        picture.alpha_composite(picture_of(BADGES[badge]))
    return picture


def draw_tokens(land: Image.Image, tokens: Collection[Token], factions: Sequence[str]) -> None:
    for token in tagged(tokens):
        stamp(land, _token(token, factions), [token.tile])
