"""PINs, badges, sessions and tokens. They live beside the ledger, hashed, and never enter it.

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
from typing import Any, Literal, NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from table_assist.refusal import Refusal
from table_assist.turns import Turns

FILE = "access.db"
WRONG_PINS_ALLOWED = 5
LOCKED_MS = 15 * 60_000
PAIRING_MS = 10 * 60_000

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
CREATE TABLE IF NOT EXISTS pins (
    member TEXT PRIMARY KEY, hash TEXT NOT NULL, wrong INTEGER NOT NULL, locked_until INTEGER NOT NULL
) STRICT;
CREATE TABLE IF NOT EXISTS badges (member TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE IF NOT EXISTS salt AS SELECT randomblob(16) AS salt;
CREATE TABLE IF NOT EXISTS tokens (
    digest BLOB PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, seen INTEGER NOT NULL
) STRICT;
"""
# OWASP's least costly Argon2id setting: a supervisor types a PIN while the table waits.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_PIN = re.compile(r"[0-9]{4,12}")
# How stale a session's last use may be, to spare a write on every request.
_TOUCH_MS = 30_000

# A session's owner is a member. The others belong to a table.
Kind = Literal["session", "agent", "tablet", "pairing"]


class Token(NamedTuple):
    kind: Kind
    owner: str
    seen: int


def random_pin() -> str:
    return f"{secrets.randbelow(10**8):08}"


def check_pin_form(pin: str) -> None:
    if not _PIN.fullmatch(pin):
        raise Refusal("bad_value", "A PIN is 4 to 12 digits.")


