import pytest

from akkad.rules.catalogue import Gear
from akkad.rules.combat.fighter import NaturalWeapon
from akkad.rules.combat.situation import Position
from akkad.rules.combat.status import Status
from akkad.rules.house_rules import HouseRules
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import rulebook
from akkad.rules.terms import Kind, Mastery
from tests.rules.combat.arena import SWORD, engage, order, panel, play, unit, vits

BARE = unit(holds=None)  # AVO 6 + 3 = 9
RIDER = unit("Mounted", holds=None)
KITE = unit(holds=None, wears=["Kite Shield"])  # AVO 9 - 3 = 6, DEF 3
TOWER = unit(holds=None, wears=["Tower Shield"])  # AVO 9 - 5 = 4, DEF 5
FORT = Position("fort")


def held(name, **more):
    return unit(holds=name, **more)


@pytest.mark.parametrize(
    ("attacker", "defender", "situation", "expected"),
    [
        pytest.param(unit(), unit(), {}, (93, 10, 5), id="plain"),
        pytest.param(unit(ranks={"blades": "E"}), unit(), {}, (83, 8, 5), id="rank E"),
        pytest.param(unit(), unit(LUK=7), {}, (86, 10, 0), id="luck dodges and cancels crits"),
        pytest.param(
            unit(), held("Bronze Short Spear"), {}, (80 + 20 - 20 - 6, 9, 5), id="against the triangle"
        ),
        pytest.param(
            held("Bronze Hand Axe"),
            held("Bronze Short Spear"),
            {"distance": 2},
            (60 + 10 + 20 - 6, 13, 5),
            id="with the triangle at range",
        ),
        pytest.param(unit(), held("Bronze Sling"), {}, (91, 10, 5), id="no triangle with a bow"),
        pytest.param(unit(), unit(), {"defender": FORT}, (73, 8, 5), id="fort"),
        pytest.param(
            unit(), unit(flags={"flier": True}), {"defender": FORT}, (93, 10, 5), id="no fort for a flier"
        ),
        pytest.param(
            held("Flame", MND=5), KITE, {"defender": FORT}, (90 + 15 - 26, 8, 5), id="magic ignores DEF"
        ),
        pytest.param(held("Flame", MND=5), unit(SRT=2, MND=3), {}, (98, 5, 5), id="magic meets RES"),
        pytest.param(unit(), unit(flags={"defense": 12}), {}, (93, 0, 5), id="innate DEF"),
        pytest.param(held("Mend", SRT=9), KITE, {}, (100, 6 + 2 - 3, 5), id="a medium as a club"),
        pytest.param(held("Bronze Curved Sword"), BARE, {}, (86, 9, 10), id="weapon crit"),
        pytest.param(held("Bronze Lance"), BARE, {}, (70 + 15 - 10 - 9, 15, 5), id="lance on foot"),
        pytest.param(unit("Mounted", holds="Bronze Lance"), BARE, {}, (76, 15, 5), id="lance in the saddle"),
        pytest.param(held("Bronze Longspear"), BARE, {}, (60 + 15 - 10 - 9, 14, 5), id="longspear adjacent"),
        pytest.param(
            held("Bronze Longspear"), RIDER, {"distance": 2}, (66, 21, 5), id="longspear on a rider"
        ),
        pytest.param(
            held("Bronze Longspear"),
            unit("Mounted", holds=None, dismounted=True),
            {"distance": 2},
            (66, 14, 5),
            id="longspear on the dismounted",
        ),
        pytest.param(unit(), unit(holds=None, wears=["Buckler"]), {}, (100 - 14, 9, 5), id="buckler"),
        pytest.param(held("Bronze Crossbow"), KITE, {}, (90 + 25 - 26, 9, 5), id="kite against a bow"),
        pytest.param(
            held("Bronze Javelin"), TOWER, {"distance": 2}, (60 + 15 - 24, 5, 5), id="tower against a throw"
        ),
        pytest.param(held("Bronze Javelin"), TOWER, {}, (71, 5, 5), id="not against a thrust"),
        pytest.param(held("Whip"), KITE, {"distance": 2}, (84, 4, 5), id="nor a whip"),
        pytest.param(
            unit(holds=None, flags={"natural_weapon": NaturalWeapon("Claws", 4, 70, 5)}),
            unit(),
            {},
            (83, 10, 10),
            id="claws",
        ),
        pytest.param(
            unit(statuses=[Status("Cant", {"MGT": 2, "SKI": 2})]),
            unit(statuses=[Status("Nuts", {"DEF": 5})]),
            {},
            (97, 7, 6),
            id="statuses",
        ),
    ],
)
def test_hit_damage_and_crit(attacker, defender, situation, expected):
    assert panel(attacker, defender, **situation) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "distance", "expected"),
    [
        pytest.param(unit(SPD=10), unit(), 1, "AD", id="a lead of four"),
        pytest.param(unit(SPD=11), unit(), 1, "ADA", id="a lead of five"),
        pytest.param(unit(), unit(SPD=11), 1, "ADD", id="the defender doubles"),
        pytest.param(unit(SPD=11, wears=["Breastplate"]), unit(), 1, "AD", id="armour slows"),
        pytest.param(unit(), held("Bronze Sling", SPD=20), 1, "A", id="a sling cannot reach"),
        pytest.param(unit(), held("Heal"), 1, "AD", id="a medium counters"),
        pytest.param(unit(), held("Scorch"), 1, "A", id="an area spell does not"),
        pytest.param(unit(), held("Slumber"), 1, "A", id="nor a status spell"),
        pytest.param(held("Scorch", SPD=20), unit(), 1, "A", id="an area spell is one strike"),
        pytest.param(held("Bronze Long Bow"), held("Bronze Long Bow"), 3, "AD", id="a bow is countered"),
        pytest.param(
            held("Bronze Ballista", SPD=15), held("Bronze Long Bow"), 3, "A", id="a ballista is not"
        ),
        pytest.param(held("Meteor", SPD=30), BARE, 3, "A", id="Meteor never doubles"),
        pytest.param(held("Voltaic Waltz", SPD=30), BARE, 1, "A", id="nor Voltaic Waltz"),
        pytest.param(unit(SPD=11), unit(vit=10), 1, "A", id="a death ends it"),
        pytest.param(unit(SPD=11, left={SWORD: 1}), unit(), 1, "AD", id="a broken weapon stops"),
    ],
)
def test_who_strikes_and_when(attacker, defender, distance, expected):
    assert order(play(attacker, defender, distance=distance)) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "situation", "cause"),
    [
        (unit(), unit(), {"distance": 2}, "strikes at 1 tile, and Dun is 2 tiles away"),
        (BARE, unit(), {}, "no weapon"),
        (held("Slumber"), unit(), {}, "deals no damage"),
        (unit(), unit(vit=0), {}, "no VIT left"),
        (unit(), unit(), {"gamble": True}, "does not have the Gamble trait"),
        (unit(statuses=[Status("Asleep", effect="sleep")]), unit(), {}, "asleep"),
        (held("Flame", statuses=[Status("Silenced", effect="silence")]), unit(), {}, "silenced"),
        (unit(), unit(statuses=[Status("Sealed", effect="sealed")]), {}, "sealed"),
    ],
)
def test_an_impossible_attack_says_why(attacker, defender, situation, cause):
    with pytest.raises(Refusal, match=cause):
        engage(attacker, defender, **situation)


