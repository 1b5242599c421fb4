"""What a hand of five or six cards is worth: its strength, and the one or two combinations it is paid for."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from table_assist.core import because
from table_assist.games.poker_hands.five_cards import (
    ACE,
    CATEGORY_NAME,
    KING,
    RANK_OF,
    Category,
    Strength,
    category,
    ranks,
    strength,
    strength_of_ranks,
)
from table_assist.games.russian_poker.settings import ANTES_IN_A_BET, RussianSettings
from table_assist.pieces.pack import Piece

ACE_KING = "ace_king"
# A combination's kind is its key in the pay table.
_KINDS = {kind: kind.name.lower() for kind in Category} | {Category.HIGH_CARD: ACE_KING}
KIND_NAME = {_KINDS[kind]: name for kind, name in CATEGORY_NAME.items()} | {ACE_KING: because("ace and king")}

INSURABLE = {
    "pair": because("a pair or better"),
    "two_pair": because("two pair or better"),
    "three_of_a_kind": because("three of a kind or better"),
    "straight": because("a straight or better"),
    "flush": because("a flush or better"),
    "full_house": because("a full house or better"),
    "four_of_a_kind": because("four of a kind or better"),
}

# How many of a hand's ranks, in the order compared, make its combination. The rest are kickers.
_SIZES = {
    Category.HIGH_CARD: 2,
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
}
LEAST_TO_QUALIFY = strength_of_ranks((ACE, KING, 4, 3, 2), suited=False)


class Combination(Struct, frozen=True):
    kind: str
    cards: tuple[Piece, ...]
    pays: int


class RussianHand(Struct, frozen=True):
    """A player's hand, with its first combination and any second. Below ace and king it has none."""

    strength: Strength
    combinations: tuple[Combination, ...]

    @property
    def odds(self) -> int:
        return sum(each.pays for each in self.combinations)


def qualifies(hand: Strength) -> bool:
    return hand >= LEAST_TO_QUALIFY


def highest(dealer: Sequence[Piece]) -> Piece:
    """Return the card that a purchase replaces. There is only one, since an unqualified hand has no pair."""
    return max(dealer, key=RANK_OF.__getitem__)


def read_hand(settings: RussianSettings, cards: Sequence[Piece]) -> RussianHand:
    # Sorted, so that the order of the cards cannot choose between two that would do equally well.
    held = sorted(sorted(cards), key=RANK_OF.__getitem__, reverse=True)
    fives: dict[tuple[Piece, ...], Strength] = {five: strength(five) for five in combinations(held, 5)}
    best_five = max(fives, key=fives.__getitem__)
    best = fives[best_five]
    if not qualifies(best):
        return RussianHand(best, ())

    def priced(kind: str, made_of: tuple[Piece, ...]) -> Combination:
        return Combination(kind, made_of, getattr(settings.pays, kind))

    first = priced(_KINDS[category(best)], _without_kickers(best_five, best))
    seconds = [
        priced(kind, made_of)
        for kind, made_of in _allowed_seconds(settings, held, fives, best)
        if any(card not in first.cards for card in made_of)
    ]
    if not seconds:
        return RussianHand(best, (first,))
    return RussianHand(best, (first, max(seconds, key=lambda each: each.pays)))


def insurance_bounds(settings: RussianSettings, ante: int, hand: RussianHand) -> tuple[int, int] | None:
    """Return the range from one Ante to half or all of what the Bet would win, or None if there is none."""
    win = ANTES_IN_A_BET * ante * hand.odds
    most = min(win, settings.max_payout or win) // (2 if settings.insurance_up_to == "half" else 1)
    return (ante, most) if may_insure(settings, hand.strength) and most >= ante else None


def may_insure(settings: RussianSettings, hand: Strength) -> bool:
    return category(hand) >= Category[settings.insurance_from.upper()]


def _without_kickers(five: tuple[Piece, ...], hand: Strength) -> tuple[Piece, ...]:
    size = _SIZES.get(category(hand))
    if size is None:
        return five
    making = ranks(hand)[:size]
    return tuple(card for card in five if RANK_OF[card] in making)


def _allowed_seconds(
    settings: RussianSettings, held: list[Piece], fives: dict[tuple[Piece, ...], Strength], best: Strength
) -> Iterator[tuple[str, tuple[Piece, ...]]]:
    """Yield each possible second combination. The earliest wins a tie, so ace and king precedes a pair."""
    any_kind = settings.second_combination == "any"
    for five, other in fives.items():
        if category(other) not in _SIZES and (any_kind or ranks(other) != ranks(best)):
            yield _KINDS[category(other)], five
    pairs = [(one, other) for one, other in combinations(held, 2) if one[0] == other[0]]
    if any_kind:
        for three in combinations(held, 3):
            if three[0][0] == three[2][0]:
                yield "three_of_a_kind", three
        for high, low in combinations(pairs, 2):
            if high[0][0] != low[0][0]:
                yield "two_pair", high + low
    for ace in held:
        if ace[0] == "A":
            yield from ((ACE_KING, (ace, king)) for king in held if king[0] == "K")
    for pair in pairs:
        yield "pair", pair
