"""Writing the chain out, with all that is needed to verify it and nothing of an open round."""

import io
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from table_assist.audit.archive import reader
from table_assist.audit.archive.reader import Manifest
from table_assist.audit.integrity import checkpoints
from table_assist.audit.integrity.checkpoints import Checkpoint, make_checkpoint
from table_assist.audit.integrity.rollback import check_not_rolled_back
from table_assist.core import Refusal
from table_assist.core.files import named
from table_assist.ledger.durable import open_durable, sync_folder
from table_assist.ledger.named_files import FILE_KINDS, FileKind, digest_of, files_of
from table_assist.ledger.reader import ChainLink, Reader
from table_assist.pit.tables.setup import ProfilePinned

_Create = Callable[[str], AbstractContextManager[IO[bytes]]]


def export(
    folder: Path,
    out: Path,
    now: int,
    first: date | None = None,
    last: date | None = None,
    extra: Iterable[tuple[str, Path]] = (),
    lost: Callable[[int], object] = lambda n: None,
) -> Manifest:
    """Export to the new folder or .zip file `out`, with any `extra` files under the names that are given.

    A range of gaming days is widened to the nearest checkpoint at each end. `lost` is called with the place
    of the first entry that names each frame or taught file that is lost. The export goes on without it.
    """
    if out.exists() and not (out.is_dir() and not any(out.iterdir()) and not _is_zip(out)):
        raise Refusal("exists", "{path} already exists, and is never replaced.", path=named(out))
    with Reader.open(folder) as ledger:
        check_not_rolled_back(folder, ledger)
        span = _span(ledger, first, last) if first or last else None
        end = make_checkpoint(folder, now)
        start = None
        if span:
            start, end = _widened(folder, span[0] if first else 1, span[1] if last else end.n, end)
        manifest = Manifest(ledger.format(), start, end)
        with _writing(out) as create:
            _write(folder, ledger, manifest, create)
            for kind in FILE_KINDS:
                links = ledger.containing(f'"{kind.field}"', start.n if start else 0, end.n)
                _write_files(folder, kind, links, create, lost)
            for name, file in extra:
                with file.open("rb") as source, create(name) as target:
                    shutil.copyfileobj(source, target)
    return manifest


def _span(ledger: Reader, first: date | None, last: date | None) -> tuple[int, int]:
    if first and last and first > last:
        raise Refusal("bad_value", "The first day, {first}, is after the last.", first=str(first))
    span = ledger.span_of_days(str(first or date.min), str(last or date.max), ledger.head()[0])
    if span is None:
        raise Refusal("no_entries", "The ledger has no entry on those gaming days.")
    return span


def _widened(folder: Path, first: int, last: int, newest: Checkpoint) -> tuple[Checkpoint | None, Checkpoint]:
    start = None
    for checkpoint in checkpoints.stored(folder):
        if checkpoint.n >= last:
            return start, checkpoint
        if checkpoint.n < first:
            start = checkpoint
    return start, newest


def _write(folder: Path, ledger: Reader, manifest: Manifest, create: _Create) -> None:
    after, upto = manifest.start.n if manifest.start else 0, manifest.end.n
    files: dict[str, Iterable[bytes]] = {
        reader.MANIFEST: [msgspec.json.format(msgspec.json.encode(manifest)), b"\n"],
        reader.EVENTS: (link.body + b"\n" for link in ledger.links(after, upto)),
        reader.HASHES: (
            b"%s\n" % link.hash[: reader.HASH_BYTES].hex().encode() for link in ledger.links(after, upto)
        ),
        reader.PROFILES: _profiles(ledger.containing(f'"{ProfilePinned.TYPE}"', 0, after)),
        checkpoints.FILE: (each.line for each in checkpoints.stored(folder) if after <= each.n <= upto),
    }
    for name, lines in files.items():
        with create(name) as stream:
            stream.writelines(lines)


def _write_files(
    folder: Path, kind: FileKind, links: Iterator[ChainLink], create: _Create, lost: Callable[[int], object]
) -> None:
    """Copy the links' files. A damaged one is copied too, since what is left may still show something."""
    copied: set[str] = set()
    for n, digest, name in _files(kind, links):
        if digest not in copied:
            copied.add(digest)
            content = b""
            with suppress(OSError):
                content = kind.read(folder, digest)
            if content:
                with create(name) as target:
                    target.write(content)
            if digest_of(content) != digest:
                lost(n)


def _profiles(links: Iterator[ChainLink]) -> Iterator[bytes]:
    for link in links:
        with suppress(ValueError):
            if link.entry.type == ProfilePinned.TYPE:
                yield bytes(link.entry.data) + b"\n"


def _files(kind: FileKind, links: Iterator[ChainLink]) -> Iterator[tuple[int, str, str]]:
    for link in links:
        with suppress(ValueError):
            if digest := dict(files_of(link.entry)).get(kind):
                yield link.n, digest, kind.name(digest)


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


@contextmanager
def _writing(out: Path) -> Iterator[_Create]:
    """Yield a function that opens the export's files. They move to `out` only when all are on disk."""
    zipped, out = _is_zip(out), out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    # A folder that is already there may be a mount point, which nothing can be renamed over.
    draft = (out if out.exists() else out.parent) / f".{out.name}.{secrets.token_hex(4)}.new"
    draft.mkdir(mode=0o700)
    try:
        if zipped:
            with open_durable(draft / out.name) as file, ZipFile(file, "w", ZIP_DEFLATED) as zip:
                # Buffered, since a zip compresses each write separately, which is slow for short ones.
                yield lambda name: io.BufferedWriter(zip.open(name, "w", force_zip64=True), 1 << 16)
            (draft / out.name).rename(out)
        else:
            yield lambda name: open_durable(draft / name)
            for inner in filter(Path.is_dir, draft.rglob("*")):
                sync_folder(inner)
            out.mkdir(mode=0o700, exist_ok=True)
            for each in sorted(draft.iterdir(), key=lambda each: each.name == reader.MANIFEST):
                each.rename(out / each.name)
            sync_folder(out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    sync_folder(out.parent)
