"""What each box is due at Big Raise Stud."""

from collections.abc import Sequence

from hardware_sim.auditor import poker as p
from hardware_sim.auditor.side_bets import Due, with_side_bets
from hardware_sim.auditor.terms import Terms
from hardware_sim.casino.dealt_round import COMMUNITY, RealFelt


def due(terms: Terms, felt: RealFelt) -> Due:
    table = {"community": felt.pieces[COMMUNITY]}
    mains = {seat: _net(terms, felt, seat, terms.mains_push(table)) for seat in felt.live}
    shown = {seat: felt.hand(seat) for seat in felt.live if is_turned(terms, felt, seat)}
    folded = [seat for seat in felt.live if not antes_raised(felt, seat)]
    return with_side_bets(terms, felt, mains, shown, table, folded)


def antes_raised(felt: RealFelt, seat: int) -> int:
    """Return the Raise in Antes: 0 for a fold, and the blind Raise for a box that stays or plays blind."""
    option = felt.decided("raise", seat).option
    if option.startswith("raise-"):
        return int(option[-1])
    return 0 if option == "fold" else felt.mark(seat, "blind_raise")


def is_turned(terms: Terms, felt: RealFelt, seat: int) -> bool:
    """Return whether a box's cards are shown. A folded box's are shown only for a side bet of its own."""
    return bool(antes_raised(felt, seat)) or "seat" in terms.looked_at(felt.bets[seat], folded=True)


def odds(terms: Terms, five: Sequence[str]) -> int:
    category, *ranks = p.rank(five)
    line = p.NAMES[category]
    if category == p.PAIR and ranks[0] >= 6:
        line = "tens_or_better" if ranks[0] >= 10 else "sixes_to_nines"
    return int(terms.settings["pays"].get(line, -1))


def _net(terms: Terms, felt: RealFelt, seat: int, pushes: bool) -> int:
    ante = felt.bets[seat]["ante"]
    if not (raised := ante * antes_raised(felt, seat)):
        return -ante
    pays = 0 if pushes else odds(terms, felt.hand(seat) + felt.pieces[COMMUNITY])
    return ante * pays + terms.capped(raised * pays)
