"""Pictures as cameras, editors and mischief make them."""

import struct
from io import BytesIO

from PIL import Image, ImageCms


def saved(image, kind, **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def flag():
    """Red on the left, blue on the right. sideways.heic is this with Orientation 6."""
    image = Image.new("RGB", (128, 64), "blue")
    image.paste("red", (0, 0, 64, 64))
    return image


def exif(*tags):
    """Each tag is its number, type, count and four bytes of value."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def profile_with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


def blank_webp(side):
    """Lossless and of one colour, which takes the same few bytes at any size."""
    data = bytearray(saved(Image.new("RGB", (1, 1)), "WEBP", lossless=True))
    data[21:25] = struct.pack("<I", (side - 1) | (side - 1) << 14)
    return bytes(data)


def progressive_jpeg(side):
    """A small picture whose header claims that size; a decoder would fill in the rest."""
    data = bytearray(saved(flag(), "JPEG", progressive=True))
    size = data.index(b"\xff\xc2") + 5
    data[size : size + 4] = struct.pack(">HH", side, side)
    return bytes(data)
