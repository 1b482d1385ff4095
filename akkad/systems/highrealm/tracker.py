"""A battle's state: who is in it, whose turn it is, and what each has left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from akkad.rules.creation.findings import Budget
from akkad.rules.refusal import Refusal
from akkad.systems.changes import namesake, pick, pool, shifted, spelling, with_row
from akkad.systems.entries import Entered, asked, number, rows, signed, storable
from akkad.systems.highrealm.character import Asset, Character, Name, Stat
from akkad.systems.highrealm.rolls import STAMINA_PER_TURN
from akkad.systems.highrealm.strike import Attacker, Defender, Guard, Senses, Stance, as_attacker, as_defender


@dataclass(frozen=True, kw_only=True)
class Vitals(Entered):
    name: Name
    playable: Annotated[bool, asked("Played by a player", "These win ties of initiative.")] = False
    max_hp: Annotated[int, number("Health Points", lowest=1)]
    initiative: Annotated[int, number("Initiative")]
    movement: Annotated[int, number("Movement")]
    max_stamina: Annotated[int, number("Stamina")]
    max_essence: Annotated[int, number("Spiritual Essence")] = 0


@dataclass(frozen=True, kw_only=True)
class Profile(Defender, Attacker, Vitals):
    """A combatant's numbers, copied from a sheet or typed in by the GM."""

    accuracy: Annotated[int, number("Accuracy")]
    strength: Annotated[int, signed("Strength", "With any physical attack bonuses.")] = 0
    magical_power: Annotated[int, signed("Magical Power", "With any magical attack bonuses.")] = 0
    luck: Annotated[int, number("Luck")] = 0
    dodge: Annotated[int, number("Dodge")]
    defense: Annotated[int, signed("Defense", "With any bonuses.")] = 0
    magical_defense: Annotated[int, signed("Magical Defense", "With any bonuses.")] = 0


@dataclass(frozen=True)
class Turn(Entered):
    """What a unit has done in this round."""

    lowered_by: int = 0
    rested: bool = False  # a turn that is put off and begun again brings stamina only once
    busy: bool = False
    moved: int = 0
    over: bool = False


@dataclass(frozen=True, kw_only=True)
class Unit(Stance, Profile):
    wounds: int = 0
    stamina_spent: int = 0
    essence_spent: int = 0
    furious_at: str = ""
    turn: Turn = Turn()
    sheet: str = ""  # names the character that it stands for, if any
    # Read from that sheet at each step, and never stored here.
    assets: Annotated[tuple[Asset, ...], Field(exclude=True)] = ()
    absence: Annotated[str, Field(exclude=True)] = ""  # why it is not in play, as in "Fallen"

    @property
    def is_fighting(self) -> bool:
        return self.hp.left > 0 and not self.absence

    @property
    def hp(self) -> Budget:
        return pool(self.wounds, self.max_hp)

    @property
    def stamina(self) -> Budget:
        return pool(self.stamina_spent, self.max_stamina)

    @property
    def essence(self) -> Budget:
        return pool(self.essence_spent, self.max_essence)

    @property
    def meters(self) -> dict[str, Budget]:
        pools = {"HP": self.hp, "Stamina": self.stamina, "Essence": self.essence}
        return {label: meter for label, meter in pools.items() if meter.allowed}

    @property
    def states(self) -> list[str]:
        """Whatever is out of the ordinary."""
        states = [
            self.absence or ("" if self.hp.left else "Out of the fight"),
            "" if self.guard is Guard.ALERT else self.guard.value,
            "" if self.senses is Senses.AWAKE else self.senses.value,
            self.furious_at and f"Furious at {self.furious_at}",
        ]
        return [state for state in states if state]

    @property
    def count(self) -> int:
        return max(0, self.initiative - self.turn.lowered_by)

    @property
    def is_due(self) -> bool:
        return not self.turn.over and self.count > 0 and self.is_fighting


def _require_unused(units: Iterable[Unit], name: str) -> None:
    if not spelling(name):
        raise Refusal("Give it a name with a letter or a digit in it.")
    if other := namesake(units, name):
        raise Refusal(f"{other.name} is already in this battle. Use another name, or add a number.")


