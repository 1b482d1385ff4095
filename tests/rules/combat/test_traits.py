import pytest

from akkad.rules.combat.situation import Position
from akkad.rules.combat.status import Status
from akkad.rules.combat.telling import tell
from tests.rules.combat.arena import SWORD, order, panel, play, unit, vits

PLAIN = (93, 10, 5)
BARE = unit(holds=None)
MAILED = unit(holds=None, flags={"defense": 6})
MONSTER = unit(flags={"monster": True})


def mine(*terrain, **facts):
    return {"attacker": Position(*terrain, **facts)}


def theirs(*terrain, **facts):
    return {"defender": Position(*terrain, **facts)}


@pytest.mark.parametrize(
    ("attacker", "defender", "situation", "expected"),
    [
        (unit(), unit("Desert Guardian"), theirs("desert"), (68, 10, 5)),
        (unit(), unit("Desert Guardian"), {}, PLAIN),
        (unit(), unit("Altitude Conditioning"), theirs("mountain"), (83, 5, 5)),
        (unit(), unit("Altitude Conditioning"), theirs("peak"), (78, 8, 5)),
        (unit("Hunter's Upbringing"), unit(), theirs("forest"), (93, 11, 5)),
        (unit("Hunter's Upbringing"), unit(), mine("forest"), (100, 12, 5)),
        (unit("Hunter's Upbringing"), unit(), {}, PLAIN),
        (unit(), unit(), mine(carrying=True), (83, 10, 2)),
        (unit("Graceful Savior"), unit(), mine(carrying=True), PLAIN),
        (unit(), unit("Selfless Shield"), theirs(carrying=True), (98, 7, 5)),
        (unit(), unit("Selfless Shield"), {}, PLAIN),
        (unit(), unit("Weapon Familiarity"), {}, (91, 10, 5)),
        (unit(), unit("Weapon Familiarity", ranks={}), {}, PLAIN),
        (unit(SKI=5), unit(), mine(inspired=True), (93, 10, 2)),
        (unit(), unit("Inspirational"), theirs(inspired=True), (83, 10, 5)),
        (unit(), unit("Inspirational"), {}, PLAIN),
        (unit("Slayer"), MONSTER, {}, (93, 14, 5)),
        (unit("Slayer"), unit(), {}, PLAIN),
        (unit("Slayer", holds="Flame"), MONSTER, {}, (98, 3, 5)),
        (unit("Battle Fury", vit=14), unit(), {}, (93, 12, 5)),
        (unit(), unit("Battle Fury", vit=14), {}, (93, 7, 5)),
        (unit("Battle Fury", vit=15), unit(), {}, PLAIN),
        (unit("Gamble"), unit(), {"gamble": True}, (46, 10, 10)),
        (unit("Gamble"), unit(), {}, PLAIN),
        (unit(), unit("Daunt"), {}, (83, 10, 0)),
        (unit(), unit("Daunt"), mine(daunted=True), (83, 10, 0)),
        (unit(holds="Swarm"), unit("Daunt"), {"distance": 4}, (93, 2, 5)),
        (unit("Bodyguard", SKI=5), unit(), mine(beside_caster=True), (93, 12, 2)),
        (unit(), unit("Bodyguard"), theirs(beside_caster=True), (93, 8, 5)),
        (unit("Bodyguard"), unit(), mine(adjacent_allies=1), PLAIN),
        (unit("Proper Incentive"), unit(), mine(purse=799), (93, 10, 8)),
        (unit("Proper Incentive", aurums=199), unit(), {}, PLAIN),
        (unit("Chivalry", MGT=8), unit(), {}, (93, 14, 5)),
        (unit("Chivalry", MGT=8), unit(vit=29), {}, (93, 12, 5)),
        (unit(), unit("Untethered", holds=None), {}, (76, 10, 5)),
        (unit(), unit("Untethered"), {}, PLAIN),
        (unit(), unit("Last Man Standing"), theirs(last_standing=True), (78, 5, 5)),
        (unit(), unit("Last Man Standing"), {}, PLAIN),
        (unit("Phalanx"), unit(), mine(adjacent_allies=3), (93, 13, 5)),
        (unit(), unit("Shield Wall"), theirs(adjacent_allies=2), (93, 8, 5)),
        (unit("Phalanx"), unit("Shield Wall"), {}, PLAIN),
        (unit(), unit(), mine(adjacent_allies=4) | theirs(adjacent_allies=4), PLAIN),
        (unit("Hastened Spell", holds="Flame"), unit(), {}, (83, 3, 5)),
        (unit("Hastened Spell"), unit(), {}, PLAIN),
        (unit("Slayer"), unit("Pairity", flags={"monster": True}), theirs("fort", inspired=True), PLAIN),
        (unit("Pairity"), unit(statuses=[Status("Unyielding", {"DEF": 5}, from_trait=True)]), {}, PLAIN),
        (unit("Pairity"), unit(statuses=[Status("Bulwark", {"DEF": 5})]), {}, (93, 5, 5)),
        (unit("Pairity", holds="Bronze Longspear"), unit("Mounted", holds=None), {}, (56, 21, 5)),
    ],
)
def test_traits_that_change_hit_damage_or_crit(attacker, defender, situation, expected):
    assert panel(attacker, defender, **situation) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "situation", "expected"),
    [
        (unit("Hurricane", SPD=11), unit(), {}, "AAD"),
        (unit("Hurricane"), unit(), {}, "AD"),
        (unit(), unit("Hurricane", SPD=11), {}, "ADD"),
        (unit(MGT=0, SPD=20), unit("Final Gambit", VIT=48, vit=11), {}, "DAA"),
        (unit(), unit("Final Gambit", VIT=48, vit=12), {}, "AD"),
        (unit("Final Gambit", VIT=48, vit=11), unit("Final Gambit", VIT=48, vit=11), {}, "AD"),
        (unit(holds="Bronze Sling"), unit("Final Gambit", VIT=48, vit=11), {"distance": 2}, "A"),
        (unit(), unit("Close Encounter", holds="Bronze Short Bow"), {}, "AD"),
        (unit(), unit("Close Encounter", holds="Whip"), {}, "A"),
        (unit(), unit("Close Encounter", holds="Bronze Ballista", SPD=18), {}, "A"),
        (unit("Momentum", SPD=9), unit(), {"tiles_closed": 4}, "ADA"),
        (unit("Momentum", SPD=9), unit(), {"tiles_closed": 3}, "AD"),
        (unit("Hastened Spell", holds="Flame", SPD=7), unit(), {}, "ADA"),
        (unit(), unit("Hastened Spell", holds="Flame", SPD=7), {}, "AD"),
        (unit("Hurricane", SPD=11), unit("Pairity"), {}, "ADA"),
    ],
)
def test_traits_that_change_the_order(attacker, defender, situation, expected):
    assert order(play(attacker, defender, **situation)) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "roll", "chance", "fired", "failed"),
    [
        (unit(), unit("Dire Parry", level=9), "strike 1/Dire Parry", 9, (20, 30), (20, 20)),
        (unit(), unit("Dire Parry", level=50), "strike 1/Dire Parry", 20, (20, 30), (20, 20)),
        (unit("Kink in the Armor", level=4), MAILED, "strike 1/Kink in the Armor", 24, (30, 20), (30, 26)),
        (unit("Silencer", level=5), unit(), "strike 1/Silencer", 12, (30, 0), (20, 20)),
        (unit(), unit("Miracle", LUK=4, vit=9), "strike 1/Miracle", 12, (20, 1), (30, 0)),
        (unit("Alacrity", level=3), unit(), "strike 1 extra/Alacrity", 13, (20, 10), (20, 20)),
        (unit(), unit("Alacrity"), "strike 2 extra/Alacrity", 11, (10, 20), (20, 20)),
        (unit("The Black Word", MND=2, SRT=3, vit=9), BARE, "strike 1/The Black Word", 16, (14, 20), (9, 20)),
        (unit(), unit("Riposte"), "strike 1/Riposte", 25, (15, 20), (20, 20)),
        (unit(vit=5), unit("Riposte", holds="Flame"), "strike 1/Riposte", 25, (0, 20), (2, 20)),
        (unit("Feint"), unit(), "opening/Feint", 20, (30, 20), (20, 20)),
    ],
)
def test_a_chance_trait_fires_at_its_chance_and_not_above(attacker, defender, roll, chance, fired, failed):
    outcome = play(attacker, defender, {roll: chance})
    assert vits(outcome) == fired
    assert roll.split("/")[1] in " ".join(passage.text for passage in tell(outcome))
    assert vits(play(attacker, defender, {roll: chance + 1})) == failed


