"""Level-ups, results and reports, as they are posted."""

import re

from django.urls import reverse

from sheets.ledger.undo import undo
from tests.battles.war import begin, rule, url
from tests.company import acting, award
from tests.forum.test_taking_away import box, choose


def levels_in(client, page):
    [post] = box(client, page, "level_box").parts
    return [int(level) for level in re.findall(r"reaches level (\d+)", post)]


def test_all_of_many_levels_are_shown_and_any_span_can_be_copied(browse, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=700)
    client, page = browse(player), gericht.get_absolute_url()
    assert re.findall(r"<h3>Level (\d+)</h3>", client.get(page).text) == [*"2345678"]
    assert levels_in(client, page) == levels_in(browse(gm), page) == [2, 3, 4, 5, 6, 7, 8]
    client.post(reverse("sheets:levels_seen", args=[gericht.pk]))
    asked = ["", "?level=5&level=3", "?level=4&level=4", "?level=x"]
    assert [levels_in(client, page + query) for query in asked] == [[8], [3, 4, 5], [4], [8]]


def test_a_report_warns_of_a_picture_that_the_forum_cannot_reach(
    settings, browse, gm, campaign, chapter, gericht
):
    settings.ALLOWED_HOSTS = ["192.168.1.5", "akkad.example.org"]
    step = url(begin(gm, campaign, gericht), "steps/1/")
    pages = [browse(gm).get(step, headers={"Host": host}).text for host in settings.ALLOWED_HOSTS]
    assert ["will be blank on the forum" in page for page in pages] == [True, False]
    assert "Download the picture" in pages[0]


def test_results_have_a_bullet_for_each_unit_and_the_awards_that_stand(
    browse, gm, campaign, chapter, gericht, alicia
):
    client = browse(gm)
    rule(client, begin(gm, campaign, gericht, alicia), "end/")
    award(gm, campaign, alicia, aurums=50, note="For the rescue.")
    mistake = award(gm, campaign, gericht, aurums=999)
    with acting(gm, campaign) as ledger:
        undo(ledger, [mistake.pk])
    choose(client, "plain")
    [post] = box(client, chapter.get_absolute_url()).parts
    lines = post.splitlines()
    assert lines[1].startswith("- The battle ends")
    assert set(lines[2:4]) == {"- Gericht comes through.", "- Alicia comes through."}
    assert lines[4:] == ["", "Awards", "- Alicia receives 50 Aurums. For the rescue."]
