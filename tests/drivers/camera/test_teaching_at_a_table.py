"""The worker's part in teaching, and the job that teaches and scores."""

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from drivers.camera import last_frames, taught_readers, teaching_job
from drivers.camera.last_frames import LastFrames
from drivers.camera.messages import Watch
from drivers.camera.taught_readers import Loaded, TaughtReaders
from drivers.camera.teaching_job import teach_table
from drivers.camera.teaching_messages import FrameRequest
from drivers.vision.reading import Reading, SeenPiece
from drivers.vision.teaching import teach
from drivers.vision.teaching.taught import MOST_BYTES, Lesson, Taught, weights_digest
from table_assist.core import Refusal
from table_assist.ledger.frames import frame_name
from table_assist.ledger.named_files import TAUGHT
from table_assist.pit.teaching.models import Rejection, Score, Teaching
from table_assist.rounds import commands
from table_assist.rounds.inputs.camera_messages import CameraRequest
from table_assist.service import teaching_examples
from tests.support.camera import STRIPS
from tests.support.teaching import TaughtTable, blocks


def watch(*spots, round=1, taught=None):
    return Watch(CameraRequest(round, "show", 5, "dice", dict.fromkeys(spots, 3)), STRIPS, 1, taught)


def reading(faces, sure=True):
    return Reading(tuple(SeenPiece(face, (), sure) for face in faces), sure)


def lesson(kind="dice", weights=None, left_out=()):
    return Taught(1, kind, weights or weights_digest(kind), Lesson(), (), left_out)


def test_the_limits_here_are_within_those_of_teaching():
    assert teach.FEWEST <= teaching_examples.FEWEST_LEARNT < teaching_examples.MOST_LEARNT <= teach.MOST
    assert TAUGHT.most_bytes == MOST_BYTES


def test_a_kept_frame_shows_only_spots_that_were_being_read_and_were_at_rest(monkeypatch):
    frames, still = LastFrames(), np.full((64, 640, 3), 200, np.uint8)
    moved = still.copy()
    moved[10:40, 270:300] = 0
    frames.watch(watch("1", "2"))
    frames.see(still)
    assert frames.kept(FrameRequest(watch("1"))) is None
    frames.see(moved)
    frames.watch(None)
    frames.see(still)
    kept = frames.kept(FrameRequest(watch("1", "2", "3")))
    middles = cv2.imdecode(np.frombuffer(kept.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)[50, 32::64]
    assert (list(kept.watch.look.spots), list(np.flatnonzero(middles))) == (["1"], [list(STRIPS).index("1")])
    assert frames.kept(FrameRequest(watch("1", round=2))) is None
    monkeypatch.setattr(last_frames, "_OLDEST_SECONDS", -1)
    assert frames.kept(FrameRequest(watch("1"))) is None


@pytest.mark.parametrize(
    ("stored", "spoil", "fault"),
    [
        (lambda: lesson().encoded(), lambda file: None, None),
        (lambda: lesson().encoded(), lambda file: file.unlink(), "missing"),
        (
            lambda: lesson().encoded(),
            lambda file: file.write_bytes(lesson(left_out=("a",)).encoded()),
            "changed",
        ),
        (lambda: lesson(weights="of other networks").encoded(), lambda file: None, "outdated"),
        (lambda: lesson("tiles").encoded(), lambda file: None, "outdated"),
        (lambda: b"in another format", lambda file: None, "outdated"),
    ],
)
def test_a_camera_is_never_sure_with_a_file_that_has_a_fault(tmp_path, monkeypatch, stored, spoil, fault):
    monkeypatch.setattr(taught_readers, "recogniser", lambda kind: lambda picture, expect: reading("111"))
    monkeypatch.setattr(
        taught_readers, "taught_recogniser", lambda taught: lambda picture, expect: reading("666")
    )
    reports, digest = [], TAUGHT.save(tmp_path, stored())
    spoil(tmp_path / TAUGHT.name(digest))
    readers = TaughtReaders(tmp_path, reports.append)
    for _ in range(2):
        read = readers(watch("cup", taught=digest))(None, 3)
        assert (read.faces, read.sure) == ((["1"] * 3, False) if fault else (["6"] * 3, True))
    assert [each.fault for each in reports] == [fault]
    assert readers(watch("cup"))(None, 3) == reading("111")
    TAUGHT.save(tmp_path, stored())
    assert readers(watch("cup", round=2, taught=digest))(None, 3).sure == (fault != "outdated")


def test_the_job_scores_on_pictures_that_it_did_not_learn_from(floor, monkeypatch):
    table, given = TaughtTable(floor).type_rounds(20), []
    # Round 21 is kept aside, and its dice were not shaken after round 20.
    table.type_dice(cup=blocks(20) // 2 * 2)
    table.type_hands_and_pay()
    table.type_dice((1, 1, 1))
    table.tap(commands.VoidRound, "A tile fell.", approver="supervisor")
    stored = teaching_examples.stored_examples(floor.folder, table.id)
    by_round = dict(enumerate(reversed(stored), 1))
    (floor.folder / frame_name(by_round[1].frame)).write_bytes(
        (floor.folder / frame_name(by_round[3].frame)).read_bytes()
    )

    def round_of(picture):
        return min(range(1, 21), key=lambda n: cv2.absdiff(picture[:, :64], blocks(n)).mean())

    def teacher(kind, examples):
        given.extend(round_of(each.picture) for each in examples)
        return lesson(left_out=(examples[0].name,))

    def load(folder, kind, digest):
        def read(picture, expect):
            return reading("643" if round_of(picture) == 6 else "246", sure=bool(digest) and expect == 3)

        return Loaded(digest, read)

    monkeypatch.setattr(teaching_job, "load", load)
    digest, result = teach_table(floor.folder, table.id, "dice", Teaching(), teacher)
    assert sorted(given) == [n for n in range(2, 21) if n % 3]
    assert result.kept_aside == tuple(by_round[n].label for n in range(18, 0, -3))
    assert (result.before, result.after, result.labelled_by) == (Score(0, 6, 0), Score(5, 0, 1), ("dealer",))
    assert (result.learnt_from, result.left_out) == (12, (by_round[20].label,))
    assert Taught.decoded(TAUGHT.read(floor.folder, digest), "").kind == "dice"

    [misread] = result.misread
    teaching = Teaching(rejections=(Rejection(misread.label, "supervisor"),))
    _, result = teach_table(floor.folder, table.id, "dice", teaching, teacher)
    assert (result.after, result.labelled_by) == (Score(5, 0, 0), ("dealer", "supervisor"))

    teaching = replace(
        teaching, rejections=(*teaching.rejections, Rejection(by_round[3].label, "supervisor"))
    )
    with pytest.raises(Refusal, match="Too few different pictures"):
        teach_table(floor.folder, table.id, "dice", teaching, teacher)
