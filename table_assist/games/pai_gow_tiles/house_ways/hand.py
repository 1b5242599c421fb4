"""Four tiles and the three ways to set them, as a house way sees them."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from table_assist.games.pai_gow_tiles.conditions.tile_group import group_of
from table_assist.games.pai_gow_tiles.ranking import FACES, Kind, Rank, rank_of
from table_assist.pieces.pack import Piece

# Tiles by kind, highest first.
Kinds = tuple[Kind, ...]


class Half(NamedTuple):
    rank: Rank
    tiles: Kinds
    group: int


class Arrangement(NamedTuple):
    """One way to set four tiles. The stronger half is the high hand, so none is a foul."""

    low: Half
    high: Half


class TilesHand:
    def __init__(self, tiles: Kinds):
        a, b, c, d = tiles
        self.group = group_of(tiles)
        self.arrangements = [_arranged((a, b), (c, d)), _arranged((a, c), (b, d)), _arranged((a, d), (b, c))]


def best_low(ways: list[Arrangement]) -> Arrangement:
    """Return the strongest low hand, and between equals the strongest high hand."""
    return max(ways, key=lambda way: (way.low.rank, way.high.rank))


def best_high(ways: list[Arrangement]) -> Arrangement:
    return max(ways, key=lambda way: (way.high.rank, way.low.rank))


@cache
def distinct_hands() -> tuple[Kinds, ...]:
    return tuple(
        tiles
        for tiles in combinations_with_replacement(sorted(Kind, reverse=True), 4)
        if tiles[0] != tiles[2] and tiles[1] != tiles[3]
    )


def ways_to_hold(hand: Kinds) -> int:
    """Return how many of the 35,960 hands have these kinds. A single may be either tile of its kind."""
    return 1 << sum(hand.count(kind) == 1 for kind in hand)


def tiles_of(hand: Kinds) -> tuple[Piece, ...]:
    """Return the first tile of each kind, and for a pair its mate as well."""
    return tuple(FACES[kind].tiles[-1 if kind in hand[:at] else 0] for at, kind in enumerate(hand))


def _arranged(one: Kinds, other: Kinds) -> Arrangement:
    return Arrangement(*sorted((_half(one), _half(other))))


@cache
def _half(tiles: Kinds) -> Half:
    return Half(rank_of(*tiles), tiles, group_of(tiles))
