"""The classifier, which reads the face, corners and pips in a rectified view of each detection."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.network import Network, softmax
from drivers.vision.pipped.geometry import PADDING, PieceShape, area, classifier_input, homography, moved
from drivers.vision.reading import Array, Picture

_AROUND = np.ones((3, 3), np.uint8)


class Classification(NamedTuple):
    probabilities: Array  # of each face, then of a piece that is partly hidden, then of nothing
    corners: Array  # corrected, in the order given
    pips: int  # counted on a map of their own, apart from `probabilities`

    @property
    def piece(self) -> float:
        return float(1 - self.probabilities[-1])


class Classifier(NamedTuple):
    shape: PieceShape
    network: Network

    def classify(self, pyramid: list[Picture], outlines: list[Array]) -> list[Classification]:
        """Classify each outline. `pyramid` is the picture, then the picture at half size, and so on."""
        if not outlines:
            return []
        frame, classes = self.shape.frame, len(self.shape.faces) + 2
        answers = self.network(self.views(pyramid, outlines))
        offsets = answers[:, classes : classes + 8].reshape(-1, 4, 2).clip(-2.5, 2.5) * 4
        return [
            Classification(chances, moved(frame + offset, homography(frame, corners)), self._count_pips(pips))
            for corners, chances, offset, pips in zip(
                outlines, softmax(answers[:, :classes]), offsets, answers[:, classes + 8 :], strict=True
            )
        ]

    def views(self, pyramid: list[Picture], outlines: list[Array]) -> Array:
        """The network's input: each outline, whatever its shape, warped to the same frame."""
        views = np.stack([self._view(pyramid, corners) for corners in outlines])
        return classifier_input(views).transpose(0, 3, 1, 2)

    def contrast(self, pyramid: list[Picture], corners: Array) -> float:
        """The spread of levels on a face. The network never sees it, since every view is evened out."""
        (left, top), (right, bottom) = self.shape.frame[[0, 2]].astype(int) + np.array([[4], [-3]])
        return float(self._view(pyramid, corners)[top:bottom, left:right].std(axis=(0, 1)).max()) + 1

    def _view(self, pyramid: list[Picture], corners: Array) -> Picture:
        shrink = np.sqrt(area(corners) / np.prod(self.shape.face))
        level = int(np.clip(np.log2(max(shrink, 1)) + 0.3, 0, len(pyramid) - 1))
        scale = np.array(pyramid[level].shape[1::-1]) / pyramid[0].shape[1::-1]
        warp = homography((corners + 0.5) * scale - 0.5, self.shape.frame)
        return cv2.warpPerspective(pyramid[level], warp, self.shape.window, borderValue=PADDING)

    def _count_pips(self, answer: Array) -> int:
        width, height = self.shape.window
        spots = answer.reshape(2, 2, height // 4, width // 4).transpose(2, 0, 3, 1).reshape(height // 2, -1)
        return int(((spots > -0.2) & (spots == cv2.dilate(spots, _AROUND))).sum())
