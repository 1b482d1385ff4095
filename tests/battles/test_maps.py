from dataclasses import replace

import pytest
from django.urls import reverse

from akkad.rules.battle.ground import Cache, Obstacle
from akkad.rules.battle.map_text import EXAMPLE, read_plan
from akkad.rules.battle.plan import Placement, Stance
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.sides import Faction
from akkad.rules.battle.tiles import read_tile as at
from campaigns.battles.maps.forms import read_tiles
from sheets.models import Party
from tests.battles.foes import own_foe
from tests.battles.maps import toll_house
from tests.company import fresh, once, press

TOLL_HOUSE = read_plan(EXAMPLE)
SETTINGS = {"name": "Toll", "height": 3, "width": 6, "rows_at": "bottom", "columns_at": "right", "version": 1}


@pytest.fixture
def row(campaign):
    return toll_house(campaign)


@pytest.fixture
def send(browse, gm, row):
    client = browse(gm)
    return lambda page="map", **fields: press(
        client, reverse(f"battles:{page}", args=[row.campaign_id, row.pk]), **fields
    )


@pytest.fixture
def make(browse, gm, campaign):
    return lambda **fields: press(browse(gm), reverse("battles:maps", args=[campaign.pk]), **fields)


@pytest.mark.parametrize("text", ["B-2 to C-3", "c3 TO b2", "b2:c3", "B 2, B3; c-2 and C–3"])
def test_tiles_are_read_as_people_type_them(text):
    assert sorted(map(str, read_tiles(text))) == ["B-2", "B-3", "C-2", "C-3"]


def test_a_form_sent_twice_makes_one_map(make, campaign):
    fields = once(name="Ford", height=2, width=3)
    make(**fields), make(**fields)
    assert campaign.maps.get().plan.ground.rows == ("...", "...")


def test_pasted_text_makes_a_map_and_names_it(make, campaign):
    make(height=12, width=12, text=EXAMPLE.replace("\n", "\r\n"))
    assert campaign.maps.get().plan == TOLL_HOUSE


def test_a_map_that_is_too_large_is_refused(make, campaign):
    assert "Rows: Enter 40 or less." in make(height=41, width=3).text
    assert not campaign.maps.exists()


@pytest.mark.parametrize("key", READY_MAPS)
def test_a_ready_map_is_ready_to_play(make, browse, gm, key):
    assert "Ready to play" in browse(gm).get(make(ready=key)["HX-Redirect"]).text


def test_a_copy_is_painted_apart_from_its_original(send, campaign):
    send("copy_map")
    send(tool="lake", tiles="A-1")
    assert campaign.maps.order_by("pk").last().plan == replace(TOLL_HOUSE, name="The toll house (copy)")


def test_painting_over_a_door_or_a_village_takes_away_what_belonged_to_it(send, row):
    send(tool="forest", tiles="B-4, B-5, C-1", level="a slip in another tool's field")
    ground = fresh(row).plan.ground
    assert (ground.rows, ground.obstacles) == (("..f###", "...ff#", "fss###"), ())
    assert [cache.kind for cache in ground.caches] == ["chest"]


def test_doors_chests_and_gifts_take_the_brush_s_settings(send, row):
    send(tool="door", tiles="A-4", vit="45", sealed="on")
    send(tool="chest", tiles="B-5", gear="Antitoxin,  Vulnerary (3) ", aurums="1,200 AU")
    send(tool="gift", tiles="A-3", aurums="5")
    ground = fresh(row).plan.ground
    assert ground.obstacle_at(at("A-4")) == Obstacle(at("A-4"), door=True, vit=45, sealed=True)
    assert ground.cache_at(at("B-5")) == Cache(at("B-5"), "chest", ("Antitoxin", "Vulnerary (3)"), 1200)
    assert (ground.rows[0], ground.cache_at(at("A-3")).kind) == ("..vx##", "village")


def test_a_reinforcement_shares_a_tile_and_an_enemy_of_the_same_round_replaces(send, row, campaign):
    own_foe(campaign)
    send(tool="enemy", tiles="B-3", enemy="Ur-Lugal", level="9", side="Herders", stance="charge", arrives="4")
    send(tool="enemy", tiles="B-3", enemy="Archer")
    assert [each for each in fresh(row).plan.placements if each.tile == at("B-3")] == [
        Placement(at("B-3"), "Ur-Lugal", 9, "Herders", Stance.CHARGE, 4),
        Placement(at("B-3"), "Archer"),
    ]


