"""Teaching a table's camera from its stored frames, and scoring the result, in a process of its own."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from drivers.camera import regions
from drivers.camera.taught_readers import load
from drivers.vision.reading import Picture, Recogniser
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Taught
from drivers.vision.teaching.teach import teach
from table_assist.core import Refusal
from table_assist.ledger.named_files import FRAMES, TAUGHT, digest_of
from table_assist.pit.teaching.attempts import TOO_FEW
from table_assist.pit.teaching.models import Misread, Result, Score, Teaching
from table_assist.rounds.inputs.camera_messages import Kind
from table_assist.service.teaching_examples import Choice, StoredExample, choose, stored_examples


class _Cut(NamedTuple):
    """An example, cut from its frame as a camera's worker cuts it."""

    stored: StoredExample
    picture: Picture

    @property
    def example(self) -> Example:
        label = self.stored.label
        return Example(f"entry {label.entry}, {label.spot}", self.picture, label.faces)


def teach_table(
    folder: Path,
    table: str,
    kind: Kind,
    teaching: Teaching,
    teacher: Callable[[str, Sequence[Example]], Taught] = teach,
) -> tuple[str, Result]:
    """Store a new taught file, and return its digest and how it reads the pictures that were kept aside."""
    cv2.setNumThreads(1)
    examples, rejected = stored_examples(folder, table), {each.label: each.by for each in teaching.rejections}
    choice = choose(examples, kind, rejected)
    cuts = list(_without_copies(_cut_out(folder, choice.learnt + choice.aside)))
    learnt, aside = ([each for each in cuts if each.stored.is_aside == side] for side in (False, True))
    if not Choice([each.stored for each in learnt], [each.stored for each in aside]).is_enough:
        raise Refusal("cannot_teach", TOO_FEW)

    taught = teacher(kind, [each.example for each in learnt])
    digest = TAUGHT.save(folder, taught.encoded())
    # Both files are loaded as a worker loads them, so the scores are of what is really on disk.
    before, _ = _scored(load(folder, kind, teaching.in_use).read, aside)
    after, misread = _scored(load(folder, kind, digest).read, aside)
    # Taking a picture out of the test is as much a say in the score as giving its faces.
    people = {rejected[each.label] for each in choose(examples, kind).aside if each.label in rejected}
    people.update(*(each.stored.by for each in cuts))
    return digest, Result(
        replaces=teaching.in_use,
        learnt_from=len(learnt) - len(taught.left_out),
        before=before,
        after=after,
        labelled_by=tuple(sorted(people)),
        kept_aside=tuple(each.stored.label for each in aside),
        left_out=tuple(each.stored.label for each in learnt if each.example.name in taught.left_out),
        misread=misread,
    )


def _cut_out(folder: Path, examples: list[StoredExample]) -> Iterator[_Cut]:
    """Yield each example whose frame is the one that the ledger names."""
    for each in examples:
        try:
            jpeg = FRAMES.read(folder, each.frame)
        except OSError:
            continue
        if digest_of(jpeg) == each.frame:
            frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            if frame is not None:
                yield _Cut(each, regions.patch_of(frame, each.region))


def _without_copies(cuts: Iterator[_Cut]) -> Iterator[_Cut]:
    """Yield the first of any that show the same pieces lying the same way, as unshaken dice do."""
    thumbnails: dict[tuple[str, ...], list[Picture]] = {}
    for cut in cuts:
        alike = thumbnails.setdefault(tuple(sorted(cut.stored.label.faces)), [])
        thumbnail = regions.thumbnail(cut.picture)
        if all(regions.has_moved(earlier, thumbnail) for earlier in alike):
            alike.append(thumbnail)
            yield cut


def _scored(read: Recogniser, cuts: list[_Cut]) -> tuple[Score, tuple[Misread, ...]]:
    readings = [(each.stored.label, read(each.picture, len(each.stored.label.faces))) for each in cuts]
    sure = [(label, tuple(reading.faces)) for label, reading in readings if reading.sure]
    misread = tuple(Misread(label, faces) for label, faces in sure if sorted(faces) != sorted(label.faces))
    return Score(len(sure) - len(misread), len(cuts) - len(sure), len(misread)), misread
