"""Four tiles and the ways to set them: the words in which a house way is written."""

from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from table_assist.games.pai_gow_tiles.ranking import PAIR, Kind, Rank, rank_of

# Any one of these kinds, as "a 7" means either seven.
AnyOf = frozenset[Kind]


class Setting(NamedTuple):
    low: Rank
    high: Rank
    low_tiles: tuple[Kind, ...]
    high_tiles: tuple[Kind, ...]

    @property
    def scores(self) -> tuple[int, int]:
        return self.low.score, self.high.score

    def beats(self, other: "Setting") -> bool:
        """At least as strong in both hands, and stronger in one."""
        return self.low >= other.low and self.high >= other.high and self[:2] != other[:2]


class Hand:
    def __init__(self, tiles: tuple[Kind, ...]):
        self.tiles = tiles
        a, b, c, d = tiles
        self.settings = [_setting((a, b), (c, d)), _setting((a, c), (b, d)), _setting((a, d), (b, c))]
        self.left = [one for one in self.settings if not any(other.beats(one) for other in self.settings)]
        self.best_low = max(self.left, key=lambda setting: setting.low)
        self.best_high = max(self.left, key=lambda setting: setting.high)

    @property
    def pair(self) -> Kind | None:
        return self.best_high.high_tiles[0] if self.best_high.high.score == PAIR else None

    def holds(self, *wanted: AnyOf) -> bool:
        return fits(self.tiles, wanted)


def fits(tiles: tuple[Kind, ...], wanted: tuple[AnyOf, ...]) -> bool:
    """Whether there is a different tile for each one wanted."""
    return any(
        all(tile in choice for tile, choice in zip(chosen, wanted, strict=True))
        for chosen in permutations(tiles, len(wanted))
    )


def distinct_hands() -> list[tuple[Kind, ...]]:
    return [
        tiles
        for tiles in combinations_with_replacement(sorted(Kind, reverse=True), 4)
        if tiles[0] != tiles[2] and tiles[1] != tiles[3]
    ]


def _setting(one: tuple[Kind, ...], other: tuple[Kind, ...]) -> Setting:
    (low, low_tiles), (high, high_tiles) = sorted((rank_of(*half), half) for half in (one, other))
    return Setting(low, high, low_tiles, high_tiles)
