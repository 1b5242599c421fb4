"""The server's link to a camera's worker. Each camera has its own process, so none can delay another."""

import itertools
import logging
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from drivers.camera.messages import (
    CameraSighting,
    Heartbeat,
    OverviewReply,
    OverviewRequest,
    PictureReply,
    PictureRequest,
    Reference,
    SampleReply,
    SampleRequest,
    Watch,
    WorkerError,
)
from drivers.camera.source import Source, Timeouts
from table_assist.core.backoff import Backoff
from table_assist.pit.devices.camera_regions import Health, Region

log = logging.getLogger(__name__)

# A worker sends nothing while it recognises pieces or loads its libraries.
_SILENT_SECONDS = 60
_PICTURE_SECONDS, _SAMPLE_SECONDS = 8, 45


class CameraLink:
    """Starts a camera's worker, and restarts it when it stops.

    The callbacks run on the link's own thread. `on_health` is called at least once a second, and `on_other`
    with any further message. `folder` is the data folder, which the worker only reads.
    """

    def __init__(
        self,
        source: Source,
        on_health: Callable[[Health], None],
        on_sighting: Callable[[CameraSighting], None],
        timeouts: Timeouts | None = None,
        folder: Path | None = None,
        on_other: Callable[[object], None] = lambda message: None,
    ):
        self.source, self._timeouts = source, timeouts or Timeouts()
        self._on_health, self._on_sighting, self._on_other = on_health, on_sighting, on_other
        self._folder = folder
        self._watch: Watch | None = None
        self._worker: tuple[Any, Connection] | None = None
        self._reference: Reference | None = None
        self._send_lock, self._numbers = threading.Lock(), itertools.count()
        self._awaited: dict[int, queue.SimpleQueue[object]] = {}
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="camera", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int | None:
        worker = self._worker
        return worker[0].pid if worker else None

    def watch(self, watch: Watch | None) -> None:
        """Tell the worker which spots to read. None stops it reading."""
        with self._send_lock:
            if watch != self._watch:
                self._watch = watch
                self._send(watch)

    def send(self, message: object) -> bool:
        """Send a message once, and return whether there was a worker to take it."""
        with self._send_lock:
            return self._send(message)

    def refer_to(self, reference: Reference) -> None:
        """Tell the worker what its picture should look like."""
        with self._send_lock:
            self._reference = reference
            self._send(reference)

    def picture(self) -> bytes | None:
        """Return the whole of the newest frame as a JPEG, if the camera is working."""
        reply: PictureReply | None = self._ask(PictureRequest(next(self._numbers)), _PICTURE_SECONDS)
        return reply.jpeg if reply else None

    def overview(self, regions: dict[str, Region]) -> OverviewReply | None:
        reply: OverviewReply | None = self._ask(
            OverviewRequest(next(self._numbers), regions), _PICTURE_SECONDS
        )
        return reply

    def sample(self, watch: Watch, must_differ: bool) -> SampleReply | None:
        request = SampleRequest(next(self._numbers), watch, must_differ)
        reply: SampleReply | None = self._ask(request, _SAMPLE_SECONDS)
        return reply

    def close(self) -> None:
        self._closed.set()
        if worker := self._worker:
            worker[0].kill()
        self._thread.join()

    def _ask(self, request: PictureRequest | OverviewRequest | SampleRequest, seconds: float) -> Any:
        """Return the worker's reply, or None if there is none in time."""
        reply = self._awaited[request.number] = queue.SimpleQueue()
        try:
            return reply.get(timeout=seconds) if self.send(request) else None
        except queue.Empty:
            return None
        finally:
            del self._awaited[request.number]

    def _send(self, message: object) -> bool:
        if worker := self._worker:
            with suppress(OSError):
                worker[1].send(message)
                return True
        return False

    def _keep_running(self) -> None:
        context = multiprocessing.get_context("spawn")
        backoff = Backoff(*self._timeouts.retry)
        while not self._closed.is_set():
            ours, theirs = context.Pipe()
            arguments = self.source, self._timeouts, self._folder, theirs
            process = context.Process(target=_work, args=arguments, daemon=True)
            with suppress(EOFError, OSError), theirs:
                process.start()
                theirs.close()
                with self._send_lock:
                    self._worker = process, ours
                    if self._reference:
                        self._send(self._reference)
                    self._send(self._watch)
                while not self._closed.is_set() and ours.poll(_SILENT_SECONDS):
                    self._dispatch(ours.recv())
            if process.pid:
                process.kill()
                process.join()
            with self._send_lock:
                self._worker = None
                ours.close()
            for reply in self._awaited.copy().values():
                reply.put(None)
            if not self._closed.is_set():
                log.warning("The reader of %s stopped, and is being started again.", self.source.name)
                self._dispatch(Heartbeat("no_picture"))
            self._closed.wait(backoff.next())

    def _dispatch(self, message: object) -> None:
        try:
            match message:
                case Heartbeat(health):
                    self._on_health(health)
                case CameraSighting():
                    self._on_sighting(message)
                case PictureReply() | OverviewReply() | SampleReply():
                    if reply := self._awaited.get(message.number):
                        reply.put(message)
                case WorkerError(trace):
                    log.error("In the reader of %s: %s", self.source.name, trace)
                case _:
                    self._on_other(message)
        except Exception as error:
            log.error("With %s: %s", self.source.name, _trace(error))


def _trace(error: Exception) -> str:
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def _work(source: Source, timeouts: Timeouts, folder: Path | None, server: Connection) -> None:
    # OpenCV and FFmpeg print the address that they fail to open, password and all.
    quiet = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(quiet, stream)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    # A camera is on the casino's own network.
    os.environ.pop("http_proxy", None)
    try:
        from drivers.camera.worker import work

        work(source, timeouts, folder, server)
    except (EOFError, ConnectionError):
        pass
    except Exception as error:
        server.send(WorkerError(_trace(error)))
    finally:
        # The capturing thread may be inside a call that never returns.
        os._exit(0)
