"""The exact odds of the main wager: every hand against every other, both set the house way."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from table_assist.games.engine.sheets import Par, par_from_lines
from table_assist.games.pai_gow_tiles.deals import Deals
from table_assist.games.pai_gow_tiles.settings import TilesSettings
from table_assist.games.pai_gow_tiles.side_bet_odds import side_bet_pars
from table_assist.games.wagers.banking import MAIN
from table_assist.games.wagers.card_room import EDGE_NOTE
from table_assist.games.wagers.commission import commission_rate
from table_assist.pieces.dice import EVERY_ROLL


def par_sheet(settings: TilesSettings) -> dict[str, Par]:
    deals = Deals(settings)
    return {MAIN.name: _main_par(settings, *count_deals(settings, deals))} | side_bet_pars(settings, deals)


def _main_par(settings: TilesSettings, losses: int, pushes: int, wins: int) -> Par:
    deals = wins + pushes + losses
    rate = commission_rate(settings.commission_percent)
    strategy = "The house banks and both hands are set the house way. Commission is taken before rounding."
    if settings.card_room:
        strategy = f"Both hands are set the house way. {EDGE_NOTE}."
    elif settings.prepaid_allowed and rate:
        prepaid = Fraction(losses, deals) - Fraction(wins, deals) / (1 + rate)
        strategy += f" With commission prepaid, the edge is {float(prepaid):.4%} of all that is put up."
    return par_from_lines([("win", 1 - rate, wins), ("push", 0, pushes), ("lose", -1, losses)], strategy)


def count_deals(settings: TilesSettings, deals: Deals) -> list[int]:
    """Count the deals that the player loses, pushes and wins, once for each roll if the dice can push."""
    # For each hand of the dealer's, the deals in which the player wins neither hand, one, and both.
    counts = np.zeros((len(deals.ways), 3), np.int64)
    for dealer, ways in enumerate(deals.against_each()):
        won = (deals.low > deals.low[dealer]).astype(np.int8) + (deals.high > deals.high[dealer])
        counts[dealer] = np.bincount(won, ways, 3)
    pushes = _pushes(settings, deals)
    lost, _, won = (~pushes).sum(axis=1) @ counts
    return [int(lost), int(counts.sum() * pushes.shape[1] - lost - won), int(won)]


def _pushes(settings: TilesSettings, deals: Deals) -> NDArray[np.bool_]:
    """Return whether a push rule fits: a row for each hand of the dealer, a column for each roll."""
    rolls = EVERY_ROLL if "dice" in settings.pushes_look_at else [()]
    pushes = np.zeros((len(deals.ways), len(rolls)), bool)
    for _, fits in settings.push_rules:
        fitting = np.ones_like(pushes)
        for subject, fit in fits.items():
            if subject == "dice":
                fitting &= np.array([fit.test(dice) for dice in rolls])
            else:
                fitting &= fit.test(deals.groups[subject][:, None])
        pushes |= fitting
    return pushes
