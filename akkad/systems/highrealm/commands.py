"""Running a battle: a tracker and a command give a new tracker, and sentences that tell what happened."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, ClassVar

from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted, listed
from akkad.systems.changes import find, shifted
from akkad.systems.entries import Entered, asked, entries, number, signed, storable, text
from akkad.systems.highrealm.rolls import STAMINA_PER_SPACE
from akkad.systems.highrealm.strike import Blow, Effort, Guard, Senses, Strike, pay
from akkad.systems.highrealm.tracker import Profile, Tracker, Unit, call_next
from akkad.systems.rolling import Odds

Told = tuple[Tracker, list[str]]
Who = Annotated[str, text("Combatant")]


@dataclass(frozen=True)
class Command(Entered, ABC):
    """One that is not the GM's belongs to the `unit` that it names, or else to the one acting."""

    title: ClassVar[str]
    gm_only: ClassVar[bool] = False
    question: ClassVar[str] = ""  # to ask first
    subject: ClassVar[str] = ""  # the entry that names whom the others describe, if there is one

    @classmethod
    def opening(cls, tracker: Tracker, named: str, /) -> dict[str, Any]:
        """For a command that sets values outright: the present ones, which its form starts from."""
        unit = find(tracker.units, named) if cls.subject else None
        return {one.name: getattr(unit, one.name) for one in fields(cls) if unit and one.name != cls.subject}

    @abstractmethod
    def _run(self, tracker: Tracker, dice: Dice) -> Told: ...

    def apply(self, tracker: Tracker, dice: Dice) -> Told:
        after, told = self._run(tracker, dice)
        return storable(after), told


def _why_out(unit: Unit) -> str:
    return "" if unit.is_fighting else unit.absence.lower() or "out of the fight"


