"""Fresh views of a scene: moved, cropped close, recoloured and sent through a bad camera."""

import cv2
import numpy as np

from drivers.vision.pipped.geometry import PADDING, SQUARE, PieceShape, area, axes, homography, moved
from drivers.vision.reading import Array, Picture
from hardware_sim.render.camera import jpeg
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng, between
from hardware_sim.render.view import DrawnPiece
from tools.training.pipped.renders import Scene

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
_GREY = np.tile([0.114, 0.587, 0.299], (3, 1))
_MIRRORED = [1, 0, 3, 2]
# The share of views that a fixed camera films, and the fewest pixels that it gives to a piece's width.
_FILMED = {"dice": 0.5, "tiles": 0.4}
_NARROWEST = 14


def close_crop(rng: Rng, shape: PieceShape, piece: DrawnPiece) -> Array:
    """Return the corners of a crop that one piece, or a few in a row, fills."""
    low, high = -0.5 - rng.random(2) ** 3 * 0.3, 0.5 + rng.random(2) ** 3 * 0.3
    if shape.upright and rng.random() < 0.7:
        least, most = piece.corners.min(axis=0), piece.corners.max(axis=0)
        spare = (most - least) * rng.uniform(0, 0.6, (2, 2)) * rng.random()
        return least - spare[0] + (SQUARE + 0.5) * (most - least + spare.sum(axis=0))
    if shape.upright:
        low, high = low - 0.1, high + 0.1
    else:
        high[0] += rng.choice([0, 0, 1, 1, 3])
        high[1] += rng.choice([0, 0, 0, 1])
    return moved(low + (SQUARE + 0.5) * (high - low), homography(SQUARE, piece.corners))


def mirror(corners: Array) -> Array:
    return corners[_MIRRORED]


def augmented(
    rng: Rng, shape: PieceShape, scene: Scene, warp: Array, size: tuple[int, int], edge: Array
) -> tuple[Picture, Array]:
    """Return a warped, recoloured view of the scene, and a mask of the part that is inside `edge`."""
    seen = moved((SQUARE + 0.5) * size, np.linalg.inv(warp))
    start = np.clip(seen.min(axis=0) - 4, 0, scene.extent - 8).astype(int)
    end = np.clip(seen.max(axis=0) + 4, start + 8, scene.extent).astype(int)
    part = scene.picture[start[1] : end[1], start[0] : end[0]]
    zoom = np.sqrt(size[0] * size[1] / area(seen))
    scale, camera = np.full(2, 1 if zoom > 0.6 else 1.3 * zoom), None
    if rng.random() < _FILMED[shape.kind]:
        camera = FixedCamera.any(rng)
        width = between(rng, _NARROWEST + 2 * bool(camera.smear), 56)
        # Past these limits no person could read a face either.
        camera = camera._replace(blur=min(camera.blur, width / 26), smear=min(camera.smear, width / 20))
        narrowest = (
            np.linalg.norm(axes(scene.pieces[0].corners), axis=1).min() if scene.pieces else scene.size
        )
        scale = np.minimum(scale, np.array([camera.stretch, 1]) / min(camera.stretch, 1) * width / narrowest)
    pixels = np.maximum(np.rint((end - start) * scale), 4).astype(int)
    if (pixels != end - start).any():
        part = cv2.resize(part, pixels.tolist(), interpolation=cv2.INTER_AREA)
    part = _recoloured(rng, shape, part)
    part = camera.degraded(rng, part) if camera else _resampled(rng, part)
    (x, y), (left, top) = (end - start) / pixels, start + ((end - start) / pixels - 1) / 2
    sampling = warp @ np.array([[x, 0, left], [0, y, top], [0, 0, 1]])
    view = cv2.warpPerspective(part, sampling, size, borderMode=cv2.BORDER_REPLICATE)
    inside = np.zeros(size[::-1], np.uint8)
    cv2.fillConvexPoly(inside, np.rint(moved(edge, warp).clip(-9000, 9000)).astype(np.int32), 1)
    # A table's camera blacks out what is outside the box that it reads.
    return cv2.copyTo(view, inside, np.full_like(view, PADDING[0] * (rng.random() < 0.85))), inside


def _recoloured(rng: Rng, shape: PieceShape, view: Picture) -> Picture:
    chances = rng.random(2)
    if shape.upright and chances[0] < 0.25:
        view = np.ascontiguousarray(view[:, :, rng.permutation(3)])  # a die may be any colour
    if chances[1] < 0.4:
        colour = 0 if chances[1] < 0.05 else rng.uniform(0.5, 1.3)
        view = cv2.transform(view, _GREY * (1 - colour) + np.eye(3) * colour)
    gain = np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.04, 3))
    curve = np.minimum(_LEVELS ** float(np.exp(rng.normal(0, 0.2))) * gain, 1) * 255
    return cv2.LUT(view, curve.astype(np.uint8).reshape(256, 1, 3))


def _resampled(rng: Rng, view: Picture) -> Picture:
    """Soften, sharpen or compress it, as a phone does."""
    chances = rng.random(2)
    if chances[0] < 0.15:
        shrink = rng.uniform(0.5, 0.8)
        view = cv2.resize(cv2.resize(view, None, fx=shrink, fy=shrink), view.shape[1::-1])
    elif chances[0] < 0.3:
        view = cv2.addWeighted(view, 2, cv2.blur(view, (3, 3)), -1, 0)
    return jpeg(view, int(rng.integers(45, 95))) if chances[1] < 0.15 else view
