"""How two versions of a character differ, in words."""

from collections import Counter
from collections.abc import Iterator

from akkad.rules.character import Character
from akkad.rules.terms import Mastery, Rank, Stat


def _numbers(character: Character) -> dict[str, str]:
    ranks = {
        mastery: character.ranks.get(mastery, "unranked" if mastery.is_magic else Rank.E)
        for mastery in Mastery
    }
    return {
        **{stat.value: str(character.stats[stat]) for stat in Stat},
        **{f"{stat} growth": f"{character.growths[stat]}%" for stat in Stat},
        **{f"{mastery.label} rank": str(rank) for mastery, rank in ranks.items()},
        **{f"{mastery.label} weapon XP": str(character.weapon_xp.get(mastery, 0)) for mastery in Mastery},
        "Level": str(character.level),
        "XP": str(character.xp),
    }


def _holdings(character: Character) -> Counter[str]:
    return Counter([*map(str, character.traits), *(piece.name for piece in character.gear)])


def _equipped(character: Character) -> set[str]:
    return {piece.name for piece in character.gear if piece.equipped}


def differences(before: Character, after: Character) -> Iterator[str]:
    was, now = _numbers(before), _numbers(after)
    yield from (f"{label}: {was[label]} → {now[label]}" for label in was if was[label] != now[label])
    had, has = _holdings(before), _holdings(after)
    yield from (f"Removed {name}" for name in (had - has).elements())
    yield from (f"Added {name}" for name in (has - had).elements())
    yield from (f"Unequipped {name}" for name in sorted(_equipped(before) - _equipped(after)) if name in has)
    yield from (f"Equipped {name}" for name in sorted(_equipped(after) - _equipped(before)))


def differences_in_play(before: Character, after: Character) -> Iterator[str]:
    """What only a character in play has: a purse, wear, and milestones."""
    if before.aurums != after.aurums:
        yield f"Aurums: {before.aurums:,} → {after.aurums:,}"
    had = {piece.id: piece.condition for piece in before.gear}
    for piece in after.gear:
        if had.get(piece.id, piece.condition) != piece.condition:
            yield f"{piece.name} condition: {had[piece.id]} → {piece.condition}"
    for spell, written in before.tomes.items():
        if after.tomes.get(spell, 0) != written:
            yield f"{spell} tome: {written} → {after.tomes.get(spell, 0)}"
    for noun, was, now in (
        ("pick", before.picks_made, after.picks_made),
        ("swap", before.swaps_made, after.swaps_made),
    ):
        for level in sorted(set(was) ^ set(now)):
            yield f"The level {level} {noun} is {'settled' if level in now else 'open again'}"
