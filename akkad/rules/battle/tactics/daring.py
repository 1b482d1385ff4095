"""Fighting with care: each deed is set against the chance of falling for it, and the ground that it loses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.regions import at_distance, spot
from akkad.rules.battle.state import Unit
from akkad.rules.battle.tactics.blows import NO_BLOW, Blow, blow_in, sketch
from akkad.rules.battle.tactics.caution import Heading, by_worth
from akkad.rules.battle.tactics.conduct import bound
from akkad.rules.battle.tactics.danger import OPEN_GROUND
from akkad.rules.battle.tactics.leaps import leaps
from akkad.rules.battle.tactics.prospect import Idea, Prospect
from akkad.rules.battle.tactics.routes import weapons
from akkad.rules.battle.tactics.strikes import KILL_WORTH, appeal, engaging, foes_near, sorceries
from akkad.rules.battle.tactics.supplies import supplies
from akkad.rules.battle.tactics.support import support
from akkad.rules.battle.targeting import wielding
from akkad.rules.battle.tiles import Tile
from akkad.rules.catalogue import Terrain
from akkad.rules.combat.engagement import ATTACKER, DEFENDER, reach_of
from akkad.rules.combat.fighter import current

MOST_WEIGHED = 3  # attacks, by the real numbers of the fight. The rest are judged from their sketches


class Sally(NamedTuple):
    worth: float
    armed: Unit
    piece: str
    foe: Unit
    tile: Tile
    blow: Blow
    dealt: float
    counter: Blow


def daring(heading: Heading, errands: Iterable[Idea] = ()) -> list[Idea]:
    """All that it could do, best first."""
    turn = heading.turn
    deeds = (*errands, *sorceries(turn), *support(turn), *supplies(turn), *leaps(turn, bound))
    ideas = by_worth([*map(heading.weighed, deeds), *heading.steps()])
    return by_worth([*_attacks(heading, ideas[0].worth), *ideas])


def _attacks(heading: Heading, to_beat: float) -> list[Idea]:
    """The best, if it beats the unit's other ideas, and those from the same tile for its fallback."""
    sallies = sorted(_sketched(heading), key=lambda sally: -sally.worth)
    best = None
    for sally in sallies[:MOST_WEIGHED]:
        if sally.worth <= (best.worth if best else to_beat):
            break
        fight = engaging(heading.turn, sally.armed, sally.foe, sally.tile)
        blow, counter = blow_in(fight, ATTACKER), blow_in(fight, DEFENDER)
        if not sally.foe.masked and (blow, counter) != (sally.blow, sally.counter):
            sally = _weighed(heading, *sally[1:5], blow, counter)
        if not best or sally.worth > best.worth:
            best = sally
    if not best:
        return []
    others = (each for each in sallies if each.tile == best.tile and each.foe is not best.foe)
    return [_idea(best), *(_idea(each) for each in others if each.worth <= best.worth)]


def _idea(sally: Sally) -> Idea:
    attack = Action(Command.ATTACK, sally.piece, (sally.foe.id,))
    return Idea(sally.worth, sally.tile, attack, dealt=sally.dealt, taken=sally.counter.mean, blow=sally.blow)


def _cover(turn: Prospect, unit: Unit, tile: Tile) -> Terrain:
    return OPEN_GROUND if unit.fighter.flags.flier else turn.battle.ground.at(tile)


def _sketched(heading: Heading) -> Iterator[Sally]:
    """For each weapon and foe, from the safest tile that draws a counter and the safest that does not."""
    turn, book = heading.turn, heading.turn.book
    for piece, distances in {} if turn.unit.fighter.under("sealed") else weapons(turn).items():
        foes = foes_near(turn, distances)
        armed = wielding(turn.unit, book, piece) if foes else turn.unit
        for foe in foes:
            blow = sketch(armed.fighter, turn.arms[piece], foe.fighter, book).under(
                _cover(turn, foe, foe.tile)
            )
            if not blow.mean:
                continue
            numbers, claws = current(foe.fighter, book), foe.fighter.flags.natural_weapon
            weapon, area = numbers.loadout.weapon or (claws and claws.gear), turn.near(foe.tile, distances)
            countered = area & at_distance(spot(foe.tile), reach_of(weapon, numbers.stats)) if weapon else 0
            if area != countered:
                yield _weighed(heading, armed, piece, foe, turn.best_tile(area ^ countered), blow, NO_BLOW)
            if weapon and countered:
                tile = turn.best_tile(countered)
                counter = sketch(foe.fighter, weapon, armed.fighter, book, foe.masked)
                yield _weighed(
                    heading, armed, piece, foe, tile, blow, counter.under(_cover(turn, armed, tile))
                )


def _weighed(
    heading: Heading, armed: Unit, piece: str, foe: Unit, tile: Tile, blow: Blow, counter: Blow
) -> Sally:
    """It counts only what it adds to the earlier orders, so that the side gangs up and wastes no blow."""
    turn, council = heading.turn, heading.turn.council
    before = council.spread(foe)
    after = blow.after(before)
    stood, stands = sum(before.values()), sum(after.values())
    dealt = sum([vit * share for vit, share in before.items()]) - sum(
        [v * share for v, share in after.items()]
    )
    if counter.hit:
        answers = sum(
            [share * (1 if vit > blow.damage else 1 - blow.hit / 100) for vit, share in before.items()]
        )
        drawn = counter._replace(hit=round(counter.hit * answers))
    else:
        drawn = NO_BLOW
    threats = [
        each._replace(chance=stands, mean=each.mean * stands / each.chance) if each.foe == foe.id else each
        for each in turn.danger.patch_at(tile).threats
    ]
    if council.purpose.marks == {foe.id} and council.purpose.decisive:
        threats = [
            each if each.foe == foe.id else each._replace(chance=each.chance * stands) for each in threats
        ]
    worth = (stood + dealt + (stood - stands) * KILL_WORTH) * appeal(turn, foe)
    worth += heading.gain(tile) - heading.peril(threats, drawn)
    return Sally(worth, armed, piece, foe, tile, blow, dealt, counter)
