from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from akkad.background.queue import run_due
from campaigns.battles.models import StandingOrder
from campaigns.battles.pace.rounds import round_report
from campaigns.portable.unpacking import unpack
from sheets.forum.dialects import Dialect
from tests.battles.pace.tempo import ALL_BY_ITSELF, QUIET
from tests.battles.war import desk, give, load_dice, rule, state_of, to, url
from tests.company import fresh, press, seat

NEAR = QUIET.replace("B-16", "B-5")


def stand(war, client, sheet, policy):
    return war.arrange(client, "standing-orders", **{f"sheet-{sheet.pk}": policy})


def post_of(battle):
    return round_report(fresh(battle), 1).post("", Dialect.PLAIN)[0]


def test_a_character_with_no_order_fights_by_its_standing_order_and_the_report_says_so(war):
    battle, gericht = war.begin(NEAR), war.sheets[1]
    stand(war, war.player, gericht, "fight")
    load_dice(battle, gericht.uid)
    desk(war.gm, battle)
    assert "Gericht acts on a standing order: fight. Gericht attacks Bandit" in post_of(battle)
    rule(war.gm, battle, "steps/1/rewind/")
    give(war.player, battle, gericht)
    desk(war.gm, battle)
    assert "Gericht" not in post_of(battle)


def test_a_follower_goes_where_its_leader_was_ordered(war):
    battle, (alicia, gericht) = war.begin(), war.sheets
    stand(war, war.player, gericht, f"follow {alicia.pk}")
    give(war.teammate, battle, alicia, to("A-5"))
    desk(war.gm, battle)
    state = state_of(battle)
    assert state.unit(gericht.uid).tile in state.unit(alicia.uid).tile.within(2)
    assert "standing order: follow Alicia." in war.player.get(url(battle, "rounds/1/")).text


def test_at_a_deadline_those_who_chose_nothing_are_said_to_wait(war):
    battle = war.begin(at_deadline="on")
    war.wait(hours=48)
    assert "By standing order: Alicia stays, Gericht stays." in post_of(battle)


def test_nobody_sets_anothers_standing_order_or_absence_but_a_gm(war, player):
    gericht, theirs = war.sheets[1], {"member": seat(player, war.campaign).pk, "until": "2027-04-01"}
    assert "not yours to order" in stand(war, war.teammate, gericht, "fight").text
    assert war.arrange(war.teammate, "away", **theirs).status_code == 403
    assert (StandingOrder.objects.exists(), seat(player, war.campaign).is_away) == (False, False)
    stand(war, war.gm, gericht, "evade")
    war.arrange(war.gm, "away", **theirs)
    assert (StandingOrder.objects.get().policy, seat(player, war.campaign).is_away) == ("evade", True)


@pytest.mark.parametrize(
    ("until", "message"),
    [("", "Choose the last day"), ("3/4/27", "Write the date as"), ("2027-03-21", "between today and")],
)
def test_an_absence_needs_a_plain_day_that_is_to_come(war, until, message):
    assert message in war.arrange(war.player, "away", until=until).text


def test_a_deputy_is_asked_and_orders_under_their_own_name_until_the_absence_ends(war, teammate):
    battle, gericht = war.begin(), war.sheets[1]
    assert give(war.teammate, battle, gericht).status_code == 403
    war.arrange(war.player, "away", until="2027-03-23", deputy=seat(teammate, war.campaign).pk)
    assert (war.told("player", "order"), "Gericht's order" in war.told("teammate", "order")[-1]) == ([], True)
    give(war.teammate, battle, gericht, to("B-2"))
    for _ in range(2):
        desk(war.gm, battle)
    assert f"<b>{teammate}:</b> Gericht moves" in war.player.get(url(battle, "rounds/1/")).text
    assert (war.told("player", "order"), len(war.told("teammate", "order"))) == ([], 2)
    [order] = war.teammate.get(reverse("portable:own_data")).json()["orders"]
    assert order["by_name"] == str(teammate)
    war.wait(hours=36)
    assert give(war.teammate, battle, gericht).status_code == 403


