"""Face-up Pai Gow tiles. A tile's outline starts with one of its short sides."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from drivers.vision.pipped import learning
from drivers.vision.pipped.geometry import TILES
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.reading import Picture, Reading, Recogniser
from drivers.vision.surroundings import is_a_card
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Lesson
from table_assist.pieces.tiles import TILE_SET

_UNTAUGHT = Lesson()


def read(picture: Picture, expect: int | None = None, lesson: Lesson = _UNTAUGHT) -> Reading:
    """Read the tiles from left to right.

    The reading is unsure if the count is not `expect`, or if a face shows more often than a set holds it.
    """
    reading = PipRecogniser(TILES, lesson).read(picture, expect)
    surplus = Counter(reading.faces) - Counter(TILE_SET.copies)
    pieces = tuple(replace(piece, sure=False) if piece.face in surplus else piece for piece in reading.pieces)
    return Reading(pieces, reading.sure and not surplus and not is_a_card(picture, pieces[0]))


def reader(lesson: Lesson) -> Recogniser:
    return partial(read, lesson=lesson)


def learn(examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    return learning.learn(PipRecogniser(TILES), examples)
