"""What is wrong with a box's picture, for an installer. It needs no reading, since there may be none."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.camera.regions import patch_of
from drivers.vision.reading import Picture, Reading
from table_assist.pit.devices.camera_regions import Region
from table_assist.pit.devices.camera_state import PictureFault

LEAST_WIDTH = {"dice": 18, "tiles": 18, "cards": 50}
# The area that a piece shows, in squares of its width. A die shows its sides too, and cards overlap.
_AREA = {"dice": 1.15, "tiles": 2.5, "cards": 0.8}
# The most blur, in widths of a piece.
_MOST_BLUR = {"dice": 0.06, "tiles": 0.05, "cards": 0.025}
_LEAST_WHITE, _MOST_BLACK, _MOST_WASHED_OUT = 70, 125, 0.1
# Blobs narrower than this share of their box are specks or pips: the pieces ran into the cup's wall.
_SPECK = 0.05
_FINE, _COARSE = 1.0, 2.0


class Measures(NamedTuple):
    """`width` is a piece's, if any shows, and `blur` a standard deviation: both in pixels.

    `black` and `white` are the darkest and brightest levels. `washed_out` is the share that is blank white.
    """

    width: float | None
    blur: float
    black: float
    white: float
    washed_out: float


def picture_faults(measures: Measures, kind: str) -> tuple[PictureFault, ...]:
    """Return the faults. Darkness and glare hide edges, so with either the rest cannot be judged."""
    if measures.white < _LEAST_WHITE:
        return ("dark",)
    if measures.black > _MOST_BLACK or measures.washed_out > _MOST_WASHED_OUT:
        return ("glare",)
    width, least = measures.width, LEAST_WIDTH[kind]
    found: dict[PictureFault, bool] = {
        "small": width is not None and width < least,
        # Pieces that could not be measured are taken to be of an ordinary size.
        "blurred": measures.blur > _MOST_BLUR[kind] * max(width or 1.5 * least, least),
    }
    return tuple(fault for fault, has in found.items() if has)


def measure(picture: Picture, region: Region, kind: str, count: int, reading: Reading) -> Measures:
    """Measure a box that holds `count` pieces."""
    patch = patch_of(picture, region)
    inside = patch_of(np.full_like(picture[..., 0], 1), region)
    # The cut round the box is an edge that the camera did not see.
    inside = cv2.erode(inside, np.ones((13, 13), np.uint8), borderValue=0).astype(bool)
    if not inside.any():
        return Measures(0, 0, 0, 255, 0)
    smooth = cv2.blur(patch, (3, 3))
    grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY).astype(np.float32)
    blur, width = _blur(grey, inside), _read_width(reading, count)
    if width is None:
        # Blur spreads a blob.
        blob = _blob_width(smooth, inside, kind, count) - 2 * blur
        width = blob if blob > _SPECK * min(inside.shape) else None
    # Wider than any blank part of a piece, so that a white die or card is not taken for glare.
    side = max(5, round(0.8 * (width or LEAST_WIDTH[kind])))
    blank = cv2.morphologyEx(smooth.min(axis=2), cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    return Measures(
        width=width,
        blur=blur,
        black=float(np.percentile(smooth.min(axis=2)[inside], 0.2)),
        white=float(np.percentile(smooth.max(axis=2)[inside], 99.8)),
        washed_out=float((blank[inside] > 240).mean()),
    )


def _read_width(reading: Reading, count: int) -> float | None:
    """Return the width of the pieces that were read, unless they may be something else."""
    pieces = [piece for piece in reading.pieces if piece.sure or len(reading.pieces) == count]
    if 2 * len(pieces) < count:
        return None
    return float(np.median([min(cv2.minAreaRect(np.array(each.outline, np.float32))[1]) for each in pieces]))


def _blob_width(smooth: Picture, inside: Picture, kind: str, count: int) -> float:
    """Return a piece's width from the area of the solid blobs that differ from the floor of the box."""
    height, width = inside.shape
    rim = inside & ~cv2.erode(inside.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(bool)
    # Dice leave most of their cup's floor bare, but a hand may fill the middle of its box.
    middle = smooth[height // 5 : -height // 5, width // 5 : -width // 5].reshape(-1, 3)
    floor = np.median(middle if kind == "dice" else smooth[rim], axis=0)
    differs = np.abs(smooth - floor).max(axis=2) * inside
    marked = (differs > max(10, 0.2 * np.percentile(differs, 99.8))).astype(np.uint8)
    marked = cv2.morphologyEx(marked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    number, labels, stats, _ = cv2.connectedComponentsWithStats(marked)
    areas = []
    # A cup or a printed outline touches the edge of the box, or is hollow.
    for label in set(range(1, number)) - set(labels[rim].tolist()):
        if (area := stats[label, cv2.CC_STAT_AREA]) >= 9:
            hull = cv2.contourArea(cv2.convexHull(np.argwhere(labels == label).astype(np.int32)))
            areas += [max(area, 0.85 * hull)] if area > 0.4 * hull else []
    return float(np.sqrt(sum(sorted(areas)[-count:]) / (_AREA[kind] * count)))


def _blur(grey: Picture, inside: Picture) -> float:
    """Return the blur of the strongest edges: the softer one is, the less a further blur flattens it."""
    slopes = []
    for sigma in (_FINE, _COARSE):
        soft = cv2.GaussianBlur(grey, (0, 0), sigma)
        slope = cv2.magnitude(*(cv2.Sobel(soft, cv2.CV_32F, dx, 1 - dx, ksize=1) for dx in (0, 1)))
        slopes.append(float(np.percentile(slope[inside], 99.8)) + 1e-3)
    ratio = max((slopes[0] / slopes[1]) ** 2, 1.01)
    return float(np.sqrt(max((_COARSE**2 - ratio * _FINE**2) / (ratio - 1), 0)))
