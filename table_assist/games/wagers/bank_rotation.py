"""The bank at a live Pai Gow table where the house banks too: whose turn it is, and who took it.

`PublicState.carried` holds the last seat to bank and, after a round that the house banked, each seat's wager.
"""

from table_assist.core import Reason, Refusal, because
from table_assist.games.engine.steps import Bet, Mark, PublicState, Settle, Wager
from table_assist.games.wagers import banking
from table_assist.games.wagers.banking import BANK, HOUSE, HOUSE_WAGER, MAIN, Banker, BankingSettings

# The mark that a banker may add, and its values.
BANKING = "banking"
CO_BANK = 1
NO_HOUSE_WAGER = 2

LAST_BANKER = "last_banker"


def to_the_right(first: int, spots: int) -> list[int]:
    """Return every spot, from `first`. Moving right runs dealer, last seat ... seat 1, dealer."""
    return [(first - step) % spots for step in range(spots)]


def bank_offers(settings: BankingSettings, seen: PublicState, seats: int) -> tuple[int, ...]:
    """Return the seats that may take the bank now. Each may take it if those before it decline."""
    if not settings.player_banking:
        return ()
    turns = to_the_right(seen.carried.get(LAST_BANKER, HOUSE) - 1, seats + 1)
    return tuple(seat for seat in turns if last_wager(seen, seat))


def banking_seat(seen: PublicState) -> int | None:
    return next((seat for seat in seen.seats if BANK.name in seen.bets[seat]), None)


def live_banker(seen: PublicState) -> Banker | None:
    seat = banking_seat(seen)
    if seat is None:
        return None
    bets, mark = seen.bets[seat], seen.mark(seat, BANKING)
    usual = {CO_BANK: None, NO_HOUSE_WAGER: 0}.get(mark, last_wager(seen, seat))
    return Banker(seat, bets[BANK.name], bets.get(HOUSE_WAGER.name, usual), mark == CO_BANK)


def bet_step(
    settings: BankingSettings,
    seen: PublicState,
    seats: int,
    wagers: tuple[Wager, ...],
    marks: tuple[Mark, ...] = (),
    problem: Reason | None = None,
) -> Bet:
    """Return the betting step: the game's own wagers, marks and problem, with the bank's added."""
    offers = bank_offers(settings, seen, seats)
    problem = _problem(settings, seen, offers) or problem
    if not offers:
        return Bet(because("place your bets: the house banks"), wagers, marks, problem)
    takers = tuple(sorted(offers))
    wagers += (BANK.offered_to(takers), HOUSE_WAGER.offered_to(takers))
    ways = {CO_BANK: because("co-bank"), NO_HOUSE_WAGER: because("no house wager")}
    marks += (Mark(BANKING, because("banking"), takers, ways, repeats=False),)
    last_mains = {seat: last_wager(seen, seat) for seat in takers}
    return Bet(_betting_prompt(live_banker(seen), offers), wagers, marks, problem, last_mains=last_mains)


def settle_step(seen: PublicState) -> Settle:
    if banker := live_banker(seen):
        return Settle(first=(banker.seat,), carry={LAST_BANKER: banker.seat})
    wagers = {f"wager:{seat}": seen.bets[seat].get(MAIN.name, 0) for seat in seen.live}
    return Settle(carry={LAST_BANKER: seen.carried.get(LAST_BANKER, HOUSE)} | wagers)


def last_wager(seen: PublicState, seat: int) -> int:
    return seen.carried.get(f"wager:{seat}", 0)


def _betting_prompt(banker: Banker | None, offers: tuple[int, ...]) -> Reason:
    if banker and banker.co_bank:
        return because("place your bets: seat {seat} co-banks with the house", seat=banker.seat)
    if banker:
        return because(
            "place your bets: seat {seat} banks and the house wagers {amount:money}",
            seat=banker.seat,
            amount=banker.house_wager or 0,
        )
    if len(offers) == 1:
        return because("place your bets: offer the bank to seat {seat}", seat=offers[0])
    return because(
        "place your bets: offer the bank to seat {seat}, then {others}",
        seat=offers[0],
        others=", ".join(map(str, offers[1:])),
    )


def two_banks(seen: PublicState) -> Reason | None:
    banks = [seat for seat in seen.seats if BANK.name in seen.bets[seat]]
    if len(banks) > 1:
        return because(
            "Seats {one} and {other} both have a bank: only one may.", one=banks[0], other=banks[1]
        )
    return None


def _problem(settings: BankingSettings, seen: PublicState, offers: tuple[int, ...]) -> Reason | None:
    if problem := two_banks(seen):
        return problem
    for seat in sorted({*seen.bets, *seen.marks} - {banking_seat(seen) or HOUSE}):
        if seen.mark(seat, BANKING) or HOUSE_WAGER.name in seen.bets.get(seat, ()):
            return because(
                "Seat {seat} has put up no bank: enter it, or clear the seat's banking.", seat=seat
            )
    banker = live_banker(seen)
    if banker and (problem := _bankers_problem(seen, banker, offers)):
        return problem
    mains = {seat: seen.bets[seat].get(MAIN.name) for seat in seen.seats}
    try:
        banking.check_wagers(settings, banker, mains, seen.dead)
    except Refusal as refusal:
        return refusal.reason
    return None


def _bankers_problem(seen: PublicState, banker: Banker, offers: tuple[int, ...]) -> Reason | None:
    seat, last = banker.seat, last_wager(seen, banker.seat)
    if seat not in offers:
        return because("Seat {seat} may bank only after playing a round that the house banked.", seat=seat)
    if seen.mark(seat, BANKING) == NO_HOUSE_WAGER and banker.house_wager:
        return because("Seat {seat} has a house wager and is marked for none: clear one.", seat=seat)
    if (banker.house_wager or 0) > last:
        return because(
            "The house wagers at most seat {seat}'s last wager, {last:money}.", seat=seat, last=last
        )
    if len(seen.bets) == 1 and not banker.house_wager:
        return because("Nobody is playing against seat {seat}'s bank.", seat=seat)
    return None
