"""Buy-ins, whose running total is the estimated drop."""

from table_assist.pieces.money import Stake
from table_assist.pit.rounds import dealer_at
from table_assist.pit.state import Pit, decide, evolve
from table_assist.table.record import Command, Event, Stamp
from table_assist.table.taps import Seat


class BuyIn(Command, frozen=True, tag="buy_in"):
    amount: Stake
    seat: Seat | None = None


class BoughtIn(Event, frozen=True):
    TYPE = "bought_in"
    amount: int
    seat: int | None = None


@decide.register
def _buy_in(command: BuyIn, pit: Pit, stamp: Stamp) -> list[Event]:
    dealer_at(pit, stamp)
    return [BoughtIn(command.amount, command.seat)]


@evolve.register
def _bought_in(event: BoughtIn, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_table(stamp.table, drop=pit.table(stamp.table).drop + event.amount)
