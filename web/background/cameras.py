"""The tables' cameras: telling each which spots to read, and passing its readings to the floor."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from drivers.camera import CameraLink, Source, Timeouts
from drivers.camera.messages import CameraSighting, Reference, ViewReport, Watch
from table_assist.core import Refusal, because
from table_assist.ledger.frames import frame_digest, save_frame
from table_assist.ledger.named_files import FRAMES
from table_assist.pit.devices.camera import ACTOR, See, SetCameraHealth, check_between_rounds, look_at, seen
from table_assist.pit.devices.camera_alerts import SetCameraView
from table_assist.pit.devices.camera_regions import Health
from table_assist.pit.state import Pit
from table_assist.rounds.inputs.camera_messages import CameraRequest
from table_assist.service.floor import Floor
from web.background.teaching_link import TeachingLink

T = TypeVar("T")

NO_PICTURE = because("The camera gives no picture just now.")


def watch_for(pit: Pit, table: str, look: CameraRequest) -> Watch:
    camera = pit.table(table).camera
    return Watch(look, camera.regions, camera.version, pit.teaching_at(table, look.kind).in_use)


class Cameras:
    """Every camera of this server. `links` is keyed by table id."""

    def __init__(self, floor: Floor):
        self._floor = floor
        self.links: dict[str, CameraLink] = {}
        self._changed: dict[str, threading.Event] = {}
        self._closed = False
        floor.listen(self._tables_changed)

    def add(self, table: str, source: Source, timeouts: Timeouts | None = None) -> None:
        self._floor.do(SetCameraHealth("opening"), table=table)
        teaching = TeachingLink(self._floor, table)
        link = CameraLink(
            source,
            partial(self._record_health, table),
            partial(self._record_sighting, table),
            timeouts,
            self._floor.folder,
            partial(self._record_other, table, teaching),
        )
        self.links[table], self._changed[table] = link, threading.Event()
        threading.Thread(
            target=self._send_watches, args=(table, teaching), name="camera-looks", daemon=True
        ).start()

    def picture(self, table: str) -> bytes:
        """Return the whole picture as a JPEG."""
        return self.between_rounds(table, CameraLink.picture)

    def between_rounds(self, table: str, ask: Callable[[CameraLink], T | None]) -> T:
        """Return what the camera answers, but only if no round was in play while it looked."""
        before = self._floor.pit
        check_between_rounds(before, table)
        if table not in self.links:
            raise Refusal("no_device", "This table has no camera.")
        answer = ask(self.links[table]) if before.table(table).camera.health == "up" else None
        check_between_rounds(self._floor.pit, table)
        if answer is None or self._floor.pit.table(table).rounds != before.table(table).rounds:
            raise Refusal("not_now", NO_PICTURE)
        return answer

    def close(self) -> None:
        self._closed = True
        for table, link in self.links.items():
            self._changed[table].set()
            link.close()

    def _tables_changed(self, tables: set[str | None]) -> None:
        for table in tables:
            if changed := self._changed.get(table or ""):
                changed.set()

    def _send_watches(self, table: str, teaching: TeachingLink) -> None:
        """Keep the camera's watch current. It has its own thread: the writer never waits for a camera."""
        link, reference = self.links[table], None
        while not self._closed:
            self._changed[table].clear()
            pit = self._floor.pit
            look, camera = look_at(pit, table), pit.table(table).camera
            if camera.reference and camera.reference != reference:
                reference = camera.reference
                link.refer_to(Reference(reference, self._stored(reference), camera.regions))
            watch = watch_for(pit, table, look) if look else None
            if request := teaching.frame_request(pit.round_at(table), watch):
                link.send(request)
            link.watch(watch)
            self._changed[table].wait()

    def _stored(self, frame: str) -> bytes | None:
        with suppress(OSError):
            if frame_digest(jpeg := FRAMES.read(self._floor.folder, frame)) == frame:
                return jpeg
        return None

    def _record_health(self, table: str, health: Health) -> None:
        # A restarted worker says "opening", but the camera is not working until it gives a picture.
        if health not in ("opening", self._floor.pit.table(table).camera.health):
            with suppress(Refusal):
                self._floor.do(SetCameraHealth(health), table=table)

    def _record_sighting(self, table: str, sighting: CameraSighting) -> None:
        watch = sighting.watch
        command = See(watch.look, watch.version, sighting.sights, frame_digest(sighting.jpeg), watch.taught)
        # A frame that no entry would name is not kept.
        if seen(command, self._floor.pit, table):
            save_frame(self._floor.folder, sighting.jpeg)
            self._floor.submit_command(command, ACTOR, table)

    def _record_other(self, table: str, teaching: TeachingLink, message: object) -> None:
        if not isinstance(message, ViewReport):
            teaching.receive(message)
        elif (command := SetCameraView(message.view, message.reference)).is_news(self._floor.pit, table):
            self._floor.submit_command(command, table=table)
