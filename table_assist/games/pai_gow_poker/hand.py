"""Seven cards as a dealer reads them, and the ways to set them."""

from collections.abc import Container, Iterable
from itertools import combinations

from table_assist.games.pai_gow_poker.ranking import (
    RANK,
    RUNS,
    STRAIGHTS,
    TALLY,
    Category,
    Wheel,
    category,
    deciding_ranks,
    holds_flush,
    holds_straight,
    rank_low,
    rank_tally,
    tally,
)
from table_assist.games.settlement import Split
from table_assist.pieces.cards import JOKER, RANKS, SUITS
from table_assist.pieces.pack import Piece
from table_assist.words import Reason

# Highest first. Suits are ordered only so that the same cards always give the same answer.
_ORDER = {card: place for place, card in enumerate(sorted(RANK, key=RANK.__getitem__, reverse=True))}

# The front's strength, the back's strength and the two cards in front.
Setting = tuple[int, int, tuple[Piece, Piece]]


class Hand:
    """`singles` to `fives` are ranks, highest first, with the joker as an ace."""

    __slots__ = (
        "_runs",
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
        self.cards = sorted(cards, key=_ORDER.__getitem__)
        self.ranks = ranks = [RANK[card] for card in self.cards]
        self.wheel = wheel
        self.joker = JOKER in self.cards
        self.tally = tally(self.cards)
        self.has_run = holds_straight(self.tally) or holds_flush(self.tally)
        groups: tuple[list[int], ...] = ([], [], [], [], [])
        at = 0
        while at < 7:
            count = ranks.count(ranks[at])
            groups[count - 1].append(ranks[at])
            at += count
        self.singles, self.pairs, self.trips, self.quads, self.fives = groups
        self._runs: dict[int, Setting] | None = None

    @property
    def flush_ranks(self) -> frozenset[int]:
        """The natural cards of the suit that makes a flush, if one does."""
        for place, suit in enumerate(SUITS):
            if self.tally >> 4 * place & 15 >= 5:
                return frozenset(RANK[card] for card in self.cards if card[1] == suit)
        return frozenset()

    @property
    def runs(self) -> dict[int, Setting]:
        """Each kind of run that can stand behind, with the best front that keeps it."""
        if self._runs is None:
            self._runs = {}
            for front in combinations(self.cards, 2) if self.has_run else ():
                back = self._behind(front)
                if (kind := category(back)) in RUNS:
                    setting = (rank_low(front), back, front)
                    self._runs[kind] = max(setting, self._runs.get(kind, setting))
        return self._runs

    def keep(self, kinds: Container[Category], rule: Reason) -> Split:
        """The best front that keeps one of these runs behind."""
        _, _, front = max(setting for kind, setting in self.runs.items() if kind in kinds)
        return self.split(front, rule)

    def play_pair(self, rank: int, rule: Reason) -> Split:
        return self.play(rank, rank, rule)

    def play_top_singles(self, rule: Reason) -> Split:
        return self.play(self.singles[0], self.singles[1], rule)

    def play(self, higher: int, lower: int, rule: Reason) -> Split:
        """These ranks in front. Where there is a choice of cards, the best back is left."""
        if self.has_run:
            fronts = combinations(self.cards, 2)
            choices = [front for front in fronts if RANK[front[0]] == higher and RANK[front[1]] == lower]
            return self.split(max(choices, key=self._behind), rule)
        first = self.ranks.index(higher)
        return self.split((self.cards[first], self.cards[self.ranks.index(lower, first + 1)]), rule)

    def split(self, front: tuple[Piece, ...], rule: Reason) -> Split:
        """Both hands in the order that a dealer spreads them."""
        one, other = front if _ORDER[front[0]] < _ORDER[front[1]] else front[::-1]
        back = self.cards.copy()
        back.remove(one)
        back.remove(other)
        if (
            self.joker
            and self.has_run
            and JOKER in back
            and category(strength := self._behind(front)) in RUNS
        ):
            _place_joker(back, strength)
        else:
            ranks = [RANK[card] for card in back]
            back.sort(key=lambda card: -ranks.count(RANK[card]))
        return Split((one, other), tuple(back), rule)

    def _behind(self, front: tuple[Piece, ...]) -> int:
        return rank_tally(self.tally - TALLY[front[0]] - TALLY[front[1]], self.wheel)


def offsuit(ranks: Iterable[int], joker: bool) -> list[Piece]:
    """Cards of these natural ranks, given in order, in suits that make no flush."""
    return [RANKS[rank - 2] + SUITS[at % 4] for at, rank in enumerate(ranks)] + [JOKER] * joker


def _place_joker(run: list[Piece], strength: int) -> None:
    """Moves the joker to the gap that it fills."""
    run.remove(JOKER)
    ranks = deciding_ranks(strength)
    whole = set(ranks) if category(strength) == Category.FLUSH else STRAIGHTS[ranks[0]]
    filled = max(whole - {RANK[card] for card in run})
    run.insert(sum(RANK[card] > filled for card in run), JOKER)
