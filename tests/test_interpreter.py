import pytest

from akkad.interpreter import with_room

resource = pytest.importorskip("resource")


def call_at_every_depth(depth, calls):
    for _ in range(calls):
        call_at_every_depth(0, 0)
    return 1 + call_at_every_depth(depth - 1, calls) if depth else 0


def test_no_depth_of_calls_asks_the_system_for_memory_each_time():
    """Without room, 400 frames cross two edges, and each of the 1,000 calls at an edge faults a page in."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    assert with_room(call_at_every_depth, 400, 1_000) == 400
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 500
