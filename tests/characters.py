"""The three companions of the worked first chapter, and dice that fall as a test says."""

from akkad.rules.document import SheetDocument
from akkad.rules.rulebook import BOOK

STATS = ("VIT", "MGT", "SKI", "SPD", "SRT", "MND", "LUK")


def seven(*numbers):
    return dict(zip(STATS, numbers, strict=True))


def gear(*names):
    """A star marks what is equipped."""
    return [{"name": name.rstrip("*"), "equipped": name.endswith("*")} for name in names]


GERICHT = {
    "name": "Gericht",
    "stats": seven(16, 4, 7, 6, 1, 5, 6),
    "growths": seven(50, 60, 45, 30, 25, 60, 30),
    "ranks": {"blades": "D", "mysticism": "D"},
    "traits": ["Quick Learner", "Mystical Musing"],
    "gear": gear("Seep*", "Flame", "Leather & Hide*"),
}
ALICIA = {
    "name": "Alicia",
    "stats": seven(20, 6, 6, 10, 0, 0, 3),
    "growths": seven(60, 55, 55, 65, 15, 5, 45),
    "ranks": {"blades": "C", "polearms": "D"},
    "traits": ["Nose to the Grindstone", "Bargain"],
    "gear": gear("Iron Short Sword*", "Leather & Hide*", "Vulnerary (1)"),
}
ENHEDU = {
    "name": "Enhedu",
    "stats": seven(18, 1, 5, 6, 11, 0, 4),
    "growths": seven(50, 10, 45, 50, 80, 20, 45),
    "ranks": {"theurgy": "D", "bows": "D"},
    "traits": ["Communal Healing", "Miracle"],
    "gear": gear("Heal*", "Shine", "Bronze Sling"),
}


def character(base, book=BOOK, **changes):
    """Its pieces have the ids "1", "2"... in slot order. `stats` and `growths` may give only what differs."""
    merged = {key: base[key] | changes[key] for key in ("stats", "growths") if key in changes}
    return SheetDocument.model_validate(base | changes | merged).to_character(book)


class Scripted:
    def __init__(self, *results):
        self.left = list(results)

    def roll(self, sides, purpose):
        assert self.left, f"an unexpected roll: {purpose}"
        return self.left.pop(0)
