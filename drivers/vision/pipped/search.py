"""Searching a picture for dice or tiles at every scale, and looking at each find from several views."""

from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.pipped.candidates import Candidate, covered_share, distinct, usual_area
from drivers.vision.pipped.classifier import Classifier
from drivers.vision.pipped.detector import Detection, Detector
from drivers.vision.pipped.geometry import PieceShape, area, unturned
from drivers.vision.reading import Picture

# These set the time that a frame takes. Pieces that are small in a large picture take a second, finer pass.
_SEARCHED_PIXELS = {"dice": 560_000, "tiles": 380_000}
_MOST_PIXELS, _MOST_ZOOM = 2_200_000, {"dice": 1.6, "tiles": 1.3}
MOST_DETECTIONS, _MOST_WEAK = 100, 24
STRONG = 0.55  # the support from which a detection is looked at, whatever else was found
# Past this, the classifier decides between two outlines. Only the detector tells a die's top from its side.
_FULL_SUPPORT = {"dice": 1, "tiles": 0.75}

# Each view of a piece: the order of its corners, which mirrors or turns it, and a zoom.
_AS_IS, _MIRRORED, _TURNED, _FLIPPED = [0, 1, 2, 3], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 1, 0]
_DIE_VIEWS = (
    (_AS_IS, 1.0),
    (_MIRRORED, 1.0),
    (_AS_IS, 1.07),
    (_MIRRORED, 0.94),
    (_AS_IS, 0.97),
    (_MIRRORED, 1.04),
)
_TILE_VIEWS = ((_AS_IS, 1.0), (_FLIPPED, 1.0), (_TURNED, 1.04), (_MIRRORED, 0.98))


class Search(NamedTuple):
    """`width` is a piece's, in pixels, if it is known. `faintest` is the least heat that is followed up."""

    detector: Detector
    classifier: Classifier
    width: float | None = None
    faintest: float = 0.05

    @property
    def shape(self) -> PieceShape:
        return self.detector.shape

    def candidates(self, pyramid: list[Picture]) -> list[Candidate]:
        """Return everything that may be a piece. Some overlap."""
        height, width = pyramid[0].shape[:2]
        least, most = self.shape.widths
        # A sliver of a picture is padded, and the padding costs time too.
        pixels = (height + 32) * (width + 32)
        finest = min(_MOST_ZOOM[self.shape.kind], np.sqrt(_MOST_PIXELS / pixels))
        if self.width:
            scales = [min(share * most / self.width, 1.5 * finest) for share in (0.82, 0.58)]
            return self._candidates(pyramid, self._detections(pyramid, scales))
        scale = min(_MOST_ZOOM[self.shape.kind], np.sqrt(_SEARCHED_PIXELS[self.shape.kind] / pixels))
        scales = [each for each in scale / 2 ** np.arange(12) if min(height, width) * each >= least]
        detections = self._detections(pyramid, scales)
        found = self._candidates(pyramid, detections)
        widths = [self.shape.width_of(each.corners) for each in found if _is_clear(each)]
        too_coarse = min(widths) * scale < 1.1 * least if widths else scale < 1
        if scales and too_coarse and finest > 1.2 * scale:
            return self._candidates(pyramid, detections + self._detections(pyramid, [min(2 * scale, finest)]))
        return found

    def look_again(self, pyramid: list[Picture], candidates: list[Candidate]) -> None:
        """Measure each one's contrast, and have the detector look closely at those that may be pieces."""
        for each in candidates:
            each.contrast = self.classifier.contrast(pyramid, each.corners)
            if each.piece > 0.02 or each.detection.support >= STRONG:
                each.detection = self.detector.second_look(pyramid, each.detection, each.corners)

    def _detections(self, pyramid: list[Picture], scales: list[float]) -> list[tuple[float, Detection]]:
        """Return each detection with its rank, which favours the scale at which the detector sees best."""
        found = []
        for scale in scales:
            level = pyramid[int(np.clip(-np.log2(scale), 0, len(pyramid) - 1))]
            back = np.divide(pyramid[0].shape[1::-1], level.shape[1::-1])
            for each in self.detector.detect(level, scale * back[0], 0.8 * self.faintest, self.faintest):
                corners = (each.corners + 0.5) * back - 0.5
                misfit = np.log(self.shape.width_of(corners) * scale / (0.78 * self.shape.widths[1]))
                corners = unturned(corners) if self.shape.upright else corners
                found.append((each.support * np.exp(-(misfit**2) / 2), each._replace(corners=corners)))
        return found

    def _candidates(self, pyramid: list[Picture], ranked: list[tuple[float, Detection]]) -> list[Candidate]:
        """Classify the strong detections, then the weak ones that could still be another piece."""
        best = [each for _, each in sorted(ranked, key=lambda each: -each[0])[: 3 * MOST_DETECTIONS]]
        detections = [best[index] for index in distinct([each.corners for each in best])][:MOST_DETECTIONS]
        strong = self._examined(pyramid, [each for each in detections if each.support >= STRONG])
        weak = [each for each in detections if each.support < STRONG]
        if clear := [each for each in strong if _is_clear(each)]:
            usual = usual_area(clear)
            weak = [each for each in weak if usual / 4 < area(each.corners) < usual * 4]
            weak = [each for each in weak if covered_share(each.corners, clear) < 0.75]
        return strong + self._examined(pyramid, weak[:_MOST_WEAK])

    def _examined(self, pyramid: list[Picture], detections: list[Detection]) -> list[Candidate]:
        unsettled = candidates = [Candidate(each, _FULL_SUPPORT[self.shape.kind]) for each in detections]
        for order, zoom in _DIE_VIEWS if self.shape.upright else _TILE_VIEWS:
            outlines = [each.corners * zoom + each.corners.mean(axis=0) * (1 - zoom) for each in unsettled]
            results = self.classifier.classify(pyramid, [outline[order] for outline in outlines])
            for each, result in zip(unsettled, results, strict=True):
                each.add(result._replace(corners=result.corners[order]))
            unsettled = [each for each in unsettled if not self._is_settled(each)]
        return candidates

    def _is_settled(self, candidate: Candidate) -> bool:
        """Whether more views would only take time."""
        if candidate.piece < (0.002 if candidate.detection.support >= STRONG else 0.02):
            return True
        return candidate.confidence > 0.997 and candidate.pips_agreeing(self.shape.faces) >= 2


def _is_clear(candidate: Candidate) -> bool:
    return candidate.confidence > 0.9 and candidate.detection.support >= STRONG


def pyramid_of(picture: Picture) -> list[Picture]:
    """Return the picture, brightened if it is dark, then at half size, and so on."""
    bright = float(np.percentile(picture[::3, ::3], 99.9))
    pyramid = [picture if bright > 150 else cv2.convertScaleAbs(picture, alpha=150 / max(bright, 40))]
    while min(pyramid[-1].shape[:2]) >= 32:
        height, width = pyramid[-1].shape[:2]
        pyramid.append(cv2.resize(pyramid[-1], (width // 2, height // 2)))
    return pyramid
