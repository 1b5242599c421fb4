"""Pulling a drop box, and its blind count by two people. No refusal here may hold a figure."""

from msgspec.structs import replace

from table_assist.pieces.money import Amount
from table_assist.pit.alerts import AlertRaised
from table_assist.pit.booking import Booked, open_shift
from table_assist.pit.papers import Box, Count, PulledBox, TableShift
from table_assist.pit.state import Pit, Table, decide, evolve
from table_assist.refusal import Refusal
from table_assist.table.record import Command, Event, Stamp
from table_assist.words import because


class ChangeBox(Command, frozen=True, tag="change_box"):
    """Pulls box number `box` in mid-shift. A closer pulls the box by itself."""

    box: int


class CountBox(Command, frozen=True, tag="count_box"):
    """One person's count of a box from this table. `attempt` is 1, and one more for each recount."""

    box: int
    attempt: int
    cash: Amount
    markers: Amount = 0
    repayments: Amount = 0


class BoxPulled(Booked, frozen=True):
    """A table-shift's drop is counted when each of its `BoxPulled` has a `DropCounted`."""

    TYPE = "box_pulled"
    box: int
    estimated: int


class BoxCounted(Booked, frozen=True):
    """The actor's own figures, which count for nothing until a second person agrees."""

    TYPE = "box_counted"
    box: int
    attempt: int
    count: Count


class CountsDiffered(Booked, frozen=True):
    TYPE = "counts_differed"
    box: int
    attempt: int


class DropCounted(Booked, frozen=True):
    """Two people agree: `counted` is the box's counted drop."""

    TYPE = "drop_counted"
    box: int
    count: Count
    counted: int
    estimated: int
    counters: tuple[str, ...]


def pull(table: Table, of: TableShift) -> BoxPulled:
    return BoxPulled(table.box.number, table.drop, of=of)


def _key(table: str | None, number: int) -> str:
    return f"{table}/{number}"


@decide.register
def _change(command: ChangeBox, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of = pit.table(stamp.table), open_shift(pit, stamp)
    if command.box != table.box.number:
        raise Refusal("stale", "Box {number} is not on the table.", number=command.box)
    return [pull(table, of)]


@decide.register
def _count(command: CountBox, pit: Pit, stamp: Stamp) -> list[Event]:
    box = pit.boxes.get(_key(stamp.table, command.box))
    if box is None:
        raise Refusal("stale", "Box {number} is not waiting to be counted.", number=command.box)
    if command.attempt != box.attempt:
        raise Refusal("stale", "That count is over. Look at the list again.")
    if stamp.actor in box.counts:
        raise Refusal("stale", "You have counted this box. A second person must count it.")
    count = Count(command.cash, command.markers, command.repayments)
    counted = BoxCounted(box.number, box.attempt, count, of=box.of)
    if not box.counts:
        return [counted]
    if set(box.counts.values()) != {count}:
        return [counted, CountsDiffered(box.number, box.attempt, of=box.of)]
    agreed = DropCounted(box.number, count, count.drop, box.estimated, (*box.counts, stamp.actor), of=box.of)
    if abs(count.drop - box.estimated) <= pit.house.variance_over:
        return [counted, agreed]
    say = because(
        "Box {number} was counted at {counted:money}, and estimated at {estimated:money}.",
        number=box.number,
        counted=count.drop,
        estimated=box.estimated,
    )
    return [counted, agreed, AlertRaised("count_variance", say)]


@evolve.register
def _pulled(event: BoxPulled, pit: Pit, stamp: Stamp) -> Pit:
    pulled = PulledBox(stamp.table or "", event.box, event.of, stamp.at, event.estimated)
    box = Box(event.box + 1, pit.table(stamp.table).box.version + 1)
    return replace(
        pit.with_table(stamp.table, box=box, drop=0), boxes=pit.boxes | {_key(stamp.table, event.box): pulled}
    )


@evolve.register
def _counted(event: BoxCounted | CountsDiffered | DropCounted, pit: Pit, stamp: Stamp) -> Pit:
    key = _key(stamp.table, event.box)
    if isinstance(event, DropCounted):
        return replace(pit, boxes={each: box for each, box in pit.boxes.items() if each != key})
    box = pit.boxes[key]
    if isinstance(event, BoxCounted):
        box = replace(box, counts=box.counts | {stamp.actor: event.count})
    else:
        box = replace(box, attempt=event.attempt + 1, counts={})
    return replace(pit, boxes=pit.boxes | {key: box})
