import pytest
from django_tasks_db.models import DBTaskResult

from akkad.background.queue import run_due
from akkad.hosting.restoring import forget_the_moment
from campaigns.battles.models import Rhythm
from campaigns.battles.pace import clock
from tests.battles.pace.tempo import ALL_BY_ITSELF, QUIET
from tests.battles.war import attack, desk, give, load_dice, rule, to, url
from tests.company import fresh, press

ROUND_1, ROUND_2 = (1, "Company"), (2, "Company")
AT_ARMS_LENGTH = QUIET.replace("B-16: Bandit, hold", "B-3: Bandit, charge")


def order_all(war):
    alicia, gericht = war.sheets
    give(war.teammate, war.battle, alicia)
    give(war.player, war.battle, gericht)


def test_each_company_phase_gets_the_rhythms_deadline_and_nothing_resolves_unasked(war):
    battle = war.begin(hours=48)
    assert war.hours_left == 48
    war.wait(hours=49)
    assert war.turn == ROUND_1
    assert war.told("gm", "all_in") == ["The deadline has passed in The tin road, with 2 orders missing."]
    desk(war.gm, battle)
    assert (war.hours_left, war.told("gm", "all_in")) == (None, [])
    desk(war.gm, battle)
    assert war.hours_left == 48


def test_set_days_are_in_their_zone_and_a_new_rhythm_moves_the_deadline(war):
    war.begin(hours=48)
    war.set_rhythm(kind="days", days=["4", "1"], at="8 pm", zone="Europe/Berlin")
    assert war.hours_left == 24 + 7
    assert "on Tuesdays and Fridays at 20:00, Berlin time" in war.player.get(url(war.battle)).text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hours": ""}, "Say how many hours"),
        ({"hours": "0"}, "Enter 1 or more"),
        ({"kind": "days", "at": "20:00", "zone": "UTC"}, "Tick at least one day"),
        ({"kind": "days", "days": "1", "at": "25:00", "zone": "UTC"}, "Write the time as 20:00"),
        ({"kind": "days", "days": "1", "at": "20:00"}, "Choose the time zone"),
    ],
)
def test_half_a_rhythm_is_refused_with_its_cause(war, fields, message):
    assert (message in war.set_rhythm(**fields).text, Rhythm.objects.exists()) == (True, False)


def test_those_who_owe_an_order_are_warned_once_in_their_own_zone(war, player):
    player.time_zone = "Asia/Tokyo"
    player.save()
    war.begin(hours=48)
    give(war.teammate, war.battle, war.sheets[0])
    war.wait(hours=23)
    assert war.told("player", "deadline") == []
    war.wait(hours=1)
    assert war.told("player", "deadline") == [
        "The deadline is near. "
        "Gericht's order for round 1 of The tin road is due Wednesday 24 Mar, 21:00 JST."
    ]
    assert war.told("teammate", "deadline") == []
    press(war.gm, url(war.battle, "deadline/"), clear="1")
    assert war.told("player", "deadline") == []


def test_a_deadline_set_by_hand_warns_and_stands_in_for_the_rhythms(war):
    war.begin(at_deadline="on")
    press(war.gm, url(war.battle, "deadline/"), count=3, unit="days")
    war.wait(hours=49)
    assert (war.turn, len(war.told("player", "deadline"))) == (ROUND_1, 1)
    war.wait(hours=23)
    assert war.turn == (1, "Opposition")
    assert war.told("gm", "all_in") == ["The Opposition phase of The tin road waits for you."]


def test_a_nudge_reaches_those_who_owe_and_no_more_than_hourly(war, gm):
    war.begin()
    give(war.teammate, war.battle, war.sheets[0])
    war.tap("nudge")
    assert war.told("player", "order") == [
        f"{gm} nudges you. Gericht's order for round 1 of The tin road is wanted."
    ]
    assert (war.told("teammate", "order"), "within the last hour" in war.tap("nudge").text) == ([], True)


def test_the_last_order_plays_the_round_and_no_more(war):
    war.begin(**ALL_BY_ITSELF)
    give(war.teammate, war.battle, war.sheets[0])
    war.wait(hours=1)
    assert war.turn == ROUND_1
    give(war.player, war.battle, war.sheets[1])
    run_due()
    assert (war.turn, war.hours_left, war.told("gm", "all_in")) == (ROUND_2, 48, [])


def test_an_order_withdrawn_before_the_worker_comes_holds_the_phase(war):
    war.begin(**ALL_BY_ITSELF)
    order_all(war)
    press(war.player, url(war.battle, f"units/{war.sheets[1].uid}/order/"), withdraw="1")
    pulse = fresh(war.battle).pulse
    run_due()
    assert (war.turn, fresh(war.battle).pulse) == (ROUND_1, pulse)


