import pytest
from django.urls import reverse

from campaigns.chapters import lifecycle
from sheets.models import Act, Sheet
from shop.stock import Terms, set_terms
from tests.characters import ENHEDU
from tests.company import acting, award, enlist, fresh, log, press
from tests.open_form import OpenForm


@pytest.fixture
def work(browse):
    def do(user, page, sheet, *level, **fields):
        return press(browse(user), reverse(f"campaigns:{page}", args=[sheet.pk, *level]), **fields)

    return do


@pytest.fixture
def close(gm, campaign):
    def close_first():
        with acting(gm, campaign) as ledger:
            lifecycle.close_chapter(ledger, 1)

    return close_first


def open_dues(client, campaign):
    lists = client.get(reverse("campaigns:intermission", args=[campaign.pk])).context["checklists"]
    return {str(sheet): [due.name for due in dues if due.is_open] for sheet, dues in lists}


def test_a_player_sees_their_own_checklist_and_the_gm_everyones(browse, gm, player, campaign, intermission):
    assert open_dues(browse(player), campaign) == {"Gericht": ["Mystical Musing"]}
    assert open_dues(browse(gm), campaign)["Alicia"] == ["Bargain", "Nose to the Grindstone"]


def test_the_gm_is_told_what_would_lapse_before_opening_a_chapter(
    browse, work, gm, player, campaign, intermission, gericht
):
    def lapsing():
        return browse(gm).get(reverse("campaigns:new_chapter", args=[campaign.pk])).context["lapsing"]

    alicias = ["Alicia's Bargain", "Alicia's Nose to the Grindstone"]
    assert lapsing() == [*alicias, "Gericht's Mystical Musing"]
    work(player, "muse", gericht, spell="Bolt")
    assert lapsing() == alicias


def test_musing_waits_for_the_intermission_and_reopening_gives_no_second_session(
    work, close, gm, player, campaign, chapter, gericht
):
    assert "in the intermission" in work(player, "muse", gericht, spell="Bolt").text
    close()
    work(player, "muse", gericht, spell="Bolt")
    with acting(gm, campaign) as ledger:
        lifecycle.reopen_chapter(ledger, 1)
    close()
    assert "used already" in work(player, "muse", gericht, spell="Bolt").text
    assert fresh(gericht).character.tomes == {"Bolt": 6}


def test_the_grindstone_has_10_points_for_anyones_gear(work, close, gm, teammate, chapter, gericht, alicia):
    sword, leather = alicia.character.gear[0].id, gericht.character.gear[2].id
    log(gm, chapter, alicia, wear={sword: 8})
    log(gm, chapter, gericht, wear={leather: 3})
    close()
    assert "Take back 1" in work(teammate, "grind", alicia, **{f"mend-{sword}": 8, f"mend-{leather}": 3}).text
    assert "lacks only 3" in work(teammate, "grind", alicia, **{f"mend-{leather}": 4}).text
    work(teammate, "grind", alicia, **{f"mend-{sword}": 7, f"mend-{leather}": 3})
    assert (fresh(alicia).character.gear[0].condition, fresh(gericht).character.gear[2].condition) == (29, 10)


def stock(gm, campaign, name, **terms):
    with acting(gm, campaign) as ledger:
        set_terms(ledger, {name: Terms(**terms)})


def test_gear_taken_off_sale_takes_two_points_at_the_grindstone(
    work, close, gm, teammate, campaign, chapter, alicia
):
    sword = alicia.character.gear[0]
    log(gm, chapter, alicia, wear={sword.id: 8})
    close()
    stock(gm, campaign, sword.name, left=0)
    assert "takes 12 points" in work(teammate, "grind", alicia, **{f"mend-{sword.id}": 6}).text
    work(teammate, "grind", alicia, **{f"mend-{sword.id}": 5})
    assert fresh(alicia).character.gear[0].condition == 27


