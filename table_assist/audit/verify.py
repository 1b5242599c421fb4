"""Checking a data folder or an export from end to end."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from table_assist.audit.checkpoints import Checkpoint
from table_assist.audit.flaw import Flaw
from table_assist.audit.intake import Intake, Passed, Position
from table_assist.audit.record import HASH_BYTES, Record, opened
from table_assist.ledger import reader
from table_assist.ledger.keys import fingerprint
from table_assist.ledger.reader import CREATED
from table_assist.pit.rounds import RoundUnverified
from table_assist.refusal import Refusal
from table_assist.table.events import RoundSettled, RoundVoided
from table_assist.words import Reason, because


class Problem(Struct, frozen=True):
    entry: int | None
    code: str
    message: Reason


class Verdict(Struct):
    """The counts are of what passed. `signed` is the last entry that a checkpoint vouches for."""

    ok: bool = False
    ledger: str | None = None
    mode: str | None = None
    fingerprint: str | None = None
    first: int = 1
    last: int = 0
    entries: int = 0
    rounds: int = 0
    voided: int = 0
    # Result-only rounds, which have no pieces to settle again.
    unverified: int = 0
    frames: int = 0
    checkpoints: int = 0
    signed: int = 0
    # The last entry that a kept checkpoint vouches for.
    kept: int | None = None
    # The entries at which a restore gave the ledger a new id and key.
    restores: list[int] = []
    error: Problem | None = None


def verify(
    path: Path, kept: Sequence[Checkpoint] = (), progress: Callable[[int, int], object] | None = None
) -> Verdict:
    """`kept` are checkpoints held elsewhere, in the order of the chain. `progress` hears done and total."""

    def check(record: Record, passing: Iterator[Passed], verdict: Verdict) -> None:
        for _ in passing:
            if progress:
                progress(verdict.entries, record.size)

    before = _stamp(path)
    verdict = examine(path, kept, check)
    # A server that started meanwhile rewrites pages under a reader that leaves no trace.
    return examine(path, kept, check) if not verdict.ok and _stamp(path) != before else verdict


def examine(
    path: Path, kept: Sequence[Checkpoint], use: Callable[[Record, Iterator[Passed], Verdict], None]
) -> Verdict:
    """`use` is given each round or entry as it passes. It sees the end of them only if all is well."""
    verdict = Verdict()

    def passing(record: Record) -> Iterator[Passed]:
        with _reading(verdict):
            yield from _passing(record, kept, verdict)

    try:
        with ExitStack() as stack:
            with _reading(verdict):
                record = stack.enter_context(opened(path))
            use(record, passing(record), verdict)
    except Flaw as flaw:
        verdict.ok, verdict.error = False, Problem(flaw.entry, flaw.code, flaw.reason)
    return verdict


@contextmanager
def _reading(verdict: Verdict) -> Iterator[None]:
    """A damaged disk, database or zip can raise almost anything."""
    try:
        yield
    except (Flaw, Refusal):
        raise
    except Exception as error:
        cause = because("it cannot be read: {cause}.", cause=" ".join(str(error).split())[:200])
        raise Flaw("damaged", verdict.last + 1, cause) from None


def _passing(record: Record, kept: Sequence[Checkpoint], verdict: Verdict) -> Iterator[Passed]:
    start, end = (record.manifest.start, record.manifest.end) if record.manifest else (None, None)
    position = (
        Position(start.n, bytes.fromhex(start.hash), start.identity, from_start=False) if start else None
    )
    intake = Intake(position, record.frames)
    for pinned in record.profiles:
        intake.pin(pinned, None)
    at = intake.position
    verdict.first, verdict.last = at.n + 1, at.n
    in_reach = [checkpoint for checkpoint in kept if checkpoint.n >= at.n]
    if kept and not in_reach:
        cause = because("the export starts after the kept checkpoint, so it cannot be shown to extend it.")
        raise Flaw("out_of_reach", at.n + 1, cause)

    signed = heapq.merge(filter(None, (start, end)), record.checkpoints, key=lambda each: each.n)
    for passed in intake.take(record.links, signed, in_reach, HASH_BYTES if end else 32):
        if end and passed.n > end.n:
            raise Flaw("unsigned", end.n + 1, because("it comes after the export's last checkpoint."))
        _count(verdict, passed)
        yield passed

    if at.identity is None:
        raise Flaw("cut_off", 1, because("it is missing: the record is empty."))
    if record.ledger and (stray := record.ledger.first_stray()) is not None:
        cause = because(
            "the chain should go on: row {id} of the ledger was removed, or is outside the chain.", id=stray
        )
        raise Flaw("stray", at.n + 1, cause)
    verdict.ledger, verdict.mode = at.identity.id, at.identity.mode
    verdict.fingerprint = fingerprint(at.identity.public_key)
    # An export's two ends are in its manifest as well as among its checkpoints.
    verdict.checkpoints = intake.checkpoints - len(in_reach) - bool(start) - bool(end)
    verdict.signed, verdict.kept = intake.signed, in_reach[-1].n if in_reach else None
    verdict.ok = True


def _count(verdict: Verdict, passed: Passed) -> None:
    kind = passed.entries[-1].type
    verdict.last = passed.n
    verdict.entries += len(passed.entries)
    verdict.frames += len(passed.frames)
    verdict.rounds += kind == RoundSettled.TYPE
    verdict.voided += kind == RoundVoided.TYPE
    verdict.unverified += kind == RoundUnverified.TYPE
    if kind == CREATED and passed.n > 1:
        verdict.restores.append(passed.n)


def _stamp(path: Path) -> int | None:
    file = path / reader.FILE
    return file.stat().st_mtime_ns if file.is_file() else None
