"""Every change of a progressive meter."""

from collections.abc import Iterator
from decimal import Decimal

from table_assist.ledger.entry import Entry
from table_assist.pit.meters import events as m
from table_assist.pit.meters.models import PERCENT_PLACES
from table_assist.projections.projection import Cells, projection

# The parts of a cent in which the columns count.
PER_CENT = 10 ** (PERCENT_PLACES + 2)
# The columns of whole cents. `gained`, `taken_back` and `level` count parts of a cent.
WHOLE = ("seeded", "adjusted", "shares")


@projection(
    "meter_changes",
    version=1,
    events=m.MeterEvent,
    columns="meter TEXT, round_id TEXT, seeded INTEGER, adjusted INTEGER, shares INTEGER, "
    "gained INTEGER, taken_back INTEGER, level INTEGER",
    indexes=("day, table_id", "round_id"),
    summed=True,
)
def meter_changes(event: m.MeterEvent, entry: Entry, n: int) -> Iterator[Cells]:
    """A row for each entry. A share that is put back counts as less paid, and its seed as less seeded."""
    cells = dict.fromkeys((*WHOLE, "gained", "taken_back"), 0)
    match event:
        case m.MeterStarted():
            cells["seeded"] = event.seed
        case m.MeterAdjusted():
            cells["adjusted"] = event.amount
        case m.GainEvent():
            cells["gained" if isinstance(event, m.MeterFed) else "taken_back"] = _in_parts(event.gain)
        case m.ShareEvent():
            sign = 1 if isinstance(event, m.ShareTaken) else -1
            cells |= {"shares": sign * sum(event.shares.values()), "seeded": sign * sum(event.seeds.values())}
    yield {"meter": event.meter, "level": _in_parts(event.level), **cells}


def _in_parts(cents: Decimal) -> int:
    return int(cents * PER_CENT)
