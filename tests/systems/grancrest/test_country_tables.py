"""The book's numbers, copied out a second time in its own order."""

from collections import Counter

import pytest

from akkad.systems.grancrest.tables import ABILITIES, ARTIFACTS, CHARACTERISTICS, FORCES, PEERAGE, SUPPORTS

LETTERS = {"Food": "F", "Technology": "T", "Horses": "H", "Mineral": "M", "Forests": "W", "Finances": "$"}
PRINTED_CHARACTERISTICS = {
    "Geographic": (
        "Coastal T2 $1, Forest W3, Mountains M2 W1, Plains F1 H2, "
        "Marsh F2 W1, Wilderness M2 H2 $-1, Desert T2 $2 W-1, Arctic M2 $1, "
        "Tropical F1 W2, Volcanic M3, Archipelago $3, Uncharted ?3"
    ),
    "Industry": (
        "Agriculture F3, Craft T3, Mining M4 W-1, Ranching F1 H2, "
        "Fishing T1 F1, Trade T1 $3, Banking $3, Metalwork T2 M2 W-1, "
        "Glassmaking T2 $2 W-1, Spices F1 $2, Alcohol F2 $1, Service T1 $2"
    ),
    "People": (
        "Philosopher T1 $2, Scientist T3, Famous Knight T1 H2, Entertainer T1 $2, "
        "Merchant $3, Saint F2 $1, Woodsman W3, Artisan T2 $1, "
        "Traitor $4 T-1, Peasant Hero F3, Exile ?2 ?2, Former Hero F1 W2"
    ),
    "Organization": (
        "Porters F3, Trade School T3, Rangers W3, Prospectors M3, "
        "Assembly $3, Courier Service H3, Nomads H2 $1, Religion T2 $1, "
        "Scholars F1 T2, Foreigners T1 $2, Refugees F-2 T2 $3, Criminals $3"
    ),
    "Facility": (
        "Fortress T3, Defensive Wall T2 $1, Harbor $3, Canals F2 T2, "
        "Library T3, Training Ground T2 H1, Slums F2 $1, Rich Neighborhood $3, "
        "Resort W1 $2, Holy Site F2 W1, Mining Town M3, Pleasure District F1 $2"
    ),
    "Culture": (
        "Performance-oriented $3, Pleasure Seekers F1 $2, Temperance F4 $-1, Belligerent T1 H2, "
        "Pacifist F1 W2, Intellectual T3, Emotional M1 W2, Courteous T2 H1, "
        "Greedy W-1 $4, Agriculturalist F3, Militarist T2 H1, Carefree T-1 F4"
    ),
}


def lettered(amounts):
    return [f"{LETTERS[name]}{amount}" for name, amount in amounts.items()]


def test_the_72_characteristics_are_as_printed_and_in_the_order_of_the_dice():
    assert [
        (row.category, " ".join([row.name, *lettered(row.gives), *[f"?{row.each_choice}"] * row.choices]))
        for row in CHARACTERISTICS.values()
    ] == [(category, row) for category, rows in PRINTED_CHARACTERISTICS.items() for row in rows.split(", ")]


def test_each_peer_rank_has_its_level_and_a_thousand_support_a_level():
    levels = {"Knight": 1, "Baron": 5, "Viscount": 10, "Count": 30, "Margrave": 50}
    levels |= {"Marquis": 100, "Duke": 200, "Archduke": 300}
    assert [(rank.name, rank.level, rank.support_count) for rank in PEERAGE.values()] == [
        (name, level, level * 1000) for name, level in levels.items()
    ]