class Access:
    def __init__(self, folder: Path, clock: Callable[[], int]):
        self._clock = clock
        (folder / FILE).touch(mode=0o600)
        self._sql = sqlite3.connect(folder / FILE, isolation_level=None, check_same_thread=False)
        self._sql.executescript(_SCHEMA)
        self._lock = threading.RLock()
        self._turns = Turns()
        # Held in memory too, so that a stream can check one without waiting for the disk.
        self._tokens = {digest: Token(*rest) for digest, *rest in self._sql.execute("SELECT * FROM tokens")}
        # Grows with each token revoked, so that a stream knows when to check its own again.
        self.revocations = 0

    def close(self) -> None:
        with self._lock:
            self._sql.close()

    def set_pin(self, member: str, pin: str) -> None:
        """Also unlocks the account."""
        check_pin_form(pin)
        self._run("INSERT OR REPLACE INTO pins VALUES (?, ?, 0, 0)", member, _HASHER.hash(pin))

    def check_pin(self, member: str, pin: str, on_lock: Callable[[], object] = lambda: None) -> None:
        with self._turns.of(member):
            self._check_pin(member, pin, on_lock)

    def _check_pin(self, member: str, pin: str, on_lock: Callable[[], object]) -> None:
        now = self._clock()
        # Counted before the check, so that no guess goes uncounted if the check is cut short.
        found = self._run(
            "UPDATE pins SET wrong = wrong + 1, locked_until = iif((wrong + 1) % ? = 0, ?, 0) "
            "WHERE member = ? AND locked_until <= ? RETURNING hash, locked_until",
            *(WRONG_PINS_ALLOWED, now + LOCKED_MS, member, now),
        )
        if not found and self.is_locked(member):
            raise Refusal(
                "locked", "That account is locked after too many wrong PINs. Wait 15 minutes or ask an admin."
            )
        try:
            _HASHER.verify(found[0] if found else self._nobodys_hash, pin.strip())
        except VerificationError:
            if found and found[1]:
                on_lock()
            raise Refusal("wrong_pin", "The staff id or the PIN is wrong.") from None
        self._run("UPDATE pins SET wrong = 0, locked_until = 0 WHERE member = ?", member)

    def is_locked(self, member: str) -> bool:
        return bool(
            self._run("SELECT 1 FROM pins WHERE member = ? AND locked_until > ?", member, self._clock())
        )

    def remove_badge(self, member: str) -> None:
        self._run("DELETE FROM badges WHERE member = ?", member)

    def set_badge(self, member: str, badge: str, before: Callable[[], object] = lambda: None) -> None:
        """`before` is called once the badge is known to be good, to put the change on record."""
        if not 6 <= len(badge.strip()) <= 200:
            raise Refusal("bad_value", "A badge's code is 6 to 200 characters.")
        hash = self._badge_hash(badge)
        with self._lock:
            if self._run("SELECT 1 FROM badges WHERE hash = ? AND member != ?", hash, member):
                raise Refusal("taken", "That badge belongs to someone else.")
            before()
            self._run("INSERT OR REPLACE INTO badges VALUES (?, ?)", member, hash)

    def has_badge(self, member: str) -> bool:
        return bool(self._run("SELECT 1 FROM badges WHERE member = ?", member))

    def check_badge(self, badge: str) -> str:
        """Whose it is."""
        found = self._run("SELECT member FROM badges WHERE hash = ?", self._badge_hash(badge))
        if not found:
            raise Refusal("wrong_pin", "That badge is not known.")
        return str(found[0])

    def issue(self, kind: Kind, owner: str) -> str:
        """The secret is returned once and kept only as a digest. A pairing code is short enough to type."""
        secret = random_pin() if kind == "pairing" else secrets.token_urlsafe(32)
        self._keep(_digest(secret), Token(kind, owner, self._clock()))
        return secret

    def token(self, kind: Kind, secret: str | None) -> Token | None:
        found = self._tokens.get(_digest(secret)) if secret else None
        return found if found and found.kind == kind else None

    def touch(self, secret: str) -> None:
        with self._lock:
            found = self._tokens.get(_digest(secret))
            if found and self._clock() - found.seen > _TOUCH_MS:
                self._keep(_digest(secret), found._replace(seen=self._clock()))

    def revoke(self, secret: str) -> bool:
        return self._forget(_digest(secret))

    def revoke_all(self, kind: Kind, owner: str) -> None:
        for digest, token in self._tokens.copy().items():
            if token[:2] == (kind, owner):
                self._forget(digest)

    def count(self, kind: Kind, owner: str) -> int:
        return sum(token[:2] == (kind, owner) for token in self._tokens.copy().values())

    def redeem(self, code: str) -> str:
        """The table that a pairing code is for. It works once."""
        code = re.sub(r"[\s-]", "", code)
        found = self.token("pairing", code)
        if not found or not self.revoke(code) or self._clock() - found.seen > PAIRING_MS:
            raise Refusal("wrong_pin", "That pairing code is wrong, used or more than 10 minutes old.")
        return found.owner

    def _keep(self, digest: bytes, token: Token) -> None:
        with self._lock:
            self._run("INSERT OR REPLACE INTO tokens VALUES (?, ?, ?, ?)", digest, *token)
            self._tokens[digest] = token

    def _forget(self, digest: bytes) -> bool:
        with self._lock:
            known = self._tokens.pop(digest, None) is not None
            self.revocations += 1
            self._run("DELETE FROM tokens WHERE digest = ?", digest)
            return known

    def _badge_hash(self, badge: str) -> str:
        """One salt for all, since a badge comes with no name and must be found by its hash."""
        return _HASHER.hash(badge.strip(), salt=self._run("SELECT salt FROM salt")[0])

    @cached_property
    def _nobodys_hash(self) -> str:
        """An unknown id takes as long to refuse as a wrong PIN."""
        return _HASHER.hash(secrets.token_urlsafe())

    def _run(self, statement: str, *values: object) -> Any:
        try:
            with self._lock:
                rows = self._sql.execute(statement, values).fetchall()
        except sqlite3.OperationalError as error:
            raise Refusal(
                "not_recorded", "That was not recorded: {cause}. Call a supervisor.", cause=str(error)
            ) from None
        return rows[0] if rows else None


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
