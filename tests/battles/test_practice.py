import re
from base64 import b64encode
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin
from uuid import uuid4

import pytest
from django.utils import timezone

from akkad.background.queue import run_due
from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.orders import Order
from akkad.rules.battle.playtest import play
from akkad.rules.rulebook import BOOK
from campaigns.battles.maps.library import add_map
from campaigns.battles.models import Battle, Practice
from campaigns.battles.play.drafting import Draft
from campaigns.battles.practice.bouts import first_fight, ready_band
from campaigns.notices.models import Notice
from campaigns.portable.personal import delete_account, own_data
from sheets.models import Party, Roll, Sheet
from sheets.pictures import set_picture
from tests.battles.foes import own_foe
from tests.battles.playtests import DOOM
from tests.battles.war import state_of, to, url
from tests.characters import ALICIA
from tests.company import draft, fresh, once, press
from tests.test_every_url import is_turned_away, routes


@pytest.fixture
def client(browse, player):
    return browse(player)


def practise(client, at="/practice/", **fields):
    answer = press(client, at, **{"who": "swordsman", "map": "first", "companions": 1} | fields)
    assert answer.status_code == 200, answer.text
    return Battle.objects.latest("pk")


def order(client, battle, unit, *actions):
    given = {"order": Draft(Order(unit, actions)).text, "round": state_of(battle).round}
    return press(client, url(battle, f"units/{unit}/order/"), **given)


def steer(client, battle, do, **fields):
    return press(client, url(battle, "practice/"), **{"do": do, "pulse": fresh(battle).public_pulse} | fields)


def turn_of(battle):
    return state_of(battle).round, state_of(battle).phase


def test_an_order_resolves_at_once_and_then_everyone_else_plays(client):
    battle = practise(client)
    assert order(client, battle, "c1", to("A-2"))["HX-Redirect"] == url(battle, "replay/?after=1")
    assert (str(state_of(battle).unit("c1").tile), turn_of(battle)) == ("A-2", (2, "Company"))
    assert list(battle.steps.order_by("number").values_list("phase", flat=True))[-2:] == [
        "Company",
        "Opposition",
    ]
    assert order(client, battle, "c2").status_code == 403


def test_by_hand_the_foes_wait_for_the_last_companion(client):
    battle = practise(client, by_hand="on")
    order(client, battle, "c2")
    assert turn_of(battle) == (1, "Company")
    order(client, battle, "c1")
    assert turn_of(battle) == (2, "Company")


def test_each_move_can_be_taken_back_and_played_differently(client):
    battle = practise(client)
    opening = state_of(battle)
    order(client, battle, "c1", to("A-2"))
    second = state_of(battle)
    steer(client, battle, "wait")
    steer(client, battle, "back")
    assert state_of(battle) == second
    steer(client, battle, "back")
    assert (state_of(battle), battle.orders.filter(resolved_in=None).count()) == (opening, 0)
    assert "no move to take back" in steer(client, battle, "back").text
    order(client, battle, "c1", to("B-1"))
    assert str(state_of(battle).unit("c1").tile) == "B-1"


def test_a_second_tap_or_an_old_tab_plays_no_second_round(client):
    battle = practise(client)
    answers = [steer(client, battle, "wait", pulse=battle.public_pulse).status_code for _ in range(2)]
    assert (answers, turn_of(battle)) == ([200, 409], (2, "Company"))


def test_starting_again_gives_the_opening_at_the_same_address_with_new_dice(client):
    battle = practise(client)
    opening = state_of(battle)
    steer(client, battle, "stand in")
    steer(client, battle, "again")
    again = Practice.objects.get().battle
    assert (url(again), again.head, state_of(again)) == (url(battle), 1, opening)
    assert again.uid != battle.uid


def test_a_character_wins_a_practice_and_nothing_real_changes(client, player, campaign, gericht):
    before = list(Sheet.objects.values()), Roll.objects.count(), Notice.objects.count(), own_data(player)
    battle = practise(client, who=gericht.pk, companions=4, level=5)
    while not state_of(battle).verdict:
        steer(client, battle, "stand in")
    assert state_of(battle).verdict.outcome == "won"
    assert "This practice is over" in steer(client, battle, "wait").text
    assert before == (
        list(Sheet.objects.values()),
        Roll.objects.count(),
        Notice.objects.count(),
        own_data(player),
    )


def test_its_pages_say_that_it_is_a_practice_and_speak_of_no_gm(client):
    battle = practise(client, companions=4, level=5)
    steer(client, battle, "wait")
    steer(client, battle, "back")
    assert "You take your move back." in client.get(url(battle, "latest/")).text
    while not state_of(battle).verdict:
        steer(client, battle, "stand in")
    told = [event.text for step in battle.steps.all() for event in step.events]
    assert "The battle is won." in told
    assert [text for text in told if "GM" in text] == []
    assert "Practice: A first fight" in client.get(url(battle)).text


def test_the_page_opens_with_what_its_reader_came_for(client):
    def headings(query=""):
        return re.findall(r'<h2 id="([\w-]+)"', client.get(f"/practice/{query}").text)

    assert headings() == ["new-here", "set-up", "under-way"]
    practise(client)
    assert headings() == ["under-way", "set-up", "new-here"]
    assert headings("?map=gate") == ["set-up", "new-here", "under-way"]


def test_a_character_keeps_its_sprite(client, gericht):
    set_picture(gericht, "sprite", b"my sprite")
    assert b64encode(b"my sprite").decode() in client.get(url(practise(client, who=gericht.pk))).text