@dataclass(frozen=True)
class Tracker(Entered):
    units: Annotated[tuple[Unit, ...], rows("Combatants", most=100)] = ()  # their order settles ties
    round: int = 0  # 0 until the battle starts
    acting: str = ""
    attacks: int = 0  # numbers the dice, so that an attack undone and made again rolls the same
    format: Literal[1] = 1

    @property
    def order(self) -> list[Unit]:
        return sorted(self.units, key=lambda unit: (-unit.count, not unit.playable))

    def unit(self, name: str) -> Unit:
        return pick(self.units, name, "combatant")

    def with_unit(self, unit: Unit) -> "Tracker":
        return replace(self, units=with_row(self.units, unit))

    def with_newcomer(self, unit: Unit) -> "Tracker":
        _require_unused(self.units, unit.name)
        return replace(self, units=(*self.units, unit))

    def renamed(self, unit: Unit, name: str) -> "Tracker":
        """The turn, and anyone's fury, follow it."""
        _require_unused((other for other in self.units if other.name != unit.name), name)

        def follow(known_as: str) -> str:
            return name if known_as == unit.name else known_as

        units = (replace(one, name=follow(one.name), furious_at=follow(one.furious_at)) for one in self.units)
        return replace(self, units=tuple(units), acting=follow(self.acting))

    @property
    def moment(self) -> str:
        """Changes with the turn and with each deed in it, and with nothing else."""
        unit = namesake(self.units, self.acting)
        deeds = unit and (unit.name, unit.turn.moved, unit.turn.busy, unit.stamina_spent, unit.essence_spent)
        return repr((self.round, self.attacks, deeds))


def _numbers(character: Character) -> dict[str, Any]:
    return {
        "max_hp": character.stats[Stat.HP],
        "movement": character.stats[Stat.MOV],
        "max_stamina": character.stats[Stat.STAM],
        "max_essence": character.stats[Stat.SE],
        "wounds": character.wounds,
        "stamina_spent": character.stamina_spent,
        "essence_spent": character.essence_spent,
        "assets": character.assets,
        **vars(as_attacker(character)),
        **vars(as_defender(character)),
    }


def enlist(tracker: Tracker, name: str, character: Character, sheet: str = "") -> tuple[Tracker, list[str]]:
    initiative = character.stats[Stat.INIT]
    unit = Unit(name=name, playable=True, initiative=initiative, sheet=sheet, **_numbers(character))
    return storable(tracker.with_newcomer(unit)), [f"{name} joins the battle."]


def refresh(unit: Unit, character: Character, absence: str = "") -> Unit:
    """Takes up whatever has changed on the sheet. Initiative is the battle's own, to hasten or slow."""
    return replace(unit, absence=absence, **_numbers(character))


def settle(character: Character, unit: Unit) -> Character:
    """Carries what the battle cost back to the sheet."""
    return replace(
        character, wounds=unit.wounds, stamina_spent=unit.stamina_spent, essence_spent=unit.essence_spent
    )


def call_next(tracker: Tracker) -> tuple[Tracker, list[str]]:
    """Counts down to the next unit that is due a turn, in a new round if this one has none."""
    told = []
    if not tracker.round or not any(unit.is_due for unit in tracker.units):
        fresh = replace(tracker, units=tuple(replace(unit, turn=Turn()) for unit in tracker.units))
        if not any(unit.is_due for unit in fresh.units):
            return replace(tracker, acting=""), ["Nobody is left who can take a turn."]
        tracker = replace(fresh, round=tracker.round + 1)
        told.append(f"Round {tracker.round} begins.")
    unit = next(unit for unit in tracker.order if unit.is_due)
    rest = 0 if unit.turn.rested else min(STAMINA_PER_TURN, unit.stamina.spent)
    spent, regained = shifted(unit.stamina, rest, "stamina")
    told.append(f"Count {unit.count}: {unit.name} {' and '.join(['takes a turn', *regained])}.")
    unit = replace(unit, stamina_spent=spent, turn=replace(unit.turn, rested=True))
    return replace(tracker.with_unit(unit), acting=unit.name), told
