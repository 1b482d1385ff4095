from dataclasses import asdict
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from akkad.rules.commerce import selling_price
from akkad.rules.creation.verdict import check
from akkad.rules.derived import derive
from akkad.rules.equipment import why_unusable
from akkad.rules.house_rules import HouseRules
from campaigns.house_rules.homebrew_forms import BLANKS, HomebrewForm, copy_of
from campaigns.models import Proposal
from sheets.ledger.audit import faults
from sheets.models import Act
from tests.characters import GERICHT, character, gear
from tests.company import award, carrying, draft, enlist, fresh, press

KHOPESH = {"name": "Khopesh", "mastery": "blades", "rank": "E", "cost": "20", "condition": 30, "weight": 3}
KHOPESH |= {"might": 9, "accuracy": 80, "crit": 10, "nearest": 1, "farthest": 1}


@pytest.fixture
def send(browse, campaign):
    def to(user, page, query=(), **fields):
        return press(
            browse(user), f"{reverse(f'campaigns:{page}', args=[campaign.pk])}?{urlencode(query)}", **fields
        )

    return to


@pytest.fixture
def rule(send, gm):
    by_book = {name: value for name, value in vars(HouseRules()).items() if value}
    return lambda **changed: send(gm, "house_rules", **(by_book | changed))


def book(campaign):
    return fresh(campaign.party).book


def test_the_builder_obeys_house_rules_and_players_see_them(rule, browse, player, campaign):
    rule(stat_points=32, purse="600", starting_traits=3)
    assert {problem.code for problem in check(character(GERICHT), book(campaign)).problems} == {
        "stats",
        "traits",
        "aurums",
    }
    page = browse(player).get(reverse("campaigns:rules", args=[campaign.pk]))
    assert ("Stat points", "32", "30") in page.context["changed"]
    assert "Starting Aurums: 650 → 600" in Act.objects.last().details


def test_rules_that_nobody_could_meet_are_refused(rule):
    assert "only 21 points" in rule(stat_cap=3).text


def test_fewer_slots_and_one_worn_piece_break_no_approved_sheet(rule, browse, player, campaign):
    rule(armor_and_shield="on")
    knight = enlist(player, GERICHT, campaign, gear=gear("Flame*", "Leather & Hide*", "Buckler*"))
    rule(slots=2)
    assert "It does not count" in browse(player).get(knight.get_absolute_url()).text
    assert (len(carrying(knight)), derive(knight.character, book(campaign)).defense.value) == (3, 4)


def test_a_retired_sword_stays_with_its_owner_and_leaves_the_shop(
    send, browse, gm, player, campaign, gericht
):
    send(gm, "new_homebrew", {"kind": "weapon"}, **KHOPESH)
    shop = reverse("shop:buy", args=[gericht.pk])
    press(browse(player), shop, buy="20:Khopesh")
    send(gm, "edit_homebrew", {"name": "Khopesh"}, retired="yes")
    for page in ("sheets:sheet", "campaigns:history"):
        assert "Khopesh" in browse(player).get(reverse(page, args=[gericht.pk])).text
    assert browse(player).get(shop, {"q": "khopesh"}).context["wares"] == []
    assert "is not sold" in press(browse(player), shop, buy="20:Khopesh").text


def test_an_edit_cannot_rename(send, gm, campaign, gericht):
    send(gm, "new_homebrew", {"kind": "weapon"}, **KHOPESH)
    award(gm, campaign, gericht, loot=book(campaign).gear["Khopesh"])
    send(gm, "edit_homebrew", {"name": "Khopesh"}, **KHOPESH | {"name": "Xiphos", "might": 7})
    assert (book(campaign).gear["Khopesh"].might, "Xiphos" in book(campaign).gear) == (7, False)


def test_a_homebrew_traits_flat_modifiers_count(send, gm, campaign):
    send(gm, "new_homebrew", {"kind": "trait"}, name="Bronze Skin", section="battle", DEF="+2", AVO="-5")
    derived = derive(character(GERICHT, book(campaign), traits=["bronze skin"]), book(campaign))
    assert (derived.defense.value, derived.avoidance.value) == (6, 4)


def test_grave_magick_needs_the_unspeakable_act(send, gm, campaign):
    send(gm, "new_homebrew", {"kind": "Grave Magick"}, **KHOPESH | {"name": "Rot", "life_cost": 4})
    rot = book(campaign).gear["Rot"]
    assert "Unspeakable Act" in why_unusable(character(GERICHT), book(campaign), rot)
    assert why_unusable(character(GERICHT, traits=["Unspeakable Act"]), book(campaign), rot) is None


def test_a_players_proposal_joins_the_rules_only_when_the_gm_adopts_it(send, gm, player, teammate, campaign):
    send(player, "new_homebrew", {"kind": "weapon"}, **KHOPESH)
    proposal = Proposal.objects.get()
    assert send(teammate, "turn_down", proposal=proposal.pk).status_code == 409
    assert "Khopesh" not in book(campaign).gear
    send(gm, "new_homebrew", {"proposal": proposal.pk}, **KHOPESH | {"might": 6})
    assert (book(campaign).gear["Khopesh"].might, fresh(proposal).answer) == (6, "adopted")


def test_every_blank_and_every_copy_of_the_books_gear_passes_its_own_form_unchanged(campaign):
    for start in (*BLANKS.values(), *map(copy_of, book(campaign).gear.values())):
        shown = {field.name: field.value() for field in HomebrewForm(start, None, is_new=True)}
        form = HomebrewForm(start, shown | {"name": "Copy"}, is_new=True)
        assert form.is_valid(), (start, form.errors)
        assert asdict(form.entry()) == asdict(start) | {"name": "Copy"}


def test_the_log_of_an_edit_names_only_what_was_changed(send, gm, campaign):
    send(gm, "new_homebrew", {"kind": "weapon"}, **KHOPESH)
    assert book(campaign).gear["Khopesh"].is_wielded
    send(gm, "edit_homebrew", {"name": "Khopesh"}, **KHOPESH | {"might": 7})
    assert campaign.party.acts.last().details == ["Might: 9 → 7"]


@pytest.mark.parametrize(("full", "expected"), [(60, [60, 55, 32, 0]), (20, [20, 15, 1, 0])])
def test_changing_a_weapons_condition_keeps_each_pieces_wear(send, gm, player, campaign, full, expected):
    send(gm, "new_homebrew", {"kind": "weapon"}, **KHOPESH)
    pack = [{"name": "Khopesh", "condition": left} for left in (30, 25, 2, 0)]
    owner, waiting = (
        enlist(player, GERICHT, campaign, gear=pack),
        draft(player, GERICHT, campaign, gear=pack[:1]),
    )
    send(gm, "edit_homebrew", {"name": "Khopesh"}, **KHOPESH | {"condition": full})
    pieces = fresh(owner).character.gear
    assert [piece.condition for piece in pieces] == expected
    assert fresh(waiting).character.gear[0].condition == full
    assert selling_price(pieces[0], book(campaign), 20) == 10
    assert f"Gericht: 25/30 → {full - 5}/{full}" in campaign.party.acts.last().details
    assert list(faults(fresh(campaign.party))) == []
