import re
from io import BytesIO

import pytest
from PIL import Image

from akkad.rules.battle.orders import Order
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.export import battle_data
from campaigns.battles.play.pictures import picture_of
from campaigns.battles.play.reports import phase_post
from sheets.forum.dialects import Dialect
from sheets.forum.escaping import GUARD
from tests.battles.gate import ESCAPE, GATE, LILIT, SEIZE, TALK, recruit, win
from tests.battles.war import attack, begin, desk, give, rule, state_of, to, url
from tests.company import fresh, press, seat


@pytest.fixture
def master(browse, gm):
    return browse(gm)


@pytest.fixture
def battle(gm, campaign, chapter, alicia, gericht):
    return begin(gm, campaign, alicia, gericht, text=GATE)


def all_read_by(client, battle):
    pages = ["", "latest/", "steps/", f"units/{LILIT}/", *(f"steps/{n}/" for n in range(1, 4))]
    return "".join(client.get(url(battle, page)).text for page in pages)


def test_objectives_show_on_the_map_in_the_picture_and_as_a_checklist(browse, player, master, battle):
    page = browse(player).get(url(battle)).text
    assert all(
        part in page for part in ('data-region="seize"', "will talk", "3 rounds left", "Bonuses: 0 of 2")
    )
    assert re.search(r'class="narration">(<[^>]+>)*The salt wind', page)
    # Three rows of 48 pixels, the margins, and one row of the key.
    assert Image.open(BytesIO(picture_of(battle.steps.get()))).height == 3 * 48 + 60 + 32
    for _ in range(2):
        desk(master, battle)
    assert "2 rounds left" in browse(player).get(url(battle)).text


def test_only_the_gm_reads_an_event_before_it_fires(browse, player, master, battle):
    rule(master, battle, "events/", event=2, do="cancel")
    seen = all_read_by(browse(player), battle)
    assert [word for word in ("owe me", "horn", "Relief", "Rider", "swings", "cancels") if word in seen] == []
    events = master.get(url(battle, "events/")).text
    assert "You still owe me" in events.partition("Past events")[0]
    assert "Sound the horn" in events.partition("Past events")[2]


def test_an_event_fired_by_hand_fires_once_and_rewinds_with_its_step(browse, player, master, battle):
    assert [rule(master, battle, "events/", event=2, do="fire").status_code for _ in range(2)] == [200, 409]
    assert all(word in all_read_by(browse(player), battle) for word in ("Sound the horn!", "Rider"))
    rule(master, battle, "steps/1/rewind/")
    assert "horn" not in all_read_by(browse(player), battle)
    assert rule(master, battle, "events/", event=99, do="fire").status_code == 409
    assert rule(master, battle, "events/", event=2, do="fire").status_code == 200


def test_the_gm_speaks_at_any_moment_but_not_through_fog(
    browse, gm, player, master, campaign, chapter, alicia
):
    battle = begin(gm, campaign, alicia, text=GATE.replace("Village", "Fog: 3\nVillage"))
    boss = state_of(battle).named("Ur-Zababa").id
    press(master, url(battle, "speak/"), words="Thunder <b>rolls</b>.")
    before = browse(player).get(url(battle)).context["vantage"].pulse
    press(master, url(battle, "speak/"), speaker=boss, words="They suspect nothing.")
    page = browse(player).get(url(battle))
    assert re.search(r'class="narration">(<[^>]+>)*Thunder &lt;b&gt;rolls', page.text)
    assert ("suspect" in all_read_by(browse(player), battle), page.context["vantage"].pulse) == (
        False,
        before,
    )
    assert "They suspect nothing." in master.get(url(battle)).text
    assert press(master, url(battle, "speak/"), words="a" * 2001).status_code == 409


@pytest.mark.parametrize(
    ("dialect", "speech", "narration"),
    [
        (Dialect.GUILD, "[b]Lilit:[/b]", "[i]The salt wind has not let up since Gir.[/i]"),
        (Dialect.XENFORO, "[B]Lilit:[/B]", "[I]The salt wind has not let up since Gir.[/I]"),
        (Dialect.PHPBB, "[b]Lilit:[/b]", "[i]The salt wind has not let up since Gir.[/i]"),
        (Dialect.DISCORD, "**Lilit:**", "*The salt wind has not let up since Gir.*"),
        (Dialect.PLAIN, "Lilit: “You still owe me", "\nThe salt wind has not let up since Gir.\n"),
    ],
)
def test_the_post_sets_speech_and_narration_apart(master, battle, alicia, dialect, speech, narration):
    recruit(master, battle, alicia)
    post = "".join(phase_post(list(battle.steps.order_by("number")), BOOK, "Gate", "http://a.org/m", dialect))
    plain = post.replace(GUARD, "").replace("[noparse]", "").replace("[/noparse]", "")
    plain = plain.replace("[PLAIN]", "").replace("[/PLAIN]", "").replace("\\", "")
    assert (speech in plain, narration in plain, "3 rounds left" in plain) == (True, True, True)
    assert ("[b]horse" in post, "@everyone" in post) == (dialect in (Dialect.GUILD, Dialect.PHPBB), False)


