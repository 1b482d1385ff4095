import pytest

from akkad.rules.battle.orders import Order
from akkad.rules.battle.planning import preview, question
from akkad.rules.battle.sight import tiles_in_sight
from akkad.rules.battle.teamwork import resolves_on_posting
from akkad.rules.battle.tiles import read_tile
from akkad.rules.catalogue import Gear
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, rulebook
from akkad.rules.terms import Kind, Mastery
from tests.rules.battle.field import Field, Loaded, act, attack, cast, covers, go, who

SWORD = "Bronze Short Sword*"  # Might 4, Accuracy 80
PLAIN = {"Flame": 9, "Bolt": 10, "Slicing Wind": 5, "Flux": 13}


def theurg(spell, *others, **changes):
    return who(spell, *others, **{"SRT": 6} | changes)


def mystic(spell, *others, **changes):
    return who(spell, *others, **{"MND": 6} | changes)


@covers("Heal", "Mend", "Physic")
@pytest.mark.parametrize(
    ("spell", "drawing", "vit", "xp"),
    [
        ("Heal", "A B", 2 + 13, 5 + 19),
        ("Mend", "A B", 2 + 26, 10 + 39),
        ("Physic", "A . . B", 2 + 13, 5 + 19),
    ],
)
def test_a_healing_spell_restores_one_ally(spell, drawing, vit, xp):
    field = Field(drawing, A=theurg(spell), B=who(vit=2)).do("A", cast("B"))
    assert (field["B"].vit, field.xp("A")) == (vit, xp)
    assert field.carried("A") == [(spell, BOOK.gear[spell].condition - 1)]


def test_healing_needs_a_wounded_ally_in_range():
    with pytest.raises(Refusal, match="No wounded ally is in range"):
        Field("B A . . . C", A=theurg("Physic"), C=who(vit=2)).do("A", cast("C"))


@covers("Fortify")
def test_fortify_heals_every_ally_within_half_spirit_but_not_the_caster():
    hurt = who(vit=2)
    field = Field("A B 1 C D", A=theurg("Fortify", vit=2), B=who(vit=25), C=hurt, D=hurt, foe1=hurt)
    assert field.do("A", cast()).vit("ABCD1") == [2, 30, 18, 2, 2]
    assert field.xp("A") == 5 + 31


@covers("Invigoration")
def test_invigoration_heals_at_three_phase_starts_wherever_the_ally_goes():
    field = Field("A . B . . .", A=theurg("Invigoration"), B=who(vit=2)).do("A", cast()).do("B", go("A-6"))
    assert [field.next_phase()["B"].vit for _ in range(4)] == [5, 8, 11, 11]
    assert field.xp("A") == 12 + 3 * 4


@covers("Restore")
def test_restore_lifts_harm_and_leaves_help():
    field = (
        Field("A B", A=theurg("Restore", level=6))
        .afflict("B", INFLICTED["poison"])
        .afflict("B", Status("Ward"))
    )
    assert [status.name for status in field.do("A", cast("B"))["B"].statuses] == ["Ward"]
    assert field["A"].character.xp == 23 - 2


@covers("Bulwark", "Protection", "Ward", "Barrier")
@pytest.mark.parametrize(
    ("spell", "number", "bonuses"),
    [
        ("Bulwark", "defense", [3, 0, 0]),
        ("Protection", "defense", [2, 2, 0]),
        ("Ward", "resistance", [3, 0, 0]),
        ("Barrier", "resistance", [2, 2, 0]),
    ],
)
def test_a_shielding_spell_gives_a_share_of_spirit_that_fades(spell, number, bonuses):
    field = Field("A B . C D", A=theurg(spell)).do("A", cast("B"))
    assert [getattr(field.numbers(mark), number).value for mark in "BCD"] == bonuses
    assert field["A"].statuses == ()
    assert getattr(field.next_phase().numbers("B"), number).value == bonuses[0] - 1


@covers("Battle Cant")
def test_battle_cant_trades_defense_for_three_stats_for_three_turns():
    field = Field("A . . B C", A=theurg("Battle Cant"), B=who("Leather & Hide*")).do("A", cast())
    assert [[field.numbers(mark).stats[stat] for stat in ("MGT", "SKI", "SPD")] for mark in "ABC"] == [
        [2, 2, 2],
        [2, 2, 2],
        [0, 0, 0],
    ]
    assert [field.next_phase().numbers("B").defense.value for _ in range(4)] == [2, 2, 2, 4]


