"""An engagement as it starts: who may strike, in what order, and with what odds as things change."""

from itertools import compress
from typing import NamedTuple

from akkad.rules.attacks import is_physical
from akkad.rules.catalogue import Gear
from akkad.rules.combat.fighter import Fighter, current, equipped_piece, max_vit, why_cannot_use
from akkad.rules.combat.odds import DEFENSIVE, Odds, hastens, is_lone, odds_of
from akkad.rules.combat.situation import Position, Situation
from akkad.rules.combat.stance import DAUNT_REACH, Moment, Stance, bonuses, under_pairity
from akkad.rules.combat.status import INFLICTED, Status
from akkad.rules.combat.strike import STURDY, Side
from akkad.rules.equipment import unequip
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Stat
from akkad.rules.totals import Total
from akkad.rules.wording import counted

ATTACKER, DEFENDER = SIDES = (0, 1)
MOST_STRIKES = 4  # of one side: a double, and Alacrity after each
HASTENED_SPEED = 3

State = tuple[Side, Side]


class Turn(NamedTuple):
    side: int
    number: int  # 1 the attack, 2 the counter, 3 the follow-up
    extra: bool = False  # it happens only if Alacrity fires

    def __str__(self) -> str:
        return f"strike {self.number}{' extra' if self.extra else ''}"


class Look(NamedTuple):
    """As much of a `Side` as its numbers depend on."""

    broken: tuple[bool, ...]  # the weapon, then what is worn
    afflicted: bool
    furious: bool
    charging: bool


def reach_of(weapon: Gear, stats: dict[Stat, int]) -> range:
    """The distances at which it strikes: none for a spell that deals no blow."""
    if weapon.might is None or weapon.accuracy is None:
        return range(0)
    return range(1, 2) if weapon.as_melee else weapon.reach(stats)


def _condition(fighter: Fighter, gear: Gear | None) -> int:
    piece = equipped_piece(fighter.character, gear) if gear and not gear.life_cost else None
    return piece.condition if piece and piece.condition <= MOST_STRIKES else STURDY


