"""The chance that a unit falls before its next turn, if every foe that can get at it attacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from akkad.rules.battle.acting import rehearse, with_command
from akkad.rules.battle.orders import Order
from akkad.rules.battle.peril import doubts
from akkad.rules.battle.peril.duel import Duel, Effort, Kit, Others, Shape, Spread, empty_spread, mass
from akkad.rules.battle.peril.knowledge import as_known
from akkad.rules.battle.peril.menace import Armoury, Charge, LineUp, holding, line_up, menaces
from akkad.rules.battle.peril.own_turn import OwnTurn, own_turn
from akkad.rules.battle.regions import region
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import is_murky
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.supposing import supposing
from akkad.rules.battle.surroundings import position
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat import upkeep
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, MOST_STRIKES, Engagement, reach_of
from akkad.rules.combat.fighter import current, max_vit
from akkad.rules.combat.odds import Odds
from akkad.rules.combat.situation import Situation
from akkad.rules.combat.volley import RAIN
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook

MOST_TARGETS = 3  # of an area spell, whose wounds are followed: each doubles the cases
NOTHING = 1e-12  # what sums of probabilities lose to rounding


@dataclass(frozen=True)
class Assault:
    """One foe's part. Its weapon, tile and odds are those of the fullest case, if it attacks in that."""

    foe: Unit
    piece: str
    weapon: str
    tile: Tile
    odds: Odds | None  # against the unit unhurt; None if its stats are hidden, or the spell cannot miss
    damage: int
    strikes: int
    comes: float = 0  # the probability that it is there to attack, and has a tile
    kills: float = 0  # the probability that its attack is the fatal one


@dataclass(frozen=True)
class Peril:
    tile: Tile
    in_own_turn: float
    assaults: tuple[Assault, ...]  # in the order in which they are counted
    by_poison: float
    crowded_out: tuple[Unit, ...]  # in reach, but with no tile left to attack from
    doubts: tuple[str, ...]
    has_unknowns: bool  # a foe with hidden stats takes part, so that the figure may be far too low
    is_murky: bool  # there may be foes out of sight

    @property
    def death(self) -> float:
        return min(1.0, self.in_own_turn + sum(each.kills for each in self.assaults) + self.by_poison)

    @property
    def is_exact(self) -> bool:
        return not self.doubts


def peril(
    battle: Battle, book: Rulebook, order: Order, later: Sequence[Order] = (), sighted: Battle | None = None
) -> Peril:
    """Raises `Refusal` if the order is not possible. The foes that it assumes to fall are taken as fallen.

    `later` are the side's orders that follow it: their moves count, and their attacks do not. If `battle` is
    an outlook, `sighted` is the battle as it stands.
    """
    known = as_known(battle, book, battle.unit(order.unit).side, sighted)
    turn = own_turn(supposing(known, order.assumes), book, order.unit, order.actions)
    return _Reckoning(
        replace(turn, battle=_after(turn.battle, book, order.unit, later)), book, order.unit
    ).done()


def _after(battle: Battle, book: Rulebook, unit_id: str, later: Sequence[Order]) -> Battle:
    """But for any that would move or mend the unit itself, which may yet be changed."""
    for order in later:
        scene = Scene(battle, book)
        with suppress(Refusal):
            rehearse(scene, order.unit, with_command(order.fallback if order.assumes else order.actions))
            battle = scene.battle if scene[unit_id] == battle.unit(unit_id) else battle
    return battle


def _lost(before: float, after: Spread) -> float:
    lost = before - mass(after)
    return lost if lost > NOTHING else 0.0


