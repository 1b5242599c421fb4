"""Opening a data folder or an export (a folder or a zip) for verification, without writing to it."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from table_assist.audit.integrity import checkpoints
from table_assist.audit.integrity.chain_verifier import FormatField
from table_assist.audit.integrity.checkpoints import Checkpoint
from table_assist.audit.integrity.errors import CannotCheck, CheckError
from table_assist.audit.integrity.file_check import FileReader
from table_assist.core import Reason, Refusal, because, files
from table_assist.core.files import MEGABYTE, named
from table_assist.ledger import reader
from table_assist.ledger.entry import DECODE_ERRORS, FORMAT
from table_assist.ledger.named_files import FileKind
from table_assist.ledger.reader import ChainLink, Reader
from table_assist.pit.tables.setup import ProfilePinned

MANIFEST, EVENTS, HASHES, PROFILES = "manifest.json", "events.jsonl", "hashes.txt", "profiles.jsonl"
# Enough to point at the entry that was changed. The proof is the whole hash, in a signed checkpoint.
HASH_BYTES = 4

# Far beyond any real export. They bound the memory that a forged one can take.
_LONGEST_BODY = 16 * MEGABYTE
_LARGEST = {MANIFEST: MEGABYTE, PROFILES: 50 * MEGABYTE}
_LONGEST_NAME, _DEEPEST_NAME = 1000, 50
# The others are unpacked with no limit on what one read gives, or cannot be unpacked at all.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 0x1

ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError)

AnyPath = Path | zipfile.Path
T = TypeVar("T")


class Manifest(Struct, frozen=True):
    """An export's range: the entries after `start`, or from the first, up to and including `end`."""

    format: int
    start: Checkpoint | None
    end: Checkpoint


class LedgerSource(NamedTuple):
    """An open export, with its `manifest`, or data folder, whose `ledger` the caller must roll back."""

    root: AnyPath
    links: Iterable[ChainLink]
    checkpoints: Iterable[Checkpoint]
    files: FileReader
    size: int
    ledger: Reader | None = None
    manifest: Manifest | None = None
    profiles: Iterable[ProfilePinned] = ()


@contextmanager
def open_source(path: Path, live: bool = False) -> Iterator[LedgerSource]:
    """Open a data folder or an export. Refuse anything else, and raise a `CheckError` if it is damaged."""
    with ExitStack() as stack:
        if path.name in (reader.FILE, EVENTS, MANIFEST) and path.is_file():
            path = path.parent
        if (path / reader.FILE).is_file():
            yield _data_folder(path, stack, live)
            return
        root: AnyPath = path
        if path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)):
            root = _zip_root(stack.enter_context(zipfile.ZipFile(path)))
            # Zipping a folder puts it at the top of the zip.
            root = next((each for each in root.iterdir() if (each / EVENTS).exists()), root)
        if not any((root / name).exists() for name in (MANIFEST, EVENTS, HASHES)):
            raise Refusal("no_ledger", "{path} is neither a data folder nor an export.", path=named(path))
        yield _export(root, stack)


def _zip_root(zipped: zipfile.ZipFile) -> zipfile.Path:
    for member in zipped.infolist():
        name = member.filename
        if len(name) > _LONGEST_NAME or name.count("/") > _DEEPEST_NAME:
            raise CheckError("damaged", None, because("{file} is nested too deeply.", file=named(name[:60])))
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
            cause = because("the zip has a password, or is not compressed with Deflate: unpack it first.")
            raise CannotCheck("unreadable", None, cause)
        _check_size(name.rpartition("/")[2], member.file_size)
    return zipfile.Path(zipped)


def _check_size(name: str, size: int) -> None:
    if size > (limit := _LARGEST.get(name, size)):
        cause = because("{file} is over the limit of {limit:,} bytes.", file=named(name), limit=limit)
        raise CheckError("damaged", None, cause)


