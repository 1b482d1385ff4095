"""What every support spell shares: paying for the cast, and its XP."""

from collections.abc import Callable

from akkad.rules.battle.rewards import earn
from akkad.rules.battle.turn import Turn
from akkad.rules.combat.experience import casting_xp
from akkad.rules.combat.fighter import spend_use


def casting(turn: Turn, effect: Callable[[], bool | None]) -> Callable[[], None]:
    """The whole cast around an effect, which gives False if it was resisted and so earns no weapon XP."""
    spell, piece_id, scene = turn.gear, turn.action.piece, turn.scene

    def perform() -> None:
        scene.update(spend_use(turn.unit.fighter, turn.book, piece_id))
        xp = casting_xp(spell, turn.unit.fighter.character.level)
        worked = effect() is not False
        earn(scene, turn.id, xp, spell.mastery if worked else None)

    return perform
