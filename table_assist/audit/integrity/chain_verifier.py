"""The chain's verifier. `verify`, `restore` and a hub all check entries with it, and with nothing else."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from table_assist.audit.integrity.checkpoints import Checkpoint
from table_assist.audit.integrity.errors import CannotCheck, CheckError
from table_assist.audit.integrity.file_check import FileReader, file_error
from table_assist.audit.integrity.meter_check import MeterCheck, MeterPosition
from table_assist.audit.integrity.resettle import check_round
from table_assist.core import Refusal, because, quoted
from table_assist.core.files import MEGABYTE
from table_assist.games import GAMES, find_game
from table_assist.games.profiles.profile import Profile, pinned_profile, profile_digest
from table_assist.ledger.entry import CREATED, DECODE_ERRORS, FORMAT, GENESIS, RESTORES, Entry, decode, link
from table_assist.ledger.named_files import TAUGHT, FileKind, files_of
from table_assist.ledger.reader import ChainLink, Identity, Parent
from table_assist.pit.alerts.ledger_checks import RoundsLost
from table_assist.pit.tables.rounds import round_id
from table_assist.pit.tables.setup import ProfilePinned, TableSetUp
from table_assist.projections.event_types import EVENTS, event_of, stamp_of
from table_assist.rounds import events as e

# No round comes near these. They bound the memory that a forged one can take.
_LONGEST_ROUND, _LARGEST_ROUND = 100_000, 50 * MEGABYTE
_IN_A_ROUND = frozenset(name for name, kind in EVENTS.items() if issubclass(kind, e.RoundEvent))
_ENDS_A_ROUND = frozenset(name for name, kind in EVENTS.items() if issubclass(kind, e.RoundEnded))

NamedFile = tuple[FileKind, str]


class Position(Struct):
    """All that is needed to go on checking a chain. It grows with tables and profiles, never with rounds."""

    n: int = 0
    hash: bytes = GENESIS
    identity: Identity | None = None
    # The last seq of each stream that is not a round, and the last round of each table.
    seqs: dict[str, int] = {}
    numbers: dict[str, int] = {}
    profiles: dict[str, ProfilePinned] = {}
    # False from a checkpoint, where streams and tables may be met part-way.
    from_start: bool = True
    meters: MeterPosition = field(default_factory=MeterPosition)


class Verified(NamedTuple):
    """A whole round, or one other entry, that has passed. `n` and `hash` are the chain's head after it.

    `files` are the sound files that it names, and `lost` says what is wrong with each of the others. A taught
    file is in one of them only where it is first named.
    """

    entries: list[Entry]
    bodies: list[bytes]
    files: list[NamedFile]
    n: int
    hash: bytes
    lost: list[CheckError]


class FormatField(Struct):
    format: int


class _Rules(Struct):
    game: str
    rules: int = 1


class ChainVerifier:
    """Checks entries in order. After a `CheckError`, make a new one from a `position` that was saved."""

    def __init__(self, position: Position | None = None, files: FileReader | None = None):
        """Start at `position`, or at the first entry. With no `files`, only the entries are checked."""
        self.position = position or Position()
        self.checkpoints = 0
        # The last entry that a checkpoint signs.
        self.signed = self.position.n
        self.meters = MeterCheck(self.position.meters, self.position.from_start)
        self._files = files
        self._taught_checked: set[str] = set()
        self._profiles: dict[str, Profile] = {}

    def verify(
        self,
        links: Iterable[ChainLink],
        checkpoints: Iterable[Checkpoint] = (),
        kept: Iterable[Checkpoint] = (),
        hash_bytes: int = 32,
    ) -> Iterator[Verified]:
        """Yield each round or other entry that passes, and raise a `CheckError` at the first that does not.

        Checkpoints must be in chain order, and `kept` are those that a regulator kept. An export's links
        have only the first `hash_bytes` of each hash.
        """
        at = self.position
        tagged = ((each, True) for each in kept), ((each, False) for each in checkpoints)
        self._ahead = heapq.merge(*tagged, key=lambda pair: pair[0].n)
        self._next = next(self._ahead, None)
        self._check_checkpoints(at.n, at.hash, at.identity)
        n, size = at.n, 0
        entries: list[Entry] = []
        bodies: list[bytes] = []
        linked = _linked(links, at.n, at.hash, hash_bytes)
        for n, body, hash in linked:
            if (entry := _readable(body, n)) is None:
                # The remaining checkpoints are still checked, so that claiming to be newer hides no change.
                for newer in chain([ChainLink(n, body, hash)], linked):
                    self._check_checkpoints(newer.n, newer.hash, None)
                cause = because("it was written by a newer release: upgrade Table Assist.")
                raise CannotCheck("newer_ledger", n, cause)
            size = len(body) + (size if entries else 0)
            entries.append(entry)
            bodies.append(body)
            if entry.type in _IN_A_ROUND or len(entries) > 1:
                in_order = entry.seq == len(entries) and entry.stream == entries[0].stream
                if not in_order or entry.seq > _LONGEST_ROUND or size > _LARGEST_ROUND:
                    raise _out_of_turn(entry, n)
                if entry.type not in _ENDS_A_ROUND:
                    continue
            files, lost = self._check(entries, bodies, n)
            at.n, at.hash = n, hash
            self._check_checkpoints(n, hash, at.identity)
            yield Verified(entries, bodies, files, n, hash, lost)
            entries, bodies = [], []
        if entries:
            cause = because("it is missing: the record stops in the middle of a round.")
            raise CheckError("cut_off", n + 1, cause)
        if self._next:
            cause = because(
                "it is missing: the record stops here, but the checkpoint of {at} reaches entry {n}.",
                at=self._next[0].at,
                n=self._next[0].n,
            )
            raise CheckError("cut_off", n + 1, cause)

    def pin(self, pinned: ProfilePinned, n: int | None) -> None:
        if profile_digest(pinned.game, pinned.settings) != pinned.digest:
            cause = because("the profile {name} does not match its digest.", name=quoted(pinned.name))
            raise CheckError("wrong_profile", n, cause)
        self.position.profiles[pinned.digest] = pinned

    def _check_checkpoints(self, n: int, hash: bytes, identity: Identity | None) -> None:
        """Check each checkpoint that the chain has reached, now that its head is `n` and `hash`."""
        while self._next and self._next[0].n <= n:
            _check_checkpoint(*self._next, (n, hash), identity)
            self.checkpoints += 1
            self.signed = self._next[0].n
            self._next = next(self._ahead, None)

    def _check(
        self, entries: list[Entry], bodies: list[bytes], n: int
    ) -> tuple[list[NamedFile], list[CheckError]]:
        """Check a round or another entry that ends at `n`. Return its sound files, and its lost ones."""
        files, lost, first = [], [], n - len(entries) + 1
        try:
            known = _IN_A_ROUND if len(entries) > 1 else EVENTS
            whole = b"".join(bodies)
            names_files = b'"frame"' in whole or b'"taught"' in whole
            for n, entry in enumerate(entries, first):
                if entry.format < 1 or entry.type not in known:
                    cause = because("this release of Table Assist knows no such entry in such a place.")
                    raise CheckError("unknown", n, cause)
                for file in self._unchecked_files(entry) if names_files else ():
                    if self._files and (error := file_error(self._files, *file, n)):
                        lost.append(error)
                    else:
                        files.append(file)
            if self.position.identity is None and entry.type != CREATED:
                raise CheckError("malformed", 1, because("it does not say which ledger this is."))
            if entry.type in _IN_A_ROUND:
                self._check_round(entries, first, n)
            else:
                self._check_single(entry, n)
        except (CheckError, OSError, MemoryError):
            raise
        except Refusal as refusal:
            raise CheckError("malformed", n, refusal.reason) from None
        # Whoever rebuilt a chain could have put anything in it, and game code trusts its input.
        except Exception:
            cause = because("its data is not what an entry of its type holds.")
            raise CheckError("malformed", n, cause) from None
        return files, lost

    def _unchecked_files(self, entry: Entry) -> Iterator[NamedFile]:
        """Yield an entry's files. Every reading names its taught file, which is large, so that comes once."""
        for kind, digest in files_of(entry):
            if kind is TAUGHT:
                if digest in self._taught_checked:
                    continue
                self._taught_checked.add(digest)
            yield kind, digest

    def _next_number(self, last: dict[str, int], key: str, found: int) -> int:
        """Return the number that must come next. After a checkpoint, the first one `found` is accepted."""
        return last.get(key, 0 if self.position.from_start else found - 1) + 1

    def _check_single(self, entry: Entry, n: int) -> None:
        at = self.position
        if entry.seq != self._next_number(at.seqs, entry.stream, entry.seq):
            raise _out_of_turn(entry, n)
        at.seqs[entry.stream] = entry.seq
        stamp_of(entry)
        event = event_of(entry)
        if entry.type == CREATED:
            self._check_identity(entry, n)
        elif isinstance(event, ProfilePinned):
            self.pin(event, n)
        elif isinstance(event, RoundsLost):
            table = entry.table or ""
            if event.first != self._next_number(at.numbers, table, event.first) or event.first > event.last:
                raise _out_of_turn(entry, n)
            at.numbers[table] = event.last
        elif isinstance(event, TableSetUp):
            self._profile(event.setup.profile, event.setup.game, n)
        pinned = (self._profile(digest, each.game, n) for digest, each in at.profiles.items())
        self.meters.check_entry(entry, event, n, pinned)

    def _check_identity(self, entry: Entry, n: int) -> None:
        at, identity = self.position, msgspec.json.decode(entry.data, type=Identity)
        if len(bytes.fromhex(identity.public_key)) != 32:
            raise ValueError("not a key")
        if was := at.identity:
            parent = Parent(was.id, at.n, at.hash.hex())
            if (identity.parent, identity.mode, entry.stream) != (parent, was.mode, RESTORES):
                cause = because("it restores another ledger than the one before it.")
                raise CheckError("wrong_parent", n, cause)
        at.identity = identity

    def _check_round(self, entries: list[Entry], first: int, last: int) -> None:
        opening, table = entries[0], entries[0].table or ""
        terms, ended = event_of(opening), event_of(entries[-1])
        if not isinstance(terms, e.RoundOpened) or opening.stream != round_id(table, terms.number):
            raise _out_of_turn(opening, first)
        assert isinstance(ended, e.RoundEnded)
        assert table
        due = self._next_number(self.position.numbers, table, terms.number)
        if terms.number != due:
            cause = because("round {id} should come next at its table.", id=round_id(table, due)[:60])
            raise CheckError("missing", first, cause)
        whole = self.position.from_start or table in self.position.numbers
        self.position.numbers[table] = due
        stamp_of(entries[-1])
        round = check_round(self._profile(terms.profile, terms.game, first), terms, ended, entries, last)
        self.meters.check_round(round, ended, entries, last, whole)

    def _profile(self, digest: str, game: str, n: int) -> Profile:
        pinned = self.position.profiles.get(digest)
        if pinned is None or pinned.game != game:
            cause = because("it names a profile that was never pinned for its game.")
            raise CheckError("wrong_profile", n, cause)
        if digest not in self._profiles:
            self._profiles[digest] = pinned_profile(pinned.game, pinned.name, pinned.settings)
        return self._profiles[digest]