@covers("Oracle")
@pytest.mark.parametrize(("rounds_later", "vit"), [(0, 30), (1, 30), (2, 26)])
def test_the_die_that_an_oracle_shows_stands_until_the_next_player_phase_ends(rounds_later, vit):
    field, omen = Field("A B 1", A=theurg("Oracle"), B=who(SWORD)), cast("B", "1", "strike 1/hit")
    assert resolves_on_posting(field.battle, BOOK, Order("A", (omen,)))
    assert "hit roll if Hero B attacks Foe 1: 99." in field.do("A", omen, dice=Loaded(99)).told
    assert field.next_phase(2 * rounds_later).do("B", attack("1"))["1"].vit == vit


@covers("Warp")
def test_warp_sends_an_adjacent_ally_who_keeps_its_turn():
    field = Field("B A # # . .", A=theurg("Warp"))
    with pytest.raises(Refusal, match="out of reach"):
        field.do("A", cast("B", "A-6"))
    assert field.do("A", cast("B", "A-5")).do("B", go("A-6")).at("B") == "A-6"


@covers("Rescue")
def test_the_rescue_spell_brings_a_distant_ally():
    assert Field(". A # # B", A=theurg("Rescue")).do("A", cast("B", "A-1")).at("B") == "A-1"


@covers("Illumination")
def test_illumination_clears_fog_and_shrinks():
    field = Field("A . . . . . . . . .", "Fog: 1", A=theurg("Illumination")).do("A", cast("A-4"))
    assert max(tiles_in_sight(field.battle, "Company")) == read_tile("A-8")
    assert max(tiles_in_sight(field.next_phase().battle, "Company")) == read_tile("A-7")


@covers("Dimension Door")
def test_dimension_door_takes_the_caster_and_one_ally():
    field = Field("B A # . . .", A=theurg("Dimension Door"))
    with pytest.raises(Refusal):
        field.do("A", cast("A-5"))
    field.do("A", cast("A-4", "B", "A-5"))
    assert (field.at("A"), field.at("B")) == ("A-4", "A-5")


@covers("Scatter")
def test_scatter_throws_each_chosen_unit_to_its_own_random_tile():
    field = Field("A 1 . # . .", A=theurg("Scatter")).do("A", cast("A 1"), dice=Loaded(A=3))
    assert (field.at("A"), field.at("1")) == ("A-6", "A-3")


@covers("Shine")
@pytest.mark.parametrize(("die", "blinded"), [(26, True), (27, False)])
def test_shine_blinds_on_twenty_plus_spirit(die, blinded):
    field = Field("A . 1", A=theurg("Shine")).do("A", attack("1"), dice=Loaded(status=die))
    assert (field["1"].vit, field["1"].under("blind")) == (23, blinded)


@covers("Word of Zuzu")
def test_word_of_zuzu_seals_a_foe_who_neither_fights_nor_is_fought():
    field = Field("A . . 1 B", A=theurg("Word of Zuzu"), B=who(SWORD), foe1=who(SWORD, SPD=4))
    assert (
        not Field("A 1", A=theurg("Word of Zuzu"), foe1=who(SPD=4))
        .do("A", cast("1"), dice=Loaded(63))["1"]
        .statuses
    )
    assert field.do("A", cast("1"), dice=Loaded(62)).numbers("1").movement.value == 4
    with pytest.raises(Refusal, match="No foe is in range"):
        field.do("B", attack("1"))
    with pytest.raises(Refusal, match="sealed in glass"):
        field.next_phase().do("1", attack("B"))


def test_word_of_zuzu_always_seals_an_ally():
    assert Field("A B", A=theurg("Word of Zuzu")).do("A", cast("B"), dice=Loaded(100))["B"].under("sealed")


@covers("Reverent Rain")
def test_reverent_rain_strikes_every_foe_without_cover():
    field = Field("A B 1f 2v 3o 4 5", "Roof A-6", A=theurg("Reverent Rain"), foe1=who(SRT=9), foe5=who(vit=2))
    assert field.do("A", attack()).vit("B12345") == [30, 27, 30, 30, 30, 0]
    assert field.xp("A") == 3 + 60


