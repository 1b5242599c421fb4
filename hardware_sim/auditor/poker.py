"""Poker hands, ranked the slow and obvious way."""

from collections.abc import Sequence
from itertools import combinations

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL, FIVE_ACES = (
    range(11)
)
# Each category as a profile's settings name it.
NAMES = (
    *("high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house"),
    *("four_of_a_kind", "straight_flush", "royal_flush", "five_aces"),
)
ACE, KING, QUEEN = 14, 13, 12
DECK = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"]
JOKER = "JK"

# The category, then the ranks that break a tie. The greater tuple is the better hand.
Rank = tuple[int, ...]

_SHAPES = {
    (5,): FIVE_ACES,
    (4, 1): QUADS,
    (3, 2): FULL_HOUSE,
    (3, 1, 1): TRIPS,
    (2, 2, 1): TWO_PAIR,
    (2, 1, 1, 1): PAIR,
}


def value(card: str) -> int:
    return "23456789TJQKA".index(card[0]) + 2


def suited(cards: Sequence[str]) -> bool:
    return len({card[1] for card in cards}) == 1


def in_a_row(cards: Sequence[str]) -> bool:
    """Return whether the ranks are consecutive. An ace is high or low, but a run cannot wrap round it."""
    high = sorted(map(value, cards))
    low = sorted(1 if each == ACE else each for each in high)
    return any(row == list(range(row[0], row[0] + len(row))) for row in (high, low))


def rank(five: Sequence[str], wheel_is_second: bool = False) -> Rank:
    values = [value(card) for card in five]
    order = sorted(set(values), key=lambda each: (values.count(each), each), reverse=True)
    if len(order) < 5:
        return (_SHAPES[tuple(map(values.count, order))], *order)
    if not in_a_row(five):
        return (FLUSH if suited(five) else HIGH_CARD, *order)
    category = STRAIGHT_FLUSH if suited(five) else STRAIGHT
    if order[:2] == [ACE, 5]:
        # (KING, 1) falls between the king-high straight and the ace-high one.
        return (category, KING, 1) if wheel_is_second else (category, 5)
    return (ROYAL,) if suited(five) and order[0] == ACE else (category, order[0])


def best_five(cards: Sequence[str]) -> tuple[str, ...]:
    return max(combinations(cards, 5), key=rank)
