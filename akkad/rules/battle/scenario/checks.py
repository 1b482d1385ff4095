"""What keeps a scenario from being played. Map text and a plan's `problems` go by the same checks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from akkad.rules.battle.ground import LARGEST_SIDE, SYMBOLS
from akkad.rules.battle.scenario.names import LONGEST_NAME, Names, Scope, one_of
from akkad.rules.battle.scenario.vocabulary import (
    A_FOE,
    ANYONE,
    GOALS,
    LONGEST_SCRIPT,
    LONGEST_SPEECH,
    MOST_CUES,
    MOST_DIRECTIONS,
    MOST_OBJECTIVES,
    MOST_TILES,
    Direction,
    Do,
    Goal,
    Loot,
    Objective,
    Trigger,
    When,
    slots_of,
)
from akkad.rules.battle.stances import Stance
from akkad.rules.battle.tiles import Tile
from akkad.rules.character import MOST_AURUMS
from akkad.rules.document import HIGHEST_NUMBER, MOST_PIECES
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed

if TYPE_CHECKING:  # a plan checks its scenario here
    from akkad.rules.battle.plan import Plan

Line = TypeVar("Line", bound=Objective | Trigger | Direction)


def unit_names(plan: "Plan") -> list[str]:
    return list(Names(plan).units.values())


def group_names(plan: "Plan") -> list[str]:
    return Names(plan).groups


def scope_of(kind: Goal | When | Do) -> Scope:
    """Whom the NAME in that kind of line may mean."""
    if kind is Goal.FALLS or kind is Goal.LIVES:
        return Scope.ANYONE
    return Scope.COMPANY if kind in (When.FOUGHT, When.BELOW_HALF, When.FALLS, Do.SAY) else Scope.MAP


def lines_of(plan: "Plan") -> Iterator[Objective | Trigger | Direction]:
    yield from plan.objectives
    for cue in plan.script:
        yield cue.when
        yield from cue.actions


def checked(names: Names, line: Line) -> Line:
    """Refuses a line that lacks a part, or names what the map lacks."""
    if isinstance(line, Objective):
        _check_objective(line)
    for slot in slots_of(line.kind):
        _check_slot(names, line, slot)
    return line


def _check_objective(objective: Objective) -> None:
    if objective.kind not in GOALS[objective.role]:
        raise Refusal(f"That is not a condition for “{objective.role.title()}”.")
    if objective.kind is Goal.ESCAPE and objective.number is not None:
        _check_number(objective.number, "“At least” takes a number", HIGHEST_NUMBER)
    if bool(objective.reward) != (objective.role == "bonus"):
        raise Refusal("A bonus, and only a bonus, has a reward after a comma: XP, Aurums or gear.")
    _check_loot(objective.reward)


def _check_number(number: int | None, what: str, most: int) -> None:
    if number is None or not 1 <= number <= most:
        raise Refusal(f"{what} from 1 to {most}.")


def _check_loot(loot: Loot) -> None:
    if (
        not (0 <= loot.xp <= HIGHEST_NUMBER and 0 <= loot.aurums <= MOST_AURUMS)
        or len(loot.gear) > MOST_PIECES
    ):
        raise Refusal(f"Give up to {HIGHEST_NUMBER} XP, {MOST_AURUMS:,} Aurums and {MOST_PIECES} pieces.")


def _check_tiles(names: Names, tiles: Sequence[Tile]) -> None:
    if not tiles:
        raise Refusal("Name at least one tile.")
    for tile in tiles:
        names.ground.at(tile)


def check_stance(names: Names, stance: Stance | None, goal: Sequence[Tile], leader: str) -> None:
    if stance is None:
        raise Refusal(f"Give a stance: {listed(Stance, 'or')}.")
    if stance.takes_tiles and not goal:
        raise Refusal(f"Say to which tiles it is to {stance}.")
    if (goal and not stance.takes_tiles) or (leader and stance is not Stance.FOLLOW):
        raise Refusal("Only “flee” and “go” take tiles, and only “follow” a unit.")
    if goal:
        _check_tiles(names, goal)
    if leader:
        names.unit(leader, Scope.COMPANY, quoted=True)


def _check_slot(names: Names, line: Objective | Trigger | Direction, slot: str) -> None:
    match slot, line:
        case "name" | "names", Objective():
            if not line.names or (slot == "name" and len(line.names) > 1):
                raise Refusal("Name the unit.")
            for name in line.names:
                names.unit(name, scope_of(line.kind), quoted=True)
        case "who", Trigger() if line.who not in (ANYONE, A_FOE):
            names.unit(line.who, Scope.COMPANY, quoted=True)
        case "group", Direction():
            names.group(line.group)
        case "units", Direction() if line.group:
            names.group(line.group)
        case "name" | "units", Trigger() | Direction():
            names.unit(line.name, scope_of(line.kind), quoted=True)
        case "tile" | "tiles", _:
            _check_tiles(names, line.tiles)
            if slot == "tile" and len(line.tiles) > 1:
                raise Refusal("Name only one tile.")
        case "number", _:
            _check_number(line.number, "Rounds count", HIGHEST_NUMBER)
        case _, Direction():
            _check_direction(names, line, slot)


def _check_direction(names: Names, line: Direction, slot: str) -> None:
    match slot:
        case "text":
            check_speech(line.text)
        case "side":
            names.side(line.side)
        case "stance":
            check_stance(names, line.stance, line.tiles, line.leader)
        case "terrain" if line.terrain not in SYMBOLS:
            raise Refusal(f"Write that terrain as “{one_of('terrain', line.terrain, SYMBOLS)}”.")
        case "sight" if line.number is not None:
            _check_number(line.number, "Sight in fog is a number of tiles", LARGEST_SIDE)
        case "loot":
            if line.loot.xp or not line.loot:
                raise Refusal("An event gives gear or Aurums. For XP, use a bonus.")
            _check_loot(line.loot)
        case "objective":
            if line.objective is None or line.objective.role == "bonus":
                raise Refusal("An event can set only “Win” or “Lose”. Put a bonus above the first “When”.")
            checked(names, line.objective)


def check_speech(text: str) -> None:
    if not text.strip():
        raise Refusal("Give the words to be told.")
    if len(text) > LONGEST_SPEECH:
        raise Refusal(f"A speech has at most {LONGEST_SPEECH:,} characters. This has {len(text):,}.")


class Tally:
    """Counts a scenario's lines, in their order, and refuses the first that is past a limit."""

    def __init__(self) -> None:
        self.objectives = self.cues = self.directions = self.tiles = self.characters = 0

    def add(self, line: Line) -> Line:
        self.objectives += isinstance(line, Objective)
        self.cues += isinstance(line, Trigger)
        self.directions = self.directions + 1 if isinstance(line, Direction) else 0
        aim = line.objective if isinstance(line, Direction) else None
        self.tiles += len(line.tiles) + len(aim.tiles if aim else ())
        self.characters += len(line.line)
        limits = (
            (self.objectives, MOST_OBJECTIVES, "A map has at most {} objectives."),
            (self.cues, MOST_CUES, "A map has at most {} events."),
            (self.directions, MOST_DIRECTIONS, "An event has at most {} actions."),
            (self.tiles, MOST_TILES, "Objectives and events name at most {} tiles in all."),
            (self.characters, LONGEST_SCRIPT, "Objectives and events have at most {} characters in all."),
        )
        for count, most, sentence in limits:
            if count > most:
                raise Refusal(sentence.format(f"{most:,}"))
        return line


def scenario_problems(plan: "Plan", book: Rulebook) -> list[str]:
    names, tally, found = Names(plan), Tally(), []
    for line in lines_of(plan):
        try:
            tally.add(line)
        except Refusal as refusal:
            return [str(refusal)]
        try:
            _check_gear(checked(names, line), book)
        except Refusal as refusal:
            found.append(f"{quoting(line)}: {refusal}")
    return found


def quoting(line: Objective | Trigger | Direction) -> str:
    words = ("When " if isinstance(line, Trigger) else "") + line.line
    return f"“{words if len(words) <= LONGEST_NAME else words[:LONGEST_NAME] + '…'}”"


def _check_gear(line: Objective | Trigger | Direction, book: Rulebook) -> None:
    loot = (
        line.reward if isinstance(line, Objective) else line.loot if isinstance(line, Direction) else Loot()
    )
    for name in loot.gear:
        if book.find_gear(name) is None:
            hint = (
                f" Did you mean {listed(like, 'or')}?"
                if (like := book.gear_like(name[:LONGEST_NAME]))
                else ""
            )
            raise Refusal(f"“{name[:LONGEST_NAME]}” is not in the catalogue.{hint}")
