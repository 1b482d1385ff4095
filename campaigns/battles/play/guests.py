"""Units of the company that have no sheet: recruits, and guests. The GM orders them, or names a player to."""

from dataclasses import dataclass

from akkad.rules.battle.sides import COMPANY
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.refusal import Refusal
from campaigns.battles.models import Battle, Charge
from sheets.models import Member


@dataclass(frozen=True)
class Guest:
    unit: Unit
    user_id: int | None  # of its player; None while the GM orders it
    player: str  # after a restore it may be all that is known of them


def sheetless(state: State) -> list[Unit]:
    return [unit for unit in state.units if unit.side == COMPANY and not unit.is_character]


def guests_of(battle: Battle, state: State) -> list[Guest]:
    """A naming is no step, so it holds again for a recruit who is rewound away and won back."""
    if not (units := sheetless(state)):
        return []
    rows = battle.charges.values_list("unit", "member__user", "sheet__owner", "player_name")
    named = {unit: (user or claimant, name) for unit, user, claimant, name in rows}
    return [Guest(unit, *named.get(unit.id, (None, ""))) for unit in units]


def seat(party_id: int, member_id: int) -> Member:
    if found := Member.objects.select_related("user").filter(party=party_id, pk=member_id).first():
        return found
    raise Refusal("That person is no longer in this campaign.")


def entrust(battle: Battle, state: State, unit_id: str, member_id: int | None) -> str:
    """With no member, the GM takes it back. Gives what to tell the GM."""
    unit = state.unit(unit_id)
    if unit not in sheetless(state):
        raise Refusal(f"{unit.name} is not a recruit or a guest of the company.")
    battle.charges.filter(unit=unit_id).delete()
    battle.public_pulse += 1
    if member_id is None:
        return f"The GM gives {unit.name}'s orders."
    member = seat(battle.campaign_id, member_id)
    character = member.user.sheets.filter(party=battle.campaign_id).approved().order_by("pk").last()
    Charge.objects.create(
        battle=battle, unit=unit_id, member=member, player_name=str(member), sheet=character
    )
    return f"{member} gives {unit.name}'s orders."
