"""The simulated camera's own process: it draws the table and sends it as Motion JPEG over HTTP."""

import itertools
import select
import socket
from multiprocessing.connection import Connection

import cv2
import numpy as np

from drivers.camera.regions import jpeg
from drivers.vision.reading import Picture
from hardware_sim.camera.scene import Scene
from hardware_sim.render import camera
from hardware_sim.render.layout import BOXES, SIZE
from hardware_sim.render.pictures.table import SetHand, Stack, tiles_table

_HEAD = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"
# Seconds between frames: short at first, and long once the scene has been still for `_QUICK_FRAMES`.
_QUICK, _SLOW, _QUICK_FRAMES = 0.2, 0.5, 25
# A scene is drawn once, and sent as this many frames in turn, which differ only by noise.
_NOISY_FRAMES = 4


def draw_scene(scene: Scene) -> Picture:
    if scene.covered:
        return np.full((SIZE[1], SIZE[0], 3), 12, np.uint8)
    palm = None
    if scene.reach:
        left, top, width, height = BOXES[scene.reach]
        palm = left + width / 2, top + height / 2
    spots = [
        SetHand(BOXES[spot], *hand) if hand else Stack(BOXES[spot]) for spot, hand in scene.hands.items()
    ]
    return tiles_table(scene.seed, scene.dice, spots, hand=palm).picture


def noisy_frame(picture: Picture, number: int) -> Picture:
    return camera.noise(np.random.default_rng(number), picture, 0.1)


def stream(listener: socket.socket, table: Connection) -> None:
    """Send frames to one viewer at a time until the `table` pipe closes. None on it freezes the picture."""
    cv2.setNumThreads(1)
    viewer: socket.socket | None = None
    picture, frames, frozen, age = draw_scene(Scene()), list[bytes](), False, 0
    for number in itertools.count():
        if table.poll(_QUICK if age < _QUICK_FRAMES else _SLOW):
            scene = table.recv()
            frozen = scene is None
            if not frozen:
                picture, frames, age = draw_scene(scene), [], 0
        if select.select([listener], [], [], 0)[0]:
            if viewer:
                viewer.close()
            viewer, age = _start_response(listener.accept()[0]), 0
        if len(frames) < _NOISY_FRAMES:
            frames.append(jpeg(noisy_frame(picture, number)))
        elif not frozen:
            frames.append(frames.pop(0))
        if viewer:
            try:
                viewer.sendall(_PART % (len(frames[-1]), frames[-1]))
            except OSError:
                viewer.close()
                viewer = None
        age += 1


def _start_response(viewer: socket.socket) -> socket.socket | None:
    viewer.settimeout(10)
    try:
        viewer.recv(4096)
        viewer.sendall(_HEAD)
    except OSError:
        viewer.close()
        return None
    return viewer
