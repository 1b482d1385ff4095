"""The work between chapters that goes by what the shop sells: the grindstone and the writing desk."""

from collections.abc import Mapping

from akkad.rules import perks
from akkad.rules.refusal import Refusal
from akkad.rules.wording import counted, listed
from campaigns.gm_tools.awards import hand_over
from campaigns.intermission.perks import begin_work
from sheets.ledger.writer import Ledger
from sheets.models import Act
from sheets.operations import require_in_company
from shop.stock import Stock


def grind(ledger: Ledger, sheet_id: int, repairs: Mapping[tuple[int, str], int]) -> Act:
    """`repairs` is condition to restore, by the bearer's sheet and the piece's id."""
    smith, _ = begin_work(ledger, sheet_id, perks.GRINDSTONE)
    ledger.sheets(bearer_id for bearer_id, _ in repairs)
    stock = Stock(ledger.party.pk)
    points, spent, mended = perks.grindstone_points(smith.character).value, 0, []
    for (bearer_id, piece_id), amount in repairs.items():
        bearer = require_in_company(ledger.sheet(bearer_id))
        piece = bearer.character.piece(piece_id)
        gear = stock.as_sold(ledger.book.gear[piece.name])
        bearer.character = bearer.character.with_piece(perks.grind(piece, gear, amount))
        spent += amount * perks.grinding_cost(gear)
        mended.append(f"{bearer}'s {gear.name} by {amount}")
    if not spent:
        raise Refusal("Enter how much condition to restore to at least one piece.")
    if spent > points:
        raise Refusal(f"That takes {spent} points, and {smith} has {points}. Take back {spent - points}.")
    lapsed = [f"{counted(points - spent, 'point')} of {points} went unused."] if spent < points else []
    return ledger.record(Act.Kind.PERK, f"{smith} mends {listed(mended)}.", details=lapsed)


def muse(ledger: Ledger, sheet_id: int, spell_name: str) -> Act:
    sheet, _ = begin_work(ledger, sheet_id, perks.MUSING)
    if (spell := ledger.book.gear.get(spell_name)) is None:
        raise Refusal("Choose a spell from the list.")
    as_sold = Stock(ledger.party.pk).as_sold(spell)
    sheet.character, is_finished = perks.muse(sheet.character, ledger.book, as_sold)
    if is_finished:
        return ledger.record(Act.Kind.PERK, f"{sheet} finishes writing {hand_over(ledger, sheet, spell)}.")
    written = sheet.character.tomes[spell.name]
    return ledger.record(
        Act.Kind.PERK, f"{sheet} writes a {spell.name} tome to {written} of {spell.condition}."
    )
