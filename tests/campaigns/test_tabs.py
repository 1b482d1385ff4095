import re

import pytest

from tests.systems.pages.tables import found

NAV = re.compile(r'<nav class="(?:tabs main-tabs|subtabs)".*?</nav>')


def rows(client, url):
    """Each row's labels. The lit ones are in brackets."""
    return [
        " ".join(
            f"[{label}]" if lit else label for lit, label in re.findall(r'(aria-current="\w+")?>(\w+)<', nav)
        )
        for nav in NAV.findall(client.get(url).text)
    ]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("", ["[Camp] Company Battle Shop Story Manage", "[Overview] Dice Rules"]),
        ("rules/house/", ["[Camp] Company Battle Shop Story Manage", "Overview Dice [Rules]"]),
        ("members/", ["Camp [Company] Battle Shop Story Manage", "Roster Country [Members]"]),
        ("maps/", ["Camp Company [Battle] Shop Story Manage", "Battles Bestiary [Maps] Pace"]),
        ("intermission/", ["Camp Company Battle [Shop] Story Manage", "Bazaar [Checklist]"]),
        ("chronicle/", ["Camp Company Battle Shop [Story] Manage", "[Chronicle] Log"]),
        ("details/", ["Camp Company Battle Shop Story [Manage]"]),
    ],
)
def test_a_gm_has_six_tabs_and_sees_the_pages_of_the_one_that_is_open(
    browse, gm, campaign, country, rest, expected
):
    assert rows(browse(gm), campaign.get_absolute_url() + rest) == expected


def test_a_player_at_the_counter_is_under_shop_and_has_no_tab_of_the_gms(browse, player, gericht):
    assert rows(browse(player), f"/sheets/{gericht.pk}/shop/")[0] == "Camp Company Battle [Shop] Story"


@pytest.mark.parametrize(
    ("game", "expected"), [("kidou", "[Camp] Company Story"), ("highrealm", "[Camp] Company Battle Story")]
)
def test_another_game_has_only_its_own(browse, gm, player, game, expected):
    assert rows(browse(player), found(gm, game, player).get_absolute_url()) == [expected, "[Overview] Dice"]
