"""A character who comes from play elsewhere keeps what they earned, and no creation budget binds them."""

from collections.abc import Iterator
from dataclasses import replace

from akkad.rules.character import Character
from akkad.rules.creation import outfit, picks, points
from akkad.rules.creation.findings import Finding
from akkad.rules.creation.verdict import Verdict, begin_play, check, unknown_names
from akkad.rules.equipment import carried
from akkad.rules.levels import level_cap
from akkad.rules.mastery import proficiencies
from akkad.rules.milestones import SWAP_EVERY, picks_owed
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import counted


def signs_of_play(character: Character, book: Rulebook) -> list[str]:
    """What no new character has. A purse is no such sign: people get the change wrong."""
    signs = {
        f"level {character.level}": character.level > 1,
        f"{character.xp} XP": character.xp,
        "weapon XP": any(character.weapon_xp.values()),
        "worn gear": any(piece.condition < gear.condition for piece, gear in carried(character, book)),
    }
    return [sign for sign, shown in signs.items() if shown]


def without_progress(character: Character, book: Rulebook) -> Character:
    full = {piece.id: gear.condition for piece, gear in carried(character, book)}
    gear = tuple(replace(piece, condition=full.get(piece.id, piece.condition)) for piece in character.gear)
    return Character(character.stats, character.growths, character.ranks, character.traits, gear)


def _progress_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    if character.level > level_cap(book):
        yield Finding("stats", f"The level cap here is {level_cap(book)}. Lower the level.", waivable=False)
    for skill in proficiencies(character, book):
        if skill.threshold and skill.weapon_xp >= skill.threshold:
            message = (
                f"{skill.mastery.label} leaves rank {skill.rank} at {skill.threshold} weapon XP, and has "
                f"{skill.weapon_xp}. Count only what was earned since the last rank."
            )
            yield Finding("ranks", message, waivable=False)


def _doubts(character: Character, book: Rulebook) -> Iterator[Finding]:
    """What levels do not explain."""
    growth = points.growth_budget(character, book)
    if growth.left:
        yield Finding("growths", f"The growths add up to {growth.spent}%, not the usual {growth.allowed}%.")
    held, due = len(character.traits), book.house.starting_traits + len(picks_owed(character))
    if not book.house.starting_traits <= held <= due:
        message = f"This sheet has {counted(held, 'trait')}, where level {character.level} gives {due}."
        yield Finding("traits", message)


def check_veteran(character: Character, book: Rulebook) -> Verdict:
    numbers = (*points.stat_problems(character, book), *points.growth_problems(character, book))
    return replace(
        check(character, book),
        problems=[
            *(problem for problem in numbers if not problem.waivable),
            *_progress_problems(character, book),
            *picks.held_trait_problems(character, book),
            *(problem for problem in outfit.gear_problems(character, book) if problem.code != "aurums"),
            *unknown_names(character, book),
        ],
        warnings=[*_doubts(character, book), *outfit.gear_warnings(character, book)],
    )


def _with_milestones(character: Character, book: Rulebook) -> Character:
    """Each trait past the starting ones settles a pick, and the swap of the same level."""
    settled = picks_owed(character)[: max(0, len(character.traits) - book.house.starting_traits)]
    swapped = (level for level in settled if level % SWAP_EVERY == 0)
    return replace(character, picks_made=tuple(settled), swaps_made=tuple(swapped))


def carry_on(character: Character, book: Rulebook, id_prefix: str) -> Character:
    """Into play as it stands, paying for nothing."""
    begun = begin_play(_with_milestones(character, book), book, id_prefix)
    gear = tuple(replace(piece, paid=None) for piece in begun.gear)
    return replace(begun, gear=gear, aurums=character.aurums, perks_used={})


def progress_lines(character: Character, book: Rulebook) -> list[str]:
    """All that approval would keep, in words."""
    earned = sum(character.growths.values()) * (character.level - 1) / 100
    trained = [
        f"{skill.mastery.label} {skill.rank or 'unranked'} with {skill.weapon_xp}"
        for skill in proficiencies(character, book)
        if skill.weapon_xp
    ]
    worn = [
        f"{gear.name} {piece.condition}/{gear.condition}"
        for piece, gear in carried(character, book)
        if piece.condition < gear.condition
    ]
    owed = [f"level {level}" for level in picks_owed(_with_milestones(character, book))]
    return [
        f"Level {character.level} with {character.xp} XP",
        f"Purse: {character.aurums:,} Aurums",
        f"Stat points: {points.stat_budget(character, book).spent}, where the average for this level "
        f"and these growths is {book.house.stat_points + earned:.0f}",
        f"Weapon XP: {', '.join(trained) or 'none'}",
        f"Wear: {', '.join(worn) or 'none'}",
        f"Trait picks still owed: {', '.join(owed) or 'none'}",
    ]
