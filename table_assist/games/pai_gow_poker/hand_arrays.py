"""The classes of `hand_classes` as numpy arrays, and how a house way sets each."""

from array import array
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from table_assist.games.pai_gow_poker.hand_classes import every_hand
from table_assist.games.pai_gow_poker.house_ways.exceptions import ListedCards, set_by_exception
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings
from table_assist.games.pai_gow_poker.house_ways.way import Way
from table_assist.games.pai_gow_poker.ranking import RANK, Wheel, rank_two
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


class SetClasses(NamedTuple):
    """How each class is set: by which line (0 is an exception), its front, and both strengths in a number."""

    numbers: NDArray[np.int64]
    fronts: Bits
    strengths: NDArray[np.int64]


def set_classes(settings: PokerWaySettings) -> SetClasses:
    """Set a hand of each class. The commonest come first, so that a refusal shows an everyday hand."""
    return _set_classes(settings.way, settings.house_way_exceptions, settings.wheel)


def house_fronts(settings: PokerWaySettings) -> Bits:
    """Return the two cards that the house way puts in front, for each class."""
    return set_classes(settings).fronts


# Checking a profile, comparing it and working out its odds all need this, and it takes seconds.
@lru_cache(maxsize=4)
def _set_classes(way: Way, exceptions: tuple[ListedCards, ...], wheel: Wheel) -> SetClasses:
    classes = hand_classes()
    order = np.argsort(-classes.ways, kind="stable")
    found = array("q")
    for place in order.tolist():
        hand = PokerHand(classes.cards[place], wheel)
        if exceptions and (split := set_by_exception(exceptions, hand)):
            at, (one, other) = -1, split.low
        else:
            at, (one, other), _ = way.front(hand)
        strengths = rank_two(RANK[one], RANK[other]) << 24 | hand.behind((one, other))
        found.extend((at + 1, BIT[one] | BIT[other], strengths))
    return SetClasses(*np.array(found).reshape(-1, 3)[np.argsort(order)].T)


def _keys(hands: Bits) -> NDArray[np.int64]:
    """Return each hand's key: each rank's count in three bits, the joker, and the ranks of a flush."""
    a, b, c, d = suits = [hands >> shift & EVERY_RANK for shift in (0, 13, 26, 39)]
    joker = hands >> 52
    twos = a & b ^ c & d ^ (a ^ b) & (c ^ d)
    keys: NDArray[np.int64] = (a ^ b ^ c ^ d) << 40 | twos << 27 | (a & b & c & d) << 14 | joker << 13
    for suit in suits:
        keys |= suit * (np.bitwise_count(suit) + joker >= 5)
    return keys
