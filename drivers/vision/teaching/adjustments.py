"""Adjustments to a camera's pictures before they are read, and the choice of those that help."""

from collections import Counter
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from msgspec.structs import replace

from drivers.vision.reading import Picture, Reading, Recogniser, outline_of
from drivers.vision.teaching.examples import Example

_MOST_PIXELS = 2_500_000  # no recogniser looks finer
_TRIED_PIXELS = 2_000_000  # in all the pictures that each adjustment is tried on
_GOOD_ENOUGH, _CLEAR_GAIN = 0.85, 0.12


def _stretch(ratio: float) -> Callable[[Picture], Picture]:
    """Widen or heighten a picture. Shrinking it would lose detail."""
    return lambda picture: cv2.resize(picture, None, fx=max(ratio, 1), fy=max(1 / ratio, 1))


def _full_range(picture: Picture) -> Picture:
    black, white = np.percentile(picture[::2, ::2], [0.1, 99.9])
    gain = 255 / max(white - black, 30)
    return cv2.addWeighted(picture, gain, picture, 0, -gain * black)


def _local_contrast(picture: Picture) -> Picture:
    light, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
    return cv2.cvtColor(cv2.merge([cv2.createCLAHE(3, (4, 4)).apply(light), *colour]), cv2.COLOR_YCrCb2BGR)


def _grey(levels: Picture) -> Picture:
    return _full_range(cv2.cvtColor(levels, cv2.COLOR_GRAY2BGR))


# A taught file names these, so none may be renamed or changed.
ADJUSTMENTS: dict[str, Callable[[Picture], Picture]] = {
    "wider": _stretch(1.33),
    "much wider": _stretch(1.8),
    "taller": _stretch(0.75),
    "much taller": _stretch(0.55),
    "one field": lambda picture: cv2.resize(picture[::2], picture.shape[1::-1]),
    "smoother": lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.3),
    "sharper": lambda picture: cv2.addWeighted(picture, 2.2, cv2.GaussianBlur(picture, (0, 0), 2), -1.2, 0),
    "full range": _full_range,
    "local contrast": _local_contrast,
    # Pips seen through a translucent die take its colour, so only the top's are white.
    "whiteness": lambda picture: _grey(np.minimum.reduce(cv2.split(picture))),
    "negative": cv2.bitwise_not,
}


def shrunk(picture: Picture) -> Picture:
    scale = np.sqrt(_MOST_PIXELS / (picture.shape[0] * picture.shape[1]))
    size = [max(int(side * scale), 1) for side in picture.shape[1::-1]]
    return picture if scale >= 1 else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def adjusted(picture: Picture, names: Sequence[str]) -> Picture:
    picture = shrunk(picture)
    for name, adjust in ADJUSTMENTS.items():
        picture = adjust(picture) if name in names else picture
    return picture


def adjusting(read: Recogniser, names: Sequence[str]) -> Recogniser:
    """Return a recogniser that adjusts each picture first. Its outlines are in the picture as given."""

    def adjusted_read(picture: Picture, expect: int | None = None) -> Reading:
        seen = adjusted(picture, names)
        reading, back = read(seen, expect), np.divide(picture.shape[1::-1], seen.shape[1::-1])
        pieces = (replace(each, outline=outline_of(back * each.outline)) for each in reading.pieces)
        return Reading(tuple(pieces), reading.sure)

    return adjusted_read


def best_adjustments(read: Recogniser, examples: Sequence[Example]) -> tuple[str, ...]:
    """Return up to three adjustments, each of which gets clearly more of the labelled pieces read."""
    pixels = np.mean([each.picture.size / 3 for each in examples])
    tried = examples[:: max(len(examples) // int(np.clip(_TRIED_PIXELS / pixels, 3, 14)), 1)]

    def share(*names: str) -> float:
        return float(np.mean([_share_read(adjusting(read, names)(each.picture), each) for each in tried]))

    best = share()
    chosen: list[str] = []
    if best >= _GOOD_ENOUGH:
        return ()
    alone = {name: share(name) for name in ADJUSTMENTS}
    for name in sorted(alone, key=lambda name: -alone[name])[:3]:
        if best + _CLEAR_GAIN >= 1:
            break
        if (together := share(*chosen, name) if chosen else alone[name]) > best + _CLEAR_GAIN:
            best, chosen = together, [*chosen, name]
    return tuple(chosen)


def _share_read(reading: Reading, example: Example) -> float:
    """The share of the pieces read right. An unsure one counts a half, and one too many counts against."""
    sure = Counter(piece.face for piece in reading.pieces if piece.sure)
    right = sum((Counter(example.faces) & seen).total() for seen in (sure, Counter(reading.faces))) / 2
    return right / max(len(example.faces), len(reading.pieces), 1)
