import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import options, preview, question, sentence
from akkad.rules.battle.teamwork import outlook
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, act, attack, cast, go, who

SWORD = "Bronze Short Sword*"


def test_an_order_is_worded_for_the_forum():
    battle = Field("A . . . 1", A=who("Flame")).battle
    order = Order("A", (go("A-3"), attack("1")), fallback=(go("A-2"),))
    assert sentence(battle, BOOK, order) == (
        "Hero A moves two tiles to A-3 and attacks Foe 1 with Flame. "
        "Failing that, Hero A moves one tile to A-2 and waits."
    )
    assert sentence(battle, BOOK, Order("A", (go("A-1"),))) == "Hero A waits."


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Order("Z"), "not in this battle"),
        (Order("1"), "not the phase"),
        (Order("A", (attack(),)), "not finished. Attack whom?"),
        (Order("A", (attack("B"),)), "Hero B is out of reach, or cannot be picked"),
        (Order("A", (attack("1", piece="9"),)), "no longer carried"),
        (Order("A", (attack("1"), attack("1"))), "already given"),
        (Order("A", (attack("1"), go("B-1"))), "cannot move after"),
        (Order("A", (cast("B"),)), "not cast with Assist"),
        (Order("A", (act("item", piece="1"),)), "not an item"),
        (Order("A", (act("move", "yonder"),)), "is not a tile"),
        (Order("A", (act("move", "A-1"),) * 17), "at most 16"),
        (Order("A", fallback=(go("A-2"),)), "The fallback is not possible. A-2 is taken"),
    ],
)
def test_an_order_that_is_not_possible_says_why(order, reason):
    with pytest.raises(Refusal, match=reason):
        sentence(Field("A 1 / . B", A=who(SWORD)).battle, BOOK, order)


def test_options_give_a_reason_for_whatever_cannot_be_done():
    battle = Field("A . . 1", A=who(SWORD, "Flame", "Vulnerary (1)", "Silver Lance")).battle
    reasons = {option.label: option.reason for option in options(battle, BOOK, Order("A", (go("A-2"),)))}
    assert reasons == {
        "Attack with Bronze Short Sword": "No foe is in range of Bronze Short Sword.",
        "Attack with Flame": None,
        "Attack with Silver Lance": "Silver Lance needs Polearms at rank A, so it cannot be equipped.",
        "Use Vulnerary (1)": "Hero A is unhurt.",
        "Wait": None,
        "Move": None,
        "Equip Flame": None,
        "Equip Silver Lance": "Silver Lance needs Polearms at rank A, so it cannot be equipped.",
        "Put away Bronze Short Sword": None,
        "Trade": "No comrade is adjacent.",
    }


def test_questions_lead_to_a_whole_order():
    battle, order, asked = Field("B A .", A=who("Warp", SRT=2)).battle, Order("A", (cast(),)), []
    while next_question := question(battle, BOOK, order):
        [choice] = next_question.choices
        asked.append((next_question.prompt, choice.label))
        order = order.picking(choice.value)
    assert asked == [("Warp whom?", "Hero B"), ("To where?", "A-3")]
    assert sentence(battle, BOOK, order) == "Hero A warps Hero B to A-3."


def test_the_forecast_counts_the_tile_moved_to_and_warns_of_death():
    battle = Field("A f 1", A=who(SWORD, vit=3), foe1=who(SWORD)).battle
    shown = preview(battle, BOOK, Order("A", (go("A-2"), attack("1"))))
    assert (shown.bouts[0].forecast.attacker.odds.hit, shown.death) == (83, pytest.approx(0.73))
    assert shown.warning == "This can be fatal: a 73% chance of falling."


def test_teammates_are_warned_of_one_tile_and_of_one_target():
    battle = Field("A . 1 . C / B . . . .", A=who(SWORD), C=who(SWORD)).battle
    orders = [
        Order("A", (go("A-2"), attack("1"))),
        Order("B", (go("A-2"),)),
        Order("C", (go("A-4"), attack("1"))),
    ]
    assert outlook(battle, BOOK, orders).clashes == {
        "B": ["A-2 is taken by Hero A. Change the order, or add a fallback."],
        "C": ["Hero A attacks Foe 1 first, and may fell it. Add a fallback."],
    }


def test_an_order_can_be_planned_on_a_tile_that_a_teammate_will_leave():
    expected = outlook(Field("A B .").battle, BOOK, [Order("B", (go("A-3"),))]).battle
    assert sentence(expected, BOOK, Order("A", (go("A-2"),))) == "Hero A moves one tile to A-2 and waits."


def test_an_order_whose_target_has_fallen_goes_back_or_falls_back_or_waits():
    def field():
        return Field("A 1 . B 2", A=who(SWORD), B=who(SWORD), foe1=who(vit=1)).do("A", attack("1"))

    late = (go("A-3"), attack("1"))
    with pytest.raises(Refusal):
        field().do("B", *late)
    assert field().do("B", *late, fallback=(attack("2"),))["2"].vit == 26
    waited = field().next_phase(orders=[Order("B", late)])
    assert (waited.at("B"), waited.carried("B")) == ("A-4", [("Bronze Short Sword", 25)])
    assert "Hero B's order is no longer possible" in waited.told


def test_a_unit_has_one_turn_a_phase():
    with pytest.raises(Refusal, match="already acted"):
        Field("A").do("A").do("A")
