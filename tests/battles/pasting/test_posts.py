"""Whole posts, as a forum's players write them. They are model-written, and so are the expected orders."""

import pytest

from akkad.rules.refusal import Refusal
from tests.battles.pasting.crossing import read, reading_of

CUT = "Alicia moves five tiles to A-5 and attacks Dark Knight with Iron Short Sword."
THROW = "Alicia moves four tiles to A-4 and attacks Dark Knight with Bronze Javelin."
SLASH = "Alicia moves four tiles to C-4 and attacks Bandit A with Iron Short Sword."
BURN = "Gericht moves three tiles to A-4 and attacks Dark Knight with Flame."
HEAL = "Ninsun casts Heal on Alicia."
ORDERS = [
    (
        '[color=crimson]"Mine,"[/color] Alicia growled, shouldering past Gericht before he could argue. The '
        "knight was bigger than she liked, but they all bled the "
        "same.\n\n[b]Alicia moves to A5 and attacks the "
        "Dark Knight with her Iron Short Sword![/b]",
        CUT,
    ),
    (
        "Gericht flipped through his tome with shaking hands. Why "
        "did it always have to be him? He took a deep "
        "breath, found the page, and let the words "
        "burn.\n\n[hider=Actions]Move to A4\nFlame on Dark Knight[/hider]",
        BURN,
    ),
    (
        '[center][h3]Ninsun[/h3][/center]\n"Hold still, you\'re dripping on my sandals." She laid a hand on '
        "Alicia's shoulder and murmured the old words.\n\n((Ninsun stays where she is and heals Alicia))",
        HEAL,
    ),
    ("sorry for the wait guys, finals week. alicia goes to c4 and hits bandit a", SLASH),
    (
        "[@Gericht] cover me!\n\nAlicia runs up to A4 and chucks her javelin at the Dark Knight.",
        THROW,
    ),
    (
        "[b]Gericht[/b] - HP 20/30\n[i]Flame 20/20, Seep "
        "10/10[/i]\n\nMovement: A1 -> A4\nAction: Attack Dark "
        "Knight w/ Flame",
        BURN,
    ),
    (
        "The bandits were closing in and Alicia's side still hurt "
        "from the last fight. No sense in dying a hero. "
        "She pulls the cork out of a vulnerary with her teeth and downs it.",
        "Alicia uses a Vulnerary.",
    ),
    (
        'Ninsun watches Alicia charge off and sighs. "One of these '
        "days I'll let her bleed.\"\n\nNinsun moves to "
        "C3 and waits.",
        "Ninsun moves two tiles to C-3 and waits.",
    ),
    (
        "Alicia moves to C-4, attacking Bandit A.\n\nOOC: I know "
        "it's risky but I double him so it should be fine. "
        "Ninsun can you heal me next turn?",
        SLASH,
    ),
    ("**Alicia** > A5 > attack Dark Knight", CUT),
    (
        "Gericht will move to B4 and use Seep on Bandit A, hopefully poisoning him.",
        "Gericht moves four tiles to B-4 and attacks Bandit A with Seep.",
    ),
    (
        "Alicia\n\nI'm going to move to A5 and attack the knight. If "
        "someone kills him before me, I'll go to C4 "
        "and attack Bandit A instead.",
        f"{CUT} Failing that, {SLASH}",
    ),
    (
        '"For Gir!" Alicia cried, and threw herself at the nearest bandit.\n\n>Move to C4\n>Attack Bandit A',
        SLASH,
    ),
    (
        "Ninsun didn't like the look of that knight one bit. She stays back, and casts heal on alicia.",
        HEAL,
    ),
    (
        "Gericht holds his ground this turn, keeping an eye on the bandits.",
        "Gericht waits.",
    ),
    (
        "Alicia swaps to her hand axe, moves to C4 and takes a swing at Bandit A.",
        "Alicia moves four tiles to C-4 and attacks Bandit A with Bronze Hand Axe.",
    ),
    (
        "The mercenary spat in the dust. Two on one? She'd had worse "
        "odds.\n\n[Alicia: move D5, attack Bandit B]",
        "Alicia moves six tiles to D-5 and attacks Bandit B with Iron Short Sword.",
    ),
    (
        "Ninsun raised her staff, and light poured from it like "
        "water.\n\nNinsun moves to C4 and uses Shine on "
        "Bandit A. (Should be 8 damage if I did the math right?)",
        "Ninsun moves three tiles to C-4 and attacks Bandit A with Shine.",
    ),
    (
        'Alicia hands Ninsun her vulnerary. "Don\'t waste it." Then she waits.',
        "Alicia gives Vulnerary (3) to Ninsun and waits.",
    ),
    (
        "Alicia moves 4 spaces to A4, staying out of the bandits' range, and throws her Javelin at the dark "
        "knight. End turn.",
        THROW,
    ),
    (
        '"Up you get, priestess." Alicia slings Ninsun over her shoulder.\n\nAlicia uses Rescue on Ninsun.',
        "Alicia rescues Ninsun.",
    ),
    (
        "Gericht closes his eyes and the world folds. For a "
        "heartbeat he's somewhere else.\n\nGericht uses Blink "
        "(C3), then Flame on Bandit A.",
        "Gericht blinks to C-3, attacks Bandit A with Flame and returns.",
    ),
    (
        "Ninsun: Warp Alicia -> C5. Go get 'em, tiger.",
        "Ninsun warps Alicia to C-5.",
    ),
    (
        "Alicia eyed the knight, then the bandits. The knight could "
        "wait. She heads for C4 and engages Bandit A, "
        "sword first.",
        SLASH,
    ),
    (
        "[b]Turn 3[/b]\nAlicia - moves to B3, drinks Vulnerary (2 uses left)",
        "Alicia moves two tiles to B-3 and uses a Vulnerary.",
    ),
    (
        "Gericht stays behind Alicia, moving to B2. He doesn't attack, since nothing is in range yet.",
        "Gericht moves two tiles to B-2 and waits.",
    ),
    (
        "Steel rang as Alicia met the dark knight head on. She "
        "ducked his first swing, and struck back twice as "
        "hard.\n\n[sub]Move: A5 | Action: Attack (Iron Short Sword) | Target: Dark Knight[/sub]",
        CUT,
    ),
    (
        "Gericht moves to A4 (right behind Alicia once she's moved) "
        "and attacks the Dark Knight with Flame. If the "
        "knight's already dead he'll just wait there.",
        f"{BURN} Failing that, Gericht moves three tiles to A-4 and waits.",
    ),
]
DOUBTS = [
    ("Alicia charges the bandits, screaming bloody murder, and attacks whichever one is closer.", "bandits"),
    ("Gericht moves to A4 and blasts the knight with Thunder. Eat that, tin can.", "Thunder"),
    ("[b]Alicia[/b]: A5, attack Dark Knight\n[b]Ninsun[/b]: C3, wait", "Ninsun"),
    ("Alicia walks up to A5 and tries to talk the dark knight into surrendering.", "Dark Knight"),
    ("Ninsun heals whoever is most hurt, then hides behind the others.", "whoever"),
    (
        "Alicia moves to C4 and attacks Bandit A, unless Gericht wants the XP, in which case she waits.",
        "unless",
    ),
]
# A person would read an order in these. The reader stops short, and says where.
TOO_HARD = [
    (
        "Alicia had been waiting for this all day. She sprinted "
        "across the sand to A5 and drove her sword at the "
        "gap in the dark knight's armor.",
        "the gap",
    ),
    (
        "[quote=GM]The Dark Knight moves to A6 and glares at Gericht.[/quote]\nGericht glares right back. He "
        "steps up to A4 and sets the knight ablaze with Flame.",
        "ablaze",
    ),
    (
        "Gerict moves too A4 and cast's Flame on the Dark Night",
        "Dark Night",
    ),
    (
        "With Alicia busy with the knight, it fell to Gericht to "
        "deal with the bandits. He moved to C3 and hurled "
        "a ball of flame at Bandit A.",
        "whose it is",
    ),
    (
        "[s]Alicia moves to B3 and waits.[/s]\nEdit: nvm, misread "
        "the map. Alicia moves to A5 and attacks the DK "
        "(Dark Knight).",
        "the DK",
    ),
    (
        "Posting for Ninsun since her player is away: she'll just heal Alicia and stay put.",
        "whose it is",
    ),
]


@pytest.mark.parametrize(("post", "order"), ORDERS, ids=range(len(ORDERS)))
def test_a_post_gives_its_order(post, order):
    assert read(post) == order


@pytest.mark.parametrize(("post", "named"), DOUBTS + TOO_HARD, ids=range(len(DOUBTS + TOO_HARD)))
def test_a_post_that_is_not_understood_says_why(post, named):
    try:
        doubt = reading_of(post).doubt
    except Refusal as refusal:
        doubt = str(refusal)
    assert named in doubt
