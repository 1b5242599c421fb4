"""Turns photographs, whose labels give only faces, into scenes with the place of every index."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.cards.corners import Card, outlines_of
from drivers.vision.cards.crops import length_of, square
from drivers.vision.cards.indices import Networks, scan_indices
from drivers.vision.cards.matching import matched
from drivers.vision.cards.recogniser import findings
from drivers.vision.pipped.geometry import moved
from drivers.vision.reading import Array, Picture
from drivers.vision.teaching.examples import Example
from hardware_sim.render import camera
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng, between, turned
from tools.training.cards.scenes import LabelledIndex, LabelledScene, filmed

_SIDE = 384
_ENDS = np.array([[0, 0, 0], [-0.35, 0, 0.35], [1, 1, 1]])  # along an index, in its own frame


class Located(NamedTuple):
    picture: Picture
    indices: list[LabelledIndex]
    outlines: list[Array]
    length: float  # of a usual index


def located(example: Example, networks: Networks) -> Located | None:
    """Return where the labelled cards are, or None if the networks cannot find them all."""
    seen = scan_indices(example.picture, networks)
    cards = findings(seen).cards
    pairs = matched(cards, example.faces)
    if len(pairs) < len(example.faces) or any(card.indices[0].chance_of(face) < 0.01 for card, face in pairs):
        return None
    outlines = outlines_of([card for card, _ in pairs])
    known = [
        LabelledIndex(face, index.pose, index.to_centre, 1)
        for card, face in pairs
        for index in card.indices
        if index.real > 0.5
    ]
    # An index that the networks missed, or one of a card with no label, must not be learnt as background.
    unknown = [index.pose for index in seen.indices if index.real > 0.5]
    for (card, _), outline in zip(pairs, outlines, strict=True):
        unknown += _corner_poses(card, outline)
    ignored = [LabelledIndex(known[0].card, pose, np.zeros(2), 0) for pose in unknown]
    length = float(np.median([length_of(index.pose) for index in known]))
    return Located(example.picture, known + ignored, outlines, length)


def _corner_poses(card: Card, outline: Array) -> list[Array]:
    """Generous poses for wherever the card may have an index."""
    axes, middle = card.indices[0].pose[:, :2] * 1.4, outline.mean(axis=0)
    return [
        np.column_stack([axes * turn, middle + (corner - middle) * 0.8])
        for turn, corner in zip((1, 1, -1, -1), outline, strict=True)
    ]


def photographed_scene(rng: Rng, photo: Located, fixed: FixedCamera | None) -> LabelledScene:
    """Part of the photograph, at any angle and size, and perhaps through a fixed camera."""
    length = between(rng, 20, 56)
    scale = length / photo.length
    picture = cv2.resize(photo.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    sized = square(np.column_stack([np.eye(2) * scale, np.full(2, (scale - 1) / 2)]))
    aim = photo.indices[rng.integers(len(photo.indices))].pose[:, 2] * scale + rng.normal(0, 60, 2)
    if rng.random() < 0.25:
        aim = rng.random(2) * picture.shape[1::-1]
    pixel = (fixed.stretch if fixed else np.exp(rng.normal(0, 0.2))) ** np.array([0.5, -0.5])
    linear = np.diag(pixel) @ turned(np.eye(2), rng.uniform(0, 2 * np.pi))
    warp = np.column_stack([linear, _SIDE / 2 - linear @ aim])
    back, bounds = np.linalg.inv(square(warp)), picture.shape[1::-1]
    picture = cv2.warpAffine(picture, warp, (_SIDE, _SIDE), borderValue=(90, 90, 90))

    indices = []
    for index in photo.indices:
        pose = warp @ sized @ square(index.pose)
        ends = (pose @ _ENDS).T
        source = moved(ends, back)
        if inside := ((ends >= 0) & (ends < _SIDE) & (source >= 0) & (source < bounds)).all(axis=1).mean():
            indices.append(LabelledIndex(index.card, pose, index.to_centre, index.shown * float(inside) ** 3))
    faces = np.zeros((_SIDE // 4, _SIDE // 4), np.uint8)
    for outline in photo.outlines:
        cv2.fillConvexPoly(
            faces, np.rint(moved(outline, square(warp) @ sized) / 4 - 0.5).astype(np.int32), 255
        )
    within = cv2.warpAffine(np.ones(bounds[::-1], np.uint8), warp / 4, faces.shape, flags=cv2.INTER_NEAREST)
    picture = filmed(rng, picture, length, fixed) if fixed else camera.photographed(rng, picture, 0.6)
    return LabelledScene(picture, indices, faces * within)
