"""The one record for everything that lasts a while: spells, consumables, Rally and the Wait traits."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from akkad.rules.catalogue import Modified
from akkad.rules.character import Character
from akkad.rules.totals import Part

# What a status does beyond changing numbers.
Effect = Literal[
    "poison",  # a sixth of max VIT at each phase start
    "regeneration",  # `amount` VIT at each phase start
    "blind",  # final hit halved
    "sleep",  # no move, command or counter; damage ends it
    "confusion",
    "silence",  # no spells
    "sealed",  # neither attacks nor can be attacked
    "rooted",  # MVT 0
    "held",  # by the Mancatcher of `source`
    "phased",
    "tutored",
    "inspiring",
    "torch",  # `amount` more tiles of sight
]


@dataclass(frozen=True)
class Status:
    """With neither `turns` nor `fades`, it lasts until something removes it."""

    name: str  # two of one name never stack
    modifiers: dict[Modified, int] = field(default_factory=dict)  # "ACC" is hit
    effect: Effect | None = None
    amount: int = 0
    turns: int | None = None  # counted down at the end of each of the bearer's phases
    fades: bool = False  # modifiers and amount step toward 0 at each of the bearer's phase starts
    until_phase: bool = False  # gone when the bearer's next phase starts
    fresh: bool = True  # no phase of the bearer's has begun since it landed, so it is not yet counted down
    harmful: bool = False
    from_trait: bool = False  # the bearer's own trait gave it, so Pairity sets it aside
    source: str = ""  # the id of the fighter who caused it

    @property
    def strength(self) -> int:
        return self.amount + sum(map(abs, self.modifiers.values()))

    def __str__(self) -> str:
        notes = [f"{number} {amount:+}".replace("-", "−") for number, amount in self.modifiers.items()]
        if self.turns:
            notes.append("1 turn" if self.turns == 1 else f"{self.turns} turns")
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


# By `Gear.inflicts`.
INFLICTED = {
    "bind": Status("Bound", {"AVO": -10}, turns=1, harmful=True),
    "hold": Status("Held", {"AVO": -10}, effect="held", harmful=True),
    "blind": Status("Blinded", effect="blind", turns=2, harmful=True),
    "poison": Status("Poisoned", effect="poison", turns=3, harmful=True),
    "frost": Status("Frostbitten", {"MVT": -4}, turns=2, harmful=True),
    "swarm": Status("Swarmed", {"SPD": -5}, fades=True, harmful=True),
}

# By the name of the trait that gives it.
EARNED = {
    "Unyielding": Status("Unyielding", {"DEF": 5}, until_phase=True, from_trait=True),
    "Slippery": Status("Slippery", {"AVO": 15}, until_phase=True, from_trait=True),
    "Inspirational": Status("Inspirational", effect="inspiring", until_phase=True, from_trait=True),
    "Revenge": Status(
        "Revenge", {"MGT": 2, "SPD": 2, "DEF": 2, "AVO": 10, "CRIT": 5}, turns=1, from_trait=True
    ),
}


def earned_statuses(character: Character, waited: bool = False, avenging: bool = False) -> tuple[Status, ...]:
    """What a character's traits give it for a Wait, and for the death of an adjacent ally."""
    if character.trait_names.isdisjoint(EARNED):
        return ()
    due = (trait for trait in EARNED if (avenging if trait == "Revenge" else waited))
    return tuple(EARNED[trait] for trait in due if character.has(trait))


def with_status(statuses: tuple[Status, ...], new: Status) -> tuple[Status, ...]:
    """Of two with one name, the stronger stays, for the longer time."""
    for old in statuses:
        if old.name == new.name:
            if old.strength > new.strength:
                new = replace(new, modifiers=old.modifiers, amount=old.amount)
            if old.turns and new.turns and old.turns > new.turns:
                new = replace(new, turns=old.turns, fresh=old.fresh)
    return (*(old for old in statuses if old.name != new.name), new)


def status_parts(statuses: Iterable[Status], number: str) -> list[Part]:
    return [
        Part(status.name, amount)
        for status in statuses
        for modified, amount in status.modifiers.items()
        if modified == number
    ]
