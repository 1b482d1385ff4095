"""All that a scenario can say. The value of each kind is its stored name, and `FORMS` has its wording."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from string import Formatter
from typing import Literal

from akkad.rules.battle.stances import Stance, stance_text
from akkad.rules.battle.tiles import Tile, spans_text

MOST_OBJECTIVES = 20
MOST_CUES = 100
MOST_DIRECTIONS = 20
LONGEST_SPEECH = 2_000
LONGEST_SCRIPT = 400_000  # in characters, of all the objectives and events together
MOST_TILES = 20_000  # likewise
ANYONE, A_FOE = "anyone", "a foe"

Role = Literal["win", "lose", "bonus"]
Spelling = Callable[[str], str]  # how a unit's name is written


class Goal(StrEnum):
    ROUT = "rout"
    DEFEAT = "defeat"
    SEIZE = "seize"
    SURVIVE = "survive"
    ESCAPE = "escape"
    FALLS = "loses-unit"
    ROUND_ENDS = "round-ends"
    FOES_REACH = "foes-reach"
    VISIT = "visit"
    LIVES = "lives"
    BY_ROUND = "by-round"


class When(StrEnum):
    STARTS = "starts"
    WON = "won"
    LOST = "lost"
    ROUND_STARTS = "round-starts"
    ENTERS = "enters"
    TALKS = "talks"
    FOUGHT = "fought"
    BELOW_HALF = "below-half"
    FALLS = "falls"
    VISITED = "visited"
    OPENED = "opened"


class Do(StrEnum):
    SAY = "say"
    NARRATE = "narrate"
    ARRIVE = "arrive"
    JOIN = "join"
    LEAVE = "leave"
    TAKE = "take"
    BECOME = "become"
    FOG = "fog"
    GIVE = "give"
    AIM = "aim"


# Each slot is the field of that name. Beyond those, `tile` is `tiles` with only one, `units` is `name` or
# `group`, `stance` brings `tiles` or `leader`, and `sight` is `number`, with None for no fog.
FORMS: dict[Goal | When | Do, str] = {
    Goal.ROUT: "rout",
    Goal.DEFEAT: "defeat {names}",
    Goal.SEIZE: "seize {tiles}",
    Goal.SURVIVE: "survive {number} rounds",
    Goal.ESCAPE: "escape {tiles}",  # and `number`, if at least so many must
    Goal.FALLS: "{name} falls",
    Goal.ROUND_ENDS: "round {number} ends",
    Goal.FOES_REACH: "foes reach {tiles}",
    Goal.VISIT: "visit {tile}",
    Goal.LIVES: "{name} lives",
    Goal.BY_ROUND: "by round {number}",
    When.STARTS: "battle starts",
    When.WON: "battle is won",
    When.LOST: "battle is lost",
    When.ROUND_STARTS: "round {number} starts",
    When.ENTERS: "{who} enters {tiles}",
    When.TALKS: "{who} talks to {name}",
    When.FOUGHT: "{name} is first fought",
    When.BELOW_HALF: "{name} is below half",
    When.FALLS: "{name} falls",
    When.VISITED: "{tile} is visited",
    When.OPENED: "{tile} is opened",
    Do.NARRATE: "Narrate: {text}",
    Do.GIVE: "Give: {loot}",
    Do.FOG: "Fog: {sight}",
    Do.SAY: "{name} says: {text}",
    Do.ARRIVE: "Group {group} arrives",
    Do.JOIN: "{units} joins {side}",
    Do.LEAVE: "{units} leaves",
    Do.TAKE: "{units} takes {stance}",
    Do.BECOME: "{tiles} becomes {terrain}",
    Do.AIM: "{objective}",
}
_WINS = (Goal.ROUT, Goal.DEFEAT, Goal.SEIZE, Goal.SURVIVE, Goal.ESCAPE)
GOALS: dict[Role, tuple[Goal, ...]] = {
    "win": _WINS,
    "lose": (Goal.FALLS, Goal.ROUND_ENDS, Goal.FOES_REACH),
    "bonus": (*_WINS, Goal.VISIT, Goal.LIVES, Goal.BY_ROUND),
}


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    """What is left of a name once case, accents, spacing and punctuation are set aside."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, plain)) or name.strip()


