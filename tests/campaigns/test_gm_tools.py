import pytest
from django.urls import reverse

from akkad.rules.milestones import picks_owed
from akkad.rules.rulebook import BOOK
from campaigns.gm_tools.correction_form import CorrectionForm
from campaigns.review import approval
from sheets.models import Act
from tests.characters import ALICIA, ENHEDU, character
from tests.company import acting, award, carrying, draft, enlist, fresh, once, press, seat, store_of


@pytest.fixture
def as_gm(browse, gm):
    return lambda page, subject, **fields: press(
        browse(gm), reverse(f"campaigns:{page}", args=[subject.pk]), **fields
    )


def as_shown(form):
    return {field.name: field.value() for field in form if str(field.value()) not in ("None", "False")}


def test_a_40_xp_award_to_everyone_sent_twice_gives_40_each(browse, gm, campaign, gericht, alicia):
    form = once(to=[gericht.pk, alicia.pk], xp="40 XP")
    for _ in range(2):
        browse(gm).post(reverse("campaigns:award", args=[campaign.pk]), form)
    assert [fresh(sheet).character.xp for sheet in (gericht, alicia)] == [40, 40]


def test_a_fine_that_one_purse_cannot_pay_is_taken_from_nobody(as_gm, campaign, gericht, alicia):
    assert (
        "Gericht: The purse holds 25"
        in as_gm("award", campaign, to=[alicia.pk, gericht.pk], aurums="-100").text
    )
    assert fresh(alicia).character.aurums == 210


def test_loot_without_a_slot_goes_to_the_store(gm, campaign, gericht):
    for _ in range(3):
        award(gm, campaign, gericht, loot=BOOK.gear["Torch"])
    assert (carrying(gericht).count("Torch"), len(store_of(campaign).store.gear)) == (2, 1)


def test_a_gms_change_to_their_own_character_is_marked(gm, campaign, gericht):
    own = enlist(gm, ENHEDU, campaign)
    assert [award(gm, campaign, sheet, xp=5).on_own for sheet in (own, gericht)] == [True, False]


def test_a_correction_needs_a_reason_and_logs_each_value(as_gm, gericht):
    form = as_shown(CorrectionForm(gericht, None)) | {"stat_MGT": 16, "aurums": 90, "trait": "SPD:Rally"}
    assert "Reason" in as_gm("correct", gericht, **form).text
    as_gm("correct", gericht, **form, reason="A blessing.")
    assert Act.objects.last().details == ["MGT: 4 → 16", "Added Rally (SPD)", "Aurums: 25 → 90"]
    assert [piece.equipped for piece in fresh(gericht).character.gear] == [True, False, True]


def test_a_stale_correction_does_not_wipe_a_later_award(as_gm, gm, campaign, gericht):
    form = as_shown(CorrectionForm(gericht, None)) | {"stat_MGT": 5, "reason": "A typo."}
    award(gm, campaign, gericht, xp=40)
    assert "has changed since" in as_gm("correct", gericht, **form).text
    assert fresh(gericht).character.xp == 40


def test_a_correction_that_new_gear_has_made_stale_says_so(as_gm, gericht):
    form = as_shown(CorrectionForm(gericht, None)) | {"stat_MGT": 5, "reason": "A typo."}
    as_gm("award", gericht.party, to=[gericht.pk], loot="Bronze Short Sword")
    assert "has changed since" in as_gm("correct", gericht, **form).text


def test_the_fallen_keep_a_memorial_and_the_revived_take_their_gear_back(
    as_gm, browse, teammate, campaign, gericht
):
    as_gm("tools", gericht, status="dead")
    assert (carrying(gericht), len(store_of(campaign).store.gear)) == ([], 3)
    assert "In memory of Gericht" in browse(teammate).get(gericht.get_absolute_url()).text
    as_gm("tools", gericht, status="active")
    assert (carrying(gericht), store_of(campaign).store.gear) == (["Seep", "Flame", "Leather & Hide"], ())


def test_the_benched_are_left_off_the_grid(as_gm, browse, gm, campaign, chapter, gericht, alicia):
    as_gm("tools", gericht, status="benched")
    grid = browse(gm).get(reverse("campaigns:grid", args=[campaign.pk, 1])).context["grid"]
    assert [line.sheet for line in grid.lines] == [alicia]


def test_a_late_joiner_has_rolled_levels_due_traits_and_a_purse(as_gm, player, campaign):
    sheet = approval.submit(seat(player, campaign), draft(player, ALICIA, campaign).pk)
    as_gm("review", sheet, version=sheet.version, approve="1", level="6", aurums="1,000")
    joined = fresh(sheet).character
    assert (joined.level, len(joined.level_ups), picks_owed(joined), joined.aurums) == (6, 5, [5], 1210)


def test_a_rebuild_changes_the_character_only_on_approval_and_can_be_undone(
    as_gm, gm, player, campaign, gericht
):
    award(gm, campaign, gericht, xp=230)
    before = fresh(gericht).character
    as_gm("tools", gericht, rebuild="1")
    rebuild = player.sheets.get(status="draft")
    rebuild.character = character(ENHEDU, gear=[])
    rebuild.save()
    approval.submit(seat(player, campaign), rebuild.pk)
    assert fresh(gericht).character == before
    with acting(gm, campaign) as ledger:
        act = approval.approve(ledger, rebuild.pk, rebuild.version)
    after = fresh(gericht).character
    assert (after.level, after.xp, after.has("Miracle")) == (3, 30, True)
    assert [rolled.dice for rolled in after.level_ups] == [rolled.dice for rolled in before.level_ups]
    as_gm("undo", campaign, act=act.pk)
    assert fresh(gericht).character == before


def test_the_gm_role_is_handed_over_in_one_step(as_gm, gm, player, campaign):
    as_gm("role", campaign, member=seat(player, campaign).pk, role="heir")
    assert (seat(gm, campaign).role, seat(player, campaign).role) == ("player", "gm")


def test_a_removed_member_loses_the_campaign_and_their_character_is_benched(
    as_gm, browse, player, campaign, gericht
):
    as_gm("role", campaign, member=seat(player, campaign).pk, role="gone")
    assert (fresh(gericht).status, browse(player).get(campaign.get_absolute_url()).status_code) == (
        "benched",
        404,
    )
    assert press(browse(player), reverse("sheets:story", args=[gericht.pk]), name="Vandal").status_code == 403


def test_the_only_gm_cannot_leave(as_gm, campaign):
    assert "needs a GM" in as_gm("leave", campaign).text


def test_an_archived_campaign_changes_no_more_until_it_is_brought_back(as_gm, campaign, gericht):
    as_gm("manage", campaign, archive="1")
    assert "is archived" in as_gm("award", campaign, to=gericht.pk, xp=5).text
    as_gm("manage", campaign)
    as_gm("award", campaign, to=gericht.pk, xp=5)
    assert fresh(gericht).character.xp == 5


def test_the_roster_shows_who_lags(browse, gm, campaign, gericht, alicia):
    award(gm, campaign, alicia, xp=120)
    assert browse(gm).get(reverse("campaigns:roster", args=[campaign.pk])).context["lagging"] == [
        (gericht, 120)
    ]
