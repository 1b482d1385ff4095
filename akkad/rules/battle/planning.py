"""Putting an order together. Nothing here rolls, or shows what the unit's side cannot see."""

from collections.abc import Iterator
from dataclasses import dataclass

from akkad.rules.battle.acting import (
    AFTER_COMMAND,
    TRAIT_FOR,
    WITH_PIECE,
    carry_out,
    prepare,
    rehearse,
    start_turn,
    with_command,
)
from akkad.rules.battle.moving import reach_now
from akkad.rules.battle.orders import Action, Command, Order, Question
from akkad.rules.battle.regions import tiles_of
from akkad.rules.battle.scenario.deeds import listeners, tiles_to
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import as_seen_by
from akkad.rules.battle.spells import command_for
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.supposing import supposing, terms
from akkad.rules.battle.tiles import Tile
from akkad.rules.battle.turn import Turn, Unanswered
from akkad.rules.combat.engagement import Engagement
from akkad.rules.combat.forecast import Forecast, forecast
from akkad.rules.equipment import carried
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed

FAILING_THAT = " Failing that, "
_RANKS = {command: (command.is_free, number) for number, command in enumerate(Command)}
LABELS = {
    Command.UNEQUIP: "Put away",
    Command.SET_DOWN: "Set down",
    Command.TAG_IN: "Tag-In",
    Command.DRAW_BACK: "Draw Back",
    Command.PICK_LOCK: "Pick a lock",
    Command.ITEM: "Use",
    Command.ASSIST: "Cast",
    Command.ATTACK: "Attack with",
    Command.GAMBLE: "Gamble with",
    Command.CLUB: "Club with",
}


@dataclass(frozen=True)
class Option:
    label: str
    action: Action  # with nothing picked yet
    reason: str | None = None  # why it is not possible
    question: Question | None = None  # the first that it asks


@dataclass(frozen=True)
class Bout:
    target: Unit
    engagement: Engagement | None  # both are None if the target's stats are hidden
    forecast: Forecast | None


@dataclass(frozen=True)
class Preview:
    sentence: str
    tile: Tile  # where the unit ends its turn
    bouts: tuple[Bout, ...]
    notes: tuple[str, ...]

    @property
    def death(self) -> float:
        """The probability that the unit falls to the counter."""
        return max((bout.forecast.attacker.death for bout in self.bouts if bout.forecast), default=0.0)

    @property
    def warning(self) -> str | None:
        if self.death:
            return f"This can be fatal: a {max(1, round(self.death * 100))}% chance of falling."
        unknown = [bout.target.name for bout in self.bouts if bout.forecast is None]
        return f"The stats of {listed(unknown)} are hidden, so the risk is unknown." if unknown else None


def stage(battle: Battle, book: Rulebook, unit_id: str) -> Scene:
    """A rehearsal with only what the unit's side sees now, so that trying a move scouts nothing."""
    return Scene(as_seen_by(battle, battle.unit(unit_id).side), book)


def _stage_for(battle: Battle, book: Rulebook, order: Order) -> Scene:
    return stage(supposing(battle, order.assumes), book, order.unit)


def _so_far(battle: Battle, book: Rulebook, order: Order) -> Turn:
    return rehearse(_stage_for(battle, book, order), order.unit, order.actions)


def destinations(battle: Battle, book: Rulebook, order: Order) -> dict[Tile, int]:
    """Where the unit can move after the order's actions so far, with the cost. Its own tile costs 0."""
    ways = reach_now(_so_far(battle, book, order))
    return {tile: cost for cost, area in enumerate(ways.walk.spent) for tile in tiles_of(area & ways.ends)}


def route(battle: Battle, book: Rulebook, order: Order) -> tuple[Tile, ...]:
    """The tiles that the order's moves cross, from where the unit stands."""
    return tuple(_so_far(battle, book, order).trail)


