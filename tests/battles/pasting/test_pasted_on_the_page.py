import pytest

from akkad.rules.battle.planning import sentence
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.pasting import read_post, whose
from tests.battles.war import begin, rule, state_of, url
from tests.characters import ENHEDU
from tests.company import enlist, press

# Gericht at A-1, Alicia at B-1 and Énhedu at C-1.
CROSSROADS = """
@ . . . .
@ . . . .
@ . . . .
Enemy A-4, C-4: Bandit, hold
Enemy B-5: Spearman, hold, called Toll Keeper
"""
BURN = "Gericht moves two tiles to A-3 and attacks Bandit A with Flame."
CUT = "Alicia moves three tiles to B-4 and attacks Toll Keeper with Iron Short Sword."


@pytest.fixture
def battle(browse, gm, player, campaign, chapter, gericht, alicia):
    healer = enlist(player, ENHEDU, campaign, name="Énhedu of Ur")
    battle = begin(gm, campaign, gericht, alicia, healer, text=CROSSROADS)
    rule(browse(gm), battle, "overrule/?kind=vit", unit=alicia.uid, vit=5)
    return battle


def read(battle, post):
    state = state_of(battle)
    reading = read_post(post, state, BOOK, whose(post, state))
    return reading.doubt or sentence(state, BOOK, reading.order)


READINGS = [
    (BURN, BURN),
    ("gericht move to a3, attack bandit a w/ flame", BURN),
    ("\ufeff[b]Gericht[/b]\xa0moves to A–3 and casts **Flame** at Bandit A!\r\n", BURN),
    ("Gericht moves from A-1 to A 3. Then he attacks the bandit with Flame.", BURN),
    (
        "Gericht hit his head on the lintel and swore.\n\n“Stand aside,” he said.\n\n"
        + BURN
        + "\nGood luck!",
        BURN,
    ),
    ("[quote=gm]Alicia moves to B-2.[/quote]\n" + BURN, BURN),
    ("Gericht\nMove: A3\nAttack: Bandit A (Flame)", BURN),
    ("Gericht: A3, Flame on Bandit A", BURN),
    ("Alicia grins. She runs to B4 and strikes the toll keeper with her sword.", CUT),
    ("Alicia moves 3 tiles to B4 and attacks B5", CUT),
    ("Alicia waits.", "Alicia waits."),
    ("Alicia stays put and drinks a vulnerary", "Alicia uses a Vulnerary."),
    ("Enhedu heals Alicia", "Énhedu of Ur casts Heal on Alicia."),
    ("ENHEDU casts Heal on Alicia.", "Énhedu of Ur casts Heal on Alicia."),
    (CUT + " Failing that, Alicia waits.", CUT + " Failing that, Alicia waits."),
]
DOUBTS = [
    ("Alicia moves to B-4 and attacks the bandit.", "leaves this open: Attack whom?"),
    ("Gericht moves to A-3 and attacks Toll Keeper with Flame.", "leaves this open"),
    ("Gericht moves to A-3 and attacks Bandit A with Thunder.", "names nothing that is carried"),
    ("Alicia moves to B-4 and skewers the Toll Keeper.", "names Toll Keeper, but no command"),
    ("Gericht moves north.", "names no tile"),
    ("Gericht moves to B-1.", "Alicia"),
    ("Alicia moves to B-2 and steals from Gericht", "is not possible"),
]


def test_orders_are_read_as_people_type_them(battle):
    assert [(post, read(battle, post)) for post, _ in READINGS] == READINGS


def test_what_is_not_plain_is_never_guessed(battle):
    assert [(post, read(battle, post)) for post, doubt in DOUBTS if doubt not in read(battle, post)] == []


def test_a_post_with_no_order_or_no_name_says_so(battle):
    with pytest.raises(Refusal, match="No order was found"):
        read(battle, "Sorry, away until Tuesday.")
    with pytest.raises(Refusal, match="Start it with the name: Gericht, Alicia or"):
        read(battle, "I move to B-2.")


def test_a_pasted_order_waits_for_the_gm_to_confirm_it(browse, gm, battle):
    client = browse(gm)
    page = client.get(press(client, url(battle, "paste/"), post=f"[i]Burn![/i]\n{BURN}")["HX-Redirect"])
    assert (page.context["planner"].preview.sentence, battle.orders.exists()) == (BURN, False)
    assert ">[i]Burn![/i]" in page.text
