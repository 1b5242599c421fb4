"""Detections with their classifications, and the choice among those that overlap."""

import cv2
import numpy as np

from drivers.vision.pipped.classifier import Classification
from drivers.vision.pipped.detector import Detection
from drivers.vision.pipped.geometry import area, shared_area
from drivers.vision.reading import Array

_WELL_ALIGNED = 0.75  # the least overlap of the classified outline with its correction


class Candidate:
    def __init__(self, detection: Detection, full_support: float):
        self._support = min(detection.support, full_support)
        self.detection, self.corners, self.area = detection, detection.corners, area(detection.corners)
        self.results: list[Classification] = []
        self.probabilities = np.empty(0)  # the mean of the results'
        self.piece = 0.0  # the chance that this is a piece at all
        self.face, self.confidence = 0, 0.0
        self.contrast = 1.0
        self._well_aligned = False

    def add(self, result: Classification) -> None:
        """Add a classification. A badly aligned one only corrects the outline, and is then dropped."""
        usable = result.piece > 0.05 and cv2.isContourConvex(result.corners.astype(np.float32))
        corrected = result.corners if usable else self.corners
        self.results = [*(self.results if self._well_aligned else []), result]
        self._well_aligned = overlap(corrected, self.corners) > _WELL_ALIGNED
        self.corners = (corrected + self.corners) / 2 if len(self.results) > 2 else corrected
        self.area = area(self.corners)
        self.probabilities = probabilities = np.mean([each.probabilities for each in self.results], axis=0)
        self.piece, self.face = float(1 - probabilities[-1]), int(probabilities[:-2].argmax())
        self.confidence = float(probabilities[self.face])

    def pips_agreeing(self, faces: tuple[str, ...]) -> int:
        """The number of views in which the pips counted are its face's."""
        pips = sum(map(int, faces[self.face].split("-")))
        return sum(result.pips == pips for result in self.results)

    @property
    def score(self) -> float:
        return self.piece + self.confidence + self._support


def overlap(one: Array, other: Array) -> float:
    """Their intersection over their union."""
    shared = shared_area(one, other)
    return shared / max(area(one) + area(other) - shared, 1e-6)


def distinct(outlines: list[Array]) -> list[int]:
    """Return the positions of the outlines that do not repeat an earlier one."""
    centres = np.array([outline.mean(axis=0) for outline in outlines])
    kept: list[int] = []
    for index, outline in enumerate(outlines):
        near = np.flatnonzero(((centres[kept] - centres[index]) ** 2).sum(axis=1) < area(outline) / 4)
        if all(overlap(outline, outlines[kept[n]]) < 0.7 for n in near):
            kept.append(index)
    return kept


def usual_area(candidates: list[Candidate]) -> float:
    """The median area of the candidates, each counting as much as it is likely."""
    ordered = sorted(candidates, key=lambda each: each.area)
    weights = np.cumsum([each.confidence * min(each.detection.support, 1) ** 2 for each in ordered])
    return ordered[int(np.searchsorted(weights, weights[-1] / 2))].area


def covered_share(corners: Array, others: list[Candidate]) -> float:
    """The share of an outline that the others cover."""
    return sum(shared_area(corners, other.corners) for other in others) / max(area(corners), 1e-6)


def without_overlaps(candidates: list[Candidate]) -> list[Candidate]:
    """Return the best-scoring candidates that do not overlap, since pieces cannot."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: -each.score):
        shares = [(shared_area(each.corners, one.corners), one.area) for one in kept]
        if sum(share for share, _ in shares) < 0.45 * each.area and all(a < 0.45 * b for a, b in shares):
            kept.append(each)
    return kept
