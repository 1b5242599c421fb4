"""The strengths of many set hands at once, on the scale of `ranking`. Hands are given as bits."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from table_assist.games.pai_gow_poker.ranking import RANK, Wheel, rank_counts, rank_two
from table_assist.games.side_bets.card_group import BIT, EVERY_RANK
from table_assist.games.side_bets.card_odds import Bits

Strengths = NDArray[np.int32]

# Each suit's mask as a tally without its suits: a hex digit for each rank, above the joker's.
_COUNTS = sum((np.arange(EVERY_RANK + 1) >> rank & 1) << 4 * (rank + 1) for rank in range(13))
# By the places of the two cards' bits.
_LOWS = np.array([[rank_two(RANK[one], RANK[other]) for other in BIT] for one in BIT], np.int32)


def every_split(hands: Bits, wheel: Wheel) -> tuple[Strengths, Strengths]:
    """Return the strengths of each hand's 21 splits, a row a split. A foul is 0 both low and high."""
    cards, rest = [], hands
    for _ in range(7):
        cards.append(rest & -rest)
        rest = rest ^ cards[-1]
    splits = [_split(hands, one | other, wheel) for one, other in combinations(cards, 2)]
    low, high = np.stack(splits, axis=1)
    return low * (low <= high), high * (low <= high)


def _split(hands: Bits, fronts: Bits, wheel: Wheel) -> tuple[Strengths, Strengths]:
    """Return the low and the high strength of each hand, set with those two cards in front."""
    first = fronts & -fronts
    low = _LOWS[np.bitwise_count(first - 1), np.bitwise_count((fronts ^ first) - 1)]
    return low, _high(hands ^ fronts, wheel)


def _high(backs: Bits, wheel: Wheel) -> Strengths:
    suits, joker = [backs >> shift & EVERY_RANK for shift in (0, 13, 26, 39)], backs >> 52
    counts = sum(np.take(_COUNTS, suit) for suit in suits) + joker
    suited = np.max([np.bitwise_count(suit) for suit in suits], axis=0) + joker == 5
    # Only some 10,000 backs differ, and those are ranked by the live table's code.
    kinds, which = np.unique(counts << 1 | suited, return_inverse=True)
    ranked = [rank_counts(kind >> 1, bool(kind & 1), wheel) for kind in kinds.tolist()]
    return np.array(ranked, np.int32)[which]
