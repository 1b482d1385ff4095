"""Pages and battles make many objects and few cycles, so searching often for cycles is wasted work."""

import gc

THRESHOLD = 10_000  # new objects between searches; Python's own is 700


def collect_seldom() -> None:
    """Call it once a process has loaded its code, which stays and need never be searched."""
    gc.freeze()
    gc.set_threshold(THRESHOLD)