def test_the_15_supports_have_their_prices_at_every_level():
    three, five = (500, 1000, 1500), (500, 1000, 1500, 2000, 2500)
    stepped = (500, 500 + 1000, 1500 + 1500, 3000 + 4000, 7000 + 5000)
    assert {name: support.prices for name, support in SUPPORTS.items()} == {
        "Artifact Possession": (500, 500 + 1000, 1500 + 2000, 3500 + 4000, 7500 + 8000),
        "Advanced Magical Facility": three,
        "High Quality Arms": five,
        "Resource Exchange": three,
        "Apprentice Mage Employment": (1000,),
        "Symbol of Trust": five,
        "Elite Forces": five,
        "Advanced Medicine": three,
        "Technological Support: Industry": stepped,
        "Technological Support: Mining": stepped,
        "Technological Support: Food": stepped,
        "Technological Support: Forestry": stepped,
        "Loaned Documents": five,
        "Reserve Supplies": (1000, 2000, 3000),
        "Pharmaceutical Knowledge": five,
    }


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Advanced Magical Facility", lambda level: f"have {level * 5 + 5} more maximum MP"),
        ("Advanced Medicine", lambda level: f"have {level * 5} more maximum HP"),
        ("Pharmaceutical Knowledge", lambda level: f"restore {level * 5} more"),
        ("Resource Exchange", lambda level: f"up to {level + 1} points"),
    ],
)
def test_a_support_states_its_numbers_at_every_level(name, words):
    for level in range(1, SUPPORTS[name].max_level + 1):
        assert words(level) in SUPPORTS[name].effect_at(level)


@pytest.mark.parametrize(
    ("name", "morale", "words"),
    [
        ("Flanking", 1, lambda level: f"one die and {level * 5} damage"),
        ("Mounted Charge", 2, lambda level: f"deal {level * 5 + 5} more"),
        ("Allied Protection", 1, lambda level: f"is {level * 5} higher"),
        ("Defensive Formation", 1, lambda level: f"is {level * 3 + 2} higher"),
        (
            "Arrow Barrage",
            1,
            lambda level: {4: "Cross.", 5: "Cross (Choice)"}.get(level, f"Area {level + 1}"),
        ),
        ("Rally", 2, lambda level: f"regain {level * 5 + 5} HP and gain {level * 3 + 2} attack"),
        ("Military Chorus", 1, lambda level: f"{level + 1} squares gain {2 if level >= 3 else 1} morale"),
    ],
)
def test_a_force_ability_states_its_numbers_at_all_five_levels(name, morale, words):
    assert ABILITIES[name].morale == morale
    for level in range(1, 6):
        assert words(level) in ABILITIES[name].effect_at(level)


def test_the_23_artifacts_have_their_weight_level_cost_and_cap():
    assert {name: (row.weight, row.level, row.cost, row.most) for name, row in ARTIFACTS.items()} == {
        "Healing Potion": (2, 1, 100, 10),
        "Mana Potion": (2, 1, 100, 10),
        "Strong Healing Potion": (2, 2, 400, 6),
        "Strong Mana Potion": (2, 2, 400, 6),
        "Cure-all Medicine": (2, 1, 200, 10),
        "Serene Talisman": (1, 1, 200, 10),
        "Quenching Talisman": (1, 1, 200, 10),
        "Talisman of Release": (1, 1, 200, 10),
        "Substitution Stone": (1, 2, 400, 10),
        "Magical Focus": (1, 2, 1200, None),
        "Healing God's Eye": (2, 2, 1200, None),
        "Silhouette Stiletto": (1, 2, 1000, None),
        "Mailcrusher": (11, 3, 1900, None),
        "Crestblade": (7, 2, 1200, None),
        "Stormfury Halberd": (9, 2, 1400, None),
        "Windpiercer Bow": (7, 2, 1800, None),
        "Unyielding Shield": (5, 2, 1400, None),
        "Fireproof Robe": (1, 2, 1000, None),
        "Engraved Leather": (4, 2, 1300, None),
        "Silver Breastplate": (6, 2, 1200, None),
        "Immovable Plate": (13, 3, 2000, None),
        "Immortal's Cloak": (2, 2, 1200, None),
        "Boots of the Wind": (2, 2, 1100, None),
    }
    kinds = Counter(row.kind for row in ARTIFACTS.values())
    assert kinds == {"Consumable": 9, "Tool": 2, "Weapon": 5, "Shield": 1, "Armour": 6}


