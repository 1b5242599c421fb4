"""Batches for the two card networks, cut from labelled scenes. Their pictures have channels last."""

from collections.abc import Sequence

import cv2
import numpy as np

from drivers.vision.cards.crops import STRIDE, Pose, crop, length_of, normalised, pose_at, square
from drivers.vision.reading import Array
from hardware_sim.render import camera
from hardware_sim.render.paint import Rng, between, turned
from table_assist.pieces.cards import JOKER, RANKS, SUITS
from tools.training.cards.scenes import LabelledIndex, LabelledScene

WINDOW = 192
IGNORED = -1
_ENOUGH = 0.45  # of an index must show for it to count as one
_CELLS = np.stack(np.meshgrid(*[(np.arange(WINDOW // STRIDE) + 0.5) * STRIDE - 0.5] * 2))


def _legibility(index: LabelledIndex) -> float:
    """Return its length in terms of an ordinary index: JOKER has five signs, and blurs when small."""
    return length_of(index.pose) * (0.55 if index.card == JOKER else 1)


def _window(rng: Rng, scene: LabelledScene) -> tuple[Array, Array]:
    """Part of a scene, turned, with the detector's answer: index or not, offset, direction, size and face."""
    aims = [index.pose for index in scene.indices] + scene.negatives
    side = len(scene.picture)
    aim = aims[rng.integers(len(aims))][:, 2] if aims and rng.random() < 0.75 else rng.uniform(0, side, 2)
    middle = np.clip(aim + rng.uniform(-70, 70, 2), WINDOW / 2, side - WINDOW / 2 - 1).round() - 0.5
    turn = turned(np.eye(2), rng.integers(4) * np.pi / 2).round()
    warp = np.column_stack([turn, (WINDOW - 1) / 2 - turn @ middle])
    picture = cv2.warpAffine(scene.picture, warp, (WINDOW, WINDOW), flags=cv2.INTER_NEAREST)
    faces = cv2.warpAffine(
        cv2.resize(scene.faces, (side, side)), warp, (WINDOW, WINDOW), flags=cv2.INTER_NEAREST
    )

    answer = np.zeros((7, *_CELLS.shape[1:]), np.float32)
    answer[6] = cv2.resize(faces, _CELLS.shape[1:], interpolation=cv2.INTER_AREA) / 255
    nearest = np.full(_CELLS.shape[1:], np.inf)
    for index in scene.indices:
        pose = warp @ square(index.pose)
        length, offset = length_of(pose), pose[:, 2, None, None] - _CELLS
        distance = np.hypot(*offset)
        answer[0, (distance < max(9, 0.36 * length)) & (answer[0] == 0)] = IGNORED
        if (
            index.shown >= _ENOUGH
            and _legibility(index) >= 10
            and np.abs(pose[:, 2] - WINDOW / 2).max() < WINDOW / 2
        ):
            own = (distance < max(5.7, 0.2 * length)) & (distance < nearest)
            nearest[own] = distance[own]
            answer[0, own], answer[1:3, own] = 1, offset[:, own] / STRIDE
            answer[3:6, own] = np.array([*pose[:, 1] / length, np.log(length / 24)])[:, None]
    return camera.exposure(rng, picture, 0.4), answer


def detector_batch(rng: Rng, scenes: Sequence[LabelledScene], size: int) -> tuple[Array, Array]:
    pictures, answers = zip(
        *(_window(rng, scenes[n]) for n in rng.integers(len(scenes), size=size)), strict=True
    )
    return np.array(pictures, np.float32), np.array(answers)


def _roughly(rng: Rng, pose: Pose) -> Pose:
    """Return a pose with noise: as the detector gives it, unslanted, or as a first pass corrects it."""
    error = 0.45
    if rng.random() < 0.45:
        pose, error = pose_at(pose[:, 2], np.arctan2(pose[1, 1], pose[0, 1]), length_of(pose)), 1.0
    linear = turned(np.eye(2), rng.normal(0, 0.17 * error)) * np.exp(rng.normal(0, 0.13 * error))
    nudge = np.column_stack([linear + rng.normal(0, 0.04, (2, 2)), rng.normal(0, 0.07 * error, 2)])
    return pose @ square(nudge)


def _negative(rng: Rng, scene: LabelledScene) -> Pose | None:
    """Return a non-index: a false detection, an index upside down or mirrored, or any other place."""
    chance = rng.random()
    if chance < 0.65:
        return _roughly(rng, scene.negatives[rng.integers(len(scene.negatives))]) if scene.negatives else None
    if chance < 0.8 and scene.indices:  # among the pips, or in a court card's picture
        index = scene.indices[rng.integers(len(scene.indices))]
        angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
        pose = index.pose @ square(
            pose_at(index.to_centre * rng.uniform(0, 2, 2), angle, between(rng, 0.5, 2))
        )
    elif chance < 0.93 and scene.indices:
        index = scene.indices[rng.integers(len(scene.indices))]
        if index.shown and index.card[0] in "2345679JK" and rng.random() < 0.25:
            return _roughly(rng, index.pose) * (-1, 1, 1)
        pose = index.pose @ square(pose_at(rng.normal(0, 0.25, 2), np.pi / 2 + rng.uniform(1.2, 5.1), 1))
    else:
        pose = pose_at(rng.uniform(20, len(scene.picture) - 20, 2), rng.uniform(0, 7), between(rng, 14, 56))
    return None if any(is_near(pose, index) for index in scene.indices) else pose


def is_near(pose: Pose, index: LabelledIndex) -> bool:
    """Whether a crop at this pose shows the index about upright and in the middle."""
    close = np.hypot(*(pose[:, 2] - index.pose[:, 2])) < 0.45 * length_of(index.pose)
    return bool(close and pose[:, 1] @ index.pose[:, 1] > 0.55 * length_of(pose) * length_of(index.pose))


def classifier_batch(rng: Rng, scenes: Sequence[LabelledScene], size: int) -> tuple[Array, Array]:
    """Crops, and for each: index or not, rank, suit, the true pose in its frame and the way to the centre."""
    crops, answers = [], []
    while len(crops) < size:
        scene = scenes[rng.integers(len(scenes))]
        if len(crops) < size * 0.3:
            if (pose := _negative(rng, scene)) is None:
                continue
            answer = [0, IGNORED, IGNORED, *[0] * 8]
        else:
            if not scene.indices:
                continue
            index = scene.indices[rng.integers(len(scene.indices))]
            if index.shown < 0.25 or rng.uniform(9, 20) > _legibility(index):
                continue
            pose = _roughly(rng, index.pose)
            correction = (np.linalg.inv(square(pose)) @ square(index.pose) - np.eye(3))[:2]
            card = index.card
            face = (len(RANKS), IGNORED) if card == JOKER else (RANKS.index(card[0]), SUITS.index(card[1]))
            answer = [1 if index.shown >= _ENOUGH else IGNORED, *face, *correction.ravel(), *index.to_centre]
        crops.append(crop(scene.picture, pose))
        answers.append(answer)
    return normalised(crops).transpose(0, 2, 3, 1), np.array(answers, np.float32)
