"""One post for all of a round."""

import pytest

from campaigns.battles.pace.rounds import round_report
from sheets.forum.dialects import Dialect
from tests.battles.gate import GATE
from tests.battles.war import ROAD, attack, begin, desk, give, load_dice, rule, state_of, to, url
from tests.company import fresh, press

SITE = "https://akkad.example.org"
LURKER = f"{ROAD}Fog: 3\nEnemy C-12: Archer, hold, called Sniper\n"


@pytest.fixture
def battle(browse, gm, player, teammate, campaign, chapter, gericht, alicia):
    """Round 1 is over."""
    battle = begin(gm, campaign, alicia, gericht, text=LURKER)
    load_dice(battle, gericht.uid)
    load_dice(battle, "e1", hit=100)
    give(browse(player), battle, gericht, to("B-3"), attack(gericht, "e1", 1), prose="Burn, he says.")
    give(browse(teammate), battle, alicia, to("A-2"))
    for _ in range(2):
        desk(browse(gm), battle)
    return fresh(battle)


def text_of(battle, dialect=Dialect.PLAIN, **how):
    [text] = round_report(fresh(battle), 1).post(SITE, dialect, **how)
    return text


def test_the_short_post_has_a_line_a_deed_one_map_and_a_link_to_the_rolls(battle):
    text = text_of(battle)
    assert text.startswith("The tin road. Round 1\nCompany phase\nGericht attacks Bandit with Flame and hits")
    assert "\nMoves: Alicia to A-2.\n" in text
    assert (text.count("/battles/pictures/"), "roll 1" in text, "Burn" in text) == (1, False, False)
    assert text.endswith(f"Every move and roll ({SITE}{url(battle, 'rounds/1/')})")


def test_the_full_post_has_every_phase_the_prose_and_the_rolls_folded(battle):
    text = text_of(battle, Dialect.GUILD, in_full=True)
    for part in ("[quote]Burn, he says.[/quote]", "Round 1: Opposition phase.", "[hider=The rolls]"):
        assert part in text
    assert text.count("[img]") == 1


def test_in_every_dialect_it_is_one_post_with_the_narration_and_no_secret(browse, gm, battle):
    press(browse(gm), url(battle, "rounds/1/narration/"), text="Dust rises.\r\n\r\n[b]Run[/b] @everyone")
    for dialect in Dialect:
        text = text_of(battle, dialect)
        assert text.index("Dust rises.") < text.index("Gericht attacks")
        assert "Sniper" not in text + "".join(round_report(battle, 1).post(SITE, dialect, in_full=True))
    assert "**Run**" in text_of(battle, Dialect.DISCORD)


def test_players_read_a_narration_only_once_its_round_is_over(browse, gm, player, battle):
    def is_read():
        return "The ford runs red" in browse(player).get(url(battle, "rounds/2/")).text

    press(browse(gm), url(battle, "rounds/2/narration/"), text="The ford runs red.")
    assert (round_report(battle, 2).is_complete, is_read()) == (False, False)
    for _ in range(2):
        desk(browse(gm), battle)
    assert (round_report(fresh(battle), 2).is_complete, is_read()) == (True, True)


def test_a_round_that_was_taken_back_has_no_post(browse, gm, battle):
    rule(browse(gm), battle, "steps/1/rewind/")
    assert (round_report(fresh(battle), 2), round_report(fresh(battle), 1).is_complete) == (None, False)
    assert "attacks" not in text_of(battle)
    assert {browse(gm).get(url(battle, f"rounds/{n}/")).status_code for n in (0, 2, 10**30)} == {404}


def test_a_gm_is_told_that_the_post_has_narration_which_players_cannot_read_yet(browse, gm, battle):
    for round, is_ahead in ((1, False), (2, True)):
        press(browse(gm), url(battle, f"rounds/{round}/narration/"), text="The ford runs red.")
        page = browse(gm).get(url(battle, f"rounds/{round}/")).text
        assert ("It includes your narration" in page) == is_ahead
        assert ("It holds only what the players may see." in page) != is_ahead


def test_the_full_post_does_not_end_on_the_next_rounds_heading(battle):
    assert "Round 2" not in text_of(battle, in_full=True)


def test_the_short_post_tells_once_an_attack_that_makes_a_boss_speak(browse, gm, campaign, chapter, gericht):
    battle = begin(gm, campaign, gericht, text=GATE.replace("Enemy A-12", "Enemy A-2"))
    load_dice(battle, gericht.uid)
    give(browse(gm), battle, gericht, attack(gericht, state_of(battle).named("Ur-Zababa").id, 1))
    desk(browse(gm), battle)
    before, after = text_of(battle).split("Sound the horn!")
    assert ("Gericht attacks" in before, "Gericht attacks" in after) == (False, True)
