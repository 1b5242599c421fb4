"""The bank at a live Pai Gow table: whose turn it is, who took it, and where the deal starts.

`PublicState.carried` holds the last seat to bank and, after a round that the house banked, each seat's wager.
"""

from typing import Any

from msgspec import to_builtins

from table_assist.core import Reason, Refusal, because
from table_assist.games.engine.steps import DEALER, Bet, Mark, Place, PublicState, Roll, Settle, Wager
from table_assist.games.wagers import banking
from table_assist.games.wagers.banking import BANK, HOUSE, HOUSE_WAGER, MAIN, Banker, BankingSettings
from table_assist.pieces.dice import Dice, first_spot

# The mark that a banker may add, and its values.
BANKING = "banking"
CO_BANK = 1
NO_HOUSE_WAGER = 2

LAST_BANKER = "last_banker"


def spot_name(spot: Place) -> Reason:
    return because("the dealer") if spot == DEALER else because("seat {seat}", seat=int(spot))


def to_the_right(first: int, spots: int) -> list[int]:
    """Return every spot, from `first`. Moving right runs dealer, last seat ... seat 1, dealer."""
    return [(first - step) % spots for step in range(spots)]


def dice_order(dice: Dice, banker: Banker | None, seats: int) -> tuple[Place, ...]:
    """Return every spot, empty or not, in the order that the dice give."""
    first = first_spot(dice, banking.banking_spot(banker), seats + 1)
    return tuple(DEALER if spot == HOUSE else str(spot) for spot in to_the_right(first, seats + 1))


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


def roll_step(seen: PublicState) -> Roll:
    if banker := live_banker(seen):
        return Roll(because("seat {seat} shakes the dice", seat=banker.seat))
    return Roll(because("shake the dice"))


def showdown_places(seen: PublicState) -> tuple[Place, ...]:
    """Return the live seats, then the dealer where that hand plays."""
    seats = tuple(map(str, seen.live))
    return (*seats, DEALER) if banking.dealer_plays(live_banker(seen)) else seats


def taken_back(seen: PublicState, spots: tuple[Place, ...]) -> tuple[Place, ...]:
    playing = showdown_places(seen)
    return tuple(spot for spot in spots if spot not in playing)


def house_set_places(seen: PublicState) -> tuple[Place, ...]:
    """Return the hands that are always set the house way."""
    banker = live_banker(seen)
    if banker and banker.co_bank:
        return (str(banker.seat),)
    return (DEALER,) if banking.dealer_plays(banker) else ()


def settle_step(seen: PublicState) -> Settle:
    if banker := live_banker(seen):
        return Settle(first=(banker.seat,), carry={LAST_BANKER: banker.seat})
    wagers = {f"wager:{seat}": seen.bets[seat].get(MAIN.name, 0) for seat in seen.live}
    return Settle(carry={LAST_BANKER: seen.carried.get(LAST_BANKER, HOUSE)} | wagers)


def to_round(settings: BankingSettings, seen: PublicState) -> dict[str, Any]:
    """Return `resolve`'s `dealer`, `banker` and `seats`, as both games write them."""
    banker = live_banker(seen)
    round: dict[str, object] = {}
    if banking.dealer_plays(banker):
        round["dealer"] = {"hand": seen.hand(DEALER)}
    if banker:
        round["banker"] = to_builtins(banker)
    return round | {"seats": [_live_seat(seen, seat) for seat in seen.seats]}


def _live_seat(seen: PublicState, seat: int) -> dict[str, object]:
    entry: dict[str, object] = {"seat": seat}
    in_banker = (BANK.name, HOUSE_WAGER.name)
    if bets := {name: stake for name, stake in seen.bets[seat].items() if name not in in_banker}:
        entry["bets"] = bets
    if seat in seen.dead:
        return entry | {"dead": True}
    entry["hand"] = seen.hand(str(seat))
    if low := seen.lows.get(str(seat)):
        entry["low"] = " ".join(low)
    return entry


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
