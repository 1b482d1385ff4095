"""Posts that say "after Gericht", or "if Bandit A falls"."""

import pytest

from tests.battles.pasting.crossing import read

WAITS = "Alicia moves two tiles to B-3 and waits."
THROUGH = "if Bandit A falls, Alicia moves five tiles to D-4 and waits. Failing that, Alicia waits."


@pytest.mark.parametrize(
    "post",
    [
        f"After Gericht, {WAITS}",
        "after gericht: alicia moves to b3",
        "After Gericht has acted, Alicia moves to B3.",
        "After Gericht attacks Bandit A, Alicia moves to B3.",
        "After Gericht's turn Alicia moves to B3",
        "Alicia moves to B3 after Gericht.",
        "Alicia moves to B3 (after Gericht)",
        "[b]Alicia moves to B3.[/b] After Gericht.",
    ],
)
def test_an_order_may_come_after_a_teammates(post):
    assert read(post) == f"After Gericht, {WAITS}"


@pytest.mark.parametrize(
    "post", ["Alicia looks after Gericht. She moves to B3.", "“After Gericht,” she says. Alicia moves to B3."]
)
def test_an_after_of_the_story_is_none(post):
    assert read(post) == WAITS


@pytest.mark.parametrize(
    "post",
    [
        f"After Gericht, {THROUGH}",
        "After Gericht. Assuming bandit a dies Alicia moves to D4, otherwise she waits.",
        "If Bandit A is dead, then Alicia moves to D4 after Gericht. If not, she waits.",
    ],
)
def test_an_order_may_count_on_a_fall(post):
    assert read(post) == f"After Gericht, {THROUGH}"


def test_a_fall_that_is_counted_on_needs_a_fallback():
    assert read("If Bandit A falls, Alicia moves to D4.") == (
        "? It does not say what to do if Bandit A stands. Add a fallback."
    )


def test_an_order_waits_for_only_one():
    assert "can wait for only one" in read("After Gericht, Alicia moves to B3. After Ninsun.")
