"""The counts and movements of chips and cash that an event records."""

from collections.abc import Iterator

from table_assist.books.models import Cells
from table_assist.pit.drop import BoughtIn
from table_assist.table.record import Event


def movements(event: Event) -> Iterator[Cells]:
    if isinstance(event, BoughtIn):
        yield {"kind": "cash", "amount": event.amount, "seat": event.seat}
