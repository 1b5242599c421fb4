"""The geometry that the networks are trained to and run with. Changing a number here means retraining."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.reading import Array
from table_assist.pieces.tiles import TILE_SET

CELL = 8  # the detector answers once for each square of this many pixels
PADDING = (128, 128, 128)  # what the networks see past the picture's edge
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


class PieceShape(NamedTuple):
    kind: str
    faces: tuple[str, ...]
    turns: int  # how many ways round the outline looks the same
    widths: tuple[float, float]  # the widths that the detector knows; a pyramid scales pieces to them
    window: tuple[int, int]  # the classifier's view, width by height
    face: tuple[int, int]  # the size of the face within it

    @property
    def upright(self) -> bool:
        """Whether its view is turned as little as can be: which face of a die is on top depends on it."""
        return self.turns == 4

    @property
    def frame(self) -> Array:
        """Where the face's corners belong in the classifier's view."""
        return np.asarray(SQUARE * self.face + (np.array(self.window) - 1) / 2)

    def width_of(self, corners: Array) -> float:
        return float(np.sqrt(area(corners) * self.face[0] / self.face[1]))


DICE = PieceShape("dice", tuple("123456"), turns=4, widths=(16, 38), window=(64, 64), face=(34, 34))
TILES = PieceShape(
    "tiles", tuple(sorted(TILE_SET.copies)), turns=2, widths=(12, 29), window=(40, 80), face=(24, 60)
)


def box(centre: Array, width: float, length: float, angle: float) -> Array:
    """Corners, clockwise on the screen, a short side first."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(SQUARE * (width, length) @ np.array([[cos, sin], [-sin, cos]]) + centre)


def parallelogram(centre: Array, width: float, angle: float, slant: complex) -> Array:
    """A square of side `width`, turned by `angle`, then stretched with no change of area.

    `slant` is 0 for no stretch. Its size, under 1, gives the amount, and half its angle gives the direction.
    """
    square = SQUARE @ (1, 1j) * np.exp(1j * angle) * width / np.sqrt(1 - abs(slant) ** 2)
    corners = square + slant * square.conj()
    return np.asarray(np.column_stack([corners.real, corners.imag]) + centre)


def unturned(corners: Array) -> Array:
    """Return the same outline, starting from the corner that leaves it nearest to upright."""
    rolls = [np.roll(corners, -start, axis=0) for start in range(4)]
    return max(rolls, key=lambda each: float((each * SQUARE).sum()))


def axes(corners: Array) -> tuple[Array, Array]:
    """The vectors across and along a face."""
    a, b, c, d = corners
    return (b - a + c - d) / 2, (d - a + c - b) / 2


def area(corners: Array) -> float:
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners.tolist()
    return float(abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2)


def shared_area(one: Array, other: Array) -> float:
    return max(0.0, cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def moved(points: Array, warp: Array) -> Array:
    mapped = points @ warp[:, :2].T + warp[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def detector_input(pictures: Array) -> Array:
    return pictures.astype(np.float32) / 64 - 2


def classifier_input(views: Array) -> Array:
    """Return each view at the same brightness and contrast."""
    levels = views.astype(np.float32).reshape(len(views), -1)
    levels -= levels.mean(axis=1, keepdims=True)
    levels /= np.sqrt((levels * levels).mean(axis=1, keepdims=True)) + 6
    return levels.reshape(views.shape)
