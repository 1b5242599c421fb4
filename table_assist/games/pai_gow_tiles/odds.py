"""The exact odds of the main wager: every hand against every other, both set the house way."""

from fractions import Fraction

import numpy as np

from table_assist.games.engine.sheets import Par, ParLine
from table_assist.games.pai_gow_tiles.deals import Deals
from table_assist.games.pai_gow_tiles.settings import TilesSettings
from table_assist.games.pai_gow_tiles.side_bet_odds import side_bet_pars
from table_assist.games.wagers.banking import MAIN
from table_assist.games.wagers.commission import commission_rate


def par_sheet(settings: TilesSettings) -> dict[str, Par]:
    deals = Deals(settings)
    return {MAIN.name: _main_par(settings, *count_deals(deals))} | side_bet_pars(settings, deals)


def _main_par(settings: TilesSettings, losses: int, pushes: int, wins: int) -> Par:
    deals = wins + pushes + losses
    rate = commission_rate(settings.commission_percent)
    lines = (("win", 1 - rate, wins), ("push", Fraction(0), pushes), ("lose", Fraction(-1), losses))
    mean = sum(pays * count for _, pays, count in lines) / Fraction(deals)
    variance = sum((pays - mean) ** 2 * count for _, pays, count in lines) / deals
    outcomes = tuple(
        ParLine(
            name,
            int(pays) if pays.denominator == 1 else float(pays),
            count,
            count / deals,
            float(pays * count / deals),
        )
        for name, pays, count in lines
    )
    strategy = "The house banks and both hands are set the house way. Commission is taken before rounding."
    if settings.prepaid_allowed and rate:
        prepaid = Fraction(losses, deals) - Fraction(wins, deals) / (1 + rate)
        strategy += f" With commission prepaid, the edge is {float(prepaid):.4%} of all that is put up."
    return Par(float(-mean), "exact", float(variance) ** 0.5, outcomes, strategy=strategy)


def count_deals(deals: Deals) -> list[int]:
    """Count the deals in which the player wins neither hand, one, and both."""
    counts = np.zeros(3, np.int64)
    for low, high, ways in zip(deals.low, deals.high, deals.against_each(), strict=True):
        won = (low > deals.low).astype(np.int8) + (high > deals.high)
        counts += np.bincount(won, ways, 3).astype(np.int64)
    return [int(count) for count in counts]
