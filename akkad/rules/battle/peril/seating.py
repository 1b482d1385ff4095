"""Giving each attacker a tile of its own, so that together they weigh the most."""

from collections.abc import Sequence
from typing import NamedTuple

from akkad.rules.battle.regions import Region


class Bid(NamedTuple):
    weight: int  # above 0
    tiles: Region  # any one of them will do


class Seat(NamedTuple):
    bid: int  # its place among the bidder's
    tile: Region
    weight: int


def seating(bidders: Sequence[Sequence[Bid]]) -> dict[int, Seat]:
    """A matching of the greatest weight, by each bidder's place. Those left out have no seat."""
    seats: dict[int, Seat] = {}
    taken = 0
    for newcomer, bids in enumerate(bidders):
        if not bids:
            continue
        top = max(bids)
        if free := top.tiles & ~taken:
            seats[newcomer] = Seat(bids.index(top), free & -free, top.weight)
            taken |= free & -free
        elif _may_gain(bidders, seats, newcomer, taken):
            for bidder, seat in _best_shuffle(bidders, seats, newcomer, taken).items():
                if seat:
                    seats[bidder] = seat
                else:
                    del seats[bidder]
            taken = sum(seat.tile for seat in seats.values())
    return seats


def _may_gain(bidders: Sequence[Sequence[Bid]], seats: dict[int, Seat], newcomer: int, taken: Region) -> bool:
    """A quick no for the usual latecomer: all who are in its way weigh no less, and have nowhere to go."""
    ceiling, wanted = max(bidders[newcomer]).weight, 0
    for bid in bidders[newcomer]:
        wanted |= bid.tiles
    return bool(wanted & ~taken) or any(
        seat.weight < ceiling
        or any(bid.tiles & ~wanted or bid.weight > seat.weight for bid in bidders[holder])
        for holder, seat in seats.items()
        if seat.tile & wanted
    )


def _best_shuffle(
    bidders: Sequence[Sequence[Bid]], seats: dict[int, Seat], newcomer: int, taken: Region
) -> dict[int, Seat | None]:
    """The newcomer takes a tile, whose holder takes another, and so on until one is free or one gives way."""
    ceiling = max(bidders[newcomer]).weight
    chains: dict[int, tuple[int, dict[int, Seat | None]]] = {newcomer: (0, {})}  # by who is left standing
    most, best, waiting = 0, dict[int, Seat | None](), [newcomer]
    while waiting:
        gain, moves = chains[mover := waiting.pop(0)]
        if gain > most:
            most, best = gain, moves | {mover: None}
        for place, (weight, tiles) in enumerate(bidders[mover]):
            if (free := tiles & ~taken) and gain + weight > most:
                most, best = gain + weight, moves | {mover: Seat(place, free & -free, weight)}
        if most == ceiling:
            break
        for place, (weight, tiles) in enumerate(bidders[mover]):
            for holder, held in seats.items():
                if held.tile & tiles and holder != mover and holder not in moves:
                    after = gain + weight - held.weight
                    if holder not in chains or after > chains[holder][0]:
                        chains[holder] = after, moves | {mover: Seat(place, held.tile, weight)}
                        waiting.append(holder)
    return best
