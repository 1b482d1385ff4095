"""A battle's dice. They are veiled while it runs, and afterwards if they tell of what players never saw."""

from collections.abc import Iterable
from dataclasses import dataclass

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.combat.fact import UNSEEN
from campaigns.battles.models import Battle
from campaigns.battles.play.history import History
from sheets.ledger.dice import DiceCup
from sheets.models import Roll, Sheet


def describe_roll(state: State, purpose: str, for_players: bool = False) -> str:
    """ "round 2/e3/attack/strike 1/hit" with the units' names, and commas."""

    def named(word: str) -> str:
        unit = state.by_id.get(word)
        return word if unit is None else UNSEEN.name if for_players and unit.unmet else unit.name

    return ", ".join(" ".join(map(named, part.split(" "))) for part in purpose.split("/"))


def _own_scope(uid: str) -> str:
    return f"sheet {uid}"


@dataclass(frozen=True)
class BattleDice:
    """A level's dice are the character's own, as in any other award."""

    cup: DiceCup
    battle: Battle
    state: State

    def roll(self, sides: int, purpose: str) -> int:
        kind, unit, rest = purpose.split("/", 2)
        if kind == "growth" and self.state.unit(unit).is_character:
            label = f"{self.state.unit(unit).name}: {describe_roll(self.state, rest)}"
            return self.cup.roll(_own_scope(unit), rest, sides, label, veiled=True)
        label = f"{self.battle}: {describe_roll(self.state, purpose)}"
        return self.cup.roll(self.battle.dice_scope, purpose, sides, label, veiled=True)


def veil(battle: Battle) -> None:
    Roll.objects.filter(party=battle.campaign_id, scope=battle.dice_scope).update(veiled=True)


def unveil(battle: Battle, sheets: Iterable[Sheet]) -> None:
    """The labels are written anew, with the names by which the company came to know its foes."""
    rolls, state = Roll.objects.filter(party=battle.campaign_id), battle.steps.get(number=battle.head).state
    secret = _unwitnessed(battle)
    shown = [roll for roll in rolls.filter(scope=battle.dice_scope) if roll.purpose not in secret]
    for roll in shown:
        roll.veiled, roll.label = False, f"{battle}: {describe_roll(state, roll.purpose, True)}"[:300]
    Roll.objects.bulk_update(shown, ["veiled", "label"], batch_size=200)
    unveil_levels(battle.campaign_id, sheets)


def unveil_levels(party_id: int, sheets: Iterable[Sheet]) -> None:
    scopes = [_own_scope(sheet.uid) for sheet in sheets]
    Roll.objects.filter(party=party_id, scope__in=scopes).update(veiled=False)


def _unwitnessed(battle: Battle) -> set[str]:
    """The purposes of the dice that were rolled only out of sight, or only in steps that were taken back."""
    standing, rolled, witnessed = set(History(battle).line), set[str](), set[str]()
    for step in battle.steps.defer("packed_state").iterator():
        for event in step.events:
            purposes = {die.purpose for die in event.dice}
            rolled |= purposes
            if purposes and step.number in standing and event.seen_by(COMPANY):
                witnessed |= purposes
    return rolled - witnessed
