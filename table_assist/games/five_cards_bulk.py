"""The five-card ranking for whole arrays of hands. Imports numpy, so settling a round never loads it."""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from table_assist.games.five_cards import RANK_OF, strength_of_ranks
from table_assist.pieces.cards import DECK, SUITS

# Any five of these, none more than four times, have a sum of their own: each is the least that keeps it so.
_RANK_WEIGHTS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
_SUMS = 5 * _RANK_WEIGHTS[-1]
_SUIT_BITS = 12
# Small enough for the working arrays to stay in the processor's cache.
_BATCH = 1 << 14


@cache
def _tables() -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int32]]:
    codes = [
        _RANK_WEIGHTS[RANK_OF[card] - 2] << _SUIT_BITS | 1 << 3 * SUITS.index(card[1]) for card in DECK.pieces
    ]
    flush_offsets = np.zeros(1 << _SUIT_BITS, np.intp)
    flush_offsets[[5 << 3 * suit for suit in range(4)]] = _SUMS
    known = np.zeros(2 * _SUMS, np.int32)
    for ranks in combinations_with_replacement(range(2, 15), 5):
        total, different = sum(_RANK_WEIGHTS[rank - 2] for rank in ranks), len(set(ranks))
        if different > 1:
            known[total] = strength_of_ranks(ranks, suited=False)
        if different == 5:
            known[_SUMS + total] = strength_of_ranks(ranks, suited=True)
    return np.array(codes, np.intp), flush_offsets, known


def strengths(hands: NDArray[np.integer[Any]]) -> NDArray[np.int32]:
    """`five_cards.strength` of each row. A row is five different positions in `DECK.pieces`."""
    codes, flush_offsets, known = _tables()
    found = np.empty(len(hands), np.int32)
    for start in range(0, len(hands), _BATCH):
        a, b, c, d, e = codes.take(hands[start : start + _BATCH]).T
        tally = a + b + c + d + e
        index = flush_offsets.take(tally & (1 << _SUIT_BITS) - 1) + (tally >> _SUIT_BITS)
        found[start : start + _BATCH] = known.take(index)
    return found
