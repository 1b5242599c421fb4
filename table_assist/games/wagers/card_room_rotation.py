"""The bank at a live card room: whose turn it is, and which seat has the action.

`PublicState.carried` holds the last seat to bank, how many rounds running its player has banked, the last
action seat, and each seat's last main wager.
"""

from table_assist.core import Reason, Refusal, because
from table_assist.games.engine.steps import DEALER, Bet, Mark, Place, PublicState, Settle, Wager
from table_assist.games.wagers import banking
from table_assist.games.wagers.bank_rotation import LAST_BANKER, banking_seat, last_wager, two_banks
from table_assist.games.wagers.banking import BANK, MAIN, Banker, BankingSettings
from table_assist.games.wagers.card_room import from_action
from table_assist.pieces.dice import first_spot

# The banker's mark that names the action seat, where the felt differs from the table's choice.
ACTION = "action"

_LAST_ACTION = "last_action"


def live_banker(seen: PublicState, seats: int) -> Banker | None:
    seat = banking_seat(seen)
    return (
        None if seat is None else Banker(seat, seen.bets[seat][BANK.name], action=_action(seen, seat, seats))
    )


def bet_step(
    settings: BankingSettings,
    seen: PublicState,
    wagers: tuple[Wager, ...],
    marks: tuple[Mark, ...],
    problem: Reason | None,
    *,
    rolls: bool,
) -> Bet:
    """Return the betting step. With `rolls`, dice or a number are still to decide the action."""
    every, most = wagers[0].seats, settings.most_banks_running
    takers = tuple(seat for seat in every if _running(seen, seat) < most)
    names = {seat: because("seat {seat}", seat=seat) for seat in every}
    banker = live_banker(seen, len(every))
    return Bet(
        _taken(settings, seen, banker, rolls) if banker else _offer(seen, takers),
        (*wagers, BANK.offered_to(takers)),
        (*marks, Mark(ACTION, because("action"), takers, names, repeats=False)),
        _problem(settings, seen, banker, takers) or problem,
        last_mains={seat: last_wager(seen, seat) for seat in takers},
        go_on=(banker.seat,) if banker and _running(seen, banker.seat) + 1 < most else (),
        carry={f"banked:{seat}": 0 for seat in every if _running(seen, seat)} | _carry(seen, banker)
        if banker
        else {},
    )


def settle_step(seen: PublicState, banker: Banker) -> Settle:
    assert banker.action, "a card room's banker always has an action seat"
    order = from_action(banker.action, set(seen.seats) - {banker.seat})
    say = because("Pay and take from seat {seat}, to the right. The banker is last.", seat=banker.action)
    return Settle((*order, banker.seat), _carry(seen, banker), say=say)


def _carry(seen: PublicState, banker: Banker) -> dict[str, int]:
    mains = {seat: seen.bets[seat].get(MAIN.name) or last_wager(seen, seat) for seat in seen.seats}
    return {f"wager:{seat}": stake for seat, stake in mains.items()} | {
        LAST_BANKER: banker.seat,
        f"banked:{banker.seat}": _running(seen, banker.seat) + 1,
        _LAST_ACTION: banker.action or banker.seat,
    }


def _running(seen: PublicState, seat: int) -> int:
    return seen.carried.get(f"banked:{seat}", 0)


def _action(seen: PublicState, banker: int, seats: int) -> int:
    """Return the first seat with a wager, from the one that is marked, or that the dice or the number gave.

    With none of those, the action moves one seat to the right each round, so that no seat is favoured.
    """
    if marked := seen.mark(banker, ACTION):
        start = marked
    elif seen.dice:
        start = first_spot(seen.dice, banker, seats + 1)
    elif seen.start:
        start = _number(seen.start)
    else:
        start = seen.carried.get(_LAST_ACTION, banker) - 1
    return next(iter(from_action(start, set(seen.seats) - {banker})), banker)


def _number(spot: Place) -> int:
    return banking.HOUSE if spot == DEALER else int(spot)


def _offer(seen: PublicState, takers: tuple[int, ...]) -> Reason:
    """Return the prompt while no bank is up. It names those who played the last round, in turn."""
    keeps = next((seat for seat in takers if _running(seen, seat)), None)
    played = [seat for seat in takers if seat != keeps and last_wager(seen, seat)]
    turns = ", ".join(map(str, from_action(keeps or seen.carried.get(LAST_BANKER, banking.HOUSE), played)))
    if keeps:
        return because("place your bets: seat {seat} may keep the bank", seat=keeps)
    if turns:
        return because("place your bets: a player must bank, so offer it to seat {turns}", turns=turns)
    return because("place your bets: a player must bank, so offer it from your right")


def _taken(settings: BankingSettings, seen: PublicState, banker: Banker, rolls: bool) -> Reason:
    say = because("place your bets: seat {seat} banks", seat=banker.seat)
    if banker.action and banker.action != banker.seat and (seen.mark(banker.seat, ACTION) or not rolls):
        say = because("{say}; seat {seat} has the action", say=say, seat=banker.action)
    if fee := settings.bankers_fee(sum(bets.get(MAIN.name, 0) for bets in seen.bets.values())):
        say = because("{say}; the banker's collection is {fee:money}", say=say, fee=fee)
    return say


def _problem(
    settings: BankingSettings, seen: PublicState, banker: Banker | None, takers: tuple[int, ...]
) -> Reason | None:
    if banker is None:
        return _offer(seen, takers)
    if problem := two_banks(seen):
        return problem
    if banker.seat not in takers:
        return because("Seat {seat} has had its turn with the bank: offer it on.", seat=banker.seat)
    for seat in sorted(seen.marks):
        if seat != banker.seat and seen.mark(seat, ACTION):
            return because("Seat {seat} does not bank: enter the action at the banker's seat.", seat=seat)
    if len(seen.bets) == 1:
        return because("Nobody is playing against seat {seat}'s bank.", seat=banker.seat)
    try:
        banking.check_wagers(
            settings, banker, {s: seen.bets[s].get(MAIN.name) for s in seen.seats}, seen.dead
        )
    except Refusal as refusal:
        return refusal.reason
    return None
