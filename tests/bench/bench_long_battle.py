"""A battle of 3,000 steps against one of 30. They take turns, so that both meet the same load."""

from statistics import median

import pytest

from campaigns.battles.models import Battle
from tests.battles.war import desk, lengthen, url
from tests.bench.bench_battle import battle  # noqa: F401
from tests.bench.conftest import forgetting, seconds


@pytest.mark.usefixtures("timed")
@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_long_battle_opens_as_fast_as_a_short_one(request, browse, gm, capsys, battle, who):  # noqa: F811
    client = browse(request.getfixturevalue(who))
    desk(browse(gm), battle)
    lengthen(battle, 3000)

    forget = forgetting()

    def cost(steps):
        Battle.objects.update(head=steps)
        forget()
        return seconds(lambda: client.get(url(battle)))

    growth = median(cost(3000) / cost(30) for _ in range(40))
    with capsys.disabled():
        print(f"\n3,000 steps against 30, for the {who}: {growth:.2f}x (at most 1.3x)", end=" ")
    assert growth <= 1.3
