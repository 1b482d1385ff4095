"""Fighting with care: each deed is set against the chance of falling for it, and the ground that it loses."""

from collections.abc import Iterable
from functools import partial

from akkad.rules.battle.tactics.blows import NO_BLOW
from akkad.rules.battle.tactics.caution import Heading, by_worth
from akkad.rules.battle.tactics.conduct import bound
from akkad.rules.battle.tactics.danger import Threat
from akkad.rules.battle.tactics.leaps import leaps
from akkad.rules.battle.tactics.prospect import Idea
from akkad.rules.battle.tactics.sallies import Sally, weighed
from akkad.rules.battle.tactics.strikes import KILL_WORTH, appeal, sallies, sorceries
from akkad.rules.battle.tactics.supplies import supplies
from akkad.rules.battle.tactics.support import support


def daring(heading: Heading, errands: Iterable[Idea] = ()) -> list[Idea]:
    """All that it could do, best first."""
    turn = heading.turn
    deeds = (*errands, *sorceries(turn), *support(turn), *supplies(turn), *leaps(turn, bound))
    ideas = by_worth([*map(heading.weighed, deeds), *heading.steps()])
    harmful = [sally for sally in sallies(turn) if sally.blow.mean]
    return by_worth([*ideas, *weighed(turn, harmful, partial(_weigh, heading), ideas[0].worth)])


def _weigh(heading: Heading, sally: Sally) -> tuple[float, float]:
    """It counts only what it adds to the earlier orders, so that the side gangs up and wastes no blow."""
    _, _, foe, tile, blow, counter = sally
    turn, purpose = heading.turn, heading.turn.council.purpose
    stood = stands = dealt = answers = 0.0
    before = turn.council.spread(foe)
    for vit, share in before.items():
        stood, dealt = stood + share, dealt + vit * share
        answers += share if vit > blow.damage else share * (1 - blow.hit / 100)
    for vit, share in blow.after(before).items():
        stands, dealt = stands + share, dealt - vit * share
    drawn = counter._replace(hit=round(counter.hit * answers)) if counter.hit else NO_BLOW
    ends_it = purpose.decisive and purpose.marks == {foe.id}
    threats = [
        _lessened(threat, stands / stood if threat.foe == foe.id else stands if ends_it else 1)
        for threat in turn.danger.patch_at(tile).threats
    ]
    worth = (stood + dealt + (stood - stands) * KILL_WORTH) * appeal(turn, foe)
    return worth + heading.gain(tile) - heading.peril(threats, drawn), dealt


def _lessened(threat: Threat, share: float) -> Threat:
    return (
        threat if share == 1 else Threat(threat.foe, threat.blow, threat.chance * share, threat.mean * share)
    )
