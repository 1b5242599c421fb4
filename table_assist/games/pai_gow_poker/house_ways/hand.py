"""Seven cards as a dealer reads them, and the ways to set them."""

from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import combinations
from operator import itemgetter

from table_assist.core import Reason
from table_assist.games.engine.settlement import Split
from table_assist.games.pai_gow_poker.ranking import (
    ACE,
    JOKERS_DIGIT,
    RANK,
    RUNS,
    STRAIGHTS,
    TALLY,
    Wheel,
    category,
    deciding_ranks,
    held_ranks,
    holds_flush,
    holds_straight,
    rank_counts,
    rank_tally,
    rank_two,
)
from table_assist.games.poker_hands.five_cards import Category
from table_assist.pieces.cards import JOKER, RANKS, SUITS
from table_assist.pieces.pack import Piece

# Highest first, the joker after the aces. Suits are ordered so that the same cards always give one answer.
_ORDER = {card: place for place, card in enumerate(sorted(RANK, key=RANK.__getitem__, reverse=True))}
_place = _ORDER.__getitem__
# The bits of a tally that show two or more natural cards of a rank, which no run has.
_REPEATS = 0x6666666666666 << 20

TwoCards = tuple[Piece, Piece]
# The front's strength, the back's strength and the two cards in front.
RunSplit = tuple[int, int, TwoCards]


class PokerHand:
    """Seven cards. `singles` to `fives` list their ranks, highest first, with the joker as an ace."""

    __slots__ = (
        "_run_splits",
        "cards",
        "fives",
        "has_run",
        "joker",
        "pairs",
        "quads",
        "ranks",
        "singles",
        "tally",
        "trips",
        "wheel",
    )

    def __init__(self, cards: Iterable[Piece], wheel: Wheel = "second"):
        self.cards = sorted(cards, key=_place)
        pick = itemgetter(*self.cards)
        self.ranks: tuple[int, ...] = pick(RANK)
        self.wheel = wheel
        self.tally = held = sum(pick(TALLY))
        self.joker = bool(held & JOKERS_DIGIT)
        groups: tuple[list[int], ...] = ([], [], [], [], [])
        last, more = self.ranks[0], -1
        for rank in self.ranks:
            if rank == last:
                more += 1
            else:
                groups[more].append(last)
                last, more = rank, 0
        groups[more].append(last)
        self.singles, self.pairs, self.trips, self.quads, self.fives = groups
        self.has_run = holds_straight(held) or holds_flush(held)
        self._run_splits: list[RunSplit] | None = None

    @property
    def flush_ranks(self) -> frozenset[int]:
        """The natural cards of the suit that makes a flush, if one does."""
        for place, suit in enumerate(SUITS):
            if self.tally >> 4 * place & 15 >= 5:
                return frozenset(RANK[card] for card in self.cards if card[1] == suit)
        return frozenset()

    @property
    def run_splits(self) -> list[RunSplit]:
        """Every setting that leaves a run behind, the best front first."""
        if self._run_splits is None:
            found = []
            held, wheel = self.tally, self.wheel
            straight = holds_straight(held)
            for one, other in combinations(self.cards, 2) if self.has_run else ():
                five = held - TALLY[one] - TALLY[other]
                # This is `holds_flush`, without the cost of 21 calls.
                suited = (five + 0x3333) & 0x8888 != 0
                if suited or (straight and not five & _REPEATS):
                    back = rank_counts(five >> 16, suited, wheel)
                    if back >> 20 in RUNS:
                        found.append((rank_two(RANK[one], RANK[other]), back, (one, other)))
            self._run_splits = sorted(found, reverse=True)
        return self._run_splits

    def keeping(self, kinds: Container[int]) -> TwoCards | None:
        """Return the best front that keeps one of these runs behind, if any does."""
        for _, back, front in self.run_splits:
            if back >> 20 in kinds:
                return front
        return None

    def pick(self, higher: int, lower: int) -> TwoCards:
        """Return a front of these ranks. Where there is a choice of cards, the best back is left."""
        ranks = self.ranks
        if self.has_run and ranks.count(higher) + ranks.count(lower) > 2:
            fronts = combinations(self.cards, 2)
            choices = [front for front in fronts if RANK[front[0]] == higher and RANK[front[1]] == lower]
            return max(choices, key=self.behind)
        first = ranks.index(higher)
        return self.cards[first], self.cards[ranks.index(lower, first + 1)]

    def play(self, higher: int, lower: int, rule: Reason) -> Split:
        return self.split(self.pick(higher, lower), rule)

    def split(self, front: tuple[Piece, ...], rule: Reason) -> Split:
        """Set these cards in front, with both hands in the order that a dealer spreads them."""
        one, other = front
        if _ORDER[one] > _ORDER[other]:
            one, other = other, one
        back = self.cards.copy()
        back.remove(one)
        back.remove(other)
        five = self.tally - TALLY[one] - TALLY[other]
        suited = self.has_run and holds_flush(five)
        return Split((one, other), _spread(five >> 16, suited, self.wheel)(back), rule)

    def fouls(self, front: TwoCards) -> bool:
        """Whether this front outranks the back that it leaves."""
        one, other = RANK[front[0]], RANK[front[1]]
        # Most fronts need no ranking, since a pair that they cannot beat stays whole behind them.
        if self.pairs and (self.pairs[0] > one if one == other else one != self.pairs[0] != other):
            return False
        if other < one < self.ranks[0]:
            # Nor does a front with no pair, when a higher card stays behind.
            return False
        return rank_two(one, other) > self.behind(front)

    def behind(self, front: TwoCards) -> int:
        """Return the strength of the back that this front leaves."""
        return rank_tally(self.tally - TALLY[front[0]] - TALLY[front[1]], self.wheel)


def offsuit(ranks: Iterable[int], joker: bool) -> list[Piece]:
    """Return cards of these natural ranks, given in order, in suits that make no flush."""
    return [RANKS[rank - 2] + SUITS[at % 4] for at, rank in enumerate(ranks)] + [JOKER] * joker


@cache
def _spread(counts: int, suited: bool, wheel: Wheel) -> Callable[[list[Piece]], tuple[Piece, ...]]:
    """Return a function that reorders five sorted cards: sets first, and the joker in the gap it fills."""
    ranks = [rank for rank, count in held_ranks(counts).items() for _ in range(count)]
    if counts & 1:
        strength = rank_counts(counts, suited, wheel)
        kind, made = category(strength), deciding_ranks(strength)
        whole = STRAIGHTS[made[0]] if kind in RUNS and kind != Category.FLUSH else set(made)
        ranks.insert(ranks.count(ACE), max(whole - set(ranks)) if kind in RUNS else ACE)
    return itemgetter(*sorted(range(5), key=lambda at: (ranks.count(ranks[at]), ranks[at]), reverse=True))
