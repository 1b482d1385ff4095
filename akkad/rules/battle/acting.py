"""Taking a turn action by action, in rehearsal or for real."""

from collections.abc import Callable, Sequence

from akkad.rules.battle import commands, handling, items, moving
from akkad.rules.battle.attacking import attack
from akkad.rules.battle.facts.turns import Acted, Balked, Groped, Thwarted
from akkad.rules.battle.harm import free_captives
from akkad.rules.battle.orders import ATTACKS, MOST_ACTIONS, Action, Command
from akkad.rules.battle.rewards import end_lesson
from akkad.rules.battle.scenario import deeds
from akkad.rules.battle.scenario.firing import after_turn
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sight import is_murky
from akkad.rules.battle.sightings import with_sightings
from akkad.rules.battle.spells import assist, use_piece
from akkad.rules.battle.state import Battle
from akkad.rules.battle.turn import WAIT, Deed, Turn
from akkad.rules.refusal import Refusal

CONFUSION_DIE = 4
DEEDS: dict[Command, Callable[[Turn], Deed]] = {
    Command.MOVE: moving.move,
    Command.EQUIP: handling.equipping,
    Command.UNEQUIP: handling.unequipping,
    Command.MOUNT: handling.mount,
    Command.DISMOUNT: handling.dismount,
    Command.TRADE: handling.trade,
    Command.SET_DOWN: handling.set_down,
    Command.REPOSITION: moving.reposition,
    Command.TAG_IN: moving.tag_in,
    Command.DRAW_BACK: moving.draw_back,
    Command.ATTACK: attack,
    Command.GAMBLE: attack,
    Command.CLUB: attack,
    Command.ASSIST: assist,
    Command.ITEM: items.use_item,
    Command.RESCUE: handling.rescue,
    Command.STEAL: commands.steal,
    Command.PICK_LOCK: items.unlock,
    Command.VISIT: items.visit,
    Command.SMITE: commands.smite,
    Command.RALLY: commands.rally,
    Command.TUTOR: commands.tutor,
    Command.SEIZE: deeds.seize,
    Command.ESCAPE: deeds.escape,
    Command.TALK: deeds.talk,
    Command.WAIT: commands.wait,
}
TRAIT_FOR = {
    Command.MOUNT: "Mounted",
    Command.DISMOUNT: "Mounted",
    Command.REPOSITION: "Reposition",
    Command.TAG_IN: "Tag-In",
    Command.DRAW_BACK: "Draw Back",
    Command.GAMBLE: "Gamble",
    Command.STEAL: "Burglary",
    Command.PICK_LOCK: "Locksmith",
    Command.SMITE: "Smite",
    Command.RALLY: "Rally",
    Command.TUTOR: "Tutoring",
}
WITH_PIECE = {Command.ATTACK, Command.GAMBLE, Command.CLUB, Command.ASSIST, Command.ITEM}
PLAIN_COMMANDS = {Command.WAIT, Command.ATTACK, Command.ASSIST, Command.ITEM, Command.VISIT, Command.TALK}
AWAITABLE = {Command.TALK, Command.SEIZE}  # by a scenario
AFTER_COMMAND = (Command.MOVE, Command.SET_DOWN, Command.DISMOUNT)


def why_cannot_act(battle: Battle, unit_id: str) -> str | None:
    unit = battle.unit(unit_id)
    if unit.presence != "standing":
        state = {"carried": "is being carried", "awaited": "has not arrived"}
        return f"{unit.name} {state.get(unit.presence, f'has {unit.presence}')}."
    if unit.side != battle.phase:
        return f"It is not the phase of {unit.name}'s side."
    return f"{unit.name} has already acted in this phase." if unit.done else None


def prepare(turn: Turn, action: Action) -> Deed:
    """What the action would do. Only taking up a weapon changes the battle yet."""
    unit, command = turn.unit, action.command
    if command in TRAIT_FOR and not unit.has(TRAIT_FOR[command]):
        raise Refusal(f"That takes the {TRAIT_FOR[command]} trait, which {unit.name} does not have.")
    if command is not Command.WAIT and unit.fighter.under("sleep"):
        raise Refusal(f"{unit.name} is asleep.")
    if unit.is_gone:
        raise Refusal(f"{unit.name} has left the map by then.")
    if turn.command and command not in AFTER_COMMAND:
        raise Refusal(f"{unit.name} has already given this turn's command.")
    if action.piece and command not in (*WITH_PIECE, Command.EQUIP, Command.UNEQUIP):
        raise Refusal("That action uses no piece of gear.")
    turn.begin(action)
    return DEEDS[command](turn)


