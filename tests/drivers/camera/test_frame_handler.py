"""A worker's samples for commissioning, and its check for knocks and covers, on rendered frames."""

from itertools import count

import cv2
import numpy as np
import pytest

from drivers.camera import messages as m
from drivers.camera.frame_handler import FrameHandler
from drivers.camera.teaching_messages import FrameRequest, KeptFrame
from drivers.camera.view_check import CHECK_SECONDS
from drivers.vision.reading import Reading, SeenPiece
from hardware_sim.camera import mishaps
from hardware_sim.camera.network_camera import marked_regions
from hardware_sim.camera.scene import Scene, TileHand
from hardware_sim.camera.stream import draw_scene
from table_assist.rounds.inputs.camera_messages import CameraReading, CameraRequest

REGIONS = marked_regions()
CUP = m.Watch(CameraRequest(1, "roll", 0, "dice", {"cup": 3}), REGIONS, 1)
HAND = m.Watch(CameraRequest(1, "showdown", 0, "tiles", {"1": 3}), REGIONS, 1)
READ = Reading(tuple(SeenPiece(face, ((0, 0), (26, 0), (26, 26), (0, 26)), True) for face in "642"), True)


@pytest.fixture(scope="module")
def tables():
    hands = {spot: TileHand(("6-6", "2-1"), ("5-4", "4-4")) for spot in "1357"}
    return draw_scene(Scene(1, (6, 4, 2), hands)), draw_scene(Scene(2, (1, 1, 5), dict.fromkeys("246")))


class Worker(FrameHandler):
    def __init__(self, reading=READ):
        self._sent, self._clock = [], count(0, CHECK_SECONDS)
        super().__init__(lambda watch: lambda *_: reading, self._sent.append)

    def told(self, kind, frames=(), message=None, picture=None):
        self._sent.clear()
        if message:
            self.answer(message, picture)
        for frame in frames:
            self.see(frame, next(self._clock))
        return [each for each in self._sent if isinstance(each, kind)]

    def overview(self, picture):
        return self.told(m.OverviewReply, message=m.OverviewRequest(0, REGIONS), picture=picture)[0]

    def watching(self, picture):
        self.answer(m.Reference("frame", self.overview(picture).jpeg, REGIONS), None)
        return self

    def views(self, frames):
        return [each.view for each in self.told(m.ViewReport, frames)]

    def sample(self, frames, must_differ=False):
        return self.told(m.SampleReply, frames, m.SampleRequest(1, CUP, must_differ))


def test_a_sample_waits_for_rest_and_keeps_only_its_boxes_even_if_nothing_is_read(tables):
    worker = Worker(Reading((), False))
    assert worker.sample([tables[1], *[tables[0]] * 3]) == []
    [reply] = worker.told(m.SampleReply, [tables[0]])
    assert (reply.sample.sights, reply.sample.faults) == ({"cup": CameraReading(())}, {})
    kept = cv2.imdecode(np.frombuffer(reply.sample.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert (kept[:220].any(), kept[220:].any()) == (True, False)


def test_a_box_that_never_rests_is_unsure_and_says_so(tables):
    [reply] = Worker().sample(tables * 8)
    assert (reply.sample.sights["cup"].sure, reply.sample.faults) == (False, {"cup": ("unsteady",)})


def test_one_throw_does_not_count_twice(tables):
    worker = Worker()
    assert worker.sample([tables[0]] * 4)[0].sample.sights["cup"].sure
    assert worker.sample([tables[0]] * 4, must_differ=True) == [m.SampleReply(1, unchanged="cup")]
    assert worker.sample([tables[1]] * 4, must_differ=True)[0].sample


def test_a_round_that_begins_ends_a_sample(tables):
    worker = Worker()
    worker.sample([tables[0]] * 3)
    assert worker.told(m.SampleReply, [tables[0]] * 2, HAND) == [m.SampleReply(1)]


@pytest.mark.parametrize(
    ("reading", "frames", "unread"), [(Reading((), False), 2, {"1"}), (READ, 2, set()), (READ, 4, set())]
)
def test_a_kept_frame_says_where_reading_ended_with_nothing(tables, reading, frames, unread):
    worker = Worker(reading)
    worker.told(m.CameraSighting, [tables[0]] * frames, HAND)
    [kept] = worker.told(KeptFrame, message=FrameRequest(HAND))
    assert kept.unread == unread


def test_hands_chips_pieces_and_light_leave_the_view_steady(tables):
    rng = np.random.default_rng(1)
    assert (
        Worker().watching(tables[0]).views(mishaps.in_play(rng, tables[1]) for _ in range(6))
        == ["steady"] * 2
    )


@pytest.mark.parametrize("view", ["knocked", "covered"])
def test_a_knock_or_a_cover_is_reported_once_it_lasts_and_so_is_its_end(tables, view):
    worker, table = Worker().watching(tables[0]), tables[1]
    spoilt = mishaps.knocked(np.random.default_rng(1), table, 0.02) if view == "knocked" else table * 0
    assert worker.views([*[spoilt] * 4, table]) == []
    assert worker.views([spoilt] * 5) == [view]
    assert not worker.overview(spoilt).steady
    assert worker.views([table] * 5) == ["steady"]


def test_nothing_is_sure_from_the_first_frame_after_a_knock(tables):
    def sure(frame):
        [sighting] = Worker().watching(tables[0]).told(m.CameraSighting, [frame] * 4, HAND)
        return sighting.sights["1"].sure

    assert [sure(tables[0]), sure(np.roll(tables[0], 30, axis=1))] == [True, False]


def test_a_blank_picture_is_no_reference_and_a_lost_one_counts_as_a_knock(tables):
    worker = Worker()
    assert [worker.overview(each).usable for each in (tables[0], np.full_like(tables[0], 90))] == [
        True,
        False,
    ]
    worker.answer(m.Reference("frame", None, REGIONS), None)
    assert worker.views(tables[:1]) == ["knocked"]
