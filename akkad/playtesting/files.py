"""The opening of a battle, from a map's text and characters' JSON."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from akkad.rules.battle.map_text import read_plan
from akkad.rules.battle.muster import begin
from akkad.rules.battle.ready_maps import READY_MAPS
from akkad.rules.battle.scenario.advice import warnings
from akkad.rules.battle.state import Battle
from akkad.rules.bestiary import BESTIARY
from akkad.rules.combat.fighter import Fighter, fresh_fighter
from akkad.rules.creation.verdict import unknown_names
from akkad.rules.document import SheetDocument, why_not_a_sheet
from akkad.rules.equipment import loadout
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import BOOK
from akkad.rules.terms import Stat
from akkad.rules.wording import listed

LARGEST_FILE = 2 * 2**20
STORY = {"title", "biography", "biography_format"}  # in a downloaded sheet, and of no use in a fight
NOT_JSON = "It is not JSON. Name the map first, and then each sheet as a character's page downloads it."

Warn = Callable[[str], None]


class _Sheet(SheetDocument, extra="allow"):
    """Keeps the fields that it does not know, so that they can be named."""


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _text_of(name: str) -> str:
    try:
        with Path(name).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"A map or a sheet is at most {LARGEST_FILE // 2**20} MB.")
    try:
        return str(data, "utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text. Save it again with that encoding.") from None


def _map_text(name: str) -> str:
    """A file comes before a ready map of the same name."""
    if not Path(name).is_file() and (ready := READY_MAPS.get(name.strip().lower())):
        return ready.text
    if not Path(name).exists():
        raise Refusal(f"There is no such file or ready map. The ready maps are {listed(READY_MAPS)}.")
    return _text_of(name)


def _fighter(name: str, unit_id: str, warn: Warn) -> Fighter:
    if "{" not in (text := _text_of(name)):
        raise Refusal(NOT_JSON)
    try:
        sheet = _Sheet.model_validate_json(text)
    except ValidationError as error:
        raise Refusal(why_not_a_sheet(error)) from None
    character = sheet.to_character(BOOK)
    if unknown := [finding.message for finding in unknown_names(character, BOOK)]:
        raise Refusal(" ".join(unknown))
    if character.stats[Stat.VIT] < 1 or min(character.stats.values()) < 0:
        raise Refusal("VIT must be at least 1, and the other stats at least 0.")
    fighter = fresh_fighter(unit_id, sheet.name or Path(name).stem, character, BOOK)
    if sheet.vit is not None and not 1 <= sheet.vit <= fighter.vit:
        raise Refusal(f"Its current VIT must be from 1 to {fighter.vit}, not {sheet.vit}.")
    for field in sorted((sheet.model_extra or {}).keys() - STORY):
        warn(f"{name}: The field “{field[:40]}” was not read.")
    for fault in loadout(character, BOOK).faults.values():
        warn(f"{name}: {fault} It is put away.")
    return replace(fighter, vit=sheet.vit or fighter.vit)


def opening(map_name: str, sheet_names: Sequence[str], warn: Warn) -> Battle:
    company = []
    for count, name in enumerate(sheet_names, 1):
        with _about(name):
            company.append(_fighter(name, f"c{count}", warn))
    names = [fighter.name for fighter in company]
    with _about(map_name):
        plan = read_plan(_map_text(map_name), names)
        plan = replace(plan, deployment=tuple(sorted(plan.deployment)))
        battle = begin(plan, BOOK, company, BESTIARY.values()).battle
    for warning in warnings(plan, BOOK, BESTIARY.values(), names):
        warn(f"{map_name}: {warning}")
    return battle
