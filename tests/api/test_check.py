import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

GERICHT = {
    "legal": True,
    "problems": [],
    "warnings": [],
    "aurums": 25,
    "derived": {
        "VIT": 16,
        "ACC": 17,
        "AVO": 9,
        "WGT": 5,
        "attack_speed": 1,
        "DEF": 4,
        "RES": 2,
        "MVT": 6,
        "slots": 5,
    },
}


def codes(findings):
    return {finding["code"] for finding in findings}


def test_gericht_is_legal_with_25_aurums_left(check, sheet):
    assert check(sheet).json() == GERICHT


def test_names_match_in_any_case_and_in_the_plural(check, sheet):
    sheet["stats"] = {stat.lower(): value for stat, value in sheet["stats"].items()}
    sheet["ranks"] = {"BLADES": "d", "Mysticism": " d ", "theurgy": "N/A"}
    sheet["traits"] = ["QUICK LEARNER", "mystical musing"]
    sheet["gear"][1:] = [{"name": "flames"}, {"name": "leather and hide", "equipped": True}]
    assert check(sheet).json() == GERICHT


def test_progress_is_set_aside(check, sheet):
    assert check(sheet | {"level": 12, "xp": 40, "aurums": 9000, "vit": 3}).json() == GERICHT


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"stats": {"VIT": 17, "MGT": 4, "SKI": 7, "SPD": 6, "SRT": 1, "MND": 5, "LUK": 6}}, "stats"),
        ({"traits": ["Quick Learner", "Untapped Potential"]}, "growths"),
        ({"ranks": {"blades": "C", "mysticism": "D"}}, "ranks"),
        ({"traits": ["Quick Learner", "Graceful Savior"]}, "traits"),
        ({"gear": [{"name": "Vulnerary (10)"}]}, "aurums"),
        ({"gear": [{"name": "Door Key (1)"}] * 6}, "slots"),
        ({"gear": [{"name": "Heal", "equipped": True}]}, "equip"),
        ({"gear": [{"name": "Falchion"}]}, "unknown"),
    ],
)
def test_a_broken_rule_is_a_200_with_its_code(check, sheet, change, code):
    response = check(sheet | change)
    assert (response.status_code, response.json()["legal"]) == (200, False)
    assert codes(response.json()["problems"]) == {code}


def test_overspending_leaves_negative_aurums(check, sheet):
    sheet["gear"].append({"name": "Vulnerary (3)"})
    assert check(sheet).json()["aurums"] == 25 - 275


def test_gear_that_cannot_be_used_yet_is_only_a_warning(check, sheet):
    judged = check(sheet | {"gear": [{"name": "Heal"}]}).json()
    assert judged["legal"]
    assert "Heal" in judged["warnings"][0]["message"]


def test_derived_numbers_count_what_always_applies(check, sheet):
    change = {"traits": ["Indomitable", "Untethered"], "gear": [{"name": "Buckler", "equipped": True}]}
    derived = check(sheet | change).json()["derived"]
    assert (derived["VIT"], derived["AVO"]) == (16 + 7, 6 + 6 + 2 - 1 + 5 + 15)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "VIT", "blades", "condition"]), inner)
    ),
    max_leaves=6,
)
FIELDS = [
    "format",
    "system",
    "name",
    "stats",
    "growths",
    "ranks",
    "traits",
    "gear",
    "level",
    "weapon_xp",
    "aurums",
]


@settings(
    derandomize=True, database=None, max_examples=80, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(field=st.sampled_from(FIELDS), value=ANY_JSON)
def test_any_value_in_any_field_is_judged_or_named(check, sheet, field, value):
    response = check(sheet | {field: value})
    assert response.status_code in (200, 422)
    assert all(fault["field"].startswith(field) for fault in response.json().get("errors", []))