def test_a_crit_triples_what_is_left_after_defense():
    assert vits(play(unit(), KITE, {"strike 1/crit": 5})) == (30, 30 - 21)
    assert vits(play(unit(), KITE, {"strike 1/crit": 6})) == (30, 30 - 7)


def test_a_miss_wears_the_weapon_but_not_the_armour():
    outcome = play(unit(), KITE, {"strike 1/hit": 95})
    assert (outcome.attacker.wear, outcome.defender.wear) == ({"1": 1}, {})


def test_a_harmless_blow_wears_armour_and_a_spell_does_not():
    plated = unit(holds=None, wears=["Heavy Armor"])
    assert play(unit(), plated).defender.wear == {"1": 1}
    assert play(held("Flame"), plated).defender.wear == {}


def test_armour_that_breaks_neither_guards_nor_weighs_on_the_next_strike():
    outcome = play(unit(SPD=20), unit(holds=None, wears=["Breastplate"], left={"Breastplate": 1}))
    assert [(strike.odds.hit, strike.blow.dealt) for strike in outcome.strikes] == [(94, 3), (91, 10)]
    [piece] = outcome.defender.fighter.character.gear
    assert (piece.condition, piece.equipped) == (0, False)


def test_a_weapon_that_breaks_takes_its_triangle_with_it():
    counter = play(held("Bronze Short Spear", left={"Bronze Short Spear": 1}), unit()).strikes[1]
    assert (counter.odds.hit, counter.odds.damage) == (91, 10)


