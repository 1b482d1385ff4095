"""A program: `decoder.py SIDE MOST_PIXELS` turns any picture into a plain PNG, or names its fault."""

import struct
import sys
from contextlib import suppress
from io import BytesIO

from pi_heif import register_heif_opener
from PIL import AvifImagePlugin, ExifTags, Image, ImageCms

if sys.platform == "linux":
    import resource

MOST_MEMORY = 600 * 2**20  # the largest WebP needs two thirds of it
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF", "HEIF")
# ImageOps.exif_transpose would write every tag again, and fails on one that a camera mistyped.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
PROFILE_MODES = {"GRAY": "L", "CMYK": "CMYK"}


def _turn(image: Image.Image) -> Image.Transpose | None:
    with suppress(KeyError, TypeError, ValueError, SyntaxError, struct.error):
        return TURNS[int(image.getexif()[ExifTags.Base.Orientation])]
    return None


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit grey, so that nearly all of it is white."""
    levels, clear = image.convert("I"), image.info.get("transparency")
    grey = levels.point([level >> 8 for level in range(2**16)], "L")
    alpha = levels.point([0 if level == clear else 255 for level in range(2**16)], "L")
    return Image.merge("LA", (grey, alpha))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    plain = image.convert("RGBA")
    # Like a browser, take a picture with a damaged or unfitting profile to be sRGB.
    with suppress(OSError, ImageCms.PyCMSError):
        if profile:
            source = ImageCms.ImageCmsProfile(BytesIO(profile))
            colours = image.convert(PROFILE_MODES.get(source.profile.xcolor_space.strip(), "RGB"))
            transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), colours.mode, "RGB")
            return Image.merge("RGBA", (*transform.apply(colours).split(), plain.getchannel("A")))
    return plain


def _plain(image: Image.Image, side: int) -> Image.Image:
    image.draft(None, (side, side))
    image.load()
    turn, profile = _turn(image), image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = _in_eight_bits(image)
    elif image.mode in ("1", "P") or "transparency" in image.info:  # neither can be scaled smoothly
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    image = _in_srgb(image, profile)
    image.info = {}
    return image if turn is None else image.transpose(turn)


def main(side: int, most_pixels: int) -> None:
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY or hard > MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, hard))
    register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    try:
        image = Image.open(BytesIO(sys.stdin.buffer.read()), formats=FORMATS)
        if image.width * image.height > most_pixels:
            raise Image.DecompressionBombError
        _plain(image, side).save(sys.stdout.buffer, "PNG", compress_level=0)
    except (Image.DecompressionBombError, MemoryError) as error:
        sys.stdout.write("memory" if isinstance(error, MemoryError) else "pixels")
        sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
