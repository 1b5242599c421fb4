"""Teaching: first the shape of the camera's pixels, and then whatever the kind's own recogniser can learn."""

from collections import Counter
from collections.abc import Sequence
from importlib import import_module

import cv2
import numpy as np
from msgspec.structs import replace

from drivers.vision.reading import Picture, Reading, Recogniser, outline_of, recogniser
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import KeptExample, Taught, weights_digest
from table_assist.core import Refusal

FEWEST, MOST = 5, 60
_STRETCHES = (1, 0.75, 1.33, 0.55, 1.8)
_TRIED_ON = 6


def teach(kind: str, examples: Sequence[Example]) -> Taught:
    """Learn one camera. The same examples always give the same result."""
    if not FEWEST <= len(examples) <= MOST:
        raise Refusal(
            "cannot_teach", "Teaching takes {fewest} to {most} pictures, not {count}.",
            fewest=FEWEST, most=MOST, count=len(examples),
        )  # fmt: skip
    stretch = _best_stretch(recogniser(kind), examples[:: -(-len(examples) // _TRIED_ON)])
    square = [each._replace(picture=_stretched(each.picture, stretch)) for each in examples]
    lesson, left_out = import_module(f"drivers.vision.{kind}").learn(square)
    kept = tuple(KeptExample(each.name, _jpeg(each.picture), each.faces) for each in examples)
    return Taught(1, kind, weights_digest(kind), replace(lesson, stretch=stretch), kept, tuple(left_out))


def taught_recogniser(taught: Taught) -> Recogniser:
    """Return the recogniser for a taught camera. What other networks were taught is first learnt again."""
    if not taught.is_current:
        examples = (Example(each.name, _picture(each.jpeg), each.faces) for each in taught.examples)
        taught = teach(taught.kind, list(examples))
    return _with_stretch(
        import_module(f"drivers.vision.{taught.kind}").reader(taught.lesson), taught.lesson.stretch
    )


def _with_stretch(read: Recogniser, stretch: float) -> Recogniser:
    def stretched_read(picture: Picture, expect: int | None = None) -> Reading:
        square = _stretched(picture, stretch)
        reading, back = read(square, expect), np.divide(picture.shape[1::-1], square.shape[1::-1])
        pieces = (replace(each, outline=outline_of(each.outline * back)) for each in reading.pieces)
        return Reading(tuple(pieces), reading.sure)

    return stretched_read


def _stretched(picture: Picture, stretch: float) -> Picture:
    """Widen or heighten the picture. Shrinking it would lose detail."""
    return picture if stretch == 1 else cv2.resize(picture, None, fx=max(stretch, 1), fy=max(1 / stretch, 1))


def _best_stretch(read: Recogniser, examples: Sequence[Example]) -> float:
    """Return the stretch under which most pieces are read right. It must clearly beat no stretch."""
    pieces, best = sum(len(each.faces) for each in examples), (-1.0, 1.0)
    for stretch in _STRETCHES:
        share = sum(_matches(_with_stretch(read, stretch)(each.picture), each) for each in examples) / pieces
        best = max(best, (share + 0.1 * (stretch == 1), stretch))
        if best[0] >= 1:
            break
    return best[1]


def _matches(reading: Reading, example: Example) -> float:
    """Count the pieces read right. One that is not sure counts a half."""
    sure = Counter(piece.face for piece in reading.pieces if piece.sure)
    return sum((Counter(example.faces) & seen).total() for seen in (sure, Counter(reading.faces))) / 2


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def _picture(jpeg: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
