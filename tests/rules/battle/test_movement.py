import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import destinations
from akkad.rules.battle.threat import threats
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, act, attack, covers, go, use, who

SWORD = "Bronze Short Sword*"
RIDER, FLIER = who(traits=["Mounted"]), who(flags={"flier": True})


def reach(field, mark="A", *actions):
    return field.drawn(destinations(field.battle, BOOK, Order(mark, actions)))


def test_a_walk_goes_through_allies_round_foes_and_pays_for_each_tile():
    field = Field("""
        A B . f f . .
        . 1 # . . . .
        . . . m . . .
    """)
    assert reach(field) == "* . * * * . . / * . . * * . . / * * * . . . ."


@covers("Celerity", "Mounted", "Desert Guardian", "Hunter's Upbringing", "Altitude Conditioning")
@pytest.mark.parametrize(
    ("walker", "terrain", "tiles"),
    [
        *(
            (who(), terrain, tiles)
            for terrain, tiles in zip(".fsmprlvox#", (6, 3, 3, 1, 0, 1, 0, 6, 3, 0, 0), strict=True)
        ),
        *(
            (RIDER, terrain, tiles)
            for terrain, tiles in zip(".fsmprlvox#", (8, 2, 2, 0, 0, 0, 0, 8, 4, 0, 0), strict=True)
        ),
        *((FLIER, terrain, 0 if terrain in "x+" else 6) for terrain in ".fsmprlvox#+"),
        (who(flags={"swimmer": True}), "l", 2),
        (who("Heavy Armor*"), ".", 5),
        (who(traits=["Celerity"]), ".", 8),
        (who(traits=["Celerity", "Mounted", "Clean Getaway"]), ".", 11),
        (who(traits=["Desert Guardian", "Mounted"]), "s", 8),
        (who(traits=["Hunter's Upbringing"]), "f", 6),
        (who(traits=["Altitude Conditioning"]), "m", 3),
        (who(traits=["Altitude Conditioning"]), "p", 1),
        (who(traits=["Altitude Conditioning", "Mounted"]), "m", 0),
    ],
)
def test_how_far_each_kind_of_mover_gets_on_each_terrain(walker, terrain, tiles):
    assert reach(Field("A" + f" {terrain}" * 12, A=walker)).count("*") == 1 + tiles


def test_nobody_walks_off_one_edge_of_the_widest_map_and_in_at_the_other():
    assert reach(Field(". " * 38 + "# A / " + ". " * 39 + "#")).count("*") == 1


