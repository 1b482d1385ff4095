"""The Scenario tab, and what the other tabs do to a map that has a scenario."""

from dataclasses import replace

import pytest
from django.urls import reverse

from akkad.rules.battle.map_text import read_plan, write_plan
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.scenario.checks import lines_of
from akkad.rules.battle.scenario.vocabulary import FORMS, Do, Objective, Trigger
from akkad.rules.battle.tiles import read_tile as at
from akkad.rules.rulebook import BOOK
from campaigns.battles.bestiary.naming import christen
from campaigns.battles.maps.scenario.forms import LineForm
from campaigns.battles.maps.scenario.kinds import MENUS
from campaigns.battles.maps.survey import Survey
from sheets.merging import untouched
from tests.battles.foes import own_foe
from tests.battles.maps import SALT_GATE, salt_gate
from tests.company import fresh, once, press

BARE = SALT_GATE[: SALT_GATE.index("Win:")]
SIZE = {"name": "Gate", "height": 3, "width": 8, "rows_at": "bottom", "columns_at": "right", "version": 1}
# What is typed into the form, and the same as map text.
LINES = {
    "objective": [
        ({"kind": "win-rout"}, "Win: rout"),
        ({"kind": "win-defeat", "names": ["Lilit", "Ur-Zababa"]}, "Win: defeat Lilit and Ur-Zababa"),
        ({"kind": "win-seize", "tiles": "b8; a 1"}, "Win: seize B-8, A-1"),
        ({"kind": "win-survive", "rounds": "5", "number": "a slip elsewhere"}, "Win: survive 5 rounds"),
        ({"kind": "win-escape", "tiles": "A1 to C1", "least": "2"}, "Win: escape A-1 to C-1, at least 2"),
        ({"kind": "lose-loses-unit", "name": "Nanna"}, "Lose: Nanna falls"),
        ({"kind": "lose-round-ends", "number": "8"}, "Lose: round 8 ends"),
        ({"kind": "lose-foes-reach", "tiles": "A-1"}, "Lose: foes reach A-1"),
        ({"kind": "bonus-visit", "tiles": "A-3", "xp": "20 XP"}, "Bonus: visit A-3, 20 XP"),
        ({"kind": "bonus-lives", "name": "Lilit", "gear": ["antitoxin"]}, "Bonus: Lilit lives, Antitoxin"),
        ({"kind": "bonus-by-round", "number": "4", "aurums": "1,200"}, "Bonus: by round 4, 1200 AU"),
    ],
    "event": [
        ({"kind": "starts"}, "battle starts"),
        ({"kind": "won"}, "battle is won"),
        ({"kind": "lost"}, "battle is lost"),
        ({"kind": "round-starts", "number": "3"}, "round 3 starts"),
        ({"kind": "enters", "who": "a foe", "tiles": "A-2"}, "a foe enters A-2"),
        ({"kind": "talks", "who": "anyone", "name": "Lilit"}, "anyone talks to Lilit"),
        ({"kind": "fought", "name": "Lilit"}, "Lilit is first fought"),
        ({"kind": "below-half", "name": "Lilit"}, "Lilit is below half"),
        ({"kind": "falls", "name": "Nanna"}, "Nanna falls"),
        ({"kind": "visited", "tiles": "A-3"}, "A-3 is visited"),
        ({"kind": "opened", "tiles": "B-7"}, "B-7 is opened"),
    ],
    "action": [
        ({"kind": "say", "name": "Lilit", "text": "One,\r\n\r\n<two>"}, "Lilit says: One, <two>"),
        ({"kind": "narrate", "text": "Wind."}, "Narrate: Wind."),
        ({"kind": "arrive", "group": "Relief"}, "Group Relief arrives"),
        ({"kind": "join", "units": "unit:Lilit", "side": "Temple"}, "Lilit joins Temple"),
        ({"kind": "leave", "units": "group:Relief"}, "Group Relief leaves"),
        ({"kind": "take", "units": "unit:Lilit", "stance": "raid", "tiles": "A-1"}, "Lilit takes raid"),
        ({"kind": "take", "units": "unit:Lilit", "stance": "flee", "tiles": "A-1"}, "Lilit takes flee A-1"),
        (
            {"kind": "take", "units": "unit:Lilit", "stance": "follow", "leader": "Nanna"},
            "Lilit takes follow Nanna",
        ),
        ({"kind": "become", "tiles": "B-5", "terrain": "river"}, "B-5 becomes river"),
        ({"kind": "fog", "sight": "2"}, "Fog: 2"),
        ({"kind": "fog"}, "Fog: off"),
        ({"kind": "give", "aurums": "5", "xp": "9"}, "Give: 5 AU"),
        ({"kind": "win-seize", "tiles": "A-1"}, "Win: seize A-1"),
    ],
}


