"""The top faces of dice. A die's outline is its top face, as the camera sees it."""

from collections.abc import Sequence

import cv2
import numpy as np

from drivers.vision import tiles
from drivers.vision.pipped import learning
from drivers.vision.pipped.geometry import DICE
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.reading import Picture, Reading, Recogniser, SeenPiece
from drivers.vision.surroundings import around, is_a_card, side_of
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Lesson

# The width in pixels to which a tile is scaled: enough to read it, and quick.
_TILE_WIDTH = 24


def read(picture: Picture, expect: int | None = None) -> Reading:
    """Read the dice from left to right. A count other than `expect` only makes the reading unsure."""
    reading = PipRecogniser(DICE).read(picture, expect)
    if reading.sure and (is_a_card(picture, reading.pieces[0]) or _is_on_a_tile(picture, reading.pieces[0])):
        return Reading(reading.pieces, sure=False)
    return reading


def reader(lesson: Lesson) -> Recogniser:
    return PipRecogniser(DICE, lesson).read


def learn(examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    return learning.learn(PipRecogniser(DICE), examples)


def _is_on_a_tile(picture: Picture, die: SeenPiece) -> bool:
    """Whether the die is really part of a tile, such as one end of a 5-1."""
    near, centre = around(picture, die, 2.4)
    scale = _TILE_WIDTH / side_of(die)
    small = cv2.resize(near, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    outlines = (np.array(tile.outline, np.float32) for tile in tiles.read(small).pieces if tile.sure)
    return any(cv2.pointPolygonTest(outline, (centre * scale).tolist(), False) > 0 for outline in outlines)