def test_play_stops_in_mid_phase_and_the_orders_that_remain_stay_posted(
    browse, player, campaign, master, battle, alicia, gericht
):
    give(master, battle, gericht, to("B-4"), SEIZE)
    give(master, battle, alicia, to("A-2"), prose="She hangs back.")
    desk(master, battle)
    data = battle_data(seat(player, campaign))
    assert (data["outcome"], data["phase"]) == ("victory", "Company")
    assert [each["prose"] for each in data["orders"]] == ["She hangs back."]
    seize = {"role": "win", "state": "met", "tiles": ["B-4"]}
    assert data["objectives"][0].items() >= seize.items()
    assert "Play has stopped" in browse(player).get(url(battle)).text
    assert "Play has stopped for a victory" in master.get("/battles/errands/").text
    assert [desk(master, battle).status_code, give(master, battle, alicia, to("A-3")).status_code] == [
        409,
        409,
    ]
    rule(master, battle, "play-on/")
    desk(master, battle)
    assert (str(state_of(battle).unit(alicia.uid).tile), state_of(battle).phase) == ("A-2", "Opposition")
    assert battle_data(seat(player, campaign))["outcome"] is None


def test_a_rewind_takes_the_stop_back_with_its_order_waiting(master, battle, gericht):
    win(master, battle, gericht)
    rule(master, battle, "steps/1/rewind/")
    page = master.get(url(battle))
    assert (page.context["result"], [each.unit for each in page.context["vantage"].orders]) == (
        None,
        [gericht.uid],
    )


def test_a_tap_on_one_who_will_talk_is_a_talk_and_not_an_attack(browse, teammate, battle, alicia):
    page = browse(teammate).get(url(battle, f"units/{alicia.uid}/"), {"tap": "A-4"})
    assert page.context["planner"].draft.order.actions == (to("A-3"), TALK)
    assert "Tap Lilit to talk." in browse(teammate).get(url(battle, f"units/{alicia.uid}/")).text


def test_a_fallback_may_be_a_talk(master, battle, alicia, gericht):
    give(master, battle, alicia, to("B-4"), SEIZE, fallback=(to("A-3"), TALK))
    rule(master, battle, "overrule/?kind=position", unit=gericht.uid, tile="B-4")
    desk(master, battle)
    assert state_of(battle).unit(LILIT).side == "Company"


def test_the_gm_can_send_a_foe_fleeing(master, battle):
    assert "Say where" in rule(master, battle, "overrule/?kind=stance", unit=LILIT, stance="flee").text
    rule(master, battle, "overrule/?kind=stance", unit=LILIT, stance="flee", tile="a6")
    for _ in range(2):
        desk(master, battle)
    assert state_of(battle).unit(LILIT).presence == "left"
    assert fresh(battle).running


def test_every_page_opens_before_and_after_an_escape(browse, gm, teammate, master, campaign, chapter, alicia):
    battle, hers = begin(gm, campaign, alicia, text=GATE.replace("seize B-4", "escape A-2")), browse(teammate)
    planner = url(battle, f"units/{alicia.uid}/")
    assert "choose Escape" in hers.get(planner, {"tap": "A-2"}).text
    assert "for good" in hers.get(f"{planner}?{Draft(Order(alicia.uid, (to('A-2'), ESCAPE))).query}").text
    give(hers, battle, alicia, to("A-2"), ESCAPE)
    assert "escapes at A-2" in hers.get(url(battle)).text
    desk(master, battle)
    assert "Alicia has escaped." in hers.get(planner).text
    for page in (
        "end/",
        "end/?outcome=lost",
        "steps/2/",
        "overrule/?kind=stance",
        "overrule/?kind=character",
    ):
        assert master.get(url(battle, page)).status_code == 200


def test_a_scenarios_pages_stay_within_twelve_queries(
    browse, player, master, battle, alicia, django_assert_max_num_queries
):
    recruit(master, battle, alicia)
    rule(master, battle, "events/", event=2, do="cancel")
    for client, page in ((master, ""), (master, "end/"), (master, "events/"), (browse(player), "")):
        with django_assert_max_num_queries(12):
            assert client.get(url(battle, page)).status_code == 200


def test_objectives_typed_into_a_running_battles_map_are_refused(master, battle):
    text = "\n".join([". " * 12] * 3) + "\nWin: rout"
    assert "Take out the objectives" in rule(master, battle, "overrule/?kind=map", text=text).text


def test_the_latest_four_lines_stay_under_the_map(
    browse, gm, player, master, campaign, chapter, alicia, gericht, django_assert_max_num_queries
):
    battle = begin(gm, campaign, alicia, gericht, text=GATE.replace("Village", "Fog: 3\nVillage"))
    for words in ("One.", "Two.", "Three."):
        press(master, url(battle, "speak/"), words=words)
    recruit(master, battle, alicia)
    press(master, url(battle, "speak/"), speaker=state_of(battle).named("Ur-Zababa").id, words="Hush.")
    give(master, battle, gericht, to("B-2"))
    for client, lines in ((master, "Two Thr You Hus"), (browse(player), "One Two Thr You")):
        with django_assert_max_num_queries(12):
            page = client.get(url(battle))
        assert [event.fact.words[:3] for event in page.context["dialogue"]] == lines.split()


def test_an_attack_that_sets_off_an_event_is_told_once(
    browse, gm, player, master, campaign, chapter, gericht
):
    battle = begin(gm, campaign, gericht, text=GATE.replace("Enemy A-12", "Enemy A-2"))
    give(master, battle, gericht, attack(gericht, state_of(battle).named("Ur-Zababa").id, 1))
    desk(master, battle)
    for client in (master, browse(player)):
        [report] = client.get(url(battle, "latest/")).context["reports"]
        items = [item for _, turns in report.steps for turn in turns for item in turn.items]
        told = [line.event for item in items for line in getattr(item, "lines", [item])]
        kinds = [event.kind for event in told if event.text.startswith(("Gericht attacks", "Ur-Zababa says"))]
        assert kinds == ["speech", "strike"]
