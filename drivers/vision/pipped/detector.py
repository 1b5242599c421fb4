"""The detector, which finds possible pieces. Every cell on a face votes for that face's outline."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.network import Network, sigmoid, softmax
from drivers.vision.pipped.geometry import CELL, PADDING, PieceShape, box, detector_input, parallelogram
from drivers.vision.reading import Array, Picture

# The detector's channels after the first, which is the heat. Only the dice detector gives the last two.
OFFSET, WIDTH, ASPECT, SPIN, SHEAR, FACES = slice(0, 2), 2, 3, slice(4, 6), 6, slice(7, None)

_MARGIN = 16
_MOST_VOTES = 3000
# A second look: the width of the piece, and the side of the view.
_CLOSE = {"dice": (32, 80), "tiles": (22, 112)}
_FAINTEST = 0.1
_HEAT_OF_A_FACE = 0.58  # the mean over a face of the heat map that the detector is trained to give


class Detection(NamedTuple):
    corners: Array
    support: float  # its votes, as a share of those that a whole face would cast
    peak: float  # the greatest heat among its cells, or that at its centre after a second look
    probabilities: Array  # of each face, or empty if this detector does not read them


class Cells(NamedTuple):
    """The detector's answers and features at one scale. `zoom` is its pixels to one of the picture's."""

    answers: Array
    features: Array
    zoom: Array

    def in_picture(self, points: Array) -> Array:
        return np.asarray((points - _MARGIN + 0.5) / self.zoom - 0.5)


class Detector(NamedTuple):
    shape: PieceShape
    network: Network

    def cells(self, picture: Picture, scale: float) -> Cells:
        size = np.maximum(np.rint(np.array(picture.shape[1::-1]) * scale), 1).astype(int)
        view = cv2.resize(
            picture, size.tolist(), interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
        )
        right, bottom = (_MARGIN + -size % 16).tolist()
        view = cv2.copyMakeBorder(view, _MARGIN, bottom, _MARGIN, right, cv2.BORDER_CONSTANT, value=PADDING)
        answers, features = self.network.with_features(detector_input(view[None]).transpose(0, 3, 1, 2))
        return Cells(answers[0], features[0], size / picture.shape[1::-1])

    def detect(
        self, picture: Picture, scale: float, least: float, faintest: float = _FAINTEST
    ) -> list[Detection]:
        """Detect the pieces whose width, once the picture is scaled, is in the detector's range."""
        cells = self.cells(picture, scale)
        return [
            detection._replace(corners=cells.in_picture(detection.corners))
            for detection in self._count_votes(cells.answers, faintest)
            if detection.support >= least
        ]

    def second_look(self, pyramid: list[Picture], detection: Detection, corners: Array) -> Detection:
        """Look at a piece again, at the size and place at which the detector sees best, and mirrored."""
        width, side = _CLOSE[self.shape.kind]
        zoom, middle = width / self.shape.width_of(corners), side // CELL // 2
        level = pyramid[int(np.clip(0.3 - np.log2(zoom), 0, len(pyramid) - 1))]
        scale = np.divide(level.shape[1::-1], pyramid[0].shape[1::-1])
        centre, cells = (corners.mean(axis=0) + 0.5) * scale - 0.5, []
        for way in ((1, 1), (-1, 1)):
            stretch = zoom / scale * way
            warp = np.column_stack([np.diag(stretch), middle * CELL + (CELL - 1) / 2 - stretch * centre])
            view = cv2.warpAffine(level, warp, (side, side), borderValue=PADDING)
            cells.append(self.network(detector_input(view[None]).transpose(0, 3, 1, 2))[0, :, middle, middle])
        cell = np.array(cells)
        if self.shape.upright:
            opinions = [*softmax(cell[:, 1:][:, FACES]), detection.probabilities]
            detection = detection._replace(probabilities=np.mean(opinions, axis=0))
        return detection._replace(peak=float(sigmoid(cell[:, 0].mean())))

    def _count_votes(self, cells: Array, faintest: float) -> list[Detection]:
        heat = sigmoid(cells[0])
        rows, columns = np.nonzero(heat > faintest)
        order = np.argsort(-heat[rows, columns])[:_MOST_VOTES]
        rows, columns = rows[order], columns[order]
        weights, votes = heat[rows, columns], cells[1:, rows, columns].T.astype(float)
        votes[:, OFFSET] = votes[:, OFFSET] * 16 + np.stack([columns, rows], axis=1) * CELL + (CELL - 1) / 2
        detections = []
        while len(votes) and weights[0] > 1.5 * faintest:
            agreed = self._agreeing(votes, votes[0])
            agreed[0] = True
            agreed |= self._agreeing(votes, weights[agreed] @ votes[agreed] / weights[agreed].sum())
            pose = weights[agreed] ** 2 @ votes[agreed] / (weights[agreed] ** 2).sum()
            width, length, angle = self._measures(pose)
            support = weights[agreed].sum() * CELL**2 / (width * length * _HEAT_OF_A_FACE)
            if self.shape.upright:
                slant = complex(*pose[[ASPECT, SHEAR]].clip(-0.5, 0.5))
                corners, faces = parallelogram(pose[OFFSET], width, angle, slant), softmax(pose[FACES])
            else:
                corners, faces = box(pose[OFFSET], width, length, angle), pose[FACES]
            detections.append(Detection(corners, float(support), float(weights[0]), faces))
            votes, weights = votes[~agreed], weights[~agreed]
        return detections

    def _agreeing(self, votes: Array, pose: Array) -> Array:
        width, length, angle = self._measures(pose)
        away = ((votes[:, 0] - pose[0]) + 1j * (votes[:, 1] - pose[1])) * np.exp(-1j * angle)
        near = (np.abs(away.real) < 0.35 * width) & (np.abs(away.imag) < max(0.35 * width, 0.2 * length))
        return np.asarray(near if self.shape.upright else near & (votes[:, SPIN] @ pose[SPIN] >= 0))

    def _measures(self, pose: Array) -> tuple[float, float, float]:
        width, aspect = np.exp(pose[[WIDTH, ASPECT]].clip(-2, 2)) * (20, 1)
        cos, sin = pose[SPIN]
        return width, width * (1 if self.shape.upright else aspect), np.arctan2(sin, cos) / self.shape.turns
