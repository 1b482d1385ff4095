"""The country's pages, left open while other things happen."""

import pytest

from akkad.systems.grancrest.country import Command
from campaigns.chapters import lifecycle
from campaigns.country.keeping import read
from tests.campaigns.test_country import CAVALRY, TRUSTED, at, edit, put, stored
from tests.company import acting, fresh, press
from tests.open_form import OpenForm, is_clash
from tests.systems.grancrest.countries import founded

MILITIA = "Level 1 Militia"


@pytest.fixture
def card(browse, country):
    put(country, TRUSTED)
    return lambda user, force: OpenForm(browse(user), at(country, "forces"), force=force)


def test_two_members_keep_each_others_forces_and_boxes(card, player, teammate, country):
    leader, morale, militia = card(player, CAVALRY), card(teammate, CAVALRY), card(teammate, MILITIA)
    full = int(morale.fields["morale"][0])
    leader.send(leader="Theo")
    militia.send(leader="Lassic")
    morale.send(morale=str(full - 2))
    assert stored(country).commands == {CAVALRY: Command("Theo", 2), MILITIA: Command("Lassic", 0)}


def test_two_leaders_for_one_force_are_a_clash(card, player, teammate, country):
    first, second = card(player, CAVALRY), card(teammate, CAVALRY)
    first.send(leader="Theo")
    assert is_clash(second.send(leader="Siluca"))
    assert stored(country).commands[CAVALRY].leader == "Theo"


def test_the_size_is_set_although_a_support_was_used_meanwhile(browse, gm, player, country):
    put(country, TRUSTED)
    size = OpenForm(browse(gm), at(country), having="support_count")
    press(browse(player), at(country, "use"), name="Symbol of Trust")
    size.send(level="2")
    assert (stored(country).level, stored(country).uses_spent) == (2, {"Symbol of Trust": 1})


def test_two_names_for_the_country_are_a_clash_that_sending_again_settles(browse, player, teammate, country):
    form = OpenForm(browse(player), at(country, "edit"))
    edit(browse(teammate), country, name="Altirk", location="The north")
    typed = form.fields | {"name": "Sistina"}
    assert "Someone else has changed Name" in browse(player).post(at(country, "check"), typed).text
    assert is_clash(form.send(name="Sistina", lord="Theo"))
    form.send()
    assert (stored(country).name, stored(country).lord, stored(country).location) == (
        "Sistina",
        "Theo",
        "The north",
    )


def test_a_request_in_the_first_releases_form_changes_only_what_it_says_it_changed(browse, player, country):
    edit(browse(player), country, name="Altirk", **{"points-food": "2"})
    sent = {"name": "", "initial-name": "", "lord": "Theo", "initial-lord": ""}
    press(browse(player), at(country, "edit"), **sent)
    assert (stored(country).name, stored(country).lord, stored(country).points) == (
        "Altirk",
        "Theo",
        {"Food": 2},
    )


@pytest.mark.parametrize("box", ["lord", "apprentice_spell", "fine-1"])
def test_what_a_founded_country_chose_is_for_a_gm_alone_to_change(browse, gm, player, country, box):
    supports = {"Apprentice Mage Employment": 1, "High Quality Arms": 2}
    put(country, chosen := founded(supports=supports, apprentice_spell="Light", fine_arms=("Theo's sword",)))
    assert browse(player).get(at(country, "edit")).text.count(" readonly") == 3
    assert "only the GM can" in edit(browse(player), country, **{box: "Another"}).text
    assert stored(country) == chosen
    assert edit(browse(player), country, **{"fine-2": "Siluca's staff"}).status_code == 302
    edit(browse(gm), country, **{box: "Another"})
    assert "Another" in (stored(country).lord, stored(country).apprentice_spell, *stored(country).fine_arms)


def test_what_was_spent_stays_spent_when_a_chapter_is_reopened(
    browse, gm, player, campaign, chapter, country
):
    put(country, TRUSTED)
    press(browse(player), at(country, "use"), name="Symbol of Trust")
    with acting(gm, campaign) as ledger:
        lifecycle.close_chapter(ledger, 1)
    edit(browse(player), country, location="The north")
    assert read(fresh(country), campaign.party).uses_left("Symbol of Trust") == 1
    with acting(gm, campaign) as ledger:
        lifecycle.reopen_chapter(ledger, 1)
    assert "no use left" in press(browse(player), at(country, "use"), name="Symbol of Trust").text
