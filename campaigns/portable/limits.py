"""How large a campaign file may be. Downloading and restoring use one gauge, so that they agree."""

import time
import zlib
from collections.abc import Iterable

from akkad.rules.refusal import Refusal
from akkad.web.rates import exceeded
from akkad.web.requests import SignedIn

KILOBYTE, MEGABYTE = 2**10, 2**20
LARGEST_FILE, LARGEST_UNPACKED = 25 * MEGABYTE, 400 * MEGABYTE
MOST_ROWS, LONGEST_LINE = 300_000, 4 * MEGABYTE
MOST_VALUES = 300_000  # in one row, since no other request of the process runs while it is parsed
LARGEST_INFLATED = 2000 * MEGABYTE  # of all the battles' steps together
# A page reads many rows at once, so what they hold beyond the usual comes out of one allowance.
USUAL_ROW, USUAL_STEP, ALLOWANCE = 64 * KILOBYTE, MEGABYTE, 8 * MEGABYTE
FILE_TOO_LARGE = f"the file is more than {LARGEST_FILE // MEGABYTE} MB"
HEAVY_RATE = "30/h"


def pace(request: SignedIn, bucket: str) -> None:
    if wait := exceeded(request, bucket, HEAVY_RATE):
        raise Refusal(f"That can be done 30 times an hour. Try again in {wait // 60 + 1} minutes.")


class TooLarge(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"That campaign is too large to restore from a file: {cause}. "
            "The host of its site can move the whole site, with “akkad backup”."
        )


def require_small_file(size: int) -> None:
    if size > LARGEST_FILE:
        raise TooLarge(FILE_TOO_LARGE)


class Gauge:
    def __init__(self) -> None:
        self.rows = self.unpacked = self.inflated = self.excess = 0

    def count(self, length: int, bulky: bool = True, packed: Iterable[bytes] = ()) -> None:
        """One row, by the length of its line."""
        self.rows, self.unpacked = self.rows + 1, self.unpacked + length
        self.excess += 0 if bulky else max(0, length - USUAL_ROW)
        for column in packed:
            size = len(zlib.decompressobj().decompress(column, USUAL_STEP + ALLOWANCE + 1))
            self.inflated, self.excess = self.inflated + size, self.excess + max(0, size - USUAL_STEP)
        if self.rows > MOST_ROWS:
            raise TooLarge(f"it has more than {MOST_ROWS:,} rows")
        if length >= LONGEST_LINE:
            raise TooLarge(f"one row is more than {LONGEST_LINE // MEGABYTE} MB")
        if self.unpacked > LARGEST_UNPACKED:
            raise TooLarge(f"it is more than {LARGEST_UNPACKED // MEGABYTE} MB unpacked")
        if self.inflated > LARGEST_INFLATED:
            raise TooLarge(f"its battles are more than {LARGEST_INFLATED // MEGABYTE:,} MB unpacked")
        if self.excess > ALLOWANCE:
            raise TooLarge(f"its unusually long rows come to more than {ALLOWANCE // MEGABYTE} MB")
        # Lets this process's other requests run, which would otherwise wait 5 ms after each of their queries.
        time.sleep(0)
