"""Flask and the event streams under uvicorn."""

import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterable, Mapping
from types import FrameType
from typing import Any, Protocol, Self
from urllib.parse import urlsplit

import msgspec
import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Blueprint, Flask
from msgspec.structs import replace
from werkzeug.sansio.http import parse_cookie

from table_assist.floor.access import Access
from table_assist.floor.service import Floor
from table_assist.floor.site import Serving
from table_assist.refusal import Refusal, quoted
from web.app import make_app
from web.casino import Casino
from web.checkpoints import Checkpoints
from web.equipment import Equipment
from web.errors import status_of
from web.fairness import FairnessWatcher
from web.streams import Receive, Send, Streams

_THREADS = 32
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Pouring(Protocol):
    closing: bool

    async def serve(self, path: str, cookies: Mapping[str, str], receive: Receive, send: Send) -> None: ...


class Listener:
    """A port that is bound at once, and the guards of any app that it is given to `host`."""

    def __init__(self, serving: Serving):
        check_serving(serving)
        self._socket = _bind(serving)
        self.port: int = self._socket.getsockname()[1]
        self.serving = replace(serving, port=self.port)

    def host(self, app: Flask, streams: Pouring) -> None:
        self.app, self._streams, serving = app, streams, self.serving
        self._flask = WSGIMiddleware(self._wsgi, workers=_THREADS)
        self._hosts = {name.lower() for name in (*_LOOPBACK, *serving.hosts, serving.listen)} - {
            "0.0.0.0",
            "::",
        }
        config = uvicorn.Config(
            self._asgi,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
            ssl_certfile=serving.certificate,
            ssl_keyfile=serving.key,
        )
        self._uvicorn = _Uvicorn(config, self._streams)
        self._thread = threading.Thread(target=self.run, name="web", daemon=True)

    @property
    def url(self) -> str:
        serving = self.serving
        host = next(iter(serving.hosts), serving.listen if serving.listen in self._hosts else "localhost")
        return (
            f"http{'s' if serving.certificate else ''}://{f'[{host}]' if ':' in host else host}:{self.port}"
        )

    def run(self) -> None:
        """On the main thread, until Ctrl-C or SIGTERM."""
        try:
            self._uvicorn.run([self._socket])
        finally:
            self._flask.executor.shutdown(wait=False)

    def start(self) -> Self:
        self._thread.start()
        while self._thread.is_alive() and not self._uvicorn.started:
            time.sleep(0.01)
        return self

    def stop(self) -> None:
        self._streams.closing = self._uvicorn.should_exit = True
        if self._thread.is_alive():
            self._thread.join()

    async def _asgi(self, scope: Any, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        try:
            self._check_host(headers.get(b"host", ""))
            if scope["path"].startswith("/stream/") and scope["method"] == "GET":
                await self._streams.serve(scope["path"], parse_cookie(headers.get(b"cookie")), receive, send)
            else:
                await self._flask(scope, receive, send)
        except Refusal as refusal:
            error = msgspec.json.encode({"error": {"code": refusal.code, "message": str(refusal)}})
            kind = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": status_of(refusal), "headers": kind})
            await send({"type": "http.response.body", "body": error})

    def _wsgi(self, environ: Any, start_response: Any) -> Any:
        # Without this, Werkzeug takes a body of no stated length for an empty one.
        return self.app(environ | {"wsgi.input_terminated": True}, start_response)

    def _check_host(self, host: str) -> None:
        """Stops a page from another site reaching this server by pointing its own name at our address."""
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            name = None
        if name not in self._hosts:
            raise Refusal(
                "bad_host", "This server is not {host}: add the name to 'hosts'.", host=quoted(host)
            )


class Server(Listener):
    """Bound as soon as it is made. Without `serving` it is on loopback, and tablets need no pairing."""

    def __init__(
        self,
        floor: Floor,
        access: Access,
        host: str = "127.0.0.1",
        port: int = 0,
        extra: Iterable[Blueprint] = (),
        serving: Serving | None = None,
        equipment: Equipment | None = None,
    ):
        serving = serving or Serving(listen=host, port=port, pairing=False)
        super().__init__(serving)
        self.casino = Casino(floor, access, self.serving, equipment or Equipment(floor))
        self.host(make_app(self.casino, extra), Streams(self.casino))

    def run(self) -> None:
        checkpoints = Checkpoints(self.casino.floor, self.casino.serving)
        fairness = FairnessWatcher(self.casino, self.app)
        try:
            super().run()
        finally:
            self.casino.equipment.close()
            checkpoints.close()
            fairness.close()
            self.casino.workers.close()


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, streams: Pouring):
        super().__init__(config)
        self._streams = streams

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own raises the signal again afterwards, before the ledger has been closed."""
        self._streams.closing = self.should_exit = True


def check_serving(serving: Serving) -> None:
    if (serving.certificate is None) != (serving.key is None):
        raise Refusal("bad_value", "Give both 'certificate' and 'key', or neither.")
    if serving.certificate:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(serving.certificate, serving.key, "")
        except OSError as error:
            raise Refusal(
                "bad_value",
                "The certificate {file} and its key cannot be used: {cause}.",
                file=quoted(serving.certificate, 200),
                cause="they are not a matching PEM pair" if isinstance(error, ssl.SSLError) else str(error),
            ) from None
    elif not _is_loopback(serving.listen):
        raise Refusal(
            "bad_value", "Sign-ins would cross the network unencrypted: give 'certificate' and 'key'."
        )


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def _bind(serving: Serving) -> socket.socket:
    family = socket.AF_INET6 if ":" in serving.listen else socket.AF_INET
    try:
        bound = socket.create_server((serving.listen, serving.port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise Refusal(
            "no_port",
            "Port {port} on {address} cannot be used: {cause}.",
            port=serving.port,
            address=serving.listen,
            cause=str(getattr(error, "strerror", None) or error).partition(" (")[0].lower(),
        ) from None
    # Connections inherit this. Without it a small event can wait 40 ms for the one before to be acknowledged.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound
