"""Spells that heal, cure and strengthen."""

from akkad.rules.battle.casting import casting
from akkad.rules.battle.facts.effects import Freed
from akkad.rules.battle.rewards import grant
from akkad.rules.battle.state import Unit
from akkad.rules.battle.turn import Deed, Turn
from akkad.rules.catalogue import Modified
from akkad.rules.combat import support
from akkad.rules.combat.fighter import max_vit
from akkad.rules.combat.healing import GRADUAL, GRADUAL_TURNS, heal
from akkad.rules.combat.status import Status
from akkad.rules.combat.telling import facts_of_healing
from akkad.rules.dice import BlankDice
from akkad.rules.refusal import Refusal
from akkad.rules.terms import Stat
from akkad.rules.wording import listed

BATTLE_CANT, PHASE = support.ON_THE_CASTER["Battle Cant"], support.ON_THE_CASTER["Phase"]


def _allies_in_range(turn: Turn) -> list[Unit]:
    return turn.in_range(turn.seen.allies(turn.unit), turn.distances)


def _blessed(turn: Turn, allies: list[Unit], everyone: bool, none: str) -> tuple[list[Unit], str]:
    """All of the allies or the one picked, and the phrase for the cast."""
    name = turn.gear.name
    if everyone and not allies:
        raise Refusal(none)
    if everyone:
        return allies, f"casts {name}"
    ally = turn.pick_unit(f"Cast {name} on whom?", allies, none)
    return [ally], f"casts {name} on {ally.name}"


def healing(turn: Turn, everyone: bool = False) -> Deed:
    scene, book, gradual = turn.scene, turn.book, turn.gear.original == GRADUAL
    needy = [
        ally for ally in _allies_in_range(turn) if gradual or ally.fighter.vit < max_vit(ally.fighter, book)
    ]
    allies, phrase = _blessed(turn, needy, everyone, f"No {'' if gradual else 'wounded '}ally is in range.")
    caster, fighters = turn.unit, [ally.fighter for ally in allies]

    def perform() -> None:
        done = heal(caster.fighter, fighters, book, scene.dice_for(turn.id, "heal"), bool(caster.passenger))
        for fighter in (done.caster, *done.targets):
            scene.update(fighter)
        for fact in facts_of_healing(done, scene.who):
            scene.record(fact)
        grant(scene, turn.id, done.earned)

    if not scene.rehearsal:
        return Deed(phrase, perform)
    expected = heal(caster.fighter, fighters, book, BlankDice())
    notes = [f"{ally.name} regains {vit} VIT." for ally, vit in zip(allies, expected.restored, strict=True)]
    if gradual:
        names = listed(ally.name for ally in allies)
        notes = [f"{names} will regain {expected.power.value} VIT a turn for {GRADUAL_TURNS} turns."]
    return Deed(phrase, perform, notes=tuple(notes))


def restore(turn: Turn) -> Deed:
    ailing = [ally for ally in _allies_in_range(turn) if support.ailments(ally.fighter)]
    [ally], phrase = _blessed(turn, ailing, False, "No adjacent ally is under a harmful effect.")
    cured = tuple(status.name for status in support.ailments(ally.fighter))

    def effect() -> None:
        turn.scene.update(support.cured(ally.fighter))
        turn.scene.record(Freed(turn.scene.who(ally), "restored", cured))

    return Deed(phrase, casting(turn, effect), notes=(f"{ally.name} is rid of {listed(cured)}.",))


def _bestow(turn: Turn, phrase: str, allies: list[Unit], status: Status, *arithmetic: str) -> Deed:
    def effect() -> None:
        for ally in allies:
            turn.scene.afflict(ally.id, status, *arithmetic, by=[turn.unit] if arithmetic else [])

    return Deed(phrase, casting(turn, effect), notes=(f"{listed(ally.name for ally in allies)}: {status}.",))


def shielding(turn: Turn, number: Modified, over: int, everyone: bool = False) -> Deed:
    blessing = support.shield(turn.gear, turn.stat(Stat.SRT), number, over)
    allies, phrase = _blessed(turn, _allies_in_range(turn), everyone, "No ally is in range.")
    return _bestow(turn, phrase, allies, blessing.status, *blessing.arithmetic)


def battle_cant(turn: Turn) -> Deed:
    return _bestow(turn, f"casts {turn.gear.name}", [turn.unit, *_allies_in_range(turn)], BATTLE_CANT)


def phase(turn: Turn) -> Deed:
    return _bestow(turn, f"casts {turn.gear.name}", [turn.unit], PHASE)
