"""The par sheets of a card game's side bets: exact where one hand decides, and otherwise simulated."""

from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from math import comb
from operator import and_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from table_assist.games.engine.sheets import Par
from table_assist.games.side_bets.card_group import CardGroup
from table_assist.games.side_bets.odds import LineCounts, Masks
from table_assist.games.side_bets.settings import SideBetSettings

# Groups of cards, each as the sum of its `card_group.BIT`s.
Bits = NDArray[np.int64]

_BATCHES, _SHUFFLES_IN_A_BATCH = 100, 12_000
_MOST_TO_LIST = 3_000_000
# Small enough for the working arrays to stay in the processor's cache.
_CHUNK = 1 << 16


class Source(NamedTuple):
    """Where a subject's cards come from: how many of the seat's and of the table's.

    Where the subject is only `size` of them, `part` picks those.
    """

    seat: int = 0
    table: int = 0
    part: Callable[[Bits], Bits] | None = None
    size: int = 0

    def group(self, bits: Bits) -> CardGroup:
        return CardGroup(self.part(bits), self.size) if self.part else CardGroup(bits, self.seat + self.table)


def side_bet_pars(
    settings: SideBetSettings,
    deck: int,
    sources: Mapping[str, Source],
    classes: Callable[[], tuple[Bits, NDArray[np.int64]]] | None = None,
) -> dict[str, Par]:
    """Return each side bet's odds. `classes` gives a hand of each class and its count for seven cards."""
    counts = [LineCounts(settings, bet) for bet in settings.offered.values()]
    simulated = [each for each in counts if not _count_exactly(each, deck, sources, classes)]
    if simulated:
        _simulate(simulated, deck, sources)
    return {each.bet.name: each.par(exact=each not in simulated) for each in counts}


def every_group(deck: int, size: int) -> Bits:
    """Return every way to hold `size` cards."""
    groups = np.zeros(1, np.int64)
    for held in range(size):
        # In this order, the groups that lie wholly below a card come first.
        groups = np.concatenate([groups[: comb(card, held)] | 1 << card for card in range(deck)])
    return groups


def _count_exactly(
    counts: LineCounts,
    deck: int,
    sources: Mapping[str, Source],
    classes: Callable[[], tuple[Bits, NDArray[np.int64]]] | None,
) -> bool:
    """Count every hand, if one hand decides the bet and there are few enough of them. Return whether so."""
    hands = {(sources[subject].seat, sources[subject].table) for subject in counts.subjects} or {(0, 0)}
    size = sum(min(hands))
    by_class = not any(fit.reads_suits for line in counts.bet.lines for fit in line.fits.values())
    if len(hands) == 1 and comb(deck, size) <= _MOST_TO_LIST:
        bits, ways = every_group(deck, size), None
    elif len(hands) == 1 and classes and by_class:
        bits, ways = classes()
    else:
        return False
    for start in range(0, len(bits), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        masks = (counts.fitting(subject, sources[subject].group(bits[chunk])) for subject in counts.subjects)
        counts.add(reduce(and_, masks, np.full(len(bits[chunk]), -1)), None if ways is None else ways[chunk])
    return True


def _simulate(bets: list[LineCounts], deck: int, sources: Mapping[str, Source]) -> None:
    """Cut each shuffle into hands, and play each as the seat against others as the table."""
    used = {subject: sources[subject] for counts in bets for subject in counts.subjects}
    size = max(max(source.seat, source.table) for source in used.values())
    # A subject that joins both hands must be worked out again for each pairing, so then there is only one.
    joined = any(source.seat and source.table for source in used.values())
    pairings = range(1 if joined else deck // size - 1)
    for first in _first_cards(deck, size):
        groups = {
            subject: source.group(first[source.seat] | np.roll(first[source.table], 1, axis=1))
            for subject, source in used.items()
        }
        for counts in bets:
            seat, table = np.full((2, *first[0].shape), -1)
            for subject in counts.subjects:
                side: Masks = seat if used[subject].seat else table
                side &= counts.fitting(subject, groups[subject])
            counts.add(np.stack([seat & np.roll(table, further, axis=1) for further in pairings]))


def _first_cards(deck: int, size: int) -> Iterator[list[Bits]]:
    """Yield batches of shuffles cut into hands. Item n of a batch is the first n cards of every hand."""
    rng = np.random.default_rng(1)
    ordered = np.tile(1 << np.arange(deck), (_SHUFFLES_IN_A_BATCH, 1))
    for _ in range(_BATCHES):
        hands = rng.permuted(ordered, axis=1)[:, : deck // size * size].reshape(len(ordered), -1, size)
        yield [np.zeros(hands.shape[:2], np.int64), *np.moveaxis(hands.cumsum(axis=2), 2, 0)]