def test_a_draft_fights_over_budget_but_not_with_unknown_gear(client, player):
    strong = draft(player, ALICIA, stats={"MGT": 20})
    assert state_of(practise(client, who=strong.pk)).unit(strong.uid).name == "Alicia"
    strong.state["gear"][0]["name"] = "Moon Sword"
    strong.save()
    answer = press(client, "/practice/", who=strong.pk, map="ford", companions=0)
    assert "Alicia cannot fight yet. There is no gear called “Moon Sword”" in answer.text


def test_anothers_sheet_and_too_many_companions_are_refused(client, alicia):
    assert "no longer on offer" in press(client, "/practice/", who=alicia.pk, map="ford", companions=0).text
    assert (
        "room for 6 characters, not 12"
        in press(client, "/practice/", who="rider", map="first", companions=11).text
    )
    assert not Practice.objects.exists()


def test_a_gm_rehearses_their_own_map_and_may_play_on_after_a_fall(browse, gm, campaign, alicia):
    foe, client = own_foe(campaign), browse(gm)
    text = DOOM.replace("Win:", f"Enemy B-3: {foe.enemy.name}, hold\nWin:")
    at = f"/campaigns/{campaign.pk}/maps/{add_map(campaign.pk, uuid4(), read_plan(text)).pk}/rehearse/"
    assert "Rehearse it by hand" in client.get(at).text
    battle = practise(client, at, who="company", companions=0, level=1)
    assert {unit.name for unit in state_of(battle).units} == {"Alicia", "Ur-Zababa", foe.enemy.name}
    steer(client, battle, "wait")
    assert state_of(battle).verdict.outcome == "lost"
    assert (fresh(alicia).status, fresh(alicia).engaged, campaign.battles.count()) == ("active", False, 0)
    assert client.get(battle.practice.setup).status_code == 200


def test_it_shows_in_no_list_of_campaigns(client, player):
    practise(client)
    for page in ("/", "/build/", "/forecast/", "/battles/errands/", "/api/v1/campaigns"):
        assert not re.search(r"campaigns?[/=]\d|A first fight|\"Practice\"", client.get(page).text), page
    assert not player.memberships.exists()


def test_nobody_else_sees_it_and_its_party_has_only_the_battles_pages(browse, client, stranger):
    battle, other = practise(client), browse(stranger)
    values = {"pk": battle.campaign_id, "battle": 1, "unit": "c1"}
    for name, path, _ in routes():
        if path.startswith("campaigns/<int:pk>"):
            address = "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values.get(found[1], 1)), path)
            who = other if "<int:battle>" in path else client
            if (answer := who.get(address, headers={"HX-Request": "true"})).status_code == 405:
                answer = press(who, address)
            assert is_turned_away(answer), name
    assert browse().get(f"/battles/pictures/{battle.steps.get().token}.png").status_code == 404


def test_no_link_on_its_pages_is_dead(client, django_assert_max_num_queries):
    battle = practise(client)
    steer(client, battle, "stand in")
    with django_assert_max_num_queries(12):
        assert "Undo my move" in client.get(url(battle)).text
    seen, waiting = {url(battle)}, [url(battle)]
    while waiting:
        page = client.get(at := waiting.pop(), follow=True)
        assert page.status_code == 200, at
        found = (
            re.findall(r'(?:<a [^>]*href|hx-get)="([^"?#]+)', page.text) if at.startswith(url(battle)) else []
        )
        links = {urljoin(at, unescape(link)) for link in found if not link.startswith("/api/")} - seen
        seen, waiting = seen | links, [*waiting, *links]
    assert url(battle, "units/c1/") in seen


def test_a_sixth_takes_the_place_of_the_oldest_and_says_so(client):
    first = practise(client, who="rider")
    for _ in range(4):
        practise(client)
    assert "clears away the oldest, “Practice: A first fight, with Rider" in client.get("/practice/").text
    assert "has made room for this one" in client.get(url(practise(client))).text
    assert (Party.objects.count(), client.get(url(first)).status_code) == (5, 404)


def test_the_same_form_sent_twice_starts_one(client):
    form = once()
    assert len({client.post("/practice/first/", form)["Location"] for _ in range(2)}) == 1
    assert Practice.objects.count() == 1


def test_it_clears_itself_away_a_week_after_its_last_move(client, time_machine):
    battle, begun = practise(client), timezone.now()
    time_machine.move_to(begun + timedelta(days=3))
    steer(client, battle, "wait")
    for days, left in ((8, 1), (11, 0)):
        time_machine.move_to(begun + timedelta(days=days))
        run_due()
        assert Party.objects.count() == left


def test_it_goes_when_it_is_cleared_away_or_its_account_is_deleted(client, player):
    steer(client, practise(client), "leave")
    assert not Party.objects.exists()
    practise(client)
    delete_account(player)
    assert not Party.objects.exists()


@pytest.mark.parametrize(
    ("leader", "names"),
    [
        ("mystic", ["Mystic", "Swordsman", "Rider", "Theurg"]),
        ("archer", ["Archer", "Swordsman", "Rider", "Mystic"]),
        (None, ["Swordsman", "Rider", "Mystic"]),
    ],
)
def test_a_band_has_its_leader_first_and_only_once(leader, names):
    band = ready_band(leader, 3, 1, BOOK)
    assert [(each.id, each.name) for each in band] == list(zip(["c1", "c2", "c3", "c4"], names, strict=False))
    pieces = [piece.id for each in band for piece in each.character.gear]
    assert len(set(pieces)) == len(pieces)


def test_the_first_fight_is_short_and_gentle():
    bout = first_fight("")
    opening = begin(bout.plan, BOOK, bout.company, bout.enemies).battle
    assert [each.name for each in bout.company] == ["Swordsman", "Mystic", "Theurg", "Archer"]
    runs = [play(opening, BOOK, seed) for seed in range(10)]
    assert all(run.ending == "won" and 2 <= run.round <= 3 and not run.falls for run in runs)