def _candidates(turn: Turn) -> Iterator[tuple[Action, str]]:
    unit = turn.unit
    character, claws = unit.fighter.character, unit.fighter.flags.natural_weapon
    pieces = [(piece.id, gear, piece.equipped) for piece, gear in carried(character, turn.book)]
    for piece_id, gear, equipped in [*pieces, *([("", claws.gear, False)] if claws else [])]:
        offered = {
            command_for(gear): True,
            Command.GAMBLE: unit.has("Gamble") and gear.is_wielded and gear.use == "attack",
            Command.CLUB: gear.as_melee,
            Command.UNEQUIP if equipped else Command.EQUIP: piece_id and (gear.is_wielded or gear.is_worn),
        }
        yield from (
            (Action(command, piece_id), gear.name) for command, on in offered.items() if command and on
        )
    relevant = {
        Command.MOUNT: not character.is_riding,
        Command.DISMOUNT: character.is_riding,
        Command.RESCUE: unit.has("Mounted") or unit.has("Selfless Shield"),
        Command.SET_DOWN: unit.passenger,
        Command.VISIT: any(cache.kind == "village" for cache in turn.seen.ground.caches),
        Command.SEIZE: tiles_to(turn.seen, unit, Goal.SEIZE),
        Command.ESCAPE: tiles_to(turn.seen, unit, Goal.ESCAPE),
        Command.TALK: listeners(turn),
    }
    for command in Command:
        granted = command not in TRAIT_FOR or unit.has(TRAIT_FOR[command])
        if (
            granted
            and relevant.get(command, True)
            and command not in (*WITH_PIECE, Command.EQUIP, Command.UNEQUIP)
        ):
            yield Action(command), ""


def options(battle: Battle, book: Rulebook, order: Order) -> list[Option]:
    """All that the unit could do after the order's actions so far, commands first."""
    turn = _so_far(battle, book, order)
    turn.asking, before, found = True, turn.scene.battle, []
    for action, piece in _candidates(turn):
        if turn.command and action.command not in AFTER_COMMAND:
            continue
        option = Option(f"{LABELS.get(action.command, action.command.title())} {piece}".strip(), action)
        try:
            prepare(turn, action)
        except Unanswered as unanswered:
            option = replace(option, question=unanswered.question)
        except Refusal as refusal:
            option = replace(option, reason=str(refusal))
        turn.scene.battle = before
        found.append(option)
    return sorted(found, key=lambda option: _RANKS[option.action.command])


def question(battle: Battle, book: Rulebook, order: Order) -> Question | None:
    """What the order's last action still needs to know. Answer it with `order.picking(choice.value)`."""
    turn = _so_far(battle, book, replace(order, actions=order.actions[:-1]))
    turn.asking = True
    try:
        for action in order.actions[-1:]:
            prepare(turn, action)
    except Unanswered as unanswered:
        return unanswered.question
    return None


def _phrases(turn: Turn) -> str:
    return f"{turn.unit.name} {listed(filter(None, turn.phrases))}."


def _fallback_sentence(battle: Battle, book: Rulebook, order: Order) -> str:
    if not order.fallback:
        return ""
    try:
        return FAILING_THAT + sentence(battle, book, Order(order.unit, order.fallback))
    except Refusal as refusal:
        raise Refusal(f"The fallback is not possible. {refusal}") from refusal


def sentence(battle: Battle, book: Rulebook, order: Order, hoped: Battle | None = None) -> str:
    """The order as a forum post gives it. Raises `Refusal` if it is not possible, so it is also the check.

    `hoped` is how the others would stand if what it assumes comes true, where that differs.
    """
    turn = _so_far(hoped or battle, book, replace(order, actions=with_command(order.actions)))
    return terms(battle, order) + _phrases(turn) + _fallback_sentence(battle, book, order)


def preview(battle: Battle, book: Rulebook, order: Order) -> Preview:
    """The sentence, the forecast of each fight, and what else to expect."""
    turn, bouts = start_turn(_stage_for(battle, book, order), order.unit, order.actions), []
    for action in with_command(order.actions):
        deed = prepare(turn, action)
        for engagement in deed.fights():
            target = turn.scene[engagement.fighters[1].id]
            bouts.append(
                Bout(target, None, None) if target.masked else Bout(target, engagement, forecast(engagement))
            )
        carry_out(turn, action.command, deed)
    notes = [*turn.notes]
    if turn.unit.fighter.under("confusion") and turn.command in WITH_PIECE:
        notes.append(f"{turn.unit.name} is confused: a d4 will pick which slot is used.")
    said = terms(battle, order) + _phrases(turn) + _fallback_sentence(battle, book, order)
    return Preview(said, turn.unit.tile, tuple(bouts), tuple(notes))
