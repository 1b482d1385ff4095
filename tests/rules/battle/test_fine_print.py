"""Where two rules meet on the map."""

from dataclasses import replace

import pytest

from akkad.rules.battle import overrides
from akkad.rules.battle.orders import Order
from akkad.rules.battle.phases import resolve_phase
from akkad.rules.battle.planning import options
from akkad.rules.battle.tiles import read_tile
from akkad.rules.combat.status import INFLICTED
from akkad.rules.combat.support import HEXES, ON_THE_CASTER
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from tests.rules.battle.field import Field, Loaded, act, attack, cast, go, who

SWORD, SPEAR = "Bronze Short Sword*", "Bronze Short Spear*"
HELD = replace(INFLICTED["hold"], source="1")


@pytest.mark.parametrize(("drawing", "vit"), [("Ao 1", 26), ("A 1", 26)])
def test_battle_cant_takes_its_def_off_the_terrain_and_stops_at_none(drawing, vit):
    field = Field(drawing, foe1=who(SWORD)).afflict("A", ON_THE_CASTER["Battle Cant"]).next_phase()
    assert field.do("1", attack("A"))["A"].vit == vit


@pytest.mark.parametrize(
    ("spell", "drawing", "xp"),
    [("Meteor", "A . . 1 2", 11 + 5), ("Meteor", "A . . 1 B", 11), ("Voltaic Waltz", "A 1 2 3", 8 + 4 + 2)],
)
def test_a_spells_own_splash_earns_xp_for_every_foe_wounded(spell, drawing, xp):
    assert Field(drawing, A=who(spell, MND=4)).do("A", attack("1")).xp("A") == xp


def test_a_foe_splashed_and_then_killed_by_dangerous_sorcery_counts_once_as_a_kill():
    field = Field("A . . 1 2", A=who("Meteor", traits=["Dangerous Sorcery"], MND=4), foe2=who(vit=9))
    assert field.do("A", attack("1")).xp("A") == 11 + 60


def test_fear_from_a_counter_costs_each_foe_its_next_move_and_only_that():
    rider = who(SPEAR, traits=["Mounted"])
    field = Field("A 1 . 2 3", A=who("Flame*", traits=["Fear of the Gods"], SKI=10), foe1=rider).next_phase()
    field.do("3", act("wait")).do("1", attack("A"), go("A-3"), dice=Loaded(crit=5))
    assert (field.at("1"), field.numbers("2").movement.value) == ("A-3", 0)
    field.next_phase(2)
    assert [field.numbers(mark).movement.value for mark in "123"] == [0, 6, 0]


@pytest.mark.parametrize(("die", "vit"), [(79, 26), (80, 30)])
def test_a_hastened_spell_helps_to_dodge_the_counter(die, vit):
    field = Field("A 1", A=who("Flame", traits=["Hastened Spell"]), foe1=who(SWORD))
    assert field.do("A", attack("1"), dice=Loaded(die))["A"].vit == vit  # 80 + 2 for the weight - 3


def test_a_mine_under_an_allied_flier_goes_off_and_stops_the_walker_short():
    field = Field("A . B . 1", "Mine A-3", B=who(flags={"flier": True})).do("A", go("A-4"))
    assert (field.at("A"), field.vit("AB"), field.battle.ground.mines) == ("A-2", [15, 30], ())


@pytest.mark.parametrize(
    ("drawing", "own", "allys", "hit"),
    [
        ("B A .", [], ["Inspirational"], 85),
        (". A .", ["Last Man Standing"], [], 80),
        ("B A s", ["Desert Guardian"], [], 90),
    ],
)
def test_a_mine_meets_all_the_avo_that_needs_no_engagement(drawing, own, allys, hit):
    def vit(die):
        field = Field(drawing, "Mine A-3", A=who(traits=own), B=who(traits=allys))
        if allys:
            field.do("B", act("wait"))
        return field.do("A", go("A-3"), dice=Loaded(die))["A"].vit

    assert [vit(hit), vit(hit + 1)] == [15, 30]


@pytest.mark.parametrize(("victim", "avenger"), ["AB", "BA"])
def test_revenge_for_a_death_by_poison_lasts_through_the_next_phase_whoever_is_listed_first(victim, avenger):
    field = Field("A B . 1", **{victim: who(vit=1), avenger: who(traits=["Revenge"])})
    field.afflict(victim, INFLICTED["poison"])
    assert [field.next_phase(times).numbers(avenger).stats["MGT"] for times in (2, 2, 1)] == [2, 2, 0]


