"""Teaching as the server runs it: its process, the frames that it asks for, and once from end to end."""

import json
import os
from contextlib import closing, suppress

import cv2
import numpy as np
import pytest

from drivers.camera import Source
from drivers.camera.messages import Watch
from hardware_sim.camera.scene import Scene
from hardware_sim.camera.stream import draw_scene
from hardware_sim.render.layout import BOXES
from table_assist.audit.integrity.verify import verify
from table_assist.ledger.named_files import TAUGHT
from table_assist.pit.teaching.attempts import DiscardTeaching, StartTeaching
from table_assist.rounds import commands
from table_assist.rounds.events import FrameKept
from tests.support.camera import HOUSE, STRIPS, WINNER, CameraTable, unsure
from tests.support.casino import SHOE, pai_gow_deck
from tests.support.client import Client, serving, wait_for
from tests.support.teaching import BETTER, TaughtTable, frame_with
from web.background import teacher
from web.background.teacher import Teacher
from web.background.teaching_link import TeachingLink


def is_alive(pid):
    with suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def test_an_attempt_ends_clearly_whatever_becomes_of_its_process_or_the_server(
    floor, monkeypatch, real_niceness
):
    monkeypatch.setattr("web.server.workers.NICENESS", real_niceness)
    monkeypatch.setattr(teacher, "JOB", "tests.support.teaching:scripted_job")
    table, job, go = TaughtTable(floor), floor.folder / "job", floor.folder / "go"

    def started():
        job.unlink(missing_ok=True)
        floor.do(StartTeaching("dice"), "supervisor", table.id)
        wait_for(job.exists, 120)
        pid, niceness = map(int, job.read_text().split())
        assert niceness == min(os.nice(0) + 10, 19)
        return pid

    def ended():
        wait_for(lambda: not table.teaching().attempt.is_running)
        return table.teaching().attempt

    with closing(Teacher(floor)):
        pid = started()
    assert not is_alive(pid)
    with closing(Teacher(floor)):
        assert "was interrupted" in str(ended().failure)
        os.kill(started(), 9)
        assert "was interrupted" in str(ended().failure)
        pid = started()
        floor.do(DiscardTeaching("dice", 3), "supervisor", table.id)
        wait_for(lambda: not is_alive(pid))
        go.mkdir()
        started()
        assert str(ended().failure) == "Teaching failed, and nothing has changed. No space left on device."
        go.rmdir()
        go.write_text("cannot_teach")
        started()
        assert "too few of the pictures show the faces" in str(ended().failure)
        go.write_text("")
        pid = started()
        assert (ended().result, TAUGHT.read(floor.folder, ended().taught)) == (BETTER, b"a lesson 6")
        wait_for(lambda: not is_alive(pid))


class Requests:
    """The spots of which the server asks for a frame after a tap."""

    def __init__(self, table):
        self._table, self._link = table, TeachingLink(table.floor, table.id)

    def after(self, *tap):
        self._next()
        self._table.tap(*tap)
        request = self._next()
        return request and request.watch.look.spots

    def _next(self):
        look = self._table.look
        return self._link.frame_request(
            self._table.floor.pit.round_at(self._table.id), look and Watch(look, STRIPS, 1)
        )


def test_a_frame_is_asked_for_only_when_the_dealer_gives_faces_that_are_in_none(floor):
    requests = Requests(table := CameraTable(floor, commissioned=False).close_bets())
    assert requests.after(commands.EnterDice, (6, 4, 2)) == {"cup": 3}
    assert requests.after(commands.Turn) is None
    table.see({"1": unsure("4-2 2-1 6-6 5-3"), "dealer": unsure(HOUSE)})
    assert requests.after(commands.EnterPieces, "dealer", HOUSE) is None
    assert requests.after(commands.EnterPieces, "1", WINNER) == {"1": 4}


def test_with_a_shoe_a_frame_of_the_hands_in_play_is_asked_for_when_they_are_confirmed(floor):
    requests = Requests(
        table := CameraTable(floor, game="pai-gow-poker", feed=SHOE, commissioned=False).close_bets()
    )
    if table.step["kind"] == "roll":
        table.tap(commands.EnterDice, (6, 4, 2))
    table.draw(pai_gow_deck({})[:49])
    assert requests.after(commands.Turn) is None
    assert requests.after(commands.ConfirmHands) == {"1": 7, "dealer": 7}


def thrown(seed):
    """Three dice, and the simulated camera's picture of its cup."""
    dice = tuple(np.random.default_rng(seed).integers(1, 7, 3).tolist())
    left, top, width, height = BOXES["cup"]
    side = min(width, height)
    left, top = left + (width - side) // 2, top + (height - side) // 2
    return dice, draw_scene(Scene(seed, dice))[top : top + side, left : left + side]


@pytest.mark.exhaustive
def test_typed_dice_teach_the_camera_which_reads_with_the_file_until_it_is_changed(floor, tmp_path):
    table, rng = TaughtTable(floor), np.random.default_rng(3)
    for seed in range(15):
        table.type_dice(*thrown(seed))
        table.type_hands_and_pay()
    dice, cup = thrown(15)
    frame, codec = frame_with(cup), cv2.VideoWriter.fourcc(*"MJPG")
    writer = cv2.VideoWriter(str(tmp_path / "table.avi"), codec, 6, frame.shape[1::-1])
    for _ in range(12):
        writer.write(cv2.add(frame, rng.integers(0, 4, frame.shape, np.uint8)))
    writer.release()

    def logged(kind):
        return [each for each, _ in floor.pit.rounds[table.id].log if isinstance(each, kind)]

    with serving(floor) as server, Client(server.url, "supervisor") as supervisor:
        counts = supervisor.get("/api/tables/C1/camera/teaching/examples").json()
        assert (counts["dice"]["is_enough"], counts["tiles"]["is_enough"]) == (True, False)
        supervisor.command("C1", "start_teaching", kind="dice").raise_for_status()
        wait_for(lambda: not table.teaching().attempt.is_running, 600, pause=0.2)
        attempt = table.teaching().attempt
        assert (attempt.failure, attempt.result.after.sure_and_wrong) == (None, 0)
        assert attempt.result.after.right_and_sure >= 4
        supervisor.command("C1", "approve_teaching", kind="dice", attempt=1).raise_for_status()

        cameras = server.casino.equipment.cameras
        cameras.add(table.id, Source.of(str(tmp_path / "table.avi")))
        table.close_bets()
        assert sorted(wait_for(lambda: table.step["suggested"], 120, 0.2)) == sorted(dice)
        table.tap(commands.EnterDice, dice)
        table.tap(commands.Turn)
        # Nothing lies in the seat's box, so the camera reads nothing there.
        wait_for(lambda: table.tap(commands.EnterPieces, "1", WINNER) and logged(FrameKept), 120, pause=1)
        assert (logged(FrameKept)[0].spots, logged(FrameKept)[0].unread) == ({"1": 4}, ("1",))
        table.tap(commands.VoidRound, "The film is over.", approver="supervisor")
        with server.casino.open_reader() as ledger:
            [reading] = ledger.containing('"dice_seen"', 0, ledger.head()[0])
        assert json.loads(reading.body)["data"]["taught"] == attempt.taught
        assert verify(floor.folder).taught_files == 1

        (floor.folder / TAUGHT.name(attempt.taught)).write_bytes(b"another")
        os.kill(cameras.links[table.id].pid, 9)
        table.close_bets()
        wait_for(lambda: any(each.kind == "taught_file" for each in floor.pit.alerts.values()), 120, 0.2)
        assert table.teaching().fault == "changed"
