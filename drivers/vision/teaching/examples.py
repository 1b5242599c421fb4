"""Labelled pictures, and how well a recogniser reads them."""

from collections.abc import Iterable
from typing import NamedTuple

from drivers.vision.reading import Picture, Recogniser


class Example(NamedTuple):
    """A picture and the faces in it, in any order."""

    name: str
    picture: Picture
    faces: tuple[str, ...]


class Score(NamedTuple):
    right_and_sure: int
    asks: int
    sure_and_wrong: int


def score(read: Recogniser, examples: Iterable[Example], give_count: bool = False) -> Score:
    """Score a recogniser. With `give_count`, it is told the number of pieces, as it is at a table."""
    tally = [0, 0, 0]
    for example in examples:
        reading = read(example.picture, len(example.faces) if give_count else None)
        tally[1 if not reading.sure else 0 if sorted(reading.faces) == sorted(example.faces) else 2] += 1
    return Score(*tally)
