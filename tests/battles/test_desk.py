import pytest
from django.urls import reverse

from akkad.rules.battle.orders import Action, Command
from campaigns.battles.models import Battle
from tests.battles.war import attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.company import fresh, press


@pytest.fixture
def battle(gm, campaign, chapter, gericht, alicia):
    return begin(gm, campaign, alicia, gericht)


@pytest.fixture
def master(browse, gm):
    return browse(gm)


def tile_of(battle, unit):
    return str(state_of(battle).unit(unit).tile)


def test_a_battle_starts_from_a_ready_map_with_those_chosen(master, campaign, chapter, gericht, alicia):
    page = reverse("battles:start", args=[campaign.pk]) + "?map=ford"
    chosen = {f"tile-{gericht.uid}": "G-2", f"tile-{alicia.uid}": "out"}
    assert [press(master, page, **chosen).status_code for _ in range(2)] == [200, 409]
    assert tile_of(Battle.objects.get(), gericht.uid) == "G-2"
    assert (fresh(gericht).engaged, fresh(alicia).engaged) == (True, False)


@pytest.mark.parametrize(("tile", "cause"), [("A-1", "not a deployment tile"), ("out", "at least one")])
def test_a_bad_deployment_starts_nothing(master, campaign, chapter, gericht, tile, cause):
    response = press(master, reverse("battles:start", args=[campaign.pk]), **{f"tile-{gericht.uid}": tile})
    assert (cause in response.text, Battle.objects.exists(), fresh(gericht).engaged) == (True, False, False)


def test_a_battle_needs_an_open_chapter(master, campaign, gericht):
    response = press(master, reverse("battles:start", args=[campaign.pk]), **{f"tile-{gericht.uid}": ""})
    assert response.text == "A battle belongs to a chapter. Open one first."


def test_a_phase_resolves_once_however_often_it_is_sent(master, battle, gericht):
    give(master, battle, gericht, to("B-3"))
    pulse = fresh(battle).pulse
    answers = [press(master, url(battle, "desk/"), pulse=pulse, do="phase").status_code for _ in range(2)]
    assert (answers, state_of(battle).phase, tile_of(battle, gericht.uid)) == (
        [302, 409],
        "Opposition",
        "B-3",
    )


def test_the_gm_reorders_and_resolves_one_by_one(master, battle, gericht, alicia):
    give(master, battle, alicia, to("A-2"))
    give(master, battle, gericht, to("A-1"))
    desk(master, battle, f"earlier {gericht.uid}")
    assert [order.unit for order in battle.orders.all()] == [gericht.uid, alicia.uid]
    assert "nothing is spent" in desk(master, battle, f"resolve {gericht.uid}").text
    for sheet in (alicia, gericht):
        desk(master, battle, f"resolve {sheet.uid}")
    assert (tile_of(battle, gericht.uid), state_of(battle).phase) == ("A-1", "Company")


def test_a_fallback_is_taken_when_the_order_has_become_impossible(master, battle, gericht, alicia):
    give(master, battle, alicia, to("A-2"))
    give(master, battle, gericht, to("A-1"), fallback=(to("C-1"),))
    give(master, battle, alicia)
    desk(master, battle)
    assert tile_of(battle, gericht.uid) == "C-1"


def test_the_opposition_gets_suggestions_and_the_gms_edit_outlasts_a_new_one(master, battle):
    desk(master, battle)
    suggested = battle.orders.get(unit="e2")
    assert suggested.sentence.startswith("Bandit B moves")
    order = '{"unit": "e2", "actions": [{"command": "move", "picks": ["C-12"]}]}'
    press(master, url(battle, "units/e2/order/"), order=order, round=1, replaces=suggested.version)
    desk(master, battle, "suggest")
    desk(master, battle)
    assert (tile_of(battle, "e2"), state_of(battle).round) == ("C-12", 2)


def test_a_rewind_brings_back_the_orders_and_the_same_dice(master, battle, alicia):
    give(master, battle, alicia, to("A-3"), attack(alicia, "e1"), prose="For Gir!")
    desk(master, battle)
    first, rolls = battle.steps.get(number=2), battle.campaign.party.rolls.count()
    desk(master, battle)
    rule(master, battle, "steps/1/rewind/")
    assert state_of(battle) == battle.steps.get(number=1).state
    assert "For Gir!" in master.get(url(battle)).text
    desk(master, battle)
    again = battle.steps.get(number=5)
    assert (again.state, again.events, rolls > 0) == (first.state, first.events, True)
    assert "<s>Step 2</s>" in master.get(url(battle, "steps/")).text


