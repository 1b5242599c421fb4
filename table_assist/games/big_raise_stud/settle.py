"""Settling a round of Big Raise Stud."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, field

from table_assist.core import Reason, Refusal, because
from table_assist.core.money import Amount, Stake
from table_assist.games.big_raise_stud.pay_lines import lines_of, main_line
from table_assist.games.big_raise_stud.settings import NAME, RAISE, BigRaiseSettings
from table_assist.games.engine.round_input import HandReader, RoundPart, SeatInput, check_seats, refusal_at
from table_assist.games.engine.settlement import Result, SeatResult, Settlement, ShownHand
from table_assist.games.poker_hands.five_cards import hand_name, strength
from table_assist.games.side_bets.settle import SideBetSeat, read_round, with_side_bets
from table_assist.games.side_bets.subjects import SEAT
from table_assist.games.wagers.fixed_odds import lost, paid, pushed
from table_assist.games.wagers.stud import ANTE, BOXES, check_stakes, dead_seat, joined
from table_assist.pieces.cards import DECK
from table_assist.pieces.pack import Piece


class BigRaiseBox(SeatInput, frozen=True):
    bets: dict[str, Stake]
    hand: str | None = None
    # In Antes. Only a dead box may leave it out, since it may never have decided.
    raised: Annotated[int, Meta(ge=0, le=4)] | UnsetType = field(name="raise", default=UNSET)
    blind_raise: Annotated[int, Meta(ge=1, le=4)] | UnsetType = UNSET


class BigRaiseRound(RoundPart, frozen=True):
    seats: tuple[BigRaiseBox, ...]
    community: str | None = None
    meters: dict[str, Amount] = {}


def settle(settings: BigRaiseSettings, round: Mapping[str, Any]) -> Settlement:
    entry = read_round(settings, round, BigRaiseRound, ANTE.name)
    check_seats(entry.seats, BOXES)
    for box in entry.seats:
        check_stakes(settings, box.seat, box.bets)
        if refusal := _rule_broken(settings, box):
            raise refusal_at(box.seat, refusal)
    reader = HandReader(DECK)
    community: tuple[Piece, ...] = ()
    if entry.community is not None or any(box.raised and not box.dead for box in entry.seats):
        community = reader.hand(entry.community, 2, because("the community cards"))
    boxes = {box.seat: _side_bet_seat(settings, box, reader) for box in entry.seats}
    table = {"community": community}
    push = settings.pushing_rule(table) if community else None
    seats = (
        _settle_box(settings, box, (*(boxes[box.seat].hand or ()), *community), push) for box in entry.seats
    )
    return with_side_bets(settings, Settlement(NAME, tuple(seats)), boxes, table, entry.meters)


def _rule_broken(settings: BigRaiseSettings, box: BigRaiseBox) -> Refusal | None:
    if box.raised is UNSET and not box.dead:
        return Refusal("missing_field", "'raise' is missing: give 1 to 4, or 0 for a fold.")
    if box.blind_raise and not settings.takes_blind_raises:
        return Refusal("not_offered", "this profile does not allow a blind Raise.")
    if box.blind_raise and box.raised and box.raised != box.blind_raise:
        return Refusal(
            "bad_raise",
            "a blind Raise cannot be changed, so 'raise' must be {blind}, or 0 for a fold.",
            blind=box.blind_raise,
        )
    return None


def _side_bet_seat(settings: BigRaiseSettings, box: BigRaiseBox, reader: HandReader) -> SideBetSeat:
    if box.dead:
        return SideBetSeat(box.bets, dead=True)
    shown = box.raised or box.hand is not None or SEAT in settings.looked_at(box.bets, folded=True)
    return SideBetSeat(box.bets, reader.hand(box.hand, 3, box.seat) if shown else None, folded=not box.raised)


def _settle_box(
    settings: BigRaiseSettings, box: BigRaiseBox, cards: tuple[Piece, ...], push: Reason | None
) -> SeatResult:
    ante = box.bets[ANTE.name]
    if box.dead:
        raised = box.raised or box.blind_raise or 0
        return dead_seat(box.seat, {ANTE.name: ante, RAISE.name: raised * ante})
    if not box.raised:
        return SeatResult(box.seat, *_folded(box))
    five = strength(cards)
    name = hand_name(five)
    if push:
        wagers = {ANTE.name: pushed(ante), RAISE.name: pushed(box.raised * ante)}
        why = because("{hand}: the Ante and the Raise push", hand=push)
    else:
        wagers, why = _played(settings, ante, box.raised, name, main_line(five))
    return SeatResult(box.seat, wagers, why, ShownHand(ranking=name))


def _played(
    settings: BigRaiseSettings, ante: int, raised: int, hand: Reason, line: str
) -> tuple[dict[str, Result], Reason]:
    pays = lines_of(settings.pays)[line]
    wagers = {ANTE.name: paid(ante, pays), RAISE.name: paid(raised * ante, pays, settings.max_payout)}
    if pays < 0:
        return wagers, because("{hand}: the Ante and the Raise lose", hand=hand)
    if pays == 0:
        return wagers, because("{hand}: the Ante and the Raise push", hand=hand)
    why = because("{hand}: the Ante and the Raise pay {odds:,} to 1", hand=hand, odds=pays)
    if wagers[RAISE.name].uncapped:
        why = joined(why, because("the Raise is capped at {cap:money}", cap=wagers[RAISE.name].net))
    return wagers, why


def _folded(box: BigRaiseBox) -> tuple[dict[str, Result], Reason]:
    wagers = {ANTE.name: lost(box.bets[ANTE.name])}
    if not box.blind_raise:
        return wagers, because("folded: the Ante loses")
    wagers[RAISE.name] = pushed(box.blind_raise * box.bets[ANTE.name])
    return wagers, because("folded: the Ante loses and the blind Raise is returned")