class Engagement:
    """Raises `Refusal` if the attack is not possible. Pairs are indexed by ATTACKER and DEFENDER."""

    def __init__(self, attacker: Fighter, defender: Fighter, book: Rulebook, situation: Situation) -> None:
        if situation.gamble and not attacker.character.has("Gamble"):
            raise Refusal(f"{attacker.name} does not have the Gamble trait.")
        self.fighters, self.book = (attacker, defender), book
        self.acting = self.fighters  # with only the traits that count
        self.pairity = attacker.character.has("Pairity") or defender.character.has("Pairity")
        if self.pairity:
            self.acting = (under_pairity(attacker, book), under_pairity(defender, book))
            situation = replace(
                situation,
                attacker=Position(carrying=situation.attacker.carrying),
                defender=Position(carrying=situation.defender.carrying),
                gamble=False,
            )
        self.situation = situation
        first, second = self.acting
        self.loadouts = [current(first, book).loadout, current(second, book).loadout]
        self.weapons = [self._weapon(ATTACKER), self._weapon(DEFENDER)]
        self._momentum = situation.tiles_closed // 2 if first.character.has("Momentum") else 0
        attack = self.weapons[ATTACKER]
        self._haste = HASTENED_SPEED if attack and not is_physical(attack) else 0
        self._fury = [first.character.has("Battle Fury"), second.character.has("Battle Fury")]
        self._stances: dict[tuple[int, Look], Stance] = {}
        self._odds: dict[tuple[int, Look, Look], Odds] = {}

        self.start: State = (self._fresh_side(ATTACKER), self._fresh_side(DEFENDER))
        self._first_looks = self._look(self.start, ATTACKER), self._look(self.start, DEFENDER)
        self.stances = [self._stance(side, self._first_looks[side]) for side in SIDES]
        self.lone = is_lone(self._attack_weapon(), situation)
        self.no_counter = self._why_no_counter()
        if self.no_counter:
            self.start = (self.start[ATTACKER], self.start[DEFENDER]._replace(may_strike=False))
        self.speeds = (self._attack_speed(), self.stances[DEFENDER].numbers.attack_speed)
        self.turns = self._order()
        feints = self.stances[ATTACKER].has("Feint") and not self.no_counter
        self.feint = self.stances[ATTACKER].numbers.stats[Stat.SKI] + 10 if feints else 0

    @property
    def may_drain(self) -> bool:
        return any(
            stance.has("The Black Word") or (stance.weapon and stance.weapon.drains)
            for stance in self.stances
        )

    def planned_strikes(self, side: int) -> int:
        return len([turn for turn in self.turns if turn.side == side and not turn.extra])

    def chance_traits(self, side: int) -> list[tuple[str, int]]:
        """This side's traits that may fire, with their chances as the engagement starts."""
        found = {"Feint": self.feint} if side == ATTACKER and self.feint else {}
        for striker in filter(self.planned_strikes, SIDES):
            for trait, chance in self.odds(self.start, striker).chances.items():
                if (trait in DEFENSIVE) == (striker != side):
                    found[trait] = min(100, chance)
        if not self.start[side].may_strike or self.weapons[side] is None:
            found.pop("Riposte", None)
        if self.lone:
            found.pop("Alacrity", None)
        return [(trait, chance) for trait, chance in found.items() if chance > 0]

    def can_strike(self, state: State, side: int) -> bool:
        me, weapon = state[side], self.weapons[side]
        armed = weapon is not None and me.may_strike and me.weapon != 0 and me.vit > weapon.life_cost
        return armed and state[1 - side].vit > 0

    def odds(self, state: State, side: int) -> Odds:
        if state is self.start:
            key = (side, self._first_looks[side], self._first_looks[1 - side])
        else:
            key = (side, self._look(state, side), self._look(state, 1 - side))
        if key not in self._odds:
            me, foe = self._stance(side, key[1]), self._stance(1 - side, key[2])
            self._odds[key] = odds_of(me, foe, self.book, self.situation, side == ATTACKER)
        return self._odds[key]

    def affliction(self, state: State, side: int) -> Status | None:
        """What the foe's weapon has put on this side. A Mancatcher that breaks lets go."""
        weapon = self.weapons[1 - side]
        if not (state[side].afflicted and weapon and weapon.inflicts):
            return None
        if weapon.inflicts == "hold" and (state[1 - side].weapon == 0 or self.situation.mode == "parting"):
            return None
        return replace(INFLICTED[weapon.inflicts], source=self.fighters[1 - side].id)

    def _weapon(self, side: int) -> Gear | None:
        natural = self.fighters[side].flags.natural_weapon
        return self.loadouts[side].weapon or (natural.gear if natural else None)

    def _fresh_side(self, side: int) -> Side:
        fighter, held = self.fighters[side], self.loadouts[side]
        most, worn = max_vit(fighter, self.book), tuple([_condition(fighter, gear) for gear in held.worn])
        return Side(min(fighter.vit, most), most, 0, _condition(fighter, held.weapon), worn, True)

    def _look(self, state: State, side: int) -> Look:
        me = state[side]
        return Look(
            (me.weapon == 0, *[condition == 0 for condition in me.worn]),
            me.afflicted and self.affliction(state, side) is not None,
            self._fury[side] and me.vit * 2 < me.max_vit,
            side == ATTACKER and self._momentum > 0 and not me.has_struck,
        )

    def _stance(self, side: int, look: Look) -> Stance:
        if (side, look) in self._stances:
            return self._stances[side, look]
        fighter, foe, situation = self.acting[side], self.acting[1 - side], self.situation
        weapons, positions = self.weapons, (situation.attacker, situation.defender)
        if True in look.broken:
            for gear in compress((weapons[side], *self.loadouts[side].worn), look.broken):
                if gear and (piece := equipped_piece(fighter.character, gear)):
                    fighter = replace(fighter, character=unequip(fighter.character, piece.id))
        foes_weapon = weapons[1 - side]
        # A swarm settles only once the engagement is over.
        if look.afflicted and foes_weapon and foes_weapon.inflicts and foes_weapon.inflicts != "swarm":
            fighter = fighter.with_status(INFLICTED[foes_weapon.inflicts])
        position, foe_at_start = positions[side], self.start[1 - side]
        moment = Moment(
            position,
            initiates=side == ATTACKER,
            daunted=position.daunted or (foe.character.has("Daunt") and situation.distance <= DAUNT_REACH),
            in_or_into_forest="forest" in (positions[ATTACKER].terrain, positions[DEFENDER].terrain),
            foe_began_unhurt=foe_at_start.vit == foe_at_start.max_vit,
            below_half=look.furious,
            momentum=self._momentum if look.charging else 0,
            hastened=self._haste if side == ATTACKER else 0,
        )
        stance = self._stances[side, look] = Stance(
            fighter,
            current(fighter, self.book, position.carrying),
            None if look.broken[0] else weapons[side],
            bonuses(fighter, self.book, moment),
            position.carrying,
        )
        return stance

    def _attack_weapon(self) -> Gear:
        (attacker, defender), weapon = self.fighters, self.weapons[ATTACKER]
        for fighter in self.fighters:
            if not fighter.is_alive:
                raise Refusal(f"{fighter.name} has no VIT left and cannot fight.")
            if fighter.under("sealed"):
                raise Refusal(f"{fighter.name} is sealed in glass, and can neither attack nor be attacked.")
        if attacker.under("sleep"):
            raise Refusal(f"{attacker.name} is asleep and cannot attack.")
        if weapon is None:
            raise Refusal(f"{attacker.name} has no weapon or spell equipped, and so cannot attack.")
        reach = reach_of(weapon, self.stances[ATTACKER].numbers.stats)
        if not reach:
            raise Refusal(f"{weapon.name} deals no damage. Equip a weapon or an attack spell.")
        if self.situation.mode != "area" and (reason := why_cannot_use(attacker, weapon)):
            raise Refusal(reason)
        if self.situation.mode == "engagement" and self.situation.distance not in reach:
            span = f"{reach[0]} to {reach[-1]} tiles" if len(reach) > 1 else counted(reach[0], "tile")
            away = counted(self.situation.distance, "tile")
            raise Refusal(
                f"Out of range: {weapon.name} strikes at {span}, and {defender.name} is {away} away."
            )
        return weapon

    def _why_no_counter(self) -> str | None:
        """Worded to follow "No counter:"."""
        attack, weapon, distance = self.weapons[ATTACKER], self.weapons[DEFENDER], self.situation.distance
        defender, stance = self.fighters[DEFENDER], self.stances[DEFENDER]
        if attack and (self.lone or attack.never_countered):
            return f"this strike of {attack.name} cannot be answered."
        if weapon is None:
            return f"{defender.name} holds no weapon."
        if defender.under("sleep"):
            return f"{defender.name} is asleep."
        reach = reach_of(weapon, stance.numbers.stats)
        if not reach or is_lone(weapon, self.situation):
            return f"{weapon.name} cannot be used for one."
        point_blank = weapon.mastery is Mastery.BOWS and not weapon.never_countered and distance == 1
        if distance not in reach and not (point_blank and stance.has("Close Encounter")):
            return f"{weapon.name} does not strike at {counted(distance, 'tile')}."
        return why_cannot_use(defender, weapon)

    def _attack_speed(self) -> Total:
        stance = self.stances[ATTACKER]
        return stance.numbers.attack_speed.plus(
            ("Momentum", self._momentum), ("Hastened Spell", HASTENED_SPEED if hastens(stance) else 0)
        )

    def _doubles(self, side: int) -> bool:
        weapon, lead = self.weapons[side], self.speeds[side].value - self.speeds[1 - side].value
        able = weapon is not None and not weapon.never_doubles and self.start[side].may_strike
        return able and lead >= self.book.house.doubling_gap

    def _order(self) -> list[Turn]:
        attack = [Turn(ATTACKER, 1)]
        if self.lone:
            return attack
        counter = [] if self.no_counter else [Turn(DEFENDER, 2)]
        follow_up = [Turn(side, 3) for side in SIDES if self._doubles(side)][:1]
        if follow_up == [Turn(ATTACKER, 3)] and self.stances[ATTACKER].has("Hurricane"):
            attack, follow_up = attack + follow_up, []
        desperate = [
            stance.has("Final Gambit") and side.vit * 4 < side.max_vit
            for stance, side in zip(self.stances, self.start, strict=True)
        ]
        order = counter + attack if desperate == [False, True] else attack + counter
        turns = []
        for turn in order + follow_up:
            turns.append(turn)
            if self.stances[turn.side].has("Alacrity"):
                turns.append(turn._replace(extra=True))
        return turns
