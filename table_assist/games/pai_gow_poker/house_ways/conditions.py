"""The phrases of a line's `when`.

Each looks at one feature of a hand, such as its pairs or its singles. A feature has few values, so `way.py`
can remember which lines each value fits. None looks at a suit but through a flush, so a class of
`hand_classes` decides them all.
"""

import re
from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, NamedTuple

from table_assist.core import because
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.conditions.ranges import (
    is_plural,
    read_each_rank,
    read_number,
    read_numbers,
    read_rank,
    read_ranks,
)
from table_assist.games.pai_gow_poker.house_ways.fronts import RUN_KINDS, run_kinds, side_pairs
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.ranking import ACE, FIVE, RANK, RUNS, TWO, rank_two

Feature = Callable[[PokerHand], Hashable]
# How many singles and how many pairs. With seven cards, that also tells the larger sets.
Shape = tuple[int, int]

_SHAPES: dict[tuple[str, ...], frozenset[Shape]] = {
    ("no pair",): frozenset({(7, 0)}),
    ("one pair", "1 pair"): frozenset({(5, 1)}),
    ("two pair", "two pairs", "2 pair", "2 pairs"): frozenset({(3, 2)}),
    ("three pair", "three pairs", "3 pair", "3 pairs"): frozenset({(1, 3)}),
    ("trips", "three of kind", "3 of kind", "three"): frozenset({(4, 0)}),
    ("two trips", "2 trips", "two three of kind", "three of kind twice"): frozenset({(1, 0)}),
    ("full house",): frozenset({(2, 1)}),
    ("trips and two pairs", "trips and two pair", "three of kind and two pairs"): frozenset({(0, 2)}),
    ("four of kind", "4 of kind", "quads", "four"): frozenset({(3, 0), (1, 1), (0, 0)}),
    ("five aces", "5 aces"): frozenset({(2, 0), (0, 1)}),
}
_SHAPE_OF = {name: shapes for names, shapes in _SHAPES.items() for name in names}
_ANY_SHAPE = frozenset[Shape]().union(*_SHAPES.values())
_RUN_ORDER = sorted(RUNS)


class Test(NamedTuple):
    """A phrase. It fits a hand of these `shapes`, with a run if it needs one, whose feature it `accepts`."""

    feature: Feature | None = None
    accepts: Callable[[Any], bool] = bool
    shapes: frozenset[Shape] = _ANY_SHAPE
    needs_run: bool = False


WHEN: Vocabulary[Test] = Vocabulary()


