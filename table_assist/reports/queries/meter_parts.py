"""A paid round's parts in the progressive meters, read back from the meters' entries."""

import sqlite3

from table_assist.ledger.reader import Reader
from table_assist.pit.meters.events import MeterRoundEvent
from table_assist.pit.meters.models import MeterParts, as_paid
from table_assist.projections import projector
from table_assist.projections.event_types import event_of


def load_meter_parts(sql: sqlite3.Connection, site: str, id: str) -> MeterParts:
    projector.check_complete(sql, ["meter_changes"])
    found = sql.execute("SELECT n FROM meter_changes WHERE site = ? AND round_id = ? ORDER BY n", (site, id))
    parts: MeterParts = {}
    for (n,) in found.fetchall():
        event = event_of(next(Reader(sql).links(n - 1, n)).entry)
        assert isinstance(event, MeterRoundEvent)
        parts[event.meter] = event.applied(parts.get(event.meter))
    return as_paid(parts)