def test_nobody_waits_for_an_absentee_but_a_company_that_is_all_away_keeps_to_the_deadline(war):
    battle = war.begin(**ALL_BY_ITSELF)
    give(war.teammate, battle, war.sheets[0])
    war.arrange(war.player, "away", until="2027-04-01")
    run_due()
    assert war.turn == (2, "Company")
    war.arrange(war.teammate, "away", until="2027-04-01")
    war.wait(hours=47)
    assert (war.turn, war.told("player", "order", "deadline")) == ((2, "Company"), [])


def test_the_gm_hears_when_no_more_orders_will_come_and_unhears_it_when_someone_is_back(war):
    battle = war.begin()
    war.arrange(war.player, "away", until="2027-04-01")
    assert war.told("gm", "all_in") == []
    war.arrange(war.teammate, "away", until="2027-04-01")
    assert war.told("gm", "all_in") == [
        "Everyone is away, so no orders will come for round 1 of The tin road."
    ]
    war.arrange(war.teammate, "away", back="1")
    assert war.told("gm", "all_in") == []
    give(war.teammate, battle, war.sheets[0])
    assert war.told("gm", "all_in") == ["All orders are in for round 1 of The tin road."]
    desk(war.gm, battle)
    assert war.told("gm", "all_in") == []


def test_a_visit_is_written_at_most_hourly_and_shown_to_the_gm_alone(war, player):
    page, client = reverse("battles:pace", args=[war.campaign.pk]), war.player
    client.get(page)
    war.wait(minutes=59)
    with CaptureQueriesContext(connection) as queries:
        assert "Last seen" not in client.get(page).text
    assert [query for query in queries if 'UPDATE "sheets_member"' in query["sql"]] == []
    war.wait(minutes=2)
    client.get(page, headers={"HX-Request": "true"})
    assert seat(player, war.campaign).last_seen == timezone.now() - timedelta(minutes=61)
    client.get(page)
    assert seat(player, war.campaign).last_seen == timezone.now()
    assert "Last seen" in war.gm.get(page).text


def test_a_campaigns_file_carries_its_pace_but_resolves_nothing(war, browse, stranger):
    battle, (alicia, gericht) = war.begin(**ALL_BY_ITSELF), war.sheets
    stand(war, war.player, gericht, f"follow {alicia.pk}")
    press(war.gm, url(battle, "rounds/1/narration/"), text="Dust rises.")
    file = war.gm.get(reverse("portable:download", args=[war.campaign.pk])).getvalue()
    copy = unpack(stranger, uuid4(), BytesIO(file))
    war.wait(days=9)
    there, order = copy.battles.get(), StandingOrder.objects.get(sheet__party=copy.pk)
    assert (there.head, there.narrations.get().text, copy.rhythm.hours) == (1, "Dust rises.", 48)
    assert (order.leader.party_id, order.leader.uid) == (copy.pk, alicia.uid)
    assert "Play waits for you." in browse(stranger).get(url(there)).text


def test_a_users_own_data_has_their_absence_and_standing_orders(war, teammate):
    stand(war, war.player, war.sheets[1], "heal")
    war.arrange(war.player, "away", until="1 Apr 2027", deputy=seat(teammate, war.campaign).pk)
    data = war.player.get(reverse("portable:own_data")).json()
    [place], [order] = data["campaigns"], data["standing_orders"]
    assert (place["away_until"], place["deputy__user__username"]) == (
        "2027-04-01T23:59:59+00:00",
        str(teammate),
    )
    assert order["policy"] == "heal"


def test_the_orders_box_says_who_is_away_and_who_or_what_acts_for_them(war, teammate):
    battle = war.begin()
    stand(war, war.player, war.sheets[1], "evade")
    assert "Away</span>" not in war.gm.get(url(battle)).text
    war.arrange(war.player, "away", until="2027-04-01", deputy=seat(teammate, war.campaign).pk)
    assert f"Away</span> Gericht: {teammate} gives the order." in war.teammate.get(url(battle)).text
    war.arrange(war.teammate, "away", until="2027-04-01")
    page = war.gm.get(url(battle)).text
    assert "Away</span> Gericht: the standing order is keep out of reach." in page
    assert "Away</span> Alicia: the standing order is wait." in page


