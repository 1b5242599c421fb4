"""Pictures from fixed cameras, for benchmarks. One camera's pictures share its faults."""

from collections.abc import Iterator
from itertools import chain, count

import cv2
import numpy as np

from drivers.vision.reading import Array
from hardware_sim.render import fixed_camera
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng, between
from hardware_sim.render.pictures.scenes import Rendering
from hardware_sim.render.pictures.shaker import Shaker
from hardware_sim.render.pictures.table import SetHand, tiles_table
from hardware_sim.render.pieces.dice import DieStyle
from hardware_sim.render.view import DrawnPiece
from table_assist.pieces.tiles import TILE_SET

DICE_SORTS = (*fixed_camera.SORTS, "translucent")
FAULTY = "faulty"  # a double image or torn lines, far worse than any that the networks were trained on
_DRAWN_DIE, _DRAWN_TILE = 44, 28  # pixels across, before the camera's own resolution
_FAINTEST_PIP = 8  # levels between a pip and the mean of its face
_SPOT = (10, 10, 220, 160)


def throws(sort: str, seed: int, dice: int = 3) -> Iterator[Rendering]:
    """Yield one camera's throws. Dice are 15 to 25 pixels across if it is dim, and otherwise 20 to 40.

    A camera is passed over if its first throw has a pip that cannot be seen, as when it is far too bright.
    """
    rng = np.random.default_rng([21, (*DICE_SORTS, FAULTY).index(sort), seed])
    while True:
        scenes = _throws(rng, sort, dice)
        if _shows_every_pip(first := next(scenes)):
            return chain([first], scenes)


def _throws(rng: Rng, sort: str, dice: int) -> Iterator[Rendering]:
    style = (
        DieStyle.casino(rng) if sort == "translucent" else (DieStyle(), DieStyle.any(rng))[rng.integers(2)]
    )
    shaker = Shaker.any(rng, 280, _DRAWN_DIE, style, dice)
    camera = _camera(rng, sort)
    width = between(rng, 15, 25) if sort == "dim" else between(rng, 20, 40)
    while True:
        if len((scene := shaker.thrown(rng, dice)).dice) == dice:
            yield filmed(rng, scene, camera, width / _DRAWN_DIE)


def _camera(rng: Rng, sort: str) -> FixedCamera:
    if sort == FAULTY:
        echo, shift = (rng.uniform(0.35, 0.5), 0) if rng.random() < 0.5 else (0, rng.uniform(4, 8))
        return FixedCamera(smear=0.5, colour_smear=3, echo=echo, field_shift=shift, noise=6, quality=80)
    return FixedCamera(noise=4, quality=80) if sort == "translucent" else FixedCamera.any(rng, sort)


def _shows_every_pip(scene: Rendering) -> bool:
    def colours(points: Array) -> Array:
        x, y = np.clip(np.rint(points), 0, np.array(scene.picture.shape[1::-1]) - 1).astype(int).T
        return scene.picture[y, x].astype(float)

    grid = np.mgrid[0.15:0.85:8j, 0.15:0.85:8j].reshape(2, -1).T
    contrasts = (np.abs(colours(die.pips) - colours(die.on_face(grid)).mean(axis=0)) for die in scene.dice)
    return all(each.max(axis=1).min() >= _FAINTEST_PIP for each in contrasts)


def tile_hands(sort: str, seed: int) -> Iterator[Rendering]:
    """Yield one camera's hands of four tiles, which are 20 to 28 pixels across."""
    rng = np.random.default_rng([22, (*fixed_camera.SORTS, FAULTY).index(sort), seed])
    camera, zoom = _camera(rng, sort), between(rng, 20, 28) / _DRAWN_TILE
    for number in count(seed * 1000):
        hand = rng.permutation(TILE_SET.pieces)[:4].tolist()
        laid = [SetHand(_SPOT, hand[:2], hand[2:])]
        scene = tiles_table(number, spots=laid, cup=(500, 500, 40, 40), size=(240, 180), harshness=0.15)
        yield filmed(rng, scene, camera, zoom)


def filmed(rng: Rng, scene: Rendering, camera: FixedCamera, zoom: float) -> Rendering:
    """Return the scene as a fixed camera sends it, with `zoom` pixels or more to each of the scene's."""
    scale = np.array([camera.stretch, 1]) / min(camera.stretch, 1) * zoom
    picture = cv2.resize(scene.picture, None, fx=scale[0], fy=scale[1], interpolation=cv2.INTER_AREA)

    def moved(pieces: list[DrawnPiece]) -> list[DrawnPiece]:
        return [
            DrawnPiece(face, (corners + 0.5) * scale - 0.5, (pips + 0.5) * scale - 0.5)
            for face, corners, pips in pieces
        ]

    return Rendering(camera.degraded(rng, picture), moved(scene.dice), moved(scene.tiles))
