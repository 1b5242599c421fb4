"""Matching a picture's labels, which give faces but no positions, to what was found in it."""

from collections.abc import Sequence

import cv2
import numpy as np

from drivers.vision.pipped.candidates import Candidate
from drivers.vision.pipped.geometry import shared_area
from drivers.vision.reading import Array, Picture

_MAP_WIDTH = 320


def matched(
    candidates: list[Candidate], chances: Array, prior: Array, faces: Sequence[int]
) -> dict[int, int]:
    """Return the face of each candidate that is taken for a piece, or nothing if there are too few of them.

    `chances` has a row of the classifier's probabilities for each candidate. `prior` is the logarithm of what
    else speaks for it. The likeliest pair of a candidate and a label is taken first.
    """
    # A piece that is misread is still the best place for the label that is left over.
    worth = np.log(chances[:, faces] + 0.03 * (1 - chances[:, -1:]) + 1e-3) + prior[:, None]
    pairs: dict[int, int] = {}
    for _ in faces:
        if not np.isfinite(worth).any():
            return {}
        row, column = map(int, np.unravel_index(worth.argmax(), worth.shape))
        pairs[row] = faces[column]
        worth[:, column] = worth[[meet(candidates[row], other) for other in candidates]] = -np.inf
    return pairs


def meet(one: Candidate, other: Candidate) -> bool:
    return shared_area(one.corners, other.corners) > 0.35 * min(one.area, other.area)


def change_maps(pictures: Sequence[Picture]) -> list[Array]:
    """Return how far each picture differs from the median. Under a fixed camera, pieces lie there."""
    height, width = pictures[0].shape[:2]
    if any(each.shape != pictures[0].shape for each in pictures):
        return [np.ones((1, 1), np.float32) for _ in pictures]
    size = _MAP_WIDTH, int(np.clip(_MAP_WIDTH * height / width, 1, 4 * _MAP_WIDTH))
    small = np.stack([cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in pictures])
    small = small / (np.median(small, axis=(1, 2, 3), keepdims=True) + 10).astype(np.float32)
    return list(np.abs(small - np.median(small, axis=0)).mean(axis=3))


def change_at(change: Array, picture: Picture, corners: Array) -> float:
    points = corners * np.divide(change.shape[::-1], picture.shape[1::-1])
    left, top = np.clip(points.min(axis=0), 0, np.array(change.shape[::-1]) - 1).astype(int)
    right, bottom = np.maximum(points.max(axis=0), (left, top)).astype(int) + 1
    return float(change[top:bottom, left:right].mean()) + 1e-3