def test_a_support_medium_can_club():
    assert Field("A 1", A=theurg("Mend", MGT=3)).do("A", act("club", "1", piece="1"))["1"].vit == 30 - 3 - 2


@covers(*PLAIN)
@pytest.mark.parametrize(("spell", "damage"), PLAIN.items())
def test_a_plain_spell_deals_mind_and_might_less_resistance(spell, damage):
    field = Field("A . 1o", A=mystic(spell), foe1=who(SRT=1)).do("A", attack("1"))
    assert field["1"].vit == 30 - (damage - 1)


@covers("Scorch")
def test_scorch_burns_a_line_allies_included_and_stops_at_walls():
    field = Field("A 1 B 2 3 / 4 . . . .", A=mystic("Scorch")).do("A", attack("A-2"))
    assert field.vit("1B234") == [22, 22, 22, 30, 30]
    assert (field.xp("A"), field.xp("B"), field.carried("A")) == (16, 0, [("Scorch", 14)])
    assert field["A"].character.weapon_xp == {"mysticism": 1}
    assert Field("A 1 # 2", A=mystic("Scorch")).do("A", attack("A-2")).vit("12") == [22, 30]


@covers("Voltaic Waltz")
def test_voltaic_waltz_halves_down_a_chain_of_foes():
    field = Field("A 1 2 3 4 5 / . B . . . .", A=mystic("Voltaic Waltz")).do("A", attack("1"))
    assert field.vit("12345B") == [20, 25, 28, 29, 30, 30]


@covers("Frost")
def test_frost_slows_for_two_turns():
    field = Field("A 1", A=mystic("Frost")).do("A", attack("1"))
    assert field["1"].vit == 19
    assert [field.next_phase(2).numbers("1").movement.value for _ in range(2)] == [2, 6]


@covers("Blade Wind")
def test_blade_wind_sweeps_the_square_ahead():
    field = Field("5 1 . . . / A . B . 3 / . . . 2 .", A=mystic("Blade Wind")).do("A", attack("B-2"))
    assert field.vit("12B35") == [26, 26, 26, 30, 30]


@covers("Seep")
def test_seep_poisons_for_a_sixth_three_times_and_credits_the_kill():
    field = Field("A . . 1", A=mystic("Seep")).do("A", attack("1"))
    assert [field.next_phase(2)["1"].vit for _ in range(4)] == [18, 13, 8, 8]
    field = Field("A 1", A=mystic("Seep"), foe1=who(vit=9)).do("A", attack("1")).next_phase()
    assert (field.battle.unit("1").presence, field.xp("A")) == ("fallen", 7 + 60)


@covers("Creeping Shade")
def test_creeping_shade_blinds_a_square_by_mind_against_spirit():
    field = Field("A . B 1 2 3", A=mystic("Creeping Shade"), foe2=who(SRT=1)).do(
        "A", cast("A-4"), dice=Loaded(46)
    )
    assert [field[mark].under("blind") for mark in "B123"] == [True, True, False, False]


@covers("Nosferatu")
def test_nosferatu_heals_half_of_what_it_takes():
    assert Field("A 1", A=mystic("Nosferatu", vit=5)).do("A", attack("1")).vit("A1") == [9, 22]


@covers("Meteor")
@pytest.mark.parametrize(("die", "vits"), [(30, [17, 24, 24, 30]), (99, [30, 30, 30, 30])])
def test_meteor_splashes_the_neighbours_only_on_a_hit(die, vits):
    field = Field("A . B 1 2 3", A=mystic("Meteor"), foe2=who(SRT=9))
    assert field.do("A", attack("1"), dice=Loaded(die)).vit("1B23") == vits


@covers("Baffle")
@pytest.mark.parametrize(("slot", "vit"), [(1, 26), (2, 23), (3, 30), (4, 30)])
def test_a_baffled_unit_uses_the_slot_that_a_d4_picks(slot, vit):
    field = Field("A 1", A=mystic("Baffle"), foe1=who(SWORD, "Bronze Sickle Sword", "Buckler"))
    field.do("A", cast("1")).next_phase()
    assert field.do("1", attack("A"), dice=Loaded(slot=slot))["A"].vit == vit


