import json
from uuid import uuid4

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from akkad.rules.creation.origins import origin
from akkad.rules.creation.verdict import check
from akkad.rules.creation.veterans import carry_on, check_veteran
from akkad.rules.milestones import picks_owed, swaps_owed
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from campaigns.review import approval
from campaigns.review.rebuilds import allow_rebuild
from sheets.builder.drafts import as_created
from tests.characters import ALICIA, ENHEDU, GERICHT, character, gear, seven
from tests.company import acting, draft, fresh, press, seat
from tests.forum.test_importing import paste

VETERAN = ALICIA | {
    "stats": seven(22, 8, 8, 12, 0, 0, 4),
    "ranks": {"blades": "B", "polearms": "D", "bows": "D"},
    "traits": [*ALICIA["traits"], "Deep Pockets"],
    "gear": [
        {"name": "Silver Short Sword", "equipped": True, "condition": 12},
        *gear("Iron Short Sword") * 2,
    ],
    "level": 5,
    "xp": 40,
    "weapon_xp": {"blades": 23, "polearms": 4},
    "aurums": 1457,
}


@pytest.fixture
def veteran(browse, player, campaign):
    return paste(browse(player), json.dumps(VETERAN), campaign=campaign.pk).context["sheet"]


@pytest.fixture
def admit(gm, player, campaign):
    def admitted(sheet):
        approval.submit(seat(player, campaign), sheet.pk)
        with acting(gm, campaign) as ledger:
            return approval.approve(ledger, sheet.pk, fresh(sheet).version)

    return admitted


def edit(client, sheet, **fields):
    held = [trait.name for trait in sheet.character.traits]
    page = {"version": fresh(sheet).version, "tab": str(uuid4()), "traits": held}
    return press(client, reverse("sheets:builder", args=[sheet.pk]), **(page | fields))


def test_no_budget_binds_a_veteran_in_the_builder_or_on_submitting(browse, player, veteran):
    for route in ("sheets:builder", "campaigns:submit"):
        assert "Every rule is met" in browse(player).get(reverse(route, args=[veteran.pk])).text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gear": gear("Laser")}, "There is no gear called"),
        ({"traits": ["Bargain", "Bargain"]}, "only once"),
        ({"stats": {"MGT": -1}}, "MGT is -1"),
        ({"weapon_xp": {"blades": 70}}, "Blades leaves rank B at 70 weapon XP"),
        ({"gear": [{"name": "Flame", "condition": 21}]}, "its full 20"),
    ],
)
def test_what_no_rule_could_run_on_still_binds_a_veteran(changes, message):
    [problem] = check_veteran(character(VETERAN, **changes), BOOK).problems
    assert (message in problem.message, problem.waivable) == (True, False)


def test_what_levels_do_not_explain_is_a_warning():
    verdict = check_veteran(character(VETERAN, level=4, growths={"MND": 55}), BOOK)
    assert [warning.message for warning in verdict.warnings] == [
        "The growths add up to 350%, not the usual 300%.",
        "This sheet has 3 traits, where level 4 gives 2.",
    ]


def test_the_review_says_that_it_is_an_import_and_shows_later_changes(browse, gm, player, campaign, veteran):
    approval.submit(seat(player, campaign), veteran.pk)
    edit(browse(player), veteran, aurums="9,000", left_1="13")
    page = browse(gm).get(reverse("campaigns:review", args=[veteran.pk])).text
    for words in (
        "An import, already in play",
        "Level 5 with 40 XP",
        "Stat points: 39, where the average for this level and these growths is 42",
        "Blades B with 23, Polearms D with 4",
        "Aurums: 1,457 → 9,000",
        "Silver Short Sword condition: 12 → 13",
    ):
        assert words in page


def test_approval_keeps_everything(admit, veteran):
    act = admit(veteran)
    kept = fresh(veteran).character
    assert (kept.level, kept.xp, kept.aurums, kept.stats) == (5, 40, 1457, VETERAN["stats"])
    assert (kept.weapon_xp, kept.ranks) == (VETERAN["weapon_xp"], VETERAN["ranks"])
    assert (kept.gear[0].condition, kept.gear[0].equipped, kept.gear[0].paid) == (12, True, None)
    assert (picks_owed(kept), act.rolls) == ([], [])
    assert "Purse: 1,457 Aurums" in act.details