@pytest.mark.parametrize(
    ("attacker", "defender", "roll", "expected"),
    [
        (unit(holds="Flame"), unit("Dire Parry"), "strike 1/Dire Parry", (20, 27)),
        (unit("Kink in the Armor", holds="Flame"), unit(SRT=2), "strike 1/Kink in the Armor", (20, 29)),
        (unit("Silencer", holds="Flame"), unit(), "strike 1/Silencer", (20, 27)),
        (unit("Silencer"), unit(flags={"boss": True}), "strike 1/Silencer", (20, 20)),
        (unit("Silencer", SPD=11), unit(), "strike 3/Silencer", (20, 10)),
        (unit(), unit("Miracle", LUK=40, vit=1), "strike 1/Miracle", (30, 0)),
        (unit("The Black Word", holds="Flame", vit=9), BARE, "strike 1/The Black Word", (9, 27)),
        (unit(holds="Flame"), unit("Riposte"), "strike 1/Riposte", (20, 27)),
        (unit(), unit("Riposte", holds="Bronze Sling"), "strike 1/Riposte", (30, 20)),
        (unit("Riposte", left={SWORD: 1}), unit(), "strike 2/Riposte", (20, 20)),
        (unit(), unit("Feint"), "opening/Feint", (20, 20)),
        (unit("Silencer"), unit("Pairity"), "strike 1/Silencer", (20, 20)),
    ],
)
def test_a_chance_trait_stays_out_where_it_has_no_business(attacker, defender, roll, expected):
    assert vits(play(attacker, defender, {roll: 1})) == expected


