"""The largest undo that a campaign can ask for."""

import re
from time import perf_counter

from sheets.models import Act
from tests.bench.long_campaign import muster, play
from tests.company import fresh, press
from tests.undo.conftest import Log


def test_a_grid_26_chapters_back_in_a_company_of_200_costs_about_as_much_as_the_last(
    browse, gm, player, campaign
):
    company, log = muster(player, campaign, size=200), Log(browse(gm), campaign)
    play(gm, campaign, company, 27)
    results = list(Act.objects.filter(kind="result").order_by("pk").only("pk"))

    def seconds_to_undo(grid):
        began = perf_counter()
        [named] = re.findall(r'name="act" value="(.*?)"', log.page(*grid).text)
        assert press(log.client, f"{log.url}undo/", act=named).status_code == 200
        return perf_counter() - began

    last, first = seconds_to_undo(results[-200:]), seconds_to_undo(results[:200])
    print(f"The last grid: {last:.1f} s. The first: {first:.1f} s.")
    assert first < 2 * last
    # Twenty chapters gave 70 XP each, and 27 gave 50 Aurums.
    after = fresh(company[0]).character
    assert (after.level, after.xp, after.aurums) == (14, 30, 25 + 25 * 50)
