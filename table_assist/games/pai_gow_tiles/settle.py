"""Settling a round of tiles."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.core.money import Amount, Stake
from table_assist.games.engine.round_input import DealerInput, HandReader, RoundPart, SeatInput, check_seats
from table_assist.games.engine.settlement import Settlement, ShownHand, Split
from table_assist.games.pai_gow_tiles.house_ways.set_hand import house_way, players_way
from table_assist.games.pai_gow_tiles.settings import NAME, SEATS, TilesSettings
from table_assist.games.pai_gow_tiles.showdown import compare
from table_assist.games.side_bets.settle import SideBetSeat, check_bets, read_round, with_side_bets
from table_assist.games.side_bets.subjects import dealers_subjects
from table_assist.games.wagers import banking
from table_assist.games.wagers.banking import HOUSE, MAIN, Banker
from table_assist.pieces.dice import Dice, first_spot
from table_assist.pieces.tiles import TILE_SET


class TilesSeat(SeatInput, frozen=True, kw_only=True):
    # A released form: a banker's `main` may be null.
    bets: dict[str, Stake | None] = {}
    hand: str | None = None
    low: str | None = None
    prepaid_commission: bool = False

    @property
    def stakes(self) -> dict[str, int]:
        return {name: stake for name, stake in self.bets.items() if stake}


class TilesRound(RoundPart, frozen=True, kw_only=True):
    seats: tuple[TilesSeat, ...]
    dealer: DealerInput = DealerInput()
    banker: Banker | None = None
    dice: Dice | None = None
    meters: dict[str, Amount] = {}


def settle(settings: TilesSettings, given: Mapping[str, Any]) -> Settlement:
    round = read_round(settings, given, TilesRound, MAIN.name)
    check_seats(round.seats, SEATS)
    for entry in round.seats:
        check_bets(settings, entry.seat, entry.bets, (MAIN.name,))
    mains = {entry.seat: entry.bets.get(MAIN.name) for entry in round.seats}
    dead = {entry.seat for entry in round.seats if entry.dead}
    prepaid = {entry.seat for entry in round.seats if entry.prepaid_commission}
    banking.check_wagers(settings, round.banker, mains, dead)
    check_prepaid(settings, prepaid)
    splits = _splits(settings, round)
    banker = banking.banking_spot(round.banker)
    table = _table(round, splits.get(HOUSE))
    seats = banking.settle_mains(
        settings,
        round.banker,
        mains,
        dead,
        lambda spot: compare(splits[spot], splits[banker]),
        prepaid,
        table,
    )
    for seat in splits.keys() - {HOUSE}:
        seats[seat] = replace(seats[seat], hand=replace(ShownHand.of(splits[seat]), rule=None))
    own = Settlement(
        NAME,
        tuple(seats[seat] for seat in mains),
        ShownHand.of(splits[HOUSE]) if HOUSE in splits else None,
        first_spot(round.dice, banker, SEATS + 1) if round.dice else None,
    )
    sides = {entry.seat: _side_bet_seat(entry, splits.get(entry.seat)) for entry in round.seats}
    return with_side_bets(settings, own, sides, table, round.meters)


def _side_bet_seat(entry: TilesSeat, split: Split | None) -> SideBetSeat:
    return SideBetSeat(entry.stakes, split.low + split.high if split else None, entry.dead)


def _table(round: TilesRound, dealers: Split | None) -> dict[str, Sequence[Any]]:
    """Return the pieces that side bets and push rules may look at, other than a seat's."""
    return {"dice": round.dice or (), **(dealers_subjects(dealers) if dealers else {})}


def check_prepaid(settings: TilesSettings, prepaid: set[int]) -> None:
    if prepaid and not settings.prepaid_allowed:
        raise Refusal(
            "no_prepaid",
            "Seat {seat} cannot prepay commission: this profile has prepaid_allowed off.",
            seat=min(prepaid),
        )


def _splits(settings: TilesSettings, round: TilesRound) -> dict[int, Split]:
    """Return each hand that was turned, by spot. A dead seat's tiles are not read."""
    reader = HandReader(TILE_SET)
    live = [entry for entry in round.seats if not entry.dead]
    splits = {}
    if round.dealer.hand is not None or (live and banking.dealer_plays(round.banker)):
        splits[HOUSE] = house_way(settings, reader.dealers_hand(round.dealer, 4))
    co_banker = round.banker.seat if round.banker and round.banker.co_bank else None
    for entry in live:
        hand = reader.hand(entry.hand, 4, entry.seat)
        halves = None if entry.low is None else reader.halves(hand, entry.low, entry.seat)
        splits[entry.seat] = (
            players_way(*halves) if halves and entry.seat != co_banker else house_way(settings, hand)
        )
    return splits
