"""Finds the corner indices in a picture and reads each one."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import cv2
import numpy as np

from drivers.vision.cards import crops
from drivers.vision.cards.crops import STRIDE, Pose, length_of, square
from drivers.vision.network import WEIGHTS, Network, sigmoid, softmax
from drivers.vision.reading import Array, Picture
from table_assist.pieces.cards import JOKER, RANKS, SUITS

FACES = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)

# Pixels given to the detector: the whole picture twice, then twice the part that has cards in it.
_COARSE, _MEDIUM, _FINE = 40_000, 230_000, 600_000
_EASIEST_LENGTH = 34
_FAINTEST = 0.08
_MOST = 96
_ZOOMS = np.array([np.diag([zoom, zoom, 1]) for zoom in (0.95, 1.06)])
_SHIFTS = np.array([[[1, 0, x], [0, 1, y], [0, 0, 1]] for x in (-0.02, 0.02) for y in (-0.02, 0.02)])
# The training set has far more odd jokers, such as a J over a star, than real tables have.
_RANK_PRIOR = np.log([1] * len(RANKS) + [0.2])


class Networks(NamedTuple):
    detector: Network
    classifier: Network

    @classmethod
    def kept_in(cls, folder: Path) -> Self:
        return cls(Network(folder / "cards-detector.onnx"), Network(folder / "cards-classifier.onnx"))


SHIPPED = Networks.kept_in(WEIGHTS)


@dataclass(frozen=True)
class Index:
    pose: Pose
    found: float  # the detector's probability that an index is here
    real: float  # the classifier's probability, lowered where the detector's is low
    chances: Array  # of each of FACES
    to_centre: Array  # of its card, in its own frame

    @property
    def face(self) -> str:
        return FACES[int(self.chances.argmax())]

    @property
    def confidence(self) -> float:
        return self.real * float(self.chances.max())

    @property
    def centre(self) -> Array:
        return self.pose[:, 2]

    def chance_of(self, face: str) -> float:
        return float(self.chances[FACES.index(face)])


@dataclass(frozen=True)
class IndexScan:
    indices: list[Index]
    faces: Array  # a coarse map of how likely each place is to show a card's face
    cell: float  # the picture's pixels to one of the map's
    size: tuple[int, ...]  # the picture's width and height

    def is_on_a_face(self, index: Index) -> bool:
        column, row = np.clip(index.centre // self.cell, 0, np.array(self.faces.shape[::-1]) - 1).astype(int)
        return bool(self.faces[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].max() > 0.25)


def _scale_for(picture: Picture, pixels: int) -> float:
    # A sliver of a picture is padded, and the padding costs time too.
    height, width = (max(side, max(picture.shape[:2]) / 20) for side in picture.shape[:2])
    return min(float(np.sqrt(pixels / (height * width))), 2.5)


def _resized(picture: Picture, scale: float) -> Picture:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)


def _detect(
    detector: Network, picture: Picture, scale: float, origin: Array
) -> tuple[list[tuple[float, Pose]], Array]:
    small = _resized(picture, scale)
    black, white = np.percentile(small[::4, ::4], [0.2, 99.8])
    gain = float(np.clip(200 / (white - black + 1), 1, 4))
    small = cv2.addWeighted(small, gain, small, 0, min(0, 235 - gain * white))
    below, beside = (-side % (2 * STRIDE) for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(90, 90, 90))
    cells = detector(padded.transpose(2, 0, 1)[None])[0]
    back = np.column_stack([np.eye(2) / scale, origin + (1 / scale - 1) / 2])
    found = [(confidence, back @ square(pose)) for confidence, pose in crops.peaks(cells, _FAINTEST, _MOST)]
    return found, sigmoid(cells[6])


def _distinct(poses: list[Pose]) -> list[int]:
    """Return the positions of the poses that do not repeat an earlier one."""
    kept: list[int] = []
    stack = np.array(poses).reshape(-1, 2, 3)
    lengths = np.hypot(*stack[:, :, 1].T)
    for number, pose in enumerate(stack):
        distances = np.hypot(*(stack[kept, :, 2] - pose[:, 2]).T)
        near = distances < 0.27 * np.maximum(lengths[kept], lengths[number])
        alike = stack[kept, :, 1] @ pose[:, 1] > 0.7 * lengths[kept] * lengths[number]
        if not (near & alike).any():
            kept.append(number)
    return kept


def _classify(classifier: Network, picture: Picture, poses: list[Pose]) -> Array:
    return classifier(crops.normalised([crops.crop(picture, pose) for pose in poses]))


def _looked_at(classifier: Network, picture: Picture, found: float, pose: Pose, views: Array) -> Index:
    """Return the index as these views of it read on average."""
    poses = pose @ views
    outputs = _classify(classifier, picture, list(poses))
    ranks, suits = softmax(outputs[:, crops.RANK] + _RANK_PRIOR), softmax(outputs[:, crops.SUIT])
    suited = (ranks[:, :-1, None] * suits[:, None]).reshape(len(views), -1)
    faintness = min(np.log(found / (1.001 - found)), 0)
    return Index(
        np.mean([crops.corrected(*view) for view in zip(poses, outputs, strict=True)], axis=0),
        found,
        float(sigmoid(outputs[:, crops.IS_INDEX] + faintness).mean()),
        np.hstack([suited, ranks[:, -1:]]).mean(axis=0),
        outputs[:, crops.TO_CENTRE].mean(axis=0),
    )


def _read(classifier: Network, picture: Picture, found: list[tuple[float, Pose]]) -> list[Index]:
    """Classify each detection: one pass straightens it, two views read it, and four more settle a doubt."""
    if not found:
        return []
    first = _classify(classifier, picture, [pose for _, pose in found])
    real = sigmoid(first[:, crops.IS_INDEX])
    worth = [n for n in np.argsort(-real) if real[n] > 0.02 or found[n][0] > 0.5]
    poses = [crops.corrected(found[n][1], first[n]) for n in worth]
    indices = []
    for n in _distinct(poses):
        index = _looked_at(classifier, picture, found[worth[n]][0], poses[n], _ZOOMS)
        if index.real > 0.05 and index.confidence < 0.998:
            index = _looked_at(classifier, picture, index.found, index.pose, _SHIFTS)
        if index.face == JOKER and classifier.correction is not None:
            # A lesson seldom has a joker, and would take one for the small print that it learnt to ignore.
            untaught = _looked_at(Network(classifier.path), picture, index.found, poses[n], _ZOOMS)
            index = replace(index, real=max(index.real, untaught.real))
        indices.append(index)
    indices.sort(key=lambda index: -index.confidence)
    distinct: list[Index] = []
    for number in _distinct([index.pose for index in indices]):
        if not any(_is_part_of(indices[number], other) for other in distinct):
            distinct.append(indices[number])
    return distinct


def _is_part_of(index: Index, clearer: Index) -> bool:
    """Whether a doubtful detection overlaps the rank or the suit of a clear index."""
    if index.confidence > 0.9 or clearer.confidence < 0.9:
        return False
    signs = index.pose @ np.array([[0, 0, 0], [-0.25, 0, 0.3], [1, 1, 1]]) - clearer.centre[:, None]
    across, down = np.abs(np.linalg.pinv(clearer.pose[:, :2]) @ signs)
    return bool(((across < (0.45 if index.face == clearer.face else 0.2)) & (down < 0.5)).any())


def scan_indices(picture: Picture, networks: Networks = SHIPPED) -> IndexScan:
    """Return every index in the picture, the most confident first."""
    detector, classifier = networks
    scale = _scale_for(picture, _MEDIUM)
    found, faces = _detect(detector, picture, scale, np.zeros(2))
    cell = STRIDE / scale
    places = np.vstack([(np.argwhere(faces > 0.4)[:, ::-1] + 0.5) * cell, *(pose[:, 2] for _, pose in found)])
    lengths = [length_of(pose) for confidence, pose in found if confidence > 0.5]
    if len(places):
        left, top = start = np.maximum(places.min(axis=0) - 4 * cell, 0).astype(int)
        right, bottom = (places.max(axis=0) + 4 * cell).astype(int) + 1
        part = picture[top:bottom, left:right]
        easiest = _EASIEST_LENGTH / float(np.median(lengths)) if lengths else np.inf
        if part.size:
            fine = min(_scale_for(part, _FINE), easiest)
            found += _detect(detector, part, fine, start)[0]
            # Upside down and smaller, so that it overlooks other indices than the last pass did.
            back = np.array([[-1, 0, left + part.shape[1] - 1], [0, -1, top + part.shape[0] - 1]])
            turned = _detect(detector, cv2.flip(part, -1), 0.75 * fine, np.zeros(2))[0]
            found += [(confidence, back @ square(pose)) for confidence, pose in turned]
    if not lengths or max(lengths) * scale > 45:
        found += _detect(detector, picture, scale * np.sqrt(_COARSE / _MEDIUM), np.zeros(2))[0]
    found.sort(key=lambda detection: -detection[0])
    distinct = [found[n] for n in _distinct([pose for _, pose in found])[:_MOST]]
    return IndexScan(_read(classifier, picture, distinct), faces, cell, picture.shape[1::-1])


def shows_an_index(picture: Picture) -> bool:
    """Whether a quick pass finds an index, in a picture that one card would half fill."""
    found, _ = _detect(SHIPPED.detector, picture, _scale_for(picture, 2 * _COARSE), np.zeros(2))
    likely = [each for each in found if each[0] > 0.5]
    return any(index.confidence > 0.9 for index in _read(SHIPPED.classifier, picture, likely))