def _sets(hand: PokerHand) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The ranks of the largest sets, and of the pairs."""
    return tuple(hand.fives or hand.quads or hand.trips or hand.pairs), tuple(side_pairs(hand))


def _singles(hand: PokerHand) -> tuple[int, ...]:
    return tuple(hand.singles)


def _runs(hand: PokerHand) -> frozenset[int]:
    return frozenset([back >> 20 for _, back, _ in hand.run_splits])


def _fronts(hand: PokerHand) -> tuple[int, ...]:
    """The strength of the best front that keeps each kind of run, then of the top singles. 0 is none."""
    best = {back >> 20: front for front, back, _ in reversed(hand.run_splits)}
    return (*[best.get(kind, 0) for kind in _RUN_ORDER], _top_two(hand.singles))


def _spare_ranks(hand: PokerHand) -> frozenset[int]:
    return frozenset(RANK[card] for _, _, front in hand.run_splits for card in front)


def _top_two(singles: list[int] | tuple[int, ...]) -> int:
    return rank_two(singles[0], singles[1]) if len(singles) > 1 else 0


def _natural_ranks(hand: PokerHand) -> tuple[frozenset[int], bool]:
    return frozenset(hand.ranks[hand.joker :]), hand.joker


def _flush_length(hand: PokerHand) -> int:
    return max(hand.tally >> shift & 15 for shift in (0, 4, 8, 12))


_joker = attrgetter("joker")


def _shape(name: str, ranks: str | None) -> Test:
    shapes = _SHAPE_OF[name]
    if ranks is None:
        return Test(shapes=shapes)
    wanted = read_ranks(ranks)
    return Test(_sets, lambda sets: bool(sets[0]) and wanted.issuperset(sets[0]), shapes)


def _least_front(text: str) -> int:
    """Read the weakest front that will do: `a king`, `king-high`, `A J`, `a pair`, `sevens`."""
    if text.startswith("pair") or is_plural(text):
        rank = TWO if text == "pair" else read_rank(text.removeprefix("pair of "))
        return rank_two(rank, rank)
    ranks = read_each_rank(re.split(" (?:and )?", text.replace("-", " ").removesuffix(" high"), maxsplit=1))
    return rank_two(ranks[0], ranks[1] if ranks[1:] else 0)


def _strength_of(front: str) -> Callable[[tuple[int, ...]], int]:
    """Return what picks `top singles` or `keeping a flush` out of `_fronts`."""
    kinds = None if front == "top singles" else run_kinds(front.removeprefix("keeping "))
    places = [-1] if kinds is None else [at for at, kind in enumerate(_RUN_ORDER) if kind in kinds]
    return lambda fronts: max([fronts[at] for at in places])


def _covers(held: tuple[frozenset[int], bool], top: int, length: int) -> bool:
    """Whether the ranks and the joker make a straight this long, up to `top`."""
    ranks, joker = held
    missing = [rank for rank in range(top - length + 1, top + 1) if (ACE if rank == 1 else rank) not in ranks]
    return top >= length and len(missing) <= joker


@WHEN.phrase(
    rf"({'|'.join(RUN_KINDS)})",
    "a run",
    because(
        "any straight or flush, joker allowed; also 'a straight', 'a flush', 'a straight flush' and"
        " 'a royal flush'. A straight flush is also a straight and a flush"
    ),
)
def _run(name: str) -> Test:
    kinds = RUN_KINDS[name]
    return Test(None if kinds == RUNS else _runs, lambda runs: bool(runs & kinds), needs_run=True)


@WHEN.phrase(
    rf"({'|'.join(name for name in _SHAPE_OF if name not in ('three', 'four'))})(?: of (.+)| \((.+)\))?",
    "two pairs",
    because(
        "exactly that, with or without a run. The others are 'no pair', 'one pair', 'three pairs', 'trips',"
        " 'two trips', 'full house', 'trips and two pairs', 'four of a kind' and 'five aces'"
    ),
)
def _named_shape(name: str, ranks: str | None, bracketed: str | None) -> Test:
    return _shape(name, ranks or bracketed)


@WHEN.phrase(
    r"(three|four|[34](?= [a-z]{3,}s\b)) (?!of |pair)(.+)",
    "four sevens to tens",
    because("four of a kind of those ranks; also 'three aces', 'one pair of T-K' and 'full house of aces'"),
)
def _ranked_shape(name: str, ranks: str) -> Test:
    return _shape({"3": "three", "4": "four"}.get(name, name), ranks)


@WHEN.phrase(
    r"(high|higher|highest|low|lower|lowest|both|all) pairs? (?:of |is |are )?(.+)",
    "higher pair 7-T",
    because("the rank of that pair; also 'lower pair sixes or lower' and 'both pairs 2-6'"),
)
def _ranked_pair(which: str, ranks: str) -> Test:
    wanted = read_ranks(ranks)
    chosen = slice(1) if which.startswith("high") else slice(-1, None) if "low" in which else slice(None)
    least = 2 if which == "both" else 1
    return Test(_sets, lambda sets: len(sets[1]) >= least and wanted.issuperset(sets[1][chosen]))


@WHEN.phrase(r"single (.+)", "a single K or A", because("an unpaired card of any of those ranks"))
def _single(ranks: str) -> Test:
    wanted = read_ranks(ranks)
    return Test(_singles, lambda singles: not wanted.isdisjoint(singles))


@WHEN.phrase(
    r"(?:side )?pair(?: of (.+))?",
    "a pair of J-A",
    because("a pair of any of those ranks; also 'a side pair'. Trips beside four of a kind count as one"),
)
def _pair(ranks: str | None) -> Test:
    wanted = read_ranks(ranks or "2-a")
    return Test(_sets, lambda sets: not wanted.isdisjoint(sets[1]))


@WHEN.phrase(r"joker", "the joker", because("also 'no joker'"))
def _with_joker() -> Test:
    return Test(_joker)


@WHEN.phrase(
    r"(keeping .+) leaves (.+) or (?:better|higher)",
    "keeping a straight leaves a king or better",
    because("the best front that keeps that run is at least this; also 'A J', 'a pair' or 'a pair of 7'"),
)
def _leaves(front: str, least: str) -> Test:
    strength, weakest = _strength_of(front), _least_front(least)
    return Test(_fronts, lambda fronts: strength(fronts) >= weakest, needs_run=True)


@WHEN.phrase(
    r"(top singles|keeping .+) beats? (top singles|keeping .+)",
    "top singles beat keeping a run",
    because("the first front is higher than the second; also 'keeping a straight beats keeping a flush'"),
)
def _beats(first: str, second: str) -> Test:
    one, other = _strength_of(first), _strength_of(second)
    return Test(_fronts, lambda fronts: one(fronts) > other(fronts) > 0, needs_run=True)


@WHEN.phrase(
    r"(.+) can go in front of run",
    "an ace can go in front of a run",
    because("some setting with a card of those ranks in front leaves a run behind"),
)
def _spare(ranks: str) -> Test:
    wanted = read_ranks(ranks)
    return Test(_spare_ranks, lambda spare: not wanted.isdisjoint(spare), needs_run=True)


@WHEN.phrase(
    r"top singles (?:are )?(.+) or (?:better|higher)",
    "top singles A J or better",
    because("the two highest unpaired cards make at least this front"),
)
def _top_singles(least: str) -> Test:
    weakest = _least_front(least)
    return Test(_singles, lambda singles: _top_two(singles) >= weakest)


@WHEN.phrase(
    r"(.+)[- ]high straight",
    "an ace-high straight",
    because("a straight can be made up to that rank; also '5-K high straight'. A-2-3-4-5 is five-high"),
)
def _straight_up_to(ranks: str) -> Test:
    tops = read_ranks(ranks)
    return Test(_natural_ranks, lambda held: any(_covers(held, top, 5) for top in tops), needs_run=True)


@WHEN.phrase(
    r"(six|seven|6|7)[- ]card (straight|flush)",
    "a six-card flush",
    because("a flush or a straight of at least six cards, or seven"),
)
def _long_run(number: str, kind: str) -> Test:
    length, tops = read_number(number), range(FIVE, ACE + 1)
    if kind == "flush":
        return Test(_flush_length, lambda held: held >= length, needs_run=True)
    return Test(_natural_ranks, lambda held: any(_covers(held, top, length) for top in tops), needs_run=True)


@WHEN.phrase(
    r"pairs add up to (.+)",
    "pairs add up to 15 or less",
    because("the sum of the pairs' ranks. A jack is 11, a queen 12, a king 13 and an ace 14"),
)
def _sum_of_pairs(numbers: str) -> Test:
    wanted = read_numbers(numbers, range(2, 40))
    return Test(_sets, lambda sets: sum(sets[1]) in wanted)


@WHEN.phrase(r"any hand|anything else|otherwise", "anything else", because("every hand"))
def _any_hand() -> Test:
    return Test()