@pytest.mark.parametrize(
    ("tile", "reason"),
    [
        ("A-2", "taken by Hero B"),
        ("A-3", "impassable"),
        ("A-4", "cannot reach A-4 with 6"),
        ("C-1", "off the map"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(tile, reason):
    with pytest.raises(Refusal, match=reason):
        Field("A B # .").do("A", go(tile))


def test_movement_is_fixed_as_the_move_begins():
    field = Field("A . . . . . . .", A=who("Heavy Armor*"))
    assert reach(field, "A", act("unequip", piece="1")).count("*") == 7
    assert reach(field, "A", go("A-2"), act("unequip", piece="1")).count("*") == 6


def test_a_rider_spends_what_is_left_after_attacking_but_not_after_waiting():
    field = Field(". . . . A . . . . . 1", A=who("Bronze Lance*", traits=["Mounted"]))
    assert reach(field, "A", go("A-10"), attack("1")) == ". . . . . . * * * * ."
    assert reach(field, "A", go("A-10"), act("wait")).count("*") == 1
    assert field.do("A", go("A-10"), attack("1"), go("A-7")).at("A") == "A-7"


def test_a_rider_dismounts_to_climb_and_cannot_mount_on_the_mountain():
    field = Field("A m", A=RIDER).do("A", act("dismount"), go("A-2")).next_phase()
    with pytest.raises(Refusal, match="closed to riders"):
        field.do("A", act("mount"))


@covers("Clean Getaway")
def test_clean_getaway_moves_on_through_the_door_that_it_opened():
    field = Field("A . + . . . . . . 1", A=who("Door Key (1)", SWORD, traits=["Clean Getaway"]))
    assert field.do("A", go("A-2"), use("A-3"), go("A-8")).at("A") == "A-8"
    assert reach(field.next_phase(2), "A", go("A-9"), attack("1", piece="2")).count("*") == 1


@covers("Regroup")
def test_regroup_lengthens_a_move_toward_a_holder_who_has_kept_still():
    field = Field(". . . . . . . . A . . . . . . . . . B .", B=who(traits=["Regroup"]))
    assert reach(field) == ". . * * * * * * * * * * * * * * * . . ."
    assert reach(field.do("B", go("A-20"))).count("*") == 13


@covers("Reposition", "Tag-In", "Draw Back")
@pytest.mark.parametrize(
    ("trait", "command", "tiles", "left"),
    [
        ("Reposition", "reposition", ("A-8", "A-7"), 6),
        ("Tag-In", "tag-in", ("A-9", "A-8"), 4),
        ("Draw Back", "draw-back", ("A-7", "A-8"), 5),
    ],
)
def test_a_trait_moves_an_ally_once_on_the_way(trait, command, tiles, left):
    field, action = Field(". . . . . . . A Bf", A=who(traits=[trait])), act(command, "B")
    assert max(destinations(field.battle, BOOK, Order("A", (action,))).values()) == left
    with pytest.raises(Refusal, match="already done that"):
        field.do("A", action, action)
    field.do("A", action)
    assert (field.at("A"), field.at("B")) == tiles
    assert not field.battle.unit("B").done


@covers("Trapsmith")
def test_a_trapsmith_crosses_one_mine_and_removes_the_one_that_it_stops_on():
    field = Field("A . .", "Mine A-2, A-3", A=who(traits=["Trapsmith"])).do("A", go("A-3"))
    assert ([str(mine.tile) for mine in field.battle.ground.mines], field["A"].vit, field.xp("A")) == (
        ["A-2"],
        30,
        15,
    )


def test_a_unit_walks_round_its_own_sides_mine():
    field = Field("A . . / . . .", "Mine A-2: side Company").do("A", go("A-3"))
    assert "moves four tiles to A-3" in field.told


def test_walking_into_an_unseen_foe_ends_the_turn_on_the_last_free_tile():
    field = Field("A . . 1 .", "Fog: 1", A=who("Vulnerary (1)", vit=5)).do("A", go("A-5"), use())
    assert (field.at("A"), field["A"].vit) == ("A-3", 5)
    assert "runs into Foe 1" in field.told


def test_leaving_a_mancatcher_costs_one_sure_hit_and_being_pushed_does_not():
    walked = Field("A 1 .", A=who("Mancatcher*", MGT=3)).do("A", attack("1")).next_phase().do("1", go("A-3"))
    assert (walked["1"].vit, walked["1"].statuses, walked.carried("A")) == (20, (), [("Mancatcher", 18)])
    pushed = Field("A 1 . .", A=who("Mancatcher*", traits=["Smite"])).do("A", attack("1")).next_phase(2)
    assert (pushed.do("A", act("smite", "1"))["1"].vit, pushed["1"].statuses) == (28, ())


def test_threat_is_a_foes_move_and_then_its_reach():
    field = Field("1 m . . . . . . / # # # # # . . A", foe1=who("Bronze Sling*"))
    assert field.drawn(threats(field.battle, BOOK, "Company")) == "* * * * * * . . / * * * * * . . ."


def test_a_unit_that_is_about_to_move_shields_no_tile_behind_it():
    field = Field("1 A . .", foe1=who(SWORD))
    assert field.drawn(threats(field.battle, BOOK, "Company")) == ". * . ."
    assert field.drawn(threats(field.battle, BOOK, "Company", moving="A")) == "* * * *"
