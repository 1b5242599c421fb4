"""A backup is a whole export with the casino's settings files. Restoring one verifies it on the way in."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from table_assist.audit.archive.export import export
from table_assist.audit.archive.reader import MANIFEST, ZIP_DAMAGE, AnyPath, LedgerSource, open_source
from table_assist.audit.integrity import checkpoints, repair, rollback
from table_assist.audit.integrity.checkpoints import Checkpoint
from table_assist.audit.integrity.derived_tables import FOLD_ERRORS, check_end
from table_assist.audit.integrity.errors import CannotCheck, CheckError
from table_assist.audit.integrity.verify import (
    Verdict,
    read_errors_explained,
    verdict_on,
    verified_entries,
    verify,
)
from table_assist.core import Refusal, because
from table_assist.core.files import MEGABYTE, named
from table_assist.ledger import frames, reader, working_tables
from table_assist.ledger.durable import open_durable
from table_assist.ledger.keys import make_key
from table_assist.ledger.reader import Reader
from table_assist.ledger.seal import read_seal
from table_assist.ledger.writer import lock_folder, new_ledger
from table_assist.pit.alerts.ledger_checks import RoundsLost
from table_assist.pit.state import Pit
from table_assist.projections import projector

SETTINGS = "settings"
# The site's file, profiles, lists of exceptions and code maps. No such file holds a key or a PIN.
_SETTINGS_SUFFIXES = (".toml", ".csv")
_MOST_SETTINGS_BYTES = 200 * MEGABYTE


def backup(folder: Path, out: Path, now: int) -> Verdict:
    """Write a backup and verify it. A lost frame or taught file is reported, but is not an error."""
    export(folder, out, now, extra=list(_settings_files(folder)))
    verdict = verify(out)
    if verdict.outcome == "frames_lost":
        verdict.ok, verdict.error = True, None
    return verdict


def restore(
    path: Path, folder: Path, now: int, kept: Sequence[Checkpoint] = (), accept_loss: bool = False
) -> Verdict:
    """Make a data folder from a backup, a whole export or another data folder. A failure leaves nothing.

    With `accept_loss` it need not reach its own checkpoints or the kept ones, and round numbers skip ahead.
    """

    def copy(source: LedgerSource, verdict: Verdict) -> None:
        if source.manifest and source.manifest.start:
            raise Refusal("bad_value", "An export of some days cannot be restored: give a whole one.")
        with read_errors_explained(verdict):
            origin = _Origin(source, kept, accept_loss)
        with _empty_folder(folder), new_ledger(folder) as ledger:
            for verified in verified_entries(origin.source, origin.kept, verdict):
                ledger.adopt(verified.entries[0].stream, verified.bodies)
                for kind, digest in verified.files:
                    kind.save(folder, source.files(kind, digest) or b"")
            origin.check_nothing_lost(verdict)
            _restore_settings(source, folder)
            parent = ledger.identity()
            for settings in (folder, path):
                if elsewhere := rollback.checkpoint_folder(settings):
                    list(origin.on_chain(rollback.latest_in(elsewhere, parent), ledger))
            ledger.begin(make_key(folder), parent.mode, now)
            pit = _build_projections(ledger)
            if accept_loss or origin.furthest_lost:
                known_lost = max(0, origin.furthest_lost - verdict.signed)
                notices = repair.entries_lost(pit, verdict.last, known_lost)
            else:
                notices = repair.open_rounds_lost(pit, {*origin.open_rounds, *repair.feeding_meters(pit)})
            repair.seal_and_record(ledger, pit, notices, now)
            added = ledger.links(verdict.last)
            verdict.losses += [link.n for link in added if link.entry.type == RoundsLost.TYPE]
            with open_source(path) as again, open_durable(folder / checkpoints.FILE) as stream:
                stream.writelines(each.line for each in origin.on_chain(again.checkpoints, ledger))
                stream.write(checkpoints.sign(folder, ledger, now).line)
        if verdict.frames_lost:
            verdict.outcome = "frames_lost"

    _check_empty(folder)
    return verdict_on(path, copy)


class _Origin:
    """The source of a restore. `furthest_lost` is the last entry that it is known to have had, but lacks."""

    def __init__(self, source: LedgerSource, kept: Sequence[Checkpoint], accept_loss: bool):
        self.source, self.kept, self._accept_loss = source, kept, accept_loss
        self.furthest_lost = 0
        self.open_rounds: Collection[str] = ()
        self._seal = None
        if ledger := source.ledger:
            with suppress(Refusal):
                self._seal = read_seal(ledger.sql, ledger.identity().public_key)
            self.open_rounds = self._seal.rounds if self._seal else working_tables.open_rounds(ledger.sql)
            ledger.sql.rollback()
        if accept_loss and ledger:
            # Entries past the seal are not the server's.
            links = ledger.links(upto=min(source.size, self._seal.n)) if self._seal else source.links
            self.source = source._replace(links=links, checkpoints=self.on_chain(source.checkpoints, ledger))
            self.kept = list(self.on_chain(kept, ledger))
            self.furthest_lost = max(self.furthest_lost, self._seal.n if self._seal else 0)

    def on_chain(self, signed: Iterable[Checkpoint], ledger: Reader) -> Iterator[Checkpoint]:
        """Yield the checkpoints that are on the ledger's chain, and note the others as lost."""
        for each in signed:
            if checkpoints.is_on_chain(ledger, each):
                yield each
            else:
                self.furthest_lost = max(self.furthest_lost, each.n)

    def check_nothing_lost(self, verdict: Verdict) -> None:
        self.furthest_lost = max(self.furthest_lost, verdict.beyond or 0)
        if self._accept_loss:
            return
        if self.source.ledger:
            check_end(self.source.ledger, self.source.size, self._seal)
        if verdict.beyond:
            cause = because(
                "the backup ends before it, and your checkpoint reaches entry {n}: "
                "find a later backup, or add --accept-loss.",
                n=verdict.beyond,
            )
            raise CannotCheck("out_of_reach", verdict.last + 1, cause)


