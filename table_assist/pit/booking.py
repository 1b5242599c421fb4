"""What everything that touches a table's chips or cash has in common."""

from msgspec.structs import replace

from table_assist.pit.alerts import AlertRaised
from table_assist.pit.papers import TableShift, Tray
from table_assist.pit.state import Pit, Table, evolve, follow
from table_assist.pit.tables import profile_in_force
from table_assist.refusal import Refusal
from table_assist.table.record import Event, Stamp
from table_assist.words import because

CLOSED = because("This table is closed. Count an opener first.")


class Booked(Event, frozen=True, kw_only=True):
    """Belongs to the table-shift `of`, whatever day and shift the clock gave its entry.

    The rounds, and the four figures below summed over these events, are the whole of a table-shift:

        expected closer = opener + fills - credits - estimated drop + win by the rounds
    """

    of: TableShift

    @property
    def to_drop(self) -> int:
        """What it adds to the estimated drop."""
        return 0

    @property
    def to_win(self) -> int:
        """What it adds to the house's win by the rounds."""
        return 0

    @property
    def to_fills(self) -> int:
        return 0

    @property
    def to_credits(self) -> int:
        return 0


def tray_at(pit: Pit, id: str | None, at: int) -> Tray:
    """A table that has never had an opener goes by the clock."""
    tray = pit.table(id).tray
    if tray.of.number:
        return tray
    of = TableShift(0, *pit.house.day_and_shift(at))
    return tray if tray.of == of else Tray(of)


def open_shift(pit: Pit, stamp: Stamp) -> TableShift:
    """The table-shift in which chips may move now."""
    if pit.table(stamp.table).closed:
        raise Refusal("not_now", CLOSED)
    return tray_at(pit, stamp.table, stamp.at).of


def dealer_at(pit: Pit, stamp: Stamp) -> Table:
    table = pit.table(stamp.table)
    if table.dealer != stamp.actor:
        raise Refusal("not_your_table", "You are not dealing at this table. Take it over first.")
    return table


def worked_by(pit: Pit, stamp: Stamp) -> Table:
    """A supervisor acts at any table, and a dealer at their own."""
    return pit.table(stamp.table) if is_supervisor(pit, stamp.actor) else dealer_at(pit, stamp)


def is_supervisor(pit: Pit, id: str | None) -> bool:
    return id in pit.staff and pit.staff[id].role == "supervisor"


def check_supervised(pit: Pit, stamp: Stamp) -> None:
    if not is_supervisor(pit, stamp.actor) and not is_supervisor(pit, stamp.approver):
        raise Refusal("needs_approval", "A supervisor must approve that.")


def check_version(named: int, actual: int) -> None:
    if named != actual:
        raise Refusal("stale", "Something has been recorded since you looked. Check that it was not this.")


def check_seat(pit: Pit, stamp: Stamp, seat: int | None) -> None:
    if seat is not None and seat > profile_in_force(pit, stamp.table or "").game.seats:
        raise Refusal("bad_seat", "This game has no seat {seat}.", seat=seat)


@evolve.register
def book(event: Booked, pit: Pit, stamp: Stamp) -> Pit:
    tray = tray_at(pit, stamp.table, stamp.at)
    tray = replace(
        tray,
        fills=tray.fills + event.to_fills,
        credits=tray.credits + event.to_credits,
        drop=tray.drop + event.to_drop,
        win=tray.win + event.to_win,
    )
    return pit.with_table(stamp.table, tray=tray, drop=pit.table(stamp.table).drop + event.to_drop)


@follow.register
def after_booking(event: Booked, pit: Pit, stamp: Stamp) -> list[Event]:
    return tray_low(pit, stamp, event.to_fills - event.to_credits - event.to_drop + event.to_win)


def tray_low(pit: Pit, stamp: Stamp, moved: int | None) -> list[Event]:
    """Once as the tray falls below the mark. `moved` is None for a tray that has just been opened."""
    expected, mark = pit.table(stamp.table).tray.expected, pit.house.tray_low_under
    if expected is None or expected >= mark or (moved is not None and expected - moved < mark):
        return []
    if any(alert.kind == "tray_low" and alert.table == stamp.table for alert in pit.alerts.values()):
        return []
    return [
        AlertRaised("tray_low", because("The tray is down to {left:money}. Order a fill.", left=expected))
    ]
