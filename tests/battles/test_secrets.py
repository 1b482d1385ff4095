"""A lurker in the fog fights a third faction, near enough to threaten the company. No player hears of it."""

import json
import re
from dataclasses import replace
from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from akkad.rules.battle.orders import Order
from campaigns.battles.models import Battle, BattleStep
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.export import battle_data
from campaigns.battles.play.pictures import picture_path
from tests.battles.foes import own_foe
from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.company import fresh, press, seat

NIGHT = """
Fog: 2
@ . . . . . . .
. . . . . . . .
. . . . . . . .
Faction: Herd
Chest C-1: Pure Water
Mine C-2
Enemy A-3: Bandit, hold
Enemy B-7: Spearman, hold, called Lurker
Enemy B-8: Bandit, hold, side Herd, called Prowler
Enemy C-8: Archer, round 9, called Latecomer
"""
SECRETS = ("Lurker", "Prowler", "Latecomer", "Pure Water", "thing-mine")


def lurker_in(battle):
    return next(unit.id for unit in state_of(battle).units if unit.name == "Lurker")


@pytest.fixture
def battle(browse, gm, campaign, chapter, gericht):
    """In the company's second phase."""
    battle, master = begin(gm, campaign, gericht, text=NIGHT), browse(gm)
    desk(master, battle)
    desk(master, battle, f"resolve {lurker_in(battle)}")
    rule(master, battle, "overrule/?kind=vit", unit=lurker_in(battle), vit=15)
    desk(master, battle)
    desk(master, battle)
    return fresh(battle)


def everything(client, battle, sheet):
    pk, order = battle.campaign_id, Draft(Order(sheet.uid, (to("A-2"), attack(sheet, "e1")))).query
    pages = [
        *(url(battle, rest) for rest in ("", "latest/", "steps/", "units/e1/")),
        *(url(battle, f"steps/{number}/") for number in range(1, battle.head + 1)),
        *(url(battle, f"units/{sheet.uid}/?{query}") for query in ("", order, "tap=B-4")),
    ]
    others = [
        *(reverse(f"campaigns:{name}", args=[pk]) for name in ("log", "dice")),
        reverse("campaigns:rolls", args=[pk, battle.campaign.party.seal]),
        reverse("battles:errands"),
    ]
    return ["".join(client.get(page).text for page in group) for group in (pages, others)]


def test_no_page_of_a_player_tells_what_the_gms_do(browse, gm, player, battle, gericht):
    seen = "".join(everything(browse(player), battle, gericht))
    assert ("Bandit" in seen, [secret for secret in (*SECRETS, lurker_in(battle)) if secret in seen]) == (
        True,
        [],
    )
    pages, others = everything(browse(gm), battle, gericht)
    assert ("Lurker attacks Prowler" in pages, "Lurker" in others, "thing-mine" in pages) == (True,) * 3


def test_an_unseen_unit_has_no_page_and_threatens_no_tile(browse, player, battle, gericht):
    client = browse(player)
    answers = [
        client.get(url(battle, f"units/{unit}/"), headers={"HX-Request": "true"})
        for unit in (lurker_in(battle), "e9")
    ]
    assert answers[0].text == answers[1].text
    assert client.get(url(battle), {"tap": "B-7"}).status_code == 204
    planner = client.get(url(battle, f"units/{gericht.uid}/"), {"tap": "B-5"}).context["planner"]
    assert (str(planner.unit.tile), [each.foe.name for each in planner.peril().assaults]) == (
        "B-5",
        ["Bandit"],
    )


def test_hidden_stats_stay_out_of_the_card_the_forecast_and_the_report(
    browse, gm, player, campaign, chapter, gericht
):
    foe = own_foe(campaign)
    stats = foe.enemy.character.stats | {"VIT": 187}
    character, flags = replace(foe.enemy.character, stats=stats), replace(foe.enemy.flags, hidden=True)
    foe.enemy = replace(foe.enemy, name="Veiled One", character=character, flags=flags)
    foe.save()
    battle = begin(gm, campaign, gericht, text="@ . . .\nEnemy A-3: Veiled One, hold")
    seen = everything(browse(player), battle, gericht)[0]
    assert ("the risk is unknown" in seen, "187/187" in seen, "VIT 187" in seen) == (True, False, False)
    load_dice(battle, gericht.uid)
    give(browse(player), battle, gericht, attack(gericht, "e1", 1))
    desk(browse(gm), battle)
    reports = [browse(user).get(url(battle, "latest/")).text for user in (player, gm)]
    assert ["Damage" in report for report in reports] == [False, True]


def test_the_oppositions_orders_are_the_gms_alone(browse, gm, player, campaign, battle):
    desk(browse(gm), battle)
    assert "Lurker" in browse(gm).get(url(battle)).text
    assert "Lurker" not in browse(player).get(url(battle)).text
    assert battle_data(seat(player, campaign))["orders"] == []


def test_the_gm_can_view_as_a_player(browse, gm, battle, gericht):
    client = browse(gm)
    press(client, url(battle, "view-as/"), **{"as": "player"})
    assert [secret for secret in SECRETS if secret in everything(client, battle, gericht)[0]] == []
    press(client, url(battle, "view-as/"), **{"as": "gm"})
    assert "Lurker" in client.get(url(battle)).text


def test_even_the_gms_forum_post_keeps_the_secrets(browse, gm, battle, gericht):
    give(browse(gm), battle, gericht, to("A-2"), attack(gericht, "e1"), prose="[b]Begone![/b]")
    desk(browse(gm), battle)
    steps = range(1, fresh(battle).head + 1)
    posts = [browse(gm).get(url(battle, f"steps/{number}/")).context["box"].parts[0] for number in steps]
    assert [secret for secret in SECRETS if secret in "".join(posts)] == []
    assert "Gericht attacks Bandit with Seep and" in posts[-1]
    assert "[b]Begone![/b]" in posts[-1]
    assert picture_path(battle.steps.latest("number")) in posts[-1]