def test_a_rally_of_an_allied_faction_lasts_until_the_ralliers_next_turn_ends():
    field = Field("A 2 . 1", "Faction: Herders, allied with Company", A=who(traits=["Rally (MGT)"]))
    field.change("2", side="Herders").do("A", act("rally", "2")).next_phase(3)
    assert (field.battle.round, field.numbers("2").stats["MGT"]) == (2, 5)
    assert field.do("A", act("wait")).numbers("2").stats["MGT"] == 0


def test_a_rally_ends_with_the_phase_in_which_its_fallen_giver_would_have_acted():
    field = Field("A B . 1", A=who(traits=["Rally (MGT)"])).do("A", act("rally", "B"))
    field.take(overrides.set_vit(field.battle, BOOK, "A", 0, "A rockfall."))
    assert [field.next_phase(times).numbers("B").stats["MGT"] for times in (2, 1)] == [5, 0]


@pytest.mark.parametrize(("die", "points"), [(35, 2), (36, 1)])
@pytest.mark.parametrize(
    ("piece", "action"), [("Flame", attack("1")), ("Phase", cast()), ("Heal", cast("C"))]
)
def test_a_quick_learner_who_carries_someone_learns_by_half_its_skill(piece, action, die, points):
    learner = who(piece, traits=["Quick Learner", "Selfless Shield"], SKI=10)
    field = Field("B A 1 / . C .", A=learner, C=who(vit=1)).do("A", act("rescue", "B")).next_phase(2)
    assert sum(field.do("A", action, dice=Loaded(die))["A"].character.weapon_xp.values()) == points


def test_a_juggernaut_who_steps_out_of_a_mancatcher_takes_its_hit():
    field = Field("1 A 2 3", A=who(SWORD, traits=["Juggernaut"]), foe1=who("Mancatcher*"), foe2=who(vit=1))
    field.afflict("A", HELD).do("A", attack("2", "3"))
    assert (field.at("A"), field.vit("A3")) == ("A-3", [27, 26])  # Might 1, rank 1, triangle 1


def test_a_juggernaut_passes_over_a_phased_foe_while_it_could_reach_another():
    def trampled(drawing):
        field = Field(drawing, A=who(SWORD, traits=["Juggernaut"]), foe1=who(vit=1))
        return field.afflict("2", ON_THE_CASTER["Phase"]).do("A", attack("1", "2"))["2"].vit

    assert trampled("A 1 2") == 26
    with pytest.raises(Refusal, match="cannot be picked"):
        trampled("3 . A 1 2")


def test_tutoring_adds_half_of_a_commands_whole_xp():
    field = Field("B A . . . 1", A=who("Blink", "Flame", MND=4, level=3), B=who(traits=["Tutoring"]))
    field.do("B", act("tutor", "A")).do("A", cast("2", "A-4", "1"))
    assert field["A"].character.xp == (19 + 7) * 3 // 2


@pytest.mark.parametrize("first", [act("trade", "B", "2", ""), act("set-down", "B-2")])
def test_a_rider_rides_on_after_a_command_that_followed_a_trade_or_a_setting_down(first):
    field = Field(". A 1 / . B .", A=who(SPEAR, "Torch", traits=["Mounted"]))
    if first.command == "set-down":
        field.do("A", act("rescue", "B")).next_phase(2)
    with pytest.raises(Refusal, match="move is over"):
        field.do("A", first, go("A-1"))
    assert field.do("A", first, attack("1"), go("A-1")).at("A") == "A-1"


def test_a_rider_can_dismount_after_attacking_and_then_goes_no_farther():
    field = Field(". A 1", A=who(SPEAR, traits=["Mounted"]))
    offered = options(field.battle, BOOK, Order("A", (attack("1"),)))
    assert "Dismount" in [option.label for option in offered if not option.reason]
    field.do("A", attack("1"), act("dismount"), go("A-1"))
    assert (field["A"].character.is_riding, field.at("A")) == (False, "A-2")


class Omened(Loaded):
    """The Oracle shows 1, and every other d100 is 70."""

    def roll(self, sides, purpose):
        return 1 if "Oracle" in purpose else 70


