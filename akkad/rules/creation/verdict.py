"""Judging a new character whole, and turning an accepted one into a character in play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from akkad.rules.character import Character, Piece
from akkad.rules.creation import outfit, picks, points
from akkad.rules.creation.findings import Budget, Code, Finding
from akkad.rules.equipment import put_away_unusable, why_unusable
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed

RULE_NAMES: dict[Code, str] = {
    "stats": "Stat points",
    "growths": "Growth rates",
    "ranks": "Starting ranks",
    "traits": "Traits",
    "aurums": "Aurums",
    "slots": "Slots",
    "equip": "What is equipped",
    "unknown": "Known names",
}


@dataclass(frozen=True)
class Verdict:
    problems: list[Finding]
    warnings: list[Finding]
    tips: list[str]
    points: Budget
    growth: Budget
    aurums: Budget
    slots: Budget

    @property
    def legal(self) -> bool:
        return not self.problems

    @property
    def checklist(self) -> list[tuple[str, list[Finding]]]:
        return [
            (name, [found for found in self.problems if found.code == code])
            for code, name in RULE_NAMES.items()
        ]


def blank_character() -> Character:
    return Character(stats=dict(points.LOWEST_STATS), growths=dict(points.LOWEST_GROWTHS))


def unknown_names(character: Character, book: Rulebook) -> Iterator[Finding]:
    unknown = [
        *(
            (held.name, "trait", book.traits_like)
            for held in character.traits
            if held.name not in book.traits
        ),
        *((piece.name, "gear", book.gear_like) for piece in character.gear if piece.name not in book.gear),
    ]
    for name, noun, like in unknown:
        near = like(name)
        advice = (
            f"Did you mean {listed(near, 'or')}?" if near else "Remove it, or choose one from the compendium."
        )
        yield Finding("unknown", f"There is no {noun} called “{name}”. {advice}", waivable=False)


def check(character: Character, book: Rulebook) -> Verdict:
    return Verdict(
        problems=[
            *points.stat_problems(character, book),
            *points.growth_problems(character, book),
            *picks.rank_problems(character, book),
            *picks.trait_problems(character, book),
            *outfit.gear_problems(character, book),
            *unknown_names(character, book),
        ],
        warnings=[*picks.trait_warnings(character, book), *outfit.gear_warnings(character, book)],
        tips=[*outfit.gear_tips(character, book)],
        points=points.stat_budget(character, book),
        growth=points.growth_budget(character, book),
        aurums=outfit.purse_budget(character, book),
        slots=outfit.slot_budget(character, book),
    )


def begin_play(character: Character, book: Rulebook, id_prefix: str) -> Character:
    """Pay for the gear, and give each piece an identity that no other sheet's piece has."""
    prices = outfit.opening_prices(character, book)

    def owned(slot: int, piece: Piece) -> Piece:
        # Only a waiver gets an unusable piece this far equipped.
        permitted = piece.equipped and why_unusable(character, book, book.gear[piece.name]) is not None
        return replace(piece, id=f"{id_prefix}-{slot}", paid=prices.get(piece.id), permitted=permitted)

    gear = tuple(owned(slot, piece) for slot, piece in enumerate(character.gear, 1))
    change = max(0, outfit.purse_budget(character, book).left)
    # Creation counts as a chapter: the one before the first.
    used = {"Bargain": 0} if prices and character.has("Bargain") else {}
    return put_away_unusable(replace(character, gear=gear, aurums=change, perks_used=used), book)
