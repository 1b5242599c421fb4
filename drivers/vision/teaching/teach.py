"""Teaching: first how to adjust the camera's pictures, and then what the kind's own recogniser can learn."""

from collections.abc import Sequence
from importlib import import_module

import cv2
import numpy as np
from msgspec.structs import replace

from drivers.vision.reading import Picture, Recogniser, recogniser
from drivers.vision.teaching.adjustments import adjusted, adjusting, best_adjustments, shrunk
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import KeptExample, Taught, weights_digest
from table_assist.core import Refusal

FEWEST, MOST = 5, 60


def teach(kind: str, examples: Sequence[Example]) -> Taught:
    """Learn one camera. The same examples always give the same result."""
    if not FEWEST <= len(examples) <= MOST:
        raise Refusal(
            "cannot_teach", "Teaching takes {fewest} to {most} pictures, not {count}.",
            fewest=FEWEST, most=MOST, count=len(examples),
        )  # fmt: skip
    if len({tuple(sorted(each.faces)) for each in examples}) == 1:
        # Anything that stays in view would fit such labels.
        raise Refusal("cannot_teach", "Every picture has the same label. Throw or deal again for each.")
    examples = [each._replace(picture=shrunk(each.picture)) for each in examples]
    names = best_adjustments(recogniser(kind), examples)
    seen = [each._replace(picture=adjusted(each.picture, names)) for each in examples]
    lesson, left_out = import_module(f"drivers.vision.{kind}").learn(seen)
    kept = tuple(KeptExample(each.name, kept_jpeg(each.picture), each.faces) for each in examples)
    return Taught(1, kind, weights_digest(kind), replace(lesson, adjustments=names), kept, tuple(left_out))


def taught_recogniser(taught: Taught) -> Recogniser:
    """Return the recogniser for a taught camera. What other networks were taught is first learnt again."""
    if not taught.is_current:
        examples = (Example(each.name, _picture(each.jpeg), each.faces) for each in taught.examples)
        taught = teach(taught.kind, list(examples))
    read = import_module(f"drivers.vision.{taught.kind}").reader(taught.lesson)
    return adjusting(read, taught.lesson.adjustments)


def kept_jpeg(picture: Picture) -> bytes:
    """Return a picture as a taught file keeps it."""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


def _picture(jpeg: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
