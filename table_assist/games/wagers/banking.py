"""Main wagers in both Pai Gow games, against the house or a player who banks."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from table_assist.core import Reason, Refusal, because
from table_assist.core.money import Amount, Stake
from table_assist.core.validation import faults_at
from table_assist.games.engine.game import WagerKind, by_name
from table_assist.games.engine.settlement import Outcome, Result, SeatResult
from table_assist.games.engine.sheets import Section
from table_assist.games.side_bets.subjects import SUBJECT_NAMES
from table_assist.games.wagers import card_room
from table_assist.games.wagers.card_room import COLLECTION, CardRoomSettings
from table_assist.games.wagers.commission import commission, even_money
from table_assist.games.wagers.fixed_odds import lost, pushed

# Spots are numbered as seats, with the dealer as 0.
HOUSE = 0

MAIN = WagerKind("main", because("main"))
BANK = WagerKind("bank", because("bank"), "bank", repeats=False)
HOUSE_WAGER = WagerKind("house_wager", because("house wager"), repeats=False)
BANKING_WAGERS = by_name(MAIN, BANK, HOUSE_WAGER, COLLECTION)

# Returns the outcome of a spot's hand against the banker's, and the reason.
Judge = Callable[[int], tuple[Outcome, Reason]]

_FOR_THE_BANK = {"win": -1, "push": 0, "lose": 1}
_DEAD: tuple[Outcome, Reason] = ("push", because("dead hand: all stakes are returned"))


class BankingSettings(CardRoomSettings, frozen=True, kw_only=True):
    player_banking: bool

    @property
    def pushes_look_at(self) -> set[str]:
        return {subject for rule in self.mains_push_when for subject in rule.by_subject}

    def check(self) -> None:
        super().check()
        if self.player_banking and self.mains_push_when:
            with faults_at("mains_push_when"):
                raise Refusal("bad_rule", "a push rule needs the house to bank: set player_banking = false.")
        if self.card_room and not self.player_banking:
            with faults_at("bank_covers"):
                raise Refusal("bad_value", "'in-order' needs a player to bank: set player_banking = true.")


class Banker(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The player who banks, as a round's input gives it. A card room settles from the `action` seat."""

    seat: Annotated[int, Meta(ge=1, le=7)]
    bank: Stake
    house_wager: Amount | None = None
    co_bank: bool = False
    action: Annotated[int, Meta(ge=1, le=7)] | None = None


def banking_spot(banker: Banker | None) -> int:
    return banker.seat if banker else HOUSE


def dealer_plays(banker: Banker | None) -> bool:
    return banker is None or bool(banker.house_wager)


def side_bets_look_at(settings: BankingSettings, bets: Iterable[Iterable[str]]) -> set[str]:
    """Return the subjects that decide these seats' side bets."""
    return settings.looked_at({name for names in bets for name in names})


def dealer_decides(settings: BankingSettings, bets: Iterable[Iterable[str]]) -> bool:
    """Return whether the dealer's hand decides a side bet of these seats, even if it plays against nobody."""
    return any(subject.startswith("dealer") for subject in side_bets_look_at(settings, bets))


def outcome(low: int, high: int, bankers_low: int, bankers_high: int) -> Outcome:
    """Return the player's outcome, from the strengths of the four hands. The banker wins a copy."""
    return ("lose", "push", "win")[(low > bankers_low) + (high > bankers_high)]


def check_wagers(
    settings: BankingSettings, banker: Banker | None, mains: Mapping[int, int | None], dead: Collection[int]
) -> None:
    """Refuse wagers that cannot be played. `mains` has every seat in the round, with None for no wager."""
    if banker:
        _check_banker(settings, banker, mains, dead)
    elif settings.card_room:
        raise Refusal("bad_banker", "'banker' is missing: under this profile a player banks every round.")
    for seat, stake in mains.items():
        if stake is None and seat != banking_spot(banker):
            raise Refusal("no_main_wager", "Seat {seat} has no main wager.", seat=seat)


