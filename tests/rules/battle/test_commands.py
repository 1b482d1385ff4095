import pytest

from akkad.rules.combat.fighter import NaturalWeapon, max_vit
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, Loaded, act, attack, covers, go, who

SWORD = "Bronze Short Sword*"


def test_a_kill_earns_xp_a_level_and_the_drop():
    field = Field("A 1", A=who(SWORD, xp=50), foe1=who(vit=4, flags={"drops": ("Torch",)})).do(
        "A", attack("1")
    )
    assert (field.xp("A"), field["A"].vit, field.carried("A")[1]) == (110, 31, ("Torch", 3))
    assert "reaches level 2: VIT +1" in field.told
    assert list(field.battle.standing.values()) == [field.battle.unit("A")]


def test_a_beast_attacks_with_its_natural_weapon():
    field = Field("A 1", foe1=who(flags={"natural_weapon": NaturalWeapon("Claws", 6, 80)})).next_phase()
    assert field.do("1", attack("A", piece=""))["A"].vit == 24


def test_an_obstacle_is_worn_down_for_one_xp_a_blow():
    field = Field("A x", "Obstacle A-2: 7 VIT", A=who(SWORD))
    assert "has 3 VIT left" in field.do("A", attack("A-2")).told
    assert field.next_phase().do("A", attack("A-2")).battle.ground.rows == ("..",)
    assert (field.xp("A"), field.carried("A")) == (2, [("Bronze Short Sword", 23)])


@covers("Demolisher")
def test_only_a_demolisher_levels_a_wall_and_not_an_unbreakable_one():
    field = Field("# A # B", "Unbreakable A-1", A=who(SWORD, traits=["Demolisher"]), B=who(SWORD))
    for mark, tile in (("A", "A-1"), ("B", "A-3")):
        with pytest.raises(Refusal):
            field.do(mark, attack(tile))
    assert (field.do("A", attack("A-3")).battle.ground.rows, field.xp("A")) == (("#...",), 15)


def test_a_rider_carries_an_ally_off_and_sets_it_down():
    field = Field("B A . . . .", A=who(traits=["Mounted"]))
    field.do("A", act("rescue", "B"), go("A-5"), act("set-down", "A-6"))
    assert (field.at("A"), field.at("B"), field.battle.unit("B").done) == ("A-5", "A-6", True)


def test_rescue_takes_a_mount_or_the_trait():
    with pytest.raises(Refusal, match="takes a mount"):
        Field("B A").do("A", act("rescue", "B"))


@covers("Selfless Shield", "Graceful Savior")
@pytest.mark.parametrize(("traits", "speed"), [([], 3), (["Graceful Savior"], 7)])
def test_a_carrier_on_foot_is_slowed_and_shielded(traits, speed):
    field = Field("B A 1", A=who(traits=["Selfless Shield", *traits], SPD=7), foe1=who(SWORD))
    assert field.do("A", act("rescue", "B")).numbers("A").stats["SPD"] == speed
    assert field.next_phase().do("1", attack("A"))["A"].vit == 29


def test_a_passenger_lands_where_its_carrier_falls():
    field = Field("B A 1", A=who(traits=["Mounted"], vit=1), foe1=who(SWORD)).do("A", act("rescue", "B"))
    field.next_phase().do("1", attack("A"))
    assert (field.battle.unit("B").presence, field.at("B")) == ("standing", "A-2")


def test_a_trade_is_free_ends_the_move_and_keeps_ids_apart():
    field = Field(". A B", A=who("Torch"), B=who("Vulnerary (1)", vit=30))
    with pytest.raises(Refusal, match="move is over"):
        field.do("A", act("trade", "B", "", "1"), go("A-1"))
    field.do("A", act("trade", "B", "", "1"), act("item", piece="1"))
    assert (field.carried("A"), field.carried("B")) == ([("Torch", 2), ("Vulnerary (1)", 1)], [])