@pytest.mark.parametrize(("weapon", "distance", "status"), [("Whip", 2, "Bound"), ("Mancatcher", 1, "Held")])
def test_a_snare_takes_ten_avoidance_from_the_hit_onward(weapon, distance, status):
    caught = play(held(weapon, SPD=20), BARE, distance=distance)
    assert caught.strikes[1].odds.hit - caught.strikes[0].odds.hit == 10
    assert (caught.defender.afflicted.name, caught.defender.afflicted.source) == (status, "a")
    missed = play(held(weapon), BARE, {"strike 1/hit": 100}, distance=distance)
    assert missed.defender.fighter.statuses == ()


def test_a_mancatcher_that_breaks_holds_nobody():
    assert play(held("Mancatcher", left={"Mancatcher": 1}), BARE).defender.afflicted is None


def test_a_parting_strike_is_one_sure_plain_hit():
    dice = {"strike 1/hit": 100, "strike 1/crit": 1}
    outcome = play(held("Mancatcher", SPD=20), unit(), dice, mode="parting")
    assert (vits(outcome), outcome.attacker.wear, outcome.defender.afflicted) == ((30, 21), {"1": 1}, None)


def test_one_target_of_an_area_costs_the_caster_nothing():
    outcome = play(held("Blade Wind", MND=9), unit(), {"strike 1/crit": 1}, mode="area", distance=9)
    assert (vits(outcome), outcome.attacker.wear, outcome.attacker.earned.weapon_xp) == ((30, 24), {}, {})


def test_shine_blinds_on_twenty_plus_spirit_and_halves_the_counter():
    theurg = held("Shine", SRT=5)  # AVO 6
    assert play(theurg, unit(), {"strike 1/status": 25}).strikes[1].odds.hit == 47
    assert play(theurg, unit(), {"strike 1/status": 26}).strikes[1].odds.hit == 94


def test_seep_poisons_on_fifty_plus_mind_less_resistance():
    for die, poisoned in ((53, True), (54, False)):
        outcome = play(held("Seep", MND=5), unit(SRT=2), {"strike 1/status": die})
        assert outcome.defender.fighter.under("poison") is poisoned


def test_frost_slows_on_any_hit():
    assert play(held("Frost"), BARE).defender.afflicted.modifiers == {"MVT": -4}
    assert play(held("Frost"), BARE, {"strike 1/hit": 100}).defender.afflicted is None


def test_a_swarm_settles_only_after_the_engagement():
    outcome = play(held("Swarm", SPD=20), BARE)
    assert [strike.odds.hit for strike in outcome.strikes] == [91, 91]
    assert outcome.defender.afflicted.modifiers == {"SPD": -5}


def test_nosferatu_heals_half_of_what_it_really_took():
    assert vits(play(held("Nosferatu", MND=10, vit=5), unit(holds=None, vit=7))) == (8, 0)
    assert vits(play(held("Flux", MND=10, vit=5), unit(holds=None, vit=7))) == (5, 0)


def test_a_sleeper_does_not_counter_and_is_woken_only_by_damage():
    sleeper = unit(statuses=[Status("Asleep", effect="sleep", turns=3)])
    woken = play(unit(), sleeper)
    assert (order(woken), woken.defender.fighter.statuses) == ("A", ())
    assert play(unit(), sleeper, {"strike 1/hit": 100}).defender.fighter.under("sleep")


def test_grave_magick_costs_life_in_place_of_condition_and_never_the_last_of_it():
    wither = Gear("Wither", Kind.SPELL, 1, mastery=Mastery.MYSTICISM, might=9, accuracy=90, life_cost=4)
    book = rulebook([wither])
    outcome = play(unit("Unspeakable Act", holds="Wither", SPD=20, vit=8, book=book), BARE, book=book)
    assert (order(outcome), vits(outcome), outcome.attacker.wear) == ("A", (4, 21), {})
    with pytest.raises(Refusal, match="costs 4 VIT"):
        engage(unit("Unspeakable Act", holds="Wither", vit=4, book=book), BARE, book=book)


def test_house_rules_set_the_gap_and_the_multipliers():
    book = rulebook(house=HouseRules(doubling_gap=2, crit_multiplier=2, effective_multiplier=3))
    assert vits(play(unit(SPD=8), unit(VIT=40), {"strike 1/crit": 1}, book=book)) == (20, 10)
    assert panel(held("Bronze Longspear"), RIDER, book=book)[1] == 6 + 21 + 1


def test_two_dice_are_averaged_for_hits_alone():
    book = rulebook(house=HouseRules(two_dice_hit=True))
    for second, left in ((83, 20), (84, 30)):
        assert (
            vits(play(unit(), BARE, {"strike 1/hit": 100, "strike 1/hit, second die": second}, book=book))[1]
            == left
        )
