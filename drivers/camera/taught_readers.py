"""The recogniser for each watch: with the taught file that it names, if that file is sound."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from drivers.camera.messages import Watch
from drivers.camera.teaching_messages import TaughtLoaded
from drivers.vision.reading import Picture, Reading, Recogniser, recogniser
from drivers.vision.teaching.taught import Taught
from drivers.vision.teaching.teach import taught_recogniser
from table_assist.core import Refusal
from table_assist.ledger.named_files import TAUGHT, digest_of
from table_assist.pit.teaching.models import FileFault


class Loaded(NamedTuple):
    """A recogniser for the file `taught`. With a `fault` it is the untaught one, and is never sure."""

    taught: str | None
    read: Recogniser
    fault: FileFault | None = None


class TaughtReaders:
    """Loads each file once. One with a fault is tried again each round, as it may have been put back."""

    def __init__(self, folder: Path | None, report: Callable[[TaughtLoaded], None]):
        self._folder, self._report = folder, report
        self._loaded: dict[str, Loaded] = {}
        self._reported_for: dict[str, tuple[object, ...]] = {}

    def __call__(self, watch: Watch) -> Recogniser:
        kind, taught = watch.look.kind, watch.taught
        if taught is None or self._folder is None:
            return recogniser(kind)
        if self._reported_for.get(kind) != (occasion := (taught, watch.look.round, watch.look.since)):
            loaded = self._loaded.get(kind)
            if loaded is None or loaded.taught != taught or loaded.fault:
                self._loaded[kind] = loaded = load(self._folder, kind, taught)
            self._reported_for[kind] = occasion
            self._report(TaughtLoaded(kind, taught, loaded.fault))
        return self._loaded[kind].read


def load(folder: Path, kind: str, digest: str | None) -> Loaded:
    if digest is None:
        return Loaded(None, recogniser(kind))
    taught = _checked(folder, kind, digest)
    if isinstance(taught, Taught):
        return Loaded(digest, taught_recogniser(taught))

    def never_sure(picture: Picture, expect: int | None = None) -> Reading:
        return Reading(recogniser(kind)(picture, expect).pieces, False)

    return Loaded(digest, never_sure, taught)


def _checked(folder: Path, kind: str, digest: str) -> Taught | FileFault:
    try:
        raw = TAUGHT.read(folder, digest)
    except OSError:
        return "missing"
    if digest_of(raw) != digest:
        return "changed"
    try:
        taught = Taught.decoded(raw, digest)
    except Refusal:
        return "outdated"
    # A file for other networks could be learnt again, but nobody has approved what that would give.
    return taught if taught.kind == kind and taught.is_current else "outdated"
