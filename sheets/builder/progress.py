"""The builder's fields for what a veteran has earned. No other draft has them."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms

from akkad.rules.character import MOST_AURUMS, Character
from akkad.rules.document import HIGHEST_NUMBER
from akkad.rules.equipment import carried
from akkad.rules.levels import HIGHEST_LEVEL, XP_PER_LEVEL
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery
from sheets.fields import WholeNumberField


def progress_fields(character: Character, book: Rulebook) -> dict[str, forms.Field]:
    def number(label: str, now: int, highest: int, lowest: int = 0) -> forms.Field:
        return WholeNumberField(label=label, initial=now, min_value=lowest, max_value=highest, required=False)

    return {
        "level": number("Level", character.level, HIGHEST_LEVEL, lowest=1),
        "xp": number("XP", character.xp, XP_PER_LEVEL - 1),
        "aurums": number("Aurums", character.aurums, MOST_AURUMS),
        **{
            f"wxp_{mastery}": number(
                f"{mastery.label} weapon XP", character.weapon_xp.get(mastery, 0), HIGHEST_NUMBER
            )
            for mastery in Mastery
        },
        **{
            f"left_{piece.id}": number(f"{gear.name}, of {gear.condition}", piece.condition, HIGHEST_NUMBER)
            for piece, gear in carried(character, book)
        },
    }


def with_progress(character: Character, given: Mapping[str, int]) -> Character:
    """What is not given stays as it was."""
    weapon_xp = {one: given.get(f"wxp_{one}", character.weapon_xp.get(one, 0)) for one in Mastery}
    return replace(
        character,
        level=given.get("level", character.level),
        xp=given.get("xp", character.xp),
        aurums=given.get("aurums", character.aurums),
        weapon_xp={mastery: points for mastery, points in weapon_xp.items() if points},
        gear=tuple(
            replace(piece, condition=given.get(f"left_{piece.id}", piece.condition))
            for piece in character.gear
        ),
    )
