"""A round of Pai Gow Poker, read and settled."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from table_assist.core import Refusal, because
from table_assist.core.money import Amount, Stake
from table_assist.core.validation import unknown_field
from table_assist.games.engine.round_input import DealerInput, HandReader, RoundPart, SeatInput, check_seats
from table_assist.games.engine.settlement import Settlement, ShownHand, Split
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.set_hand import house_way, set_hand
from table_assist.games.pai_gow_poker.settings import NAME, SEATS, PokerSettings
from table_assist.games.pai_gow_poker.showdown import compare, strength
from table_assist.games.side_bets.settle import SideBetSeat, check_bets, read_round, with_side_bets
from table_assist.games.side_bets.subjects import dealers_subjects
from table_assist.games.wagers import banking
from table_assist.games.wagers.banking import HOUSE, MAIN, Banker
from table_assist.pieces.cards import DECK_WITH_JOKER
from table_assist.pieces.dice import Dice

_PLAYERS_WAY = because("set by the player")


class PokerSeat(SeatInput, frozen=True):
    bets: dict[str, Stake] = {}
    hand: str | None = None
    low: str | None = None


class PokerRound(RoundPart, frozen=True):
    seats: list[PokerSeat]
    dealer: DealerInput = DealerInput()
    banker: Banker | None = None
    dice: Dice | None = None
    meters: dict[str, Amount] = {}


def settle(settings: PokerSettings, given: Mapping[str, Any]) -> Settlement:
    round = read_round(settings, given, PokerRound, MAIN.name)
    if round.dice and "dice" not in settings.subjects:
        raise unknown_field("dice", (name for name in PokerRound.__struct_fields__ if name != "dice"))
    check_seats(round.seats, SEATS)
    if round.banker and (round.banker.action or 0) > SEATS:
        raise Refusal("bad_banker", "the banker's action must be a seat from 1 to {most}.", most=SEATS)
    for seat in round.seats:
        check_bets(settings, seat.seat, seat.bets, (MAIN.name,))
    stakes = {seat.seat: seat.bets.get(MAIN.name) for seat in round.seats}
    dead = [seat.seat for seat in round.seats if seat.dead]
    banking.check_wagers(settings, round.banker, stakes, dead)

    reader, live = HandReader(DECK_WITH_JOKER), [seat for seat in round.seats if not seat.dead]
    splits: dict[int, Split] = {}
    table: dict[str, Sequence[Any]] = {"dice": round.dice or ()}
    dealer_plays = bool(live) and banking.dealer_plays(round.banker)
    if dealer_plays or round.dealer.hand is not None:
        dealers = house_way(settings, reader.dealers_hand(round.dealer, 7))
        table |= dealers_subjects(dealers)
        if dealer_plays or banking.dealer_decides(settings, (seat.bets for seat in live)):
            splits[HOUSE] = dealers
    sides = {seat.seat: SideBetSeat(seat.bets, dead=True) for seat in round.seats}
    for seat in live:
        hand = PokerHand(reader.hand(seat.hand, 7, seat.seat), settings.wheel)
        splits[seat.seat] = _seats_split(settings, seat, hand, round.banker)
        sides[seat.seat] = SideBetSeat(seat.bets, hand.cards)

    strengths = {spot: strength(split, settings.wheel) for spot, split in splits.items()}
    bank = banking.banking_spot(round.banker)
    mains = banking.settle_mains(
        settings,
        round.banker,
        stakes,
        dead,
        lambda spot: compare(strengths[spot], strengths[bank]),
        table=table,
    )
    for seat in live:
        mains[seat.seat] = replace(mains[seat.seat], hand=ShownHand.of(splits[seat.seat]))
    seats = tuple(mains[seat] for seat in stakes)
    own = Settlement(NAME, seats, ShownHand.of(splits[HOUSE]) if HOUSE in splits else None)
    return with_side_bets(settings, own, sides, table, round.meters)


def _seats_split(settings: PokerSettings, seat: PokerSeat, hand: PokerHand, banker: Banker | None) -> Split:
    if seat.low is None:
        return set_hand(settings, hand)
    low, _ = HandReader(DECK_WITH_JOKER).halves(hand.cards, seat.low, seat.seat)
    split = hand.split(low, _PLAYERS_WAY)
    if banker is None or banker.seat != seat.seat:
        return split
    if banker.co_bank:
        return set_hand(settings, hand)
    if strength(split, settings.wheel).foul:
        reset = set_hand(settings, hand)
        return Split(reset.low, reset.high, because("foul, so reset the house way ({rule})", rule=reset.rule))
    return split
