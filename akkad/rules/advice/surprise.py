"""A character by lot: a ready build's idea, made anew within a campaign's budgets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from akkad.rules.advice.company import OUTLINES, build_like, lacking
from akkad.rules.advice.traits import suited
from akkad.rules.builds import BUILDS, Build
from akkad.rules.catalogue import Gear
from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.creation import outfit, points
from akkad.rules.creation.verdict import check
from akkad.rules.equipment import loadout, why_unusable
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Kind, Mastery, Stat

# A build would be something else without these.
DEFINING = ("Mounted", "Locksmith", "Provoke")
USEFUL_TO_ANYONE = (
    *("Celerity", "Daunt", "Dire Parry", "Focused Strike", "Indomitable", "Inspirational"),
    *("Mystic Vigor", "Reposition", "Shield Wall", "Tag-In"),
)
GROWTH_STEP = 5


def _idea(company: Sequence[Character], book: Rulebook, lot: Random) -> Build:
    """One that the company lacks, if any is left, and likelier for each gap that it fills."""
    taken = [build_like(character, book) for character in company]
    free = [build for build in BUILDS.values() if build not in taken] or [*BUILDS.values()]
    gaps = set(lacking(company, book)) if company else set()
    return lot.choices(free, [1 + 3 * len(OUTLINES[build.key].roles & gaps) for build in free])[0]


def _shared_out(
    amount: int, like: Mapping[Stat, int], lowest: Mapping[Stat, int], room: int, step: int, lot: Random
) -> dict[Stat, int]:
    """Each step goes to the stat that is furthest behind its share. None gains more than `room` allows."""
    shares = {stat: (like[stat] - lowest[stat]) * lot.uniform(0.7, 1.3) + 0.01 for stat in Stat}
    given = dict(lowest)
    while (left := amount - sum(given.values())) > 0:
        open_stats = [stat for stat in Stat if given[stat] < room + (lowest[stat] if stat is Stat.VIT else 0)]
        if not open_stats:
            break
        neediest = max(open_stats, key=lambda stat: shares[stat] / (given[stat] - lowest[stat] + step / 2))
        given[neediest] += min(step, left)
    return given


def _with_traits(character: Character, idea: Character, book: Rulebook, lot: Random) -> Character:
    names = [name for name in DEFINING if idea.has(name)]
    kept = replace(character, traits=tuple(map(HeldTrait, names)), gear=idea.gear)
    fitting = [*suited(kept, book), *(held.name for held in idea.traits)]
    for more in (fitting, USEFUL_TO_ANYONE):
        names += lot.sample(more, len(more))
    # These two cancel each other out, so only the first is kept.
    spoiled = [name for name in dict.fromkeys(names) if name in ("Provoke", "Shade")][1:]
    chosen = [name for name in dict.fromkeys(names) if name not in spoiled][: book.house.starting_traits]
    return replace(character, traits=tuple(map(HeldTrait, chosen)))


def _bought(character: Character, book: Rulebook, gear: Gear) -> Character | None:
    """None if it cannot be used, paid for or carried."""
    piece = Piece(str(len(character.gear) + 1), gear.name, gear.condition)
    holding = replace(character, gear=(*character.gear, piece))
    left = (outfit.purse_budget(holding, book).left, outfit.slot_budget(holding, book).left)
    if not gear.is_sold or why_unusable(character, book, gear) or min(left) < 0:
        return None
    equipped = holding.with_piece(replace(piece, equipped=True))
    return holding if loadout(equipped, book).faults else equipped


def _outfitted(character: Character, idea: Character, book: Rulebook, lot: Random) -> Character:
    """The idea's kit, or as much as the purse allows. Its weapon may give way to one that is as good."""
    usual, *rest = (book.gear[piece.name] for piece in idea.gear)
    rest.sort(key=lambda gear: gear.use != "heal")
    spare = book.house.purse - sum(gear.cost or 0 for gear in rest if gear.use == "heal" or gear.is_worn)
    arms = [
        gear
        for gear in book.gear.values()
        if gear.mastery is usual.mastery and gear.use == "attack" and _bought(character, book, gear)
    ]
    arms.sort(key=lambda gear: -(gear.might or 0))
    within = [gear for gear in arms if (gear.cost or 0) <= spare and gear not in rest]
    good = [gear for gear in within if (gear.might or 0) >= (usual.might or 0) - 1]
    weapon = [lot.choice(good)] if good else (within or arms)[:1]
    for gear in (*weapon, *(gear for gear in rest if gear not in weapon), book.gear["Vulnerary (1)"]):
        if gear.kind is not Kind.ITEM or all(piece.name != gear.name for piece in character.gear):
            character = _bought(character, book, gear) or character
    return character


def _ranks(idea: Character, book: Rulebook, lot: Random) -> Character:
    """A weapon rank that the kit makes no use of goes to any other weapon."""
    used = {book.gear[piece.name].mastery for piece in idea.gear}
    others = [mastery for mastery in Mastery if not mastery.is_magic and mastery not in used]
    ranks = {(one if one in used else lot.choice(others)): rank for one, rank in idea.ranks.items()}
    return Character(idea.stats, idea.growths, ranks)


def surprise(book: Rulebook, seed: int, company: Sequence[Character] = ()) -> tuple[Build, Character]:
    """The build that it takes after, and a character that is legal by this book."""
    lot = Random(seed)
    build, house = _idea(company, book, lot), book.house
    idea = build.character
    in_all = house.stat_points + points.LOWEST_STATS[Stat.VIT]
    stats = _shared_out(in_all, idea.stats, points.LOWEST_STATS, house.stat_cap, 1, lot)
    character = _with_traits(replace(_ranks(idea, book, lot), stats=stats), idea, book, lot)
    pool = points.growth_budget(character, book).allowed
    growths = _shared_out(pool, idea.growths, points.LOWEST_GROWTHS, pool, GROWTH_STEP, lot)
    character = _outfitted(replace(character, growths=growths), idea, book, lot)
    verdict = check(character, book)
    if verdict.problems:
        raise Refusal(f"These house rules left no legal surprise. {verdict.problems[0].message}")
    return build, replace(character, aurums=verdict.aurums.left)
