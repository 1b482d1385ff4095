"""The starting ranks and traits."""

from collections import Counter
from collections.abc import Iterator, Mapping

from akkad.rules.character import Character
from akkad.rules.creation.findings import Finding
from akkad.rules.mastery import rank_in
from akkad.rules.rulebook import BOOK, Rulebook
from akkad.rules.terms import SCHOOL_STAT, Mastery, Rank
from akkad.rules.traits import traits_of, unmet_prerequisite
from akkad.rules.wording import counted, listed

# Traits that do nothing without a rank in one of these schools.
NEEDS_A_SCHOOL = {
    "Mystical Musing": (Mastery.MYSTICISM,),
    "Communal Healing": (Mastery.THEURGY,),
    "Fear of the Gods": tuple(SCHOOL_STAT),
    "Dangerous Sorcery": tuple(SCHOOL_STAT),
    "Hastened Spell": tuple(SCHOOL_STAT),
}


def _advice(picks: Mapping[Mastery, Rank]) -> str:
    """Empty for picks that are legal."""
    magic = sorted(rank for mastery, rank in picks.items() if mastery.is_magic)
    martial = sorted(rank for mastery, rank in picks.items() if not mastery.is_magic)
    if not magic:
        legal = martial == [Rank.C, Rank.D]
        advice = "Pick one weapon at C and another at D, or a school of magic at D and a weapon at D."
    elif len(magic) == 1:
        legal = magic == martial == [Rank.D]
        advice = "With one school of magic, set the school to D and exactly one weapon to D."
    else:
        legal = magic == [Rank.D, Rank.E] and not martial
        advice = "With both schools of magic, set one to D and the other to E, and leave every weapon at E."
    return "" if legal else advice


def rank_problems(character: Character, book: Rulebook = BOOK) -> Iterator[Finding]:
    picks = {
        mastery: rank for mastery, rank in character.ranks.items() if mastery.is_magic or rank is not Rank.E
    }
    if advice := _advice(picks):
        openers = {trait.opens: trait for trait in traits_of(character, book) if trait.opens}
        given = [school for school in picks if school in openers]
        is_only_fault = not _advice({mastery: picks[mastery] for mastery in picks if mastery not in given})
        if needless := [school for school in given if is_only_fault or picks[school] is Rank.E]:
            advice = " ".join(
                f"Clear {school.label}: {openers[school].name} gives it rank E without a pick."
                for school in needless
            )
        chosen = listed(f"{mastery.label} {rank}" for mastery, rank in picks.items())
        yield Finding("ranks", f"The picks so far are {chosen}. {advice}" if picks else advice)


def trait_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    held, wanted = len(character.traits), book.house.starting_traits
    if held < wanted:
        yield Finding(
            "traits", f"Choose {counted(wanted - held, 'more trait')}: a character starts with {wanted}."
        )
    elif held > wanted:
        yield Finding("traits", f"Drop {counted(held - wanted, 'trait')}: a character starts with {wanted}.")
    yield from held_trait_problems(character, book)


def held_trait_problems(character: Character, book: Rulebook) -> Iterator[Finding]:
    for name, copies in Counter(trait.name for trait in character.traits).items():
        if copies > 1:
            yield Finding("traits", f"{name} can be held only once. Choose another trait.", waivable=False)
    for trait in traits_of(character, book):
        if trait.retired:
            yield Finding("traits", f"{trait.name} is retired from this campaign. Choose another trait.")
        if unmet := unmet_prerequisite(character, trait):
            yield Finding("traits", f"{unmet} Take one of those, or choose another trait.")
        if trait.chooses_stat and any(
            held.name == trait.name and not held.choice for held in character.traits
        ):
            message = f"{trait.name} needs one of the seven stats. Choose one, as in {trait.name} (SPD)."
            yield Finding("traits", message, waivable=False)


def trait_warnings(character: Character, book: Rulebook) -> Iterator[Finding]:
    for trait in traits_of(character, book):
        schools = NEEDS_A_SCHOOL.get(trait.name, ())
        if schools and not any(rank_in(character, book, school) for school in schools):
            names = listed((school.label for school in schools), "or")
            yield Finding("traits", f"{trait.name} does nothing without a rank in {names}.")
        if trait.opens in character.ranks and trait.opens not in character.schools_by_trait:
            yield Finding("traits", f"{trait.name} adds nothing: {trait.opens.label} has a rank already.")
    if character.has("Unspeakable Act") and not any(gear.life_cost for gear in book.gear.values()):
        yield Finding("traits", "Unspeakable Act does nothing until the GM writes Grave Magick spells.")
    if character.has("Provoke") and character.has("Shade"):
        yield Finding("traits", "Provoke and Shade cancel each other out.")
