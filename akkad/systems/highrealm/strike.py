"""One attack: the hit die, its bands and the damage. The sheet's roller and the tracker both use it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from akkad.rules.creation.findings import Budget
from akkad.rules.dice import Dice
from akkad.rules.refusal import Refusal
from akkad.rules.totals import Part, Total, total
from akkad.systems.entries import Entered, Term, asked, number, signed
from akkad.systems.highrealm import derived
from akkad.systems.highrealm.character import Asset, Character, Stat
from akkad.systems.highrealm.derived import BASE_ATTACK, DAMAGE_DIE, LUCK_PER_FACE, mixed_defense
from akkad.systems.rolling import Chance, Odds, added, bands, decimal, possible, shares, worked

CRITICAL, HIT, BLOCKED, MISS, FUMBLE = "Critical hit", "Hit", "Blocked", "Miss", "Critical miss"
HIT_DIE = 20
PER_POINT = 5
MULTIPLIERS = {CRITICAL: 3, HIT: 1}


class Guard(Term):
    ALERT = "Alert"
    CAUTIOUS = "Cautious"
    UNGUARDED = "Unguarded"


class Senses(Term):
    AWAKE = "Awake"
    DAZED = "Dazed"
    UNCONSCIOUS = "Unconscious"


class Attention(Term):
    NOBODY = "Nobody"
    ATTACKER = "This attacker"
    ANOTHER = "Another attacker"


class Force(Term):
    PHYSICAL = "Physical"
    MAGICAL = "Magical"
    MIXED_STR = "Mixed, by Strength"
    MIXED_MP = "Mixed, by Magical Power"


OPENINGS = {Guard.ALERT: 0, Guard.CAUTIOUS: 15, Guard.UNGUARDED: 30}
OPENINGS_UNAWARE = {Guard.ALERT: 20, Guard.CAUTIOUS: 45, Guard.UNGUARDED: 90}


@dataclass(frozen=True, kw_only=True)
class Attacker(Entered):
    accuracy: Annotated[int, number("Attacker's Accuracy")]
    strength: Annotated[int, signed("Attacker's Strength", "With any physical attack bonuses.")] = 0
    magical_power: Annotated[int, signed("Attacker's Magical Power", "With any magical attack bonuses.")] = 0
    luck: Annotated[int, number("Attacker's Luck")] = 0
    chance: Annotated[int, number("Weapon's chance")] = 0


@dataclass(frozen=True, kw_only=True)
class Stance(Entered):
    guard: Annotated[Guard, asked("Target's guard")] = Guard.ALERT
    senses: Annotated[Senses, asked("Target's senses")] = Senses.AWAKE


@dataclass(frozen=True, kw_only=True)
class Defender(Entered):
    dodge: Annotated[int, number("Target's Dodge")]
    defense: Annotated[int, signed("Target's Defense", "With any bonuses.")] = 0
    magical_defense: Annotated[int, signed("Target's Magical Defense", "With any bonuses.")] = 0


@dataclass(frozen=True, kw_only=True)
class Blow(Entered):
    """What belongs to this attack alone."""

    force: Annotated[Force, asked("Kind of attack")] = Force.PHYSICAL
    accuracy_bonus: Annotated[int, signed("Extra Accuracy", "From an ability.")] = 0
    attack_bonus: Annotated[int, signed("Extra attack", "From an ability.")] = 0
    unaware: Annotated[bool, asked("The target is unaware of this attacker")] = False
    surrounders: Annotated[
        int, number("Attackers around the target", "Adjacent ones that it knows of. 0 from afar.", highest=8)
    ] = 0
    attention: Annotated[Attention, asked("The surrounded target focuses on")] = Attention.NOBODY
    twenty_negated: Annotated[bool, asked("An ability negates the sure hit on a 20")] = False


@dataclass(frozen=True, kw_only=True)
class Effort(Entered):
    stamina: Annotated[int, number("Stamina cost", "The book sets none: ask the GM.")] = 10
    essence: Annotated[int, number("Essence cost")] = 0


def pay(meter: Budget, cost: int, noun: str) -> int:
    """How much of the pool is gone once this is paid."""
    if cost > meter.left:
        raise Refusal(f"That takes {cost} {noun}, with {meter.left} left. Do less, or recover first.")
    return meter.spent + cost


def as_attacker(character: Character) -> Attacker:
    luck = character.stats[Stat.LCK]
    return Attacker(
        accuracy=character.stats[Stat.SKL],
        strength=derived.attack(character).value - BASE_ATTACK,
        magical_power=derived.magical_attack(character).value - BASE_ATTACK,
        luck=luck,
        chance=derived.damage_die(character).value - DAMAGE_DIE - luck,
    )


def as_defender(character: Character) -> Defender:
    return Defender(
        dodge=character.stats[Stat.MBL],
        defense=derived.defense(character).value,
        magical_defense=derived.magical_defense(character).value,
    )


def _surrounding(blow: Blow) -> Part:
    if blow.unaware and blow.attention is Attention.ATTACKER:
        raise Refusal("A target cannot focus on an attacker that it is unaware of. Change one of the two.")
    others = blow.surrounders - 1
    if others < 1 or blow.attention is Attention.ATTACKER:
        return Part("Surrounded", 0)
    # One attacker's 10 × others, shared among those others, always comes to 10 each.
    shared = 10 if blow.attention is Attention.ANOTHER else 0
    return Part(
        f"Surrounded by {blow.surrounders}{', focus elsewhere' if shared else ''}", 10 * others + shared
    )


def _itemised(stat: Stat, score: int, assets: tuple[Asset, ...], bonus: Callable[[Asset], int]) -> list[Part]:
    """A score that includes its bonuses, split into the stat and each of them."""
    bonuses = [Part(asset.name, bonus(asset)) for asset in assets if asset.active and bonus(asset)]
    return [Part(stat.value, score - sum(part.amount for part in bonuses)), *bonuses]


class Landed(NamedTuple):
    result: str
    damage: int
    telling: tuple[str, ...]


@dataclass(frozen=True)
class Strike:
    attacker: Attacker
    defender: Defender
    stance: Stance
    blow: Blow
    arms: tuple[Asset, ...] = ()  # where the attacker's bonuses come from, if that is known
    armour: tuple[Asset, ...] = ()  # and the defender's

    @property
    def hit_chance(self) -> Total:
        """The book's percentage, which is not the true chance: 50 hits on 11 faces of 20."""
        accuracy, guard = self.attacker.accuracy, self.stance.guard
        extra = self.blow.accuracy_bonus
        dodge = self.defender.dodge if self.stance.senses is Senses.AWAKE else 0
        opening = Part(guard.value, OPENINGS[guard])
        if self.blow.unaware:
            opening = Part(f"{guard} and unaware", OPENINGS_UNAWARE[guard])
        return total(
            Part("Base", 50),
            Part(f"Accuracy ({accuracy} × {PER_POINT})", accuracy * PER_POINT),
            Part(f"Extra Accuracy ({extra} × {PER_POINT})", extra * PER_POINT),
            Part(f"Dodge ({dodge} × {PER_POINT})", -dodge * PER_POINT),
            opening,
            _surrounding(self.blow),
        )

    @property
    def faces(self) -> dict[int, str]:
        chance, lucky = self.hit_chance.value, self.attacker.luck // LUCK_PER_FACE
        criticals = 1 + max(0, chance - 100) // PER_POINT + lucky
        fumbles = max(1, 1 + max(0, 50 - chance) // PER_POINT - lucky)

        def result(face: int) -> str:
            if face > 1 and chance + face * PER_POINT >= 100:
                return CRITICAL if face > HIT_DIE - criticals else HIT
            if face == HIT_DIE:
                return MISS if self.blow.twenty_negated else HIT
            return FUMBLE if face <= fumbles else MISS

        return {face: result(face) for face in range(1, HIT_DIE + 1)}

    @property
    def attack(self) -> Total:
        power = _itemised(Stat.MP, self.attacker.magical_power, self.arms, lambda asset: asset.magical_attack)
        if self.blow.force in (Force.PHYSICAL, Force.MIXED_STR):
            power = _itemised(Stat.STR, self.attacker.strength, self.arms, lambda asset: asset.attack)
        return total(*power, Part("Base", BASE_ATTACK), Part("Extra", self.blow.attack_bonus))

    @property
    def defense(self) -> Total:
        if self.blow.force is Force.PHYSICAL:
            return added(
                *_itemised(Stat.DEF, self.defender.defense, self.armour, lambda asset: asset.defense)
            )
        if self.blow.force is Force.MAGICAL:
            score = self.defender.magical_defense
            return added(*_itemised(Stat.MDEF, score, self.armour, lambda asset: asset.magical_defense))
        return mixed_defense(self.defender.defense, self.defender.magical_defense)

    @property
    def sides(self) -> int:
        return DAMAGE_DIE + self.attacker.luck + self.attacker.chance

    def odds(self) -> Odds:
        faces, margin = self.faces, self.attack.value - self.defense.value
        damages = [max(0, margin + die) for die in range(1, self.sides + 1)]
        blocked = Fraction(damages.count(0), self.sides)
        share = dict.fromkeys((CRITICAL, HIT, MISS, FUMBLE), Fraction(0)) | dict(shares(faces.values()))
        lands = Chance(HIT, share[CRITICAL] + share[HIT])
        mean = Fraction(sum(damages), self.sides) * sum(share[kind] * by for kind, by in MULTIPLIERS.items())
        chances = possible(
            *(Chance(kind, share[kind] * (1 - blocked)) for kind in MULTIPLIERS),
            Chance(BLOCKED, lands.share * blocked),
            Chance(MISS, share[MISS]),
            Chance(FUMBLE, share[FUMBLE]),
        )
        notes = (
            f"The book's hit chance is {self.hit_chance.value}%; the true chance to land is {lands.percent}.",
            f"On the d{HIT_DIE}, {bands(faces)}.",
            f"With a d{self.sides}, a hit deals {damages[0]} to {damages[-1]}, and a critical triples it.",
            f"Counting misses, the attack deals {decimal(mean)} on average.",
        )
        return Odds(
            chances, notes, {"Hit chance": self.hit_chance, "Attack": self.attack, "Defense": self.defense}
        )

    def roll(self, dice: Dice, purpose: str) -> Landed:
        chance, faces = self.hit_chance, self.faces
        face = dice.roll(HIT_DIE, f"{purpose}/hit")
        result, reached = faces[face], chance.value + face * PER_POINT
        sure = f" (a {face} always {'misses' if face == 1 else 'hits'})"
        because = sure if (result in MULTIPLIERS) != (reached >= 100) else ""
        telling = [
            f"Hit chance: {worked(chance)}%.",
            f"The d{HIT_DIE} shows {face}, for {reached}% of the 100% needed: {result.lower()}{because}.",
        ]
        if result not in MULTIPLIERS:
            if result == FUMBLE:
                telling[-1] += " The GM says what else goes wrong."
            return Landed(result, 0, tuple(telling))
        die = Part(f"d{self.sides} roll", dice.roll(self.sides, f"{purpose}/damage"))
        dealt = self.attack.plus(die, *(Part(label, -amount) for label, amount in self.defense.parts))
        if dealt.value <= 0:
            return Landed(BLOCKED, 0, (*telling, f"Damage: {worked(dealt)}, so it is blocked."))
        damage = dealt.value * MULTIPLIERS[result]
        tripled = f", × {MULTIPLIERS[result]} = {damage}" if result == CRITICAL else ""
        return Landed(result, damage, (*telling, f"Damage: {worked(dealt)}{tripled}."))