class Desk:
    """A GM with one map open."""

    def __init__(self, client, row):
        self.client, self.row = client, row

    def url(self, page):
        return reverse(f"battles:{page}", args=[self.row.campaign_id, self.row.pk])

    def send(self, page, **fields):
        return press(self.client, self.url(page), **fields)

    def write(self, query, **fields):
        return press(self.client, f"{self.url('map_line')}?{query}", **fields)

    def look(self):
        return self.client.get(self.url("map_scenario"))

    @property
    def plan(self):
        return fresh(self.row).plan

    @property
    def text(self):
        return write_plan(self.plan)


@pytest.fixture
def desk(browse, gm, campaign):
    return Desk(browse(gm), salt_gate(campaign))


def test_the_table_of_lines_has_every_kind():
    tried = {MENUS[noun][typed["kind"]].kind for noun, lines in LINES.items() for typed, _ in lines}
    assert tried == FORMS.keys() - {Do.AIM}


@pytest.mark.parametrize(("noun", "typed", "text"), [(noun, *line) for noun in LINES for line in LINES[noun]])
def test_a_form_makes_the_line_that_map_text_does_and_shows_it_again(rf, noun, typed, text):
    around = {"objective": "{}", "event": "When {}:", "action": "When battle starts:\n{}"}[noun]
    plan = read_plan(BARE + around.format(text))
    [wanted] = plan.objectives or plan.script[0].actions or [plan.script[0].when]
    survey = Survey(plan, BOOK, [])
    form = LineForm(survey, noun, rf.post("/", typed).POST)
    assert (form.errors, form.line()) == ({}, wanted)
    again = LineForm(survey, noun, untouched(LineForm(survey, noun, None, wanted)), wanted)
    assert (again.errors, again.line()) == ({}, wanted)


@pytest.mark.parametrize(
    ("query", "typed", "cause"),
    [
        ("objective=new", {"kind": "win-seize"}, "Tap a tile"),
        ("objective=new", {"kind": "win-seize", "tiles": "D-1"}, "D-1 is off the map"),
        ("objective=new", {"kind": "bonus-visit", "tiles": "A-3 A-1", "xp": "1"}, "just one tile"),
        ("objective=new", {"kind": "bonus-rout"}, "Give some XP, Aurums or gear."),
        ("objective=new", {"kind": "bonus-rout", "gear": "Antitoxn"}, "Did you mean Antitoxin?"),
        ("objective=new", {"kind": "starts"}, "valid choice"),
        ("event=new", {"kind": "falls", "name": "Nobody"}, "no longer on the map"),
        ("event=new", {"kind": "talks", "who": "anyone", "name": "Gericht"}, "not a player"),
        ("event=7-abc&action=new", {"kind": "narrate", "text": "Hm."}, "event was changed or removed"),
    ],
)
def test_a_bad_line_names_its_cause_and_saves_nothing(desk, gericht, query, typed, cause):
    assert cause in desk.write(query, **typed).text
    assert desk.plan == read_plan(SALT_GATE)


@pytest.mark.parametrize("key", READY_MAPS)
def test_each_line_of_a_ready_map_comes_out_of_its_form_as_it_went_in(key):
    survey = Survey(READY_MAPS[key].plan, BOOK, [])
    for line in lines_of(survey.plan):
        noun = {Objective: "objective", Trigger: "event"}.get(type(line), "action")
        form = LineForm(survey, noun, untouched(LineForm(survey, noun, None, line)), line)
        assert (form.errors, form.line()) == ({}, line)


