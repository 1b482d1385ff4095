import re
from uuid import uuid4

import pytest
from django.urls import reverse

from sheets.models import Sheet
from tests.cast import PASSWORD
from tests.characters import GERICHT
from tests.company import draft, fresh, once, press


@pytest.fixture
def sheet(player):
    return draft(player, GERICHT)


@pytest.fixture
def edit(browse, player, sheet):
    client, page = (
        browse(player),
        {"version": sheet.version, "tab": str(uuid4()), "traits": GERICHT["traits"]},
    )
    return lambda **fields: press(client, reverse("sheets:builder", args=[sheet.pk]), **(page | fields))


def test_a_change_is_saved_and_judged_without_sending_inputs_back(edit, sheet):
    answer = edit(stat_MGT="6").text
    assert "Take back 2 stat points" in answer
    assert 'name="stat_MGT"' not in answer
    assert fresh(sheet).character.stats["MGT"] == 6


@pytest.mark.parametrize("typed", ["65", " 65 ", "65%", "65 %", "+65", "６５"])
def test_a_growth_is_read_as_people_type_it(edit, sheet, typed):
    edit(growth_MGT=typed)
    assert fresh(sheet).character.growths["MGT"] == 65


@pytest.mark.parametrize("typed", ["six", "6.5", "-1", "9" * 5000])
def test_an_unreadable_number_is_named_and_everything_else_is_saved(edit, sheet, typed):
    assert "<b>Not saved.</b> Might:" in edit(stat_MGT=typed, biography="Born in Gir.").text
    assert (fresh(sheet).character.stats["MGT"], fresh(sheet).biography) == (4, "Born in Gir.")


def test_adding_and_removing_indomitable_three_times_leaves_vit_unchanged(edit, sheet):
    for _ in range(3):
        assert "<span>VIT</span> <b>23</b>" in edit(traits=["Indomitable"]).text
        assert "<span>VIT</span> <b>16</b>" in edit(traits=[]).text
    assert fresh(sheet).character.stats["VIT"] == 16


def test_a_buy_button_sent_twice_buys_one_spear(edit, sheet):
    for piece in "123":
        edit(remove=piece)
    edit(add="4:Bronze Short Spear")
    assert "<dd>460</dd>" in edit(add="4:Bronze Short Spear").text
    assert [(piece.name, piece.equipped) for piece in fresh(sheet).character.gear] == [
        ("Bronze Short Spear", True)
    ]


def test_a_second_weapon_is_bought_unequipped_and_equipping_it_puts_the_first_away(edit, sheet):
    edit(add="1:Bolt")
    assert [piece.name for piece in fresh(sheet).character.gear if piece.equipped] == [
        "Seep",
        "Leather & Hide",
    ]
    edit(equip="1:Bolt")
    assert [piece.name for piece in fresh(sheet).character.gear if piece.equipped] == [
        "Leather & Hide",
        "Bolt",
    ]


def test_the_shop_is_sent_again_only_for_a_trait_that_changes_it(edit):
    def ticking(trait, page=""):
        shown = re.search(r'name="shown" value="(.*?)"', page)
        return edit(traits=[trait], shelf="blades", shown=shown[1] if shown else "").text

    first = ticking("Miracle")
    second = ticking("Riposte", first)
    third = ticking("Bargain", second)
    assert ['id="offers"' in page for page in (first, second, third)] == [True, False, True]
    assert '<span class="tag gold">Riposte</span>' in second
    assert "110 AU, down from 220 by Bargain" in third


def test_the_shop_keeps_what_cannot_be_used_or_afforded_in_view_and_says_why(edit):
    answer = edit(search="iron lances").text
    assert "Needs Polearms at rank C" in answer
    assert "805 AU short" in answer


def test_a_stale_tab_overwrites_nothing_until_told_to(edit, sheet):
    edit(name="From the phone", tab=str(uuid4()))
    assert "another tab" in edit(name="From the laptop").text
    assert fresh(sheet).name == "From the phone"
    edit(name="From the laptop", overwrite="1")
    assert fresh(sheet).name == "From the laptop"


def test_approval_locks_the_numbers(browse, player, gericht):
    url = reverse("sheets:builder", args=[gericht.pk])
    answer = press(browse(player), url, version=gericht.version, tab=str(uuid4()), stat_MGT="15")
    assert (answer.status_code, fresh(gericht).character.stats["MGT"]) == (409, 4)


def test_a_draft_cannot_be_put_in_somebody_elses_campaign(browse, stranger, campaign):
    sheet = draft(stranger, GERICHT)
    press(
        browse(stranger),
        reverse("sheets:builder", args=[sheet.pk]),
        version=1,
        tab=uuid4(),
        campaign=campaign.pk,
    )
    assert fresh(sheet).party is None


def test_a_start_button_sent_twice_makes_one_draft(browse, player):
    client, form = browse(player), once(build="rider")
    client.post(reverse("sheets:start"), form)
    client.post(reverse("sheets:start"), form)
    assert Sheet.objects.get().character.has("Mounted")


def test_a_visitors_draft_is_theirs_alone_and_follows_them_into_an_account(browse, db):
    visitor = browse()
    url = visitor.post(reverse("sheets:start"), once(build="mystic")).url
    assert (visitor.get(url).status_code, browse().get(url).status_code) == (200, 302)
    visitor.post(
        reverse("accounts:sign_up"), {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert visitor.get(url).status_code == 200
    assert Sheet.objects.get().owner.username == "newcomer"


def test_a_copy_of_a_character_in_play_is_a_level_one_draft(browse, player, gericht):
    press(browse(player), reverse("sheets:duplicate", args=[gericht.pk]))
    copy = player.sheets.get(status="draft")
    assert (copy.name, copy.character.stats) == ("Gericht (copy)", GERICHT["stats"])


def test_a_discarded_draft_can_be_brought_back(browse, player, sheet):
    url = reverse("sheets:discard", args=[sheet.pk])
    press(browse(player), url)
    assert fresh(sheet).status == "discarded"
    press(browse(player), url, restore="1")
    assert fresh(sheet).status == "draft"


def test_an_expired_sign_in_gets_a_sentence_and_no_login_page(browse, sheet):
    answer = press(browse(), reverse("sheets:builder", args=[sheet.pk]), name="Lost?")
    assert answer.status_code == 401
    assert "<" not in answer.text


def test_a_biography_typed_while_the_gm_approves_is_kept(browse, player, gericht):
    form = {"version": gericht.version - 1, "tab": uuid4(), "biography": "Born in Gir.", "stat_MGT": 15}
    answer = press(browse(player), reverse("sheets:builder", args=[gericht.pk]), **form)
    assert "biography are saved" in answer.text
    assert (fresh(gericht).biography, fresh(gericht).character.stats["MGT"]) == ("Born in Gir.", 4)


def test_a_draft_from_before_the_first_invitation_follows_that_campaigns_rules(browse, stranger, campaign):
    sheet = draft(stranger, GERICHT)
    browse(stranger).post(campaign.invitations.get().get_absolute_url())
    assert fresh(sheet).party == campaign.party