def _check_banker(
    settings: BankingSettings, banker: Banker, mains: Mapping[int, int | None], dead: Collection[int]
) -> None:
    seat = banker.seat
    if not settings.player_banking:
        raise Refusal(
            "no_banking", "Seat {seat} cannot bank: this profile has player_banking off.", seat=seat
        )
    if seat not in mains:
        raise Refusal("bad_banker", "Seat {seat} banks, so list it in seats with its hand.", seat=seat)
    if mains[seat] is not None:
        raise Refusal("bad_banker", "Seat {seat} banks, so it can have no main wager.", seat=seat)
    if seat in dead:
        raise Refusal("bad_banker", "Seat {seat} banks, so it cannot be dead: void the round.", seat=seat)
    if settings.card_room:
        _check_card_room(banker)
    else:
        _check_cover(banker, sum(stake or 0 for spot, stake in mains.items() if spot not in dead))


def _check_card_room(banker: Banker) -> None:
    seat = banker.seat
    if banker.co_bank or banker.house_wager:
        raise Refusal(
            "bad_banker",
            "Seat {seat} banks in a card room, so there can be no house wager and no co-banking.",
            seat=seat,
        )
    if banker.action is None:
        raise Refusal("bad_banker", "Seat {seat} banks, so give action: the seat to settle first.", seat=seat)


def _check_cover(banker: Banker, mains: int) -> None:
    seat = banker.seat
    if banker.action is not None:
        raise Refusal(
            "bad_banker", "Seat {seat}'s bank must cover every wager here, so it has no action.", seat=seat
        )
    if banker.co_bank and banker.house_wager:
        raise Refusal("bad_banker", "Seat {seat} co-banks, so there can be no house wager.", seat=seat)
    if not banker.co_bank and banker.house_wager is None:
        raise Refusal(
            "bad_banker", "Seat {seat} banks, so give house_wager (0 for none) or co_bank.", seat=seat
        )
    wagered = (banker.house_wager or 0) + mains
    needed = _half_up(wagered) if banker.co_bank else wagered
    if banker.bank < needed:
        raise Refusal(
            "short_bank",
            "Seat {seat}'s bank of {bank:money} does not cover the wagers: it needs {needed:money}.",
            seat=seat,
            bank=banker.bank,
            needed=needed,
        )


def settle_mains(
    settings: BankingSettings,
    banker: Banker | None,
    mains: Mapping[int, int | None],
    dead: Collection[int],
    judge: Judge,
    prepaid: Collection[int] = (),
    table: Mapping[str, Sequence[Any]] | None = None,
) -> dict[int, SeatResult]:
    """Settle each seat's main wager or bank. Call `check_wagers` first.

    `judge` is asked about each live seat but the banker's, and about HOUSE where there is a house wager.
    `table` has the pieces of each subject that a push rule may look at.
    """
    if banker and prepaid:
        raise Refusal(
            "no_prepaid", "Seat {seat} cannot prepay commission while a player banks.", seat=min(prepaid)
        )
    if banker and banker.action:
        return _settle_in_order(
            settings, banker, card_room.from_action(banker.action, mains), mains, dead, judge
        )
    push = mains_push(settings, table or {}) if mains.keys() - dead else None
    seats = {}
    taken = 0
    for seat, stake in mains.items():
        if stake is None:
            continue
        result, why = _DEAD if seat in dead else ("push", push) if push else judge(seat)
        main = even_money(settings, stake, result, seat in prepaid)
        if main.prepaid:
            why = because("{why}; commission of {fee:money} was prepaid", why=why, fee=main.prepaid)
        seats[seat] = SeatResult(seat, {MAIN.name: main}, why)
        taken += _FOR_THE_BANK[result] * stake
    if banker:
        seats[banker.seat] = _settle_bank(settings, banker, taken, judge)
    return seats


def mains_push(settings: BankingSettings, table: Mapping[str, Sequence[Any]]) -> Reason | None:
    """Return why every main wager pushes, a foul included, or None if no push rule fits."""
    if not settings.mains_push_when:
        return None
    for subject in sorted(settings.pushes_look_at):
        if not table.get(subject):
            raise Refusal(
                "missing_field",
                "the main wagers cannot be settled without {subject}.",
                subject=SUBJECT_NAMES[subject],
            )
    rule = settings.pushing_rule(table)
    return rule and because("{rule}, so every main wager pushes", rule=rule)


