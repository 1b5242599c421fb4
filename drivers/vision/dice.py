"""The top faces of dice."""

from functools import cache

import numpy as np

from drivers.vision.cards.indices import shows_an_index
from drivers.vision.pipped.reader import Reader
from drivers.vision.pipped.shapes import DICE
from drivers.vision.reading import Picture, Reading, Sighted

# On a card narrower than this, in pixels, no index could be read.
_CARD_SIZED = 70


@cache
def _reader() -> Reader:
    return Reader(DICE)


def read(picture: Picture, expect: int | None = None) -> Reading:
    """From left to right. `expect` never changes what is read: another count only makes it unsure."""
    reading = _reader().read(picture, expect)
    if reading.sure and _is_a_card(picture, reading.pieces[0]):
        return Reading(reading.pieces, sure=False)
    return reading


def _is_a_card(picture: Picture, die: Sighted) -> bool:
    """A five of clubs makes a good die, but for its corners."""
    side = np.linalg.norm(np.subtract(*die.outline[:2]))
    if side < _CARD_SIZED:
        return False
    (left, top), (right, bottom) = np.clip(np.add.outer([-side, side], die.centre), 0, None).astype(int)
    return shows_an_index(picture[top:bottom, left:right])
