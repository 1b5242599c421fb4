"""Checking a frame or a taught file against the digest by which an entry names it."""

from collections.abc import Callable

from table_assist.audit.integrity.errors import CannotCheck, CheckError
from table_assist.core import because
from table_assist.ledger.named_files import FRAMES, FileKind, digest_of

# Returns a file's bytes by its digest, or None if there is no such file.
FileReader = Callable[[FileKind, str], bytes | None]


def file_error(read: FileReader, kind: FileKind, digest: str, n: int) -> CheckError | None:
    """Return what is wrong with a file that entry `n` names, if anything."""
    is_frame = kind is FRAMES
    try:
        content = read(kind, digest)
    except OSError as error:
        why = str(error.strerror).lower()
        if is_frame:
            cause = because("its frame {digest} cannot be read: {cause}.", digest=digest, cause=why)
        else:
            cause = because("its taught file {digest} cannot be read: {cause}.", digest=digest, cause=why)
        return CannotCheck("unreadable", n, cause)
    if content is not None and digest_of(content) == digest:
        return None
    if not is_frame:
        cause = because("its taught file {digest} is missing or has been changed.", digest=digest)
    elif content is None:
        cause = because("its frame {digest} is missing.", digest=digest)
    else:
        cause = because("its frame {digest} is damaged or is another picture.", digest=digest)
    return CheckError("wrong_frame", n, cause)