def test_a_new_event_goes_on_to_its_first_action_and_is_made_once(desk, gericht):
    fields = once(kind="falls", name="Gericht")
    desk.write("event=new", **fields)
    onward = desk.write("event=new", **fields)["HX-Redirect"]
    press(desk.client, onward, kind="say", name="Gericht", text="Go on without me.")
    assert [cue.lines for cue in desk.plan.script[3:]] == [
        ["When Gericht falls:", "  Gericht says: Go on without me."]
    ]


def test_a_preview_words_the_line_and_saves_nothing(desk):
    assert (
        "Win: seize A-1, B-8" in desk.write("objective=new&preview=1", kind="win-seize", tiles="a1 b8").text
    )
    assert desk.plan == read_plan(SALT_GATE)


def test_the_twenty_first_objective_is_refused(browse, gm, campaign):
    desk = Desk(
        browse(gm), salt_gate(campaign, BARE + "".join(f"Lose: round {n} ends\n" for n in range(1, 21)))
    )
    assert "at most 20 objectives" in desk.write("objective=new", kind="win-rout").text


def test_lines_are_moved_removed_and_brought_back(desk):
    page = desk.look().context
    desk.send("map_scenario", up=page["events"][1].actions[1].query)
    desk.send("map_scenario", down=page["events"][1].query)
    desk.send("map_scenario", remove=page["objectives"][0].query)
    assert [action.kind for action in desk.plan.script[2].actions] == [Do.JOIN, Do.SAY]
    assert "Win:" not in desk.text
    desk.send("map_scenario", step="undo", version=4)
    assert "Win: seize B-8" in desk.text


def test_an_edit_finds_its_line_after_another_device_has_moved_it(desk):
    first, talk, _ = desk.look().context["events"]
    desk.send("map_scenario", remove=first.query)
    desk.send("map_scenario", down=talk.actions[0].query)
    desk.write(talk.actions[0].query, kind="say", name="Lilit", text="Two horses.")
    assert desk.plan.script[0].lines[1:] == ["  Lilit joins Company", "  Lilit says: Two horses."]


def test_an_edit_of_a_line_that_was_changed_elsewhere_is_offered_as_a_new_one(desk):
    query = desk.look().context["objectives"][2].query
    desk.write(query, kind="lose-round-ends", number=9)
    assert "Save again to add yours" in desk.write(query, kind="lose-round-ends", number=7).text
    desk.write(query, kind="lose-round-ends", number=7, anew=1)
    assert [each.number for each in desk.plan.objectives if each.number] == [9, 7]


def test_an_event_is_not_removed_with_an_action_that_the_page_did_not_show(desk):
    event = desk.look().context["events"][0]
    desk.write(f"{event.query}&action=new", kind="fog")
    desk.send("map_scenario", remove=event.query)
    assert "Nothing was done" in desk.look().text
    assert len(desk.plan.script) == 3


def test_tiles_tapped_before_the_map_was_resized_are_looked_at_again(desk):
    desk.send("map_settings", **SIZE | {"height": 4, "rows_at": "top"})
    assert "size has changed" in desk.write("objective=new", kind="win-seize", tiles="A-1", size="3x8").text
    assert len(desk.plan.objectives) == 4


def test_a_new_size_moves_the_scenario_s_tiles_and_says_what_it_cut(browse, gm, campaign):
    more = "When a foe enters A-1, A-2:\n Lilit takes go B-2\n Win: seize C-3"
    text = SALT_GATE.replace("Win:", "Enemy C-4: Bandit, flee A-4\nWin:") + more
    desk = Desk(browse(gm), salt_gate(campaign, text))
    desk.send("map_settings", **SIZE | {"height": 4, "rows_at": "top", "width": 7, "columns_at": "left"})
    for line in (
        "flee B-3",
        "Win: seize C-7",
        "visit B-2",
        "enters B-1:",
        "takes go C-1",
        "  Win: seize D-2",
    ):
        assert line in desk.text
    assert "has lost 1 tile" in desk.look().text