def _linked(links: Iterable[ChainLink], n: int, hash: bytes, hash_bytes: int) -> Iterator[ChainLink]:
    """Check each link's place and hash, and yield it with its whole hash."""
    for given_n, body, given_hash in links:
        n += 1
        hash = link(hash, body)
        if given_n != n or not body:
            raise CheckError("missing", n, because("it has been removed."))
        if hash[:hash_bytes] != given_hash:
            cause = because("it does not match its hash: it was changed or moved, or one was removed.")
            raise CheckError("changed", n, cause)
        yield ChainLink(n, body, hash)


def _readable(body: bytes, n: int) -> Entry | None:
    """Decode an entry. Return None if only a newer release can check it."""
    try:
        entry = decode(body)
    except DECODE_ERRORS:
        with suppress(*DECODE_ERRORS):
            if msgspec.json.decode(body, type=FormatField).format > FORMAT:
                return None
        raise CheckError("malformed", n, because("it is not an entry.")) from None
    if entry.format > FORMAT or entry.type not in EVENTS:
        return None
    if entry.type == e.RoundOpened.TYPE:
        with suppress(*DECODE_ERRORS):
            terms = msgspec.json.decode(entry.data, type=_Rules)
            if terms.game in GAMES and terms.rules > find_game(terms.game).rules:
                return None
    return entry


def _check_checkpoint(
    checkpoint: Checkpoint, kept: bool, head: tuple[int, bytes], identity: Identity | None
) -> None:
    n, at = checkpoint.n, checkpoint.at
    which = (
        because("the kept checkpoint of {at}", at=at) if kept else because("the checkpoint of {at}", at=at)
    )
    if not checkpoint.is_signed():
        raise CheckError("bad_signature", n, because("{which} has a false signature.", which=which))
    if identity and checkpoint.identity != msgspec.structs.replace(identity, parent=None):
        cause = because("{which} is of another ledger or was signed with another key.", which=which)
        raise CheckError("other_key", n, cause)
    if (n, bytes.fromhex(checkpoint.hash)) != head:
        cause = because("{which} signed another history: this entry or an earlier one differs.", which=which)
        raise CheckError("rewritten", n, cause)


def _out_of_turn(entry: Entry, n: int) -> CheckError:
    cause = because(
        "it is out of order in the stream {stream}: an entry was removed, added or moved.",
        stream=quoted(entry.stream),
    )
    return CheckError("out_of_turn", n, cause)