@pytest.mark.parametrize(
    ("ally", "roll", "action", "outcome"),
    [
        (who("Seep"), "strike 1/status", attack("1"), (29, ["Poisoned"])),
        (who("Slumber"), "strike 1/status", cast("1"), (30, ["Slumber"])),
        (who(SWORD, traits=["Silencer"]), "strike 1/Silencer", attack("1"), (0, [])),
        (who(SWORD, traits=["Alacrity"]), "strike 1 extra/Alacrity", attack("1"), (22, [])),
    ],
)
def test_an_oracle_foretells_a_status_or_a_trait(ally, roll, action, outcome):
    field = Field("A B 1", A=who("Oracle"), B=ally).do("A", cast("B", "1", roll), dice=Omened())
    field.do("B", action, dice=Omened())
    assert (field["1"].vit, [status.name for status in field["1"].statuses]) == outcome
    assert field.battle.omens == ()


@pytest.mark.parametrize(("spell", "vit", "blind"), [("Scorch", 28, False), ("Creeping Shade", 30, True)])
def test_an_area_spell_picked_in_confusion_is_aimed_at_the_ordered_target(spell, vit, blind):
    field = Field("2 . . A 1 .", A=who(SWORD, spell)).afflict("A", HEXES["Baffle"])
    field.do("A", attack("1"), dice=Loaded(slot=2))
    assert (field.vit("12"), field["1"].under("blind"), field["A"].under("blind")) == (
        [vit, 30],
        blind,
        False,
    )


def test_a_captive_who_blinks_comes_back_free_and_unharmed():
    field = Field("1 A . . 2", A=who("Blink", "Flame", MND=4), foe1=who("Mancatcher*")).afflict("A", HELD)
    field.do("A", cast("2", "A-4", "2"))
    assert (field.at("A"), field["A"].vit, field["A"].statuses) == ("A-2", 30, ())


def test_a_passenger_whose_carrier_falls_over_a_lake_lands_on_the_shore():
    field = Field("B A l l l 1", A=who(traits=["Selfless Shield"], flags={"flier": True}))
    field.do("A", act("rescue", "B")).next_phase(2).do("A", go("A-3"))
    assert field.take(overrides.set_vit(field.battle, BOOK, "A", 0, "An arrow.")).at("B") == "A-2"


def test_a_reinforcement_whose_tile_is_taken_is_not_put_in_a_sealed_pocket():
    field = Field(". # A B . . 1").change("1", presence="awaited", tile=read_tile("A-3"))
    assert field.take(resolve_phase(field.battle, BOOK, [], Loaded())).at("1") == "A-5"


def test_a_hero_whose_tile_is_walled_up_is_not_put_in_a_sealed_pocket():
    field = Field(". A B . . 1")
    ground = field.battle.ground.painted(read_tile("A-2"), "wall")
    assert field.take(overrides.change_map(field.battle, BOOK, ground, None, "A cave-in.")).at("A") == "A-4"


def test_a_smite_into_an_unseen_unit_says_that_the_push_is_blocked():
    field = Field("A 1 2", "Fog: 1", A=who(traits=["Smite"])).do("A", act("smite", "1"))
    assert (field.at("1"), "is now at" in field.told, "blocked" in field.told) == ("A-2", False, True)


def test_an_enemy_overruled_to_no_vit_leaves_its_drops_to_the_store_once():
    field = Field("A 1", foe1=who(flags={"drops": ("Torch",)}))
    for vit in (0, 5, 0):
        field.take(overrides.set_vit(field.battle, BOOK, "1", vit, "So be it."))
    assert [piece.name for piece in field.battle.spoils] == ["Torch"]


def test_an_unseen_enemy_overruled_to_no_vit_is_not_given_away_by_its_drops():
    field = Field("A . . . . 1", "Fog: 2", foe1=who(flags={"drops": ("Torch",)}))
    step = overrides.set_vit(field.battle, BOOK, "1", 0, "So be it.")
    assert (step.battle.spoils, [each for each in step.events if each.seen_by("Company")]) == ((), [])


def test_another_turn_rolls_new_dice():
    field, purposes = Field("A 1", A=who(SWORD)), set()
    for _ in range(3):
        purposes |= {die.purpose for event in field.do("A", attack("1")).events for die in event.dice}
        field.take(overrides.set_done(field.battle, BOOK, "A", False, "A dancer."))
    assert len(purposes) == 3


def test_a_failed_alacrity_roll_is_in_the_arithmetic_of_the_strike_before():
    field = Field("A 1", A=who(SWORD, traits=["Alacrity"]), foe1=who(SWORD)).do("A", attack("1"))
    first = next(event for event in field.events if event.kind == "strike")
    assert first.arithmetic[-1] == "Alacrity roll 30 against 6: fails"
    assert [die.purpose.rsplit("/", 1)[1] for die in first.dice] == ["hit", "Alacrity"]