def test_focused_strike_skips_the_hit_roll_and_may_still_crit():
    dice = {"strike 1/hit": 100, "strike 1/crit": 1}
    focused = unit("Focused Strike", level=3)
    assert vits(play(focused, BARE, dice | {"strike 1/Focused Strike": 29})) == (30, 0)
    assert vits(play(focused, BARE, dice | {"strike 1/Focused Strike": 30})) == (30, 30)


def test_a_miracle_survives_the_silencer():
    dice = {"strike 1/Silencer": 1, "strike 1/Miracle": 1}
    assert vits(play(unit("Silencer"), unit("Miracle", LUK=1), dice)) == (20, 1)


def test_a_feint_takes_away_the_riposte_too():
    assert vits(play(unit("Feint"), unit("Riposte"), {"opening/Feint": 1, "strike 1/Riposte": 1})) == (30, 20)


def test_alacrity_follows_a_miss_and_wears_the_weapon():
    outcome = play(unit("Alacrity"), BARE, {"strike 1/hit": 100, "strike 1 extra/Alacrity": 1})
    assert (vits(outcome), outcome.attacker.wear) == ((30, 20), {"1": 2})


def test_momentum_adds_might_to_the_first_strike_alone():
    outcome = play(unit("Momentum", SPD=13), BARE, tiles_closed=5)
    assert [strike.blow.dealt for strike in outcome.strikes] == [12, 10]


def test_battle_fury_wakes_in_the_middle_of_a_fight():
    outcome = play(unit(SPD=11), unit("Battle Fury", vit=24))
    assert [strike.blow.dealt for strike in outcome.strikes] == [10, 12, 7]


def test_chivalry_lasts_the_whole_engagement():
    assert [strike.blow.dealt for strike in play(unit("Chivalry", SPD=13), BARE).strikes] == [11, 11]


def test_bonuses_for_defending_are_not_the_attackers_nor_the_reverse():
    outcome = play(unit("Desert Guardian"), unit("Hunter's Upbringing"), **mine("desert") | theirs("forest"))
    assert (outcome.strikes[1].odds.hit, outcome.strikes[1].odds.damage) == (88, 10)


def test_pairity_leaves_indomitable():
    assert vits(play(unit("Pairity"), unit("Indomitable"))) == (20, 27)
