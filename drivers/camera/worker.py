"""A camera's worker process, which captures frames, reads them and reports to the server."""

import time
from multiprocessing.connection import Connection
from pathlib import Path

import cv2

from drivers.camera.capture import Capture
from drivers.camera.frame_handler import FrameHandler
from drivers.camera.messages import Heartbeat, SampleRequest, Watch
from drivers.camera.source import Source, Timeouts
from drivers.camera.taught_readers import TaughtReaders

_POLL_SECONDS = 0.05


def work(source: Source, timeouts: Timeouts, folder: Path | None, server: Connection) -> None:
    """Run until the server disconnects or the camera's driver hangs. `folder` is the data folder."""
    cv2.setNumThreads(1)
    capture = Capture(source, timeouts)
    handler = FrameHandler(TaughtReaders(folder, server.send), server.send)
    health, last_heartbeat, since = capture.health, 0.0, 0.0
    while not capture.is_stuck:
        asked = server.poll(_POLL_SECONDS)
        frame, now = capture.newest, time.monotonic()
        if capture.health != health or now - last_heartbeat > 1:
            health, last_heartbeat = capture.health, now
            server.send(Heartbeat(health))
        if health != "up":
            frame = None
        if asked:
            message = server.recv()
            handler.answer(message, frame.picture if frame else None)
            if isinstance(message, Watch | SampleRequest):
                # No frame from before the table asked is read.
                since = time.monotonic()
        elif frame and frame.at > since:
            since = frame.at
            handler.see(frame.picture, frame.at)