def test_home_lists_the_orders_that_a_deputy_owes(war, teammate):
    errands = reverse("battles:errands")
    war.begin()
    assert f'hx-get="{errands}" hx-trigger="load"' in war.teammate.get("/").text
    assert "Gericht" not in war.teammate.get(errands).text
    war.arrange(war.player, "away", until="2027-04-01", deputy=seat(teammate, war.campaign).pk)
    assert "Gericht&#x27;s order is wanted" in war.teammate.get(errands).text


@pytest.mark.parametrize(
    ("ticked", "when"),
    [
        (["when_all_in"], "when all orders are in"),
        (["at_deadline"], "at the deadline"),
        (["when_all_in", "at_deadline"], "when all orders are in, or at the deadline"),
    ],
)
def test_the_battle_says_when_its_phase_resolves_itself(war, ticked, when):
    battle = war.begin(**dict.fromkeys(ticked, "on"))
    assert f"The phase resolves itself {when}." in war.player.get(url(battle)).text


def test_when_an_absence_runs_out_its_player_is_asked_and_the_deputy_no_longer(war, teammate):
    war.begin()
    war.arrange(war.player, "away", until="2027-03-22", deputy=seat(teammate, war.campaign).pk)
    war.wait(hours=12)
    assert war.told("player", "order") == ["Gericht's order for round 1 of The tin road is wanted."]
    assert war.told("teammate", "order", "deputy") == [
        "Alicia's order for round 1 of The tin road is wanted."
    ]


def test_the_gm_unhears_that_everyone_is_away_when_an_absence_runs_out_but_not_if_it_was_lengthened(war):
    war.begin()
    for client, until in ((war.teammate, "04-01"), (war.player, "03-22"), (war.player, "03-23")):
        war.arrange(client, "away", until=f"2027-{until}")
    war.wait(hours=12)
    assert (len(war.told("gm", "all_in")), war.told("player", "order")) == (1, [])
    war.wait(hours=24)
    assert (war.told("gm", "all_in"), len(war.told("player", "order"))) == ([], 1)


def test_a_deputy_hears_of_it_between_battles_until_the_player_is_back(war, player, teammate):
    war.arrange(war.player, "away", until="2027-04-01", deputy=seat(teammate, war.campaign).pk)
    assert war.told("teammate", "deputy") == [
        f"{player} is away until the end of 01 Apr 2027, and you are their deputy."
    ]
    war.arrange(war.player, "away", back="1")
    assert war.told("teammate", "deputy") == []


def test_a_deputys_warning_says_whom_they_stand_in_for(war, player, teammate):
    war.begin(at_deadline="on")
    war.arrange(war.player, "away", until="2027-04-01", deputy=seat(teammate, war.campaign).pk)
    war.wait(hours=24)
    own, theirs = war.told("teammate", "deadline")
    assert (own.endswith("UTC."), theirs.endswith(f"UTC. You stand in for {player}.")) == (True, True)


def test_a_deputy_who_is_away_too_is_shown_as_such(war, teammate):
    war.arrange(war.player, "away", until="2027-04-01", deputy=seat(teammate, war.campaign).pk)
    war.arrange(war.teammate, "away", until="2027-04-01")
    page = war.player.get(reverse("battles:pace", args=[war.campaign.pk])).text
    assert f"Deputy: {teammate}, who is away too" in page
    assert f">{teammate} (away)</option>" in page


@pytest.mark.parametrize(
    ("away", "why"),
    [(["player"], ", with 1 order missing"), (["player", "teammate"], ". Whoever has no order is away")],
)
def test_an_absentees_order_is_not_counted_as_missing_at_the_deadline(war, away, why):
    war.begin(hours=48)
    for who in away:
        war.arrange(getattr(war, who), "away", until="2027-04-01")
    war.wait(hours=48)
    assert war.told("gm", "all_in")[-1] == f"The deadline has passed in The tin road{why}."


def test_an_absence_ends_at_midnight_by_the_device_of_one_who_has_chosen_no_zone(war, player):
    war.arrange(war.player, "away", until="2027-04-01", device_zone="America/Los_Angeles")
    assert seat(player, war.campaign).away_until.isoformat() == "2027-04-02T06:59:59+00:00"  # PDT is UTC-7
    assert 'value="2027-04-01"' in war.player.get(reverse("battles:pace", args=[war.campaign.pk])).text
