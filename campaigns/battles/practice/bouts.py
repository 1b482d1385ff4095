"""What a practice is made of: a map, a company of copies, and the rules that they play by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.plan import Plan
from akkad.rules.battle.playtest import ready_company
from akkad.rules.battle.playtest.levelling import ready_fighter
from akkad.rules.bestiary import BESTIARY, Enemy
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.creation.verdict import begin_play
from akkad.rules.creation.veterans import carry_on
from akkad.rules.homebrew import Amendments
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK, Rulebook
from sheets.builder.judging import judge
from sheets.models import Sheet

FIRST_FIGHT = read_plan("""
Name: A first fight
Objective: Two footpads hold the lane. Drive them off.
    1  2  3  4  5  6  7  8  9 10
A   f  .  .  .  .  f  m  m  .  .
B   .  @  .  .  .  .  .  .  .  .
C   @  @  .  f  .  .  .  .  f  .
D   @  @  .  .  .  .  .  .  .  .
E   @  .  .  r  r  .  f  .  .  .
Enemy B-5: Bandit, guard, called Footpad
Enemy D-10: Slinger, charge, called Lookout
Win: rout
When battle starts:
  Footpad says: Purses on the ground, and nobody gets hurt.
When battle is won:
  Narrate: The lane is quiet again. That is all a battle is: one order each, and then the foes answer.
""")
FIRST_BAND = ("swordsman", "mystic", "theurg", "archer")  # a rider would end it before the foes had a turn


@dataclass(frozen=True)
class Bout:
    plan: Plan
    company: Sequence[Fighter]  # the first is the person's own
    setup: str
    all_by_hand: bool = False
    sheets: Sequence[Sheet] = ()
    amendments: Amendments = field(default_factory=Amendments)
    enemies: Sequence[Enemy] = tuple(BESTIARY.values())  # of two with one name, the last counts
    rehearses: int | None = None  # the campaign whose map it is


def copy_of(sheet: Sheet, book: Rulebook) -> Fighter:
    """A draft may be over budget or unfinished, so long as the rules can play it."""
    character = sheet.character
    if not sheet.is_approved:
        if faults := [each.message for each in judge(sheet, book).problems if not each.waivable]:
            raise Refusal(f"{sheet} cannot fight yet. {' '.join(faults)}")
        character = (carry_on if sheet.veteran else begin_play)(character, book, sheet.uid)
    return fresh_fighter(sheet.uid, str(sheet), character, book)


def _in_play(band: Iterable[Fighter], book: Rulebook) -> list[Fighter]:
    """Each fighter gets an id, and each piece one of its own, since companions may trade."""
    return [
        replace(each, id=f"c{count}", character=begin_play(each.character, book, f"c{count}"))
        for count, each in enumerate(band, 1)
    ]


def ready_band(leader: str | None, companions: int, level: int, book: Rulebook) -> list[Fighter]:
    """The ready build with that key, if there is one, and then so many others."""
    first = [ready_fighter(leader, "", level, book)] if leader else []
    taken = {each.name for each in first}
    others = [each for each in ready_company(companions + 1, level, book) if each.name not in taken]
    return _in_play([*first, *others[:companions]], book)


def first_fight(setup: str) -> Bout:
    return Bout(FIRST_FIGHT, _in_play((ready_fighter(key, "", 1) for key in FIRST_BAND), BOOK), setup)