def slots_of(kind: Goal | When | Do) -> list[str]:
    return [slot for _, slot, _, _ in Formatter().parse(FORMS[kind]) if slot]


@dataclass(frozen=True)
class Loot:
    xp: int = 0
    aurums: int = 0
    gear: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.xp or self.aurums or self.gear)

    def __str__(self) -> str:
        gear = ['"' + name.replace('"', '""') + '"' if {",", '"'} & set(name) else name for name in self.gear]
        return ", ".join([f"{self.xp} XP"] * bool(self.xp) + [f"{self.aurums} AU"] * bool(self.aurums) + gear)


@dataclass(frozen=True)
class Objective:
    role: Role
    kind: Goal
    names: tuple[str, ...] = ()  # one, but for `defeat`
    tiles: tuple[Tile, ...] = ()
    number: int | None = None
    reward: Loot = Loot()  # of a bonus

    def condition(self, spelt: Spelling = str) -> str:
        names, tiles = " and ".join(map(spelt, self.names)), spans_text(self.tiles)
        words = FORMS[self.kind].format(name=names, names=names, tile=tiles, tiles=tiles, number=self.number)
        if self.kind is Goal.SURVIVE and self.number == 1:
            return words.removesuffix("s")
        return words + (f", at least {self.number}" if self.kind is Goal.ESCAPE and self.number else "")

    def written(self, spelt: Spelling) -> str:
        return f"{self.role.title()}: {self.condition(spelt)}" + (f", {self.reward}" if self.reward else "")

    @property
    def line(self) -> str:
        return self.written(str)


@dataclass(frozen=True)
class Trigger:
    kind: When
    who: str = ""  # a name, ANYONE or A_FOE
    name: str = ""
    tiles: tuple[Tile, ...] = ()
    number: int | None = None

    def written(self, spelt: Spelling) -> str:
        who, tiles = self.who if self.who in (ANYONE, A_FOE) else spelt(self.who), spans_text(self.tiles)
        return FORMS[self.kind].format(
            who=who, name=spelt(self.name), tile=tiles, tiles=tiles, number=self.number
        )

    @property
    def line(self) -> str:
        """Without its "When"."""
        return self.written(str)


@dataclass(frozen=True)
class Direction:
    """One action of an event."""

    kind: Do
    name: str = ""
    group: str = ""
    text: str = ""  # on one line
    side: str = ""
    stance: Stance | None = None
    leader: str = ""
    tiles: tuple[Tile, ...] = ()
    terrain: str = ""  # its key
    number: int | None = None
    loot: Loot = Loot()
    objective: Objective | None = None

    def written(self, spelt: Spelling) -> str:
        return FORMS[self.kind].format(
            name=spelt(self.name),
            group=self.group,
            units=f"Group {self.group}" if self.group else spelt(self.name),
            text=" ".join(self.text.split()),
            side=self.side,
            stance=self.stance and stance_text(self.stance, self.tiles, spelt(self.leader)),
            tiles=spans_text(self.tiles),
            terrain=self.terrain,
            sight=self.number or "off",
            loot=self.loot,
            objective=self.objective and self.objective.written(spelt),
        )

    @property
    def line(self) -> str:
        return self.written(str)


@dataclass(frozen=True)
class Cue:
    """A scripted event. It is known by its place in the script, counted from 0."""

    when: Trigger
    actions: tuple[Direction, ...] = ()

    def written(self, spelt: Spelling) -> list[str]:
        return [f"When {self.when.written(spelt)}:", *(f"  {each.written(spelt)}" for each in self.actions)]

    @property
    def lines(self) -> list[str]:
        return self.written(str)
