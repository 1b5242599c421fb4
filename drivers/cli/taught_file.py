"""The file that `teach` writes and `see --taught` reads."""

import tempfile
from pathlib import Path

from drivers.vision.teaching.taught import MOST_BYTES, Taught
from table_assist.core import Refusal
from table_assist.core.files import named, read_bytes

# Every taught file has this from its second byte on: the name of its first field, in MessagePack.
_MARK = b"\xa6format"


def read_taught(file: Path, kind: str) -> Taught:
    taught = Taught.decoded(read_bytes(file, MOST_BYTES), str(named(file)))
    if taught.kind != kind:
        raise Refusal(
            "bad_taught", "{file} was taught {taught}, so it cannot read {kind}.",
            file=named(file), taught=taught.kind, kind=kind,
        )  # fmt: skip
    return taught


def check_writable(file: Path) -> None:
    """Make the file's folder. Refuse one that takes no new file, or a file that holds anything else."""
    try:
        if file.exists() and not _is_replaceable(file):
            raise Refusal(
                "file_exists", "{file} exists and was not made by teach: give --out another file's name.",
                file=named(file),
            )  # fmt: skip
        file.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=file.parent).close()
    except OSError as error:
        cause = "not a directory" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        raise Refusal(
            "no_file", "{file} cannot be written: {cause}.", file=named(file), cause=cause
        ) from None


def _is_replaceable(file: Path) -> bool:
    """Whether the file is empty, or starts as a taught file does. So a damaged one can be made again."""
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        start = stream.read(1 + len(_MARK))
    return not start or start[1:] == _MARK
