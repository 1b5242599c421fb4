"""Noticing that a camera has been knocked or covered, by where the layout's landmarks are in its picture.

Landmarks are corners of a small grey reference picture, outside the boxes. Each is looked for by normalised
correlation, which light does not change. Hands and chips hide some and move none, so the camera is steady
while enough are in place, and fewer are found elsewhere.
"""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from drivers.camera.regions import corners_in
from drivers.vision.reading import Picture
from table_assist.pit.devices.camera_regions import Region
from table_assist.pit.devices.camera_state import View

FEWEST_LANDMARKS = 8
# In pixels of the overview: its width, a landmark's radius, how far it is looked for, and how far is a knock.
_WIDTH, _RADIUS, _REACH, _KNOCK = 320, 8, 10, 3
_MOST_LANDMARKS, _APART = 60, 14
# A landmark's detail must be this many times the picture's usual, held within these levels.
_OVER_NOISE, _LEAST_DETAIL = 3, (1.0, 4.0)
_MATCH, _LEAST_IN_PLACE = 0.75, 0.25
# One check every `CHECK_SECONDS`, and this many in a row must agree.
CHECK_SECONDS, _CHECKS_TO_AGREE = 2.0, 5


class Landmark(NamedTuple):
    x: int
    y: int
    patch: Picture


def overview(picture: Picture) -> Picture:
    """Return the picture, small and grey."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    # Halving is several times quicker than shrinking by an odd ratio.
    while grey.shape[1] >= 2 * _WIDTH:
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    height = max(1, round(_WIDTH * picture.shape[0] / picture.shape[1]))
    return cv2.GaussianBlur(cv2.resize(grey, (_WIDTH, height), interpolation=cv2.INTER_AREA), (0, 0), 0.8)


def landmarks(small: Picture, regions: Iterable[Region]) -> list[Landmark]:
    """Return the clearest corners of an overview, but none of the pieces that lie in the boxes."""
    mask = np.zeros_like(small)
    mask[_RADIUS:-_RADIUS, _RADIUS:-_RADIUS] = 255
    for region in regions:
        corners = corners_in(small, region)
        # A box is often drawn on a printed outline, which is a good landmark.
        cv2.fillConvexPoly(mask, (0.85 * corners + 0.15 * corners.mean(axis=0)).astype(np.int32), 0)
    found = cv2.goodFeaturesToTrack(small, _MOST_LANDMARKS, 0.005, _APART, mask=mask, blockSize=7)
    points = [] if found is None else found.reshape(-1, 2).astype(int).tolist()
    detail = small.astype(np.float32) - cv2.blur(small.astype(np.float32), (2 * _RADIUS + 1,) * 2)
    least = np.clip(_OVER_NOISE * np.median(np.abs(detail)), *_LEAST_DETAIL)
    clear = ((x, y) for x, y in points if _around(detail, x, y, _RADIUS).std() > least)
    return [Landmark(x, y, _around(small, x, y, _RADIUS)) for x, y in clear]


def _around(picture: Picture, x: int, y: int, radius: int) -> Picture:
    return picture[y - radius : y + radius + 1, x - radius : x + radius + 1]


class ViewCheck:
    """Compares frames with a reference overview."""

    def __init__(self, reference: Picture, regions: Iterable[Region]):
        self._shape, self._landmarks = reference.shape, landmarks(reference, regions)
        self._latest: deque[View] = deque(maxlen=_CHECKS_TO_AGREE)

    def check(self, picture: Picture) -> View | None:
        """Return the view once the latest frames agree on whether it is steady."""
        self._latest.append(self.compare(picture))
        if len(self._latest) < _CHECKS_TO_AGREE or 0 < self._latest.count("steady") < _CHECKS_TO_AGREE:
            return None
        # A picture that is not steady may waver between knocked and covered.
        return max(self._latest, key=self._latest.count)

    def compare(self, picture: Picture) -> View:
        """Return how one frame looks."""
        small = overview(picture)
        if small.shape != self._shape:
            return "knocked"
        padded = cv2.copyMakeBorder(small, _REACH, _REACH, _REACH, _REACH, cv2.BORDER_REPLICATE)
        in_place = elsewhere = 0
        for x, y, patch in self._landmarks:
            near = _around(padded, x + _REACH, y + _REACH, _RADIUS + _REACH)
            scores = cv2.matchTemplate(near, patch, cv2.TM_CCOEFF_NORMED)
            best, here = scores.max(), _around(scores, _REACH, _REACH, _KNOCK - 1).max()
            if best >= _MATCH:
                # A landmark on a line or in a pattern may match as well in several places.
                stayed = bool(here >= best - 0.02)
                in_place, elsewhere = in_place + stayed, elsewhere + (not stayed)
        if in_place >= max(elsewhere, _LEAST_IN_PLACE * len(self._landmarks), 1):
            return "steady"
        return "knocked" if 2 * len(landmarks(small, ())) > len(self._landmarks) else "covered"
