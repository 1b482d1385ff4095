"""The GM's hand in a scenario: ending it or playing on, events by hand, speech, and a late character."""

from akkad.rules.battle.events import Step
from akkad.rules.battle.facts.story import Cued, Decided, Narrated
from akkad.rules.battle.facts.turns import Placed
from akkad.rules.battle.movement import nearest_free_tile, why_not_free
from akkad.rules.battle.phases import start_round
from akkad.rules.battle.plan import MOST_PLACEMENTS
from akkad.rules.battle.rewards import earn
from akkad.rules.battle.scenario import firing
from akkad.rules.battle.scenario.cast import pending
from akkad.rules.battle.scenario.checks import check_speech
from akkad.rules.battle.scenario.directions import give, say
from akkad.rules.battle.scenario.judging import judge_last_bonuses, mark
from akkad.rules.battle.scenario.progress import Outcome, Verdict
from akkad.rules.battle.scenario.signals import Signal
from akkad.rules.battle.scenario.vocabulary import When
from akkad.rules.battle.scene import Scene
from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle, Unit
from akkad.rules.battle.tiles import Tile
from akkad.rules.combat.fighter import Fighter
from akkad.rules.dice import BlankDice, Dice
from akkad.rules.equipment import put_away_unusable
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.totals import Part, total


def _require_unfinished(battle: Battle) -> None:
    if battle.verdict and battle.verdict.confirmed:
        raise Refusal(f"The battle is already {battle.verdict.outcome}. Rewind it to change that.")


def confirm(battle: Battle, book: Rulebook, dice: Dice, outcome: Outcome | None = None) -> Step:
    """End it as the verdict has it, or with the GM's own `outcome`. `dice` roll the bonuses' levels.

    Confirming the same outcome again changes nothing.
    """
    verdict = battle.verdict
    outcome = outcome or (verdict.outcome if verdict else None)
    if outcome is None:
        raise Refusal("No objective is met. Say whether the battle is won or lost.")
    if verdict and verdict.confirmed and verdict.outcome == outcome:
        return Step(battle)
    _require_unfinished(battle)
    ending = replace(verdict, outcome=outcome) if verdict else Verdict(outcome)
    scene = Scene(replace(battle, verdict=ending), book, dice)
    scene.record(Decided(outcome, "confirmed"))
    firing.react(scene, Signal(When.WON if outcome == "won" else When.LOST))
    judge_last_bonuses(scene, outcome)
    _pay_bonuses(scene)
    scene.alter(verdict=replace(ending, confirmed=True))
    return scene.step


def _pay_bonuses(scene: Scene) -> None:
    """XP to each character who has not fallen, and the rest to the store."""
    rewards = [aim.objective.reward for aim in scene.battle.aims if aim.state == "met"]
    for reward in rewards:
        give(scene, reward, None)
    if parts := [Part("Bonus", reward.xp) for reward in rewards if reward.xp]:
        for unit in scene.battle.units:
            if unit.is_character:
                earn(scene, unit.id, total(*parts))


def play_on(battle: Battle, book: Rulebook, dice: Dice) -> Step:
    """Retires the objectives that stopped play. A win that came with a loss then stops it again."""
    _require_unfinished(battle)
    if (verdict := battle.verdict) is None:
        raise Refusal("Play has not stopped.")
    scene = Scene(replace(battle, verdict=None), book, dice)
    scene.record(Decided(verdict.outcome, "played on"))
    for place, aim in enumerate(battle.aims):
        if aim.state == "met" and aim.objective.role == ("win" if verdict.outcome == "won" else "lose"):
            mark(scene, place, "retired")
    firing.react(scene, round_over=verdict.round_over)
    if verdict.round_over and not scene.battle.verdict:
        start_round(scene)
    return scene.step


def _by_hand(battle: Battle, book: Rulebook, place: int, cancelled: bool, reason: str) -> Scene:
    _require_unfinished(battle)
    if (cue := pending(battle).get(place)) is None:
        raise Refusal("That event is not pending: it has fired, or been cancelled.")
    scene, line = Scene(battle, book, BlankDice()), f"When {cue.when.line}"
    scene.record(Cued(place, line, "cancelled" if cancelled else "fired by hand", " ".join(reason.split())))
    return scene


def fire(battle: Battle, book: Rulebook, place: int, dice: Dice | None = None, reason: str = "") -> Step:
    """Nobody has set it off, so a gift goes to the store. No action rolls `dice`."""
    scene = _by_hand(battle, book, place, False, reason)
    firing.fire(scene, place)
    firing.react(scene)
    return scene.step


def cancel(battle: Battle, book: Rulebook, place: int, reason: str = "") -> Step:
    scene = _by_hand(battle, book, place, True, reason)
    scene.alter(cancelled=(*battle.cancelled, place))
    return scene.step


def _words(text: str) -> str:
    check_speech(words := "\n".join(" ".join(line.split()) for line in text.strip().splitlines()))
    return words


def speak(battle: Battle, book: Rulebook, unit_id: str, text: str) -> Step:
    """A side hears it only if it sees the speaker."""
    scene = Scene(battle, book, BlankDice())
    say(scene, battle.unit(unit_id), _words(text))
    return scene.step


def narrate(battle: Battle, book: Rulebook, text: str) -> Step:
    scene = Scene(battle, book, BlankDice())
    scene.record(Narrated(_words(text)))
    return scene.step


def enter(battle: Battle, book: Rulebook, fighter: Fighter, tile: Tile | None = None) -> Step:
    """A late character, on `tile` or else as near as can be to a deployment tile. It can act at once."""
    _require_unfinished(battle)
    if fighter.id in battle.by_id:
        raise Refusal(f"{fighter.name} is in this battle already.")
    if not fighter.is_alive:
        raise Refusal(f"{fighter.name} has no VIT left and cannot be deployed.")
    if len(battle.units) >= 2 * MOST_PLACEMENTS:
        raise Refusal(f"A battle holds at most {2 * MOST_PLACEMENTS} units, the fallen included.")
    fighter = replace(fighter, character=put_away_unusable(fighter.character, book))
    unit = Unit(fighter, COMPANY, tile or Tile(0, 0))
    if tile and (reason := why_not_free(battle, unit, tile)):
        raise Refusal(reason)
    unit = replace(unit, tile=tile or _way_in(battle, unit))
    joined = replace(battle, units=(*battle.units, unit), latecomers=(*battle.latecomers, fighter))
    scene = Scene(joined, book, BlankDice())
    scene.record(Placed(scene.who(unit), "arrived", unit.tile))
    firing.react(scene)
    return scene.step


def _way_in(battle: Battle, unit: Unit) -> Tile:
    """A battle begun in 0.1.0 has not kept its deployment tiles."""
    starts = battle.deployment or [each.tile for each in battle.units if each.side == COMPANY]
    free = next((tile for tile in starts if not why_not_free(battle, unit, tile)), None)
    if tile := free or nearest_free_tile(battle, unit, starts[0]):
        return tile
    raise Refusal(f"No tile is free for {unit.name}.")
