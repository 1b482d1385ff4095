from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from akkad.rules.battle.ground import SYMBOLS, Cache, Ground, Mine, Obstacle, blank_ground
from akkad.rules.battle.map_text import EXAMPLE, read_plan, write_plan
from akkad.rules.battle.plan import Placement, Plan, Stance, problems
from akkad.rules.battle.sides import Faction
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.catalogue import TERRAINS
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK

ENEMIES = ("Bandit", "Archer", "Spearman")


@pytest.mark.parametrize("name", ["D-12", "d12", " D 12 ", "D–12"])
def test_a_tile_is_read_however_it_is_typed(name):
    assert read_tile(name) == Tile(3, 11)


def test_rows_after_z_have_two_letters():
    assert [str(Tile(row, 0)) for row in (0, 25, 26, 39)] == ["A-1", "Z-1", "AA-1", "AN-1"]
    assert read_tile("AN-40") == Tile(39, 39)


@pytest.mark.parametrize("name", ["", "12-D", "D-0", "D"])
def test_what_is_no_tile_is_refused_with_an_example(name):
    with pytest.raises(Refusal, match="as in D-12"):
        read_tile(name)


def test_every_terrain_has_a_symbol():
    assert SYMBOLS.keys() == TERRAINS.keys()


@pytest.mark.parametrize(
    "text",
    [
        ".f#\ns.o",
        ". F #\r\n\r\nS . O\r\n",
        "\ufeffThe old road\n\n.f#\ns.o",
        "Fog on the moor\n.f#\ns.o",
        "Ford\n.f#\ns.o",
        "  1 2 3\nA . f #\nB s . o",
        "a: .f#\nb: s.o",
        "   1  2  3\nA|__|f |# |\nB|s |__|o |",
        "| |1|2|3|\n|--|--|--|--|\n|A| |f|#|\n|B|s| |o|",
        ",1,2,3\nA,,f,#\nB,s,,o\n,,,",
        "\tf\t#\t\ns\t\to\t",
        "plain;Forest;wall\nsand;bridge;FORT",
        "[code]\nclear woods cliff\ndesert floor fort\n[/code]",
    ],
)
def test_a_grid_is_read_however_it_was_saved(text):
    assert read_plan(text).ground.rows == (".f#", "s.o")


def test_a_title_on_top_names_the_map():
    assert read_plan("The old road\n..\n..").name == "The old road"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...\n.q.", r"Row B, column 2 \(B-2\) has “q”"),
        (".q.\n...", r"Row A, column 2"),
        ("...\n..\n...", "Row B ends at column 2, but row A ends at column 3"),
        ("A ...\nC ...", "Row B should come next"),
        ("\n\n", "no grid"),
        ("." * 41, "1 by 41"),
        (".\n" * 41, "41 by 1"),
        ("." * 50_000, "at most 40,000"),
        ("..\nEnemy C-1: Bandit", "Line 2: C-1 is off the map, which ends at A-2"),
        ("..\nEnemy A-1", "Line 2: Say which enemy"),
        ("..\nEnemy A-1: Bandit, sleepy", "Line 2: “sleepy” means nothing at A-1"),
        ("..\nFog: thick", "Line 2: After “Fog:”"),
    ],
)
def test_a_slip_is_named_with_its_place(text, message):
    with pytest.raises(Refusal, match=message):
        read_plan(text)


def test_the_example_holds_what_it_says():
    plan = read_plan(EXAMPLE)
    assert (plan.name, plan.fog, plan.deployment) == ("The toll house", 3, (Tile(0, 0), Tile(1, 0)))
    assert plan.ground.obstacles == (Obstacle(Tile(1, 3), door=True, vit=30),)
    assert plan.ground.cache_at(Tile(1, 4)) == Cache(Tile(1, 4), "chest", ("Vulnerary (3)",), 100)
    assert plan.ground.roofs == (Tile(1, 3), Tile(1, 4))
    assert plan.factions == (Faction("Herders", ("Company",)),)
    assert plan.placements == (
        Placement(Tile(1, 2), "Bandit", 2, stance=Stance.HOLD, name="Toll Keeper"),
        Placement(Tile(2, 2), "Archer", stance=Stance.CHARGE, arrives=3),
        Placement(Tile(2, 1), "Spearman", side="Herders"),
    )
    assert problems(plan, BOOK, ENEMIES) == []


def test_a_plan_survives_text_and_json():
    plan = read_plan(
        EXAMPLE + 'Mine A-2\nDeploy A-3\nUnbreakable A-4\nEnemy B-2: Bandit, "called Ur, the Red"'
    )
    assert plan.placements[-1].name == "Ur, the Red"
    assert read_plan(write_plan(plan)) == plan
    adapter = TypeAdapter(Plan)
    assert adapter.validate_json(adapter.dump_json(plan)) == plan


def test_the_largest_map_survives_text():
    plan = Plan(blank_ground(40, 40).painted(Tile(39, 39), "fort"))
    assert read_plan(write_plan(plan)) == plan


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Enemy A-2: Dragon", "Dragon at A-2 is not in the bestiary"),
        ("Enemy A-1: Bandit", "stands on a deployment tile"),
        ("Enemy A-2, A-2: Bandit", "A-2 has more than one enemy"),
        ("Enemy A-2: Bandit, side Elam", "No side is called “Elam”"),
        ("Enemy A-2: Bandit, level 0", "needs a level from 1"),
        ("Chest A-2: Vulnerery", "Did you mean Vulnerary"),
        ("Door A-2: 0 VIT", "needs 1 to 999 VIT"),
        ("Deploy A-3", "Nobody can deploy at A-3: it is wall"),
        ("Faction: company", "same name"),
        ("Fog: 0", "Sight in fog"),
    ],
)
def test_a_plan_that_cannot_be_played_says_why(line, problem):
    [found] = problems(read_plan(f"@.#\n{line}"), BOOK, ENEMIES)
    assert problem in found


def test_a_plan_built_by_hand_is_checked_before_anything_reads_its_tiles():
    assert "rectangle" in problems(Plan(Ground(("..", "."))), BOOK, ENEMIES)[0]
    assert "rectangle" in problems(Plan(Ground(())), BOOK, ENEMIES)[0]
    assert "written as ?" in problems(Plan(Ground(("?",))), BOOK, ENEMIES)[0]
    mined = replace(blank_ground(1, 1), mines=(Mine(Tile(5, 5)),))
    assert "mine at F-6 is off the map" in problems(Plan(mined), BOOK, ENEMIES)[0]
