"""Keeping the books beside the ledger, and rebuilding them from its chain."""

import sqlite3

from table_assist.books import standing
from table_assist.books.events import event_of, stamp_of
from table_assist.books.rows import COMMON, INDEXES, MODELS, rows
from table_assist.ledger.entry import Entry
from table_assist.ledger.reader import Reader
from table_assist.pit.state import Pit, evolve
from table_assist.table.events import RoundEnded, RoundEvent
from table_assist.table.record import EVENTS, Event

# Raise this when a read model or the pit's state changes in shape or meaning. The books are then rebuilt.
VERSION = 1


def post(sql: sqlite3.Connection, site: str, event: Event, entry: Entry, n: int) -> None:
    common = {
        "site": site,
        "n": n,
        "at": entry.at,
        "day": entry.day,
        "shift": entry.shift,
        "table_id": entry.table,
        "actor": entry.actor,
    }
    for model, own in rows(event, entry, n):
        row = common | own
        marks = ", ".join("?" * len(row))
        sql.execute(f"INSERT INTO {model} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))


def are_current(sql: sqlite3.Connection) -> bool:
    if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'books'").fetchone():
        return False
    return sql.execute("SELECT version FROM books").fetchall() == [(VERSION,)]


def rebuild(sql: sqlite3.Connection, ledger: Reader) -> None:
    """Replaces the books in `sql` with what the chain gives. Call it inside a transaction."""
    for table in ("books", "standing", *MODELS):
        sql.execute(f"DROP TABLE IF EXISTS {table}")
    sql.execute(f"CREATE TABLE books AS SELECT {VERSION} AS version")
    sql.execute(standing.SCHEMA)
    for model, columns in MODELS.items():
        sql.execute(f"CREATE TABLE {model} ({COMMON}, {columns}) STRICT, WITHOUT ROWID")
        for number, indexed in enumerate(INDEXES.get(model, ())):
            sql.execute(f"CREATE INDEX {model}_{number} ON {model} ({indexed})")

    site = ledger.identity().id
    empty = pit = Pit()
    for link in ledger.links():
        entry = link.entry
        kind = EVENTS[entry.type]
        # A round's last entry sums it up.
        if issubclass(kind, RoundEnded) or not issubclass(kind, RoundEvent):
            event = event_of(entry)
            pit = evolve(event, pit, stamp_of(entry))
            post(sql, site, event, entry, link.n)
    standing.save(sql, empty, pit)
