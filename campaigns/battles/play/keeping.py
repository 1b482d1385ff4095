"""Keeping a recruit as a character once the battle ends."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from akkad.rules.battle.rewards import GrowthDice
from akkad.rules.battle.settling import Recruit
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.character import Piece
from akkad.rules.combat.fighter import Fighter
from akkad.rules.creation.veterans import carry_on
from akkad.rules.dice import Dice
from akkad.rules.levels import level_cap
from akkad.rules.refusal import Refusal
from akkad.rules.results import Result, apply_result
from campaigns.battles.bestiary.faces import faces_of
from campaigns.battles.bestiary.likenesses import bequeath
from campaigns.battles.play.guests import seat
from campaigns.review.approval import require_room
from sheets.ledger.writer import Ledger
from sheets.models import Sheet, Status


def beyond_a_sheet(unit: Unit) -> list[str]:
    """What the bestiary gives a unit, and no character has."""
    flags = unit.fighter.flags
    gifts = {
        flags.natural_weapon.name if flags.natural_weapon else "": flags.natural_weapon,
        "flight": flags.flier,
        "swimming": flags.swimmer,
        f"{flags.defense} innate DEF": flags.defense,
    }
    return [gift for gift, has in gifts.items() if has]


def lent_to(units: Iterable[Unit], company: Iterable[Fighter]) -> Iterator[Piece]:
    """What these carry of the gear that the company brought."""
    brought = {piece.id for fighter in company for piece in fighter.character.gear}
    for piece in (piece for unit in units for piece in unit.fighter.character.gear):
        if piece.id in brought:
            yield replace(piece, equipped=False, permitted=False)


def keep(
    ledger: Ledger, state: State, recruits: Iterable[Recruit], players: Mapping[str, int], dice: Dice
) -> list[str]:
    """`players` has a member's id for each unit to keep. Gives a line about each, for the ending's entry.

    A sheet is first saved as not kept, which is where undoing that entry leaves it.
    """
    units, lines = {each.unit: each for each in recruits}, []
    if not players.keys() <= units.keys():
        raise Refusal("One of those is no longer with the company. Look again.")
    require_room(ledger.party, len(players))
    for unit_id, member_id in players.items():
        unit, member = units[unit_id], seat(ledger.party.pk, member_id)
        level, cap = unit.character.level, level_cap(ledger.book)
        if level > cap:
            raise Refusal(f"{unit.name} is level {level}, and cannot be kept while the level cap is {cap}.")
        sheet = Sheet(party=ledger.party, owner=member.user, status=Status.UNKEPT, level_seen=level)
        sheet.name, sheet.character = unit.name[:80], carry_on(unit.character, ledger.book, sheet.uid)
        sheet.save()
        bequeath(sheet, state.unit(unit_id), faces_of(ledger.party))
        kept = ledger.sheet(sheet.pk)
        kept.status = Status.ACTIVE
        kept.character, gains = apply_result(
            kept.character, ledger.book, Result(unit.xp), GrowthDice(dice, unit_id)
        )
        lines.append(f"{sheet} stays with the company, at level {level}, and is played by {member}.")
        lines += [f"{sheet} {gain}." for gain in gains]
    return lines
