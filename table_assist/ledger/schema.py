"""The ledger's tables, and the guards that keep them append-only."""

from sqlite_utils import Database

from table_assist.ledger.migrations import migrate
from table_assist.ledger.reader import APPLICATION_ID, RESTORES

# A round's last entry nearly fills a page of 4096 bytes, which would leave a sixth of the file empty.
_PAGE_BYTES = 8192

_TABLES = (
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, stream TEXT NOT NULL, body TEXT NOT NULL) STRICT",
    f"CREATE INDEX restores ON entries (id) WHERE stream = '{RESTORES}'",
    """CREATE TABLE chain (
        n INTEGER PRIMARY KEY, entry INTEGER NOT NULL REFERENCES entries (id), hash BLOB NOT NULL
    ) STRICT""",
    # The rest is working memory, not record. The first two stand in for indexes of every entry ever made.
    "CREATE TABLE unchained (entry INTEGER PRIMARY KEY) STRICT",
    "CREATE TABLE streams (stream TEXT PRIMARY KEY, chained INTEGER NOT NULL) STRICT, WITHOUT ROWID",
    "CREATE TRIGGER chained AFTER INSERT ON chain BEGIN DELETE FROM unchained WHERE entry = NEW.entry; END",
    """CREATE TABLE answers (
        command TEXT PRIMARY KEY, digest BLOB NOT NULL, at INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID""",
    "CREATE TABLE cursors (run TEXT PRIMARY KEY, seq INTEGER NOT NULL) STRICT, WITHOUT ROWID",
)

# INSERT OR REPLACE slips past a delete trigger, so inserts are guarded too.
_TAKEN = {
    "entries": "NEW.id <= (SELECT max(id) FROM entries)",
    "chain": "NEW.n <= (SELECT max(n) FROM chain) OR NEW.entry NOT IN unchained",
}


def create(db: Database) -> None:
    """Version 1 and then every migration, so that a new ledger and an old one end up alike."""
    db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
    for statement in _TABLES:
        db.execute(statement)
    for table, taken in _TAKEN.items():
        for action, when in (("UPDATE", ""), ("DELETE", ""), ("INSERT", f"WHEN {taken}")):
            db.execute(
                f"CREATE TRIGGER {table}_no_{action.lower()} BEFORE {action} ON {table} {when} "
                "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
            )
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
    migrate(db.conn)
