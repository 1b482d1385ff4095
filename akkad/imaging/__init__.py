"""The one way to decode a picture that a user sent.

A few bytes can ask a decoder for gigabytes, or crash it. So each picture is decoded by a short-lived process
with a cap on memory and time, and each web process runs one of those at once.
"""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from threading import BoundedSemaphore, Lock
from typing import IO

from PIL import Image

from akkad.rules.refusal import Refusal

DECODER = Path(__file__).with_name("decoder.py")
MOST_MEGAPIXELS = 25
MOST_SECONDS = 20
MOST_IN_LINE = 3  # each holds one of the threads that draw pages

UNREADABLE = "That file is not a picture that can be read. Send a PNG, JPEG, GIF, WebP, AVIF or HEIC."
TOO_COSTLY = "That picture takes too much time or memory to read. Send a smaller one."
CAUSES = {
    b"pixels": f"That picture has more than {MOST_MEGAPIXELS} million pixels. Send a smaller one.",
    b"memory": TOO_COSTLY,
}

_line, _turn = BoundedSemaphore(MOST_IN_LINE), Lock()


def decoded(upload: IO[bytes], side: int) -> Image.Image:
    """Upright, in sRGB with alpha, and shrunk if need be to fit a square of that side."""
    if not _line.acquire(blocking=False):
        raise Refusal("The site is busy with other pictures. Send this one again in a moment.")
    command = [sys.executable, "-P", str(DECODER), str(side), str(MOST_MEGAPIXELS * 1_000_000)]
    try:
        with _turn:
            done = subprocess.run(command, input=upload.read(), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refusal(TOO_COSTLY) from None
    finally:
        _line.release()
    if done.returncode:
        raise Refusal(CAUSES.get(done.stdout, UNREADABLE))
    return Image.open(BytesIO(done.stdout), formats=["PNG"])
