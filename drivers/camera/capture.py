"""Reading a camera continuously, so that the frame that is held is always the newest."""

import os
import threading
import time
import zlib
from collections import deque
from pathlib import Path
from typing import NamedTuple

import cv2

from drivers.camera.source import Source, Timeouts
from drivers.camera.stream_clock import StreamClock
from drivers.vision.reading import Picture
from table_assist.core.backoff import Backoff
from table_assist.pit.devices.camera_regions import Health

# A USB camera gives the nearest size that it has, and 640 by 480 unless it is asked.
_USB_SIZE = (1920, 1080)
# Every frame is taken off the queue, but at most this many a second are decoded.
_MOST_A_SECOND = 6
# UDP drops packets, which smears pips.
_FFMPEG_OPTIONS = "rtsp_transport;tcp|analyzeduration;200000"
# H.264 repeats a still scene exactly between key frames, and a reading needs several frames of it. So for
# this many seconds after a change, a repeat counts as a frame.
_REPEATS_SECONDS = 2
# It also turns one frozen picture into a cycle of slightly different ones, so this many are remembered.
_LONGEST_CYCLE = 600


class Frame(NamedTuple):
    """A picture, and when it was taken by `time.monotonic`."""

    picture: Picture
    at: float


class Capture:
    """Reads one source on its own thread, and reopens it when it fails.

    A frame that repeats an earlier one is dropped: a live sensor always has some noise.
    """

    def __init__(self, source: Source, timeouts: Timeouts):
        self._source, self._timeouts = source, timeouts
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", _FFMPEG_OPTIONS)
        # An RTSP stream gives nothing until its next key frame. `health` does not wait for a read to end.
        self._read_timeout = max(timeouts.opening, timeouts.dead) if source.is_rtsp else timeouts.dead
        self._checksums = deque[int](maxlen=_LONGEST_CYCLE if source.is_rtsp else 1)
        self.newest: Frame | None = None
        self._state: Health = "opening"
        self._last_active = self._last_grab = self._last_change = time.monotonic()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    @property
    def health(self) -> Health:
        # A read can block for longer than its timeout.
        limit = self._timeouts.opening if self._state == "opening" else self._timeouts.dead
        late = self._state != "frozen" and time.monotonic() - self._last_grab > limit
        return "no_picture" if late else self._state

    @property
    def is_stuck(self) -> bool:
        """Whether the thread hangs in a driver call. Only ending the process then frees the camera."""
        return time.monotonic() - self._last_active > self._timeouts.stuck

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        backoff = Backoff(*self._timeouts.retry)
        while not self._closed.is_set():
            began = self._last_active = time.monotonic()
            video = self._opened()
            try:
                self._state = self._read(video)
            except cv2.error:
                self._state = "no_picture"
            finally:
                video.release()
            if self.newest and self.newest.at > began + backoff.longest:
                backoff.reset()
            self._closed.wait(backoff.next())

    def _opened(self) -> cv2.VideoCapture:
        address, timeouts = self._source.address, self._timeouts
        if self._source.kind != "usb":
            # Timeouts work only as parameters of this call. Each extra decoding thread delays by a frame.
            options = [
                *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * timeouts.opening)),
                *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * self._read_timeout)),
                *(cv2.CAP_PROP_N_THREADS, 1),
            ]
            return cv2.VideoCapture(str(address), cv2.CAP_FFMPEG, options)
        if isinstance(address, int):
            video = cv2.VideoCapture(address)
        else:
            video = cv2.VideoCapture(str(Path(address).resolve()), cv2.CAP_V4L2)
        video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, _USB_SIZE[0])
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, _USB_SIZE[1])
        return video

    def _read(self, video: cv2.VideoCapture) -> Health:
        """Read until the source must be reopened, and return its health. `isOpened` would not say."""
        rate, clock = video.get(cv2.CAP_PROP_FPS), StreamClock()
        # A file plays at its own speed.
        pause = (1 / rate if 1 <= rate <= 240 else 0.04) if self._source.kind == "file" else 0
        first, retrieved, worked = None, 0.0, time.thread_time()
        while not self._closed.wait(pause) and self._grab(video):
            at = now = time.monotonic()
            if self._source.is_rtsp:
                before, worked = worked, time.thread_time()
                at = clock.taken_at(video.get(cv2.CAP_PROP_POS_MSEC) / 1000, now, worked - before)
            if now - at > self._timeouts.late:
                # More old frames wait behind it, and any that the camera dropped would smear the ones after.
                # A new connection has neither. The camera is down only if that takes too long.
                return self._state
            self._last_grab, first = now, first or now
            if now - retrieved < 1 / _MOST_A_SECOND:
                continue
            got, picture = video.retrieve()
            if not got:
                break
            retrieved = now
            self._offer(Frame(picture, at))
            if at - max(first, self._last_change) > self._timeouts.frozen:
                return "frozen"
        return "no_picture"

    def _grab(self, video: cv2.VideoCapture) -> bool:
        asked = self._last_active = time.monotonic()
        got = video.grab()
        # When a read times out, FFmpeg hands over the frame that it held from before the stall.
        return got and (self._source.kind != "network" or time.monotonic() - asked < self._read_timeout)

    def _offer(self, frame: Frame) -> None:
        checksum = zlib.crc32(frame.picture.data)
        if checksum not in self._checksums:
            self._checksums.append(checksum)
            self.newest, self._state, self._last_change = frame, "up", frame.at
        elif self._source.is_rtsp and frame.at - self._last_change < _REPEATS_SECONDS:
            self.newest = frame
