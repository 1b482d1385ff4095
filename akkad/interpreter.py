"""Two habits of CPython that are costly here, and what spares us them."""

import gc
from collections.abc import Callable
from typing import TypeVar

THRESHOLD = 10_000  # new objects between searches for cycles; Python's own is 700
FRAME_SLOTS = 2**15

Result = TypeVar("Result")


def collect_seldom() -> None:
    """Pages and battles make many objects and few cycles. Call it once a process has loaded its code."""
    gc.freeze()
    gc.set_threshold(THRESHOLD)


def with_room(work: Callable[..., Result], *arguments: object) -> Result:
    """Calls `work` with one large block of memory for its frames.

    Python 3.11 keeps frames in blocks of 16 KB, and asks the system for a new one at every call that
    crosses an edge. A loop at just that depth runs many times slower. This function claims so large
    a frame that its block has room for all the calls beneath it.
    """
    return work(*arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=FRAME_SLOTS)
