import pytest

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.scenario.advice import warnings
from akkad.rules.bestiary import BESTIARY
from akkad.rules.rulebook import BOOK
from tests.rules.battle.scenario.salt_gate import SALT_GATE

WALLED = "@ . # # . v\nEnemy A-5: Bandit, called Far\n"


def warned(text, characters=()):
    return warnings(read_plan(text.replace(" / ", "\n")), BOOK, BESTIARY.values(), characters)


def test_the_salt_gate_draws_no_warning():
    assert warned(SALT_GATE) == []


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("Win: seize A-5", "“Win: seize A-5” seems out of reach: nobody of the company can walk to A-5."),
        ("Win: rout", "there is no way to Far at A-5"),
        ("Win: escape A-1, at least 2", "the company can have only 1 here"),
        ("Win: survive 5 rounds / Lose: round 5 ends", "“Lose: round 5 ends” ends the battle first"),
        ("Lose: foes reach A-1", "no foe can walk to A-1"),
        ("Lose: Alicia falls", "a player's character must have that name"),
        ("Bonus: visit A-2, 5 XP", "there is no village at A-2"),
        ("Lose: round 5 ends / When round 6 starts:", "“When round 6 starts” can never fire"),
        ("When anyone talks to Far:", "there is no way to Far"),
        ("When A-2 is opened:", "there is no door or chest at A-2"),
        ("Enemy A-2: Archer, group Late, waiting", "no event that can fire has its group arrive"),
        ("Enemy A-2: Archer, flee A-5", "Archer at A-2 has no way to A-5"),
    ],
)
def test_what_cannot_happen_is_warned_of(lines, warning):
    [found] = warned(WALLED + lines)
    assert warning in found


def test_an_event_counts_only_if_it_can_fire_itself():
    breach = "Win: seize A-5 / When {}: / A-3, A-4 becomes clear"
    assert warned(WALLED + breach.format("round 3 starts")) == []
    assert len(warned(WALLED + breach.format("anyone enters A-5"))) == 2


def test_a_known_character_draws_no_warning():
    assert warned(WALLED + "Lose: Alicia falls", ["Alicia"]) == []
