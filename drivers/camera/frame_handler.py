"""What a camera's worker does with each frame, and with each of the server's messages."""

from collections.abc import Callable

import cv2
import numpy as np
from msgspec.structs import replace

from drivers.camera import messages as m
from drivers.camera import regions
from drivers.camera.last_frames import LastFrames
from drivers.camera.sampler import Sampler
from drivers.camera.teaching_messages import FrameRequest
from drivers.camera.view_check import CHECK_SECONDS, FEWEST_LANDMARKS, ViewCheck, landmarks, overview
from drivers.camera.watcher import Watcher
from drivers.vision.reading import Picture, Recogniser


class FrameHandler:
    """Reads for the round and for commissioning, and checks the camera's view. It does no I/O but `send`."""

    def __init__(self, recognisers: Callable[[m.Watch], Recogniser], send: Callable[[object], None]):
        self._send = send
        self._watcher, self._sampler = Watcher(recognisers), Sampler(recognisers)
        self._last_frames = LastFrames()
        self._reference = ""
        self._view_check: ViewCheck | None = None
        self._checked_at = -CHECK_SECONDS

    def answer(self, message: object, picture: Picture | None) -> None:
        """Take a message. `picture` is the newest frame, if the camera is working."""
        match message:
            case m.Watch() | None:
                self._watcher.watch(message)
                self._last_frames.watch(message)
                # A round has begun, so a sample could show a hidden card.
                if message and (given_up := self._sampler.start(None)):
                    self._send(given_up)
            case m.SampleRequest():
                if given_up := self._sampler.start(message):
                    self._send(given_up)
            case FrameRequest():
                if kept := self._last_frames.kept(message):
                    self._send(replace(kept, unread=self._watcher.unread))
            case m.PictureRequest(number):
                self._send(m.PictureReply(number, None if picture is None else regions.jpeg(picture)))
            case m.OverviewRequest():
                self._send(self._overview(message, picture))
            case m.Reference(frame, jpeg, boxes):
                self._reference, self._view_check = frame, None
                if jpeg:
                    small = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE))
                    self._view_check = ViewCheck(small, boxes.values())

    def see(self, picture: Picture, at: float) -> None:
        """Take the next frame, which was taken at `at` seconds."""
        check = self._view_check
        self._last_frames.see(picture)
        if sighting := self._watcher.see(picture):
            # The view takes seconds to change, and nothing may be sure meanwhile.
            if check and check.compare(picture) != "steady":
                doubted = {spot: replace(sight, sure=False) for spot, sight in sighting.sights.items()}
                sighting = replace(sighting, sights=doubted)
            self._send(sighting)
        if sample := self._sampler.see(picture):
            self._send(sample)
        if at - self._checked_at >= CHECK_SECONDS and self._reference:
            self._checked_at = at
            # If the reference is lost, a knock would go unnoticed. Commissioning keeps another.
            if view := check.check(picture) if check else "knocked":
                self._send(m.ViewReport(self._reference, view))

    def _overview(self, request: m.OverviewRequest, picture: Picture | None) -> m.OverviewReply:
        if picture is None:
            return m.OverviewReply(request.number)
        small, check = overview(picture), self._view_check
        usable = len(landmarks(small, request.regions.values())) >= FEWEST_LANDMARKS
        steady = check is not None and check.compare(picture) == "steady"
        return m.OverviewReply(request.number, regions.jpeg(small), usable, steady)