def test_a_worker_that_was_down_for_a_month_plays_one_round(war):
    war.begin(**ALL_BY_ITSELF)
    war.wait(days=30)
    assert (war.turn, war.hours_left, war.told("player", "deadline")) == (ROUND_2, 48, [])


def test_every_task_run_twice_resolves_once(war):
    battle = war.begin(**ALL_BY_ITSELF)
    order_all(war)
    for row in DBTaskResult.objects.filter(task_path__startswith=clock.__name__):
        row.task_result.task.enqueue(*row.task_result.args)
    war.wait(hours=48)
    assert (war.turn, fresh(battle).head) == (ROUND_2, 3)


def test_a_gm_who_resolves_first_leaves_the_worker_nothing(war):
    battle = war.begin(when_all_in="on", at_deadline="on")
    order_all(war)
    desk(war.gm, battle)
    war.wait(hours=48)
    assert (war.turn, fresh(battle).head) == ((1, "Opposition"), 2)


def test_a_pause_holds_everything_and_carrying_on_gives_a_whole_phase(war):
    war.begin(**ALL_BY_ITSELF)
    war.tap("pause")
    war.wait(days=9)
    assert (war.turn, war.hours_left, war.told("player", "deadline")) == (ROUND_1, None, [])
    war.tap("carry on")
    war.wait(hours=47)
    assert (war.turn, war.hours_left) == (ROUND_1, 1)


def test_a_rewind_waits_for_the_gm_and_then_replays_one_round_only(war):
    battle = war.begin(**ALL_BY_ITSELF)
    for _ in range(2):
        order_all(war)
        run_due()
    rule(war.gm, battle, "steps/1/rewind/")
    give(war.player, battle, war.sheets[1], to("B-2"))
    war.wait(days=9)
    assert (war.turn, "The battle was rewound." in war.gm.get(url(battle)).text) == (ROUND_1, True)
    war.tap("carry on")
    run_due()
    assert war.turn == ROUND_2


def test_it_stops_when_a_character_falls(war):
    battle, (alicia, gericht) = war.begin(AT_ARMS_LENGTH, **ALL_BY_ITSELF), war.sheets
    for sheet in (alicia, gericht):
        rule(war.gm, battle, "overrule/?kind=vit", unit=sheet.uid, vit=1)
    load_dice(battle, "e1")
    war.wait(hours=48)
    war.wait(days=9)
    assert (war.turn, war.hours_left) == (ROUND_2, None)
    assert war.told("gm", "all_in") == ["Play waits for you in The tin road. A character has fallen."]


@pytest.mark.parametrize("objective", ["", "Win: rout\n"])
def test_it_stops_when_the_battle_is_decided(war, objective):
    battle, gericht = war.begin(AT_ARMS_LENGTH + objective, **ALL_BY_ITSELF), war.sheets[1]
    rule(war.gm, battle, "overrule/?kind=vit", unit="e1", vit=1)
    load_dice(battle, gericht.uid)
    give(war.player, battle, gericht, attack(gericht, "e1", 1))
    war.wait(hours=48)
    head = fresh(battle).head
    war.wait(days=9)
    assert (fresh(battle).head, war.hours_left) == (head, None)
    assert len(war.told("gm", "all_in", "objective")) == 1


def test_it_stops_once_nobody_has_ordered_for_three_rounds(war):
    war.begin(**ALL_BY_ITSELF)
    for _ in range(5):
        war.wait(hours=48)
    assert (war.turn, "for three rounds" in war.told("gm", "all_in")[0]) == ((3, "Opposition"), True)


def test_a_restored_backup_waits_for_the_gm_who_starts_a_new_deadline(war):
    war.begin(**ALL_BY_ITSELF)
    forget_the_moment()
    war.wait(days=9)
    give(war.player, war.battle, war.sheets[1])
    run_due()
    assert (war.turn, war.told("teammate", "deadline")) == (ROUND_1, [])
    war.tap("carry on")
    run_due()
    assert (war.turn, war.hours_left) == (ROUND_1, 48)


def test_a_battle_that_is_taken_up_again_waits_for_the_gm(war):
    battle = war.begin(**ALL_BY_ITSELF)
    rule(war.gm, battle, "end/", abandon="1")
    press(war.gm, url(battle, "resume/"))
    order_all(war)
    war.wait(days=9)
    assert war.turn == ROUND_1
