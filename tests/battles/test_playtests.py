from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.db import IntegrityError

from akkad.background.models import Heartbeat
from akkad.background.queue import LONG, QUICK, due
from akkad.hosting.restoring import forget_the_moment
from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.playtest import play
from campaigns.battles.maps.library import add_map
from campaigns.battles.models import Map, Playtest, PlaytestStep
from campaigns.battles.playtests import running
from campaigns.battles.playtests.report import Report, percent
from campaigns.portable.packing import pack
from campaigns.portable.unpacking import unpack
from sheets.models import Act, Roll, Sheet
from tests.battles.playtests import DOOM, SKIRMISH, ask_for, finish
from tests.battles.war import begin, rule, state_of
from tests.company import fresh, once, press

READY = {"with": "ready", "size": 2, "level": 1}


@pytest.fixture
def client(browse, gm):
    return browse(gm)


@pytest.fixture
def lane(campaign):
    return add_map(campaign.pk, uuid4(), read_plan(SKIRMISH))


def address(row):
    return f"/campaigns/{row.campaign_id}/playtests/?map={row.pk}"


def tried(client, url, **fields):
    assert (answer := press(client, url, **fields)).status_code == 200, answer.text
    return finish()


def test_a_hopeless_map_is_told_with_its_killer_its_graves_and_its_idle_event(
    client, campaign, alicia, django_assert_max_num_queries
):
    den = add_map(campaign.pk, uuid4(), read_plan(DOOM))
    before = (
        Act.objects.count(),
        Roll.objects.count(),
        list(Sheet.objects.values()),
        list(Map.objects.values()),
    )
    playtest = tried(client, address(den), character=alicia.uid)
    with django_assert_max_num_queries(12):
        page = client.get(playtest.get_absolute_url()).text
    for told in (
        "The company never won",
        "With Alicia",
        "Ur-Zababa, from A-3",
        "<li>When B-5 is visited</li>",
    ):
        assert told in page
    assert "Real players differ" in page
    assert '<g class="heat"><rect' in page
    assert (playtest.findings.runs, playtest.findings.anyone_fell) == (3, 1)
    assert before == (
        Act.objects.count(),
        Roll.objects.count(),
        list(Sheet.objects.values()),
        list(Map.objects.values()),
    )


def test_it_asks_for_200_runs_on_the_long_queue_and_once_for_two_taps(client, lane):
    form = once(**READY)
    assert len({client.post(address(lane), form)["Location"] for _ in range(2)}) == 1
    assert (Playtest.objects.get().runs, due(LONG).count(), due(QUICK).count()) == (200, 1, 0)


