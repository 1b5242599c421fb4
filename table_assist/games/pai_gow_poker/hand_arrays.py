"""The classes of `hand_classes` as numpy arrays, and how a house way sets each."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from table_assist.games.pai_gow_poker.hand_classes import every_hand
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.set_hand import set_hand
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings
from table_assist.games.side_bets.card_group import BIT, EVERY_RANK
from table_assist.games.side_bets.card_odds import Bits
from table_assist.pieces.pack import Piece


class HandClasses(NamedTuple):
    """A hand of each class, as cards and as bits, and how many hands it stands for, sorted by key."""

    cards: list[list[Piece]]
    bits: Bits
    ways: NDArray[np.int64]
    keys: NDArray[np.int64]

    def place_of(self, hands: Bits) -> NDArray[np.intp]:
        """Return the place of each hand's class."""
        return np.searchsorted(self.keys, _keys(hands))


@cache
def hand_classes() -> HandClasses:
    hands, ways = zip(*every_hand(), strict=True)
    bits = np.array([sum(map(BIT.__getitem__, hand)) for hand in hands])
    keys = _keys(bits)
    order = np.argsort(keys)
    return HandClasses([hands[at] for at in order.tolist()], bits[order], np.array(ways)[order], keys[order])


def house_fronts(settings: PokerWaySettings) -> Bits:
    """Return the two cards that the house way puts in front, for each class."""
    fronts = (set_hand(settings, PokerHand(cards, settings.wheel)).low for cards in hand_classes().cards)
    return np.array([BIT[one] | BIT[other] for one, other in fronts])


def _keys(hands: Bits) -> NDArray[np.int64]:
    """Return each hand's key: each rank's count in three bits, the joker, and the ranks of a flush."""
    a, b, c, d = suits = [hands >> shift & EVERY_RANK for shift in (0, 13, 26, 39)]
    joker = hands >> 52
    twos = a & b ^ c & d ^ (a ^ b) & (c ^ d)
    keys: NDArray[np.int64] = (a ^ b ^ c ^ d) << 40 | twos << 27 | (a & b & c & d) << 14 | joker << 13
    for suit in suits:
        keys |= suit * (np.bitwise_count(suit) + joker >= 5)
    return keys
