"""The phrases for cards. A named hand fits any cards that hold it, so three of a kind also holds a pair."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, reduce
from operator import and_, or_
from typing import Any

from table_assist.core import Refusal, because, quoted
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.conditions.ranges import (
    NUMBER,
    is_plural,
    is_rank,
    read_each_rank,
    read_number,
    read_rank,
    read_ranks,
)
from table_assist.games.poker_hands.five_cards import KING, QUEEN, Category
from table_assist.games.side_bets.card_group import BIT, EVERY_RANK, CardGroup, count, highest, mask_of
from table_assist.games.side_bets.subjects import Fit, Subject
from table_assist.pieces.cards import JOKER, parse_card

WORDS: Vocabulary[Fit] = Vocabulary()
CARDS = Subject(WORDS, CardGroup.of)
SET_CARDS = Subject(WORDS, CardGroup.of, has_suits=False)

_SUITS = {"spade": (0,), "heart": (1,), "diamond": (2,), "club": (3,), "red": (1, 2), "black": (0, 3)}
_A_SUIT = f"({'|'.join(_SUITS)})s?(?: cards?)?"
_OF_RANKS = r"(?: of (.+)| \((.+)\))?"
_KING_AND_QUEEN = mask_of((KING, QUEEN))


def _any(truths: Iterable[Any]) -> Any:
    return reduce(or_, truths, False)


def _no_pair_or_run(cards: CardGroup) -> Any:
    return (cards.sets[2] == 0) & (cards.straight < cards.run) & (cards.flush < cards.run)


# Whether the cards hold each hand. The mask is the ranks that may make it, where a phrase can name them.
_HOLDS: dict[Category, Callable[[int, CardGroup], Any]] = {
    Category.HIGH_CARD: lambda ranks, cards: _no_pair_or_run(cards) & (highest(cards.sets[1]) & ranks != 0),
    Category.PAIR: lambda ranks, cards: cards.sets[2] & ranks != 0,
    Category.TWO_PAIR: lambda _, cards: count(cards.sets[2]) >= 2,
    Category.THREE_OF_A_KIND: lambda ranks, cards: cards.sets[3] & ranks != 0,
    Category.STRAIGHT: lambda _, cards: cards.straight >= cards.run,
    Category.FLUSH: lambda _, cards: cards.flush >= cards.run,
    Category.FULL_HOUSE: lambda ranks, cards: (cards.sets[3] & ranks != 0) & (count(cards.sets[2]) >= 2),
    Category.FOUR_OF_A_KIND: lambda ranks, cards: cards.sets[4] & ranks != 0,
    Category.STRAIGHT_FLUSH: lambda _, cards: cards.straight_flush(cards.run),
    Category.ROYAL_FLUSH: lambda _, cards: cards.royal_flush(),
    Category.FIVE_ACES: lambda _, cards: cards.sets[5] != 0,
}
# With three cards, a flush is commoner than a straight, and both are commoner than three of a kind.
_THREE_CARD_PLACE = {Category.FLUSH: Category.THREE_OF_A_KIND, Category.THREE_OF_A_KIND: Category.FLUSH}


@dataclass(frozen=True, kw_only=True)
class _NamedHand(Fit):
    category: Category
    ranks: int

    def beaten(self, cards: CardGroup) -> Any:
        """Whether the cards hold a hand of a higher category."""
        place = _THREE_CARD_PLACE if cards.size == 3 else {}
        own = place.get(self.category, self.category)
        return _any(holds(EVERY_RANK, cards) for kind, holds in _HOLDS.items() if place.get(kind, kind) > own)


def _hand(category: Category, *typed: str | None) -> _NamedHand:
    ranks = next((mask_of(read_ranks(each)) for each in typed if each), EVERY_RANK)
    return _NamedHand(partial(_HOLDS[category], ranks), category=category, ranks=ranks)


def _named_hand(text: str) -> _NamedHand:
    hand = None if is_rank(text) else WORDS.read_plain(text)
    if is_plural(text):
        # As on a pay table's "jacks or better".
        return _hand(Category.PAIR, text)
    if not isinstance(hand, _NamedHand):
        raise Refusal("bad_rule", "{text} is not a poker hand, such as 'full house'.", text=quoted(text))
    return hand


@WORDS.phrase(
    r"natural (?!natural)(.+)",
    "natural royal flush",
    because("that hand, made without the joker"),
)
def _natural(text: str) -> Fit:
    inner = WORDS.read_plain(text)
    if isinstance(inner, _NamedHand) and inner.category == Category.HIGH_CARD:
        # It is made of every card.
        return Fit(lambda cards: inner.test(cards) & (cards.joker == 0))
    return Fit(lambda cards: inner.test(cards.natural), inner.reads_suits)


@WORDS.phrase(
    rf"(at least|at most|exactly) {NUMBER} (?!pairs?\b|of kind|high|card )(?:{_A_SUIT}|(.+))",
    "at least 4 red cards",
    because("counts a colour, a suit or ranks; also 'exactly' and 'at most'. The joker has no colour"),
)
def _counted(bound: str, number: str, suit: str | None, ranks: str | None) -> Fit:
    least = 0 if bound == "at most" else read_number(number)
    most = len(BIT) if bound == "at least" else read_number(number)
    mask = mask_of(read_ranks(ranks)) if ranks else 0

    def test(cards: CardGroup) -> Any:
        masks = [cards.suits[each] for each in _SUITS[suit]] if suit else [s & mask for s in cards.sets[1:]]
        held = sum(map(count, masks))
        return (held >= least) & (held <= most)

    return Fit(test, reads_suits=suit is not None)


@WORDS.phrase(r"exactly (.+)", "exactly two pair", because("that hand, and no higher kind of hand"))
def _exactly(text: str) -> Fit:
    hand = _named_hand(text)
    return Fit(lambda cards: hand.test(cards) & (hand.beaten(cards) == 0))


@WORDS.phrase(
    r"(?!holds )(.+) or better",
    "pair of tens or better",
    because("that hand or any higher one. Three cards rank flush, straight, three of a kind, going up"),
)
def _or_better(text: str) -> Fit:
    hand = _named_hand(text)
    holds, upwards = _HOLDS[hand.category], EVERY_RANK & -(hand.ranks & -hand.ranks)
    return Fit(lambda cards: holds(upwards, cards) | hand.beaten(cards))


@WORDS.phrase(
    r"pai ?gow|(.+?)[- ]high(?: pai ?gow)?( or lower)?",
    "queen-high pai gow",
    because("no pair, straight or flush, and that top card; also 'pai gow' and 'nine-high or lower'"),
)
def _high_card(ranks: str | None, lower: str | None) -> Fit:
    return _hand(Category.HIGH_CARD, ranks and ranks + (lower or ""))


@WORDS.phrase(rf"(?:one )?pair{_OF_RANKS}", "pair of 6-9", because("a pair, of any rank or of those named"))
def _pair(*ranks: str | None) -> Fit:
    return _hand(Category.PAIR, *ranks)


@WORDS.phrase(r"(?:two|2) pairs?", "two pair", because("pairs of two ranks"))
def _two_pair() -> Fit:
    return _hand(Category.TWO_PAIR)


@WORDS.phrase(r"(?:three|3) pairs?", "three pair", because("pairs of three ranks"))
def _three_pair() -> Fit:
    return Fit(lambda cards: count(cards.sets[2]) >= 3)


@WORDS.phrase(
    rf"(?:(?:three|3) of kind|trips){_OF_RANKS}|(?:three|3) ([\w']+s)",
    "three of a kind",
    because("also 'three sevens' and 'three of a kind (J-A)'"),
)
def _three_of_a_kind(*ranks: str | None) -> Fit:
    return _hand(Category.THREE_OF_A_KIND, *ranks)


@WORDS.phrase(
    rf"(?:(?:four|4) of kind|quads){_OF_RANKS}|(?:four|4) ([\w']+s)",
    "four of a kind",
    because("also 'four aces' and 'four of a kind (2-T)'"),
)
def _four_of_a_kind(*ranks: str | None) -> Fit:
    return _hand(Category.FOUR_OF_A_KIND, *ranks)


@WORDS.phrase(rf"full house{_OF_RANKS}", "full house", because("'full house of aces' names the three"))
def _full_house(*ranks: str | None) -> Fit:
    return _hand(Category.FULL_HOUSE, *ranks)


@WORDS.phrase(
    r"(straight|flush|straight flush|royal flush)",
    "straight flush",
    because("also 'straight', 'flush' and 'royal flush'. The joker may complete it. Three cards need three"),
)
def _run(name: str) -> Fit:
    return _hand(Category[name.upper().replace(" ", "_")])


@WORDS.phrase(r"(?:five|5) aces", "five aces", because("four aces and the joker"))
def _five_aces() -> Fit:
    return _hand(Category.FIVE_ACES)


@WORDS.phrase(
    rf"{NUMBER}[- ]card (straight|flush|straight flush)",
    "7-card straight flush",
    because("a straight, flush or straight flush of at least that many cards"),
)
def _long_run(number: str, name: str) -> Fit:
    length = read_number(number)
    tests: dict[str, Callable[[CardGroup], Any]] = {
        "straight": lambda cards: cards.straight >= length,
        "flush": lambda cards: cards.flush >= length,
        "straight flush": lambda cards: cards.straight_flush(length),
    }
    return Fit(tests[name], reads_suits=length < 5 and name != "straight")


@WORDS.phrase(
    r"royal flush (?:with|and) royal match",
    "royal flush with royal match",
    because("a royal flush, and the king and queen of another suit"),
)
def _royal_match() -> Fit:
    return Fit(lambda cards: cards.royal_flush(beside=_KING_AND_QUEEN))


@WORDS.phrase(r"(?:holds )?joker", "with the joker", because("also 'no joker'"))
def _joker() -> Fit:
    return Fit(lambda cards: cards.joker == 1)


@WORDS.phrase(rf"all {_A_SUIT}", "all red", because("every card is of that colour or suit"))
def _all_of_suit(suit: str) -> Fit:
    return Fit(lambda cards: sum(count(cards.suits[each]) for each in _SUITS[suit]) == cards.size, True)


@WORDS.phrase(r"holds (.+) suited", "holds K Q suited", because("all of these ranks, in one suit"))
def _suited(ranks: str) -> Fit:
    mask = mask_of(_suited_ranks(ranks))
    return Fit(lambda cards: _any(suit & mask == mask for suit in cards.suits), reads_suits=True)


@WORDS.phrase(r"holds (.+ or .+)", "holds K or A", because("a card of any of these ranks"))
def _holds_any(ranks: str) -> Fit:
    read_each_rank([word for word in re.split(r"[ /-]", ranks) if is_plural(word)])
    mask = mask_of(read_ranks(ranks))
    return Fit(lambda cards: cards.sets[1] & mask != 0)


@WORDS.phrase(r"holds (.+)", "holds 7 7 AS", because("all of these ranks or cards"))
def _holds_all(text: str) -> Fit:
    words = _items(text)
    for word in words:
        if re.fullmatch(r"[0-9]+s", word):
            raise Refusal(
                "bad_rule",
                "{word} could be a rank or a spade: leave out the s, or write it as in '7♠'.",
                word=quoted(word),
            )
    named = {parse_card(word) for word in words if not is_rank(word)}
    ranks = read_each_rank([word for word in words if is_rank(word)])
    ranks += [read_rank("a" if card == JOKER else card[0].lower()) for card in named]
    wanted, bits = Counter(ranks), sum(BIT[card] for card in named)
    sets = [(times, mask_of([rank])) for rank, times in wanted.items()]
    if any(times > 5 for times, _ in sets):
        raise Refusal("bad_rule", "one deck cannot make {hand}.", hand=quoted(text))
    return Fit(
        lambda cards: reduce(
            and_, (cards.sets[n] & mask != 0 for n, mask in sets), cards.bits & bits == bits
        ),
        reads_suits=bool(named),
    )


def _suited_ranks(text: str) -> list[int]:
    ranks = read_each_rank(_items(text))
    if len(set(ranks)) < len(ranks):
        raise Refusal("bad_rule", "one deck cannot make {hand}.", hand=quoted(f"{text} suited"))
    return ranks


def _items(text: str) -> list[str]:
    return [word for word in text.split() if word != "and"]
