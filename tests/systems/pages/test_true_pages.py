"""The other games' pages say what is so."""

import csv
import io
import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.chapters import lifecycle
from tests.company import acting, fresh, press
from tests.open_form import OpenForm
from tests.systems.pages.tables import build, submit, type_into


def words(response):
    return re.sub(r"\s+", " ", strip_tags(response.text))


def stand(table, status):
    press(table.gm, table.sheet_url("campaigns:tools"), status=status)


def correct(table, **typed):
    return OpenForm(table.gm, table.sheet_url("campaigns:correct")).send(reason="A slip.", **typed)


@pytest.fixture
def slain(table_of):
    table = table_of("kidou")
    correct(table, condition="Slain", wounds="38")
    return table


def test_a_review_shows_every_number_that_was_typed(table_of):
    table = table_of("roll-under")
    sheet = build(
        table.player, table.campaign, max_hp="9,999", max_mana="777", weapon="Pike", weapon_damage="55"
    )
    submit(table.player, sheet)
    page = words(table.gm.get(reverse("campaigns:review", args=[sheet.pk])))
    assert "Max HP 9999 Max mana 777 Weapon Pike Weapon damage 55 Contract with a king spirit no" in re.sub(
        r"(?<=\d)(?=[A-Z])|(?<=Pike)(?=W)", " ", page
    )


def test_a_review_shows_the_old_title_and_name(table):
    sheet = build(table.player, table.campaign, "Renji", title="The Stray")
    submit(table.player, sheet)
    type_into(table.player, sheet, name="Ren", title="Emperor")
    page = words(table.gm.get(reverse("campaigns:review", args=[sheet.pk])))
    assert ("Title: The Stray → Emperor" in page, "Name: Renji → Ren" in page) == (True, True)


def test_whoever_is_revived_can_stand(table):
    table.award(hp="-999")
    stand(table, "dead")
    stand(table, "active")
    assert table.last.sentence == "Rukia is revived, returns to play and has 1 HP."
    assert "1/" in words(table.player.get(table.rukia.get_absolute_url()))
    assert table.state["wounds"] == {"kidou": 37, "roll-under": 19, "highrealm": 79}[table.rukia.system]


def test_reviving_the_slain_makes_them_conscious(slain):
    stand(slain, "dead")
    stand(slain, "active")
    assert (slain.state["condition"], slain.state["wounds"]) == ("Conscious", 37)


def test_a_gm_alone_revives_the_slain_who_are_still_on_the_roster(slain):
    assert slain.change(slain.player, "revive").status_code == 403
    slain.change(slain.gm, "revive")
    assert (slain.state["condition"], slain.state["wounds"]) == ("Conscious", 37)
    assert "is not slain" in slain.change(slain.gm, "revive").text


def test_an_award_to_all_passes_over_the_slain_and_says_so(slain):
    renji = slain.enlist(slain.teammate, "Renji")
    assert "is slain" in slain.award(xp="40").text
    press(slain.gm, slain.url("campaigns:award"), to=[slain.rukia.pk, renji.pk], xp="40")
    assert (slain.state["xp"], fresh(renji).content.xp) == (0, 40)
    assert "Left out, as slain: Rukia." in slain.gm.get(slain.url("campaigns:log")).text


def test_a_correction_leaves_nobody_conscious_at_0_hp(slain):
    assert "Put Wounds below 38" in correct(slain, condition="Conscious").text


def test_a_correction_that_fills_levels_gains_them(table_of):
    table = table_of("highrealm")
    correct(table, level="3", xp="100")
    # Levels 3 and 4 take 30 and 40.
    assert (table.state["level"], table.state["xp"], table.state["gains_owed"]) == (5, 30, 2)
    assert table.last.details[:2] == ["Level: 1 → 5", "XP: 0 → 30"]


def test_no_heading_of_the_roster_is_repeated(table):
    text = table.gm.get(table.url("campaigns:roster_csv")).getvalue().decode("utf-8-sig")
    headings, rukia = csv.reader(io.StringIO(text))
    assert len(set(headings)) == len(headings) == len(rukia)


def test_what_throws_no_die_offers_no_odds_and_no_roll(table_of):
    table = table_of("kidou")
    page = words(
        table.player.get(f"{table.sheet_url('systems:roll')}?do=take-wounds&again&wounds=9&def_roll=3")
    )
    assert "What will happen Wounded.38 HP − 9 wounds leaves 29." in page
    assert "Log it for all to see" in page
    assert [said for said in ("The odds", "100%", "Roll for all to see") if said in page] == []


def test_a_free_roll_has_chances_only_with_a_number_to_beat(table):
    url = f"{table.sheet_url('systems:roll')}?do=free"
    page = words(table.player.get(url))
    assert ("From 1 to 6" in page, "Roll for all to see" in page, "100%" in page) == (True, True, False)
    assert "Higher 100%" in words(table.player.get(f"{url}&again&count=1&sides=6&to_beat=0"))


def banner(table):
    page = table.player.get(table.rukia.get_absolute_url()).text
    return page.partition('<header class="tablet banner">')[2].partition("</header>")[0]


def test_a_mortal_wound_shows_at_the_top_of_the_sheet_and_in_the_grid(table_of):
    table, dying = table_of("kidou"), "Mortally wounded: slain in 2 turns unless healed"  # 2 + Survive 0
    assert "tag bad" not in banner(table)
    table.roll("take-wounds", wounds=38, def_roll=0)
    assert dying in banner(table)
    assert dying in table.gm.get(table.url("campaigns:grid", 1)).text
    stand(table, "dead")
    assert dying not in banner(table)


def test_being_out_of_the_fight_shows_at_the_top_of_the_sheet(table_of):
    table = table_of("highrealm")
    table.award(hp="-80")
    assert "Out of the fight" in banner(table)


def test_a_correction_promises_levels_only_where_it_gives_them(table):
    page = words(table.gm.get(table.sheet_url("campaigns:correct")))
    assert ("a level gains it" in page) == (table.rukia.system == "highrealm")


def test_camp_does_not_wait_for_an_approval_when_all_have_fallen(table):
    stand(table, "dead")
    page = words(table.teammate.get(table.url("campaigns:campaign")))
    assert ("Nobody is in play just now." in page, "once a GM approves" in page) == (True, False)


def test_a_single_roll_is_checked_in_the_singular(table_of):
    table = table_of("roll-under")
    table.roll("task")
    with acting(table.campaign.party.members.get(role="gm").user, table.campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)
    seal = table.campaign.party.rolls.get().seal
    assert "and the one roll follows from it." in words(
        table.gm.get(f"{table.url('campaigns:dice')}seals/{seal}/")
    )


def test_the_gms_tools_say_how_to_confirm_a_death_until_it_is_confirmed(slain):
    advice, url = "Rukia is slain by the rules. “Kill” confirms it", slain.sheet_url("campaigns:tools")
    assert advice in words(slain.gm.get(url))
    stand(slain, "dead")
    assert advice not in words(slain.gm.get(url))