def test_a_second_tab_is_told_that_one_is_running(client, lane):
    press(client, address(lane), **READY)
    assert "A playtest of The lane is still running" in press(client, address(lane), **READY).text
    with pytest.raises(IntegrityError):
        Playtest.objects.create(campaign_id=lane.campaign_id, running=True)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({}, "Tick at least one character"),
        ({"character": "nobody"}, "no longer in play"),
        (READY | {"size": 3}, "has room for 2 characters, not 3"),
        (READY | {"level": "ten"}, "not a whole number"),
        (READY | {"shift": "−21"}, "-20 or more"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(client, lane, fields, told):
    answer = press(client, address(lane), **fields)
    assert (answer.status_code, told in answer.text, Playtest.objects.exists()) == (409, True, False)


def test_the_page_says_when_no_worker_runs_and_moves_on_once_it_is_done(client, gm, campaign):
    url, poll = ask_for(gm, campaign).get_absolute_url(), {"HX-Request": "true", "HX-Target": "progress"}
    assert "No worker is running" in client.get(url).text
    Heartbeat.objects.create(worker="one", at=Playtest.objects.get().created)
    assert "waiting for its turn" in client.get(url, headers=poll).text
    finish(runs=1)
    assert client.get(url, headers=poll)["HX-Redirect"] == url


def test_a_cancelled_playtest_frees_the_campaign_and_its_worker_writes_nothing(client, lane):
    press(client, address(lane), **READY)
    Playtest.objects.update(runs=2)
    trial = running.take_up(Playtest.objects.get().pk)
    press(client, f"{trial.playtest.get_absolute_url()}cancel/")
    trial.play()
    assert "It was cancelled" in client.get(trial.playtest.get_absolute_url()).text
    assert not PlaytestStep.objects.exists()
    assert tried(client, address(lane), **READY).findings


def test_a_worker_gives_up_within_a_second_of_a_cancel(client, gm, campaign, time_machine):
    trial = running.take_up(ask_for(gm, campaign).pk)
    press(client, f"{trial.playtest.get_absolute_url()}cancel/")
    time_machine.move_to(trial.playtest.created + timedelta(seconds=5))
    with pytest.raises(running.Unwanted):
        trial.play()
    assert trial.tally.runs == 0


def test_a_killed_workers_playtest_is_begun_again_but_not_for_ever(client, lane):
    press(client, address(lane), **READY)
    running.take_up(Playtest.objects.get().pk)
    assert finish().findings.runs == 3
    press(client, address(lane), **READY)
    for _ in range(3):
        running.take_up(Playtest.objects.latest("pk").pk)
    assert "The worker stopped 3 times" in client.get(finish().get_absolute_url()).text


def test_at_the_limit_of_work_it_shows_what_it_has_or_says_that_it_has_nothing(client, lane):
    press(client, address(lane), **READY)
    running.take_up(Playtest.objects.get().pk, limit=timedelta()).play()
    assert "Not one run ended in 5 minutes" in Playtest.objects.get().note
    press(client, address(lane), **READY)
    trial = running.take_up(Playtest.objects.get().pk, limit=timedelta())
    trial.tally.add(play(trial.playtest.start, trial.book, 0))
    trial.play()
    page = client.get(trial.playtest.get_absolute_url()).text
    assert "1 run," in page
    assert "stopped at the limit of 5 minutes" in page


def test_a_restored_backup_leaves_none_running(client, gm, campaign):
    playtest = ask_for(gm, campaign)
    forget_the_moment()
    assert not finish().findings
    assert "has not been taken up" in client.get(playtest.get_absolute_url()).text


def test_a_campaigns_file_carries_results_and_runs_but_no_running_playtest(client, gm, campaign, lane):
    original = tried(client, address(lane), **READY)
    ask_for(gm, campaign)
    pack(campaign.pk, file := BytesIO())
    file.seek(0)
    done, stopped = unpack(gm, uuid4(), file).playtests.order_by("pk")
    assert (done.findings, done.map.plan, stopped.running) == (original.findings, lane.plan, False)
    assert client.get(f"{done.get_absolute_url()}watch/worst/?from=1").json()["beats"]


def test_the_worst_run_is_watched_piece_by_piece_to_its_end(client, campaign):
    playtest = tried(client, address(add_map(campaign.pk, uuid4(), read_plan(DOOM))), **READY)
    url, kinds = f"{playtest.get_absolute_url()}watch/worst/", []
    assert "The worst run" in client.get(url).text
    following = f"{url}?from=1"
    while following:
        piece = client.get(following).json()
        kinds, following = kinds + [beat["kind"] for beat in piece["beats"]], piece["following"]
    assert kinds.count("fall") == 2
    assert client.get(f"{url}?from=299").status_code == 404


def test_a_shift_is_compared_with_the_last_playtest_and_kept_undoably(client, lane):
    tried(client, address(lane), **READY)
    playtest = tried(client, address(lane), **READY, shift="+2")
    url = playtest.get_absolute_url()
    assert playtest.start.unit("e1").fighter.character.level == 5
    assert "Against the last playtest" in client.get(url).text
    assert fresh(lane).plan == lane.plan
    press(client, f"{url}keep/")
    assert "has these levels now" in press(client, f"{url}keep/").text
    assert fresh(lane).plan.placements[0].level == 5
    assert 'value="+2"' not in client.get(url).text
    press(client, lane.get_absolute_url(), step="undo", version=fresh(lane).version)
    assert fresh(lane).plan == lane.plan


def test_a_shift_is_not_kept_over_an_edit_made_meanwhile(client, lane):
    url = tried(client, address(lane), **READY, shift=-1).get_absolute_url()
    press(client, lane.get_absolute_url(), tool="lake", tiles="B-3")
    assert "has been edited since" in press(client, f"{url}keep/").text
    assert fresh(lane).plan.placements[0].level == 3


def test_a_map_that_is_edited_and_discarded_meanwhile_is_played_as_it_was_and_says_so(client, lane):
    assert "edited since" not in client.get(tried(client, address(lane), **READY).get_absolute_url()).text
    press(client, address(lane), **READY)
    press(client, lane.get_absolute_url(), tool="lake", tiles="B-3")
    press(client, f"{lane.get_absolute_url()}discard/")
    page = client.get(finish().get_absolute_url()).text
    assert "The map has been edited since this playtest." in page
    assert "This map is discarded" in page
    first, second = Playtest.objects.all()
    assert first.findings == second.findings


def test_one_loss_in_ten_is_not_called_nearly_always_winning(client, lane):
    findings = tried(client, address(lane), **READY).findings
    assert "usually wins" in Report(replace(findings, won=0.9)).headline
    assert "nearly always wins" in Report(replace(findings, won=0.98)).headline
    assert "won every time" in Report(replace(findings, won=1)).headline


def test_a_ready_maps_shift_is_kept_in_a_copy(client, campaign):
    press(client, f"/campaigns/{campaign.pk}/playtests/?map=ford", **READY, shift=3)
    press(client, f"{finish(runs=1).get_absolute_url()}keep/")
    plan = campaign.maps.get().plan
    assert plan.name == "The ford of Diyala"
    assert min(each.level for each in plan.placements) >= 4


def test_a_battle_is_playtested_as_it_stands_and_a_kept_shift_can_be_rewound(
    client, gm, campaign, chapter, alicia
):
    battle = begin(gm, campaign, alicia, text=SKIRMISH)
    rule(client, battle, "overrule/?kind=vit", unit=alicia.uid, vit=5)
    url = f"/campaigns/{campaign.pk}/playtests/?battle={battle.number}"
    assert "Playtest from here" in client.get(url).text
    playtest = tried(client, url, shift=-2)
    assert (playtest.start.unit(alicia.uid).fighter.vit, fresh(battle).head, Roll.objects.count()) == (
        5,
        2,
        0,
    )
    press(client, keep := f"{playtest.get_absolute_url()}keep/")
    assert state_of(battle).unit("e1").fighter.character.level == 1
    assert "has moved on" in press(client, keep).text
    rule(client, battle, "steps/2/rewind/")
    assert state_of(battle).unit("e1").fighter.character.level == 3


def test_a_campaign_keeps_thirty_playtests_and_the_runs_of_five(client, lane):
    first = tried(client, address(lane), **READY)
    Playtest.objects.bulk_create(
        Playtest(campaign_id=lane.campaign_id, packed_findings=b"x") for _ in range(4)
    )
    tried(client, address(lane), **READY)
    assert "latest 5 playtests" in client.get(first.get_absolute_url()).text
    Playtest.objects.bulk_create(
        Playtest(campaign_id=lane.campaign_id, packed_findings=b"x") for _ in range(24)
    )
    tried(client, address(lane), **READY)
    assert (Playtest.objects.count(), Playtest.objects.filter(pk=first.pk).exists()) == (30, False)


def test_a_share_is_never_rounded_to_none_or_all():
    assert [percent(share) for share in (0, 0.005, 0.5, 0.995, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
