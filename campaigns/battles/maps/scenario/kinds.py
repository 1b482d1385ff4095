"""The vocabulary as a menu. A kind's label and fields come from its wording, so a new kind needs no form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from akkad.rules.battle.scenario.vocabulary import (
    FORMS,
    GOALS,
    Direction,
    Do,
    Goal,
    Objective,
    Role,
    When,
    slots_of,
)
from akkad.rules.battle.stances import Stance
from campaigns.battles.maps.references import Line

BLANKS = {
    "name": "a unit",
    "names": "certain units",
    "who": "someone",
    "units": "a unit or group",
    "tile": "a tile",
    "tiles": "a place",
    "number": "N",
    "text": "…",
    "loot": "gear or Aurums",
    "sight": "on or off",
    "group": "G",
    "side": "a side",
    "stance": "a stance",
    "terrain": "other terrain",
}
LOOT = ("xp", "aurums", "gear")
# A slot is filled by the field of its name, but for these.
FIELDS = {"tile": ("tiles",), "loot": ("aurums", "gear")}
OWN_FIELDS: dict[Goal | When | Do, tuple[str, ...]] = {
    Goal.SURVIVE: ("rounds",),
    Goal.ESCAPE: ("tiles", "least"),
}
HINTS: dict[Goal | When | Do, str] = {
    Goal.ROUT: "No foe stands, and none is due in a later round.",
    Goal.DEFEAT: "They have all fallen, left or changed side.",
    Goal.SEIZE: "One of the company gives the Seize command on any of these tiles.",
    Goal.ESCAPE: "The company leaves by the Escape command on these tiles.",
    Goal.FOES_REACH: "A foe ends its move on any of these tiles.",
    Goal.BY_ROUND: "The battle is won in this round or sooner.",
    When.WON: "Once you confirm the victory.",
    When.LOST: "Once you confirm the defeat.",
    When.TALKS: "This offers the Talk command beside that unit.",
    When.FOUGHT: "Just before the first strike.",
    When.VISITED: "Choose a village.",
    When.OPENED: "Choose a door or a chest.",
    Do.ARRIVE: "Brings on the group's enemies that are not yet on the map.",
    Do.JOIN: "To recruit a unit, have it join the Company.",
    Do.GIVE: "To whoever set the event off, or else to the company's store.",
}
HEADINGS: dict[Role, str] = {"win": "To win", "lose": "To lose", "bonus": "For a bonus"}


@dataclass(frozen=True)
class LineKind:
    kind: Goal | When | Do
    heading: str | None = None
    role: Role | None = None  # of a goal

    @property
    def key(self) -> str:
        return f"{self.role}-{self.kind}" if self.role else self.kind.value

    @property
    def label(self) -> str:
        return self.worded(BLANKS)

    def worded(self, blanks: Mapping[str, str]) -> str:
        """A slot that `blanks` lacks is shown by its name, in capitals."""
        words = FORMS[self.kind].format_map(
            {slot: blanks.get(slot, slot.upper()) for slot in slots_of(self.kind)}
        )
        if self.role:
            return f"{self.role.title()}: {words}"
        return f"When {words}" if isinstance(self.kind, When) else words[0].upper() + words[1:]

    @property
    def hint(self) -> str:
        return HINTS.get(self.kind, "")

    @property
    def takes_one_tile(self) -> bool:
        return "tile" in slots_of(self.kind)

    def fields(self, stance: Stance | None = None) -> list[str]:
        slots = (name for slot in slots_of(self.kind) for name in FIELDS.get(slot, (slot,)))
        names = [*OWN_FIELDS.get(self.kind, slots), *LOOT * (self.role == "bonus")]
        if stance and "stance" in names:
            names += ["tiles"] * stance.takes_tiles + ["leader"] * (stance is Stance.FOLLOW)
        return names


def _entries(noun: str) -> Iterator[LineKind]:
    if noun == "objective":
        yield from (LineKind(goal, HEADINGS[role], role) for role, goals in GOALS.items() for goal in goals)
    elif noun == "event":
        yield from map(LineKind, When)
    else:
        yield from (LineKind(kind) for kind in Do if kind is not Do.AIM)
        for role in ("win", "lose"):
            yield from (LineKind(goal, f"Replace the ways to {role}", role) for goal in GOALS[role])


MENUS = {noun: {each.key: each for each in _entries(noun)} for noun in ("objective", "event", "action")}

WORDINGS = list(
    dict.fromkeys(
        each.worded({}) + ", REWARD" * (each.role == "bonus")
        for menu in MENUS.values()
        for each in menu.values()
    )
)


def entry_of(line: Line) -> LineKind:
    if isinstance(line, Direction) and line.objective:
        line = line.objective
    return LineKind(line.kind, role=line.role if isinstance(line, Objective) else None)
