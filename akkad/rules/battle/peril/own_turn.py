"""The fights of a unit's own turn, and the board that it leaves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from akkad.rules.battle.acting import carry_out, prepare, start_turn, with_command
from akkad.rules.battle.harm import captor_of
from akkad.rules.battle.orders import Action, Command
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.state import Battle
from akkad.rules.battle.surroundings import engage
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.fighter import spend_use
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook


@dataclass(frozen=True)
class OwnTurn:
    battle: Battle  # once all that needs no dice is done
    fights: tuple[Engagement, ...]  # in which it attacks, or takes a captor's parting hit
    unrolled: str = ""  # a spell whose effect is left undone


def own_turn(battle: Battle, book: Rulebook, unit_id: str, actions: Sequence[Action]) -> OwnTurn:
    scene, unrolled = Scene(battle, book), ""
    turn, fights = start_turn(scene, unit_id, actions), list[Engagement]()
    for action in with_command(actions):
        deed = prepare(turn, action)
        before, unit, own = scene.battle, turn.unit, deed.fights()
        captor = captor_of(scene, unit) if unit.fighter.statuses else None
        carry_out(turn, action.command, deed)
        if captor and turn.unit.tile != unit.tile and action.command is not Command.ASSIST:
            with suppress(Refusal):  # one who sleeps, or is sealed, lets go
                fights.append(engage(before, book, captor, unit, "parting"))
        fights += own
        if deed.chancy and action.piece and turn.gear.use != "attack" and action.command is not Command.CLUB:
            unrolled = "" if own else turn.gear.name
            scene.update(spend_use(turn.unit.fighter, book, action.piece))
    return OwnTurn(scene.battle, tuple(fights), unrolled)
