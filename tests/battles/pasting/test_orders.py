"""A post gives the order that a person would read, or a doubt that names what is unclear."""

import random
from contextlib import suppress

import pytest

from akkad.rules.battle import planning
from akkad.rules.battle.orders import Command, Order
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.pasting.verbs import VERBS
from tests.battles.pasting.crossing import CROSSING, crossing, read, reading_of
from tests.rules.battle.field import who

TO_A5 = "Alicia moves five tiles to A-5"
CUT = f"{TO_A5} and attacks Dark Knight with Iron Short Sword."
THROW = "Alicia moves four tiles to A-4 and attacks Dark Knight with Bronze Javelin."
TO_B3 = "Alicia moves two tiles to B-3 and waits."
ORDER = "Alicia moves to A5 and attacks the dark knight."
BLINK = "Gericht blinks to C-3, attacks Bandit A with Flame and returns."


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("Alicia moves to A5. Alicia attacks the dark knight.", CUT),
        ("Alicia moves to A5. “Stand and fight, or run to D2!” Alicia attacks the dark knight.", CUT),
        ("Alicia\nMove: A5\nAction: Attack Dark Knight", CUT),
        ("Alicia\nAction: Attack\nTarget: Dark Knight\nWeapon: Javelin\nMove: A4", THROW),
        (f"{ORDER}\nOOC: please leave C2 free for Ninsun.", CUT),
        (f"{ORDER} If he is dead, she moves to B3 and waits.", f"{CUT} Failing that, {TO_B3}"),
        (f"{ORDER} She moves to B3 if he is dead.", f"{CUT} Failing that, {TO_B3}"),
        (f"If the knight is dead, Alicia moves to B3. Otherwise {ORDER}", f"{CUT} Failing that, {TO_B3}"),
        (
            "Alicia moves to D5 and attacks Bandit A with her axe. If he's dead, attack Bandit B instead.",
            "Alicia moves six tiles to D-5 and attacks Bandit A with Bronze Hand Axe. "
            "Failing that, Alicia moves six tiles to D-5 and attacks Bandit B with Bronze Hand Axe.",
        ),
        (
            f"{ORDER} If A5 is taken, she goes to B6 instead.",
            f"{CUT} Failing that, Alicia moves five tiles to B-6 and "
            "attacks Dark Knight with Iron Short Sword.",
        ),
        ("Following Alicia, Ninsun moves to C2.", "Ninsun moves one tile to C-2 and waits."),
        ("Ninsun, following Alicia, moves to C2.", "Ninsun moves one tile to C-2 and waits."),
        ("Move Alicia to B3", TO_B3),
        ("Alicia moves to B3 from B1", TO_B3),
        ("Alicia moves to B3 via B2", TO_B3),
        ("Alicia moves two tiles east.", TO_B3),
        ("Alicia saunters over to B3.", TO_B3),
        ("Alicia attacks the dark knight from A5", CUT),
        ("Alicia attacks the dark knight after moving to A5", CUT),
        ("Alicia picks up Ninsun", "Alicia rescues Ninsun."),
        ("Alicia quaffs a vulnerary", "Alicia uses a Vulnerary."),
        ("Alicia moves to A4 and attacks the dark knight using her javelin", THROW),
        ("Hefting her javelin, Alicia runs to A4 and attacks the knight.", THROW),
        ("Alicia moves to A5 but does not attack the dark knight", f"{TO_A5} and waits."),
        ("Alicia moves to B3. She will attack the dark knight next turn.", TO_B3),
        ("Alicia moves to A5 and waits for the dark knight to attack.", f"{TO_A5} and waits."),
        ("Alicia moves to A5, ready to attack the dark knight.", f"{TO_A5} and waits."),
        ("Alicia points her sword at the knight, moves to A5 and waits.", f"{TO_A5} and waits."),
        ("Alicia moves to B3. OOC: I thought about moving to A5 and attacking the knight.", TO_B3),
        ("If the gods were gone, nobody had told her. Alicia moves to B3.", TO_B3),
        (
            "Ninsun moves to C4 and attacks Bandit A.",
            "Ninsun moves three tiles to C-4 and attacks Bandit A with Shine.",
        ),
        ("Alicia moves to B2.\nEDIT: Alicia moves to B3.", TO_B3),
        ("Alcia mvoes to A5 and atacks the dark knigth", CUT),
        ("Alicia gives her javelin to Ninsun.", "Alicia gives Bronze Javelin to Ninsun and waits."),
        ("Alicia takes Seep from Gericht.", "Alicia takes Seep from Gericht and waits."),
        ("Ninsun warps Alicia to C4.", "Ninsun warps Alicia to C-4."),
        ("Gericht blinks to C3 and casts Flame at Bandit A.", BLINK),
        ("Gericht casts Blink to C3, attacks Bandit A with Flame, and returns to A1.", BLINK),
        (
            "Gericht casts Oracle on Alicia's attack against the dark knight, for the crit roll.",
            "Gericht casts Oracle to see the attack's crit roll if Alicia attacks Dark Knight.",
        ),
        (
            "Gericht uses Oracle to see whether the dark knight's counter hits Alicia.",
            "Gericht casts Oracle to see the counter's hit roll if Alicia attacks Dark Knight.",
        ),
    ],
)
def test_an_order_is_read_as_a_person_would(post, order):
    assert read(post) == order


@pytest.mark.parametrize(
    ("post", "named"),
    [
        (f"{ORDER} Ninsun moves to C2.", "also gives an order to Ninsun"),
        ("Alicia moves to A5 and attacks the archer.", "the archer"),
        ("Alicia moves to A5 and stabs the archer.", "the archer"),
        ("Alicia moves to C4 and attacks Bandit C.", "Bandit C"),
        ("Alicia moves to C4 and attacks the bandit chief.", "bandit chief"),
        ("Alicia moves to C4 and attacks Bandit B.", "Bandit B is out of reach"),
        ("Alicia moves to D5 and attacks the bandit.", "Bandit A or Bandit B"),
        ("Alicia moves to D5 and attacks Bandit A and Bandit B.", "Bandit B"),
        ("Alicia moves to A5 and attacks the dark knight with her iron axe.", "iron axe"),
        ("Alicia moves to A5 and attacks the dark knight with a mace.", "a mace"),
        ("Alicia draws her mace, moves to A5 and attacks the knight.", "her mace"),
        ("Alicia sees the archer. She moves to C4 and attacks him.", "attacks him"),
        ("Alicia and Ninsun move to B3 and C3.", "Ninsun or Alicia"),
        (f"{ORDER} Otherwise Bandit A.", "The fallback is left out"),
        ("Alicia moves to Z9.", "Z9"),
        ("Alicia drinks an elixir.", "an elixir"),
        ("Gericht uses a vulnerary on Alicia.", "names Alicia"),
        ("Gericht moves to A4 and casts Bolt at the dark knight.", "Bolt"),
        ("Alicia\nMove next to Bandit A. Attack Bandit A.", "C-4, D-3 or D-5"),
        ("Alicia moves to B3 or B4.", "B-3 or B-4"),
        ("Alicia moves to B3 and prays.", "“prays” is no command"),
        ("Alicia moves to A5, attacks the knight and drinks a vulnerary.", "room for only one"),
        (f"{ORDER} If she misses, she moves to B3.", "If she misses"),
        (f"{ORDER}\nEDIT: make that Bandit A", "seems to change the order"),
        ("Alicia looks about. Ninsun is pale. She moves to B3.", "Ninsun or Alicia"),
        ("Gericht casts Oracle on Alicia's attack against the dark knight.", "Which roll?"),
        ("Gericht blinks to C3.", "Use what there?"),
    ],
)
def test_what_is_unclear_is_named_in_a_doubt(post, named):
    assert named in reading_of(post).doubt


def test_a_move_next_to_a_foe_goes_to_the_one_tile_there_is():
    hemmed = crossing("G . . . . 1 . / A . . . . . . / N . . . . . . / . . # 2 # 3 .")
    assert read("Alicia: Move next to Bandit A. Attack Bandit A.", hemmed) == (
        "Alicia moves four tiles to C-4 and attacks Bandit A with Iron Short Sword."
    )


def test_a_doubt_keeps_what_was_plain_and_nothing_in_place_of_the_rest():
    order = reading_of("Alicia moves to A5 and attacks the archer.").order
    assert [action.picks for action in order.actions] == [("A-5",), ()]


