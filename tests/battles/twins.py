"""One seeded battle, played twice. The second time, everything that the company cannot notice is different.

The company fights in the arena on the left. The yard on the right is walled off and out of anyone's sight or
reach, and the statue between them can be seen but not struck.
"""

import re
import secrets
from dataclasses import replace
from random import Random

from akkad.rules.battle import overrides
from akkad.rules.battle.plan import Placement, Stance
from akkad.rules.battle.tiles import Tile
from akkad.rules.bestiary import BESTIARY
from akkad.rules.refusal import Refusal
from campaigns.battles.play import ordering, resolving
from campaigns.battles.play.table import playing
from campaigns.battles.play.vantage import planning_ground
from tests.battles.foes import own_foe
from tests.battles.war import begin
from tests.company import seat
from tests.rules.battle.test_whole_battles import any_order

GRID = """
Fog: 3
@ . . f . . . . # # # # # # . . . . # .
@ . . . . . f . # # # # # # . . . . # #
@ . . . . . . . # # # # # # . . . . # .
# # # # # # # # # # # # # # # # # # # #
# # # # # # # # # # # # # # # # # # # #
. # # # # # # # # # # # # # # # # # # .
Faction: Herd
Enemy F-1: Statue, hold
Enemy A-20: Lion, hold, side Herd
Enemy F-20: Lion, hold, called Skulker
Win: defeat Skulker
Lose: round 9 ends
"""
TALE = """
When round 2 starts:
  Narrate: The wind drops.
"""
# Events that fire in the yard, and others that are still pending at the end.
PLOT = """
Enemy A-15, C-18: Stalker, group Prowlers, waiting
Enemy B-5: Ghoul, group Late, waiting, called Latecomer
When battle starts:
  Skulker says: They are here.
  Skulker takes guard
When round 2 starts:
  Group Prowlers arrives
  B-16 becomes forest
When a foe enters A-15 to C-18:
  Group Prowlers joins Herd
When round 3 starts:
  Group Prowlers leaves
When anyone talks to Skulker:
  Skulker joins Company
When round 8 starts:
  Group Late arrives
  Win: defeat Latecomer
When battle is won:
  Narrate: A secret ending.
"""
ARENA, YARD = (
    [Tile(row, column) for row in range(3) for column in span] for span in (range(2, 8), range(14, 18))
)
KINDS = ["Bandit", "Bandit", "Bandit", "Spearman", "Archer", "Ghoul"]
WHY = "So be it."


def in_yard(unit):
    return unit.tile.column >= YARD[0].column


class Twin:
    """`shared` decides what both battles have, and `hidden` what only the second has."""

    def __init__(self, seed, is_other, gm, campaign, company, monkeypatch):
        self.seed, self.shared, self.gm = seed, Random(seed), seat(gm, campaign)
        self.hidden = Random(f"{seed} hidden") if is_other else None
        tokens = Random(seed)
        monkeypatch.setattr(secrets, "token_hex", lambda size: tokens.randbytes(size).hex())
        own_foe(campaign, "Ghoul", drops=("Torch",))
        own_foe(campaign, "Stalker", "cutthroat")
        statue = own_foe(campaign, "Statue", hidden=True)
        if is_other:
            statue.enemy = replace(
                statue.enemy.at_level(9), flags=replace(statue.enemy.flags, drops=("Mine",))
            )
            statue.save()
            own_foe(campaign, "Never Used")
        self.battle = begin(gm, campaign, *company, text=self._map())

    def _map(self):
        shared, hidden = self.shared, self.hidden
        lines = [
            f"Enemy {tile}: {shared.choice(KINDS)}, charge{shared.choice(['', '', ', round 2'])}"
            for tile in shared.sample(ARENA, 5)
        ]
        if not hidden:
            return "\n".join([GRID, "Chest C-20", *lines, TALE])
        secrets = [
            f"Enemy {tile}: {hidden.choice([*KINDS, 'Stalker'])}, charge, side {side}"
            for tile, side in zip(hidden.sample(YARD, 4), ["Herd", "Opposition"] * 2, strict=True)
        ]
        secrets += [f"Mine {hidden.choice(YARD)}", f"Enemy {hidden.choice(ARENA)}: Bandit, round 30"]
        for line in secrets:
            lines.insert(hidden.randint(0, len(lines)), line)
        return "\n".join([GRID, "Chest C-20: Torch, 90 AU, sealed", *lines, PLOT, TALE])

    def table(self):
        return playing(self.gm, self.battle.number)

    def meddle_in_secret(self):
        """What a GM can do without the company's noticing."""
        if not (luck := self.hidden):
            return
        with self.table() as table:
            book, start = table.book, table.head.number
            for _ in range(3):
                state, tile = table.state, luck.choice(YARD)
                unit = luck.choice([each for each in state.units if each.tile in YARD])
                newcomer = Placement(tile, "Bandit", arrives=luck.choice([1, state.round + 1]))
                make, *given = luck.choice(
                    [
                        (overrides.set_vit, book, unit.id, luck.randint(0, 9)),
                        (overrides.set_position, book, unit.id, tile),
                        (overrides.set_stance, unit.id, luck.choice(list(Stance))),
                        (overrides.add_enemy, book, newcomer, BESTIARY["bandit"]),
                    ]
                )
                try:
                    resolving.overrule(table, make(state, *given, WHY))
                except Refusal:
                    continue
            for posted in table.pending():
                if table.state.unit(posted.unit).tile in YARD and luck.random() < 0.5:
                    try:
                        resolving.resolve_one(table, posted.unit)
                    except Refusal:
                        continue
            if table.head.number != start and luck.random() < 0.4:
                resolving.rewind(table, start, "A secret reason.")

    def take_a_step_back(self):
        """In the second battle, the step lifts the fog from everything, and another follows it."""
        with self.table() as table:
            start, ground = table.head.number, table.state.ground
            table.push(overrides.change_map(table.state, table.book, ground, None if self.hidden else 3, WHY))
            if self.hidden:
                resolving.resolve_phase(table)
            resolving.rewind(table, start, "A slip.")

    def give_orders(self):
        """At random in the arena. The yard follows its suggestions."""
        with self.table() as table:
            state = table.state
            self.battle.orders.filter(round=state.round, resolved_in=None).delete()
            for unit in state.yet_to_act:
                if not in_yard(unit) and unit.kind != "Statue":
                    ahead = planning_ground(table.head, table.book, table.pending(), unit.id)
                    order = any_order(ahead, unit.id, Random(f"{self.seed}/{state.round}/{unit.id}"))
                    ordering.post(table, order, f"Words of round {state.round}.", state.round)
            ordering.propose(table)

    def resolve(self):
        with self.table() as table:
            resolving.resolve_phase(table)


TOKENS = {
    r"<time .*?</time>|\b\d{16}\b|\d{4}-\d\d-\d\d[ T][\d:.]+": "TIME",
    r"(?<=pictures/)[\w-]+|(?<=mend/\?step=)[\w-]{24}": "PICTURE",  # a step's random token
    r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}": "ONCE",
    r"\b[A-Za-z0-9]{64}\b": "CSRF",
    r"(?<=act[-=/])\d+": "ROW",
}


def normalised(text):
    for pattern, name in TOKENS.items():
        text = re.sub(pattern, name, text)
    return text
