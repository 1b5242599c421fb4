"""A round of either Pai Gow game, whoever banks."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor

from hardware_sim.auditor.side_bets import Due, with_side_bets
from hardware_sim.auditor.terms import Terms
from hardware_sim.casino.dealt_round import DEALER, Bank, RealFelt

# The strengths of a low hand and a high hand.
Halves = tuple[tuple[int, ...], tuple[int, ...]]
# Takes a seat, or None for the dealer.
HalvesAt = Callable[[int | None], Halves]
# Loses to anything, since a copy goes to the banker.
FOUL: Halves = ((), ())


def pai_gow_due(
    terms: Terms, felt: RealFelt, dealers: tuple[Sequence[str], Sequence[str]], halves_at: HalvesAt
) -> Due:
    """`dealers` are the dealer's low and high hands, as the house way sets them."""
    low, high = dealers
    table = {"dealer": felt.pieces[DEALER], "dealer_low": low, "dealer_high": high}
    subjects = {**table, "dice": felt.dice or ()}
    if terms.mains_push(subjects):
        mains = {}
    elif felt.bank and terms.is_card_room:
        mains = _card_room_nets(terms, felt, felt.bank, halves_at)
    else:
        mains = _main_nets(terms, felt, halves_at)
    return with_side_bets(terms, felt, mains, {seat: felt.hand(seat) for seat in felt.live}, subjects)


def _main_nets(terms: Terms, felt: RealFelt, halves_at: HalvesAt) -> dict[int, int]:
    bank = felt.bank
    bankers = halves_at(bank.seat if bank else None)
    nets = dict.fromkeys(felt.seats, 0)
    bank_won = 0
    for seat in felt.live:
        if bank and seat == bank.seat:
            continue
        stake, result = felt.bets[seat]["main"], _against(halves_at(seat), bankers)
        bank_won -= result * stake
        if felt.mark(seat, "prepaid_commission"):
            nets[seat] = {1: stake, 0: 0, -1: -stake - _commission(terms, stake)}[result]
        else:
            nets[seat] = _less_commission(terms, result * stake)
    if bank:
        if bank.house_wager:
            bank_won -= _against(halves_at(None), bankers) * bank.house_wager
        nets[bank.seat] = _less_commission(terms, ceil(Fraction(bank_won, 2)) if bank.shared else bank_won)
    return nets


def _card_room_nets(terms: Terms, felt: RealFelt, bank: Bank, halves_at: HalvesAt) -> dict[int, int]:
    stakes = {seat: felt.bets[seat]["main"] for seat in felt.live if seat != bank.seat}
    left, bank_won, nets = felt.bets[bank.seat]["bank"], 0, {}
    for seat in (*range(bank.action, 0, -1), *range(felt.seats[-1], bank.action, -1)):
        if seat in stakes:
            won = min(stakes[seat], left) * _against(halves_at(seat), halves_at(bank.seat))
            left, bank_won = left - abs(won), bank_won - won
            nets[seat] = _less_commission(terms, won) - terms.settings["collection"]
    schedule = terms.settings["banker_collection"]
    fees = [0, *(step["fee"] for step in schedule if step["wagers_from"] <= sum(stakes.values()))]
    return nets | {bank.seat: _less_commission(terms, bank_won) - fees[-1]}


def _against(halves: Halves, bankers: Halves) -> int:
    """Return 1 for a win, 0 for a push and -1 for a loss."""
    return (halves[0] > bankers[0]) + (halves[1] > bankers[1]) - 1


def _less_commission(terms: Terms, net: int) -> int:
    return net - _commission(terms, net) if net > 0 else net


def _commission(terms: Terms, won: int) -> int:
    unit: int = terms.settings["commission_unit"]
    units = won * Fraction(str(terms.settings["commission_percent"])) / 100 / unit
    return min(won, unit * (ceil(units) if terms.settings["commission_rounding"] == "up" else floor(units)))