def test_a_size_that_leaves_a_line_no_tile_is_refused(desk):
    assert "every tile of “Win: seize B-8”" in desk.send("map_settings", **SIZE | {"width": 7}).text
    assert desk.plan == read_plan(SALT_GATE)


def test_erasing_a_named_enemy_keeps_its_lines_and_says_so(desk):
    page = desk.send("map", tool="erase", tiles="B-6")
    assert "Lilit is no longer on the map, and is still named in 3 lines." in page.text
    assert "No unit is called “Lilit”" in page.text
    assert desk.plan.script == read_plan(SALT_GATE).script
    speech = desk.look().context["events"][1].actions[0]
    assert "Lilit (not on the map)" in desk.client.get(f"{desk.url('map_line')}?{speech.query}").text


def test_the_scenario_follows_an_edited_enemy_to_its_new_name(desk):
    desk.send("map", tool="enemy", enemy="Cutthroat", tiles="B-5", called="Ninsun", replaces="B-6 1")
    assert desk.plan.script == read_plan(SALT_GATE.replace("Lilit", "Ninsun")).script
    assert [str(each.tile) for each in desk.plan.placements if each.enemy == "Cutthroat"] == ["B-5"]


def test_the_scenario_follows_a_lone_enemy_to_its_new_name_in_the_bestiary(campaign):
    foe, text = own_foe(campaign), "Name: Duel\n@ .\nEnemy A-2: Ur-Lugal\nWin: defeat Ur-Lugal"
    row = salt_gate(campaign, text)
    christen(foe, replace(foe.enemy, name="Sargon"))
    assert fresh(row).plan == read_plan(text.replace("Ur-Lugal", "Sargon"))


def test_the_scenario_follows_a_group_once_all_of_it_has_a_new_name(desk):
    for tile in ("A-6", "C-6"):
        rider = {"enemy": "Rider", "stance": "charge", "group": "Column", "waiting": "on"}
        desk.send("map", tool="enemy", tiles=tile, replaces=f"{tile} with relief", **rider)
    assert desk.plan == read_plan(SALT_GATE.replace("Relief", "Column"))


def test_the_brush_places_waiting_groups_and_stances_with_a_goal(desk):
    rider = {"tool": "enemy", "enemy": "Rider", "tiles": "B-6", "waiting": "on", "stance": "go"}
    assert "tiles that it makes for" in desk.send("map", **rider, group="relief").text
    assert "so give it one" in desk.send("map", **rider, goal="A-1").text
    desk.send("map", **rider, group="relief", goal="a1, b1", leader="Nanna")
    lilit, rider = (each for each in desk.plan.placements if each.tile == at("B-6"))
    assert (lilit.name, rider.group, rider.goal, rider.leader) == (
        "Lilit",
        "Relief",
        (at("A-1"), at("B-1")),
        "",
    )


def test_a_faction_that_someone_is_to_join_stays(desk):
    desk.send("map_factions", faction="Wolves")
    desk.write(
        f"{desk.look().context['events'][0].query}&action=new", kind="join", units="unit:Lilit", side="Wolves"
    )
    assert "Lilit joins Wolves" in desk.send("map_factions", remove="Wolves").text


def test_text_and_a_copy_keep_the_whole_scenario(desk, campaign):
    page = desk.client.get(desk.url("map_text"))
    assert "When WHO talks to NAME" in page.text
    shown = page.context["form"]["text"].value()
    desk.send("map_text", text=shown.replace("round 8", "round 9"), version=1)
    desk.send("copy_map")
    wanted = read_plan(SALT_GATE.replace("round 8", "round 9"))
    assert campaign.maps.order_by("pk").last().plan == replace(wanted, name="The salt gate (copy)")


def test_check_warns_of_what_cannot_happen(browse, gm, campaign):
    text = "Name: Walled\n@ # .\n. # .\nUnbreakable A-2, B-2\n"
    text += "Win: seize A-3\nWhen B-1 is visited:\n Narrate: Hm."
    page = Desk(browse(gm), salt_gate(campaign, text)).look()
    assert page.text.count('<li class="warning">') == 2
    assert "Ready to play" in page.text
