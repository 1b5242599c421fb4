"""Settling a round of Russian Poker."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from table_assist.core import Reason, Refusal, because
from table_assist.games.engine.round_input import HandReader, refusal_at
from table_assist.games.engine.settlement import PaidFor, Result, SeatResult, Settlement, ShownHand
from table_assist.games.poker_hands.five_cards import hand_name, name_against
from table_assist.games.russian_poker import ranking
from table_assist.games.russian_poker.ranking import INSURABLE, KIND_NAME, RussianHand, qualifies
from table_assist.games.russian_poker.round_input import (
    Cards,
    DealerHand,
    RussianBox,
    RussianRound,
    check_boxes,
    read_box,
    read_dealer,
    read_table,
)
from table_assist.games.russian_poker.settings import (
    ANTES_IN_A_BET,
    BET,
    DEALER_CARD,
    DRAW,
    INSURANCE,
    NAME,
    RussianSettings,
)
from table_assist.games.side_bets.settle import SideBetSeat, read_round, with_side_bets
from table_assist.games.side_bets.subjects import SEAT
from table_assist.games.wagers.fixed_odds import lost, paid, pushed
from table_assist.games.wagers.stud import ANTE, dead_seat, joined
from table_assist.pieces.cards import DECK


def settle(settings: RussianSettings, round: Mapping[str, Any]) -> Settlement:
    entry = read_round(settings, round, RussianRound, ANTE.name, INSURANCE.name)
    check_boxes(settings, entry.seats)
    reader = HandReader(DECK)
    table = read_table(entry, reader)
    dealer = read_dealer(settings, entry, table, reader)
    seats, boxes = [], {}
    for box in entry.seats:
        cards = read_box(settings, box, reader)
        boxes[box.seat] = _side_bet_seat(settings, box, cards.dealt)
        seat = _settle_box(settings, box, cards.held, dealer)
        for name in boxes[box.seat].unclaimed:
            missed = because("{bet}: not claimed", bet=settings.offered[name].kind.label)
            seat = replace(seat, why=joined(seat.why, missed))
        seats.append(seat)
    settlement = Settlement(NAME, tuple(seats), _dealer_shown(dealer) if dealer else None)
    return with_side_bets(settings, settlement, boxes, table, entry.meters)


def _side_bet_seat(settings: RussianSettings, box: RussianBox, dealt: Cards) -> SideBetSeat:
    if box.dead:
        return SideBetSeat(box.bets, dead=True)
    if not dealt and not box.unclaimed and SEAT in settings.looked_at(box.bets, box.fold):
        refusal = Refusal(
            "missing_hand",
            "a side bet needs the first five cards as 'dealt', or 'unclaimed' if the box did not show them.",
        )
        raise refusal_at(box.seat, refusal)
    unclaimed = [bet.name for bet in settings.to_claim(box.bets)] if box.unclaimed else []
    return SideBetSeat(box.bets, dealt or None, folded=box.fold, unclaimed=unclaimed)


def _settle_box(
    settings: RussianSettings, box: RussianBox, held: Cards, dealer: DealerHand | None
) -> SeatResult:
    if box.dead:
        return _dead(box)
    if box.fold:
        wagers = {name: lost(box.bets[ANTE.name]) for name in (ANTE.name, *_fees(box))}
        return SeatResult(box.seat, wagers, because("folded: the Ante loses"))
    hand = ranking.read_hand(settings, held)
    if box.insurance:
        _check_insurance(settings, box, hand)
    assert dealer, "the dealer's hand is read whenever a live box bets"
    return _played(settings, box, hand, dealer)


def _check_insurance(settings: RussianSettings, box: RussianBox, hand: RussianHand) -> None:
    bounds = ranking.insurance_bounds(settings, box.bets[ANTE.name], hand)
    if not ranking.may_insure(settings, hand.strength):
        problem = because(
            "insurance needs {least}, not {hand}.",
            least=INSURABLE[settings.insurance_from],
            hand=hand_name(hand.strength),
        )
    elif bounds is None and settings.insurance_up_to == "half":
        problem = because("no insurance is possible, since half of what the Bet would win is under one Ante.")
    elif bounds is None:
        problem = because("no insurance is possible, since what the Bet would win is under one Ante.")
    elif not bounds[0] <= box.insurance <= bounds[1]:
        problem = because(
            "insurance must be from {least:money} to {most:money}, not {given:money}.",
            least=bounds[0],
            most=bounds[1],
            given=box.insurance,
        )
    else:
        return
    raise refusal_at(box.seat, Refusal("bad_insurance", problem))


def _fees(box: RussianBox) -> list[str]:
    due = {DRAW.name: box.draw != "none", DEALER_CARD.name: box.buys_for_dealer}
    return [fee for fee in due if due[fee]]


def _dead(box: RussianBox) -> SeatResult:
    ante = box.bets[ANTE.name]
    bet = 0 if box.fold else ANTES_IN_A_BET * ante
    stakes = {ANTE.name: ante, BET.name: bet, INSURANCE.name: box.insurance}
    return dead_seat(box.seat, stakes | dict.fromkeys(_fees(box), ante))


def _played(settings: RussianSettings, box: RussianBox, hand: RussianHand, dealer: DealerHand) -> SeatResult:
    ante, bet, why = _ante_and_bet(settings, box, hand, dealer)
    wagers = {ANTE.name: ante, BET.name: bet}
    if box.insurance and qualifies(dealer.dealt):
        wagers[INSURANCE.name] = lost(box.insurance)
        why = joined(why, because("insurance loses"))
    elif box.insurance:
        wagers[INSURANCE.name] = paid(box.insurance, 1)
        why = joined(why, because("insurance pays 1 to 1"))
    wagers |= {fee: lost(box.bets[ANTE.name]) for fee in _fees(box)}
    paid_for = [PaidFor(KIND_NAME[each.kind], " ".join(each.cards), each.pays) for each in hand.combinations]
    shown = ShownHand(ranking=hand_name(hand.strength), combinations=paid_for)
    return SeatResult(box.seat, wagers, why, shown)


def _ante_and_bet(
    settings: RussianSettings, box: RussianBox, hand: RussianHand, dealer: DealerHand
) -> tuple[Result, Result, Reason]:
    ante = box.bets[ANTE.name]
    bet = ANTES_IN_A_BET * ante
    if dealer.push:
        return pushed(ante), pushed(bet), because("{rule}: the Ante and the Bet push", rule=dealer.push)
    if not qualifies(dealer.dealt) and not box.buys_for_dealer:
        why = because("the dealer does not qualify: the Ante pays 1 to 1 and the Bet pushes")
        return paid(ante, 1), pushed(bet), why
    if not qualifies(dealer.final):
        if settings.failed_purchase == "push":
            why = because("the dealer still does not qualify: the Ante and the Bet push")
            return pushed(ante), pushed(bet), why
        why = because("the dealer still does not qualify: the Ante loses and the Bet pushes")
        return lost(ante), pushed(bet), why

    ours, theirs = name_against(hand.strength, dealer.final), name_against(dealer.final, hand.strength)
    if hand.strength < dealer.final:
        why = because("{hand} loses to {dealer}: the Ante and the Bet lose", hand=ours, dealer=theirs)
        return lost(ante), lost(bet), why
    if hand.strength == dealer.final:
        return pushed(ante), pushed(bet), because("{hand} ties: the Ante and the Bet push", hand=ours)
    won = paid(bet, hand.odds, settings.max_payout)
    why = because(
        "{hand} beats {dealer}: the Ante pushes and the Bet pays {odds:,} to 1 for {combinations}",
        hand=ours,
        dealer=theirs,
        odds=hand.odds,
        combinations=_combinations_named(hand),
    )
    if won.uncapped:
        why = joined(why, because("the Bet is capped at {cap:money}", cap=won.net))
    return pushed(ante), won, why


def _combinations_named(hand: RussianHand) -> Reason:
    if len(hand.combinations) == 1:
        return KIND_NAME[hand.combinations[0].kind]
    first, second = hand.combinations
    return because(
        "{first} ({first_pays:,}) plus {second} ({second_pays:,})",
        first=KIND_NAME[first.kind],
        first_pays=first.pays,
        second=KIND_NAME[second.kind],
        second_pays=second.pays,
    )


def _dealer_shown(dealer: DealerHand) -> ShownHand:
    final = dealer.final
    return ShownHand(
        " ".join(dealer.cards),
        ranking=hand_name(final),
        qualifies=qualifies(final),
        discarded=dealer.discarded,
    )
