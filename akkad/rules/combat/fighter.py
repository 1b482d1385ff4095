"""A character in a fight, and its numbers as they stand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from akkad.rules.attacks import Attack, strike_with
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, Piece
from akkad.rules.combat.status import Effect, Status, status_parts, with_status
from akkad.rules.derived import Derived, derive, movement_total, permanent_stats, stat_total
from akkad.rules.equipment import Loadout, loadout, wear
from akkad.rules.frozen import kept_while, replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Stat
from akkad.rules.totals import Part, Total
from akkad.rules.traits import trait_parts

Hostility = Callable[[str, str], bool]  # whether the fighters with these ids are foes
MOST_MAKEUPS = 64  # remembered for one fighter, so that a long playtest does not pile them up
_EMPTY_HANDED = Loadout(None, (), {})
Given = ParamSpec("Given")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class NaturalWeapon:
    """Claws or fangs: weightless, unbreakable, without rank or triangle, and used when nothing is held."""

    name: str
    might: int
    accuracy: int
    crit: int = 0
    farthest: int = 1

    @kept_while("name", "might", "accuracy", "crit", "farthest")
    def gear(self) -> Gear:
        return Gear(
            self.name,
            Kind.WEAPON,
            condition=0,
            might=self.might,
            accuracy=self.accuracy,
            crit=self.crit,
            farthest=self.farthest,
        )


@dataclass(frozen=True)
class Flags:
    """What the GM says of a unit. The defaults are a player character's."""

    earns_xp: bool = True
    exp_rate: Decimal = Decimal(1)
    defense: int = 0
    monster: bool = False
    flier: bool = False
    swimmer: bool = False
    boss: bool = False  # immune to Silencer
    hidden: bool = False  # players may not see its stats
    drops: tuple[str, ...] = ()  # names of gear
    natural_weapon: NaturalWeapon | None = None


@dataclass(frozen=True)
class Fighter:
    id: str
    name: str
    character: Character
    vit: int
    flags: Flags = field(default_factory=Flags)
    statuses: tuple[Status, ...] = ()

    @property
    def is_alive(self) -> bool:
        return self.vit > 0

    @property
    def is_exposed(self) -> bool:
        """Whether an attack or a splash can harm it."""
        return self.is_alive and not self.under("sealed")

    @kept_while()
    def _past_answers(self) -> dict[tuple[object, ...], dict[object, Any]]:
        """Shared by all its copies, since a fighter goes back and forth between a few weapons and states."""
        return {}

    @kept_while("character", "statuses", "flags")
    def _answers(self) -> dict[object, Any]:
        past, flags = self._past_answers, self.flags
        if len(past) > MOST_MAKEUPS:
            past.clear()
        borne = [(status.name, status.effect, *status.modifiers.items()) for status in self.statuses]
        nature = flags.defense, flags.flier, flags.swimmer, flags.natural_weapon
        return past.setdefault((self.character.makeup, *nature, *borne), {})

    @kept_while("character", "statuses", "flags")
    def likeness(self) -> object:
        """A quick key, which only fighters with the same numbers share."""
        return self._answers.setdefault("likeness", object())

    @kept_while("statuses")
    def effects(self) -> list[Effect | None]:
        return [status.effect for status in self.statuses]

    def under(self, effect: Effect) -> bool:
        return effect in self.effects

    def recalling(self, other: "Fighter") -> "Fighter":
        """Itself, sharing what has been worked out for another copy of it, or one of its kind."""
        vars(self)["_past_answers"] = other._past_answers
        return self

    def with_status(self, status: Status) -> "Fighter":
        return replace(self, statuses=with_status(self.statuses, status))

    def without(self, effect: Effect) -> "Fighter":
        if not self.under(effect):
            return self
        return replace(self, statuses=tuple(status for status in self.statuses if status.effect != effect))


def once_a_makeup(
    work: Callable[Concatenate[Fighter, Given], Answer],
) -> Callable[Concatenate[Fighter, Given], Answer]:
    """For a function that reads only the `makeup`, the statuses' effects and modifiers, and the nature."""

    name = work.__module__, work.__name__

    @wraps(work)
    def recall(fighter: Fighter, /, *args: Given.args, **named: Given.kwargs) -> Answer:
        key = (name, args, *named.items()) if named else (name, args)
        try:
            answer: Answer = fighter._answers[key]
        except KeyError:
            answer = fighter._answers[key] = work(fighter, *args, **named)
        return answer

    return recall


def fresh_fighter(
    id: str, name: str, character: Character, book: Rulebook, flags: Flags | None = None
) -> Fighter:
    return Fighter(id, name, character, stat_total(character, book, Stat.VIT).value, flags or Flags())


