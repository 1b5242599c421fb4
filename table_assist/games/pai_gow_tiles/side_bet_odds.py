"""The exact par sheets of the side bets."""

import numpy as np

from table_assist.games.engine.sheets import Par
from table_assist.games.pai_gow_tiles.deals import ByHand, Deals
from table_assist.games.pai_gow_tiles.settings import TilesSettings
from table_assist.games.side_bets.odds import LineCounts
from table_assist.games.side_bets.subjects import SEAT


def side_bet_pars(settings: TilesSettings, deals: Deals) -> dict[str, Par]:
    return {name: _par(LineCounts(settings, bet), deals) for name, bet in settings.offered.items()}


def _par(counts: LineCounts, deals: Deals) -> Par:
    seat, dealer = np.full((2, len(deals.ways)), -1)
    for subject in counts.subjects:
        side = seat if subject == SEAT else dealer
        side &= counts.fitting(subject, deals.groups[subject])
    if not counts.subjects:
        counts.add(seat[:1])
    elif SEAT in counts.subjects and len(counts.subjects) > 1:
        _add_both(counts, deals, seat, dealer)
    else:
        counts.add(seat & dealer, deals.ways)
    return counts.par(exact=True)


def _add_both(counts: LineCounts, deals: Deals, seat: ByHand, dealer: ByHand) -> None:
    """Count every deal of two hands. Hands that fit the same lines are counted together."""
    (seats, row), (dealers, column) = (np.unique(masks, return_inverse=True) for masks in (seat, dealer))
    ways = np.zeros((len(seats), len(dealers)))
    for at, against in zip(row, deals.against_each(), strict=True):
        ways[at] += np.bincount(column, against)
    # Only a mask's lines matter from here on, and far fewer masks than cells are distinct.
    masks, cell = np.unique(seats[:, None] & dealers, return_inverse=True)
    counts.add(masks, np.bincount(cell.ravel(), ways.ravel()).astype(np.int64))