def test_a_rewind_can_itself_be_taken_back(master, battle, alicia):
    give(master, battle, alicia, to("A-3"))
    desk(master, battle)
    for step in (1, 2):
        rule(master, battle, f"steps/{step}/rewind/")
    assert (tile_of(battle, alicia.uid), state_of(battle).phase) == ("A-3", "Opposition")


def test_a_changed_roll_counts_when_the_step_is_resolved_again(master, battle, gericht):
    load_dice(battle, gericht.uid)
    give(master, battle, gericht, to("B-3"), attack(gericht, "e1", 1))
    desk(master, battle)
    purpose = f"round 1/{gericht.uid}/attack/strike 1/hit"
    assert "Gericht, attack, strike 1, hit: 1" in master.get(url(battle, "steps/2/roll/")).text
    rule(master, battle, "steps/2/roll/", purpose=purpose, result=100, reason="The sun in her eyes.")
    desk(master, battle)
    dice = {die.purpose: die.result for event in battle.steps.latest("number").events for die in event.dice}
    assert (dice[purpose], state_of(battle).unit("e1").fighter.vit) == (100, 24)
    assert "Reason: The sun in her eyes." in master.get(url(battle, "latest/")).text


@pytest.mark.parametrize(
    ("kind", "fields", "holds"),
    [
        ("position", {"unit": "e1", "tile": "c 5"}, lambda state: str(state.unit("e1").tile) == "C-5"),
        ("vit", {"unit": "e1", "vit": "3"}, lambda state: state.unit("e1").fighter.vit == 3),
        ("status", {"unit": "e1", "change": "+Poisoned"}, lambda s: s.unit("e1").fighter.under("poison")),
        ("turn", {"unit": "e1", "change": "done"}, lambda state: state.unit("e1").done),
        ("stance", {"unit": "e1", "stance": "charge"}, lambda state: state.unit("e1").stance == "charge"),
        (
            "enemy",
            {"enemy": "archer", "tile": "C-9", "side": "Opposition", "stance": "hold"},
            lambda state: state.units[-1].kind == "Archer",
        ),
        ("terrain", {"tile": "c2 to C-4", "terrain": "forest"}, lambda s: s.ground.rows[2] == ".fff........"),
        (
            "map",
            {"text": "Fog: 2\n. . . .\n. . . ."},
            lambda state: (state.fog, state.ground.width) == (2, 4),
        ),
    ],
)
def test_each_override_takes_effect_and_needs_a_reason(master, battle, kind, fields, holds):
    page = f"overrule/?kind={kind}"
    assert master.get(url(battle, page)).status_code == 200
    assert "Reason" in rule(master, battle, page, **fields, reason=" ").text
    assert not holds(state_of(battle))
    rule(master, battle, page, **fields)
    assert holds(state_of(battle))
    assert "Reason: So be it." in master.get(url(battle, "latest/")).text
    assert rule(master, battle, page, **fields, head=1).status_code == 409


def test_another_turn_does_not_repeat_the_last_order(master, battle, alicia):
    give(master, battle, alicia, to("A-2"), Action(Command.WAIT))
    desk(master, battle, f"resolve {alicia.uid}")
    rule(master, battle, "overrule/?kind=turn", unit=alicia.uid, change="again")
    assert master.get(url(battle)).context["orders"] == []
    assert give(master, battle, alicia, to("C-2")).status_code == 200


def test_a_deadline_shows_until_the_phase_is_resolved(master, browse, player, battle):
    press(master, url(battle, "deadline/"), count="2", unit="days")
    assert "Orders are due" in browse(player).get(url(battle)).text
    desk(master, battle)
    assert fresh(battle).deadline is None


def test_the_latest_step_is_taken_back_from_its_own_page_and_then_the_one_before(master, battle):
    def take_back():
        page = master.get(url(battle, f"steps/{fresh(battle).head}/"))
        rule(master, battle, f"steps/{page.context['rewind_to']}/rewind/")
        return state_of(battle).round, state_of(battle).phase

    for _ in range(3):
        desk(master, battle)
    assert [take_back() for _ in range(3)] == [(2, "Company"), (1, "Opposition"), (1, "Company")]
    assert "Nothing has happened yet" in master.get(url(battle, f"steps/{fresh(battle).head}/")).text
