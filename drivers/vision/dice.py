"""The top faces of dice. A die's outline is its top face, as the camera sees it."""

from collections.abc import Sequence

import cv2
import numpy as np

from drivers.vision import tiles
from drivers.vision.cards.indices import shows_an_index
from drivers.vision.pipped import learning
from drivers.vision.pipped.geometry import DICE
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.reading import Array, Picture, Reading, Recogniser, SeenPiece
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Lesson

# On a card narrower than this, in pixels, no index could be read.
_CARD_SIZED = 70
# The width in pixels to which a tile is scaled: enough to read it, and quick.
_TILE_WIDTH = 24


def read(picture: Picture, expect: int | None = None) -> Reading:
    """Read the dice from left to right. A count other than `expect` only makes the reading unsure."""
    reading = PipRecogniser(DICE).read(picture, expect)
    return Reading(reading.pieces, reading.sure and not is_another_piece(picture, reading.pieces[0]))


def reader(lesson: Lesson) -> Recogniser:
    return PipRecogniser(DICE, lesson).read


def learn(examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    return learning.learn(PipRecogniser(DICE), examples)


def is_another_piece(picture: Picture, die: SeenPiece) -> bool:
    return _is_a_card(picture, die) or _is_on_a_tile(picture, die)


def _is_a_card(picture: Picture, die: SeenPiece) -> bool:
    """Whether the die is really a card: a five of clubs looks like one, except for its corners."""
    return _side(die) >= _CARD_SIZED and shows_an_index(_around(picture, die, 1)[0])


def _is_on_a_tile(picture: Picture, die: SeenPiece) -> bool:
    """Whether the die is really part of a tile, such as one end of a 5-1."""
    near, centre = _around(picture, die, 2.4)
    scale = _TILE_WIDTH / _side(die)
    small = cv2.resize(near, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    outlines = (np.array(tile.outline, np.float32) for tile in tiles.read(small).pieces if tile.sure)
    return any(cv2.pointPolygonTest(outline, (centre * scale).tolist(), False) > 0 for outline in outlines)


def _side(die: SeenPiece) -> float:
    return DICE.width_of(np.array(die.outline))


def _around(picture: Picture, die: SeenPiece, sides: float) -> tuple[Picture, Array]:
    """Return the picture within `sides` die widths of the die, and the die's centre in it."""
    reach = sides * _side(die)
    start, (right, bottom) = np.clip(np.add.outer([-reach, reach], die.centre), 0, None).astype(int)
    return picture[start[1] : bottom, start[0] : right], die.centre - start
