"""Giving each attacker a tile of its own, so that together they weigh the most.

It is the Hungarian method. A tile that several want gets dearer, until one of them would as soon go elsewhere
or without. Tiles of one price are one region, so a bidder weighs them all at once.
"""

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


Bids = Sequence[tuple[int, Region]]  # each a `Bid`
Prices = list[tuple[int, Region]]


def seating(bidders: Sequence[Bids]) -> dict[int, Seat]:
    """A matching of the greatest weight, by each bidder's place. Those left out have no seat."""
    return {bidder: _seat(bidders[bidder], tile) for tile, bidder in holders(bidders).items()}


def _seat(bids: Bids, tile: Region) -> Seat:
    most = worth(bids, tile)
    return Seat([weight == most and bool(tiles & tile) for weight, tiles in bids].index(True), tile, most)


def worth(bids: Bids, tile: Region) -> int:
    most = 0
    for weight, tiles in bids:
        if weight > most and tiles & tile:
            most = weight
    return most


def holders(bidders: Sequence[Bids]) -> dict[Region, int]:
    """Of `seating`, only who has each tile."""
    held: dict[Region, int] = {}
    prices, free = [(0, -1)], -1
    for newcomer, bids in enumerate(bidders):
        gain, wanted = _favourites(bids, prices)
        if tiles := wanted & free:
            held[tile := tiles & -tiles] = newcomer
            free ^= tile
        elif gain:
            prices, free = _make_room(bidders, newcomer, held, prices, free)
    return held


def _favourites(bids: Bids, prices: Prices, among: Region = -1) -> tuple[int, Region]:
    """The most that a tile is worth above its price, and the tiles that are. With no gain, none."""
    most = best = 0
    for weight, tiles in bids:
        for price, area in prices:
            if (gain := weight - price) >= most and gain > 0 and (found := tiles & area & among):
                best, most = found if gain > most else best | found, gain
    return most, best


def _make_room(
    bidders: Sequence[Bids], newcomer: int, held: dict[Region, int], prices: Prices, free: Region
) -> tuple[Prices, Region]:
    """The newcomer takes a tile, whose holder takes another, and so on until one is free or one gives way."""
    while True:
        ousted: dict[int, tuple[Region, int]] = {}  # from which tile, and by whom
        movers, gains, contested = [newcomer], [], 0
        for mover in movers:
            gain, wanted = _favourites(bidders[mover], prices)
            if (tiles := wanted & free) or not gain:
                if tile := tiles & -tiles:
                    held[tile] = mover
                while mover != newcomer:
                    left, mover = ousted[mover]
                    held[left] = mover
                return prices, free ^ tile
            gains.append(gain)
            fresh, contested = wanted & ~contested, contested | wanted
            while fresh:
                fresh ^= (tile := fresh & -fresh)
                ousted[held[tile]] = tile, mover
                movers.append(held[tile])
        others = ~contested
        rise = min(
            gain - _favourites(bidders[mover], prices, others)[0]
            for mover, gain in zip(movers, gains, strict=True)
        )
        split = (
            part
            for price, area in prices
            for part in ((price, area & others), (price + rise, area & contested))
        )
        prices = [part for part in split if part[1]]
