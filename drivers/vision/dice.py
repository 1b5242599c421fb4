"""The top faces of dice."""

from functools import cache

from drivers.vision.pipped.reader import Reader
from drivers.vision.pipped.shapes import DICE
from drivers.vision.reading import Picture, Reading


@cache
def _reader() -> Reader:
    return Reader(DICE)


def read(picture: Picture, expect: int | None = None) -> Reading:
    """From left to right. `expect` never changes what is read: another count only makes it unsure."""
    return _reader().read(picture, expect)