def test_artifact_arms_and_armour_have_their_numbers():
    rows = ARTIFACTS.values()
    assert [(r.accuracy, r.power, r.initiative, r.movement, r.range, r.guard) for r in rows if r.skill] == [
        (0, 0, 0, 0, "0", 1),
        (-3, 9, -1, -3, "0", 6),
        (-1, 3, 0, -1, "0", 4),
        (-3, 6, -1, -2, "0", 5),
        (-2, 3, -2, -3, "1–5", 0),
        (0, 1, -2, -2, "0", 8),
    ]
    assert [(r.slot, r.evasion, r.defense, r.initiative, r.movement) for r in rows if r.defense] == [
        ("Main", 0, (2, 10, 1, 0), 0, -1),
        ("Main", 0, (6, 3, 4, 0), -1, -1),
        ("Main", -1, (9, 6, 7, 0), -1, -1),
        ("Main", -5, (14, 6, 12, 0), -5, -5),
        ("Sub", 0, (1, 1, 2, 0), 0, -1),
        ("Sub", 0, (0, 1, 1, 0), 0, 3),
    ]


def test_an_artifact_lists_only_the_numbers_that_it_has():
    assert ARTIFACTS["Mana Potion"].facts == ["Consumable", "Weight 2"]
    assert {"Guard 0", "Accuracy -2", "Slot Main, two-handed"} < set(ARTIFACTS["Windpiercer Bow"].facts)


def test_the_15_forces_are_as_printed():
    def printed(force):
        needs = lettered(force.needs) + [f"?{force.needs_other}"] * bool(force.needs_other)
        checks, defense = "".join(map(str, force.checks)), "/".join(map(str, force.defense))
        numbers = [force.morale, checks, force.hp, force.initiative, force.movement, force.power, defense]
        return " ".join(map(str, [*needs, *numbers, force.ability])).strip()

    assert {name: printed(force) for name, force in FORCES.items()} == {
        "Level 1 Militia": "3 100000 10 0 0 1 1/0/0/0",
        "Level 1 Infantry": "F1 ?1 5 111110 20 1 0 3 3/2/2/0 Flanking",
        "Level 2 Infantry": "F3 ?2 5 221121 30 2 0 5 5/3/4/0 Flanking",
        "Level 1 Cavalry": "H2 F1 6 220001 20 0 1 5 3/1/1/0 Mounted Charge",
        "Level 2 Cavalry": "H4 F2 6 331011 30 1 1 7 4/2/2/0 Mounted Charge",
        "Level 1 Shieldbearers": "W1 F1 5 201010 30 -2 0 1 7/3/6/0 Allied Protection",
        "Level 2 Shieldbearers": "W3 F2 5 202121 40 -1 0 2 9/5/8/0 Allied Protection",
        "Level 1 Armored Infantry": "M2 T1 6 100000 35 -4 0 0 9/4/8/0 Defensive Formation",
        "Level 2 Armored Infantry": "M4 T2 6 200020 45 -2 0 2 12/6/11/0 Defensive Formation",
        "Level 1 Archers": "T2 W1 5 112100 15 -1 0 6 2/1/1/0 Arrow Barrage",
        "Level 2 Archers": "T4 W2 5 123210 25 0 0 7 3/2/2/0 Arrow Barrage",
        "Level 1 Mercenaries": "$2 4 221000 20 2 0 4 3/2/2/0 Rally",
        "Level 2 Mercenaries": "$4 4 332001 30 4 0 6 5/3/4/0 Rally",
        "Level 1 Military Band": "T1 $1 4 000101 10 1 0 0 2/1/1/0 Military Chorus",
        "Level 2 Military Band": "T3 $2 4 010212 20 3 0 0 3/2/2/0 Military Chorus",
    }
