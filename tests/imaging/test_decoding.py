from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from akkad.imaging import decoded
from akkad.rules.refusal import Refusal
from tests.imaging.samples import (
    blank_webp,
    exif,
    flag,
    profile_with_red_and_blue_swapped,
    progressive_jpeg,
    saved,
)

RED, BLUE = (pytest.approx(colour, abs=12) for colour in ((255, 0, 0, 255), (0, 0, 255, 255)))
SIDEWAYS = (274, 3, 1, b"\6")
PHOTOS = {
    "a JPEG whose resolution is text": lambda: saved(flag(), "JPEG", exif=exif(SIDEWAYS, (282, 2, 3, b"72"))),
    "a JPEG whose maker is a float": lambda: saved(flag(), "JPEG", exif=exif((271, 11, 1, b"1"), SIDEWAYS)),
    "a JPEG whose orientation is text": lambda: saved(flag(), "JPEG", exif=exif((274, 2, 2, b"6"))),
    "a PNG": lambda: saved(flag(), "PNG", exif=exif(SIDEWAYS)),
    "a WebP": lambda: saved(flag(), "WEBP", exif=exif(SIDEWAYS)),
    "an AVIF": lambda: saved(flag(), "AVIF", exif=exif(SIDEWAYS)),
    "a HEIC": Path(__file__).with_name("sideways.heic").read_bytes,
}


def read(data, side=256):
    return decoded(BytesIO(data), side)


@pytest.mark.parametrize("photo", PHOTOS)
def test_a_photo_taken_sideways_stands_upright_and_loses_its_tags(photo):
    image = read(PHOTOS[photo]())
    assert (image.size, image.getpixel((32, 16)), image.getpixel((32, 112))) == ((64, 128), RED, BLUE)
    assert not image.getexif()


def test_damaged_tags_and_a_damaged_profile_leave_a_picture_as_it_is():
    image = read(saved(flag(), "WEBP", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense"))
    assert (image.size, image.getpixel((16, 32))) == ((128, 64), RED)


def test_sixteen_bit_grey_keeps_its_shades_and_its_clear_one():
    grey = Image.new("I;16", (3, 1))
    for x, level in enumerate((0x4040, 0xC0C0, 7)):
        grey.putpixel((x, 0), level)
    image = read(saved(grey, "PNG", transparency=7))
    shades = [image.getpixel((x, 0)) for x in range(3)]
    assert shades == [
        (64, 64, 64, 255),
        (192, 192, 192, 255),
        (0, 0, 0, 0),
    ]


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "P"), ("AVIF", "RGB")])
def test_a_colour_profile_is_obeyed(kind, mode):
    image = read(saved(flag().convert(mode), kind, icc_profile=profile_with_red_and_blue_swapped()))
    assert (image.getpixel((16, 32)), image.getpixel((112, 32))) == (BLUE, RED)


def test_a_colour_profile_leaves_transparency_alone():
    glass = Image.new("RGBA", (2, 2), (255, 0, 0, 100))
    image = read(saved(glass, "PNG", icc_profile=profile_with_red_and_blue_swapped()))
    assert image.getpixel((0, 0)) == pytest.approx((0, 0, 255, 100), abs=2)


def test_the_largest_picture_is_shrunk_to_fit():
    assert read(blank_webp(5000), side=100).size == (100, 100)


@pytest.mark.parametrize(
    "data",
    [progressive_jpeg(13_000), progressive_jpeg(65_000), blank_webp(5001), blank_webp(16_000)],
    ids=["a JPEG", "the largest JPEG", "a WebP", "the largest WebP"],
)
def test_the_limit_is_on_the_true_size(data):
    with pytest.raises(Refusal, match="25 million pixels"):
        read(data)


@pytest.mark.parametrize("data", [b"", saved(flag(), "AVIF")[:-30], saved(flag(), "TIFF")], ids=len)
def test_what_cannot_be_read_is_refused_with_the_formats_that_can(data):
    with pytest.raises(Refusal, match=r"not a picture.*HEIC"):
        read(data)
