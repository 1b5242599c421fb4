"""A network camera made of a real RTSP server, and a cable to it that can stall."""

import json
import select
import signal
import socket
import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np

SIDE = 208
_PYTHON = "/usr/bin/python3"
_PROBE = """
import gi
gi.require_versions({"Gst": "1.0", "GstRtspServer": "1.0"})
from gi.repository import Gst
Gst.init(None)
assert all(map(Gst.ElementFactory.find, ["appsrc", "x264enc", "rtph264pay"]))
"""


@cache
def is_installed():
    probe = [_PYTHON, "-I", "-c", _PROBE]
    return Path(_PYTHON).exists() and subprocess.run(probe, capture_output=True).returncode == 0


class RtspCamera:
    """It is reached through a relay that keeps its port, so no other test can take that while it is off.

    While `cable` is clear, the relay passes nothing on, and loses nothing. `connections` counts its viewers.
    """

    def __init__(self, folder):
        self._scene, self._server, self._server_port = folder / "scene.i420", None, None
        self._socket = socket.socket()
        self._socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}/table"
        self.connections, self.cable = 0, threading.Event()
        self.cable.set()

    def show(self, picture, noise=2):
        """Film a picture that is `SIDE` pixels square, with a sensor's noise."""
        frame = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
        frames = frame + np.random.default_rng(0).normal(0, noise, (8, *frame.shape))
        draft = self._scene.with_suffix(".new")
        draft.write_bytes(frames.round().clip(0, 255).astype(np.uint8).tobytes())
        draft.replace(self._scene)

    def start(self, password=None, rate=15, key_every=15, coding="quant"):
        """`coding` is x264's: "quant" for a fixed quantiser, or "qual" for a fixed quality."""
        settings = {"width": SIDE, "height": SIDE, "rate": rate, "key_every": key_every}
        settings |= {"scene": str(self._scene), "password": password, "coding": coding}
        command = [_PYTHON, "-I", Path(__file__).with_name("server.py"), json.dumps(settings)]
        is_first = self._server is None
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._server_port = int(self._server.stdout.readline())
        if is_first:  # until now, a connection is refused
            self._socket.listen()
            threading.Thread(target=self._accept, daemon=True).start()

    def send_key_frame(self):
        self._server.stdin.write(b"\n")

    def hang(self):
        """Stop the server's process, and leave its sockets open."""
        self._server.send_signal(signal.SIGSTOP)

    def resume(self):
        self._server.send_signal(signal.SIGCONT)

    def kill(self):
        self._server_port = None
        if self._server:
            with self._server:
                self._server.kill()

    def close(self):
        self.kill()
        self.cable.set()
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                viewer = self._socket.accept()[0]
                self.connections += 1
                threading.Thread(target=self._relay, args=(viewer, self._server_port), daemon=True).start()

    def _relay(self, viewer, port):
        with viewer, socket.socket() as server, suppress(OSError):
            if port is None:
                return
            server.connect(("127.0.0.1", port))
            while True:
                for side in select.select([viewer, server], [], [])[0]:
                    self.cable.wait()
                    if not (data := side.recv(65536)):
                        return
                    (server if side is viewer else viewer).sendall(data)