def test_what_is_no_part_of_the_order_is_listed():
    reading = reading_of(f"“Hold B4!” {ORDER} OOC: please leave C2 free for Ninsun.")
    assert reading.passed_over == ("“Hold B4!”", "“OOC: please leave C2 free for Ninsun”")


def test_what_another_is_told_to_do_is_no_order():
    with pytest.raises(Refusal, match="No order was found"):
        read("Alicia tells Ninsun to move to C2.")


def test_every_command_has_words():
    assert {command for verb in VERBS for command in verb.commands} == set(Command)


def some_orders(state, unit, dice):
    for option in planning.options(state, BOOK, Order(unit)):
        order = Order(unit, (option.action,))
        with suppress(Refusal):
            while question := planning.question(state, BOOK, order):
                order = order.picking(dice.choice(question.choices).value)
            yield planning.sentence(state, BOOK, order)


SKILLS = [
    "Gamble",
    "Juggernaut",
    "Burglary",
    "Smite",
    "Rally (SPD)",
    "Tutoring",
    "Reposition",
    "Tag-In",
    "Draw Back",
]
USABLE = [
    name for name, gear in BOOK.gear.items() if not name.startswith(("Iron ", "Silver ")) or "Nuts" in name
]


@pytest.mark.parametrize("start", range(0, len(USABLE), 8))
def test_the_sentence_that_the_site_writes_reads_back_as_itself(start):
    pieces = {BOOK.gear[name].family or name: name for name in USABLE[start : start + 8]}.values()
    skills = [*SKILLS, "Selfless Shield", "Deep Pockets"] if start == 0 else ["Deep Pockets"]
    state = crossing(
        ". . . . . . / . . 2 3 . . / . . A G . . / . . N . . 1 / . . . . . .",
        A=who(*pieces, traits=skills, vit=9, SPD=9, SRT=8, MND=8),
        G=who("Seep", vit=9),
        foe2=who("Torch"),
    )
    written = list(some_orders(state, "A", random.Random(start)))
    assert [read(each, state) for each in written] == written


def test_any_jumble_of_an_orders_words_is_answered():
    dice = random.Random(1)
    words = f"{ORDER} {BLINK} if not , ( ) “ ” Oracle on a kill gives takes for her Ninsun's : then Z99 \n"
    scraps = words.split(" ")
    for _ in range(150):
        with suppress(Refusal):
            assert read(" ".join(["Alicia", *dice.choices(scraps, k=dice.randint(1, 14))]), CROSSING)


@pytest.mark.parametrize(
    ("post", "unread"),
    [
        ("Alicia moves to A4. She lets fly.", "She lets fly."),
        ("Alicia moves to A4; she lets fly.", "she lets fly"),
        ("Ninsun moves to B2. A warm light closes her friend's wounds.", "A warm light closes her friend's"),
    ],
)
def test_a_wait_is_not_assumed_in_silence_before_words_that_were_not_read(post, unread):
    assert reading_of(post).doubt.startswith(f"It does not say to wait, and “{unread}")


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("Alicia moves to B3 and waits. The wind howls.", TO_B3),
        ("The wind howls. Alicia moves to B3.", TO_B3),
        ("Alicia runs to B2, no wait, B3.", TO_B3),
        ("Alicia runs to B2. No, wait. B3.", TO_B3),
        ("Alicia runs to B2, sorry, B3.", TO_B3),
        ("Alicia runs to A4, I mean A5, and attacks the dark knight.", CUT),
        ("Last turn Alicia shot Bandit A from D5. This turn she backs off to B3.", TO_B3),
        ("Last turn, Alicia shot Bandit A, but this turn she backs off to B3.", TO_B3),
        ("Last turn Alicia moved to B1 and shot Bandit A. Now she backs off to B3.", TO_B3),
    ],
)
def test_story_second_thoughts_and_earlier_turns_leave_the_order_plain(post, order):
    assert read(post) == order


def test_a_second_thought_about_the_target_is_a_doubt():
    assert "seems to change" in read("Alicia moves to D5 and attacks Bandit A, no wait, Bandit B.")


def test_holding_ground_does_not_put_the_attack_before_the_change_of_weapon():
    state = crossing("G . . . . 1 . / A 3 . . . . . / N . . . . . . / . . . 2 . . .")
    post = "Alicia holds her ground, swaps to her axe and goes for Bandit B."
    assert read(post, state) == "Alicia attacks Bandit B with Bronze Hand Axe."
