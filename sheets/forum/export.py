"""A sheet as a post. Whatever is written here, `reading` reads back as the same sheet."""

import re
from collections.abc import Iterator

from akkad.rules.attacks import Armament, armaments
from akkad.rules.character import BASE_VIT, Character, HeldTrait, Piece
from akkad.rules.creation.points import growth_budget, stat_budget
from akkad.rules.derived import derive
from akkad.rules.document import PieceDocument, SheetDocument
from akkad.rules.levels import XP_PER_LEVEL
from akkad.rules.mastery import Proficiency, proficiencies, rank_in
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank, Stat
from akkad.rules.traits import traits_of
from sheets.forum import post
from sheets.forum.dialects import Dialect
from sheets.forum.post import Block, Bold, Bullets, Heading, Paragraph, labelled
from sheets.forum.rendering import render

UNLISTED = " (not in the catalogue)"
BY_TRAIT = "by trait"
OWN_RANK = "own rank"
_BOOK_MASTERIES = {Mastery.AXES: "AXES/BLUNT", Mastery.BOWS: "BOWS/RANGED"}


def document_of(character: Character, name: str, book: Rulebook) -> SheetDocument:
    """A rank that has lapsed with its trait is left out."""
    return SheetDocument.model_construct(
        name=name,
        stats=character.stats,
        growths=character.growths,
        ranks={
            mastery: rank for mastery, rank in character.ranks.items() if rank_in(character, book, mastery)
        },
        traits=[str(held) for held in character.traits],
        gear=[
            PieceDocument(name=piece.name, equipped=piece.equipped, condition=piece.condition)
            for piece in character.gear
        ],
        level=character.level,
        xp=character.xp,
        weapon_xp=character.weapon_xp,
        aurums=character.aurums,
        dismounted=character.dismounted,
    )


def export_sheet(
    sheet: SheetDocument, book: Rulebook, dialect: Dialect, title: str = "", biography: str = ""
) -> list[str]:
    """The biography is prose."""
    character = sheet.to_character(book)
    layout = _book_layout if dialect is Dialect.PLAIN else _forum_layout
    blocks = [*layout(sheet, character, book, title.strip())]
    if dialect.markup.fold:
        blocks = [post.Fold(sheet.name or "Character sheet", blocks)]
    if biography.strip():
        blocks.append(post.Fold("Biography", [post.Prose(biography, quoted=True)]))
    return render(blocks, dialect)


def _forum_layout(sheet: SheetDocument, character: Character, book: Rulebook, title: str) -> Iterator[Block]:
    yield Paragraph([*_identity(sheet, title), *_progress(sheet, character, book)])
    yield Heading("Stats")
    header = ("Stat", "Value", "Growth") if sheet.growths else ("Stat", "Value")
    yield post.Table(header, [(stat, *_stat_cells(sheet, stat)) for stat in Stat])
    yield Paragraph([_combat_numbers(character, book)])
    yield Heading("Masteries")
    ranks = [
        (skill.mastery.label, _rank(skill, character, book), _weapon_xp(skill))
        for skill in proficiencies(character, book)
    ]
    yield post.Table(("Mastery", "Rank", "Weapon XP"), ranks)
    yield Heading("Traits")
    traits = [_trait_line(held, book) for held in character.traits]
    yield Bullets(traits) if traits else Paragraph(["None"])
    yield Heading("Equipment")
    armed = {armament.piece.id: armament for armament in armaments(character, book)}
    gear = [_gear_line(piece, armed.get(piece.id), book) for piece in character.gear]
    yield Bullets(gear) if gear else Paragraph(["None"])
    yield from _nothing_equipped(character)


def _book_layout(sheet: SheetDocument, character: Character, book: Rulebook, title: str) -> Iterator[Block]:
    if identity := [*_identity(sheet, title)]:
        yield Paragraph(identity)
    rows = [f"| {stat} -- {' | '.join(_stat_cells(sheet, stat))} |" for stat in Stat]
    yield post.Monospace("\n".join((*rows, "-" * 12, _totals(sheet, character, book))))
    yield Paragraph([_book_rank(skill, character, book) for skill in proficiencies(character, book)])
    traits = [(str(held), "" if held.name in book.traits else UNLISTED) for held in character.traits]
    gear = [(piece.name, _state(piece, book, brief=True)) for piece in character.gear]
    yield Paragraph([*_book_list("Traits", traits), *_book_list("Equipment", gear)])
    yield from _nothing_equipped(character)
    yield Paragraph([*_progress(sheet, character, book)])


