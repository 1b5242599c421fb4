"""Real sources through OpenCV, and the worker's process."""

import os
import signal
import socket
from contextlib import closing

import cv2
import numpy as np
import pytest

from drivers.camera import CameraLink, Source, Timeouts
from drivers.camera.capture import Capture
from hardware_sim.camera.network_camera import SimulatedCamera
from hardware_sim.camera.scene import Scene
from table_assist.core import Refusal
from tests.support.client import wait_for

# Only a source that fails is meant to run out of it.
LONG_TIMEOUTS = Timeouts(opening=60, dead=60, frozen=60, retry=(0.1, 0.1))


def video(file, levels, rate=25):
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for level in levels:
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    return Source.of(str(file))


def test_a_slow_reader_gets_the_newest_frame_and_a_file_that_ends_is_down(tmp_path):
    source = video(tmp_path / "ramp.avi", range(0, 250, 5))
    with closing(Capture(source, Timeouts(retry=(600, 600)))) as capture:
        wait_for(lambda: capture.newest and capture.health == "no_picture")
        assert capture.newest.picture.mean() > 215


def test_a_picture_that_stops_changing_is_frozen(tmp_path):
    source = video(tmp_path / "stuck.avi", [80] * 2000)
    with closing(Capture(source, Timeouts(dead=60, frozen=0.5, retry=(0.1, 0.1)))) as capture:
        first = wait_for(lambda: capture.newest)
        wait_for(lambda: capture.health == "frozen")
        assert capture.newest is first


def test_a_stream_that_freezes_or_dies_is_reported_and_picked_up_again(monkeypatch):
    monkeypatch.delenv("http_proxy", raising=False)
    with SimulatedCamera() as camera:
        capture = Capture(camera.source, Timeouts(opening=60, dead=60, frozen=1, retry=(0.1, 0.1)))
        wait_for(lambda: capture.health == "up")
        camera.show(None)
        wait_for(lambda: capture.health == "frozen")
        camera.show(Scene(dice=(1, 2, 3)))
        wait_for(lambda: capture.health == "up")
    with closing(capture):
        wait_for(lambda: capture.health == "no_picture")
        with SimulatedCamera(camera.port):
            wait_for(lambda: capture.health == "up")


def test_a_camera_that_never_answers_times_out_holds_up_no_other_and_keeps_its_password(
    tmp_path, capfd, caplog
):
    slow, quick = [], []
    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.settimeout(120)
        source = Source.of(f"rtsp://admin:hunter2@127.0.0.1:{mute.getsockname()[1]}/live")
        with closing(CameraLink(source, slow.append, print, LONG_TIMEOUTS)), mute.accept()[0]:
            file = video(tmp_path / "ramp.avi", list(range(250)) * 8)
            with closing(CameraLink(file, quick.append, print, LONG_TIMEOUTS)):
                wait_for(lambda: "up" in quick)
            assert "up" not in slow

        short = Timeouts(opening=0.5, retry=(0.1, 0.1))
        with closing(CameraLink(source, slow.append, print, short)) as link:
            # The second try shows that the first gave up.
            with mute.accept()[0], mute.accept()[0]:
                wait_for(lambda: "no_picture" in slow)
            killed = link.pid
            os.kill(killed, signal.SIGKILL)
            wait_for(lambda: link.pid not in (None, killed))
    assert "rtsp://127.0.0.1" in caplog.text
    assert "hunter2" not in "".join((*capfd.readouterr(), caplog.text, repr(source)))


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        (0, "usb", "camera 0"),
        (" 2 ", "usb", "camera 2"),
        ("/dev/v4l/by-id/usb-overhead", "usb", "/dev/v4l/by-id/usb-overhead"),
        ("RTSP://admin:hunter2@camera.example:554/live", "network", "rtsp://camera.example:554"),
        ("rtsp://admin:hunter2@x@camera.example/live", "network", "rtsp://camera.example"),
        ("rtsp://admin:[hunter2@[::1]:554/live", "network", "rtsp://[::1]:554"),
        ("http://camera.example/video?user=admin&pwd=hunter2", "network", "http://camera.example"),
    ],
)
def test_a_source_is_named_without_its_password(typed, kind, name):
    source = Source.of(typed)
    assert (source.kind, source.name) == (kind, name)


@pytest.mark.parametrize(
    "typed",
    [
        "rtsp://admin:hunter2/x@camera.example/live",
        "rtsp://admin:12#hunter2@camera.example/live",
        "rtsp://admin:hunter2@[camera/live",
        "rtps://admin:hunter2@camera.example/live",
        "admin:hunter2@camera.example/live",
        "missing.mp4",
        "",
        -1,
    ],
)
def test_a_source_that_cannot_be_is_refused_without_its_password(typed, tmp_path):
    with pytest.raises(Refusal) as refusal:
        Source.of(typed, tmp_path)
    assert "hunter2" not in str(refusal.value)
