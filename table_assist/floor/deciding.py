"""From a command to the entries that it records, each with its stream."""

from msgspec.structs import replace

from table_assist.ledger.writer import HOUSE
from table_assist.pit.rounds import current_round, round_id
from table_assist.pit.state import Pit, decide, evolve, follow
from table_assist.pit.tables import DealerLeft
from table_assist.table.events import RoundEvent
from table_assist.table.record import Command, Event, Stamp


def decided(pit: Pit, command: Command, stamp: Stamp) -> tuple[Pit, list[tuple[str, Event, Stamp]]]:
    """Pure, and done in full before anything is written, so that a refusal leaves no trace."""
    records = []
    due = decide(command, pit, stamp)
    while due:
        event = due.pop(0)
        stream, its_stamp = _filed(pit, event, stamp)
        pit = evolve(event, pit, its_stamp)
        records.append((stream, event, its_stamp))
        due += follow(event, pit, its_stamp)
    return pit, records


def _filed(pit: Pit, event: Event, stamp: Stamp) -> tuple[str, Stamp]:
    if isinstance(event, DealerLeft):
        stamp = replace(stamp, table=event.table)
    if stamp.table is None:
        return HOUSE, stamp
    if not isinstance(event, RoundEvent):
        return f"table:{stamp.table}", stamp
    # A round belongs to the shift in which it began.
    round = current_round(pit, stamp)
    return round_id(stamp.table, round.terms.number), replace(
        stamp, day=round.began.day, shift=round.began.shift
    )
