"""Exact odds: every starting hand with every two community cards, played the best way."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from table_assist.games.big_raise_stud.pay_lines import LINE_NAME, lines_of, main_line
from table_assist.games.big_raise_stud.settings import ANTES_IN_A_RAISE, BigRaiseSettings
from table_assist.games.engine.sheets import Par, par_from_counts
from table_assist.games.poker_hands.arrays import strengths
from table_assist.games.poker_hands.five_cards import Category
from table_assist.games.side_bets.card_odds import Source, side_bet_pars
from table_assist.games.wagers.stud import ANTE
from table_assist.pieces.cards import DECK

_SOURCES = {"seat": Source(seat=3), "community": Source(table=2), "seat_and_community": Source(3, 2)}
# The ending of a hand whose community cards fit a push rule, whatever its pay line.
_PUSHED = "pushed"
_ENDINGS = (*LINE_NAME, _PUSHED)
# The last four ranks of a strength.
_KICKER_BITS = 16


def par_sheet(settings: BigRaiseSettings) -> dict[str, Par]:
    return {ANTE.name: _ante(settings), **side_bet_pars(settings, len(DECK.pieces), _SOURCES)}


def _ante(settings: BigRaiseSettings) -> Par:
    pays, names = lines_of(settings.pays) | {_PUSHED: 0}, LINE_NAME | {_PUSHED: "Push rule"}
    pairs = combinations(DECK.pieces, 2)
    pushing = frozenset(two for two in pairs if settings.pushing_rule({"community": two}))
    decisions: Counter[int] = Counter()
    endings: Counter[tuple[str, int]] = Counter()
    folds = 0
    for alike, lines in _starting_hands(pushing):
        raised = _best_raise(pays, lines)
        decisions[raised] += alike
        if raised:
            endings.update({(line, raised): alike * count for line, count in lines.items()})
        else:
            folds += alike * lines.total()

    counts = {
        (f"{names[line]}, raise {raised}", (1 + raised) * pays[line]): endings[line, raised]
        for line in pays
        for raised in reversed(ANTES_IN_A_RAISE)
        if endings[line, raised]
    }
    if folds:
        counts["Fold", -1] = folds
    played = ", ".join(
        f"raise {raised} on {count:,}" if raised else f"fold {count:,}"
        for raised, count in sorted(decisions.items(), reverse=True)
    )
    strategy = f"The best decision on each of the {decisions.total():,} starting hands: {played}."
    if settings.max_payout is not None:
        strategy += " Stakes are taken to be too small to reach the maximum payout."
    return par_from_counts(counts, strategy)


def _best_raise(pays: dict[str, int], lines: Counter[str]) -> int:
    """Return the best Raise, or 0 for a fold. Of two that are worth the same, the smaller is chosen."""
    gain = sum(pays[line] * count for line, count in lines.items())
    return max((0, *ANTES_IN_A_RAISE), key=lambda raised: (1 + raised) * gain if raised else -lines.total())


@lru_cache(maxsize=4)
def _starting_hands(pushing: frozenset[tuple[str, ...]]) -> list[tuple[int, Counter[str]]]:
    """Group the starting hands whose endings are equally likely. Return each group's size and endings."""
    hands = np.array(list(combinations(range(52), 3)))
    held = (1 << hands).sum(axis=1)
    fives = np.zeros((len(hands), 5), np.intp)
    fives[:, :3] = hands
    counts = np.zeros((len(hands), len(_ENDINGS)), np.int64)
    for one, other in combinations(range(52), 2):
        (rows,) = np.nonzero(held & (1 << one | 1 << other) == 0)
        if (DECK.pieces[one], DECK.pieces[other]) in pushing:
            counts[rows, _ENDINGS.index(_PUSHED)] += 1
        else:
            fives[:, 3:] = one, other
            counts[rows, _endings()[strengths(fives[rows]) >> _KICKER_BITS]] += 1
    distinct, sizes = np.unique(counts, axis=0, return_counts=True)
    endings = (
        Counter({end: n for end, n in zip(_ENDINGS, row, strict=True) if n}) for row in distinct.tolist()
    )
    return list(zip(sizes.tolist(), endings, strict=True))


@cache
def _endings() -> NDArray[np.intp]:
    """Return the place in `_ENDINGS` of each category and top rank, which are all that a pay line needs."""
    tops = range((Category.ROYAL_FLUSH + 1) << 4)
    return np.array([_ENDINGS.index(main_line(top << _KICKER_BITS)) for top in tops])