def test_points_meant_for_a_piece_that_has_gone_are_not_dropped(work, close, gm, teammate, chapter, alicia):
    sword = alicia.character.gear[0].id
    log(gm, chapter, alicia, wear={sword: 8})
    close()
    assert (
        "sold or stored since" in work(teammate, "grind", alicia, **{f"mend-{sword}": 5, "mend-gone": 5}).text
    )


def test_a_spell_taken_off_sale_cannot_be_begun(browse, work, gm, player, campaign, intermission, gericht):
    stock(gm, campaign, "Bolt", left=0)
    stock(gm, campaign, "Flame", price=7)
    offered = browse(player).get(reverse("campaigns:muse", args=[gericht.pk])).text
    assert ('value="Bolt"' in offered, "worth 7 AU" in offered) == (False, True)
    assert "not a Mysticism spell that is sold" in work(player, "muse", gericht, spell="Bolt").text


def test_a_tome_that_is_begun_can_be_finished_off_sale(work, gm, player, campaign, intermission, gericht):
    work(player, "muse", gericht, spell="Bolt")
    stock(gm, campaign, "Bolt", left=0)
    with acting(gm, campaign) as ledger:
        lifecycle.open_chapter(ledger, "Ur")
        lifecycle.close_chapter(ledger, 2)
    page = work(player, "muse", gericht, spell="Bolt")
    assert page.status_code == 200
    assert "Bolt" in Act.objects.last().sentence


def test_a_scavenger_must_have_been_there_and_finds_what_the_gm_named(
    work, close, gm, player, campaign, chapter
):
    lucky = {"traits": ["Scavenger"], "stats": {"LUK": 34}}
    veteran = enlist(player, ENHEDU, campaign, **lucky)
    close()
    assert "was not in play" in work(player, "scavenge", enlist(player, ENHEDU, campaign, **lucky)).text
    work(gm, "finds", campaign, aurums=7, equipment="Whip", consumable="Torch")
    work(player, "scavenge", veteran)
    act = Act.objects.last()
    assert act.sentence.endswith(f"finds {['7 Aurums', 'Whip', 'Torch'][act.rolls[1]['result'] - 1]}.")


def test_a_level_5_pick_sent_twice_gives_one_trait(work, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=400)
    work(player, "pick", gericht, 5, trait="Rally", stat="SPD")
    assert work(player, "pick", gericht, 5, trait="Celerity").status_code == 409
    assert [str(held) for held in fresh(gericht).character.traits[2:]] == ["Rally (SPD)"]


def test_a_title_can_be_taken_without_a_swap(work, browse, gm, player, campaign, gericht):
    award(gm, campaign, gericht, xp=900)
    work(player, "swap", gericht, 10, title="Sage", given_up="", trait="Hurricane")
    assert (fresh(gericht).title, fresh(gericht).character.has("Hurricane")) == ("Sage", False)
    assert open_dues(browse(player), campaign) == {"Gericht": ["Level 5 trait", "Level 10 trait"]}


def test_the_log_keeps_a_title_that_is_given_up(work, gm, player, campaign, gericht):
    Sheet.objects.filter(pk=gericht.pk).update(title="Scribe")
    award(gm, campaign, gericht, xp=900)
    work(player, "swap", gericht, 10, title="Sage")
    assert Act.objects.last().details == ["The title was “Scribe”"]


def test_a_swap_keeps_a_title_that_was_edited_meanwhile(browse, gm, player, campaign, gericht):
    Sheet.objects.filter(pk=gericht.pk).update(title="Scribe")
    award(gm, campaign, gericht, xp=900)
    form = OpenForm(browse(player), reverse("campaigns:swap", args=[gericht.pk, 10]))
    Sheet.objects.filter(pk=gericht.pk).update(title="Sage")
    form.send(given_up="Mystical Musing", trait="Rally", stat="SPD")
    assert (fresh(gericht).title, str(fresh(gericht).character.traits[-1])) == ("Sage", "Rally (SPD)")