class _Reckoning:
    def __init__(self, turn: OwnTurn, book: Rulebook, unit_id: str) -> None:
        self.turn, self.book, self.effort = turn, book, Effort()
        unit = turn.battle.unit(unit_id)
        fighter = upkeep.end_phase(unit.fighter, book) if unit.fighter.statuses else unit.fighter
        self.unit = replace(unit, fighter=fighter)
        self.masked = {each.id for each in turn.battle.units if each.masked}
        self.armoury = Armoury(self.unit, book)
        self.doubts = list(doubts.about_the_turn(turn, unit))
        self.assaults: dict[str, Assault] = {}
        self.fullest = 0  # the most attackers of any case so far
        self.crowded_out: dict[str, Unit] = {}
        self.duels: dict[tuple[str, Situation], tuple[Engagement, Duel]] = {}

    def done(self) -> Peril:
        battle, unit = self.turn.battle, self.unit
        spread, by_poison = self._own_fights(), 0.0
        in_own_turn = _lost(1, spread)
        if unit.presence == "standing":
            for board, group in sorted(self._boards(spread), key=lambda case: -mass(case[1])):
                by_poison += self._poisoned(self._assailed(board, group))
        fought = [battle.unit(fighter.id) for each in self.turn.fights for fighter in each.fighters]
        foes = [*fought, *(each.foe for each in self.assaults.values()), *self.crowded_out.values()]
        unknown = list(doubts.hidden(foes))
        return Peril(
            unit.tile,
            in_own_turn,
            tuple(self.assaults.values()),
            by_poison,
            tuple(foe for foe in self.crowded_out.values() if foe.id not in self.assaults),
            tuple(dict.fromkeys([*unknown, *self.doubts, *[doubts.SAMPLED] * self.effort.is_sampled])),
            bool(unknown),
            is_murky(battle),
        )

    def _own_fights(self) -> Spread:
        unit, battle = self.turn.battle.unit(self.unit.id), self.turn.battle
        pieces = (each for each in unit.fighter.character.gear if each.condition)
        kit = Kit(tuple((piece.id, piece.condition) for piece in pieces))
        spread: Spread = {(kit, ()): {unit.fighter.vit: 1.0}}
        fights = [each for each in self.turn.fights if battle.are_foes(*(one.id for one in each.fighters))]
        if len(fights) > MOST_TARGETS:
            self.doubts.append(f"The wounds of only {MOST_TARGETS} of those caught are counted.")
        for engagement in fights[:MOST_TARGETS]:
            side = ATTACKER if engagement.fighters[ATTACKER].id == unit.id else DEFENDER
            duel = Duel(engagement, side, self.effort, self.masked, remembers=True)
            spread = duel.fought(spread, MOST_STRIKES * (len(battle.units) + MOST_TARGETS))
        return spread

    def _boards(self, spread: Spread) -> Iterator[tuple[Battle, Spread]]:
        """Each board that the foes' phase may open on, with the cases that lead to it."""
        battle, most = self.turn.battle.with_unit(self.unit), max_vit(self.unit.fighter, self.book)
        cases: dict[object, tuple[list[Unit], Spread]] = {}
        for (kit, others), vits in spread.items():
            foes = [self._at_phase_start(battle.unit(foe_id), shape) for foe_id, shape in others]
            pairs = list(zip(foes, (shape.kit for _, shape in others), strict=True))
            key = tuple(foe.fighter.is_alive and left.facing(0) for foe, left in pairs)
            wounded: Others = tuple(
                (foe.id, Shape(foe.fighter.vit, Kit(left.facing(MOST_STRIKES).wear)))
                for foe, left in pairs
                if foe.fighter.is_alive
            )
            into = cases.setdefault(key, (foes, empty_spread()))[1][kit, wounded]
            for vit, probability in vits.items():
                into[min(vit, most)] += probability
        rested = {foe.id: self._at_phase_start(foe) for foe in battle.foes(self.unit.side)}
        for foes, group in cases.values():
            now = rested | {foe.id: foe for foe in foes}
            yield replace(battle, units=tuple(now.get(unit.id, unit) for unit in battle.units)), group

    def _at_phase_start(self, foe: Unit, shape: Shape | None = None) -> Unit:
        fighter = shape.kit.on(foe.fighter, self.book, shape.vit) if shape else foe.fighter
        if fighter.is_alive and not foe.masked:
            fighter = upkeep.start_phase(fighter, self.book, self.turn.battle.ground.at(foe.tile).key)[0]
        if fighter is foe.fighter:
            return foe
        return replace(foe, fighter=fighter, presence="standing" if fighter.is_alive else "fallen")

    def _line_up(self, board: Battle) -> LineUp:
        unit, book = self.unit, self.book
        numbers, claws = current(unit.fighter, book), unit.fighter.flags.natural_weapon
        weapon = numbers.loadout.weapon or (claws and claws.gear)
        answered = reach_of(weapon, numbers.stats) if weapon else range(0)
        near = list(menaces(board, book, unit, region([unit.tile]), self.armoury))
        line = line_up(board, unit, near, book.house.crit_multiplier, answered)
        self.doubts += doubts.about_the_foes(board, unit, near, line)
        self.crowded_out |= {foe.id: foe for foe in line.crowded_out}
        return line

    def _assailed(self, board: Battle, spread: Spread) -> Spread:
        charges, comes = self._line_up(board).charges, mass(spread)
        is_fullest, self.fullest = len(charges) > self.fullest, max(len(charges), self.fullest)
        # Armour that breaks may speed its wearer up, so each side is allowed its double.
        hasty = any(each.has("Alacrity") for each in (self.unit, *(charge.foe for charge in charges)))
        strikes = MOST_STRIKES if hasty else MOST_STRIKES // 2
        spread = self._facing(spread, strikes * len(charges))
        for place, charge in enumerate(charges, 1):
            foe = replace(holding(charge.foe, self.book, charge.arm.piece), tile=charge.tile)
            board, alive = board.with_unit(foe), mass(spread)
            if charge.arm.gear.original == RAIN:
                spread, engagement = _rained_on(spread, charge.arm.damage), None
            elif fight := self._duel(board, charge, foe):
                engagement, duel = fight
                spread = duel.fought(spread, strikes * (len(charges) - place))
            else:
                continue
            so_far = self.assaults.get(foe.id)
            part = so_far if so_far and not is_fullest else _assault(charge, engagement)
            came, killed = (so_far.comes, so_far.kills) if so_far else (0, 0)
            self.assaults[foe.id] = replace(part, comes=came + comes, kills=killed + _lost(alive, spread))
        return spread

    def _facing(self, spread: Spread, strikes: int) -> Spread:
        """Only what is equipped now can wear, though a piece that broke earlier stays broken."""
        held, merged = dict(Kit.of(self.unit.fighter).wear), empty_spread()
        for (kit, others), vits in spread.items():
            wear = tuple(piece for piece in kit.facing(strikes).wear if piece[0] in held)
            for vit, probability in vits.items():
                merged[Kit(wear, kit.marks), others][vit] += probability
        return merged

    def _duel(self, board: Battle, charge: Charge, foe: Unit) -> tuple[Engagement, Duel] | None:
        """Most attacks are the same on every board, and keep what has been worked out for them."""
        unit, book, distance = self.unit, self.book, charge.tile.distance(self.unit.tile)
        places = position(board, foe, book), position(board, unit, book)
        if charge.arm.gear.use == "area":
            situation = Situation(distance, *places, mode="area")
        else:
            situation = Situation(distance, *places, max(0, charge.foe.tile.distance(unit.tile) - distance))
        known = self.duels.get((foe.id, situation))
        if known is None or known[0].fighters[ATTACKER] != foe.fighter:
            try:
                engagement = Engagement(foe.fighter, unit.fighter, book, situation)
            except Refusal:
                return None
            known = self.duels[foe.id, situation] = (
                engagement,
                Duel(engagement, DEFENDER, self.effort, self.masked),
            )
        return known

    def _poisoned(self, spread: Spread) -> float:
        """Poison works as the unit's phase starts, and so before its turn."""
        fighter, terrain = self.unit.fighter, self.turn.battle.ground.at(self.unit.tile).key
        at_risk: dict[tuple[frozenset[str], int], float] = {}
        for (kit, _), vits in spread.items():
            if "poison" in kit.marks or fighter.under("poison"):
                for vit, probability in vits.items():
                    at_risk[kit.marks, vit] = at_risk.get((kit.marks, vit), 0) + probability
        return sum(
            probability
            for (marks, vit), probability in at_risk.items()
            if not upkeep.start_phase(Kit((), marks).on(fighter, self.book, vit), self.book, terrain)[0].vit
        )


def _rained_on(spread: Spread, damage: int) -> Spread:
    return {
        key: {vit - damage: probability for vit, probability in vits.items() if vit > damage}
        for key, vits in spread.items()
    }


def _assault(charge: Charge, engagement: Engagement | None) -> Assault:
    foe, arm, tile = charge
    if engagement is None or foe.masked:
        return Assault(foe, arm.piece, arm.gear.name, tile, None, arm.damage, arm.strikes)
    odds, strikes = engagement.odds(engagement.start, ATTACKER), engagement.planned_strikes(ATTACKER)
    return Assault(foe, arm.piece, arm.gear.name, tile, odds, odds.damage, strikes)
