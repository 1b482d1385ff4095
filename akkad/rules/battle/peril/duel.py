"""One fighter through one engagement after another, with its wounds, wear and afflictions carried over."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import NamedTuple

from akkad.rules.combat.engagement import DEFENDER, MOST_STRIKES, SIDES, Engagement, State, Turn
from akkad.rules.combat.fighter import Fighter, equipped_piece
from akkad.rules.combat.forecast import Brancher
from akkad.rules.combat.luck import two_dice_probability
from akkad.rules.combat.status import INFLICTED
from akkad.rules.combat.strike import STURDY, Luck, Side
from akkad.rules.combat.turns import open_with_feint, take_turn
from akkad.rules.equipment import wear
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

# The branches that one figure may follow. Past it, what is left is played out by sample.
BUDGET = 12_000
SAMPLES = 1000
UNFELLABLE = 1_000_000  # the VIT of a foe whose real VIT is hidden
WOKEN = "woken"
# With one of these a fight's course turns on how much VIT is left, and not only its end.
FEELS_WOUNDS = ("Miracle", "Battle Fury", "The Black Word", "Final Gambit")


class Kit(NamedTuple):
    """What fights have done to a fighter, but for its VIT."""

    wear: tuple[tuple[str, int], ...] = ()  # the condition of each piece that may yet break, by id
    marks: frozenset[str] = frozenset()  # keys of `INFLICTED`, and `WOKEN`

    @classmethod
    def of(cls, fighter: Fighter) -> "Kit":
        return cls(tuple((piece.id, piece.condition) for piece in fighter.character.gear if piece.equipped))

    def facing(self, strikes: int) -> "Kit":
        """Forgetting what so many strikes cannot break lets more states merge."""
        return Kit(tuple([piece for piece in self.wear if piece[1] <= strikes]), self.marks)

    def on(self, fighter: Fighter, book: Rulebook, vit: int) -> Fighter:
        character = fighter.character
        for piece_id, left in self.wear:
            if not left:
                character = wear(character, book, piece_id, character.piece(piece_id).condition)
        if character is not fighter.character or vit != fighter.vit:
            fighter = replace(fighter, character=character, vit=vit)
        for mark in sorted(self.marks):
            fighter = fighter.without("sleep") if mark == WOKEN else fighter.with_status(INFLICTED[mark])
        return fighter


class Shape(NamedTuple):
    vit: int
    kit: Kit


Others = tuple[tuple[str, Shape], ...]  # the opponents who have fought, and will again, by id
Spread = dict[tuple[Kit, Others], dict[int, float]]  # the probability of each VIT above 0


def empty_spread() -> Spread:
    return defaultdict(lambda: defaultdict(float))


def mass(spread: Spread) -> float:
    return sum(sum(vits.values()) for vits in spread.values())


@dataclass
class Effort:
    """Shared by the duels of one figure. Its dice are its own, and the same every time."""

    left: int = BUDGET
    is_sampled: bool = False
    random: Random = field(default_factory=lambda: Random(0))


class _Chance(NamedTuple):
    random: Random
    two_dice_hit: bool

    def passes(self, chance: int, roll: str) -> bool:
        if not 0 < chance < 100:
            return chance > 0
        likely = two_dice_probability(chance) if self.two_dice_hit and roll == "hit" else chance / 100
        return self.random.random() < likely


class _Change(NamedTuple):
    """What an engagement did to one side."""

    loss: int
    used: tuple[int, ...]  # of the weapon, then of what is worn
    marks: frozenset[str]


_Endings = dict[tuple[_Change, _Change | None], float]


class Duel:
    """`opening` is the engagement as it would be with both fighters fresh. The subject is on `side`."""

    def __init__(
        self,
        opening: Engagement,
        side: int,
        effort: Effort,
        unfellable: Container[str] = (),
        remembers: bool = False,
    ) -> None:
        """With `remembers`, what becomes of the opponent is kept for a later duel."""
        self._opening, self._side, self._effort, self._remembers = opening, side, effort, remembers
        self._me, self._other = opening.fighters[side], opening.fighters[1 - side]
        self._is_unfellable = self._other.id in unfellable
        weapon, character = opening.weapons[side], self._me.character
        self._feels_wounds = any(map(character.has, FEELS_WOUNDS)) or bool(
            weapon and (weapon.drains or weapon.life_cost)
        )
        self._chivalrous = self._other.character.has("Chivalry")
        self._engagements: dict[object, Engagement | None] = {}
        self._endings: dict[tuple[Engagement, State], _Endings] = {}

    def fought(self, spread: Spread, strikes_to_come: int) -> Spread:
        """Those who live through it."""
        after = empty_spread()
        for (kit, others), vits in sorted(spread.items(), key=lambda item: -sum(item[1].values())):
            rest = tuple([each for each in others if each[0] != self._other.id])
            fresh = Shape(self._other.vit, Kit.of(self._other) if self._remembers else Kit())
            other = dict(others).get(self._other.id, fresh)
            for top, alike in self._alike(vits).items():
                for (mine, theirs), share, pieces in self._outcomes(Shape(top, kit), other, alike):
                    kept = ((self._other.id, _changed(other, theirs, pieces[1])),) if theirs else ()
                    left = _changed(Shape(top, kit), mine, pieces[0]).kit.facing(strikes_to_come)
                    into, loss = after[left, rest + kept], mine.loss
                    for vit, probability in alike.items():
                        if vit > loss:
                            into[vit - loss] += probability * share
        return {key: vits for key, vits in after.items() if vits}

    def _alike(self, vits: dict[int, float]) -> dict[int, dict[int, float]]:
        """By the VIT that stands for them. With less, most fighters lose the same, and only fall sooner."""
        if self._feels_wounds:
            return {vit: {vit: probability} for vit, probability in vits.items()}
        most = self._opening.start[self._side].max_vit
        if not self._chivalrous:
            return {most: vits}
        groups = {most: {most: vits[most]} if most in vits else {}}
        groups[most - 1] = {vit: probability for vit, probability in vits.items() if vit < most}
        return {top: group for top, group in groups.items() if group}

    def _outcomes(
        self, me: Shape, other: Shape, alike: dict[int, float]
    ) -> Iterator[tuple[tuple[_Change, _Change | None], float, list[list[str]]]]:
        engagement = self._engagement(me, other) if other.vit else None
        if engagement is None:
            nothing = _Change(0, (), frozenset())
            yield (nothing, nothing if self._remembers else None), 1.0, [[], []]
            return
        pieces = [_pieces(engagement, side) for side in (self._side, 1 - self._side)]
        mine = _entering(engagement.start[self._side], me, pieces[0], True)
        theirs = _entering(engagement.start[1 - self._side], other, pieces[1], self._remembers)
        if self._is_unfellable:
            theirs = theirs._replace(vit=UNFELLABLE, max_vit=UNFELLABLE)
        start = (theirs, mine) if self._side == DEFENDER else (mine, theirs)
        endings = self._endings.get((engagement, start))
        if endings is None:
            if ends := _every_end(engagement, start, self._effort):
                endings = self._endings[engagement, start] = self._changes(engagement, start, ends)
            else:
                ends = _some_ends(engagement, start, self._effort, sum(alike.values()))
                endings = self._changes(engagement, start, ends)
        for changes, share in endings.items():
            yield changes, share, pieces

    def _engagement(self, me: Shape, other: Shape) -> Engagement | None:
        """None if the attack has become impossible. Few things change how an engagement opens."""
        opening = self._opening
        key = (self._bearing(me, self._side), self._bearing(other, 1 - self._side))
        if key not in self._engagements:
            fresh = [Shape(fighter.vit, Kit()) for fighter in (self._me, self._other)]
            if key == (self._bearing(fresh[0], self._side), self._bearing(fresh[1], 1 - self._side)):
                self._engagements[key] = opening
                return opening
            mine = me.kit.on(self._me, opening.book, me.vit)
            theirs = other.kit.on(self._other, opening.book, other.vit)
            attacker, defender = (theirs, mine) if self._side == DEFENDER else (mine, theirs)
            try:
                self._engagements[key] = Engagement(attacker, defender, opening.book, opening.situation)
            except Refusal:
                self._engagements[key] = None
        return self._engagements[key]

    def _bearing(self, shape: Shape, side: int) -> object:
        opening = self._opening
        most, weapon = opening.start[side].max_vit, opening.weapons[side]
        return (
            tuple([piece for piece, left in shape.kit.wear if not left]),
            shape.kit.marks,
            shape.vit >= most and opening.fighters[1 - side].character.has("Chivalry"),
            shape.vit * 4 < most and opening.fighters[side].character.has("Final Gambit"),
            weapon is not None and shape.vit <= weapon.life_cost,
        )

    def _changes(self, engagement: Engagement, start: State, ends: dict[State, float]) -> _Endings:
        endings: _Endings = defaultdict(float)
        for end, share in ends.items():
            theirs = _change(engagement, start, end, 1 - self._side) if self._remembers else None
            if theirs and self._is_unfellable:
                theirs = theirs._replace(loss=0)
            endings[_change(engagement, start, end, self._side), theirs] += share
        return endings


def _pieces(engagement: Engagement, side: int) -> list[str]:
    """The id of the weapon, then of what is worn. What cannot wear out has none."""
    held, character = engagement.loadouts[side], engagement.fighters[side].character
    gears = (held.weapon, *held.worn)
    pieces = (equipped_piece(character, gear) if gear and not gear.life_cost else None for gear in gears)
    return [piece.id if piece else "" for piece in pieces]


def _entering(side: Side, shape: Shape, pieces: list[str], is_followed: bool) -> Side:
    """A condition too high to break here is counted from just above that, so that such fights are one."""
    known, fresh = dict(shape.kit.wear), (side.weapon, *side.worn)
    weapon, *worn = (
        min(known[piece], MOST_STRIKES + 1) if piece in known else STURDY if is_followed else condition
        for piece, condition in zip(pieces, fresh, strict=True)
    )
    return side._replace(vit=min(shape.vit, side.max_vit), weapon=weapon, worn=tuple(worn))


def _change(engagement: Engagement, start: State, end: State, side: int) -> _Change:
    before, after, weapon = start[side], end[side], engagement.weapons[1 - side]
    marks = [WOKEN] if after.lost and engagement.fighters[side].under("sleep") else []
    # A Mancatcher lets go as its bearer falls.
    if after.afflicted and weapon and weapon.inflicts and engagement.affliction(end, side):
        marks += [weapon.inflicts] if end[1 - side].vit or weapon.inflicts != "hold" else []
    used = (before.weapon - after.weapon, *map(int.__sub__, before.worn, after.worn))
    return _Change(before.vit - after.vit, used, frozenset(marks))


def _changed(shape: Shape, change: _Change, pieces: list[str]) -> Shape:
    used = dict(zip(pieces, change.used, strict=True))
    left = tuple([(piece, condition - used.get(piece, 0)) for piece, condition in shape.kit.wear])
    return Shape(max(0, shape.vit - change.loss), Kit(left, shape.kit.marks | change.marks))


def _opened(engagement: Engagement, start: State, luck: Luck) -> State:
    feinted = open_with_feint(engagement, luck)
    first, second = (start[side]._replace(may_strike=feinted[side].may_strike) for side in SIDES)
    return first, second


def _step(engagement: Engagement, state: State, turn: Turn) -> Callable[[Luck], State]:
    odds = engagement.odds(state, turn.side)
    return lambda luck: take_turn(engagement, state, turn, odds, luck)[0]


def _every_end(engagement: Engagement, start: State, effort: Effort) -> dict[State, float] | None:
    """None once the budget is spent."""
    brancher = Brancher(engagement.book.house.two_dice_hit)
    states = {start: 1.0}
    if engagement.feint:
        states = dict(brancher.branches(partial(_opened, engagement, start)))
    for turn in engagement.turns:
        after: dict[State, float] = defaultdict(float)
        for state, probability in states.items():
            if effort.left <= 0:
                return None
            if not engagement.can_strike(state, turn.side):
                after[state] += probability
                continue
            for reached, share in brancher.branches(_step(engagement, state, turn)):
                after[reached] += probability * share
                effort.left -= 1
        states = after
    return states


def _some_ends(engagement: Engagement, start: State, effort: Effort, weight: float) -> dict[State, float]:
    """The likelier a start, the more often it is played."""
    effort.is_sampled = True
    luck, runs = _Chance(effort.random, engagement.book.house.two_dice_hit), 1 + int(weight * SAMPLES)
    ends: dict[State, float] = defaultdict(float)
    for _ in range(runs):
        state = _opened(engagement, start, luck) if engagement.feint else start
        for turn in engagement.turns:
            if engagement.can_strike(state, turn.side):
                state = _step(engagement, state, turn)(luck)
        ends[state] += 1 / runs
    return ends