def _shown(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _actor(tracker: Tracker, stamina: int, essence: int = 0) -> Unit:
    """The unit whose turn it is, having paid for an action."""
    if not tracker.acting:
        raise Refusal("It is nobody's turn. Call the next turn first.")
    unit = tracker.unit(tracker.acting)
    if not unit.is_fighting or not unit.count or unit.senses is not Senses.AWAKE:
        why = _why_out(unit) or (unit.senses.lower() if unit.count else "at initiative 0")
        raise Refusal(f"{unit.name} is {why} and cannot act. Call the next turn.")
    return replace(
        unit,
        stamina_spent=pay(unit.stamina, stamina, "stamina"),
        essence_spent=pay(unit.essence, essence, "essence"),
        turn=replace(unit.turn, busy=True),
    )


def _price(unit: Unit, stamina: int, essence: int = 0) -> str:
    costs = (("stamina", stamina, unit.stamina), ("essence", essence, unit.essence))
    return listed(f"{cost} {noun} ({meter.left} left)" for noun, cost, meter in costs if cost) or "nothing"


@dataclass(frozen=True)
class NextTurn(Command):
    title = "Next turn"

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        if not tracker.units:
            raise Refusal("Nobody is in this battle. Add a combatant first.")
        if tracker.acting:
            unit = tracker.unit(tracker.acting)
            tracker = tracker.with_unit(replace(unit, turn=replace(unit.turn, over=True)))
        return call_next(tracker)


@dataclass(frozen=True)
class Move(Command):
    title = "Move"

    spaces: Annotated[int, number("Spaces", "A diagonal counts as one.", lowest=1)]
    extra: Annotated[int, number("Extra stamina", "For obstacles or a heavy load.")] = 0

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        cost = self.spaces * STAMINA_PER_SPACE + self.extra
        unit = _actor(tracker, 0)
        if self.spaces > (left := unit.movement - unit.turn.moved):
            raise Refusal(f"{unit.name} has {counted(left, 'space')} of movement left. Move no further.")
        unit = _actor(tracker, cost)
        unit = replace(unit, turn=replace(unit.turn, moved=unit.turn.moved + self.spaces))
        told = f"{unit.name} moves {counted(self.spaces, 'space')} for {_price(unit, cost)}."
        return tracker.with_unit(unit), [told]


@dataclass(frozen=True)
class Act(Effort, Command):
    title = "Another action"

    what: Annotated[str, text("Action", "The GM judges it. Talk reaches 1 space, and a shout 5.")]

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        unit = _actor(tracker, self.stamina, self.essence)
        told = f"{unit.name} acts ({self.what or 'as told'}) for {_price(unit, self.stamina, self.essence)}."
        return tracker.with_unit(unit), [told]


@dataclass(frozen=True)
class AttackUnit(Effort, Blow, Command):
    title = "Attack"

    target: Annotated[str, text("Target")]

    def _parties(self, tracker: Tracker) -> tuple[Unit, Unit]:
        unit = _actor(tracker, self.stamina, self.essence)
        if not self.target:
            raise Refusal("Choose a target.")
        target = tracker.unit(self.target)
        if target.name == unit.name or not target.is_fighting:
            why = _why_out(target) or "the attacker"
            raise Refusal(f"{target.name} is {why}. Choose another target.")
        if unit.furious_at not in ("", target.name):
            raise Refusal(f"{unit.name} is furious at {unit.furious_at}. Attack them, or have the GM end it.")
        return unit, target

    def _strike(self, unit: Unit, target: Unit) -> Strike:
        return Strike(unit, defender=target, stance=target, blow=self, arms=unit.assets, armour=target.assets)

    def odds(self, tracker: Tracker) -> Odds:
        return self._strike(*self._parties(tracker)).odds()

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        unit, target = self._parties(tracker)
        serial = tracker.attacks + 1
        landed = self._strike(unit, target).roll(dice, f"attack {serial}")
        wounds, hurt = shifted(target.hp, -landed.damage, "HP")
        target = replace(target, wounds=wounds)
        out = "" if target.hp.left else " and is out of the fight"
        return replace(tracker.with_unit(unit).with_unit(target), attacks=serial), [
            f"{unit.name} attacks {target.name} for {_price(unit, self.stamina, self.essence)}.",
            *landed.telling,
            *(f"{target.name} {phrase}{out}." for phrase in hurt),
        ]


@dataclass(frozen=True)
class Delay(Command):
    title = "Lower initiative for this round"

    unit: Who
    count: Annotated[int, number("Down to", "At 0 the turn is skipped.")]

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        unit = tracker.unit(self.unit)
        if not tracker.round:
            raise Refusal("The battle has not started. Call the first turn, then lower initiative.")
        if why := _why_out(unit):
            raise Refusal(f"{unit.name} is {why}, and has no turn to put off.")
        if unit.turn.busy or unit.turn.over:
            raise Refusal(f"{unit.name} has already acted in this round. Wait for the next one.")
        if self.count >= unit.count:
            raise Refusal(f"{unit.name} is at count {unit.count}. Choose a lower one.")
        after = tracker.with_unit(
            replace(unit, turn=replace(unit.turn, lowered_by=unit.initiative - self.count))
        )
        after, called = call_next(after) if unit.name == tracker.acting else (after, [])
        return after, [f"{unit.name} drops to count {self.count} for this round.", *called]


@dataclass(frozen=True)
class Join(Profile, Command):
    title = "Add a combatant"
    gm_only = True

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        return tracker.with_newcomer(Unit(**vars(self))), [f"{self.name} joins the battle."]


@dataclass(frozen=True)
class Rewrite(Profile, Command):
    title = "Change a foe's numbers"
    gm_only = True
    subject = "unit"

    unit: Who

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        old = tracker.unit(self.unit)
        if old.sheet:
            raise Refusal(f"{old.name}'s numbers come from the sheet. Correct them there.")
        differing = [
            entry for entry in entries(Profile) if getattr(old, entry.name) != getattr(self, entry.name)
        ]
        if not differing:
            raise Refusal("That changes nothing. Change a value first.")
        unit = replace(old, **{entry.name: getattr(self, entry.name) for entry in differing})
        # A pool that shrinks forgets whatever was lost beyond its new size. Only healing raises the fallen.
        wounds = unit.hp.spent if old.hp.left else unit.max_hp
        unit = replace(
            unit, wounds=wounds, stamina_spent=unit.stamina.spent, essence_spent=unit.essence.spent
        )
        changes = listed(
            f"{entry.label} changed from {_shown(getattr(old, entry.name))} "
            f"to {_shown(getattr(unit, entry.name))}"
            for entry in differing
        )
        out = "" if unit.hp.left else f", and is {'now' if old.hp.left else 'still'} out of the fight"
        told = f"{old.name} has {changes}{out}."
        return tracker.renamed(old, unit.name).with_unit(unit), [told]


@dataclass(frozen=True)
class Leave(Command):
    title = "Remove a combatant"
    gm_only = True
    question = "Remove this combatant? A foe's numbers go with it."

    unit: Who

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        name = tracker.unit(self.unit).name
        others = (unit for unit in tracker.units if unit.name != name)
        calmed = tuple(replace(unit, furious_at="") if unit.furious_at == name else unit for unit in others)
        after = replace(tracker, units=calmed)
        after, called = call_next(after) if name == tracker.acting else (after, [])
        return after, [f"{name} leaves the battle.", *called]


@dataclass(frozen=True)
class WinTies(Command):
    title = "Go first among equals"
    gm_only = True

    unit: Who

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        first = tracker.unit(self.unit)
        units = (first, *(unit for unit in tracker.units if unit is not first))
        side = "players'" if first.playable else "GM's"
        return replace(tracker, units=units), [f"{first.name} now wins ties among the {side} combatants."]


@dataclass(frozen=True)
class SetStates(Command):
    title = "Set battlefield states"
    gm_only = True
    subject = "unit"

    unit: Who
    guard: Annotated[Guard, asked("Guard")] = Guard.ALERT
    senses: Annotated[Senses, asked("Senses")] = Senses.AWAKE
    furious_at: Annotated[str, text("Furious at", "Leave empty if calm.")] = ""

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        unit = tracker.unit(self.unit)
        foe = tracker.unit(self.furious_at).name if self.furious_at else ""
        if foe == unit.name:
            raise Refusal("Fury needs someone else as its object. Choose another combatant.")
        states = [self.guard.lower(), self.senses.lower(), *([f"furious at {foe}"] if foe else [])]
        after = replace(unit, guard=self.guard, senses=self.senses, furious_at=foe)
        return tracker.with_unit(after), [f"{unit.name} is {listed(states)}."]


@dataclass(frozen=True)
class Adjust(Command):
    title = "Heal, drain, hasten or slow"
    gm_only = True

    unit: Who
    hp: Annotated[int, signed("HP")] = 0
    stamina: Annotated[int, signed("Stamina")] = 0
    essence: Annotated[int, signed("Essence")] = 0
    initiative: Annotated[int, signed("Initiative", "Lasts until it is changed back.")] = 0

    def _run(self, tracker: Tracker, dice: Dice) -> Told:
        unit = tracker.unit(self.unit)
        wounds, hurt = shifted(unit.hp, self.hp, "HP")
        stamina, tired = shifted(unit.stamina, self.stamina, "stamina")
        essence, drained = shifted(unit.essence, self.essence, "essence")
        initiative = max(0, unit.initiative + self.initiative)
        paced = [f"goes from initiative {unit.initiative} to {initiative}"] if self.initiative else []
        if not (told := hurt + tired + drained + paced):
            raise Refusal("That changes nothing. Enter a number, with a minus sign for a loss.")
        unit = replace(
            unit, wounds=wounds, stamina_spent=stamina, essence_spent=essence, initiative=initiative
        )
        return tracker.with_unit(unit), [f"{unit.name} {listed(told)}."]


COMMANDS: dict[str, type[Command]] = {
    "next": NextTurn,
    "move": Move,
    "attack": AttackUnit,
    "act": Act,
    "delay": Delay,
    "join": Join,
    "rewrite": Rewrite,
    "leave": Leave,
    "win-ties": WinTies,
    "states": SetStates,
    "adjust": Adjust,
}