def carry_out(turn: Turn, command: Command, deed: Deed) -> None:
    scene, unit = turn.scene, turn.unit
    if not (deed.tells_itself or scene.rehearsal or (scene.is_unheeded and command not in AWAITABLE)):
        gear = turn.gear.name if turn.action.piece or command in ATTACKS else ""
        targets, tiles = tuple(map(scene.who, turn.named)), tuple(turn.places)
        scene.record(Acted(scene.who(unit), command, gear, targets, deed.private, tiles, deed.phrase))
    if not command.is_free:
        turn.spend_movement(0)
        turn.command, turn.paused, turn.commanded_at = command, False, len(turn.trail) - 1
        scene.pupil, scene.lesson = unit.id if unit.fighter.under("tutored") else "", 0
    turn.taken.append(command)
    turn.phrases.append(deed.phrase)
    turn.notes += deed.notes
    if not (scene.rehearsal and deed.chancy):
        deed.perform()
    end_lesson(scene)
    free_captives(scene)
    scene.meet()


def start_turn(scene: Scene, unit_id: str, actions: Sequence[Action]) -> Turn:
    if len(actions) > MOST_ACTIONS:
        raise Refusal(f"An order holds at most {MOST_ACTIONS} actions.")
    if reason := why_cannot_act(scene.battle, unit_id):
        raise Refusal(reason)
    return Turn(scene, unit_id)


def rehearse(scene: Scene, unit_id: str, actions: Sequence[Action]) -> Turn:
    """Go through the actions without dice. Raises `Refusal` at the first that is not possible."""
    turn = start_turn(scene, unit_id, actions)
    for action in actions:
        carry_out(turn, action.command, prepare(turn, action))
    return turn


def with_command(actions: Sequence[Action]) -> tuple[Action, ...]:
    """A turn with no command ends in a Wait."""
    for action in reversed(actions):
        if not action.command.is_free:
            return tuple(actions)
    return (*actions, WAIT)


def up_to_command(actions: Sequence[Action]) -> tuple[Action, ...]:
    whole = with_command(actions)
    return whole[: [action.command.is_free for action in whole].index(False) + 1]


def needs_no_rehearsal(scene: Scene, unit_id: str, actions: Sequence[Action]) -> bool:
    """In plain sight, a move and then a command meet no surprise and roll no die until the command's own."""
    battle, fighter = scene.battle, scene[unit_id].fighter
    if battle.ground.mines or battle.memories or is_murky(battle):
        return False
    rest = actions[1:] if actions and actions[0].command is Command.MOVE else actions
    is_plain = not rest or (len(rest) == 1 and rest[0].command in PLAIN_COMMANDS)
    return is_plain and not (fighter.statuses and (fighter.under("held") or fighter.under("confusion")))


def play(scene: Scene, unit_id: str, actions: Sequence[Action], rehearsed: bool = True) -> None:
    """What surprise or dice rule out is dropped.

    A turn that `needs_no_rehearsal` may come without one. It is then refused whole, as it would have been.
    """
    turn = start_turn(scene, unit_id, actions)
    scene.extra_turns, told = turn.unit.extra_turns, len(scene.events)
    try:
        for action in with_command(actions):
            if not turn.goes_on:
                break
            _attempt(turn, action, None if rehearsed else prepare(turn, action))
    except Refusal:
        scene.battle, scene.extra_turns = turn.opening, 0
        del scene.events[told:]
        raise
    if not turn.command and turn.goes_on:
        _attempt(turn, WAIT)
    commands.end_old_rallies(turn)
    scene.change(unit_id, done=True)
    scene.battle, scene.extra_turns = with_sightings(scene.battle, turn.opening), 0
    after_turn(scene, unit_id, told)


def _attempt(turn: Turn, action: Action, deed: Deed | None = None) -> None:
    scene, unit = turn.scene, turn.unit
    battle, told = scene.battle, len(scene.events)
    try:
        if action.command in WITH_PIECE and unit.fighter.under("confusion"):
            _fumble(turn, action)
        else:
            carry_out(turn, action.command, deed or prepare(turn, action))
    except Refusal as refusal:
        scene.battle, scene.pupil = battle, ""
        del scene.events[told:]
        turn.halted = True
        scene.record(Balked(scene.who(unit), begun=True, reason=str(refusal)))


def _fumble(turn: Turn, action: Action) -> None:
    """A die picks the slot. A natural weapon fills the first empty one."""
    scene, unit = turn.scene, turn.unit
    slots = [piece.id for piece in unit.fighter.character.gear] + [""] * bool(
        unit.fighter.flags.natural_weapon
    )
    slot = scene.dice_for(unit.id, "confusion").roll(CONFUSION_DIE, "slot")
    scene.record(Groped(scene.who(unit), slot))
    battle = scene.battle
    try:
        if slot > len(slots):
            raise Refusal("The slot is empty.")
        if slots[slot - 1] == action.piece:
            deed = prepare(turn, action)
        elif slots[slot - 1]:
            turn.begin(action)
            deed = use_piece(turn, slots[slot - 1])
        else:
            deed = prepare(turn, Action(Command.ATTACK, picks=action.picks))
    except Refusal:
        scene.battle, turn.command, turn.halted = battle, action.command, True
        scene.record(Thwarted(scene.who(unit), "stumbled"))
    else:
        carry_out(turn, turn.action.command, deed)
