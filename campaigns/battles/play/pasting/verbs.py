"""The words for each command. A new command needs one line in `VERBS`."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from akkad.rules.battle.orders import Command


class Needs(Enum):
    """What must follow a verb for it to be an order. Without that, "she takes a breath" is prose."""

    NOTHING = auto()
    PLACE = auto()
    FOE = auto()
    ALLY = auto()
    PIECE = auto()
    LOCK = auto()
    PRIZE = auto()
    EXIT = auto()
    LISTENER = auto()


class Verb(NamedTuple):
    phrases: str  # uninflected, with commas between
    commands: tuple[Command, ...]
    needs: Needs = Needs.NOTHING
    means: tuple[str, ...] = ()  # the pieces that it is done with, by their names in the book
    receives: bool = False  # the piece named is the other's


STRIKING = (Command.ATTACK, Command.CLUB)
USING = (Command.ITEM, Command.ASSIST, Command.ATTACK)
HEALING = ("Heal", "Mend", "Physic", "Fortify", "Invigoration", "Vulnerary")
# These are a Wait on their own, and say nothing beside another command.
NO_MORE = Verb(
    "stay put, stand guard, end turn, hold position, hold her ground, hold his ground, stand her ground, "
    "stand his ground, stay where, remain where",
    (Command.WAIT,),
)
# Of the verbs that share a phrase, the first whose need is met is taken.
VERBS = (
    Verb(
        "move, movement, go, walk, run, ride, step, head, advance, retreat, dash, fall back, charge, rush, "
        "sprint, approach, close in, gallop, hurry, march, withdraw, return, position, location",
        (Command.MOVE,),
        Needs.PLACE,
    ),
    Verb("attack, make an attack, launch an attack", STRIKING),
    Verb(
        "strike, hit, shoot, stab, slash, swing, fire, throw, hurl, thrust, lunge, cut, engage, fight, "
        "target, blast, loose, finish off, lash out, go for, go after, take a swing, take a shot, "
        "chuck, fling, lob, drive, plunge, hack, jab, assault",
        STRIKING,
        Needs.FOE,
    ),
    Verb("gamble, gamble on an attack", (Command.GAMBLE,)),
    Verb("club, bash, whack", (Command.CLUB,), Needs.FOE),
    Verb("cast, use", USING),
    Verb(
        "unleash, invoke, apply, lay, place, plant, set, bar, darken, light, step through", USING, Needs.PIECE
    ),
    Verb("heal", USING, means=HEALING),
    Verb("mend, patch up, tend to, cure", USING, Needs.ALLY, (*HEALING, "Antitoxin", "Restore")),
    Verb("drink, quaff", USING, means=("Vulnerary", "Antitoxin", "Pure Water")),
    Verb("eat, swig, gulp, chug, down, sip, swallow, consume", (Command.ITEM,), Needs.PIECE),
    Verb("warp", USING, means=("Warp",)),
    Verb("blink", USING, Needs.PLACE, ("Blink",)),
    Verb("scatter", USING, Needs.ALLY, ("Scatter",)),
    Verb("open, unlock, pick, loot", (Command.ITEM, Command.PICK_LOCK), Needs.LOCK, ("Key", "Tools")),
    Verb("equip", (Command.EQUIP,)),
    Verb("ready, wield, draw, unsheathe, switch to, swap to, put on", (Command.EQUIP,), Needs.PIECE),
    Verb("unequip", (Command.UNEQUIP,)),
    Verb("put away, sheathe, stow, take off", (Command.UNEQUIP,), Needs.PIECE),
    Verb("mount, remount", (Command.MOUNT,)),
    Verb("dismount", (Command.DISMOUNT,)),
    Verb("trade", (Command.TRADE,)),
    Verb("give, hand, pass, toss, swap", (Command.TRADE,), Needs.PIECE),
    Verb("take, borrow", (Command.TRADE,), Needs.PIECE, receives=True),
    Verb("set, drop, put, lower", (Command.SET_DOWN,), Needs.ALLY),
    Verb("reposition", (Command.REPOSITION,)),
    Verb("tag, tag in", (Command.TAG_IN,), Needs.ALLY),
    Verb("draw back", (Command.DRAW_BACK,), Needs.ALLY),
    Verb("rescue", (Command.RESCUE,)),
    Verb("pick, scoop, lift, haul, carry", (Command.RESCUE,), Needs.ALLY),
    Verb("steal, pickpocket", (Command.STEAL,)),
    Verb("visit", (Command.VISIT,)),
    Verb("smite, shove", (Command.SMITE,)),
    Verb("rally", (Command.RALLY,)),
    Verb("tutor", (Command.TUTOR,)),
    Verb("seize, capture, claim", (Command.SEIZE,), Needs.PRIZE),
    Verb(
        "escape, exit, make her escape, make his escape, leave the map, leave the field, leave the battle, "
        "flee the map, flee the field, flee the battle",
        (Command.ESCAPE,),
        Needs.EXIT,
    ),
    Verb("escape", (Command.MOVE,), Needs.PLACE),
    Verb("talk, speak, parley, recruit, persuade, reason with, plead with", (Command.TALK,), Needs.LISTENER),
    Verb("wait, do nothing", (Command.WAIT,)),
    NO_MORE,
)
_IRREGULAR = (
    "go went, run ran, ride rode, fall fell, withdraw withdrew, make made, strike struck, shoot shot, "
    "swing swung, throw threw, fight fought, lay laid, light lit, drink drank, eat ate, draw drew, "
    "drive drove, fling flung, give gave, take took, steal stole, smite smote, do did, hold held, "
    "stand stood, speak spoke, leave left, flee fled"
)
_PAST = dict(pair.split() for pair in _IRREGULAR.split(", "))


def _inflected(word: str) -> Iterator[tuple[str, bool]]:
    """Each form, and whether it is past. A few that English lacks do no harm."""
    stem = re.sub("(?<=[^aeiou])y$", "i", word)
    for present in (word, f"{word}s", f"{stem}es", f"{word.removesuffix('e')}ing", f"{word}{word[-1]}ing"):
        yield present, False
    for past in (_PAST.get(word) or f"{stem.removesuffix('e')}ed", f"{word}{word[-1]}ed"):
        yield past, True


def _forms() -> dict[tuple[str, ...], tuple[list[Verb], bool]]:
    forms: dict[tuple[str, ...], tuple[list[Verb], bool]] = {}
    for verb in VERBS:
        for first, *rest in map(str.split, verb.phrases.split(",")):
            for form, is_past in _inflected(first):
                forms.setdefault((form, *rest), ([], is_past))[0].append(verb)
    return forms


FORMS = _forms()
LONGEST_PHRASE = max(map(len, FORMS))
