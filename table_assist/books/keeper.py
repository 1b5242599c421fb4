"""Keeping the books beside the ledger, and rebuilding them from its chain."""

import sqlite3

from table_assist.books import standing
from table_assist.books.events import event_of, stamp_of
from table_assist.books.models import MODELS, schema, statistics
from table_assist.books.rows import rows_of
from table_assist.ledger.entry import Entry
from table_assist.ledger.reader import Link, Reader
from table_assist.pit.state import Pit, evolve
from table_assist.table.events import RoundEnded, RoundEvent
from table_assist.table.record import EVENTS, Event

# Raise this when a read model or the pit's state changes in shape or meaning. The books are then rebuilt.
VERSION = 6


def post(sql: sqlite3.Connection, site: str, event: Event, links: list[Link]) -> None:
    """Posts the event that has just joined the chain: the last of `links`, after the rest of its round."""
    for link in links:
        _insert(sql, site, link.entry, link.n, event if link is links[-1] else None)


def _insert(sql: sqlite3.Connection, site: str, entry: Entry, n: int, event: Event | None = None) -> None:
    for model, row in rows_of(site, entry, n, event):
        marks = ", ".join("?" * len(row))
        sql.execute(f"INSERT INTO {model} ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))


def are_current(sql: sqlite3.Connection) -> bool:
    """Whether they are this release's, and this site's: a restored ledger takes a new id."""
    if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'books'").fetchone():
        return False
    return sql.execute("SELECT * FROM books").fetchall() == [(VERSION, Reader(sql).identity().id)]


def rebuild(sql: sqlite3.Connection, ledger: Reader) -> None:
    """Replaces the books in `sql` with what the chain gives. Call it inside a transaction."""
    site = ledger.identity().id
    for table in ("books", "standing", *MODELS):
        sql.execute(f"DROP TABLE IF EXISTS {table}")
    sql.execute("CREATE TABLE books (version INTEGER, site TEXT) STRICT")
    sql.execute("INSERT INTO books VALUES (?, ?)", (VERSION, site))
    for statement in (standing.SCHEMA, *schema()):
        sql.execute(statement)
    # The first makes the table of statistics, and the second reads it.
    sql.execute("ANALYZE sqlite_schema")
    sql.executemany("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", statistics())
    sql.execute("ANALYZE sqlite_schema")

    empty = pit = Pit()
    for link in ledger.links():
        pit, event = folded(pit, entry := link.entry)
        _insert(sql, site, entry, link.n, event)
    standing.save(sql, empty, pit)


def folded(pit: Pit, entry: Entry) -> tuple[Pit, Event | None]:
    """The pit after an entry on the chain, and the entry's event if that had to be decoded."""
    kind = EVENTS[entry.type]
    # A round's last entry sums it up.
    if issubclass(kind, RoundEvent) and not issubclass(kind, RoundEnded):
        return pit, None
    event = event_of(entry)
    return evolve(event, pit, stamp_of(entry)), event
