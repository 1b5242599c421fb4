"""A real server on loopback, and people who reach it over HTTP."""

import json
import secrets
import socket
import ssl
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import httpx
from argon2 import PasswordHasher
from argon2.profiles import CHEAPEST

from table_assist.auth import credentials
from table_assist.auth.credentials import Access
from table_assist.service.site_file import Serving
from tests.support.casino import PIN
from web.server.site_server import SiteServer
from web.server.workers import Workers

# Making a client's TLS context takes longer than most tests.
_TLS = httpx.create_ssl_context()
# So does starting a worker process. These serve every test's server, and end with the run.
_SHARED_WORKERS = SimpleNamespace(run=Workers().run, close=lambda: None)


@contextmanager
def serving(floor, **options):
    """Serve a floor. Everyone on its staff has the PIN `tests.support.casino.PIN`."""
    with closing(Access(floor.folder, floor.clock, floor.steady)) as access:
        # A hash states its own cost, so these are quick to check too. Any PIN set later has the real cost.
        with patch.object(credentials, "HASHER", PasswordHasher.from_parameters(CHEAPEST)):
            for id in floor.pit.staff:
                access.set_pin(id, PIN)
        server = SiteServer(floor, access, **options)
        server.casino.workers = _SHARED_WORKERS
        server.start()
        try:
            yield server
        finally:
            server.stop()


def with_certificate(folder):
    return Serving(port=0, certificate=str(folder / "server.crt"), key=str(folder / "server.key"))


def trusting(folder):
    return ssl.create_default_context(cafile=folder / "authority.crt")


def send_raw(server, sent):
    """Return a connection to the server, on which just those bytes have been sent."""
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    link.sendall(sent)
    return link


def wait_for(condition, seconds=60, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause)
    return found


class Client(httpx.Client):
    """An HTTP client, signed in as `who` if that is given."""

    def __init__(self, url, who=None, pin=PIN, verify=_TLS):
        super().__init__(base_url=url, timeout=60, verify=verify, trust_env=False)
        if who:
            self.sign_in(id=who, pin=pin).raise_for_status()

    def __enter__(self):
        """Signing in has opened it already."""
        return self

    def sign_in(self, **proof):
        response = self.post("/api/session", json=proof)
        if response.is_success:
            self.headers["X-CSRF-Token"] = response.json()["csrf"]
        return response

    def command(self, table, type, /, approval=None, request_id=None, **fields):
        sent = {"id": request_id or secrets.token_hex(8), "command": {"type": type, **fields}}
        path = f"/api/tables/{table}/commands" if table else "/api/commands"
        return self.post(path, json=sent | {"approval": approval})

    def view(self, table="T1"):
        return self.get(f"/api/tables/{table}").raise_for_status().json()

    def tap(self, type, table="T1", **fields):
        round = self.view(table)["round"]
        return self.command(table, type, **{"round": round["number"], "step": round["step"]["key"]} | fields)

    @contextmanager
    def events(self, path):
        """Yield an iterator of the stream's events, without its pings."""
        with self.stream("GET", path) as response:
            lines = response.raise_for_status().iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: ") and line != "data: {}")
