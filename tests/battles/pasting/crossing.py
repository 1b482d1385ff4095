"""One battle for every pasted post.

   1        2  3  4         5  6
A  Gericht  .  .  .         .  Dark Knight
B  Alicia   .  .  .         .  .
C  Ninsun   .  .  .         .  .
D  .        .  .  Bandit A  .  Bandit B
"""

from dataclasses import replace

from akkad.rules.battle.planning import sentence
from akkad.rules.rulebook import BOOK
from campaigns.battles.play.pasting import read_post, whose
from tests.rules.battle.field import Field, who

NAMES = {"G": "Gericht", "A": "Alicia", "N": "Ninsun", "1": "Dark Knight", "2": "Bandit A", "3": "Bandit B"}
DRAWING = "G . . . . 1 . / A . . . . . . / N . . . . . . / . . . 2 . 3 ."


def crossing(drawing=DRAWING, notes="", **fighters):
    cast = {
        "G": who("Flame*", "Seep", "Blink", "Oracle", "Vulnerary (1)", vit=20, MND=10, SRT=10),
        "A": who(
            "Iron Short Sword*",
            "Bronze Javelin",
            "Bronze Hand Axe",
            "Vulnerary (3)",
            vit=12,
            traits=["Selfless Shield"],
        ),
        "N": who("Heal*", "Shine", "Warp", SRT=10),
    }
    field = Field(drawing, notes, **cast | fighters)
    for unit in field.battle.units:
        name = NAMES[unit.id]
        kind = unit.kind and name.removesuffix(" A").removesuffix(" B")
        field.change(unit.id, fighter=replace(unit.fighter, name=name), kind=kind)
    return field.battle


CROSSING = crossing()


def reading_of(post, state=CROSSING):
    return read_post(post, state, BOOK, whose(post, state, BOOK))


def read(post, state=CROSSING):
    """The order's sentence, or the doubt after a question mark."""
    reading = reading_of(post, state)
    return f"? {reading.doubt}" if reading.doubt else sentence(state, BOOK, reading.order)
