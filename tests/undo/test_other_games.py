import pytest

from tests.battles.test_field import BANDIT, Table
from tests.company import fresh
from tests.systems.pages.tables import set_table
from tests.undo.conftest import Log


@pytest.fixture
def game(browse, gm, player, teammate):
    def begin(system):
        table = set_table(system, browse, gm, player, teammate)
        return table, Log(table.gm, table.campaign)

    return begin


def entry(table, answer):
    assert answer.status_code in (200, 302), answer.text
    return table.last


def test_kidou_loses_the_level_and_keeps_the_later_exp_and_wounds(game):
    table, log = game("kidou")
    first = entry(table, table.award(xp="80", hp="-8"))
    table.award(xp="50", hp="-5")
    [(_, lines)] = log.page(first).context["previews"]
    assert {"Level: 2 → 1", "EXP: 30 → 50", "Level points to spend: 2 → 0"} <= set(lines)
    log.undo(first)
    assert [table.state[name] for name in ("level", "xp", "wounds")] == [1, 50, 5]


def test_points_that_a_level_gave_are_in_its_way(game):
    table, log = game("kidou")
    level = entry(table, table.award(xp="100"))
    spent = entry(table, table.change(table.player, "raise-stat", stat="Mind", points="2"))
    table.award(xp="10")
    assert log.in_the_way(level) == {spent: "Rukia would have spent 2 level points too many."}


def test_a_fall_is_in_the_way_of_the_wounds_that_led_to_it(game):
    table, log = game("kidou")
    hurt, felled = (entry(table, table.award(hp="-20")) for _ in range(2))
    assert list(log.in_the_way(hurt)) == [felled]


def test_a_stat_that_is_set_twice_is_undone_from_the_last(game):
    table, log = game("roll-under")
    first, second = (entry(table, table.change(table.gm, "set-stat", stat="Body", score=n)) for n in (7, 9))
    other = entry(table, table.change(table.gm, "set-stat", stat="Mind", score=1))
    assert (list(log.in_the_way(first)), log.in_the_way(other)) == ([second], {})
    log.undo(first, second)
    assert (table.state["stats"]["Body"], table.state["stats"]["Mind"]) == (4, 1)


def test_a_roll_that_is_undone_under_a_later_one_meets_its_own_dice_again(game):
    table, log = game("roll-under")
    first, _ = (entry(table, table.roll("free", sides="1000")) for _ in range(2))
    log.undo(first)
    again, third = (entry(table, table.roll("free", sides="1000")) for _ in range(2))
    assert (again.rolls == first.rolls, third.rolls == first.rolls) == (True, False)
    assert table.campaign.party.rolls.count() == 3


def test_highrealm_owes_gains_for_the_levels_that_are_left_and_keeps_later_training(game):
    """Level 1 takes 10 XP, level 2 takes 20 and level 3 takes 30."""
    table, log = game("highrealm")
    first = entry(table, table.award(xp="25"))
    table.award(xp="40")
    trained, _ = (
        entry(table, table.change(table.player, "train-class", name="Knight", points=1)) for _ in "12"
    )
    log.undo(first, trained)
    assert [table.state[name] for name in ("level", "xp", "gains_owed")] == [3, 10, 2]
    assert table.state["classes"] == [{"name": "Knight", "points": 2}]


def test_a_fight_without_a_map_is_undone_under_the_fights_of_others(
    browse, gm, chapter, gericht, alicia, the_log
):
    table = Table(browse(gm), chapter)
    table.bring(how_many=2)
    for fight in (1, 2):
        table.load_dice(fight, {})
    table.attack(alicia.uid, BANDIT)
    alicias = table.last
    table.attack(gericht.uid, "enemy-2", distance=2)
    wounded, gerichts = table.vits["Bandit B"], fresh(gericht).snapshot
    the_log.undo(alicias)
    assert (table.vits["Bandit A"], table.vits["Bandit B"]) == (24, wounded)
    assert (fresh(alicia).snapshot, fresh(gericht).snapshot) == (alicia.snapshot, gerichts)


def test_a_luck_roll_is_in_the_way_of_the_victory_that_earned_it(game):
    table, log = game("roll-under")
    won, rolled = entry(table, table.award(victories="1")), entry(table, table.roll("luck"))
    assert log.in_the_way(won) == {rolled: "Rukia would have used 1 luck roll too many."}


@pytest.mark.parametrize(
    ("pool", "amounts", "trouble"),
    [
        ("hp", (-5, 3), "3 HP over the maximum"),
        ("mana", (-10, 6, -5), "3 mana short"),  # 12 − 10 − 5
    ],
)
def test_a_pool_says_how_far_out_it_would_be(game, pool, amounts, trouble):
    table, log = game("roll-under")
    *_, earlier, later = (entry(table, table.award(**{pool: amount})) for amount in amounts)
    assert log.in_the_way(earlier) == {later: f"Rukia would be {trouble}."}


def test_one_point_too_many_and_a_later_turn_are_worded_plainly(game):
    table, log = game("kidou")
    level = entry(table, table.award(xp="100"))
    spent = entry(table, table.change(table.player, "raise-stat", stat="Mind", points="1"))
    assert log.in_the_way(level) == {spent: "Rukia would have spent 1 level point too many."}
    dodged, passed = (entry(table, table.roll(key)) for key in ("dodge", "pass-turns"))
    assert log.in_the_way(dodged) == {passed: "It sets Rukia's dodge for the turn."}
