"""The par sheets of a card game's side bets: exact where one hand decides, and otherwise simulated."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from itertools import starmap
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
Classes = tuple[Bits, NDArray[np.int64]]

_BATCHES, _HANDS_IN_A_BATCH, _MOST_PAIRINGS = 100, 84_000, 6
_MOST_TO_LIST = 3_000_000
# A kind of hand that a batch is expected to hold fewer times than `_COMMON` may be missing from it.
_COMMON, _MOST_KINDS_WEIGHED = 50, 12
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
    settings: SideBetSettings, deck: int, sources: Mapping[str, Source], classes: Classes | None = None
) -> dict[str, Par]:
    """Return each side bet's odds. `classes` gives a hand of each class and its count for seven cards."""
    cards = _Cards(deck, sources, classes)
    counts = [LineCounts(settings, bet) for bet in settings.offered.values()]
    simulated = []
    for each in counts:
        if ways := cards.ways_to_fit(each, each.subjects):
            each.add(np.array(list(ways)), np.array(list(ways.values())))
        else:
            simulated.append(each)
    if simulated:
        cards.simulate(simulated)
    return {each.bet.name: each.par(exact=each not in simulated) for each in counts}


def every_group(deck: int, size: int) -> Bits:
    """Return every way to hold `size` cards."""
    groups = np.zeros(1, np.int64)
    for held in range(size):
        # In this order, the groups that lie wholly below a card come first.
        groups = np.concatenate([groups[: comb(card, held)] | 1 << card for card in range(deck)])
    return groups


class _Cards(NamedTuple):
    deck: int
    sources: Mapping[str, Source]
    classes: Classes | None

    def ways_to_fit(self, counts: LineCounts, subjects: list[str]) -> Counter[int]:
        """Count every hand by the lines that it fits. It is empty for two hands, or too many to list."""
        hands = {self.sources[subject][:2] for subject in subjects} or {(0, 0)}
        size, found = sum(min(hands)), Counter[int]()
        fits = (line.fits[subject] for line in counts.bet.lines for subject in line.fits.keys() & subjects)
        if len(hands) == 1 and comb(self.deck, size) <= _MOST_TO_LIST:
            bits = every_group(self.deck, size)
            ways = np.ones_like(bits)
        elif len(hands) == 1 and self.classes and not any(fit.reads_suits for fit in fits):
            bits, ways = self.classes
        else:
            return found
        for chunk in (slice(start, start + _CHUNK) for start in range(0, len(bits), _CHUNK)):
            groups = {subject: self.sources[subject].group(bits[chunk]) for subject in subjects}
            masks, which = np.unique(_fitting(counts, groups, bits[chunk].shape), return_inverse=True)
            found.update(dict(zip(masks.tolist(), map(int, np.bincount(which, ways[chunk])), strict=True)))
        return found

    def simulate(self, bets: list[LineCounts]) -> None:
        """Cut each shuffle into hands, and play each as the seat against others as the table."""
        used = {subject: self.sources[subject] for counts in bets for subject in counts.subjects}
        size = max(max(source.seat, source.table) for source in used.values())
        # A subject that joins both hands must be worked out again for each pairing, so then there is one.
        joined = any(source.seat and source.table for source in used.values())
        pairings = range(1 if joined else min(_MOST_PAIRINGS, self.deck // size - 1))
        sides = {
            counts: [
                (subjects, self.ways_to_fit(counts, subjects))
                for subjects in (
                    [subject for subject in counts.subjects if used[subject].seat],
                    [subject for subject in counts.subjects if not used[subject].seat],
                )
            ]
            for counts in bets
        }
        for first in _first_cards(self.deck, size):
            groups = {
                subject: source.group(first[source.seat] | np.roll(first[source.table], 1, axis=1))
                for subject, source in used.items()
            }
            for counts in bets:
                seat, table = (
                    _weighed(
                        _fitting(counts, {each: groups[each] for each in subjects}, first[0].shape), ways
                    )
                    for subjects, ways in sides[counts]
                )
                masks = [seat[0] & np.roll(table[0], further, axis=1) for further in pairings]
                weights = [seat[1] * np.roll(table[1], further, axis=1) for further in pairings]
                counts.add(np.ravel(masks), np.ravel(weights))


def _fitting(counts: LineCounts, groups: Mapping[str, CardGroup], shape: tuple[int, ...]) -> Masks:
    return reduce(and_, starmap(counts.fitting, groups.items()), np.full(shape, -1))


def _weighed(masks: Masks, ways: Counter[int]) -> tuple[Masks, NDArray[np.float64]]:
    """Weigh dealt hands so that each common kind has its exact share, which removes most of the luck."""
    weights = np.ones(masks.shape)
    for mask, count in ways.most_common(_MOST_KINDS_WEIGHED):
        if (expected := masks.size * count / ways.total()) >= _COMMON:
            dealt = masks == mask
            weights[dealt] = expected / dealt.sum()
    return masks, weights


def _first_cards(deck: int, size: int) -> Iterator[list[Bits]]:
    """Yield batches of shuffles cut into hands. Item n of a batch is the first n cards of every hand."""
    rng = np.random.default_rng(1)
    ordered = np.tile(1 << np.arange(deck), (_HANDS_IN_A_BATCH // (deck // size), 1))
    for _ in range(_BATCHES):
        hands = rng.permuted(ordered, axis=1)[:, : deck // size * size].reshape(len(ordered), -1, size)
        yield [np.zeros(hands.shape[:2], np.int64), *np.moveaxis(hands.cumsum(axis=2), 2, 0)]
