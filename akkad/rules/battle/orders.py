"""An order: what a unit means to do in its turn, as a list of actions."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from akkad.rules.battle.tiles import Tile
from akkad.rules.frozen import replace

MOST_ACTIONS = 16
MOST_ASSUMED = 4


class Command(StrEnum):
    # Free actions
    MOVE = "move"
    EQUIP = "equip"
    UNEQUIP = "unequip"
    MOUNT = "mount"
    DISMOUNT = "dismount"
    TRADE = "trade"
    SET_DOWN = "set-down"
    REPOSITION = "reposition"
    TAG_IN = "tag-in"
    DRAW_BACK = "draw-back"
    # One of these ends the turn
    ATTACK = "attack"
    GAMBLE = "gamble"
    CLUB = "club"
    ASSIST = "assist"
    ITEM = "item"
    RESCUE = "rescue"
    STEAL = "steal"
    PICK_LOCK = "pick-lock"
    VISIT = "visit"
    SMITE = "smite"
    RALLY = "rally"
    TUTOR = "tutor"
    SEIZE = "seize"
    ESCAPE = "escape"
    TALK = "talk"
    WAIT = "wait"

    @cached_property
    def is_free(self) -> bool:
        return self in _FREE


_FREE = frozenset(list(Command)[: list(Command).index(Command.ATTACK)])
ATTACKS = frozenset({Command.ATTACK, Command.GAMBLE, Command.CLUB})


@dataclass(frozen=True)
class Action:
    command: Command
    piece: str = ""  # the id of the weapon, spell or item; none for a natural weapon
    picks: tuple[str, ...] = ()  # the `Choice.value` picked for each `Question`, in order

    def picking(self, value: str) -> "Action":
        return replace(self, picks=(*self.picks, value))


def move_to(tile: Tile) -> Action:
    return Action(Command.MOVE, picks=(str(tile),))


@dataclass(frozen=True)
class Order:
    """Moves and free actions, one command, then perhaps a last move. With no command, the unit waits."""

    unit: str
    actions: tuple[Action, ...] = ()
    fallback: tuple[Action, ...] = ()  # a whole turn, taken if the first is no longer possible
    assumes: tuple[str, ...] = ()  # the ids of foes; while one of them stands, the fallback is taken
    after: str = ""  # the id of a unit of its side whose turn is to come first

    def then(self, action: Action) -> "Order":
        return replace(self, actions=(*self.actions, action))

    def picking(self, value: str) -> "Order":
        """With the last action's next question answered."""
        return replace(self, actions=(*self.actions[:-1], self.actions[-1].picking(value)))


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    tile: Tile | None = None  # where to tap for it


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[Choice, ...]
    optional: bool = False  # left unanswered, the first choice is taken
