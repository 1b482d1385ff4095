import re

import pytest

from campaigns.gm_tools.corrections import reroll
from tests.company import acting, award, fresh, press


@pytest.fixture
def celebrate(browse, player, gericht):
    """Opens the sheet. Gives the levels that it announces, and a way to press Onward there."""
    client = browse(player)

    def look():
        page = client.get(gericht.get_absolute_url())
        shown = re.findall(r'name="rolled" value="(.*?)"', page.text)
        levels = [rolled.level for rolled in page.context["unseen_levels"]]
        return levels, lambda: press(client, f"/sheets/{gericht.pk}/levels-seen/", rolled=shown)

    return look


def test_a_level_that_is_undone_and_reached_again_is_announced(gm, campaign, gericht, celebrate, the_log):
    award(gm, campaign, gericht, xp=100)
    act = award(gm, campaign, gericht, xp=200)
    celebrate()[1]()
    the_log.undo(act)
    award(gm, campaign, gericht, xp=100)
    assert celebrate()[0] == [3]


def test_a_reroll_is_announced_alone(browse, gm, player, campaign, gericht, celebrate):
    award(gm, campaign, gericht, xp=300)
    celebrate()[1]()
    with acting(gm, campaign) as ledger:
        reroll(ledger, gericht.pk, fresh(gericht).version, 3, "Empty.")
    assert "Gericht has new rolls for level 3." in browse(player).get("/").text
    levels, onward = celebrate()
    onward()
    assert (levels, celebrate()[0]) == ([3], [])


def test_a_level_gained_while_the_sheet_was_open_is_announced(gm, campaign, gericht, celebrate):
    award(gm, campaign, gericht, xp=100)
    _, onward = celebrate()
    award(gm, campaign, gericht, xp=100)
    onward()
    assert celebrate()[0] == [3]


def test_only_the_player_whose_sheet_changed_is_told_until_they_have_read_it(
    browse, gm, player, teammate, campaign, gericht, alicia, the_log
):
    the_log.undo(award(gm, campaign, gericht, xp=40))
    news, client, first = f"/sheets/{gericht.pk}/news/", browse(player), the_log.last
    assert ["Undone: Gericht" in browse(user).get("/").text for user in (player, teammate)] == [True, False]
    assert "XP: 40 → 0" in client.get(news).text
    the_log.undo(award(gm, campaign, gericht, aurums=5))
    press(client, news, act=first.pk)
    assert [lines for _, lines in client.get(news).context["told"]] == [["Aurums: 30 → 25"]]
    press(client, news, act=the_log.last.pk)
    assert news not in client.get("/").text