def _settle_in_order(
    settings: BankingSettings,
    banker: Banker,
    order: list[int],
    mains: Mapping[int, int | None],
    dead: Collection[int],
    judge: Judge,
) -> dict[int, SeatResult]:
    """Settle a card room's wagers while the bank lasts, and take the collection."""
    stakes = {seat: stake for seat in order if (stake := mains[seat])}
    seats, left, taken, last = {}, banker.bank, 0, 0
    for seat, stake in stakes.items():
        result, why = _DEAD if seat in dead else judge(seat)
        covered = 0 if result == "push" else min(stake, left)
        main = replace(even_money(settings, covered, result if covered else "push"), stake=stake)
        if result != "push" and covered < stake:
            main, why = replace(main, covered=covered), card_room.short_of_bank(why, left)
        seats[seat] = _with_collection(SeatResult(seat, {MAIN.name: main}, why), settings.collection, dead)
        if covered:
            left, last = left - covered, seat
            taken += _FOR_THE_BANK[result] * covered
    bank = _settle_bank(settings, banker, taken, judge)
    if stakes:
        why = because("{total}, settled from seat {first}", total=bank.why, first=next(iter(stakes)))
        ran_out = because("{why}; it was used up at seat {seat}", why=why, seat=last)
        bank = replace(bank, why=why if left else ran_out)
    fee = settings.bankers_fee(sum(stake for seat, stake in stakes.items() if seat not in dead))
    return seats | {banker.seat: _with_collection(bank, fee, dead)}


def _with_collection(result: SeatResult, fee: int, dead: Collection[int]) -> SeatResult:
    paid = pushed(fee) if result.seat in dead else lost(fee)
    return replace(result, wagers=result.wagers | {COLLECTION.name: paid}) if fee else result


def _settle_bank(settings: BankingSettings, banker: Banker, taken: int, judge: Judge) -> SeatResult:
    house_wager = None
    if banker.co_bank:
        won = _half_up(taken)
        why = because("co-bank: {total}, shared with the house", total=_bank_result(taken))
    elif banker.house_wager:
        result, versus = judge(HOUSE)
        from_house = _FOR_THE_BANK[result] * banker.house_wager
        won = taken + from_house
        why = because(
            "{house} ({versus}); in all {total}",
            house=_against_house(from_house),
            versus=versus,
            total=_bank_result(won),
        )
        house_wager = Result(banker.house_wager, result, -from_house)
    else:
        won, why = taken, _bank_result(taken)
    if won > 0:
        fee = commission(settings, won)
        bank = Result(banker.bank, "win", won - fee, fee)
    else:
        bank = Result(banker.bank, "lose" if won else "push", won)
    return SeatResult(banker.seat, {BANK.name: bank}, why, house_wager=house_wager)


def _half_up(amount: int) -> int:
    """Return half, rounded up, so that the odd cent goes to the player on a win and on a loss."""
    return -(-amount // 2)


def _against_house(won: int) -> Reason:
    if won > 0:
        return because("the dealer's hand loses {amount:money}", amount=won)
    if won < 0:
        return because("the dealer's hand wins {amount:money}", amount=-won)
    return because("the dealer's hand pushes")


def _bank_result(won: int) -> Reason:
    if won > 0:
        return because("the bank is up {amount:money}", amount=won)
    if won < 0:
        return because("the bank is down {amount:money}", amount=-won)
    return because("the bank is even")


def banking_sections(settings: BankingSettings) -> list[Section]:
    if settings.card_room:
        return card_room.card_room_sections(settings)
    if not settings.player_banking:
        return [Section(because("banking"), (because("the house banks every round"),))]
    lines = (
        because("the bank is offered to the right, and returns to the house between players' turns"),
        because("a player may bank only after playing the previous round against the house"),
        because("the bank must cover every main wager, the house's included"),
        because("the house wagers the banker's last wager, or less on request, and is settled first"),
        because("copies go to the banker, who pays commission once, on the net win"),
        because("co-banking: the house takes half, the dealer's hand does not play"),
        because("a co-banker covers half of the wagers and plays the house way"),
    )
    return [Section(because("banking"), lines)]
