"""The tables' devices: ports and cameras that this server reads, and agents that it waits to hear from."""

import secrets
import threading
import time

from drivers.transport import Device, Feed, Transport
from table_assist.floor.requests import Request
from table_assist.floor.service import Floor
from table_assist.pit.devices import SetSilent
from table_assist.pit.staff import SYSTEM
from web.cameras import Cameras

# An agent calls every 2 seconds.
_SILENT_AFTER = 10.0


class Equipment:
    """`devices` and `agents` go by table id."""

    def __init__(
        self, floor: Floor, devices: dict[str, Device] | None = None, agents: frozenset[str] = frozenset()
    ):
        self._floor = floor
        self._transport = Transport()
        self.feeds: dict[str, Feed] = {}
        self.cameras = Cameras(floor)
        self._heard = dict.fromkeys(agents, time.monotonic())
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="agents", daemon=True).start()
        for table, device in (devices or {}).items():
            self.add(table, device)

    def add(self, table: str, device: Device) -> None:
        # A report that cannot be committed leaves a hole in the numbers, which the floor takes as a gap.
        self.feeds[table] = self._transport.add(
            device, lambda reports: self._floor.report(table, device.name, reports)
        )

    def heard_from(self, table: str) -> None:
        self._heard[table] = time.monotonic()
        self._set_silent(table, False)

    def close(self) -> None:
        self._closed.set()
        self._transport.close()
        self.cameras.close()

    def _watch(self) -> None:
        while not self._closed.wait(1):
            for table, heard in self._heard.copy().items():
                if time.monotonic() - heard > _SILENT_AFTER:
                    self._set_silent(table, True)

    def _set_silent(self, table: str, silent: bool) -> None:
        if self._floor.pit.table(table).device.silent != silent:
            self._floor.submit(Request(secrets.token_urlsafe(12), SetSilent(silent), SYSTEM, table))
