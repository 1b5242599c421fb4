"""The recogniser for dice and tiles."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from drivers.vision.network import WEIGHTS
from drivers.vision.pipped.candidates import without_overlaps
from drivers.vision.pipped.certainty import shipped_certainty
from drivers.vision.pipped.classifier import Classifier
from drivers.vision.pipped.detector import Detector
from drivers.vision.pipped.evidence import Find, finds_of
from drivers.vision.pipped.geometry import PieceShape
from drivers.vision.pipped.search import MOST_DETECTIONS, STRONG, Search, pyramid_of
from drivers.vision.reading import Picture, Reading
from drivers.vision.teaching.taught import Lesson


class PipRecogniser(NamedTuple):
    shape: PieceShape
    lesson: Lesson = Lesson()
    weights: Path = WEIGHTS

    @property
    def search(self) -> Search:
        shape, lesson = self.shape, self.lesson
        detector = Detector(shape, lesson.network(shape.kind, "detector", self.weights))
        return Search(
            detector, Classifier(shape, lesson.network(shape.kind, "classifier", self.weights)), lesson.width
        )

    def finds(self, picture: Picture, expect: int | None = None) -> list[Find]:
        search, pyramid = self.search, pyramid_of(picture)
        candidates = search.candidates(pyramid)
        best = without_overlaps(
            [each for each in candidates if each.piece > 1e-4 or each.detection.support > 0.3]
        )
        search.look_again(pyramid, best)
        beaten = [each for each in candidates if each not in best]
        finds = finds_of(best, beaten, self.shape, np.array(picture.shape[1::-1]), counted=bool(expect))
        if sum(each.detection.support >= STRONG for each in candidates) >= MOST_DETECTIONS:
            return [each._replace(whole=False) for each in finds]  # there may be more than were looked at
        return finds

    def read(self, picture: Picture, expect: int | None = None) -> Reading:
        # Taught tiles make too few errors on renders to fit a certainty of their own.
        certainty = shipped_certainty(
            self.shape.kind, taught=self.lesson.trusted and self.shape.kind == "dice"
        )
        expect = expect or self.lesson.count
        return certainty.reading(self.finds(picture, expect), expect)