# A page needs these two of fifty units, and they cost a fraction of `current`.
def max_vit(fighter: Fighter, book: Rulebook) -> int:
    character = fighter.character
    is_modified = trait_parts(character, book, "VIT")
    most = stat_total(character, book, Stat.VIT).value if is_modified else max(1, character.stats[Stat.VIT])
    if fighter.statuses:
        most = max(1, most + sum(part.amount for part in status_parts(fighter.statuses, "VIT")))
    return most


@once_a_makeup
def full_movement(fighter: Fighter, book: Rulebook) -> int:
    if numbers := fighter._answers.get((book, False)):
        return int(numbers.movement.value)
    character, catalogue = fighter.character, book.gear
    # Which pieces are legally equipped is dear to tell, and few bear on movement.
    matters = any(each.name in catalogue and catalogue[each.name].movement for each in character.gear)
    held = loadout(character, book) if matters else _EMPTY_HANDED
    return _hampered(movement_total(character, book, held), fighter.statuses).value


def _hampered(movement: Total, statuses: tuple[Status, ...]) -> Total:
    if not statuses:
        return movement
    movement = movement.plus(*status_parts(statuses, "MVT")).at_least(1)
    stuck = next((status for status in statuses if status.effect in ("sleep", "rooted")), None)
    return movement.plus(Part(stuck.name, -movement.value)) if stuck else movement


def healed(fighter: Fighter, book: Rulebook, amount: int) -> Fighter:
    return replace(fighter, vit=min(max_vit(fighter, book), fighter.vit + amount))


def hurt(fighter: Fighter, amount: int) -> Fighter:
    """Any damage wakes a sleeper."""
    return replace(fighter.without("sleep"), vit=max(0, fighter.vit - amount)) if amount > 0 else fighter


def current(fighter: Fighter, book: Rulebook, carrying: bool = False) -> Derived:
    """The fighter's numbers with its statuses, its innate DEF and any passenger counted, but not its tile."""
    answers = fighter._answers
    numbers: Derived | None = answers.get((book, carrying))
    if numbers is None:
        numbers = answers[book, carrying] = _worked_out(fighter, book, carrying)
    return numbers


def blow_with(fighter: Fighter, book: Rulebook, gear: Gear, carrying: bool = False) -> Attack:
    """`strike_with`, as its numbers stand."""
    answers, key = fighter._answers, (book, carrying, gear.name, gear.mastery)
    blow: Attack | None = answers.get(key)
    if blow is None:
        blow = answers[key] = strike_with(fighter.character, book, current(fighter, book, carrying), gear)
    return blow


def _worked_out(fighter: Fighter, book: Rulebook, carrying: bool) -> Derived:
    character, statuses = fighter.character, fighter.statuses
    slowed = carrying and not character.has("Graceful Savior")
    stats = None
    if statuses or slowed:
        stats = permanent_stats(character, book)
        for stat in Stat:
            stats[stat] = max(0, stats[stat] + sum(part.amount for part in status_parts(statuses, stat)))
            if slowed and stat in (Stat.SKI, Stat.SPD):
                stats[stat] //= 2
    derived = derive(character, book, stats)
    if not statuses and not fighter.flags.defense:
        return derived

    def changed(number: str, before: Total) -> Total:
        return before.plus(*status_parts(statuses, number))

    return replace(
        derived,
        vitality=changed("VIT", derived.vitality),
        accuracy=changed("ACC", derived.accuracy),
        avoidance=changed("AVO", derived.avoidance),
        defense=changed("DEF", derived.defense.plus(Part("Innate", fighter.flags.defense))).at_least(0),
        resistance=changed("RES", derived.resistance).at_least(0),
        movement=_hampered(derived.movement, statuses),
    )


def equipped_piece(character: Character, gear: Gear) -> Piece | None:
    """None for a natural weapon."""
    for piece in character.gear:
        if piece.equipped and piece.name == gear.name and piece.condition > 0:
            return piece
    return None


def why_cannot_use(fighter: Fighter, gear: Gear) -> str | None:
    if fighter.under("silence") and gear.kind is Kind.SPELL:
        return f"{fighter.name} is silenced and cannot use {gear.name}."
    if gear.life_cost >= fighter.vit:
        return f"{gear.name} costs {gear.life_cost} VIT, and {fighter.name} has only {fighter.vit}."
    return None


def spend_use(fighter: Fighter, book: Rulebook, piece_id: str) -> Fighter:
    """Pay for one cast or use: 1 condition or, for Grave Magick, VIT."""
    gear = book.gear[fighter.character.piece(piece_id).name]
    if reason := why_cannot_use(fighter, gear):
        raise Refusal(reason)
    if gear.life_cost:
        return replace(fighter, vit=fighter.vit - gear.life_cost)
    return replace(fighter, character=wear(fighter.character, book, piece_id, 1))
