"""The par sheet: the bonus counted exactly, and the main wager simulated."""

from functools import cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from table_assist.games.engine.sheets import Par, ParLine
from table_assist.games.pai_gow_poker.hand_arrays import house_fronts
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.set_hand import set_hand
from table_assist.games.pai_gow_poker.ranking import RANK, TALLY
from table_assist.games.pai_gow_poker.settings import SEATS, PokerSettings
from table_assist.games.pai_gow_poker.showdown import strength
from table_assist.games.pai_gow_poker.side_bet_odds import side_bet_pars
from table_assist.games.wagers.banking import MAIN
from table_assist.games.wagers.commission import commission_rate
from table_assist.pieces.cards import DECK_WITH_JOKER, JOKER, SUITS

_DECK = DECK_WITH_JOKER.pieces
_HANDS = SEATS + 1
_PAIRINGS = _HANDS * SEATS
_BATCH = 50_000

# A class in 54 bits: the ranks of its flush in 13, the joker in one, and three for each rank's count.
_SUITED = np.array(
    [0 if card == JOKER else 1 << 13 * SUITS.index(card[1]) + RANK[card] - 2 for card in _DECK]
)
_COUNTED = np.array([1 << 13 if card == JOKER else 1 << 8 + 3 * RANK[card] for card in _DECK])
_SUIT_COUNTS = np.array([TALLY[card] & 0xFFFF for card in _DECK])


def par_sheet(settings: PokerSettings) -> dict[str, Par]:
    return {MAIN.name: main_par(settings), **side_bet_pars(settings, cache(lambda: house_fronts(settings)))}


def main_par(settings: PokerSettings, shuffles: int = 400_000, seed: int = 1) -> Par:
    """Simulate the main wager. The seven hands of a shuffle all play one another, which cancels most luck."""
    rng = np.random.default_rng(seed)
    known: dict[int, tuple[int, int]] = {}
    batches = [
        _play(settings, _deal(rng, min(_BATCH, shuffles - done)), known)
        for done in range(0, shuffles, _BATCH)
    ]
    wins, losses = np.concatenate(batches, axis=1)
    pays = float(1 - commission_rate(settings.commission_percent))
    won, lost = int(wins.sum()), int(losses.sum())
    edge, deviation, outcomes = _figures(
        [("Win", pays, won), ("Push", 0, shuffles * _PAIRINGS - won - lost), ("Lose", -1, lost)]
    )
    # Shuffles are independent of one another. The pairings within one are not.
    error = float(np.std((pays * wins - losses) / _PAIRINGS, ddof=1)) / sqrt(shuffles)
    strategy = (
        f"Player and dealer both set the {settings.house_way} house way"
        f"{' with its exceptions' if settings.house_way_exceptions else ''}, the house banks, and commission"
        f" is not rounded; {shuffles:,} shuffles of {_PAIRINGS} pairings each, from seed {seed}"
    )
    return Par(edge, "simulated", deviation, outcomes, error, strategy)


def _deal(rng: np.random.Generator, shuffles: int) -> NDArray[np.uint8]:
    decks = rng.permuted(np.tile(np.arange(len(_DECK), dtype=np.uint8), (shuffles, 1)), axis=1)
    return decks[:, : _HANDS * 7].reshape(-1, 7)


def _classes(hands: NDArray[np.uint8]) -> NDArray[np.int64]:
    keys: NDArray[np.int64] = _COUNTED[hands].sum(axis=1)
    suited, counts = _SUITED[hands].sum(axis=1), _SUIT_COUNTS[hands].sum(axis=1)
    for suit in range(4):
        keys += np.where(counts >> 4 * suit & 15 >= 5, suited >> 13 * suit & 0x1FFF, 0)
    return keys


def _play(
    settings: PokerSettings, hands: NDArray[np.uint8], known: dict[int, tuple[int, int]]
) -> NDArray[np.int64]:
    """Return each shuffle's wins and losses. One hand of each class is set, by the live table's code."""
    classes, firsts, which = np.unique(_classes(hands), return_index=True, return_inverse=True)
    keys = classes.tolist()
    for key, cards in zip(keys, hands[firsts].tolist(), strict=True):
        if key not in known:
            hand = PokerHand([_DECK[card] for card in cards], settings.wheel)
            known[key] = strength(set_hand(settings, hand), settings.wheel)
    low, high = np.array([known[key] for key in keys], dtype=np.int32)[which].T.reshape(2, -1, _HANDS)
    low_wins, high_wins = low[:, :, None] > low[:, None, :], high[:, :, None] > high[:, None, :]
    # A hand against itself is a copy, and no pairing.
    losses = (~low_wins & ~high_wins).sum(axis=(1, 2)) - _HANDS
    return np.stack([(low_wins & high_wins).sum(axis=(1, 2)), losses])


def _figures(rows: list[tuple[str, float, int]]) -> tuple[float, float, tuple[ParLine, ...]]:
    total = sum(count for _, _, count in rows)
    mean = sum(pays * count for _, pays, count in rows) / total
    deviation = sqrt(sum((pays - mean) ** 2 * count for _, pays, count in rows) / total)
    outcomes = (ParLine(name, pays, count, count / total, pays * count / total) for name, pays, count in rows)
    return -mean, deviation, tuple(outcomes)
