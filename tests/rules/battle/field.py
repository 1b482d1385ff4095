"""A battle drawn as text. Capitals are the company and digits the opposition; each is the unit's id."""

import random
from dataclasses import replace

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.orders import Action, Command, Order, move_to
from akkad.rules.battle.phases import resolve_order, resolve_phase
from akkad.rules.battle.plan import Stance
from akkad.rules.battle.sides import COMPANY, OPPOSITION
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile, read_tile
from akkad.rules.combat.fighter import Flags, current, fresh_fighter
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Mastery
from tests.characters import STATS, character, gear, seven

# With these, a fighter adds nothing to what its gear, rank and traits give.
BLANK = {"stats": seven(30, 0, 0, 0, 0, 0, 0), "growths": seven(100, 0, 0, 0, 0, 0, 0), "aurums": 0}
RANKS = dict.fromkeys(Mastery, "C")


def who(*pieces, traits=(), vit=None, flags=None, book=BOOK, **changes):
    """Every rank is C. A star marks what is equipped, and pieces have the ids "1", "2"..."""
    stats = {stat: changes.pop(stat) for stat in STATS if stat in changes}
    sheet = {"ranks": RANKS, "traits": list(traits), "gear": gear(*pieces), "stats": stats} | changes
    fighter = fresh_fighter("", "", character(BLANK, book, **sheet), book, Flags(**flags or {}))
    return replace(fighter, vit=vit or fighter.vit)


class Loaded:
    """Every d100 shows `usual` and other dice 1, except those whose purpose ends as a keyword says."""

    def __init__(self, usual=30, **endings):
        self.usual, self.endings = usual, {key.replace("_", " "): die for key, die in endings.items()}

    def roll(self, sides, purpose):
        chosen = (die for ending, die in self.endings.items() if purpose.endswith(ending))
        return next(chosen, self.usual if sides == 100 else 1)


class Seeded:
    def __init__(self, seed):
        self.seed = seed

    def roll(self, sides, purpose):
        return random.Random(f"{self.seed}/{purpose}").randint(1, sides)


def act(command, *picks, piece=""):
    return Action(Command(command), piece, picks)


def attack(*picks, piece="1"):
    return act("attack", *picks, piece=piece)


def cast(*picks, piece="1"):
    return act("assist", *picks, piece=piece)


def use(*picks, piece="1"):
    return act("item", *picks, piece=piece)


def go(tile):
    return move_to(read_tile(tile))


class Field:
    """A unit's letter stands on a clear tile, unless a terrain's symbol follows it: "Af" is A in forest."""

    def __init__(self, drawing, notes="", book=BOOK, **fighters):
        cells = [row.split() for row in drawing.strip().replace("/", "\n").splitlines()]
        marks = {
            cell[0]: Tile(row, column)
            for row, line in enumerate(cells)
            for column, cell in enumerate(line)
            if cell[0].isupper() or cell[0].isdigit()
        }
        grid = "\n".join(
            " ".join((cell[1:] or ".") if cell[0] in marks else cell for cell in line) for line in cells
        )
        plan, units = read_plan(f"{grid}\n{notes}"), []
        for mark, tile in sorted(marks.items()):
            foe = mark.isdigit()
            fighter = fighters.get(f"foe{mark}" if foe else mark) or who()
            fighter = replace(fighter, id=mark, name=f"Foe {mark}" if foe else f"Hero {mark}")
            if foe:
                fighter = replace(fighter, flags=replace(fighter.flags, earns_xp=False))
                units.append(Unit(fighter, OPPOSITION, tile, stance=Stance.GUARD, kind="Foe"))
            else:
                units.append(Unit(fighter, COMPANY, tile))
        self.battle = Battle(plan.ground, tuple(units), factions=plan.factions, fog=plan.fog)
        self.book, self.events = book, ()

    def __getitem__(self, mark):
        return self.battle.unit(mark).fighter

    def take(self, step):
        self.battle, self.events = step.battle, step.events
        return self

    def do(self, mark, *actions, dice=None, fallback=()):
        return self.take(
            resolve_order(self.battle, self.book, Order(mark, actions, fallback), dice or Loaded())
        )

    def next_phase(self, times=1, orders=()):
        for _ in range(times):
            self.take(resolve_phase(self.battle, self.book, orders, Loaded()))
        return self

    def change(self, mark, **changes):
        self.battle = self.battle.with_unit(replace(self.battle.unit(mark), **changes))
        return self

    def afflict(self, mark, status):
        return self.change(mark, fighter=self[mark].with_status(status))

    def at(self, mark):
        return str(self.battle.unit(mark).tile)

    def vit(self, marks):
        return [self[mark].vit for mark in marks]

    def xp(self, mark):
        return (self[mark].character.level - 1) * 100 + self[mark].character.xp

    def numbers(self, mark):
        return current(self[mark], self.book, bool(self.battle.unit(mark).passenger))

    def carried(self, mark):
        return [(piece.name, piece.condition) for piece in self[mark].character.gear]

    @property
    def told(self):
        return " ".join(event.text for event in self.events)

    def drawn(self, tiles):
        """The map with a star on each of the tiles, and a dot on the others."""
        ground = self.battle.ground
        rows = (
            [Tile(row, column) in tiles for column in range(ground.width)] for row in range(ground.height)
        )
        return " / ".join(" ".join("*" if marked else "." for marked in row) for row in rows)


def covers(*names):
    """Marks a test as proving the effect of these spells, items or traits."""

    def marked(test):
        test.covers = names
        return test

    return marked