def test_the_eraser_takes_one_layer_at_a_time(send, row):
    send(tool="erase", tiles="B-3 to B-5")
    plan = fresh(row).plan
    assert (len(plan.placements), len(plan.ground.caches), plan.ground.rows[1]) == (2, 1, ".....#")
    assert len(plan.ground.roofs) == 2
    send(tool="erase", tiles="B-3 to B-5")
    assert fresh(row).plan.ground.roofs == ()


def test_a_stroke_is_answered_with_the_map_s_problems(send):
    assert "Nobody can deploy at A-1: it is wall." in send(tool="wall", tiles="A-1").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tool": "lake", "tiles": "A-1 D-1"}, "D-1 is off the map"),
        ({"tool": "lake", "tiles": "A-1, there"}, "“there” is not a tile"),
        ({"tool": "lake", "tiles": "A-1 to ZZ-999"}, "more tiles than a map has"),
        ({"tool": "lake"}, "Name a tile"),
        ({"tool": "lava", "tiles": "A-1"}, "Tool: Choose one first."),
        ({"tool": "enemy", "tiles": "A-3", "enemy": "Archer", "level": "0"}, "Level: Enter 1 or more."),
        ({"tool": "unbreakable", "tiles": "A-1"}, "Only a wall"),
        ({"step": "undo", "version": 1}, "nothing to undo"),
    ],
)
def test_a_bad_stroke_names_its_cause_and_changes_nothing(send, row, fields, cause):
    assert cause in send(**fields).text
    assert fresh(row).plan == TOLL_HOUSE


def test_undo_and_redo_walk_the_history_and_a_new_stroke_ends_the_redoing(send, row):
    send(tool="lake", tiles="A-1")
    undo = once(step="undo", version=2)
    send(**undo), send(**undo)
    assert fresh(row).plan == TOLL_HOUSE
    send(step="redo", version=3)
    assert fresh(row).plan.ground.rows[0] == "l.f###"
    send(step="undo", version=4)
    send(tool="fort", tiles="A-2")
    assert "nothing to redo" in send(step="redo", version=6).text
    assert fresh(row).plan.ground.rows[0] == ".of###"


def test_two_tabs_add_to_each_other_and_neither_undoes_what_it_has_not_seen(send, row):
    send(tool="lake", tiles="A-1", version=1)
    send(tool="fort", tiles="A-2", version=1)
    assert "changed in another tab" in send(step="undo", version=2).text
    assert fresh(row).plan.ground.rows[0] == "lof###"


def test_stale_text_is_kept_on_the_page_and_saved_when_sent_again(send, row):
    send(tool="lake", tiles="A-1")
    page = send("map_text", text="@ff\n.ff", version=1)
    assert ("@ff" in page.text, "has changed" in page.text) == (True, True)
    assert fresh(row).plan.ground.width == 6
    send("map_text", text="@ff\n.ff", version=page.context["form"]["version"].value())
    assert (fresh(row).plan.ground.rows, str(fresh(row))) == ((".ff", ".ff"), "The toll house")


def test_every_bad_line_is_listed_beside_the_text_as_it_was_typed(send, row):
    page = send("map_text", text="@ff\n.ff\nWin: sieze A-2\nWin: seize <b>", version=1)
    first, second = page.context["form"].non_field_errors()
    assert (first[:7], second[:7], fresh(row).plan.ground.width) == ("Line 3:", "Line 4:", 6)
    assert all(part in page.text for part in ("Win: sieze A-2", "Line 4: “&lt;b&gt;”"))


def test_growing_at_the_top_and_cutting_at_the_left_moves_everything(send, row):
    send("map_settings", **SETTINGS | {"height": 4, "width": 4, "rows_at": "top", "columns_at": "left"})
    plan = fresh(row).plan
    assert (plan.ground.rows, plan.deployment) == (("....", "f###", ".x.#", "s###"), ())
    assert [str(each.tile) for each in plan.placements] == ["C-1", "D-1"]
    assert (plan.name, plan.fog) == ("Toll", None)


def test_fog_takes_its_sight(send, row):
    send("map_settings", **SETTINGS, fog="on", sight="5")
    assert fresh(row).plan.fog == 5


def test_a_faction_is_removed_only_once_it_has_nothing_on_the_map(send, row):
    send("map_factions", faction="Wolves", allies=["Herders"])
    assert "still has something at C-2" in send("map_factions", remove="Herders").text
    send(tool="erase", tiles="C-2")
    send("map_factions", remove="Herders")
    assert fresh(row).plan.factions == (Faction("Wolves"),)


def test_nothing_is_painted_in_an_archived_campaign(send, row):
    Party.objects.update(archived=True)
    assert "is archived" in send(tool="lake", tiles="A-1").text
    assert fresh(row).plan == TOLL_HOUSE
