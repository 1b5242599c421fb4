"""PINs, sessions and device tokens. They live beside the ledger and never enter it.

Everything here runs on the caller's thread, so hashing a PIN never holds up the writer.
"""

import hashlib
import re
import secrets
import sqlite3
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from table_assist.refusal import Refusal

FILE = "access.db"
WRONG_PINS_ALLOWED = 5
LOCKED_MS = 5 * 60_000

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS pins (
    member TEXT PRIMARY KEY, hash TEXT NOT NULL, wrong INTEGER NOT NULL, locked_until INTEGER NOT NULL
) STRICT;
CREATE TABLE IF NOT EXISTS sessions (
    digest BLOB PRIMARY KEY, member TEXT NOT NULL, seen INTEGER NOT NULL
) STRICT;
CREATE TABLE IF NOT EXISTS tokens (table_id TEXT PRIMARY KEY, digest BLOB NOT NULL UNIQUE) STRICT;
"""
# OWASP's least costly recommended Argon2id setting: a supervisor types a PIN while the table waits.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_PIN = re.compile(r"[0-9]{4,12}")


def check_pin_form(pin: str) -> None:
    if not _PIN.fullmatch(pin):
        raise Refusal("bad_value", "A PIN is 4 to 12 digits.")


class Access:
    def __init__(self, folder: Path, clock: Callable[[], int]):
        self._clock = clock
        (folder / FILE).touch(mode=0o600)
        self._sql = sqlite3.connect(folder / FILE, isolation_level=None, check_same_thread=False)
        self._sql.executescript(_SCHEMA)
        self._lock = threading.Lock()

    def close(self) -> None:
        self._sql.close()

    def set_pin(self, member: str, pin: str) -> None:
        check_pin_form(pin)
        self._run("INSERT OR REPLACE INTO pins VALUES (?, ?, 0, 0)", member, _HASHER.hash(pin))

    def check_pin(self, member: str, pin: str) -> None:
        now = self._clock()
        # Counted before the check, so that guesses sent all at once get no more tries than one by one.
        found = self._run(
            "UPDATE pins SET wrong = wrong + 1, locked_until = iif((wrong + 1) % ? = 0, ?, 0) "
            "WHERE member = ? AND locked_until <= ? RETURNING hash",
            *(WRONG_PINS_ALLOWED, now + LOCKED_MS, member, now),
        )
        if not found and self._run("SELECT 1 FROM pins WHERE member = ?", member):
            raise Refusal(
                "locked", "That account is locked after too many wrong PINs. Try again in 5 minutes."
            )
        try:
            _HASHER.verify(found[0] if found else self._nobodys_hash, pin.strip()[:64])
        except VerificationError:
            raise Refusal("wrong_pin", "The staff id or the PIN is wrong.") from None
        self._run("UPDATE pins SET wrong = 0, locked_until = 0 WHERE member = ?", member)

    def open_session(self, member: str) -> str:
        token = secrets.token_urlsafe(32)
        self._run("INSERT INTO sessions VALUES (?, ?, ?)", _digest(token), member, self._clock())
        return token

    def session(self, token: str) -> str | None:
        """Whose it is."""
        found = self._run("SELECT member FROM sessions WHERE digest = ?", _digest(token))
        return found[0] if found else None

    def close_session(self, token: str) -> None:
        self._run("DELETE FROM sessions WHERE digest = ?", _digest(token))

    def issue_token(self, table: str) -> str:
        """For the table's agent. Any earlier token of that table stops working."""
        token = secrets.token_urlsafe(32)
        self._run("INSERT OR REPLACE INTO tokens VALUES (?, ?)", table, _digest(token))
        return token

    def table_of(self, token: str) -> str | None:
        found = self._run("SELECT table_id FROM tokens WHERE digest = ?", _digest(token))
        return found[0] if found else None

    @cached_property
    def _nobodys_hash(self) -> str:
        """An unknown id takes as long to refuse as a wrong PIN."""
        return _HASHER.hash(secrets.token_urlsafe())

    def _run(self, statement: str, *values: object) -> Any:
        with self._lock:
            rows = self._sql.execute(statement, values).fetchall()
        return rows[0] if rows else None


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
