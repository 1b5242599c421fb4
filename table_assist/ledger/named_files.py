"""The files beside the ledger that entries name by their SHA-256 digest: frames, and taught files."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from table_assist.ledger.durable import sync_folder, write_atomically
from table_assist.ledger.entry import Entry

_DIGEST = re.compile(r"[0-9a-f]{64}")


class FileKind(NamedTuple):
    """A kind of file. `field` is the key that holds a digest in an entry's data."""

    field: str
    folder: str
    suffix: str
    most_bytes: int

    def name(self, digest: str) -> str:
        """Return a file's path in a data folder or an export. An entry must not be able to name others."""
        if not _DIGEST.fullmatch(digest):
            raise ValueError("A file is named by its SHA-256 digest")
        return f"{self.folder}/{digest}{self.suffix}"

    def save(self, folder: Path, content: bytes) -> str:
        """Write a file to disk, and return its digest. Only then may an entry name it."""
        if len(content) > self.most_bytes:
            raise ValueError(f"A {self.field} file is at most {self.most_bytes:,} bytes")
        digest = digest_of(content)
        file = folder / self.name(digest)
        if not file.parent.is_dir():
            file.parent.mkdir(mode=0o700, exist_ok=True)
            sync_folder(folder)
        write_atomically(file, content)
        return digest

    def read(self, folder: Path, digest: str) -> bytes:
        """Return what is stored under a digest, unchecked. A file over the limit is cut short."""
        with (folder / self.name(digest)).open("rb") as stream:
            return stream.read(self.most_bytes + 1)


FRAMES = FileKind("frame", "frames", ".jpg", 20_000_000)
TAUGHT = FileKind("taught", "taught", ".taught", 64_000_000)
FILE_KINDS = (FRAMES, TAUGHT)


class _Digests(Struct):
    frame: str | None = None
    taught: str | None = None


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def files_of(entry: Entry) -> Iterator[tuple[FileKind, str]]:
    """Yield the kind and digest of each file that an entry names."""
    named = msgspec.json.decode(entry.data, type=_Digests)
    for kind in FILE_KINDS:
        if (digest := getattr(named, kind.field)) is not None:
            yield kind, digest