def _data_folder(folder: Path, stack: ExitStack, live: bool) -> LedgerSource:
    # Measured before the head is read, so that a checkpoint made meanwhile is not taken for a cut-off tail.
    signed: Iterable[Checkpoint] = ()
    if (folder / checkpoints.FILE).exists():
        stream = stack.enter_context((folder / checkpoints.FILE).open("rb"))
        signed = _checkpoints(_lines_upto(stream, checkpoints.whole_length(stream)))
    try:
        ledger = stack.enter_context(Reader(reader.connect(folder, "ro" if live else "untouched")))
    except Refusal as refusal:
        if refusal.code != "no_ledger":
            raise
        raise CheckError("damaged", 1, refusal.reason) from None
    # Until this transaction ends, every read sees the same moment as the head.
    ledger.sql.execute("BEGIN")
    head = ledger.head()[0]
    return LedgerSource(folder, ledger.links(upto=head), signed, _files_in(folder), head, ledger=ledger)


def _export(root: AnyPath, stack: ExitStack) -> LedgerSource:
    def lines(name: str) -> Iterator[bytes]:
        if not (root / name).is_file():
            raise CheckError("damaged", None, because("{file} is missing from the export.", file=named(name)))
        if isinstance(root, Path):
            _check_size(name, (root / name).stat().st_size)
        stream = stack.enter_context((root / name).open("rb"))
        for number, line in files.read_lines(io.BufferedReader(stream), _LONGEST_BODY):  # type: ignore[arg-type]
            if isinstance(line, Refusal):
                cause = because("{place}: {why}", place=named(name, number), why=line.reason)
                raise CheckError("damaged", None, cause)
            yield line.encode()

    manifest = _manifest(b"".join(lines(MANIFEST)))
    after = manifest.start.n if manifest.start else 0
    links = _links(after, lines(EVENTS), lines(HASHES))
    signed = _checkpoints(lines(checkpoints.FILE))
    profiles = _decoded(lines(PROFILES), PROFILES, ProfilePinned, because("a profile"))
    return LedgerSource(
        root, links, signed, _files_in(root), manifest.end.n - after, None, manifest, profiles
    )


def _manifest(text: bytes) -> Manifest:
    try:
        if (format := msgspec.json.decode(text, type=FormatField).format) > FORMAT:
            raise Refusal(
                "newer_ledger",
                "The export is in format {format}, from a newer release: upgrade Table Assist.",
                format=format,
            )
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, RecursionError):
        raise CheckError("damaged", None, because("{file} is damaged.", file=named(MANIFEST))) from None


def _links(after: int, bodies: Iterator[bytes], hashes: Iterator[bytes]) -> Iterator[ChainLink]:
    for n, body in enumerate(bodies, after + 1):
        try:
            hash = bytes.fromhex(next(hashes, b"").decode())
        except ValueError:
            hash = b""
        yield ChainLink(n, body, hash)


def _lines_upto(stream: IO[bytes], length: int) -> Iterator[bytes]:
    stream.seek(0)
    while stream.tell() < length and (line := stream.readline(checkpoints.LONGEST_LINE)):
        if line.strip():
            yield line


def _checkpoints(lines: Iterator[bytes]) -> Iterator[Checkpoint]:
    return _decoded(lines, checkpoints.FILE, Checkpoint, because("a checkpoint"))


def _decoded(lines: Iterator[bytes], file: str, kind: type[T], what: Reason) -> Iterator[T]:
    for number, line in enumerate(lines, 1):
        try:
            yield msgspec.json.decode(line, type=kind)
        except DECODE_ERRORS:
            cause = because("{place} is not {what}.", place=named(file, number), what=what)
            raise CheckError("damaged", None, cause) from None


def _files_in(root: AnyPath) -> FileReader:
    def read(kind: FileKind, digest: str) -> bytes | None:
        file = root / kind.name(digest)
        if not file.is_file():
            return None
        try:
            with file.open("rb") as stream:
                return stream.read(kind.most_bytes + 1)
        except ZIP_DAMAGE:
            return b""

    return read
