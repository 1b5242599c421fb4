"""Exact odds: every starting hand with every two community cards, played the best way."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

from table_assist.games.big_raise_stud.pay_lines import LINE_NAME, lines_of, main_line
from table_assist.games.big_raise_stud.settings import ANTES_IN_A_RAISE, BigRaiseSettings
from table_assist.games.engine.sheets import Par, par_from_counts
from table_assist.games.poker_hands.arrays import strengths
from table_assist.games.side_bets.card_odds import Source, side_bet_pars
from table_assist.games.wagers.stud import ANTE
from table_assist.pieces.cards import DECK, SUITS
from table_assist.pieces.pack import Piece

_SOURCES = {"seat": Source(seat=3), "community": Source(table=2), "seat_and_community": Source(3, 2)}


def par_sheet(settings: BigRaiseSettings) -> dict[str, Par]:
    return {ANTE.name: _ante(settings), **side_bet_pars(settings, len(DECK.pieces), _SOURCES)}


def _ante(settings: BigRaiseSettings) -> Par:
    pays = lines_of(settings.pays)
    decisions: Counter[int] = Counter()
    endings: Counter[tuple[str, int]] = Counter()
    folds = 0
    for alike, lines in _starting_hands():
        raised = _best_raise(pays, lines)
        decisions[raised] += alike
        if raised:
            endings.update({(line, raised): alike * count for line, count in lines.items()})
        else:
            folds += alike * lines.total()

    counts = {
        (f"{LINE_NAME[line]}, raise {raised}", (1 + raised) * pays[line]): endings[line, raised]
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


@cache
def _starting_hands() -> list[tuple[int, Counter[str]]]:
    """Group the starting hands that differ only by suit. Return each group's size and final pay lines."""
    alike: dict[tuple[str, ...], list[tuple[Piece, ...]]] = {}
    for hand in combinations(DECK.pieces, 3):
        by_suit = ("".join(card[0] for card in hand if card[1] == suit) for suit in SUITS)
        alike.setdefault(tuple(sorted(by_suit)), []).append(hand)

    community = np.array(list(combinations(range(49), 2)))
    line_of = cache(main_line)
    found = []
    for hands in alike.values():
        held = [DECK.pieces.index(card) for card in hands[0]]
        rest = np.delete(np.arange(52), held)
        fives = np.hstack([np.tile(held, (len(community), 1)), rest[community]])
        found.append((len(hands), Counter(map(line_of, strengths(fives).tolist()))))
    return found
