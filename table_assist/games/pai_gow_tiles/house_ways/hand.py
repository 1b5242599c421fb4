"""Four tiles and the three ways to set them, as a house way sees them."""

from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from table_assist.games.pai_gow_tiles.ranking import FACES, PAIR, Kind, Rank, rank_of
from table_assist.pieces.pack import Piece

# Any one of these kinds, as "a 7" means either seven.
AnyOf = frozenset[Kind]


class Arrangement(NamedTuple):
    low: Rank
    high: Rank
    low_tiles: tuple[Kind, ...]
    high_tiles: tuple[Kind, ...]

    @property
    def scores(self) -> tuple[int, int]:
        return self.low.score, self.high.score

    def beats(self, other: "Arrangement") -> bool:
        """Whether it is at least as strong in both hands, and stronger in one."""
        return self.low >= other.low and self.high >= other.high and self[:2] != other[:2]


class TilesHand:
    def __init__(self, tiles: tuple[Kind, ...]):
        self.tiles = tiles
        a, b, c, d = tiles
        ways = [_arranged((a, b), (c, d)), _arranged((a, c), (b, d)), _arranged((a, d), (b, c))]
        self.unbeaten = [way for way in ways if not any(other.beats(way) for other in ways)]
        self.best_low = max(self.unbeaten, key=lambda way: way.low)
        self.best_high = max(self.unbeaten, key=lambda way: way.high)

    @property
    def pair(self) -> Kind | None:
        return self.best_high.high_tiles[0] if self.best_high.high.score == PAIR else None

    def holds(self, *required: AnyOf) -> bool:
        return fits(self.tiles, required)


def fits(tiles: tuple[Kind, ...], required: tuple[AnyOf, ...]) -> bool:
    """Whether there is a different tile for each of `required`."""
    return any(
        all(tile in choice for tile, choice in zip(chosen, required, strict=True))
        for chosen in permutations(tiles, len(required))
    )


def distinct_hands() -> list[tuple[Kind, ...]]:
    return [
        tiles
        for tiles in combinations_with_replacement(sorted(Kind, reverse=True), 4)
        if tiles[0] != tiles[2] and tiles[1] != tiles[3]
    ]


def tiles_of(hand: tuple[Kind, ...]) -> tuple[Piece, ...]:
    """Return the first tile of each kind, and for a pair its mate as well."""
    return tuple(FACES[kind].tiles[-1 if kind in hand[:at] else 0] for at, kind in enumerate(hand))


def _arranged(one: tuple[Kind, ...], other: tuple[Kind, ...]) -> Arrangement:
    (low, low_tiles), (high, high_tiles) = sorted((rank_of(*half), half) for half in (one, other))
    return Arrangement(low, high, low_tiles, high_tiles)