@covers("Burglary")
@pytest.mark.parametrize("edge", ["SPD", "SKI"])
def test_a_burglar_takes_a_spare_piece_from_a_lesser_foe(edge):
    mark = who(SWORD, "Torch", flags={"drops": ("Torch",)})
    with pytest.raises(Refusal, match="less SPD or SKI"):
        Field("A 1", A=who(traits=["Burglary"]), foe1=mark).do("A", act("steal", "1", "2"))
    field = Field("A 1", A=who(traits=["Burglary"], **{edge: 1}), foe1=mark)
    with pytest.raises(Refusal):
        field.do("A", act("steal", "1", "1"))
    field.do("A", act("steal", "1", "2"))
    assert (field.carried("A"), len(field.carried("1")), field["1"].flags.drops, field.xp("A")) == (
        [("Torch", 3)],
        1,
        (),
        15,
    )


@covers("Deep Pockets")
@pytest.mark.parametrize(("traits", "carried"), [([], 5), (["Deep Pockets"], 6)])
def test_deep_pockets_make_room_for_loot(traits, carried):
    field = Field("A v", "Village A-2: Torch", A=who(*["Heal"] * 5, traits=traits))
    assert len(field.do("A", act("visit", "A-2")).carried("A")) == carried


@covers("Locksmith")
def test_only_a_locksmith_needs_no_key():
    field = Field("A + B", A=who(traits=["Locksmith"]))
    with pytest.raises(Refusal, match="takes the Locksmith trait"):
        field.do("B", act("pick-lock", "A-2"))
    assert (field.do("A", act("pick-lock", "A-2")).battle.ground.rows, field.xp("A")) == (("...",), 15)


@covers("Smite")
@pytest.mark.parametrize(
    ("drawing", "might", "tile"),
    [("A 1 . . . .", 1, "A-3"), ("A 1 . . . .", 5, "A-5"), ("A 1 . # . .", 9, "A-3")],
)
def test_smite_pushes_by_the_gap_in_might(drawing, might, tile):
    assert Field(drawing, A=who(traits=["Smite"], MGT=might)).do("A", act("smite", "1")).at("1") == tile


@covers("Rally")
def test_a_rally_lasts_until_the_ralliers_next_turn_ends():
    field = Field("A B", A=who(traits=["Rally (SPD)"])).do("A", act("rally", "B"))
    assert field.next_phase().numbers("B").stats["SPD"] == 5
    assert field.do("A").numbers("B").stats["SPD"] == 0


def test_a_rally_of_vitality_raises_both_numbers_and_cannot_kill_as_it_ends():
    field = Field("A B", A=who(traits=["Rally (VIT)"]), B=who(vit=2)).do("A", act("rally", "B"))
    assert (field["B"].vit, max_vit(field["B"], BOOK)) == (7, 35)
    assert (field.next_phase(2)["B"].vit, max_vit(field["B"], BOOK)) == (7, 30)


@covers("Tutoring")
def test_tutoring_adds_half_to_the_next_command_that_earns_xp():
    field = Field("A B 1", A=who(traits=["Tutoring"]), B=who(SWORD)).do("A", act("tutor", "B")).next_phase(2)
    assert field.do("B", attack("1")).xp("B") == 6
    assert field.next_phase(2).do("B", attack("1")).xp("B") == 6 + 4


@covers("Gamble")
@pytest.mark.parametrize(("hit", "vit"), [(50, 18), (51, 30)])
def test_a_gamble_halves_hit_and_doubles_crit(hit, vit):
    field = Field("A 1", A=who(SWORD, traits=["Gamble"], SKI=10))
    assert field.do("A", act("gamble", "1", piece="1"), dice=Loaded(hit=hit, crit=10))["1"].vit == vit


@covers("Juggernaut")
@pytest.mark.parametrize(("vit", "tile", "second"), [(4, "A-2", 26), (5, "A-1", 30)])
def test_a_juggernaut_steps_into_a_kill_and_attacks_again(vit, tile, second):
    field = Field("A 1 2", A=who(SWORD, traits=["Juggernaut"]), foe1=who(vit=vit)).do("A", attack("1", "2"))
    assert (field.at("A"), field["2"].vit) == (tile, second)
