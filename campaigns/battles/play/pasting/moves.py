"""Where a clause says to move."""

from contextlib import suppress

from akkad.rules.battle import planning
from akkad.rules.battle.orders import Order, move_to
from akkad.rules.battle.state import Battle
from akkad.rules.battle.tiles import Tile
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from akkad.rules.wording import listed
from campaigns.battles.play.pasting import words
from campaigns.battles.play.pasting.clauses import Clause


def position(state: Battle, book: Rulebook, order: Order) -> Tile:
    return next(tile for tile, cost in planning.destinations(state, book, order).items() if not cost)


def stepped(state: Battle, book: Rulebook, order: Order, tile: Tile) -> Order:
    """Raises the rules' own refusal if the unit cannot get there."""
    if tile == position(state, book, order):
        return order
    planning.question(state, book, order.then(move_to(tile)))
    return order.then(move_to(tile))


def moved(state: Battle, book: Rulebook, order: Order, clause: Clause) -> Order:
    goal = _named_tile(state, order, clause) or _counted_off(state, book, order, clause)
    goal = goal or _beside(state, book, order, clause)
    direct = stepped(state, book, order, goal)
    for way in clause.tiles_after("via", "through")[:1]:
        if way not in planning.route(state, book, direct):
            with suppress(Refusal):  # nobody can stop on an ally's tile, or move in two parts with Regroup
                return stepped(state, book, stepped(state, book, order, way), goal)
    return direct


def _named_tile(state: Battle, order: Order, clause: Clause) -> Tile | None:
    """A tile on which someone named stands only says which one is meant."""
    taken = {unit.tile for token in clause.tokens for unit in token.units if unit.id != order.unit}
    places = [token for token in clause.places if token.after in words.TOWARD or token.tile not in taken]
    if len(places) > 1 and "or" in clause.said:
        raise Refusal(f"{clause} could mean {listed((str(token.tile) for token in places), 'or')}.")
    places = [token for token in places if token.after not in ("toward", "towards", "past", "near", "of")]
    if any(token.tile and token.tile not in state.ground for token in places):
        raise Refusal(f"{clause} names no tile of this map.")
    return places[-1].tile if places else None


def _counted_off(state: Battle, book: Rulebook, order: Order, clause: Clause) -> Tile | None:
    """As in "two tiles east and one south"."""
    (row, column), count, is_counted = position(state, book, order), 0, False
    for word in (token.word for token in clause.tokens):
        if word in words.COUNTS or (word.isdecimal() and len(word) < 3):
            count = words.COUNTS.index(word) + 1 if word in words.COUNTS else int(word)
        elif word in words.DIRECTIONS:
            if not count:
                return None
            down, right = words.DIRECTIONS[word]
            row, column, count, is_counted = row + down * count, column + right * count, 0, True
    return Tile(row, column) if is_counted and not count and Tile(row, column) in state.ground else None


def _beside(state: Battle, book: Rulebook, order: Order, clause: Clause) -> Tile:
    named = [
        token for token in clause.tokens if token.is_someone and token.units[:1] != (state.unit(order.unit),)
    ]
    named = named or ([clause.antecedent] if clause.antecedent and clause.has_a_pronoun else [])
    is_vague = clause.said & {"toward", "towards", "away", "from", "behind", "past", "range"}
    if not named or len(named[0].units) != 1 or is_vague:
        raise Refusal(f"{clause} names no tile of this map.")
    other = named[0].units[0]
    tiles = sorted(
        tile for tile in planning.destinations(state, book, order) if tile.distance(other.tile) == 1
    )
    if len(tiles) > 1:
        raise Refusal(f"{clause} could mean {listed(map(str, tiles), 'or')}.")
    if not tiles:
        raise Refusal(f"{clause} is not possible: no free tile next to {other.name} is within reach.")
    return tiles[0]
