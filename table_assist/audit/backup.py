"""A backup is a whole export with the casino's settings files. Restoring one verifies it on the way in."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from table_assist.audit import checkpoints
from table_assist.audit.checkpoints import Checkpoint
from table_assist.audit.export import durable, export
from table_assist.audit.flaw import Flaw
from table_assist.audit.intake import Passed
from table_assist.audit.record import MANIFEST, Record, opened
from table_assist.audit.verify import Verdict, examine, verify
from table_assist.books import keeper
from table_assist.ledger import frames, reader
from table_assist.ledger.frames import keep_frame
from table_assist.ledger.keys import make_key
from table_assist.ledger.reader import Reader
from table_assist.ledger.writer import drafted, lock_folder
from table_assist.refusal import Refusal
from table_assist.saved import MEGABYTE, named
from table_assist.words import because

SETTINGS = "settings"
# The site's file, profiles, lists of exceptions and code maps. No key or PIN is kept in either kind.
_SETTINGS_SUFFIXES = (".toml", ".csv")


def backup(folder: Path, out: Path, now: int) -> Verdict:
    """Reads the copy back, since one that does not verify is no backup."""
    export(folder, out, now, beside=list(_settings_files(folder)))
    return verify(out)


def restore(source: Path, folder: Path, now: int, kept: Sequence[Checkpoint] = ()) -> Verdict:
    """`source` is a backup, a whole export or a data folder. If it fails to verify, nothing is left."""

    def take(record: Record, passing: Iterator[Passed], verdict: Verdict) -> None:
        if record.manifest and record.manifest.start:
            raise Refusal("bad_value", "An export of some days cannot be restored: give a whole one.")
        with _filling(folder), drafted(folder) as ledger:
            for passed in passing:
                ledger.adopt(passed.entries[0].stream, passed.bodies)
                for digest in passed.frames:
                    keep_frame(folder, record.frames(digest) or b"")
            ledger.begin(make_key(folder), ledger.identity().mode, now)
            _keep_books(ledger)
            with opened(source) as again, durable(folder / checkpoints.FILE) as stream:
                parents = (each for each in again.checkpoints if each.n <= verdict.last)
                stream.writelines(
                    each.line for each in chain(parents, [checkpoints.sign(folder, ledger, now)])
                )
            if record.manifest:
                _restore_settings(record.root / SETTINGS, folder)
            else:
                assert isinstance(record.root, Path)
                for name, file in _settings_files(record.root):
                    _restore_settings(file, folder / name.removeprefix(f"{SETTINGS}/"))

    _check_empty(folder)
    return examine(source, kept, take)


def _keep_books(ledger: Reader) -> None:
    try:
        keeper.rebuild(ledger.sql, ledger)
    except (LookupError, AssertionError, TypeError, ValueError, OverflowError):
        cause = because("the chain is sound, but it tells of things that no floor could have done.")
        raise Flaw("malformed", None, cause) from None


def _settings_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for parent, inner, names in os.walk(folder):
        # Not the frames, which are many, nor an earlier backup that was put here.
        inner[:] = [
            name for name in inner if name != frames.FOLDER and not Path(parent, name, MANIFEST).exists()
        ]
        for file in (Path(parent, name) for name in sorted(names)):
            if _is_settings(file):
                yield f"{SETTINGS}/{file.relative_to(folder).as_posix()}", file


def _is_settings(file: Path | zipfile.Path) -> bool:
    return file.name.lower().endswith(_SETTINGS_SUFFIXES) and file.is_file()


def _restore_settings(source: Path | zipfile.Path, target: Path) -> None:
    if _is_settings(source):
        try:
            with source.open("rb") as stream:
                content = stream.read(100 * MEGABYTE)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Flaw("damaged", None, because("{file} is damaged.", file=named(source.name))) from None
        with durable(target) as copy:
            copy.write(content)
    elif source.is_dir():
        # A zip may name anything, such as "..".
        for each in source.iterdir():
            if each.name.strip(".") and not set(each.name) & set("\\:"):
                _restore_settings(each, target / each.name)


def _check_empty(folder: Path) -> None:
    if (folder / reader.FILE).exists():
        raise Refusal(
            "exists", "{folder} already holds a ledger, which is never replaced.", folder=named(folder)
        )
    if folder.exists() and any(_contents(folder)):
        raise Refusal("exists", "{folder} is not empty: restore into a new folder.", folder=named(folder))


def _contents(folder: Path) -> Iterator[Path]:
    """A fresh disk is not quite empty."""
    return (each for each in folder.iterdir() if each.name not in ("lock", "lost+found"))


@contextmanager
def _filling(folder: Path) -> Iterator[None]:
    """Holds an empty folder, and leaves it as it was found unless all goes well."""
    new = not folder.exists()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = lock_folder(folder)
    try:
        _check_empty(folder)
        try:
            yield
        except BaseException:
            for each in list(_contents(folder)):
                shutil.rmtree(each) if each.is_dir() else each.unlink()
            if new:
                shutil.rmtree(folder, ignore_errors=True)
            raise
    finally:
        lock.release()