def test_the_picture_needs_no_sign_in_and_is_the_same_without_the_secrets(browse, battle):
    step = battle.steps.latest("number")
    state, bare = step.state, BattleStep(battle=battle, number=step.number + 1, parent=step.number, round=1)
    bare.state, bare.events = (
        replace(state, units=state.units[:2], ground=replace(state.ground, mines=())),
        (),
    )
    bare.save()
    Battle.objects.update(head=bare.number)
    pictures = [browse().get(picture_path(each)).content for each in (step, bare)]
    assert (pictures[0] == pictures[1], Image.open(BytesIO(pictures[0])).format) == (True, "PNG")
    assert browse().get("/battles/pictures/guess.png").status_code == 404


def test_the_data_for_the_api_keeps_the_same_secrets(browse, gm, player, campaign, battle):
    mine, theirs = (battle_data(seat(user, campaign)) for user in (player, gm))
    assert [(unit["name"], unit["tile"]) for unit in mine["units"]] == [("Gericht", "A-1"), ("Bandit", "A-3")]
    assert ("Lurker" in json.dumps(mine), "Lurker" in json.dumps(theirs), mine["round"]) == (False, True, 2)
    rule(browse(gm), battle, "end/")
    assert battle_data(seat(player, campaign)) is None


def steps_listed(client, battle):
    return re.findall(r">Step (\d+)<", client.get(url(battle, "steps/")).text)


def test_players_count_only_the_steps_that_showed_them_something(browse, gm, player, campaign, battle):
    mine, master = browse(player), browse(gm)
    assert (steps_listed(mine, battle), steps_listed(master, battle)) == (list("1234"), list("123456"))
    assert "Players count this as step 3." in master.get(url(battle, "steps/5/")).text
    assert (battle_data(seat(player, campaign))["step"], mine.get(url(battle, "steps/5/")).status_code) == (
        4,
        404,
    )


def test_an_open_page_hears_of_a_public_change_and_of_no_secret_one(browse, gm, player, battle, gericht):
    mine, master = browse(player), browse(gm)

    def is_news(change):
        pulse = mine.get(url(battle)).context["vantage"].pulse
        change()
        return mine.get(url(battle), {"pulse": pulse}).status_code == 200

    assert not is_news(lambda: rule(master, battle, "overrule/?kind=vit", unit=lurker_in(battle), vit=9))
    assert not is_news(lambda: rule(master, battle, "steps/6/rewind/"))
    assert is_news(lambda: give(mine, battle, gericht, to("A-2")))
    assert is_news(lambda: rule(master, battle, "overrule/?kind=vit", unit="e1", vit=9))
    assert is_news(lambda: rule(master, battle, "steps/6/rewind/"))


def expose_and_take_back(master, battle):
    rule(master, battle, "overrule/?kind=position", unit=lurker_in(battle), tile="B-1")
    slip = battle.steps.latest("number")
    rule(master, battle, f"steps/{slip.parent}/rewind/")
    return slip


def test_a_step_that_is_taken_back_is_the_gms_alone(browse, gm, player, battle, gericht):
    slip = expose_and_take_back(browse(gm), battle)
    seen = "".join(everything(browse(player), fresh(battle), gericht))
    assert ("Lurker" in seen, "The GM rewinds the battle to step 4." in seen) == (False, True)
    statuses = [
        client.get(picture_path(slip)).status_code for client in (browse(), browse(player), browse(gm))
    ]
    assert statuses == [404, 404, 200]


def test_a_battle_of_the_first_release_keeps_its_numbers_and_its_picture_links(browse, gm, player, battle):
    for step in battle.steps.all():
        step.state = replace(step.state, salt="")
        step.save()
    slip, mine = expose_and_take_back(browse(gm), battle), browse(player)
    assert steps_listed(mine, battle) == list("12568")
    assert (mine.get(url(battle, "steps/7/")).status_code, browse().get(picture_path(slip)).status_code) == (
        404,
        200,
    )


def test_after_the_end_no_roll_names_a_unit_that_was_never_seen(
    browse, gm, player, campaign, battle, gericht
):
    give(browse(player), battle, gericht, to("A-2"), attack(gericht, "e1"))
    desk(browse(gm), battle)
    rule(browse(gm), battle, "end/")
    page = reverse("campaigns:rolls", args=[campaign.pk, campaign.party.seal])
    mine, theirs = (browse(user).get(page).text for user in (player, gm))
    assert ("Gericht, attack" in mine, "Lurker" in mine, "Lurker" in theirs) == (True, False, True)


def test_an_entry_of_the_bestiary_opens_to_players_when_they_meet_it(
    browse, gm, player, campaign, chapter, gericht
):
    def readable():
        pages = (
            reverse("battles:bestiary", args=[campaign.pk]),
            f"{reverse('battles:forecast')}?campaign={campaign.pk}",
        )
        return ["Ur-Lugal" in browse(player).get(page).text for page in pages]

    own_foe(campaign)
    battle = begin(gm, campaign, gericht, text="Fog: 1\n@ . . . .\nEnemy A-5: Ur-Lugal, hold")
    assert readable() == [False, False]
    rule(browse(gm), battle, "overrule/?kind=position", unit=state_of(battle).units[1].id, tile="A-2")
    assert readable() == [True, True]
    rule(browse(gm), battle, "steps/1/rewind/")
    assert readable() == [False, False]
