import pytest

from akkad.api.forecast import BANDIT
from tests.characters import ALICIA, gear


@pytest.fixture
def forecast(caller):
    def post(attacker=None, defender=None, **more):
        body = {"attacker": ALICIA | (attacker or {}), "defender": BANDIT | (defender or {}), **more}
        return caller.post("/api/v1/forecast", body, content_type="application/json")

    return post


def test_alicia_against_a_bandit(forecast):
    wounded = 0.98 * 0.31  # no crit kills him first, and his counter lands
    assert forecast().json() == {
        "attacker": {
            "hit": 100,
            "damage": 13,
            "crit": 2,
            "strikes": 2,
            "death": 0.0,
            "vit": pytest.approx({"10": wounded, "20": 1 - wounded}),
        },
        "defender": {"hit": 31, "damage": 10, "crit": 0, "strikes": 1, "death": 1.0, "vit": {"0": 1.0}},
        "exact": True,
    }


def test_current_vit_counts(forecast):
    assert forecast({"vit": 10}).json()["attacker"]["death"] == 0.3038


def test_a_side_that_cannot_strike_has_no_numbers(forecast):
    defender = forecast(defender={"gear": []}).json()["defender"]
    assert [defender[key] for key in ("hit", "damage", "crit", "strikes")] == [None, None, None, 0]


def test_the_rest_of_a_situation_can_be_given(forecast):
    answer = forecast(
        {"traits": ["slayer", "Phalanx", "Revenge"]},
        {"traits": ["Unyielding", "Slippery"]},
        defender_terrain="Forest",
        attacker_situation={"adjacent_allies": 2, "avenging": True},
        defender_situation={"monster": True, "waited": True},
    ).json()["attacker"]
    assert (answer["hit"], answer["damage"], answer["crit"]) == (108 - 10 - 15, 13 + 6 + 2 + 2 - 1 - 5, 2 + 5)


def test_unyielding_and_revenge_wait_for_their_occasion(forecast):
    assert forecast({"traits": ["Revenge"]}, {"traits": ["Unyielding"]}).json()["attacker"]["damage"] == 13


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"distance": 2}, "Out of range"),
        ({"distance": 0}, "distance"),
        ({"attacker": {"gear": []}}, "no weapon"),
        ({"attacker": {"gear": gear("Flame*")}}, "attacker.gear: Flame needs a rank in Mysticism"),
        ({"defender": {"gear": gear("Short Sword*")}}, "Did you mean Bronze Short Sword"),
        ({"defender": {"traits": ["Riposet"]}}, "Did you mean Riposte"),
        ({"defender": {"vit": 25}}, "defender.vit"),
        ({"defender": {"vit": 0}}, "no VIT left"),
        ({"defender": {"stats": BANDIT["stats"] | {"SPD": -1}}}, "defender.stats"),
        ({"defender_terrain": "wall"}, "impassable"),
        ({"defender_terrain": "peak"}, "Altitude Conditioning"),
        ({"defender_terrain": "lake"}, "swimmer"),
        ({"defender": {"traits": ["Mounted"]}, "defender_terrain": "river"}, "closed to riders"),
        ({"attacker_terrain": "swamp"}, "attacker_terrain: 'swamp' is not one of"),
        ({"gamble": True}, "Gamble"),
    ],
)
def test_an_attack_that_is_not_possible_says_why(forecast, given, cause):
    response = forecast(**given)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
