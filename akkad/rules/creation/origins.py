"""How a character who was not created here probably looked at level 1."""

from dataclasses import replace

from akkad.rules.character import Character, HeldTrait, Piece
from akkad.rules.creation import outfit, picks, points
from akkad.rules.equipment import carried, put_away_unusable
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Mastery, Rank, Stat
from akkad.rules.traits import traits_of

STARTING_RANKS = ((Rank.C, Rank.D), (Rank.D, Rank.D), (Rank.D, Rank.E))  # by the schools among the two


def _stats(character: Character, book: Rulebook) -> dict[Stat, int]:
    """Each point goes to the stat that is furthest below today's value less its average gains."""
    levels = character.level - 1
    aim = {stat: character.stats[stat] - character.growths[stat] * levels / 100 for stat in Stat}
    stats = dict(points.LOWEST_STATS)
    for _ in range(points.stat_budget(replace(character, stats=stats), book).left):
        if room := [stat for stat in Stat if stats[stat] < points.highest_stat(stat, book)]:
            stats[max(room, key=lambda stat: aim[stat] - stats[stat])] += 1
    return stats


def _growths(veteran: Character, recruit: Character, book: Rulebook) -> dict[Stat, int]:
    """What a later trait added comes off the highest rates."""
    growths = dict(veteran.growths)
    budget = points.growth_budget(recruit, book)
    for _ in range(min(-budget.left, points.growth_budget(veteran, book).allowed - budget.allowed)):
        growths[max(growths, key=growths.__getitem__)] -= 1
    return growths


def _ranks(character: Character) -> dict[Mastery, Rank]:
    if not any(picks.rank_problems(character)):
        return character.ranks
    trained = [mastery for mastery, rank in character.ranks.items() if mastery.is_magic or rank.step]
    trained.sort(key=lambda one: (-character.ranks[one].step, -character.weapon_xp.get(one, 0)))
    best = trained[:2]
    return dict(zip(best, STARTING_RANKS[sum(mastery.is_magic for mastery in best)], strict=False))


def _traits(veteran: Character, book: Rulebook) -> tuple[HeldTrait, ...]:
    """Later picks are utility traits, so battle traits came first."""
    battle = {trait.name for trait in traits_of(veteran, book) if trait.section == "battle"}
    oldest_first = sorted(veteran.traits, key=lambda held: held.name not in battle)
    return tuple(oldest_first[: book.house.starting_traits])


def _outfitted(recruit: Character, veteran: Character, book: Rulebook) -> Character:
    """With as much of today's gear, new, as the starting purse buys."""
    for piece, gear in sorted(carried(veteran, book), key=lambda held: not held[0].equipped):
        laden = replace(
            recruit, gear=(*recruit.gear, Piece(piece.id, gear.name, gear.condition, piece.equipped))
        )
        if not any(outfit.gear_problems(put_away_unusable(laden, book), book)):
            recruit = laden
    return put_away_unusable(recruit, book)


def origin(veteran: Character, book: Rulebook) -> Character:
    recruit = Character(
        stats=_stats(veteran, book),
        growths=veteran.growths,
        ranks=_ranks(veteran),
        traits=_traits(veteran, book),
    )
    return _outfitted(replace(recruit, growths=_growths(veteran, recruit, book)), veteran, book)
