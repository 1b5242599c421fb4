"""Every deal of one seat and the dealer, in arrays.

Only kinds matter, so each of the 3,620 distinct hands stands for all the ways to pick its tiles.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from table_assist.games.pai_gow_tiles.conditions.tile_group import group_of, group_of_tiles
from table_assist.games.pai_gow_tiles.house_ways.hand import distinct_hands, tiles_of, ways_to_hold
from table_assist.games.pai_gow_tiles.house_ways.set_hand import house_way
from table_assist.games.pai_gow_tiles.ranking import Kind, rank
from table_assist.games.pai_gow_tiles.settings import TilesSettings

# A number for each distinct hand.
ByHand = NDArray[np.int64]


class Deals:
    """The distinct hands, each set the house way. `groups` has them as each subject's tests take them."""

    def __init__(self, settings: TilesSettings):
        hands = distinct_hands()
        splits = [house_way(settings, tiles_of(hand)) for hand in hands]
        whole = np.array([group_of(hand) for hand in hands])
        self.groups: dict[str, ByHand] = {
            "seat": whole,
            "dealer": whole,
            "dealer_low": np.array([group_of_tiles(split.low) for split in splits]),
            "dealer_high": np.array([group_of_tiles(split.high) for split in splits]),
        }
        self.low: ByHand = np.array([rank(split.low).strength for split in splits])
        self.high: ByHand = np.array([rank(split.high).strength for split in splits])
        self.ways: ByHand = np.array([ways_to_hold(hand) for hand in hands])
        self._pairs, self._held = np.divmod(whole, 1 << len(Kind))
        self._singles = self._held ^ self._pairs

    def against_each(self) -> Iterator[ByHand]:
        """Yield, for each distinct hand in turn, the number of deals that give the other spot each hand."""
        for held, pairs, ways in zip(self._held, self._pairs, self.ways, strict=True):
            possible = (self._pairs & held | self._held & pairs) == 0
            # There are two tiles to choose from for each single of a kind that the first hand lacks.
            yield possible * ways << np.bitwise_count(self._singles & ~held)