def _build_projections(ledger: Reader) -> Pit:
    try:
        return projector.rebuild(ledger.sql, ledger)
    except FOLD_ERRORS:
        cause = because("the chain is sound, but it records things that cannot have happened.")
        raise CheckError("malformed", None, cause) from None


def _settings_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield each settings file of a data folder, with its name in a backup."""
    for parent, inner, names in os.walk(folder):
        # Not the frames, which are many, nor an earlier backup that was put here.
        inner[:] = [
            name for name in inner if name != frames.FOLDER and not Path(parent, name, MANIFEST).exists()
        ]
        for file in (Path(parent, name) for name in sorted(names)):
            if _is_settings(file):
                yield f"{SETTINGS}/{file.relative_to(folder).as_posix()}", file


def _is_settings(file: AnyPath) -> bool:
    return file.name.lower().endswith(_SETTINGS_SUFFIXES) and file.is_file()


def _restore_settings(source: LedgerSource, folder: Path) -> None:
    files: Iterable[tuple[str, AnyPath]]
    if isinstance(source.root, Path) and source.ledger:
        files = _settings_files(source.root)
    else:
        files = _backed_up(source.root / SETTINGS, SETTINGS)
    room = _MOST_SETTINGS_BYTES
    for name, file in files:
        try:
            with file.open("rb") as stream:
                content = stream.read(room + 1)
        except ZIP_DAMAGE:
            raise CheckError("damaged", None, because("{file} is damaged.", file=named(file.name))) from None
        if (room := room - len(content)) < 0:
            cause = because(
                "the settings files are over the limit of {limit:,} bytes.", limit=_MOST_SETTINGS_BYTES
            )
            raise CheckError("damaged", None, cause)
        with open_durable(folder / name.removeprefix(f"{SETTINGS}/")) as copy:
            copy.write(content)


def _backed_up(source: AnyPath, name: str) -> Iterator[tuple[str, AnyPath]]:
    if _is_settings(source):
        yield name, source
    elif source.is_dir():
        # A zip may name anything, such as "..".
        for each in source.iterdir():
            if each.name.strip(".") and not set(each.name) & set("\\:"):
                yield from _backed_up(each, f"{name}/{each.name}")


def _check_empty(folder: Path) -> None:
    if (folder / reader.FILE).exists():
        raise Refusal(
            "exists", "{folder} already holds a ledger, which is never replaced.", folder=named(folder)
        )
    if folder.exists() and any(_contents(folder)):
        raise Refusal("exists", "{folder} is not empty: restore into a new folder.", folder=named(folder))


def _contents(folder: Path) -> Iterator[Path]:
    """Return what a folder holds, except its lock and what a new disk comes with."""
    return (each for each in folder.iterdir() if each.name not in ("lock", "lost+found"))


@contextmanager
def _empty_folder(folder: Path) -> Iterator[None]:
    """Lock an empty folder, making it if need be. After an error, leave it as it was found."""
    new = not folder.exists()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with lock_folder(folder):
        _check_empty(folder)
        try:
            yield
        except BaseException:
            for each in list(_contents(folder)):
                shutil.rmtree(each) if each.is_dir() else each.unlink()
            if new:
                shutil.rmtree(folder, ignore_errors=True)
            raise
