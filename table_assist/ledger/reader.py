"""Reading a ledger. A reader sees the chain only, so it can never show an open round."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec import Struct

from table_assist.ledger.entry import FORMAT, GENESIS, Entry, decode
from table_assist.refusal import Refusal
from table_assist.saved import named

FILE = "ledger.db"
# "TBLA": tells a ledger from any other SQLite file.
APPLICATION_ID = 0x54424C41
# One read transaction left open would stop the write-ahead log from ever being emptied.
_PAGE = 1000

Mode = Literal["live", "demo"]


class Identity(Struct, frozen=True):
    """The first entry's data. The key is Ed25519, in hex."""

    id: str
    public_key: str
    mode: Mode


class Link(NamedTuple):
    n: int
    body: bytes
    hash: bytes

    @property
    def entry(self) -> Entry:
        return decode(self.body)


def connect(folder: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """Refuses, untouched, a file that is no ledger or is from a newer release."""
    file = folder / FILE
    if not file.is_file():
        raise Refusal("no_ledger", "{folder} holds no ledger.", folder=named(folder))
    sql = sqlite3.connect(
        f"{file.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )
    try:
        [(application, version)] = sql.execute("SELECT * FROM pragma_application_id, pragma_user_version")
    except sqlite3.DatabaseError as error:
        sql.close()
        raise Refusal(
            "no_ledger", "{file} cannot be read: {cause}.", file=named(file), cause=str(error)
        ) from None
    if application == APPLICATION_ID and version <= FORMAT:
        return sql
    sql.close()
    if application != APPLICATION_ID:
        raise Refusal("no_ledger", "{file} is not a ledger.", file=named(file))
    raise Refusal(
        "newer_ledger",
        "{file} is in format {version}, from a newer release: upgrade Table Assist.",
        file=named(file),
        version=version,
    )


class Reader:
    def __init__(self, sql: sqlite3.Connection):
        self.sql = sql

    @classmethod
    def open(cls, folder: Path) -> "Reader":
        return Reader(connect(folder, "ro"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.sql.close()

    def identity(self) -> Identity:
        return msgspec.json.decode(next(self.links(upto=1)).entry.data, type=Identity)

    def head(self) -> tuple[int, bytes]:
        last = self.sql.execute("SELECT n, hash FROM chain ORDER BY n DESC LIMIT 1").fetchone()
        return (last[0], last[1]) if last else (0, GENESIS)

    def links(self, after: int = 0, upto: int | None = None) -> Iterator[Link]:
        """The chain as it stood at the call. An entry that has been removed comes with an empty body."""
        upto = self.head()[0] if upto is None else upto
        while page := self.sql.execute(
            "SELECT n, CAST(coalesce(body, '') AS BLOB), hash FROM chain LEFT JOIN entries ON id = entry "
            "WHERE n > ? AND n <= ? ORDER BY n LIMIT ?",
            (after, upto, _PAGE),
        ).fetchall():
            yield from map(Link._make, page)
            after = page[-1][0]
