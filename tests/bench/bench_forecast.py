import pytest

from tests.characters import gear, seven

# The four that branch most: extra strikes, two sizes of blow, and VIT moving both ways.
BRANCHY = ["Alacrity", "The Black Word", "Kink in the Armor", "Riposte"]
EVERY_CHANCE = [*BRANCHY, "Focused Strike", "Dire Parry", "Silencer", "Miracle", "Feint"]


def fighter(traits, might, speed):
    return {
        "level": 20,
        "stats": seven(40, might, 14, speed, 3, 3, 4),
        "ranks": {"blades": "C"},
        "traits": traits,
        "gear": gear("Bronze Sickle Sword*", "Leather & Hide*"),
    }


@pytest.mark.parametrize(
    ("traits", "limit"), [([], 3), (BRANCHY[:2], 5), (BRANCHY, 40), (EVERY_CHANCE, 1500)]
)
def test_the_forecast_call(browse, costs_at_most, traits, limit):
    caller, body = browse(), {"attacker": fighter(traits, 9, 16), "defender": fighter(traits, 7, 10)}

    def call():
        return caller.post("/api/v1/forecast", body, content_type="application/json")

    assert call().json()["exact"] or traits == EVERY_CHANCE
    costs_at_most(
        limit, f"Forecast, {len(traits)} chance traits a side", call, rounds=5 if limit > 40 else 40
    )
