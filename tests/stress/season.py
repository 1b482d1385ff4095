"""The season of tests/browser/test_season.py, with every battle fought out."""

from tests.browser.conftest import browser_type_launch_args, visit  # noqa: F401
from tests.season.fixtures import browse, host, mail, play, second_database, site_url  # noqa: F401


def test_a_season_with_every_battle_fought_out(play, capfd):  # noqa: F811
    season = play(rounds=30)
    with capfd.disabled():
        print(f"\n{dict(season.tally)}; {season.postbag.arrived.total()} notices")
    assert season.tally["battles cut short"] == 0
