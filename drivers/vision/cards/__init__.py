"""Reads face-up playing cards by their corner indices."""

from collections.abc import Sequence

from drivers.vision.cards.recogniser import read
from drivers.vision.reading import Recogniser
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Lesson

__all__ = ["read"]


def reader(lesson: Lesson) -> Recogniser:
    return read


def learn(examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    """Return what the examples teach beyond the stretch, and the names of those left out."""
    return Lesson(), []