@pytest.mark.parametrize(("held", "picks", "swaps"), [(2, [5, 10], [10]), (3, [10], [10]), (4, [], [])])
def test_traits_already_held_count_as_picks_made(held, picks, swaps):
    traits = [*VETERAN["traits"], "Quick Learner"][:held]
    playing = carry_on(character(VETERAN, level=12, traits=traits), BOOK, "uid")
    assert (picks_owed(playing), swaps_owed(playing)) == (picks, swaps)


def test_a_veteran_brought_as_new_loses_progress_and_meets_the_budgets(browse, player):
    page = paste(browse(player), json.dumps(VETERAN), stage="new")
    new = page.context["sheet"].character
    assert (new.level, new.xp, new.weapon_xp, new.aurums) == (1, 0, {}, 0)
    assert "left out: level 5, 40 XP, weapon XP and worn gear" in page.text
    assert "Take back 9 stat points" in page.text


def test_an_ordinary_draft_takes_no_progress_from_the_builders_form(browse, player, campaign, admit):
    sheet = draft(player, GERICHT, campaign, aurums=9000)
    edit(browse(player), sheet, level="9", xp="99", aurums="9999", wxp_blades="20", veteran="1")
    admit(sheet)
    playing = fresh(sheet).character
    assert (playing.level, playing.xp, playing.aurums, playing.weapon_xp) == (1, 0, 25, {})


def test_progress_on_an_ordinary_draft_is_a_broken_rule(player, campaign, admit):
    with pytest.raises(Refusal, match="cannot start with level 3"):
        admit(draft(player, GERICHT, campaign, level=3))


@pytest.mark.parametrize("approved", [False, True])
def test_a_copy_of_a_veteran_is_a_legal_level_1_draft(browse, player, admit, veteran, approved):
    if approved:
        admit(veteran)
    press(browse(player), reverse("sheets:duplicate", args=[veteran.pk]))
    copy = player.sheets.latest("pk")
    assert (copy.veteran, copy.character.level, check(copy.character, BOOK).problems) == (False, 1, [])
    assert (copy.character.stats, copy.character.ranks) == (ALICIA["stats"], ALICIA["ranks"])
    assert [held.name for held in copy.character.traits] == ALICIA["traits"]


def test_a_rebuilt_veteran_keeps_level_training_and_purse(gm, player, campaign, admit, veteran):
    admit(veteran)
    with acting(gm, campaign) as ledger:
        allow_rebuild(ledger, veteran.pk)
    rebuild = player.sheets.get(status="draft")
    admit(rebuild)
    after = fresh(veteran).character
    assert (after.level, after.xp, after.aurums, len(after.level_ups)) == (5, 40, 1457, 4)
    assert (after.ranks, after.weapon_xp["blades"]) == (VETERAN["ranks"], 23)
    assert as_created(fresh(veteran)) == rebuild.character


@given(
    base=st.sampled_from([ALICIA, GERICHT, ENHEDU]),
    level=st.integers(1, 60),
    stats=st.lists(st.integers(1, 70), min_size=7, max_size=7),
    letter=st.sampled_from("DCBAS"),
)
def test_any_veterans_origin_is_legal(base, level, stats, letter):
    ranks = dict.fromkeys([*base["ranks"], "axes"], letter)
    grown = character(base, level=level, stats=seven(*stats), ranks=ranks)
    assert check(origin(grown, BOOK), BOOK).problems == []


def test_growth_from_a_later_trait_is_not_part_of_the_origin():
    [trait] = (trait for trait in BOOK.traits.values() if trait.modifiers.get("growth"))
    growths = {"MND": 5 + trait.modifiers["growth"]}
    grown = character(VETERAN, traits=[*ALICIA["traits"], trait.name], growths=growths)
    assert sum(origin(grown, BOOK).growths.values()) == 300


def test_a_battle_trait_is_part_of_the_origin_wherever_it_is_listed():
    grown = character(VETERAN, traits=["Bargain", "Deep Pockets", "Indomitable"])
    assert [held.name for held in origin(grown, BOOK).traits] == ["Indomitable", "Bargain"]


def test_the_builder_keeps_traits_in_the_order_that_they_came(browse, player, veteran):
    edit(browse(player), veteran, traits=sorted(VETERAN["traits"]))
    assert [held.name for held in fresh(veteran).character.traits] == VETERAN["traits"]