def _identity(sheet: SheetDocument, title: str) -> Iterator[post.Line]:
    if sheet.name:
        yield labelled("Name", sheet.name)
    if title:
        yield labelled("Title", title)


def _progress(sheet: SheetDocument, character: Character, book: Rulebook) -> Iterator[post.Line]:
    yield labelled("Level", character.level)
    yield labelled("XP", f"{character.xp}/{XP_PER_LEVEL}")
    yield labelled("Aurums", f"{character.aurums:,}")
    if sheet.vit is not None:
        yield labelled("Current VIT", f"{sheet.vit}/{derive(character, book).vitality.value}")
    if character.dismounted:
        yield labelled("Dismounted", "yes")


def _stat_cells(sheet: SheetDocument, stat: Stat) -> list[str]:
    return [str(sheet.stats[stat]), *([f"{sheet.growths[stat]}%"] if sheet.growths else [])]


def _totals(sheet: SheetDocument, character: Character, book: Rulebook) -> str:
    """Level-ups take the stats past the points allowed, so these are shown at level 1 only."""
    allowed = f"/{stat_budget(character, book).allowed}" if character.level == 1 else ""
    growth = growth_budget(character, book)
    rates = f" {growth.spent}/{growth.allowed}% |" if sheet.growths else ""
    return f"| TOT -- {sum(character.stats.values()) - BASE_VIT}{allowed} |{rates}"


def _combat_numbers(character: Character, book: Rulebook) -> post.Line:
    derived = derive(character, book)
    changed = [f"{stat} {value}" for stat, value in derived.stats.items() if value != character.stats[stat]]
    totals = {
        "ACC": derived.accuracy,
        "AVO": derived.avoidance,
        "DEF": derived.defense,
        "RES": derived.resistance,
        "MVT": derived.movement,
        "WGT": derived.weight,
        "attack speed": derived.attack_speed,
    }
    return labelled("In battle", " · ".join((*changed, *(f"{n} {t.value}" for n, t in totals.items()))))


def _rank(skill: Proficiency, character: Character, book: Rulebook) -> str:
    opened = any(trait.opens is skill.mastery for trait in traits_of(character, book))
    if opened and skill.rank is Rank.E:
        return f"E ({OWN_RANK if skill.mastery in character.ranks else BY_TRAIT})"
    return skill.rank or "N/A"


def _weapon_xp(skill: Proficiency) -> str:
    return f"{skill.weapon_xp}/{skill.threshold}" if skill.threshold else str(skill.weapon_xp or "")


def _book_rank(skill: Proficiency, character: Character, book: Rulebook) -> str:
    label = _BOOK_MASTERIES.get(skill.mastery, skill.mastery.upper())
    earned = f" ({_weapon_xp(skill)} weapon XP)" if skill.weapon_xp else ""
    return f"{label} -- {_rank(skill, character, book)}{earned}"


def _book_list(label: str, entries: list[tuple[str, str]]) -> list[str]:
    """On one line, unless a name holds a sign that would blur where it ends."""
    if all(re.fullmatch(r"\w[\w &'-]*( \(\w+\))?", name) and UNLISTED not in more for name, more in entries):
        return [f"{label}: {', '.join(name + more for name, more in entries) or 'none'}"]
    return [f"{label}: ", *(f"- {name}{more}" for name, more in entries)]


def _trait_line(held: HeldTrait, book: Rulebook) -> post.Line:
    trait = book.traits.get(held.name)
    if trait is None:
        return Bold(held.name), UNLISTED
    return Bold(str(held)), f" — {trait.description}" if trait.description else ""


def _state(piece: Piece, book: Rulebook, brief: bool = False) -> str:
    gear = book.gear.get(piece.name)
    full = gear.condition if gear else 0
    marks = ["equipped"] if piece.equipped else []
    if piece.condition != full or (gear and not brief):
        marks.insert(0, f"{piece.condition}/{full}")
    return ("" if gear else UNLISTED) + (f" ({', '.join(marks)})" if marks else "")


def _gear_line(piece: Piece, armament: Armament | None, book: Rulebook) -> post.Line:
    numbers = []
    if armament:
        numbers = [f"{name} {total.value}" for name, total in vars(armament.attack).items() if total]
        numbers.append(f"range {armament.gear.range_text}")
    elif (gear := book.gear.get(piece.name)) and gear.defense:
        numbers = [f"DEF {gear.defense}"]
    return Bold(piece.name), _state(piece, book), f" — {', '.join(numbers)}" if numbers else ""


def _nothing_equipped(character: Character) -> Iterator[Block]:
    if character.gear and not any(piece.equipped for piece in character.gear):
        yield Paragraph([labelled("Equipped", "nothing")])
