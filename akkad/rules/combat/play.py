"""An engagement fought with dice."""

from dataclasses import dataclass

from akkad.rules.combat.engagement import ATTACKER, DEFENDER, SIDES, Engagement, State, Turn
from akkad.rules.combat.experience import engagement_xp, weapon_xp_for
from akkad.rules.combat.fighter import Fighter, equipped_piece
from akkad.rules.combat.luck import Roll, RolledLuck
from akkad.rules.combat.odds import Odds
from akkad.rules.combat.status import Status
from akkad.rules.combat.strike import Blow
from akkad.rules.combat.turns import open_with_feint, take_turn
from akkad.rules.dice import Dice
from akkad.rules.equipment import wear
from akkad.rules.frozen import replace
from akkad.rules.results import Result
from akkad.rules.totals import Total, total


@dataclass(frozen=True)
class Strike:
    turn: Turn  # `turn.side` is the striker
    odds: Odds  # `odds.weapon`, `odds.physical`
    rolls: tuple[Roll, ...]
    blow: Blow  # `hit`, `crit`, `damage`, `dealt`, `drained`, `returned`, `inflicted`
    before: State
    after: State
    weapon_xp: int


@dataclass(frozen=True)
class Aftermath:
    """One side's."""

    fighter: Fighter  # with VIT, statuses and wear as the fight left them; XP is for `reward` to add
    xp: Total
    earned: Result  # XP and weapon XP
    wear: dict[str, int]  # condition lost, by piece id
    taken: int  # VIT lost to the foe
    afflicted: Status | None


@dataclass(frozen=True)
class Outcome:
    engagement: Engagement
    feint: Roll | None
    strikes: tuple[Strike, ...]
    attacker: Aftermath
    defender: Aftermath

    @property
    def sides(self) -> tuple[Aftermath, Aftermath]:
        return self.attacker, self.defender


def fight(engagement: Engagement, dice: Dice) -> Outcome:
    book = engagement.book
    opening = RolledLuck(dice, "opening")
    state = open_with_feint(engagement, opening)
    strikes: list[Strike] = []
    for turn in engagement.turns:
        if not engagement.can_strike(state, turn.side):
            continue
        before, odds = state, engagement.odds(state, turn.side)
        luck = RolledLuck(dice, str(turn), book.house.two_dice_hit)
        state, blow = take_turn(engagement, before, turn, odds, luck)
        if blow is None:
            # Alacrity failed. Its roll belongs to the strike that it would have followed.
            strikes[-1] = replace(strikes[-1], rolls=(*strikes[-1].rolls, *luck.rolls))
            continue
        striker, situation = engagement.acting[turn.side], engagement.situation
        carrying = (situation.attacker, situation.defender)[turn.side].carrying
        learns = striker.flags.earns_xp and odds.weapon.mastery and situation.mode != "area"
        learned = weapon_xp_for(striker, book, luck, carrying) if blow.hit and learns else 0
        strikes.append(Strike(turn, odds, tuple(luck.rolls), blow, before, state, learned))
    sides = [_aftermath(engagement, state, strikes, side) for side in SIDES]
    return Outcome(
        engagement, next(iter(opening.rolls), None), tuple(strikes), sides[ATTACKER], sides[DEFENDER]
    )


def without_rewards(outcome: Outcome) -> Outcome:
    """For sparring, and for harm done to an ally."""
    attacker, defender = (replace(side, xp=total(), earned=Result()) for side in outcome.sides)
    return replace(outcome, attacker=attacker, defender=defender)


def as_it_counts(outcome: Outcome, hostile: bool) -> Outcome:
    """Allies earn nothing from each other, and an area's caster is paid once, for the whole cast."""
    if not hostile:
        return without_rewards(outcome)
    if outcome.engagement.situation.mode == "area":
        return replace(outcome, attacker=without_rewards(outcome).attacker)
    return outcome


def _aftermath(engagement: Engagement, state: State, strikes: list[Strike], side: int) -> Aftermath:
    fighter, foe, me = engagement.fighters[side], engagement.fighters[1 - side], state[side]
    character, worn_by = fighter.character, _wear(engagement, strikes, side)
    for piece_id, amount in worn_by.items():
        character = wear(character, engagement.book, piece_id, amount)
    fighter = replace(fighter, character=character, vit=me.vit)
    if me.lost:
        fighter = fighter.without("sleep")
    if status := engagement.affliction(state, side) if me.vit else None:
        fighter = fighter.with_status(status)
    xp = engagement_xp(me, state[1 - side], foe.flags.exp_rate) if fighter.flags.earns_xp else total()
    weapon = engagement.weapons[side]
    learned = sum(strike.weapon_xp for strike in strikes if strike.turn.side == side)
    weapon_xp = {weapon.mastery: learned} if learned and weapon and weapon.mastery else {}
    return Aftermath(fighter, xp, Result(xp.value, weapon_xp), worn_by, me.lost, status)


def _wear(engagement: Engagement, strikes: list[Strike], side: int) -> dict[str, int]:
    held, character = engagement.loadouts[side], engagement.fighters[side].character
    taken = len([each for each in strikes if each.turn.side != side and each.blow.hit and each.odds.physical])
    used = [(gear, taken) for gear in held.worn]
    if held.weapon and not held.weapon.life_cost and engagement.situation.mode != "area":
        used.insert(0, (held.weapon, len([each for each in strikes if each.turn.side == side])))
    return {
        piece.id: min(piece.condition, uses)
        for gear, uses in used
        if uses and (piece := equipped_piece(character, gear))
    }
