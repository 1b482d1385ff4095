from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from sheets.pictures import is_sprite
from tests.company import fresh, press
from tests.imaging.samples import blank_webp

RED = (200, 30, 30, 255)
KING = {"figure": "king", "cloth": "rose", "trim": "sky", "skin": "dark", "hair": "white"}


def upload(image, kind="PNG"):
    data = BytesIO()
    image.save(data, kind)
    return SimpleUploadedFile("me.png", data.getvalue())


def change(client, sheet, **fields):
    return press(client, reverse("sheets:change_sprite", args=[sheet.pk]), **fields)


@pytest.mark.parametrize(("side", "kind"), [(16, "PNG"), (16, "GIF"), (128, "PNG")])
def test_a_sprite_keeps_each_pixel_even_if_it_was_saved_enlarged(browse, player, gericht, side, kind):
    drawn = Image.new("RGBA", (16, 16))
    drawn.putpixel((3, 5), RED)
    change(browse(player), gericht, sprite=upload(drawn.resize((side, side), Image.Resampling.NEAREST), kind))
    served = Image.open(BytesIO(browse(player).get(fresh(gericht).sprite_url).content))
    assert (served.format, served.size) == ("WEBP", (16, 16))
    assert (served.getpixel((3, 5)), served.getchannel("A").getbbox()) == (RED, (3, 5, 4, 6))


def test_a_small_sprite_stands_in_the_middle(browse, player, gericht):
    change(browse(player), gericht, sprite=upload(Image.new("RGBA", (8, 12), RED)))
    data = bytes(gericht.pictures.get().data)
    assert Image.open(BytesIO(data)).getchannel("A").getbbox() == (4, 2, 12, 14)


@pytest.mark.parametrize("data", [blank_webp(5000), blank_webp(16)[:-8], b"no picture"], ids=len)
def test_a_stored_sprite_that_is_huge_or_damaged_is_never_drawn(data):
    assert not is_sprite(data)


def test_a_photograph_or_a_file_that_is_no_picture_is_refused(browse, player, gericht):
    assert "16 by 16" in change(browse(player), gericht, sprite=upload(Image.new("RGB", (513, 40)))).text
    assert "not a picture" in change(browse(player), gericht, sprite=SimpleUploadedFile("a", b"<svg/>")).text
    assert not gericht.pictures.exists()


def test_removing_the_sprite_leaves_the_portrait(browse, player, gericht):
    picture = Image.new("RGB", (16, 16))
    press(browse(player), reverse("sheets:change_portrait", args=[gericht.pk]), portrait=upload(picture))
    change(browse(player), gericht, sprite=upload(picture))
    change(browse(player), gericht, remove_sprite="1")
    assert (fresh(gericht).sprite_url, [each.kind for each in gericht.pictures.all()]) == ("", ["portrait"])
