"""From a site stored by 0.1.0 to the end of the starter campaign. tests/season/story.py tells it."""

from tests.season.fixtures import browse, host, mail, play, second_database, site_url  # noqa: F401


def test_a_season_whose_battles_the_gm_cuts_short(play):  # noqa: F811
    season = play(rounds=0)
    assert (season.chapter, len(season.living)) == (6, 8 - 1 + 2)  # a death, a recruit and a late joiner
