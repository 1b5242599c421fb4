"""The par sheet: the main wager simulated, and the side bets."""

from collections.abc import Mapping
from math import sqrt

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from table_assist.games.engine.sheets import Par, par_from_lines
from table_assist.games.house_ways.rule_sheet import way_name
from table_assist.games.pai_gow_poker.hand_arrays import hand_classes, house_fronts, set_classes
from table_assist.games.pai_gow_poker.settings import SEATS, PokerSettings
from table_assist.games.pai_gow_poker.side_bet_odds import side_bet_pars
from table_assist.games.pai_gow_poker.split_arrays import Strengths, every_split
from table_assist.games.side_bets.card_group import BIT, CardGroup
from table_assist.games.side_bets.card_odds import Bits
from table_assist.games.side_bets.subjects import Fit
from table_assist.games.wagers.banking import MAIN
from table_assist.games.wagers.card_room import EDGE_NOTE
from table_assist.games.wagers.commission import commission_rate
from table_assist.pieces.dice import EVERY_ROLL

_HANDS = SEATS + 1
_PAIRINGS = _HANDS * SEATS
_BATCH = 10_000


def par_sheet(settings: PokerSettings) -> dict[str, Par]:
    main = main_par(settings)
    # Published figures for such games assume better play than the house way, and a manager will compare.
    if settings.mains_push_when and not settings.dealer_face_up:
        best = main_par(settings, expert=True)
        note = f"A player who sets every hand for the best chance cuts the edge to {best.edge:.2%}"
        main = replace(main, strategy=f"{main.strategy}. {note}")
    return {MAIN.name: main, **side_bet_pars(settings)}


def main_par(settings: PokerSettings, shuffles: int = 400_000, seed: int = 1, *, expert: bool = False) -> Par:
    """Simulate the main wager. The seven hands of a shuffle all play one another, which cancels most luck.

    An `expert` plays the split that fares best against the house way, without seeing the dealer's hand.
    """
    rng, table = np.random.default_rng(seed), _Table(settings)
    if expert:
        table.choose_best_splits(rng)
    batches = [table.play(rng, min(_BATCH, shuffles - done)) for done in range(0, shuffles, _BATCH)]
    wins, losses = np.concatenate(batches, axis=1)
    pays = 1 - commission_rate(settings.commission_percent)
    won, lost = int(wins.sum()), int(losses.sum())
    pushed = shuffles * _PAIRINGS - won - lost
    # Shuffles are independent of one another. The pairings within one are not.
    error = float(np.std((float(pays) * wins - losses) / _PAIRINGS, ddof=1)) / sqrt(shuffles)
    how = (
        f"{_strategy(settings, expert)}; {shuffles:,} shuffles of {_PAIRINGS} pairings each, from seed {seed}"
    )
    strategy = f"{how}. {EDGE_NOTE}" if settings.card_room else how
    return par_from_lines([("Win", pays, won), ("Push", 0, pushed), ("Lose", -1, lost)], strategy, error)


def _strategy(settings: PokerSettings, expert: bool) -> str:
    way = f"the house way ({way_name(settings)})"
    if settings.house_way_exceptions:
        way += " with its exceptions"
    if expert:
        return f"The player sets each hand for the best chance against {way}"
    if settings.card_room:
        return f"Player and banker both set {way}"
    if settings.dealer_face_up:
        return f"The dealer sets {way}, the player makes the best reply to it, and commission is not rounded"
    return f"Player and dealer both set {way}, the house banks, and commission is not rounded"


class _Table:
    """Deals and plays batches of shuffles. Arrays have a row for each hand and a column for each shuffle."""

    def __init__(self, settings: PokerSettings):
        self.settings, self.classes = settings, hand_classes()
        self.fronts = house_fronts(settings)
        self.low, self.high = (
            each.astype(np.int32) for each in np.divmod(set_classes(settings).strengths, 1 << 24)
        )
        # The splits that a player chooses from, a row for each class.
        self.lows, self.highs = self.low[:, None], self.high[:, None]
        if settings.dealer_face_up:
            self.lows, self.highs = (each.T.copy() for each in every_split(self.classes.bits, settings.wheel))

    def choose_best_splits(self, rng: np.random.Generator) -> None:
        """Give each class its best split. Wins less losses is the halves' two chances of winning, less 1."""
        every = np.arange(len(self.fronts))
        ways = self.classes.ways * ~self._pushes(rng, self.classes.bits, every)

        def beaten(dealers: Strengths, own: Strengths) -> NDArray[np.int64]:
            strengths, which = np.unique(dealers, return_inverse=True)
            below = np.cumsum([0, *np.bincount(which, ways).astype(np.int64)])
            return below[np.searchsorted(strengths, own)]

        lows, highs = every_split(self.classes.bits, self.settings.wheel)
        best = (beaten(self.low, lows) + beaten(self.high, highs)).argmax(axis=0)
        self.lows, self.highs = lows[best, every][:, None], highs[best, every][:, None]

    def play(self, rng: np.random.Generator, shuffles: int) -> NDArray[np.int64]:
        """Return each shuffle's wins and losses."""
        decks = rng.permuted(np.tile(list(BIT.values()), (shuffles, 1)), axis=1)
        hands = decks[:, : _HANDS * 7].reshape(-1, _HANDS, 7).sum(axis=2).T
        places = self.classes.place_of(hands)
        lows, highs = (np.moveaxis(each[places], 2, 0).copy() for each in (self.lows, self.highs))
        best_low, best_high = lows.max(axis=0), highs.max(axis=0)
        dealers = self.low[places], self.high[places], ~self._pushes(rng, hands, places)
        counts = np.zeros((2, shuffles), np.int64)
        for further in range(1, _HANDS):
            low, high, plays = (np.roll(each, further, axis=0) for each in dealers)
            wins = ((lows > low) & (highs > high)).any(axis=0)
            losses = (best_low <= low) & (best_high <= high)
            counts += (np.stack([wins, losses]) & plays).sum(axis=1)
        return counts

    def _pushes(self, rng: np.random.Generator, hands: Bits, places: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Return whether a push rule fits each hand as the dealer's."""
        subjects, fronts = self.settings.pushes_look_at, self.fronts[places]
        parts = {
            "dealer": (hands, 7),
            "dealer_low": (fronts, 2),
            "dealer_high": (self.classes.bits[places] ^ fronts, 5),
        }
        groups = {subject: CardGroup(*part) for subject, part in parts.items() if subject in subjects}
        rolls = rng.integers(len(EVERY_ROLL), size=hands.shape) if "dice" in subjects else 0

        def fitting(fits: Mapping[str, Fit]) -> NDArray[np.bool_]:
            found = np.ones(hands.shape, bool)
            for subject, fit in fits.items():
                by_roll = subject == "dice"
                found &= (
                    np.take(list(map(fit.test, EVERY_ROLL)), rolls) if by_roll else fit.test(groups[subject])
                )
            return found

        pushes = np.zeros(hands.shape, bool)
        for _, fits in self.settings.push_rules:
            pushes |= fitting(fits)
        return pushes
