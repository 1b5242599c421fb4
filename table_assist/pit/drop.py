"""Buy-ins, whose running total is the estimated drop; each player's cash for the day; and tips."""

from msgspec.structs import replace

from table_assist.pieces.money import Amount, Stake
from table_assist.pit.alerts import AlertRaised
from table_assist.pit.booking import (
    Booked,
    book,
    check_seat,
    check_supervised,
    check_version,
    dealer_at,
    open_shift,
    worked_by,
)
from table_assist.pit.papers import Bought, Marker, TableShift
from table_assist.pit.players import Player, cash_alerts, player_number, with_cash
from table_assist.pit.state import Pit, Table, decide, evolve
from table_assist.refusal import Refusal
from table_assist.table.record import Command, Event, Note, Stamp
from table_assist.table.taps import Seat
from table_assist.words import because

# How many of a box's buy-ins can still be corrected.
_LATEST = 20
_DOUBLE_TAP_MS = 5000


class BuyIn(Command, frozen=True, tag="buy_in"):
    """For cash. `version` is the box's. Without it, the same buy-in again within seconds is a double tap."""

    amount: Stake
    seat: Seat | None = None
    player: Player | None = None
    version: int | None = None


class CorrectBuyIn(Command, frozen=True, tag="correct_buy_in"):
    """Gives the right amount, or 0 for a buy-in that never was. `version` is the box's."""

    version: int
    buy_in: int
    amount: Amount
    reason: Note


class Tip(Command, frozen=True, tag="tip"):
    """Handed to the dealer, and not bet. `version` is the table's count of tips."""

    version: int
    amount: Stake
    seat: Seat | None = None


class BoughtIn(Booked, frozen=True):
    """Cash, or with `marker` that marker, went in box `box`. `number` is unique at its table."""

    TYPE = "bought_in"
    amount: int
    number: int
    box: int
    seat: int | None = None
    player: str | None = None
    marker: int | None = None

    @property
    def to_drop(self) -> int:
        return self.amount


class BuyInCorrected(Booked, frozen=True):
    """Buy-in `number`, made on the gaming day `day`, was really `amount` and not `was`."""

    TYPE = "buy_in_corrected"
    number: int
    box: int
    day: str
    was: int
    amount: int
    reason: str
    seat: int | None = None
    player: str | None = None
    marker: int | None = None

    @property
    def to_drop(self) -> int:
        return self.amount - self.was


class Tipped(Booked, frozen=True):
    """It goes from the player to the dealers, and through neither tray nor box."""

    TYPE = "tipped"
    amount: int
    seat: int | None = None
    player: str | None = None


def bought_in(
    table: Table,
    of: TableShift,
    amount: int,
    seat: int | None = None,
    player: str | None = None,
    marker: int | None = None,
) -> BoughtIn:
    return BoughtIn(amount, table.box.version + 1, table.box.number, seat, player, marker, of=of)


def buyer(table: Table, seat: int | None, typed: str | None) -> str | None:
    return table.players.get(seat or 0) if typed is None else player_number(typed)


@decide.register
def _buy_in(command: BuyIn, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of = dealer_at(pit, stamp), open_shift(pit, stamp)
    check_seat(pit, stamp, command.seat)
    player = buyer(table, command.seat, command.player)
    if command.version is not None:
        check_version(command.version, table.box.version)
    elif any(
        (each.amount, each.seat, each.player, each.after)
        == (command.amount, command.seat, player, table.rounds)
        and stamp.at - each.at < _DOUBLE_TAP_MS
        for each in table.box.latest
    ):
        raise Refusal(
            "stale", "That buy-in has just been recorded. If this is another, enter it in a moment."
        )
    bought = bought_in(table, of, command.amount, command.seat, player)
    return [bought, *cash_alerts(pit, stamp, player, command.amount)]


@decide.register
def _correct(command: CorrectBuyIn, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of = worked_by(pit, stamp), open_shift(pit, stamp)
    check_supervised(pit, stamp)
    check_version(command.version, table.box.version)
    was = next((each for each in table.box.latest if each.number == command.buy_in), None)
    if was is None:
        raise Refusal("not_now", "Only the last {most} buy-ins in the box can be corrected.", most=_LATEST)
    if was.amount == command.amount:
        raise Refusal("bad_value", "That buy-in already stands at {amount:money}.", amount=was.amount)
    marker = pit.markers.get(str(was.marker))
    if was.marker and (marker is None or marker.balance != marker.amount):
        raise Refusal("not_now", "Marker {number} has been repaid in part or cancelled.", number=was.marker)
    corrected = BuyInCorrected(
        was.number,
        table.box.number,
        was.day,
        was.amount,
        command.amount,
        command.reason,
        was.seat,
        was.player,
        was.marker,
        of=of,
    )
    say = because(
        "A buy-in of {was:money} was corrected to {amount:money}: {reason}",
        was=was.amount,
        amount=command.amount,
        reason=command.reason,
    )
    is_cash_today = was.marker is None and was.day == stamp.day
    more = cash_alerts(pit, stamp, was.player, command.amount, was.amount) if is_cash_today else []
    return [corrected, AlertRaised("correction", say), *more]


@decide.register
def _tip(command: Tip, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of = dealer_at(pit, stamp), open_shift(pit, stamp)
    check_seat(pit, stamp, command.seat)
    check_version(command.version, table.tips)
    return [Tipped(command.amount, command.seat, buyer(table, command.seat, None), of=of)]


@evolve.register
def _bought_in(event: BoughtIn, pit: Pit, stamp: Stamp) -> Pit:
    table, amount = pit.table(stamp.table), event.amount
    bought = Bought(
        event.number, stamp.at, stamp.day, table.rounds, amount, event.seat, event.player, event.marker
    )
    box = replace(table.box, version=event.number, latest=(*table.box.latest, bought)[-_LATEST:])
    pit = book(event, pit, stamp).with_table(stamp.table, box=box)
    if event.marker is None:
        return with_cash(pit, stamp.day, event.player, amount)
    marker = Marker(event.marker, event.player or "", stamp.table or "", stamp.at, amount, amount)
    return replace(with_marker(pit, marker), markers_issued=event.marker)


@evolve.register
def _corrected(event: BuyInCorrected, pit: Pit, stamp: Stamp) -> Pit:
    box, amount = pit.table(stamp.table).box, event.amount
    latest = tuple(
        replace(each, amount=amount) if each.number == event.number else each for each in box.latest
    )
    pit = book(event, pit, stamp).with_table(
        stamp.table, box=replace(box, version=box.version + 1, latest=latest)
    )
    if event.marker is not None:
        return with_marker(pit, replace(pit.markers[str(event.marker)], amount=amount, balance=amount))
    return with_cash(pit, event.day, event.player, event.to_drop) if event.day == pit.cash_day else pit


@evolve.register
def _tipped(event: Tipped, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_table(stamp.table, tips=pit.table(stamp.table).tips + 1)


def with_marker(pit: Pit, marker: Marker) -> Pit:
    markers = pit.markers | {str(marker.number): marker}
    return replace(pit, markers={number: each for number, each in markers.items() if each.balance})
