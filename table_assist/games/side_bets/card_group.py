"""A group of cards as a side bet sees it: one group in whole numbers, or millions in numpy arrays.

Only operators that mean the same for both are used, so there is no `and`, `or`, `not` or `max` on a value.
A *mask* has a bit for each rank, from the two to the ace.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, reduce
from itertools import permutations
from operator import or_
from typing import Any

from table_assist.pieces.cards import DECK_WITH_JOKER
from table_assist.pieces.pack import Piece

# Thirteen bits a suit, then the joker's.
BIT = {card: 1 << place for place, card in enumerate(DECK_WITH_JOKER.pieces)}
EVERY_RANK = 0x1FFF
_ACE, _JOKER = 12, 13


def mask_of(ranks: Iterable[int]) -> int:
    return sum(1 << rank - 2 for rank in set(ranks))


class _ByMask:
    """A function of a mask, with the joker as a fourteenth bit. For an array it is looked up in a table."""

    def __init__(self, function: Callable[[int], int]):
        self._function = cache(function)

    def __call__(self, masks: Any) -> Any:
        return self._function(masks) if isinstance(masks, int) else self._table.take(masks)

    @cached_property
    def _table(self) -> Any:
        import numpy as np

        return np.array([self._function(mask) for mask in range(2 << _JOKER)], np.int16)


count = _ByMask(int.bit_count)
highest = _ByMask(lambda mask: 1 << mask.bit_length() >> 1)


@_ByMask
def _longest_row(mask: int) -> int:
    """Return the most ranks in a row, with the ace at either end and the joker in any gap."""
    held = (mask & EVERY_RANK) << 1 | mask >> _ACE & 1
    gaps = EVERY_RANK << 1 | 1 if mask >> _JOKER else 0
    # The ranks at which a longer row ends: with no gap, and with one at most.
    whole, any_row, length = held, held | gaps, 0
    while any_row:
        whole, any_row, length = whole << 1 & held, any_row << 1 & held | whole << 1 & gaps, length + 1
    return length


def _longest_suit(suits: Sequence[Any]) -> Any:
    if isinstance(suits[0], int):
        return max(map(int.bit_count, suits))
    return reduce(lambda one, other: one.clip(other), map(count, suits))


class CardGroup:
    """`size` cards. `sets[n]` is the mask of the ranks held at least n times, with the joker as an ace.

    `straight` and `flush` are the lengths of the longest of each, joker allowed.
    """

    def __init__(self, bits: Any, size: int):
        self.bits, self.size = bits, size
        a, b, c, d = (
            bits & EVERY_RANK,
            bits >> 13 & EVERY_RANK,
            bits >> 26 & EVERY_RANK,
            bits >> 39 & EVERY_RANK,
        )
        self.suits = (a, b, c, d)
        self.joker = bits >> 52
        ace, wild = self.joker << _ACE, self.joker << _JOKER
        one, two = a | b | c | d, (a | b) & (c | d) | a & b | c & d
        three, four = a & b & (c | d) | c & d & (a | b), a & b & c & d
        self.sets = (
            EVERY_RANK,
            one | ace,
            two | one & ace,
            three | two & ace,
            four | three & ace,
            four & ace,
        )
        self.straight = _longest_row(one | wild)
        self.flush = _longest_suit(self.suits) + self.joker
        # How many cards make a straight or a flush. Two cards never do.
        self.run = 3 if size == 3 else 5

    @classmethod
    def of(cls, cards: Sequence[Piece]) -> "CardGroup":
        return cls(sum(map(BIT.__getitem__, cards)), len(cards))

    def straight_flush(self, length: int) -> Any:
        """Whether the cards hold a straight flush of this length."""
        # One group with no flush gives a plain False. Most do, so it saves most of the work.
        if (suited := self.flush >= length) is False:
            return suited
        return reduce(or_, [_longest_row(suit | self.joker << _JOKER) >= length for suit in self.suits])

    def royal_flush(self, beside: int = 0) -> Any:
        """Whether they hold a royal flush, and the ranks `beside` in another suit. Of three cards, A-K-Q."""
        if (found := self.flush >= self.run) is False:
            return found
        royals = [count(suit >> 13 - self.run) + self.joker >= self.run for suit in self.suits]
        others = [suit & beside == beside for suit in self.suits]
        return reduce(or_, [royals[one] & others[other] for one, other in permutations(range(4), 2)])

    @cached_property
    def natural(self) -> "CardGroup":
        """The same cards without the joker."""
        return CardGroup(self.bits & (1 << 52) - 1, self.size)
