"""A side bet's par sheet, from counts of the deals that fit its lines."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from table_assist.core import say
from table_assist.core.messages import money
from table_assist.games.engine.sheets import Par, par_from_lines
from table_assist.games.side_bets.offer import OfferedSideBet
from table_assist.games.side_bets.settings import SideBetSettings
from table_assist.pieces.dice import EVERY_ROLL

# For each deal, a bit for each line that fits it, from the first line up.
Masks = NDArray[np.int64]


class LineCounts:
    """Counts the deals that each line of a side bet pays. The game deals; the dice are rolled here."""

    def __init__(self, settings: SideBetSettings, bet: OfferedSideBet):
        self.settings, self.bet = settings, bet
        self.subjects = sorted(bet.looks_at - {"dice"})
        rolls = EVERY_ROLL if "dice" in bet.looks_at else [()]
        self._rolls = Counter(int(self.fitting("dice", dice)) for dice in rolls)
        # The count for each line, and then for none, in each batch of deals.
        self._batches: list[list[int]] = []

    def fitting(self, subject: str, group: Any) -> Masks:
        """Return the lines that allow this group, or each of these groups. Join subjects with `&`."""
        masks = np.zeros((), np.int64)
        for at, line in enumerate(self.bet.lines):
            fit = line.fits.get(subject)
            masks = masks | np.left_shift(fit.test(group) if fit else True, at, dtype=np.int64)
        return masks

    def add(self, masks: Masks, ways: NDArray[Any] | None = None) -> None:
        """Count a batch of deals, each `ways` times. Simulated batches are independent and equal."""
        size = len(self.bet.lines)
        counts = np.zeros(size + 1, np.int64)
        for allowed, rolls in self._rolls.items():
            fits = masks.ravel() & allowed | 1 << size
            first = np.bitwise_count((fits & -fits) - 1)
            counts += rolls * np.bincount(first, ways, size + 1).round().astype(np.int64)
        self._batches.append(counts.tolist())

    def par(self, *, exact: bool) -> Par:
        batches, lines = np.array(self._batches), self.bet.lines
        counts, total = batches.sum(axis=0).tolist(), int(batches.sum())
        chances = [Fraction(count, total) for count in counts]
        nets = self._nets(self._average_meter(chances))
        names = [*(say(line.label) for line in lines), "Anything else"]
        rows = list(zip(names, nets, counts, strict=True))
        means = batches @ np.array(nets, float) / batches.sum(axis=1)
        error = None if exact else float(means.std(ddof=1)) / sqrt(len(means))
        notes = " ".join(self._notes(chances)) or None
        return par_from_lines(rows if counts[-1] else rows[:-1], notes, error)

    @property
    def _stake(self) -> int:
        """The least stake, at which fixed sums and shares are worth the most."""
        return self.settings.limits[self.bet.name][0]

    def _nets(self, meter: Fraction) -> list[Fraction]:
        progressive, stake = self.bet.definition.meter is not None, self._stake
        return [
            *(line.pays.per_stake(stake, progressive, meter) for line in self.bet.lines),
            Fraction(-1),
        ]

    def _shares(self, chances: list[Fraction]) -> Mapping[Fraction, Fraction]:
        """Return the chance of winning each share of the meter."""
        found: dict[Fraction, Fraction] = {}
        for line, chance in zip(self.bet.lines, chances, strict=False):
            if line.pays.kind == "share" and chance:
                found[line.pays.figure] = found.get(line.pays.figure, 0) + chance
        return found

    def _average_meter(self, chances: list[Fraction]) -> Fraction:
        """Return the level at which the meter pays out as fast as stakes and new seeds fill it."""
        meter, shares = self.bet.definition.meter, self._shares(chances)
        if not meter or not shares:
            return Fraction(meter.seed if meter else 0)
        gained = self._stake * Fraction(repr(meter.gains_percent)) / 100 + meter.seed * shares.get(
            Fraction(1), 0
        )
        return gained / sum(share * chance for share, chance in shares.items())

    def _notes(self, chances: list[Fraction]) -> list[str]:
        terms, lines, notes = self.bet.definition, self.bet.lines, []
        if any(line.pays.kind in ("sum", "share") for line in lines):
            notes.append(f"At the least stake, {money(self._stake)}.")
        if terms.meter and (shares := self._shares(chances)):
            at_seed = -_mean(self._nets(Fraction(terms.meter.seed)), chances)
            even = terms.meter.seed + at_seed * self._stake / _mean(list(shares), list(shares.values()))
            average = money(int(self._average_meter(chances)))
            notes.append(
                f"The long-run edge, with the meter at its average of {average}."
                f" At the seed the edge is {float(at_seed):.4%}, and above {money(max(0, int(even)))}"
                " the wager favours the player."
            )
        if self.bet.pays_envy:
            cents = _mean([Fraction(line.envy) for line in lines], chances[:-1])
            each = float(cents / max(terms.envy_minimum or 0, self._stake))
            notes.append(
                f"Without envy, which gives back a further {each:.4%} of the least qualifying stake"
                " for each other seat in play."
            )
        if not terms.stands_on_fold:
            notes.append("A hand that wins it is never folded.")
        if terms.max_payout or (self.settings.table_max_payout and not terms.meter):
            notes.append("Stakes are taken to be too small to reach the maximum payout.")
        return notes


def _mean(values: list[Fraction], chances: list[Fraction]) -> Fraction:
    return sum((value * chance for value, chance in zip(values, chances, strict=True)), Fraction(0))