@covers("Slumber")
def test_a_sleeper_neither_acts_nor_counters_until_hurt():
    field = Field("A . 1 B", A=mystic("Slumber"), B=who(SWORD), foe1=who(SWORD)).do(
        "A", cast("1"), dice=Loaded(56)
    )
    with pytest.raises(Refusal, match="asleep"):
        field.next_phase().do("1", go("A-2"))
    assert field.next_phase().do("B", attack("1")).vit("B1") == [30, 26]
    assert not field["1"].under("sleep")


@covers("Force of Will")
def test_force_of_will_resists_and_the_caster_still_earns_xp():
    field = Field("A 1", A=mystic("Slumber"), foe1=who(traits=["Force of Will"], MND=3, SRT=2, level=4))
    assert "46% chance" in preview(field.battle, BOOK, Order("A", (cast("1"),))).notes[0]
    assert "Foe 1 resists Slumber" in field.do("A", cast("1"), dice=Loaded(50 + 6 - 3 - 7 + 1)).told
    assert (field.xp("A"), field["A"].character.weapon_xp) == (20, {})


@covers("Gloom")
def test_gloom_strikes_everyone_within_three():
    assert Field("B A . . 1 2", A=mystic("Gloom")).do("A", attack()).vit("AB12") == [30, 16, 16, 30]


@covers("Swarm")
def test_swarm_takes_speed_that_comes_back():
    field = Field("A . . . 1", A=mystic("Swarm"), foe1=who(SPD=8)).do("A", attack("1"))
    assert (field["1"].vit, field.numbers("1").stats["SPD"]) == (22, 3)
    assert field.next_phase().numbers("1").stats["SPD"] == 4


@covers("Phase")
def test_a_phased_caster_is_a_target_only_when_nobody_else_can_be_reached():
    near = Field("A 1 . . B", A=mystic("Phase"), foe1=who(SWORD)).do("A", cast()).next_phase()
    with pytest.raises(Refusal, match="No foe is in range"):
        near.do("1", attack("A"))
    walled = Field("A 1 # . B", A=mystic("Phase", "Flame"), foe1=who(SWORD)).do("A", cast()).next_phase()
    assert walled.do("1", attack("A"))["A"].vit == 26
    assert not walled.next_phase().do("A", attack("1", piece="2"))["A"].under("phased")


@covers("Blink")
def test_blink_strikes_from_afar_takes_the_counter_and_returns():
    field = Field("A # # . . 1", A=mystic("Blink", "Bronze Short Sword"), foe1=who(SWORD))
    assert [choice.value for choice in question(field.battle, BOOK, Order("A", (cast("2"),))).choices] == [
        "A-5"
    ]
    field.do("A", cast("2", "A-5", "1"))
    assert (field.at("A"), field.vit("A1"), field.xp("A")) == ("A-1", [26, 26], 20 + 4 + 2)
    assert field.carried("A") == [("Blink", 9), ("Bronze Short Sword", 24)]


@covers("Unspeakable Act")
def test_grave_magick_is_paid_for_in_vit():
    book = rulebook(
        [Gear("Blood Dart", Kind.SPELL, 1, mastery=Mastery.MYSTICISM, might=5, accuracy=90, life_cost=3)]
    )
    field = Field("A 1", book=book, A=who("Blood Dart", traits=["Unspeakable Act"], book=book)).do(
        "A", attack("1")
    )
    assert (field.vit("A1"), field.carried("A")) == ([27, 25], [("Blood Dart", 1)])


def test_a_homebrew_support_spell_is_paid_for_and_left_to_the_gm():
    book = rulebook(
        [Gear("Haste", Kind.SPELL, 3, description="Act twice.", mastery=Mastery.THEURGY, use="support")]
    )
    field = Field("A B", book=book, A=who("Haste", book=book)).do("A", cast("B"))
    assert "The GM applies Haste: Act twice." in field.told
    assert field.carried("A") == [("Haste", 2)]


def test_a_teleport_is_not_offered_the_tile_of_a_foe_that_the_move_left_behind_in_fog():
    battle = Field("1 A . .", "Fog: 1", A=theurg("Dimension Door")).battle
    asked = question(battle, BOOK, Order("A", (go("A-3"), cast())))
    assert [choice.value for choice in asked.choices] == ["A-2", "A-4"]
