"""A battle of 3,000 steps against one of 30."""

import pytest

from tests.battles.war import desk, lengthen, url
from tests.bench.bench_battle import battle  # noqa: F401


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_long_battle_opens_as_fast_as_a_short_one(request, browse, gm, in_floors, capsys, battle, who):  # noqa: F811
    client, costs = browse(request.getfixturevalue(who)), []
    desk(browse(gm), battle)
    for steps in (30, 3000):
        lengthen(battle, steps)
        costs.append(in_floors(lambda: client.get(url(battle))))
    with capsys.disabled():
        print(f"\n3,000 steps against 30, for the {who}: {costs[1] / costs[0]:.2f}x (at most 1.3x)", end=" ")
    assert costs[1] <= 1.3 * costs[0]
